"""What holds in any match, however it is played."""

import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pike_tui.engine.amend import rerun
from pike_tui.engine.draft import Amendment
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.services.play.scripts import export_script, play_file
from pike_tui.storage.matches import MatchFile, MatchInfo
from tests.random_play import AWKWARD_NAMES, play_randomly
from tests.scripts import set_up

WEIGHTS = {"fire": 6, "melee": 5, "engage": 3, "jump": 2, "climb": 2, "concede": 0.05, "turn": 0.5, "end": 0.5}
HOUSE = """
holograms.rolled-before = true
shooting.ammunition = 3
guns.long = { short = 5, maximum = 9, acc = 2, damage = "2d6+3" }
styles.woo.guns = ["long", "autopistol", "long"]
scenarios.king-of-the-castle.at-limit = "most-on-roofs"
scenarios.truce = { title = "A truce, ] of sorts", turns = 3, sides = { a = {}, b = {} } }
"""
SETUPS = [
    ("king-of-the-castle", 2, ""),
    ("convoy", 2, ""),
    ("im-invincible", 2, ""),
    ("skirmish", 4, ""),
    ("skirmish", 3, HOUSE),
    ("king-of-the-castle", 2, HOUSE),
]


def random_match(scenario, sides, house, random, **manner):
    plain = set_up(house=house).match
    rules = plain.rules

    def team():
        pilots = [FieldedPilot(random.choice(AWKWARD_NAMES), random.choice(list(rules.styles))) for _ in range(5)]
        return FieldedTeam(random.choice(AWKWARD_NAMES), tuple(pilots), random.choice(["", "#", "鉄"]))

    roofs = tuple(f"{side}{number}" for side in "AB" for number in (1, 2, 3) if random.random() < 0.6)
    setup = Setup(scenario, tuple(team() for _ in range(sides)), gangways=random.randint(0, 2), roofs=roofs)
    match = Match(plain.game, rules, starting_state(rules, setup))
    play_randomly(match, random, WEIGHTS, **manner)
    return match


def check_states(match):
    for entry, (before, after) in zip(match.entries, pairwise(match.states), strict=True):
        for unit in after.units.values():
            was = before.units[unit.id]
            assert 0 <= unit.hits <= unit.max_hits
            assert all(0 <= gun.ammo <= (0 if gun.lost else match.rules.shooting.ammunition) for gun in unit.guns)
            if was.out and entry.action.verb != "set":
                assert unit.out
                assert (unit.hits, unit.criticals, unit.effects) == (was.hits, was.criticals, was.effects)
            if entry.action.verb not in ("set", "station"):
                assert unit.hits <= was.hits
        for a, b in after.engagements:
            assert after.units[a].roof == after.units[b].roof
            assert not (after.units[a].out or after.units[b].out)


def check_undo(match):
    states, entries = list(match.states), list(match.entries)
    for expected in reversed(states[:-1]):
        match.undo()
        assert match.state == expected
    assert match.undo() is None
    for expected in states[1:]:
        match.redo()
        assert match.state == expected
    assert match.entries == entries


def check_files(match, folder):
    file = MatchFile(folder / "match.json")
    file.save(match, MatchInfo())
    file.release()
    loaded, _ = file.load()
    assert loaded.states == match.states
    export_script(match, folder / "match.pike")
    played = play_file(folder / "match.pike").match
    assert played.state == match.state
    assert as_table(played.rules) == as_table(match.rules)


@pytest.mark.parametrize("manner", [{}, {"forced": 0.3, "edits": 0.15}], ids=["legal", "overruled"])
@pytest.mark.parametrize(
    ("scenario", "sides", "house"), SETUPS, ids=[f"{s}-{n}{'-house' * bool(h)}" for s, n, h in SETUPS]
)
@settings(max_examples=4, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_a_random_match_holds_together(scenario, sides, house, manner, seed):
    match = random_match(scenario, sides, house, Random(seed), **manner)
    assert match.entries
    check_states(match)
    check_undo(match)
    assert rerun(match, Amendment(0)).entries == match.entries
    with tempfile.TemporaryDirectory() as folder:
        check_files(match, Path(folder))


def test_the_random_player_reaches_every_action():
    used = set()
    for seed, scenario in enumerate(["convoy", "skirmish", "im-invincible"] * 2):
        match = random_match(scenario, 2, "", Random(seed), forced=0.2, edits=0.1)
        used |= {entry.action.verb for entry in match.entries}
    assert used >= match.game.verbs.keys() - {"concede", "move", "place", "deploy"}  # The last three need a board.
