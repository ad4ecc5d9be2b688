"""An arena's map with its measurements, from which players lay out their table."""

from collections.abc import Iterator
from math import ceil

from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.reference.wording import side_title
from pike_tui.games.pike.ruleset.scenarios import Scenario
from pike_tui.reports.document import Block, Column, Document, Feature, Grid, Heading, Map, Paragraph, SideBySide
from pike_tui.reports.render.map_drawing import KINDS

_COLUMNS = (Column("Piece"), *(Column(title, "right") for title in ("Left", "Top", "Across", "Down")))
_WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
_WAYS |= {(x, y): f"{_WAYS[0, y]} and {_WAYS[x, 0]}" for x in (1, -1) for y in (1, -1)}


def map_of(layout: Layout, *, numbered: bool = False) -> Map:
    """`numbered` gives a number to each piece that has no name in a match."""
    features = (Feature(kind, a.x, a.y, a.wide, a.deep, label) for kind, a, label in layout.labelled(numbered=numbered))
    return Map(layout.wide, layout.deep, CELL, tuple(features))


def _route(layout: Layout, length: int) -> str:
    """The route in words, leg by leg. The last leg is cut so that they add up to `length`."""
    legs: list[tuple[str, int]] = []
    for number, ((x, y), (to_x, to_y)) in enumerate(zip(layout.route, layout.route[1:], strict=False)):
        if number * CELL >= length:
            break
        way = _WAYS[to_x - x, to_y - y]
        so_far = legs.pop()[1] if legs and legs[-1][0] == way else 0
        legs.append((way, so_far + min(CELL, length - number * CELL)))
    x, y = layout.route[0]
    start = f"The vehicle (V) starts in the square at left {x * CELL}, top {y * CELL}"
    return f"{start}, and drives {length} cm: {', then '.join(f'{cm} {way}' for way, cm in legs)}."


def _notes(scenario: Scenario, layout: Layout, route: int) -> Iterator[str]:
    yield scenario.start
    for side, areas in layout.starts.items():
        if not areas and not scenario.start:
            yield f"{side_title(scenario, side)} may start anywhere."
    if layout.route and scenario.route:
        yield _route(layout, route or scenario.route)
    if scenario.keep_away:
        yield f"No attacker starts within {scenario.keep_away} cm of the vehicle."
    names = [thing.title for thing in scenario.objects.values() for _ in range(thing.count)]
    yield from (f"O{number}: {name}." for number, name in enumerate(names, 1))


def arena_map(scenario: Scenario, layout: Layout, route: int = 0, *, numbered: bool = False) -> Document:
    """`route` is in cm, if it is not the scenario's."""
    plan = map_of(layout, numbered=numbered)
    rows = tuple(
        (f"{KINDS[it.kind][1]} {it.label}".strip(), *(str(n * CELL) for n in (it.x, it.y, it.wide, it.deep)))
        for it in plan.features
        if it.kind != "route"
    )
    half = ceil(len(rows) / 2)
    notes = " ".join(filter(None, _notes(scenario, layout, route)))
    blocks: list[Block] = [plan]
    if notes:
        blocks.append(Paragraph(notes))
    blocks += [
        Heading("Measurements"),
        Paragraph(
            "In cm, from the table's left and top edges to each piece's top left corner. A roof is a building that "
            "can be stood on. Lean each ramp on the roof beside it, and run each wall along the middle of its space. "
            f"The layout is {'not official' if layout.seed is None else 'our suggestion'}: PIKE publishes no maps.",
            "aside",
        ),
        SideBySide(tuple(Grid(_COLUMNS, part) for part in (rows[:half], rows[half:]) if part)),
    ]
    about = f"Arena map · {layout.wide * CELL} x {layout.deep * CELL} cm"
    if layout.seed is not None:
        about += f" · seed {layout.seed}"
    return Document(scenario.title, about, tuple(blocks))
