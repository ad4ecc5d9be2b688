"""A document, drawn to the width that it is given."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from pike_tui.reports.document import Block, Grid, Heading, Listing, Paragraph
from pike_tui.reports.layout import GAP, column_widths, listing_lines, row_lines, wrap
from pike_tui.ui.text import lines
from pike_tui.ui.theme import side_colour

ORIGIN_STYLES = {"book": "$success", "ruling": "$primary", "house": "$warning"}
_VOICES = {"plain": "", "lead": "bold $accent", "aside": "$quiet"}


class DocumentView(Widget):
    DEFAULT_CSS = "DocumentView { height: auto; text-wrap: nowrap; }"

    def __init__(self, blocks: Sequence[Block] = ()) -> None:
        super().__init__()
        self._blocks = blocks
        self._drawn: dict[int, list[list[Content]]] = {}

    def show(self, blocks: Sequence[Block]) -> None:
        self._blocks, self._drawn = blocks, {}
        self.refresh(layout=True)

    def headings(self) -> list[int]:
        """The line that each heading is on."""
        found, line = [], 0
        for block, drawn in zip(self._blocks, self._draw(self.size.width), strict=True):
            found += [line] if isinstance(block, Heading) else []
            line += len(drawn)
        return found

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(map(len, self._draw(width)))

    def render(self) -> Content:
        return lines([line for drawn in self._draw(self.size.width) for line in drawn])

    def _draw(self, width: int) -> list[list[Content]]:
        """Each block's lines, with a blank one after any but a heading or a lead."""
        if width not in self._drawn:
            self._drawn[width] = [
                self._lines(block, width) + [Content()] * (not _leads_on(block)) for block in self._blocks
            ]
        return self._drawn[width]

    def _lines(self, block: Block, width: int) -> list[Content]:
        match block:
            case Heading():
                colour = side_colour(block.side) if block.side else "$accent"
                *above, last = (Content.styled(line, f"bold {colour}") for line in wrap(block.text, width))
                return [
                    *above,
                    Content.assemble(last, (f" {'─' * width}"[: max(0, width - last.cell_length)], "$faint")),
                ]
            case Paragraph():
                return [Content.assemble((line, _VOICES[block.voice])) for line in wrap(block.text, width)]
            case Listing():
                return [
                    Content.assemble((margin, ORIGIN_STYLES.get(margin.strip(), "$quiet")), line)
                    for margin, line in listing_lines(block, width, self._blocks)
                ]
            case Grid():
                return _grid(block, column_widths(block, width, self._blocks))


def _leads_on(block: Block) -> bool:
    return isinstance(block, Heading) or (isinstance(block, Paragraph) and block.voice == "lead")


def _grid(grid: Grid, widths: list[int]) -> list[Content]:
    def row(cells: Sequence[str], style: str = "") -> list[Content]:
        last = ORIGIN_STYLES.get(cells[-1], style) if grid.titles[-1] == "Origin" else style
        return [
            Content.assemble((GAP.join([*line[:-1], ""]), style), (line[-1], last))
            for line in row_lines(grid, cells, widths)
        ]

    body = [line for cells in grid.rows for line in row(cells)]
    return [*row(grid.titles, "$quiet on $surface"), *body, *(row(grid.totals, "bold") if grid.totals else [])]
