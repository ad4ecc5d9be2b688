"""Fitting a document's blocks to a width in character cells, for the text file and the screen alike."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace
from rich.cells import cell_len

from pike_tui.common.wrapping import line_slices
from pike_tui.reports.document import Block, Boxes, Grid, ItemList

GAP = "  "
SHORT_WORD = 16
"""No format breaks a word of this many cells or fewer."""
_PIECE = 12
"""A longer word may be cut into pieces of this many cells."""
_NAME = 28
"""In a table to write in, a row's name of this many cells stays on one line, if that leaves half the width."""
_BLANK = 5
"""The least room to write in."""
_BOXES = {".": "[ ]", "#": "[x]"}


def box_lines(boxes: Boxes, width: int) -> list[str]:
    """`[ ]` is an unmarked box and `[x]` a marked one. A system's box has its letter, in lower case once marked."""

    def drawn(marks: str) -> str:
        return "".join(
            f" {mark} " if mark == " " or mark.isdigit() else _BOXES.get(mark, f"[{mark}]") for mark in marks
        )

    if boxes.shape == "grid":
        return [drawn(row) for row in boxes.numbered()]
    rows = boxes.labelled()
    labels = [label for label, _ in rows]
    margin = max(_least_width(labels), min(width // 3, max(map(cell_len, labels), default=0)))
    gap = GAP if margin else ""
    room = max(3, width - margin - len(gap))
    lines = []
    for label, row in rows:
        filled: list[str] = []
        groups = (marks[at : at + room // 3] for marks in row.split() for at in range(0, len(marks), room // 3))
        for group in map(drawn, groups):
            if filled and len(filled[-1]) + 1 + len(group) <= room:
                filled[-1] += f" {group}"
            else:
                filled.append(group)
        for name, line in zip_longest(wrap(label, margin), filled, fillvalue=""):
            lines.append(_padded(name, margin) + gap + line)
    return lines


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells, with one space between words."""
    text = " ".join(text.split())
    return [text[line] for line in line_slices(text, max(width, 2))]


def _padded(text: str, width: int, align: str = "left") -> str:
    space = " " * (width - cell_len(text))
    return space + text if align == "right" else text + space


def item_lines(item_list: ItemList, width: int, among: Sequence[Block]) -> list[tuple[str, str]]:
    """Each line as its margin and its text. All labelled lists share one margin."""
    labels = [item.label or "-" for item in item_list.items]
    every = [cell_len(item.label) for block in among if isinstance(block, ItemList) for item in block.items]
    margin = max(every) + len(GAP) if any(item.label for item in item_list.items) else 2
    lines = []
    if margin > 2 and width - margin < SHORT_WORD:
        # There is no room beside the labels, so each has a line of its own.
        for label, item in zip(labels, item_list.items, strict=True):
            lines += [(line, "") for line in wrap(label, width)] + [(GAP, line) for line in wrap(item.text, width - 2)]
        return lines
    for label, item in zip(labels, item_list.items, strict=True):
        for number, line in enumerate(wrap(item.text, width - margin)):
            lines.append((_padded("" if number else label, margin), line))
    return lines


def _columns(grid: Grid) -> list[tuple[str, ...]]:
    return list(zip(grid.titles, *grid.rows, *filter(None, [grid.totals]), strict=True))


def _least_width(cells: Sequence[str]) -> int:
    """The narrowest column that breaks none of these cells' short words."""
    lengths = map(cell_len, " ".join(cells).split())
    return max((length if length <= SHORT_WORD else _PIECE for length in lengths), default=0)


def _least_widths(grid: Grid, width: int) -> list[int]:
    columns = _columns(grid)
    least = [max(_BLANK * grid.to_write_in, _least_width(cells)) for cells in columns]
    if grid.to_write_in:
        least[0] = max(least[0], min(_NAME, width // 2, max(map(cell_len, columns[0]))))
    return least


def grid_parts(grid: Grid, width: int, *, roomy: bool = False) -> list[Grid]:
    """A table whose words would be broken to fit becomes several, each led by the first column where there is room.

    With `roomy`, the first column is also given space for a short name on one line.
    """
    columns = _columns(grid)
    if len(columns) < 2:
        return [grid]
    least = _least_widths(grid, width)
    if roomy:
        least[0] = max(least[0], min(_PIECE, max(map(cell_len, columns[0]))))

    def fits(places: Sequence[int]) -> bool:
        return sum(least[at] + len(GAP) for at in places) - len(GAP) <= width

    groups = [[0]]
    for at in range(1, len(columns)):
        if not fits([*groups[-1], at]):
            groups.append([0] if fits([0, at]) else [])
        groups[-1].append(at)
    return [_only(grid, places) for places in groups]


def _only(grid: Grid, places: Sequence[int]) -> Grid:
    totals, *rows = (tuple(row[at] for at in places) if row else () for row in (grid.totals, *grid.rows))
    return replace(grid, columns=tuple(grid.columns[at] for at in places), rows=tuple(rows), totals=totals)


def column_widths(grid: Grid, width: int, among: Sequence[Block]) -> list[int]:
    """Tables with the same columns line up. If they are too wide, the widest columns shrink, sparing words first."""
    alike = [block for block in among if isinstance(block, Grid) and block.columns == grid.columns]
    rows = [grid.titles, *(row for table in alike for row in (*table.rows, table.totals) if row)]
    columns = list(zip(*rows, strict=True))
    widths = [max(map(cell_len, cells)) for cells in columns]
    own = _least_widths(grid, width)
    words = [max(least, _least_width(cells)) for least, cells in zip(own, columns, strict=True)]
    if grid.to_write_in:
        widths = [max(full, min(12, width // len(widths) - len(GAP))) for full in widths]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - width):
        spare = ([at for at, least in enumerate(floor) if widths[at] > least] for floor in (words, own))
        widest = max(next(filter(None, spare), range(len(widths))), key=widths.__getitem__)
        widths[widest] = max(0, widths[widest] - 1)
    return widths


def row_lines(grid: Grid, cells: Sequence[str], widths: Sequence[int]) -> list[list[str]]:
    """One row as lines of padded cells."""
    blank = "_" if grid.to_write_in else ""
    wrapped = [wrap(cell or blank * width, width) for cell, width in zip(cells, widths, strict=True)]
    return [
        [
            _padded(lines[number] if number < len(lines) else "", width, column.align)
            for lines, width, column in zip(wrapped, widths, grid.columns, strict=True)
        ]
        for number in range(max(map(len, wrapped)))
    ]
