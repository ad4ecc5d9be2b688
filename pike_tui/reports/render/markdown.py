"""A document as Markdown, to paste into a forum or a chat."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from pike_tui.reports import document as doc
from pike_tui.reports.render.text import block_lines

_FIGURE_WIDTH = 60
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$^]|&(?=#?\w+;)|:(?=//|[\w+-]+:)|(?<=www)\.|^[-+=]")


def as_markdown(document: doc.Document) -> str:
    parts = [f"# {_escaped(document.title)}", _marked(document.subtitle, "*")]
    return "\n\n".join(filter(None, [*parts, *map(_block, doc.flattened(document.blocks))])) + "\n"


def without_mentions(text: str) -> str:
    """Keep @name from notifying someone in a chat. A backslash does not stop that, but a word joiner does."""
    return text.replace("@", "@\u2060")


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return without_mentions(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text))


def _marked(text: str, mark: str) -> str:
    return f"{mark}{_escaped(text)}{mark}" if text.strip() else ""


def _block(block: doc.FlatBlock) -> str:
    match block:
        case doc.Heading():
            return f"## {_escaped(block.text)}"
        case doc.Paragraph():
            return _marked(block.text, {"plain": "", "lead": "**", "aside": "*"}[block.voice])
        case doc.ItemList():
            return "\n".join(
                " ".join(filter(None, ["-", _marked(item.label, "**"), _escaped(item.text)])) for item in block.items
            )
        case doc.Grid():
            return _table(block) if block.columns else ""
        case doc.Chart() | doc.Boxes() | doc.Map():
            figure = "\n".join(line.rstrip() for line in block_lines(block, (), _FIGURE_WIDTH))
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", figure))])
            return f"{fence}\n{without_mentions(figure)}\n{fence}"
        case doc.PageBreak():
            return "---"


def _table(grid: doc.Grid) -> str:
    """Padded, so that it still reads where tables are not drawn."""
    rows = [[*map(_escaped, row)] for row in (grid.titles, *grid.rows)]
    if grid.totals:
        rows.append([_marked(cell, "**") for cell in grid.totals])
    widths = [max(3, *map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    right = [column.align == "right" for column in grid.columns]

    def line(cells: Sequence[str]) -> str:
        spaces = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = (gap + cell if flush else cell + gap for cell, gap, flush in zip(cells, spaces, right, strict=True))
        return f"| {' | '.join(padded)} |"

    rule = ["-" * (width - 1) + (":" if flush else "-") for width, flush in zip(widths, right, strict=True)]
    return "\n".join(map(line, [rows[0], rule, *rows[1:]]))
