"""Drawing the scoreboard: a column for each side, in figures as large as there is room for."""

from math import ceil

from msgspec.structs import replace
from textual.content import Content

from pike_tui.engine.views import Overview, SideRows, UnitRow
from pike_tui.ui.text import beside, filled, fit, spread
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.drawing.large_figures import figure_height, figure_width, large
from pike_tui.ui.tracker.drawing.roster import cropped, draw_header, draw_scenery, draw_units, health, unit_label
from pike_tui.ui.widgets.clickable import clickable

_SCALES = range(8, 0, -1)
_NARROW = 30
"""The width under which a unit's row is just its name and its Hits, and a side's header just its name."""


def draw_scoreboard(overview: Overview, cursor: str, width: int, room: int) -> list[Content]:
    """All sides' scores are drawn at one size. Their units follow, in large figures too if they fit."""
    sides = overview.sides
    wide = (width + 1) // len(sides) - 1
    scenery = draw_scenery(overview.terrain, cursor, width)
    units = max(len(side.units) for side in sides)
    # The side's name and the figures' labels take a row each.
    free = room - 2
    if free - len(scenery) - units >= figure_height(2):
        free -= len(scenery)
    else:
        scenery = []
    height = max(free - units, min(free, figure_height(1)))
    # Narrow columns give up their last figures, so that the first can stay large.
    while not (scale := _score_scale(sides, wide, height)) and any(side.score[1:] for side in sides):
        sides = tuple(replace(side, score=side.score[:-1] or side.score) for side in sides)
    free -= figure_height(scale)
    gap = [Content()] if free > units + 2 else []
    free -= 2 * len(gap)
    digits = max(len(str(unit.max_hits)) for side in sides for unit in side.units)
    unit_scale, across = _tiling(units, digits, wide, free, scale)
    rows: list[Content] = []
    for at, side in enumerate(sides):
        listed = _tiles(side, cursor, wide, unit_scale, across) if unit_scale else _listed(side, cursor, wide)
        listed = cropped(listed, cursor, free)
        # In a narrow column the note would leave one letter of the name.
        header = draw_header(side if wide >= _NARROW else replace(side, note=""), side.id == overview.go, wide)
        column = [header, *gap, *_score(side, wide, scale), *gap, *listed]
        column = filled(column, max(0, room - len(scenery)))
        rows = beside(rows, at * (wide + 1) - 1, column) if at else column
    return [*rows, *scenery]


def _cells(side: SideRows, scale: int) -> list[int]:
    """The width of each of a side's figures, with a margin."""
    margin = max(1, 3 * scale)
    return [max(figure_width(len(str(score.most)), scale) + margin, len(score.label) + 1) for score in side.score]


def _score_scale(sides: tuple[SideRows, ...], width: int, room: int) -> int:
    for scale in _SCALES:
        if figure_height(scale) <= room and all(sum(_cells(side, scale)) <= width + scale for side in sides):
            return scale
    return 0


def _score(side: SideRows, width: int, scale: int) -> list[Content]:
    cells = _cells(side, scale)
    spare = (width - sum(cells)) // len(cells)
    columns: list[list[Content]] = []
    for score, cell in zip(side.score, cells, strict=True):
        # The first figure alone has the side's colour, so that two are never read as one number.
        style = "bold" if columns else f"bold {side_colour(side.id)}"
        texts = (*large(score.figure, scale), score.label)
        columns.append([Content.styled(text.center(cell + spare), style) for text in texts])
    return [fit(Content().join(row), width) for row in zip(*columns, strict=True)]


def _tiling(units: int, digits: int, width: int, room: int, score_scale: int) -> tuple[int, int]:
    """The scale of the units' figures, which is less than the score's, and how many go in a row."""
    for scale in range(score_scale - 1, 0, -1):
        across = min(units, width // max(12, figure_width(digits, scale) + 2 * scale))
        if across and ceil(units / across) * (figure_height(scale) + 2) <= room:
            return scale, across
    return 0, 1


def _tiles(side: SideRows, cursor: str, width: int, scale: int, across: int) -> list[Content]:
    tiles = [_tile(unit, side.id, unit.id == cursor, width // across, scale) for unit in side.units]
    return [
        Content().join(row) for at in range(0, len(tiles), across) for row in zip(*tiles[at : at + across], strict=True)
    ]


def _tile(unit: UnitRow, side: str, chosen: bool, width: int, scale: int) -> list[Content]:
    colour = "$quiet" if unit.out else health(unit.hits, unit.max_hits)
    effects = Content(" ").join(Content.styled(tag.label, "$error" if tag.bad else "$success") for tag in unit.tags)
    rows = [
        unit_label(unit, side, chosen),
        *(Content.styled(f" {row}", colour) for row in large(unit.hits, scale)),
        " " + effects,
    ]
    return [clickable(fit(row, width - 1) + " ", f"unit:{unit.id}") for row in rows]


def _listed(side: SideRows, cursor: str, width: int) -> list[Content]:
    if width >= _NARROW:
        return draw_units(side, cursor, width)
    return [
        clickable(
            spread(unit_label(unit, side.id, unit.id == cursor), Content(f"{unit.hits} "), width), f"unit:{unit.id}"
        )
        for unit in side.units
    ]
