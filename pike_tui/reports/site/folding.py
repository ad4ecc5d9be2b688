"""Labelling the cells of a wide table, so that the style sheet can fold its rows on a phone."""

from markupsafe import Markup
from msgspec.structs import replace

from pike_tui.reports.document import Grid
from pike_tui.reports.site.marked import marked

_MOST_COLUMNS, _MOST_OF_WORDS = 4, 2
"""The columns that a phone has room for, and how many of them may hold words."""
_BEFORE_THE_NAME = ("#", "Date")
_CELL = Markup('<span class="fold-{}" data-title="{}">{}</span>')


def foldable(grid: Grid) -> Grid:
    """A row folds into a line for its name and other words, and a line of figures under their titles."""
    if len(grid.columns) <= _MOST_COLUMNS and sum(column.align == "left" for column in grid.columns) <= _MOST_OF_WORDS:
        return grid
    roles = _league_table_roles(grid) if "Pts" in grid.titles else _roles(grid)

    def cells(row: tuple[str, ...]) -> tuple[str, ...]:
        labelled = zip(roles, grid.titles, row, strict=False)
        return tuple(marked(text, _CELL.format(role, title, text)) for role, title, text in labelled)

    return replace(grid, rows=tuple(map(cells, grid.rows)), totals=cells(grid.totals))


def _roles(grid: Grid) -> list[str]:
    """A lone figure is not worth a line of its own."""
    figure = "figure" if sum(column.align == "right" for column in grid.columns) > 1 else "more"
    roles = [figure if column.align == "right" else "words" for column in grid.columns]
    roles[next(at for at, title in enumerate(grid.titles) if title not in _BEFORE_THE_NAME)] = "name"
    return roles


def _league_table_roles(grid: Grid) -> list[str]:
    """It keeps its columns as far as the points."""
    points = grid.titles.index("Pts")
    return ["place", "team", *["count"] * (points - 2), "points", *["more"] * (len(grid.columns) - points - 1)]
