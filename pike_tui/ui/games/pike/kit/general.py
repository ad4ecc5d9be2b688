"""The general set: as many pieces of each kind as any one of a ruleset's scenarios asks for."""

from collections import Counter
from itertools import count, cycle, islice
from math import ceil

from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.ruleset.scenarios import TABLE, Scenario
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Feature

Stock = Counter[tuple[str, int, int]]
"""How many there are of each kind and size. A size is in squares, the longer side first."""

_SIZES = {
    "building": ((3, 2), (2, 2), (3, 3), (2, 2)),
    "roof": ((3, 2), (3, 3)),
    "ramp": ((1, 1),),
    "wall": ((2, 1), (3, 1)),
    "rubble": ((2, 1), (1, 1), (2, 2)),
    "gangway": ((3, 1), (2, 1), (4, 1)),
}
"""Taken in turn. None has to be joined."""
_SEEDS = range(1, 11)


def needs(rules: Rules, key: str) -> Stock:
    """A maze or a fixed layout needs its very pieces. Other arenas need only the terrain's number of each kind."""
    scenario = rules.scenarios[key]
    stock = Stock({("station", 1, 1): scenario.usual_sides})
    stock["object", 1, 1] = sum(thing.count for thing in scenario.objects.values())
    if has_one_map(rules, scenario):
        areas = ((piece.kind, piece.area) for piece in set_map(rules, key).pieces)
        stock.update((kind, max(area.wide, area.deep), min(area.wide, area.deep)) for kind, area in areas)
        return +stock
    terrain, share = rules.terrain[scenario.terrain], scenario.table[0] * scenario.table[1] / (TABLE[0] * TABLE[1])
    wanted = {
        "building": terrain.buildings,
        "roof": terrain.roofs,
        # Each gangway saves a ramp.
        "ramp": max(terrain.roofs - terrain.gangways, min(terrain.roofs, 1)),
        "wall": terrain.walls,
        "rubble": terrain.rubble,
        "gangway": terrain.gangways,
    }
    for kind, number in wanted.items():
        stock.update((kind, *size) for size in islice(cycle(_SIZES[kind]), ceil(number * share)))
    return +stock


def has_one_map(rules: Rules, scenario: Scenario) -> bool:
    return bool(scenario.pieces) or rules.terrain[scenario.terrain].maze


def set_map(rules: Rules, key: str) -> Layout:
    """The most built-up of a few, since a small table can give a maze with hardly any walls."""
    return max((lay_out(rules, key, seed) for seed in _SEEDS), key=lambda layout: len(layout.of("building")))


def general_pieces(rules: Rules) -> list[Feature]:
    stock = Stock()
    for key in rules.scenarios:
        stock |= needs(rules, key)
    numbers, pieces = count(1), list[Feature]()
    for kind in (*_SIZES, "station", "object"):
        sizes = sorted(size for other, *size in stock.elements() if other == kind)
        for place, (wide, deep) in enumerate(sizes, 1):
            named = kind in ("gangway", "station", "object")
            pieces.append(Feature(kind, 0, 0, wide, deep, f"{kind[0].upper()}{place}" if named else str(next(numbers))))
    return pieces
