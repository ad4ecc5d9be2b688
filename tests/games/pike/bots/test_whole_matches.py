"""A few seeded matches under watch. `python -m benchmarks.bots legality` plays thousands."""

import pytest

from pike_tui.engine.actions import Action
from pike_tui.engine.match import Match
from pike_tui.games.bots import BotAction
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.squares import point
from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.games.pike.bots.veteran import Veteran
from pike_tui.games.pike.rules.sequence import finish_go
from tests.bot_play import GAME, MIXED, any_match, new_match, watch
from tests.home_made import home_made

RULES = load_rules("pike")


@pytest.mark.parametrize("seed", range(8))
def test_no_bot_stalls_spins_or_makes_an_illegal_move(seed):
    assert watch(*any_match(RULES, seed, maps=1), seed).result


@pytest.mark.parametrize("level", [Rookie, Veteran])
def test_goals_objects_and_reinforcements_of_a_home_made_scenario(tmp_path, level):
    match = new_match(home_made(tmp_path), "power-cut", [["woo"] * 12, [], MIXED[:3], []], 0)
    end = watch(match, {side: level(side) for side in "ABCD"}, 0)
    assert end.units["O1"].hits + end.units["O2"].hits < 40
    assert end.units["A12"].at


def test_the_watch_catches_a_spin():
    class Spinner(Rookie):
        def next_action(self, match):
            unit = match.state.units[f"{self.side}1"]
            if not match.state.phase:
                return super().next_action(match)
            if match.state.phase != "movement" or unit.walked:
                return BotAction(finish_go(match.rules, match.state), "done")
            words = {"unit": unit.id, "to": point(unit.at), "face": "ew"[match.state.turn % 2]}
            return BotAction(Action("move", words), "dizzy")

    with pytest.raises(AssertionError, match="spins"):
        watch(new_match(RULES, "skirmish", [MIXED, MIXED], 0), {side: Spinner(side) for side in "AB"}, 0)


def test_the_veteran_ends_with_more_units_than_the_rookie():
    lead = 0
    for seed in range(6):
        own, other = "BA" if seed % 2 else "AB"
        end = watch(new_match(RULES, "skirmish", [MIXED, MIXED], 0), {own: Veteran(own), other: Rookie(other)}, seed)
        lead += len(end.left(own)) - len(end.left(other))
    assert lead > 0


def test_the_rookie_can_stop_a_convoy():
    matches = ((new_match(RULES, "convoy", [MIXED, MIXED], 0), seed) for seed in range(20))
    assert any(watch(match, {side: Rookie(side) for side in "AB"}, seed).units["V"].out for match, seed in matches)


@pytest.mark.parametrize("level", [Rookie, Veteran])
def test_a_bot_remembers_nothing_and_knows_no_dice_to_come(level):
    match = new_match(RULES, "skirmish", [MIXED, MIXED], 0)
    watch(match, {side: level(side) for side in "AB"}, 3)
    for count in range(0, len(match.revisions), 9):
        earlier, then = Match(GAME, RULES, match.start, match.revisions[:count]), match.entries[count].action
        if not GAME.due(RULES, earlier.state):
            now = level(GAME.whose_go(RULES, earlier.state)).next_action(earlier).action
            assert (now.verb, now.words) == (then.verb, {key: then.words[key] for key in now.words})
