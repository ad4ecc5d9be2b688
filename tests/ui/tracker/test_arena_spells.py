"""A card's spells, key by key."""

import pytest

from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.setup import Force
from pike_tui.services.cards import Library
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.bouts import SPELLBOOK
from tests.ui.tracking import tracker

READY = SPELLBOOK + "first A\nturn\nallocate A2 0\n"
BUDGET = 5


async def test_any_spell_on_a_card_takes_at_most_five_keys_before_the_dice(tmp_path):
    casts = {"1 w 1 2": "Skin", "1 w 4": "Dome", "1 w 5 2 enter": "Riddle"}
    async with tracker(tmp_path, READY) as seat:
        for keys, name in casts.items():
            await seat.keys(keys)
            assert (len(keys.split()) <= BUDGET, seat.state.units["A2"].spells[-1].name) == (True, name)
            await seat.keys("u")
        await seat.keys("1 w 3 2")
        assert seat.session.view().under_way.question.kind == "roll"
        assert "72%" in seat.text


async def test_a_spell_with_only_text_and_a_cost_that_varies_takes_five_keys(tmp_path):
    script = READY.replace("cost=1 upkeep", "upkeep").replace("Ask the", "COST *. Ask the")
    async with tracker(tmp_path, script) as seat:
        await seat.keys("1 w 5 2 3")
        assert (seat.state.units["A1"].pool, seat.state.units["A2"].spells[0].name) == (3, "Riddle")


async def test_upkeep_prompts_itself_and_the_roster_says_who_pays(tmp_path):
    async with tracker(tmp_path, READY + "cast A1 Skin A2\ncast A1 Edge A1\nturn\nturn") as seat:
        await seat.keys("2")
        assert "Upkeep Edge on Ysolde?" in seat.text
        await seat.keys("n enter")
        assert (seat.state.units["A1"].pool, seat.state.units["A1"].spells) == (3, ())
        assert "Skin (A1)" in seat.text


@pytest.mark.parametrize(("keys", "kept"), [("a 3", [("arm", 3)]), ("a 3 u", [])])
async def test_an_attached_effect_is_kept_for_later_bouts_unless_it_is_undone(tmp_path, keys, kept):
    card, library = play_script(READY).match.state.units["A1"].card, Library(tmp_path, CARDS)
    library.save(card)
    preferences = UserData(tmp_path).preferences
    preferences.update(lambda own: own.keep_team("arena", Force("Red Forge", (card,))))
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("1 w 5 2")
        assert "Ask the {smith}." in seat.text
        await seat.keys(f"{keys} q")
    for saved in (library.cards()[0], preferences.read().teams["arena"][0].cards[0]):
        assert [(effect.what, effect.amount) for effect in saved.spells[4].effects or ()] == kept


async def test_nothing_is_decided_unasked_when_focus_runs_short(tmp_path):
    async with tracker(tmp_path, READY + "cast A1 Skin A2\nturn\nturn\nset A1 pool=3") as seat:
        await seat.keys("3")
        assert "Upkeep Skin on Anvil?" in seat.text
        await seat.keys("enter")
        assert seat.state.units["A2"].spells == ()
        await seat.type(":set A1 pool=1")
        await seat.keys("enter 1 w")
        assert ("Which spell?" in seat.text, seat.text.count("has only 1 focus")) == (True, 4)
