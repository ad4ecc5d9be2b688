"""A terrain gets the gangways that it asks for, or a reason."""

import zlib

import pytest
from msgspec.structs import replace

from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.generate import lay_out, why_few_gangways
from pike_tui.games.pike.board.notation import write_layout
from pike_tui.games.pike.ruleset.scenarios import Terrain
from tests.games.pike.board.test_layouts import check

RULES = load_rules("pike")
RELEASED = {"king-of-the-castle": 3668236826, "convoy": 442246767, "im-invincible": 1386801531, "skirmish": 1859516573}
"""Checksums of the maps that the released generator gives for seeds 0 to 9."""


def skirmish_on(terrain, seed, table=(150, 90)):
    return lay_out(replace(RULES, terrain={"ruins": terrain}), "skirmish", seed, table)


@pytest.mark.parametrize("key", RELEASED)
def test_released_seeds_give_the_released_maps(key):
    maps = [write_layout(lay_out(RULES, key, seed), on_board=True) for seed in range(10)]
    assert zlib.crc32(str(maps).encode()) == RELEASED[key]


@pytest.mark.parametrize("roofs", [4, 7, 12])
def test_a_terrain_that_asks_for_six_gets_six(roofs):
    terrain = Terrain(buildings=6, roofs=roofs, gangways=6, walls=8, rubble=4)
    for seed in range(15):
        layout = skirmish_on(terrain, seed)
        assert (len(layout.of("gangway")), why_few_gangways(terrain, layout)) == (6, "")
        check(layout, RULES.scenarios["skirmish"], (150, 90), 2)


def test_players_can_ask_a_built_in_terrain_for_six():
    for seed in range(15):
        assert len(lay_out(RULES, "king-of-the-castle", seed, gangways=6).of("gangway")) == 6


@pytest.mark.parametrize(
    ("terrain", "table", "reason"),
    [
        (Terrain(roofs=1, gangways=6), (150, 90), "0 gangways, not 6: each joins two roofs, and this map has 1 roof."),
        (Terrain(roofs=2, gangways=6), (150, 90), "gangways, not 6: there is no room for more between 2 roofs"),
        (Terrain(roofs=12, gangways=6), (75, 90), "3 gangways, not 6: the number is for 150 x 90 cm"),
        (Terrain(roofs=12, gangways=12), (150, 90), "9 gangways, not 12: a map has at most 9."),
    ],
)
def test_too_few_gangways_are_explained(terrain, table, reason):
    assert reason in why_few_gangways(terrain, skirmish_on(terrain, 1, table))
