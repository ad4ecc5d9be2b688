"""What holds of every map."""

from collections import Counter
from math import ceil
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.pieces import check_layout
from tests.home_made import EXAMPLE, home_made

CROWDED = """
[terrain]
warren = { maze = true, loops-percent = 0, roofs = 40, gangways = 40, buildings = 40, walls = 40, rubble = 40 }
towers = { roofs = 40, gangways = 3 }

[scenarios.alone]
title = "Alone"
terrain = "warren"
objects.crate = { title = "Crate", hits = 5, count = 9 }
objects.mast = { title = "Mast", hits = 5, count = 9 }
sides.a = { pilots = 30, starts = "centre", wins = ["destroy mast"] }

[scenarios.horde]
title = "Horde"
terrain = "towers"
turns = 3
route = 60
sides.a = { pilots = 30, starts = "corners", vehicle = true }
sides.b = { pilots = 30 }
sides.c = { optional = true }
sides.d = { optional = true }
"""
SIDES = {"king-of-the-castle": [2], "convoy": [2], "im-invincible": [2], "skirmish": [2, 3, 4]}
SIDES |= {"power-cut": [3, 4], "alone": [1], "horde": [2, 3, 4]}


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return home_made(tmp_path_factory.mktemp("rules"), EXAMPLE + CROWDED)


def squares(*areas):
    return [(a.x + across, a.y + down) for a in areas for across in range(a.wide) for down in range(a.deep)]


def around(x, y):
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def flood(starts, allowed):
    reached, edge = set(), set(starts) & allowed
    while edge:
        reached |= edge
        edge = {near for square in edge for near in around(*square)} & allowed - reached
    return reached


def check(layout, scenario, table, sides):
    def of(*kinds):
        return squares(*(piece.area for piece in layout.pieces if piece.kind in kinds))

    check_layout(layout)
    whole = {(x, y) for x in range(table[0] // 5) for y in range(table[1] // 5)}
    built = of("building", "roof", "ramp", "gangway", "wall", "rubble")
    things = Counter([*built, *layout.stations, *layout.objects, *layout.route])
    assert set(things) <= whole
    assert max(things.values()) == 1
    assert len(layout.stations) == len(layout.starts) == sides
    assert len(layout.objects) == sum(thing.count for thing in scenario.objects.values())

    ground = whole - set(of("building", "roof"))
    assert flood(layout.stations[:1], ground) == ground
    roofs, upstairs = set(of("roof")), set(of("roof", "gangway"))
    assert flood({near for ramp in of("ramp") for near in around(*ramp)} & roofs, upstairs) == upstairs
    for span in layout.of("gangway"):
        assert len({near for square in squares(span) for near in around(*square)} & roofs) >= 2
    assert all(around(*ramp) & roofs for ramp in of("ramp"))
    assert len(layout.of("gangway")) <= 9

    for side, areas in layout.starts.items():
        role, start = scenario.roles[side], set(squares(*areas))
        assert start <= ground - set(built) - set(layout.objects)
        assert len(start) >= role.size(5) or role.starts == "anywhere"
    assert len(layout.route) == (ceil(scenario.route / 5) + 1 if scenario.route else 0)
    assert all(after in around(*before) for before, after in zip(layout.route, layout.route[1:], strict=False))


@pytest.mark.parametrize("key", SIDES)
def test_every_map_can_be_played_on(rules, key):
    random = Random(key)
    tables = [(60, 60)] * 12 + [(150, 90)] * 8 + [(60, 300), (300, 60), (300, 300)]
    for table in tables + [(random.randint(60, 300), random.randint(60, 200)) for _ in range(12)]:
        seed, sides = random.randrange(10_000), random.choice(SIDES[key])
        layout = lay_out(rules, key, seed, table, sides=sides)
        check(layout, rules.scenarios[key], table, sides)
        assert layout.of("roof") or key != "king-of-the-castle"


@pytest.mark.parametrize("key", SIDES)
def test_a_seed_gives_one_map(rules, key):
    assert lay_out(rules, key, 5) == lay_out(rules, key, 5)
    assert lay_out(rules, key, 5).pieces != lay_out(rules, key, 6).pieces


def test_a_scenario_suggests_its_table_unless_the_players_give_theirs(rules):
    suggested, theirs = lay_out(rules, "im-invincible", 1), lay_out(rules, "im-invincible", 1, (150, 90))
    assert [(layout.wide * 5, layout.deep * 5) for layout in (suggested, theirs)] == [(60, 60), (150, 90)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"table": (59, 90)}, "60 to 300 cm"),
        ({"sides": 3}, "Convoy is for 2 sides, not 3"),
        ({"table": (60, 60), "route": 70}, "70 cm does not fit"),
    ],
)
def test_what_cannot_be_laid_out(rules, options, message):
    with pytest.raises(PikeError, match=message):
        lay_out(rules, "convoy", 1, **options)
