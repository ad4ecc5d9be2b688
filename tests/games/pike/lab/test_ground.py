from itertools import combinations

import pytest

from pike_tui.games.pike.board.layout import Area, Layout, Piece
from pike_tui.games.pike.lab.ground import FAR, Ground
from tests.scripts import set_up

PLAN = """\
..#.....
..#..RR.
..#../..
........
.:...|..
"""
KINDS = {"#": "building", "R": "roof", "/": "ramp", ":": "rubble", "|": "wall"}


@pytest.fixture(scope="module")
def ground():
    marks = [(mark, x, y) for y, row in enumerate(PLAN.split()) for x, mark in enumerate(row) if mark in KINDS]
    layout = Layout(8, 5, 0, tuple(Piece(KINDS[mark], Area(x, y)) for mark, x, y in marks), (), {})
    return Ground(layout, set_up(house="[movement]\nramp = 4\nrubble = 3").match.rules)


def test_sight_is_the_same_both_ways(ground):
    assert all(ground.ranges(a)[b] == ground.ranges(b)[a] for a, b in combinations(ground.spots, 2))


def test_buildings_block_sight_and_roofs_only_from_the_ground(ground):
    spot = ground.spot
    assert ground.ranges(spot((0, 3)))[spot((7, 3))] == 35
    assert ground.ranges(spot((0, 1)))[spot((4, 1))] == FAR
    assert ground.ranges(spot((0, 1)))[spot((5, 1), up=True)] == FAR
    assert ground.ranges(spot((4, 1)))[spot((7, 1))] == FAR
    assert ground.ranges(spot((4, 1)))[spot((6, 1), up=True)] == 10


def test_walking_pays_for_rubble_ramps_and_corners(ground):
    spot = ground.spot
    assert ground.walk(spot((0, 3)))[spot((7, 3))] == 35
    assert ground.walk(spot((0, 4)))[spot((1, 4))] == 2.5 + 2.5 * 3
    assert ground.walk(spot((0, 4)))[spot((2, 4))] == 7 + 7
    assert ground.walk(spot((1, 2)))[spot((3, 2))] == 4 * 5
    # The roof is next door, and the only way up is by the ramp.
    assert ground.walk(spot((4, 1)))[spot((5, 1), up=True)] == 5 + 5 + (5 + 4)
    assert ground.to_roof[spot((5, 2))] == 5 + 4


def test_a_wall_shelters_only_from_its_far_side(ground):
    sheltered = ground.sheltered_from(ground.spot((4, 4)))
    assert ground.spot((7, 4)) in sheltered
    assert ground.spot((0, 4)) not in sheltered
