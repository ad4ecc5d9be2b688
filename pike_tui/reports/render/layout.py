"""Fitting a document's blocks to a width in character cells, for the text file and the screen alike."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from pike_tui.reports.document import Block, Boxes, Grid, ItemList

GAP = "  "
_BOXES = {".": "[ ]", "#": "[x]"}


def box_lines(boxes: Boxes, width: int) -> list[str]:
    """`[ ]` is a sound box and `[x]` a marked one. A system's box has its letter, in lower case once marked."""

    def drawn(marks: str) -> str:
        return "".join(
            f" {mark} " if mark == " " or mark.isdigit() else _BOXES.get(mark, f"[{mark}]") for mark in marks
        )

    if boxes.shape == "grid":
        return [drawn(row) for row in boxes.numbered()]
    rows = boxes.labelled()
    margin = min(width // 3, max((cell_len(label) for label, _ in rows), default=0))
    room = max(3, width - margin - len(GAP) * bool(margin))
    lines = []
    for label, row in rows:
        filled = [""]
        for group in (
            drawn(marks[at : at + room // 3]) for marks in row.split() for at in range(0, len(marks), room // 3)
        ):
            if filled[-1] and len(filled[-1]) + 1 + len(group) > room:
                filled.append("")
            filled[-1] += " " * bool(filled[-1]) + group
        for name, line in zip_longest(wrap(label, margin), filled, fillvalue=""):
            lines.append(_padded(name, margin) + GAP * bool(margin) + line)
    return lines


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells. Only a word that is wider than that is broken, at its hyphens if it can be."""
    width, lines = max(width, 2), [""]
    for word in text.split():
        if lines[-1] and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines = [*filter(None, lines), *_broken(word, width)]
    return lines


def _broken(word: str, width: int) -> list[str]:
    lines = [""]
    for part in filter(None, re.split("(?<=-)", word)):
        if cell_len(lines[-1] + part) <= width:
            lines[-1] += part
        else:
            lines = [*filter(None, lines), *chop_cells(part, width)]
    return lines


def _padded(text: str, width: int, align: str = "left") -> str:
    space = " " * (width - cell_len(text))
    return space + text if align == "right" else text + space


def listing_lines(listing: ItemList, width: int, among: Sequence[Block]) -> list[tuple[str, str]]:
    """Each line as its margin and its text. All labelled lists share one margin."""
    labels = [item.label or "-" for item in listing.items]
    every = [cell_len(item.label) for block in among if isinstance(block, ItemList) for item in block.items]
    margin = max(every) + len(GAP) if any(item.label for item in listing.items) else 2
    lines = []
    for label, item in zip(labels, listing.items, strict=True):
        for number, line in enumerate(wrap(item.text, width - margin)):
            lines.append((_padded("" if number else label, margin), line))
    return lines


def column_widths(grid: Grid, width: int, among: Sequence[Block]) -> list[int]:
    """Tables with the same columns line up. One too wide wraps its longest, between words while it can."""
    alike = [block for block in among if isinstance(block, Grid) and block.columns == grid.columns]
    rows = [grid.titles, *(row for table in alike for row in (*table.rows, table.totals) if row)]
    columns = list(zip(*rows, strict=True))
    widths = [max(map(cell_len, cells)) for cells in columns]
    words = [max(map(cell_len, " ".join(cells).split()), default=0) for cells in columns]
    if grid.to_write_in:
        widths = [max(own, min(12, width // len(widths) - len(GAP))) for own in widths]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - width):
        places = [at for at in range(len(widths)) if widths[at] > min(words[at], 12)] or range(len(widths))
        widest = max(places, key=widths.__getitem__)
        widths[widest] = max(2, widths[widest] - 1)
    return widths


def row_lines(grid: Grid, cells: Sequence[str], widths: Sequence[int]) -> list[list[str]]:
    """One row as lines of padded cells."""
    blank = "_" * grid.to_write_in
    wrapped = [wrap(cell or blank * width, width) for cell, width in zip(cells, widths, strict=True)]
    return [
        [
            _padded(lines[number] if number < len(lines) else "", width, column.align)
            for lines, width, column in zip(wrapped, widths, grid.columns, strict=True)
        ]
        for number in range(max(map(len, wrapped)))
    ]
