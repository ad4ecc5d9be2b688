"""A document as plain text."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from pike_tui.reports import document as doc
from pike_tui.reports.render.chart import chart_lines
from pike_tui.reports.render.layout import GAP, box_lines, column_widths, grid_parts, item_lines, row_lines, wrap
from pike_tui.reports.render.map_drawing import map_lines

WIDTH = 80
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
"""A hand-edited save could hold these, and a terminal would obey them."""


def as_text(document: doc.Document) -> str:
    head = _underlined(document.title, "=") + (wrap(document.subtitle, WIDTH) if document.subtitle else [])
    blocks = list(doc.flattened(document.blocks))
    parts = [head, *(block_lines(block, blocks) for block in blocks)]
    return "\n\n".join("\n".join(_CONTROL.sub("", line).rstrip() for line in lines) for lines in parts) + "\n"


def _underlined(text: str, mark: str) -> list[str]:
    lines = wrap(text, WIDTH)
    return [*lines, mark * max(map(cell_len, lines))]


def block_lines(block: doc.FlatBlock, among: Sequence[doc.FlatBlock], width: int = WIDTH) -> list[str]:
    match block:
        case doc.Heading():
            return _underlined(block.text, "-")
        case doc.Paragraph():
            return wrap(block.text, width)
        case doc.ItemList():
            return [margin + line for margin, line in item_lines(block, width, among)]
        case doc.Grid():
            grids = [part for other in among if isinstance(other, doc.Grid) for part in grid_parts(other, width)]
            parts = (_grid(part, column_widths(part, width, grids)) for part in grid_parts(block, width))
            return [line for part in parts for line in ("", *part)][1:]
        case doc.Chart():
            return ["".join(text for text, _ in line) for line in chart_lines(block, width)]
        case doc.Boxes():
            return box_lines(block, width)
        case doc.Map():
            return map_lines(block, WIDTH)
        case doc.PageBreak():
            return ["=" * width]


def _grid(grid: doc.Grid, widths: list[int]) -> list[str]:
    def row(cells: Sequence[str]) -> list[str]:
        return [GAP.join(line) for line in row_lines(grid, cells, widths)]

    rule = GAP.join("-" * width for width in widths)
    body = [line for cells in grid.rows for line in row(cells)]
    totals = [rule, *row(grid.totals)] if grid.totals else []
    return [*row(grid.titles), rule, *body, *totals]
