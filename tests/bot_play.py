"""Bot matches under watch, for the suite and for benchmarks/bots.py."""

from collections import Counter
from functools import lru_cache
from random import Random
from time import process_time

from pike_tui.engine.match import Match
from pike_tui.games.bots import play_action
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state

GAME = Pike()
MIXED = ("chan", "woo", "woo", "sigourney", "arnie")
LAST_TURN = 12
MOST_ACTIONS_A_TURN = 10
"""For each unit: a hologram, an option, a move and so on, and a shot with each kind of gun."""


@lru_cache(maxsize=64)
def arena(rules, scenario, seed, sides):
    return lay_out(rules, scenario, seed, sides=sides)


def new_match(rules, scenario, teams, map_seed):
    """`teams` has each side's styles."""
    fielded = tuple(
        FieldedTeam(f"Team {n}", tuple(FieldedPilot("", style) for style in styles)) for n, styles in enumerate(teams)
    )
    setup = Setup(scenario, fielded, layout=arena(rules, scenario, map_seed, len(teams)), on_board=True)
    return Match(GAME, rules, starting_state(rules, setup))


def watch(match, bots, seed, seconds=None):
    """Play it out. An illegal action raises `Refused`, and a stall or a spin fails an assertion.

    `seconds` gains the CPU time of each decision, by the bot's class.
    """
    random, actions, faced, attacks = Random(seed), Counter(), {}, 0
    while not match.state.result:
        before = match.state
        if action := GAME.due(match.rules, before):
            if before.turn >= LAST_TURN:
                break
        else:
            side = GAME.whose_go(match.rules, before)
            start = process_time()
            action, why = bots[side].next_action(match)
            if seconds is not None:
                seconds.setdefault(type(bots[side]).__name__, []).append(process_time() - start)
            assert why, f"no reason for {action}"
            assert not action.force and action.words.get("unit", side)[0] == side, f"{side} sent {action}"
        play_action(match, action, bots, random)
        actions[before.turn] += 1
        attacks += GAME.verbs[action.verb].attack
        assert actions[before.turn] <= MOST_ACTIONS_A_TURN * len(before.units), f"stalled at {action}"
        if action.verb == "move":
            _check_for_spin(before, match.state, action.words["unit"], faced)
    assert attacks or not _must_fight(match), "no one attacked"
    return match.state


def _must_fight(match):
    return match.state.scenario in ("skirmish", "convoy")


def _check_for_spin(before, after, unit_id, faced):
    """A spin is a turn on the spot back to a facing that it has had, with everyone standing where they were."""
    old, new = before.units[unit_id], after.units[unit_id]
    if (old.at, old.roof) == (new.at, new.roof):
        places = tuple((unit.at, unit.on_board) for unit in after.units.values())
        had = faced.setdefault((unit_id, places), set())
        had.add(old.facing)
        assert new.facing not in had, f"{unit_id} spins on the spot"


def any_match(rules, number, maps=2):
    """The match and the bots for a number. Scenarios, levels, styles and the count of sides all vary with it."""
    random, scenarios = Random(number), list(rules.scenarios)
    key = scenarios[number % len(scenarios)]
    roles = list(rules.scenarios[key].roles.values())[: random.randint(rules.scenarios[key].least_sides, 4)]
    teams = [random.choices(list(rules.styles), k=role.size(rules.team.pilots)) for role in roles]
    match = new_match(rules, key, teams, random.randrange(maps))
    return match, {side: random.choice(list(GAME.bots().values()))(side) for side in match.state.sides}
