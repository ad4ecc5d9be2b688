from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from pike_tui.games.arena.cards.card import Ability, Card, Spell, Weapon
from pike_tui.games.arena.cards.effects import Effect
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.setup import Force
from pike_tui.games.catalogue import load_rules
from pike_tui.services.cards import Library
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.arena.drawing import CardFace
from pike_tui.ui.games.arena.editor import CardEditor
from pike_tui.ui.games.arena.search import found
from pike_tui.ui.games.arena.team_builder import ForceBuilder
from tests.ui.bursts import burst


def caster(name, faction="Fen", **more):
    return Card(name=name, kind="warcaster", faction=faction, boxes=15, **more)


CASTERS = [
    caster("Rosåsa", title="Queen of Reeds"),
    caster("Old Åsa"),
    caster("Åsa 2", "Forge"),
    caster("Søren D’Arc"),
    caster("[/red] 鉄人"),
]
WITCH = caster(
    "Witch",
    focus=6,
    thr=3,
    vector=True,
    weapons=(
        Weapon("Ladle; old", "melee", 0, "L", cost=1, weapon_master=True, shield=3, critical="fire"),
        Weapon("Spark", "magic", 10, cost=2, range="SP6", rof=2, aoe=3),
    ),
    spells=(Spell(name="Bark", cost=2, range="6", duration="upkeep", text="[/red] Bark grows on it."),),
    abilities=(Ability(name="Stir", trigger="hit", weapon="Ladle; old", effects=(Effect("damage", -2, "melee"),)),),
)


@asynccontextmanager
async def showing(screen, folder, cards, size=(80, 24)):
    app, answers = PikeApp(UserData(folder)), []
    for card in cards:
        Library(folder, CARDS).save(card)
    async with app.run_test(size=size) as pilot:
        await app.push_screen(screen(), answers.append)
        await pilot.pause()
        yield pilot, answers


def builder():
    return ForceBuilder(load_rules("arena"), Force("Z", ()), [])


def editor():
    return CardEditor(WITCH, in_place_of=WITCH.name)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ASA", ["Åsa 2", "Old Åsa", "Rosåsa"]),
        ("forge åsa", ["Åsa 2"]),
        ("soren darc", ["Søren D’Arc"]),
        ("d'arc", ["Søren D’Arc"]),
        ("[/ 鉄", ["[/red] 鉄人"]),
        ("reeds queen", ["Rosåsa"]),
        ("asa zzz", []),
    ],
)
def test_a_search_ignores_case_and_accents_and_puts_the_closest_first(typed, names):
    assert [card.name for card in found(typed, CASTERS)] == names


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_typing_narrows_the_builders_lists(tmp_path, size):
    async with showing(builder, tmp_path, CASTERS, size) as (pilot, built):
        await burst(pilot.app, "enter", *"asa", "down", "enter", *"none", "enter")
    assert [card.name for card in built[0].cards] == ["Old Åsa"]


async def test_a_search_that_finds_nothing_chooses_nobody(tmp_path):
    async with showing(builder, tmp_path, CASTERS) as (pilot, built):
        await burst(pilot.app, "enter", *"sorenz", "ctrl+s")
        assert not built
        assert 'No card fits "sorenz"' in str(pilot.app.screen.query_one("#warning").content)
        await burst(pilot.app, "escape", "ctrl+s")
    assert built[0].cards[0].name == "Søren D’Arc"


async def test_a_click_chooses_the_row_under_the_pointer_in_the_short_list(tmp_path):
    jacks = [Card(name=f"Jack {n}", kind="warjack", faction="Fen", grid="." * 36) for n in range(9)]
    async with showing(builder, tmp_path, [*CASTERS, *jacks]) as (pilot, built):
        await pilot.click("#followers", offset=(2, 2))
        await pilot.press("enter")
    assert built[0].cards[1].name == "Jack 2"


async def test_the_card_shows_its_weapons_spells_and_abilities(tmp_path):
    async with showing(builder, tmp_path, [WITCH]) as (pilot, _):
        text = " ".join(str(pilot.app.screen.query_one(CardFace).content).split())
    assert "P+S 0, left Weapon Master, Shield (+3 ARM), critical Fire" in text
    assert "RNG SP6, ROF 2, AOE 3, POW 10" in text
    assert "Bark COST 2, RNG 6, upkeep [/red] Bark grows on it." in text
    assert "Stir Ladle; old, on a hit -2 damage rolls (melee)" in text


async def test_opening_and_accepting_every_part_loses_nothing(tmp_path):
    async with showing(editor, tmp_path, [WITCH]) as (pilot, saved):
        await pilot.press("up", *["enter"] * 4, "down", "enter", "enter", "down", "enter", "enter", "ctrl+s")
    assert saved == [WITCH]


async def test_effects_are_attached_to_a_spell_by_choosing_them(tmp_path):
    async with showing(editor, tmp_path, [WITCH]) as (pilot, saved):
        await pilot.press("up", "down", "down", "down", "enter")
        pilot.app.screen.query_one("EffectRow Cycler").focus()
        await pilot.press("a", "enter")
        assert "Type the change to ARM" in str(pilot.app.screen.query_one(".error").content)
        await pilot.press("3", "down", "d", "down", "-", "1", "enter", "ctrl+s")
    assert saved[0].spells == (replace(WITCH.spells[0], effects=(Effect("arm", 3), Effect("def", -1))),)


async def test_parts_are_added_renamed_and_removed(tmp_path):
    async with showing(editor, tmp_path, [WITCH]) as (pilot, saved):
        await pilot.press("up", "enter", "X", "enter", "delete", "down", "delete", "enter")
        await pilot.press("Z", "enter", "2", "down", "8", "down", "down", "9", "enter", "end", "enter")
        await pilot.press(*"Tough", "enter", "ctrl+s")
    assert [weapon.name for weapon in saved[0].weapons] == ["X"]
    assert saved[0].spells == (Spell(name="Z", cost=2, range="8", pow=9, offensive=True, target="enemy"),)
    assert saved[0].abilities == (
        replace(WITCH.abilities[0], weapon="X"),
        Ability(name="Tough", effects=(Effect("tough"),)),
    )
