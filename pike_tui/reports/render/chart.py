"""A line chart in character cells, for the text file and the screen alike."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from rich.cells import cell_len

from pike_tui.reports.document import Chart
from pike_tui.reports.render.layout import wrap

ChartText = tuple[str, int | None]
"""Some text, and the index of the series that it belongs to, if any."""

_MARKS = "●○◆◇"
_SHARED = "◉"
_STEPS = 9
_WIDEST_GAP = 12


def chart_lines(chart: Chart, width: int) -> list[list[ChartText]]:
    """Each series has a mark of its own, so that colour is not needed."""
    lines: list[list[ChartText]] = [[(line, None)] for line in wrap(chart.title, width)]
    for at, series in enumerate(chart.series):
        key = f"   {_MARKS[at % 4]} {series.name}"
        if sum(cell_len(text) for text, _ in lines[-1]) + cell_len(key) > width:
            lines.append([])
        lines[-1].append((key, at))
    values = [value for series in chart.series for value in series.values]
    if not values:
        return lines
    low, unit, top = scale(values, _STEPS)
    levels = [str(low + row * unit) for row in range(top + 1)]
    margin = max(map(len, levels))
    room, gaps = max(2, width - margin - 3 - max(margin, cell_len(chart.labels[-1]))), max(1, len(chart.labels) - 1)
    places = [1 + at * min(room - 1, gaps * _WIDEST_GAP) // gaps for at in range(len(chart.labels))]
    cells: dict[tuple[int, int], ChartText] = {}
    points = [
        [(x, round((value - low) / unit)) for x, value in zip(places, series.values, strict=True)]
        for series in chart.series
    ]
    for at, line in reversed(list(enumerate(points))):
        for start, end in pairwise(line):
            cells |= {place: (mark, at) for place, mark in _join(start, end).items()}
    for at, line in enumerate(points):
        for place in line:
            shared = sum(place in other for other in points) > 1
            cells[place] = (_SHARED if shared else _MARKS[at % 4], at)
    for row in range(top, -1, -1):
        drawn = [cells.get((x, row), (" ", None)) for x in range(places[-1] + 1)]
        lines.append([(f"{levels[row]:>{margin}} ┤", None), *drawn])
    lines.append([(" " * (margin + 2) + _along(places, chart.labels), None)])
    # The scale is coarse, so the figures themselves go underneath.
    for at, series in enumerate(chart.series):
        lines.append([(f"{_MARKS[at % 4]:>{margin}}  {_along(places, [*map(str, series.values)])}", at)])
    return lines


def _along(places: Sequence[int], labels: Sequence[str]) -> str:
    """Each label at its place, unless the one before is in the way."""
    line = ""
    for x, label in zip(places, labels, strict=True):
        if x > cell_len(line):
            line += " " * (x - cell_len(line)) + label
    return line


def scale(values: Sequence[int], most: int) -> tuple[int, int, int]:
    """An axis for the values: where it starts, the size of a step, and the number of steps (`most` or fewer)."""
    low, high = min(0, *values), max(0, *values)
    units: Iterator[int] = (unit * 10**power for power in count() for unit in (1, 2, 5))
    unit = next(unit for unit in units if unit * most >= high - low)
    return low, unit, max(1, -((low - high) // unit))


def _join(start: tuple[int, int], end: tuple[int, int]) -> dict[tuple[int, int], str]:
    """The cells of a line between two points. It runs level, and steps up or down half-way."""
    (left, first), (right, last) = start, end
    middle = (left + right) // 2
    cells = {(x, first if x < middle else last): "─" for x in range(left, right)}
    if first != last:
        cells |= {(middle, row): "│" for row in range(min(first, last), max(first, last))}
        cells[middle, first], cells[middle, last] = "╯╭" if last > first else "╮╰"
    return cells
