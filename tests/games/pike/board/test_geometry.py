"""Properties of the board, on generated maps."""

from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.integrity import check_match
from pike_tui.engine.notation.script import write_script
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.floor import floor_of
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.sight import line_to, sight_on
from pike_tui.games.pike.board.squares import FACINGS, degrees_between, point
from pike_tui.games.pike.positions import positions_in, spot_of
from pike_tui.games.pike.rules.on_board.moving import destinations, usual_facing, why_cannot_walk
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.random_play import play_randomly
from tests.scripts import SIDES

RULES = load_rules("pike")
SCENARIOS = list(RULES.scenarios)


def crosses(across, down, square):
    """Whether the line has a stretch strictly inside the square, by exact clipping."""
    low, high = Fraction(0), Fraction(1)
    for length, centre in zip((across, down), square, strict=True):
        if length:
            ends = sorted(Fraction(2 * centre + side, 2 * length) for side in (-1, 1))
            low, high = max(low, ends[0]), min(high, ends[1])
        elif centre:
            return False
    return low < high


def test_a_line_passes_through_just_the_squares_that_it_enters():
    span = range(-6, 7)
    squares = [(x, y) for x in span for y in span]
    for end in squares:
        entered = {square for square in squares if crosses(*end, square)} - {(0, 0), end}
        assert set(line_to(*end).through) == entered, end


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_sight_is_mutual(scenario):
    layout, random = lay_out(RULES, scenario, 1), Random(1)
    floor, sight = floor_of(RULES, layout), sight_on(layout)
    spots = floor.ground + floor.upstairs * 4
    seen = [(sight.sees(a, b), sight.sees(b, a)) for a, b in (random.sample(spots, 2) for _ in range(2000))]
    assert set(seen) == {(True, True), (False, False)}


@pytest.mark.parametrize("size", RULES.sizes)
def test_the_search_that_skips_facings_finds_the_cheapest_paths(size):
    floor, random = floor_of(RULES, lay_out(RULES, "king-of-the-castle", 2)), Random(size)
    turning = RULES.sizes[size].turning_cost
    for start in random.sample(floor.ground + floor.upstairs, 5):
        cheapest, queue = {}, [(0, start, "n")]
        while queue:
            cost, spot, facing = heappop(queue)
            if cost <= 32 and (spot, facing) not in cheapest:
                cheapest[spot, facing] = cost
                for end, way, step in floor.steps(spot):
                    heappush(queue, (cost + turning(degrees_between(facing, way)) + step, end, way))
        wanted = {}
        for (spot, facing), cost in cheapest.items():
            for last in FACINGS:
                if (total := cost + turning(degrees_between(facing, last))) <= 32:
                    wanted[spot, last] = min(total, wanted.get((spot, last), total))
        reach = floor.reach(size, start, "n", 32, frozenset())
        ways = {(spot, last): reach.way_to(spot, last) for spot in reach.arrivals for last in FACINGS}
        assert {key: way[0] for key, way in ways.items() if way} == wanted


def move_everyone(match, random):
    """Each takes one of the moves that it is offered, which the rule must accept."""
    for name in match.state.units:
        state = match.state
        unit, positions = state.units[name], positions_in(RULES, state)
        if unit.piloted and not why_cannot_walk(RULES, state, unit):
            ends, enemy = destinations(positions, unit), positions.nearest_enemy(unit)
            if enemy:
                x, y = enemy.at
                ends = [end for _, end in sorted((abs(e.x - x) + abs(e.y - y) - 3 * e.upstairs, e) for e in ends)]
            end = random.choice(ends[:4])
            words = {"unit": name, "to": point(end.cell), "face": usual_facing(positions, unit, end)}
            words["storey"] = "roof" if end.upstairs else "ground"
            match.commit(match.attempt(Action("move", words), Answers(assume=True)))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_wild_play_keeps_units_apart_and_replays(tmp_path, scenario, seed):
    random = Random(seed)
    sides = ['side A "C"', 'side B "R"'] if scenario == "im-invincible" else SIDES[:2]
    match = play_script("\n".join(["ruleset pike", f"scenario {scenario}", *sides, f"board 70x60 seed={seed}"])).match
    weights = dict.fromkeys(match.game.verbs, 0) | dict.fromkeys(("fire", "engage", "melee", "jump", "drive"), 3)
    while not match.state.result and match.state.turn < 5:
        with suppress(PikeError):
            roller = Answers(assume=True, roller=lambda roll: roll.dice.roll(random))
            match.commit(match.attempt(Action("turn"), roller))
        if not match.state.result:
            move_everyone(match, random)
            play_randomly(match, random, weights | {"hologram": 1, "station": 2}, tries=25, forced=0.3, edits=0.1)
    for state in match.states:
        spots = [spot_of(unit) for unit in state.units.values() if unit.on_board]
        assert len(spots) == len(set(spots))
        assert set(spots) <= positions_in(RULES, state).floor.spots
    check_match(match)
    again = play_script(write_script(match, "pike")).match
    assert again.state.units == match.state.units
    session = UserData(tmp_path).adopt(match)
    session.close()
    assert UserData(tmp_path).open_match(session.info.id).match.state == match.state
