"""What holds in any bout, however it is played."""

from itertools import pairwise
from random import Random

import pytest

from pike_tui.engine.actions import Action
from pike_tui.engine.amend import rerun
from pike_tui.engine.draft import Amendment
from pike_tui.engine.match import Match
from pike_tui.games.arena.cards.words import read_card
from pike_tui.games.arena.setup import Force, starting_state
from tests.bouts import GRID, set_up
from tests.games.pike.test_random_matches import check_files, check_undo
from tests.long_runs import seeds
from tests.random_play import AWKWARD_NAMES, finish, play_randomly

WEIGHTS = {
    "attack": 4,
    "slam": 2,
    "stomp": 2,
    "lock": 4,
    "break": 3,
    "release": 3,
    "turn": 2,
    "end": 0.3,
    "concede": 0.02,
}


def random_bout(seed, **manner):
    random, plain = Random(seed), set_up().match

    def card(kind, words):
        weapons = ["melee pow=14 arm=L shield=1", "ranged pow=11 aoe=3 effect=fire", "magic cost=2 effect=knock-down"]
        stats = dict(word.split("=") for word in f"mat=7 rat=6 def=11 arm=17 {words}".split())
        stats |= {f"weapon.{n}": f"{random.choice(AWKWARD_NAMES)}; {text}" for n, text in enumerate(weapons, 1)}
        spells = ["cost=1 upkeep effect=arm+1", "cost=1 upkeep", "cost=1 offensive upkeep", "cost=1 animus lasts=round"]
        stats |= {f"spell.{n}": f"{random.choice(AWKWARD_NAMES)}; {text}" for n, text in enumerate(spells, 1)}
        abilities = ["effect=tough", "on=other", "on=damaged effect=def+1", "on=critical effect=fire"]
        stats |= {f"ability.{n}": f"{random.choice(AWKWARD_NAMES)}; {text}" for n, text in enumerate(abilities, 1)}
        return read_card(kind, random.choice(AWKWARD_NAMES), stats)

    def force():
        grid = random.choice(["", "5-"]) + GRID
        jacks = card("warcaster", "focus=6 boxes=30"), card("warjack", f"str=13 fists=L,R grid={grid}")
        beasts = card("warlock", "fury=6 boxes=30"), card("warbeast", "str=11 fury=4 thr=9 fists=2 spiral=7-10-8")
        return Force(random.choice(AWKWARD_NAMES), random.choice([jacks, beasts]), random.choice(["", "#", "鉄"]))

    match = Match(plain.game, plain.rules, starting_state(plain.rules, [force(), force()]))
    finish(match, Action("hazards"), random)
    while due := match.game.due(match.rules, match.state):
        finish(match, due, random)
    finish(match, Action("turn"), random)
    for name in AWKWARD_NAMES:
        words = {"unit": "A1", "target": "B1", "name": name, "changes": "def+1, arm-1", "cost": "0"}
        finish(match, Action("spell", words), random)
    play_randomly(match, random, WEIGHTS, **manner)
    return match


def check_states(match, legal):
    for entry, (before, after) in zip(match.entries, pairwise(match.states), strict=True):
        for model in after.units.values():
            was, card = before.units[model.id], model.card
            assert all(0 <= marks <= len(column) for marks, column in zip(model.marks, card.columns, strict=True))
            assert 0 <= model.hits <= card.total_boxes
            assert 0 <= model.field_left <= card.force_field
            assert model.pool >= 0
            if entry.action.verb != "set":
                assert model.hits <= was.hits or entry.action.verb == "heal"
                assert not was.out or (model.effects, model.prone) == (was.effects, was.prone)
            if legal:
                assert model.pool <= (3 if card.kind == "warjack" else card.focus + model.bonus)
                assert not (model.pool and (model.out or "C" in model.crippled))
                assert not model.field_left or sum(model.marks) <= sum(was.marks)
        assert all(len(set(side.achievements)) == len(side.achievements) for side in after.sides.values())


@pytest.mark.parametrize("manner", [{}, {"forced": 0.3, "edits": 0.15}], ids=["legal", "overruled"])
@pytest.mark.parametrize("seed", seeds(6, 12))
def test_a_random_bout_holds_together(seed, manner, tmp_path):
    match = random_bout(seed, **manner)
    check_states(match, legal=not manner)
    check_undo(match)
    assert rerun(match, Amendment(0)).entries == match.entries
    check_files(match, tmp_path)


def test_the_random_player_reaches_every_action():
    bouts = [random_bout(seed, forced=0.2, edits=0.1) for seed in range(8)]
    used = {entry.action.verb for match in bouts for entry in match.entries}
    # A beast seldom falls here with fury left, and reaving has its own tests.
    assert used >= bouts[0].game.verbs.keys() - {"concede", "first", "reave"}
