"""A document, drawn to the width that it is given."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList, Static

from pike_tui.reports import document as doc
from pike_tui.reports.render.chart import chart_lines
from pike_tui.reports.render.layout import GAP, box_lines, column_widths, grid_parts, item_lines, row_lines, wrap
from pike_tui.reports.render.map_drawing import map_lines
from pike_tui.ui.text import fit, lines
from pike_tui.ui.theme import side_colour

ORIGIN_STYLES = {"book": "$success", "core": "$secondary", "ruling": "$primary", "house": "$warning"}
_VOICES = {"plain": "", "lead": "bold $accent", "aside": "$quiet"}
_Shown = doc.FlatBlock | doc.Scoreline | doc.Tiles
_NARROW = 70
_SERIES = ("$side-a", "$side-b", "$side-c", "$side-d")


class DocumentView(Widget):
    DEFAULT_CSS = "DocumentView { height: auto; text-wrap: nowrap; }"

    def __init__(self, blocks: Sequence[doc.Block] = ()) -> None:
        super().__init__()
        self._blocks = _shown(blocks)
        self._lines_by_width: dict[int, list[list[Content]]] = {}

    def show(self, blocks: Sequence[doc.Block]) -> None:
        self._blocks, self._lines_by_width = _shown(blocks), {}
        self.refresh(layout=True)

    def headings(self) -> list[int]:
        """The line that each heading is on."""
        found, line = [], 0
        for block, drawn in zip(self._blocks, self._draw(self.size.width), strict=True):
            if isinstance(block, doc.Heading):
                found.append(line)
            line += len(drawn)
        return found

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(map(len, self._draw(width)))

    def render(self) -> Content:
        return lines([line for drawn in self._draw(self.size.width) for line in drawn])

    def _draw(self, width: int) -> list[list[Content]]:
        """Each block's lines, with a blank one after any but a heading or a lead."""
        if width not in self._lines_by_width:
            grids = [part for block in self._blocks if isinstance(block, doc.Grid) for part in _parts(block, width)]
            self._lines_by_width[width] = [
                self._lines(block, width, grids) + _gap_after(block) for block in self._blocks
            ]
        return self._lines_by_width[width]

    def _lines(self, block: _Shown, width: int, grids: Sequence[doc.Grid]) -> list[Content]:
        match block:
            case doc.Heading():
                colour = side_colour(block.side) if block.side else "$accent"
                *above, last = (Content.styled(line, f"bold {colour}") for line in wrap(block.text, width))
                return [
                    *above,
                    Content.assemble(last, (f" {'─' * width}"[: max(0, width - last.cell_length)], "$faint")),
                ]
            case doc.Paragraph():
                return [Content.assemble((line, _VOICES[block.voice])) for line in wrap(block.text, width)]
            case doc.ItemList():
                return [
                    Content.assemble((margin, ORIGIN_STYLES.get(margin.strip(), "$quiet")), line)
                    for margin, line in item_lines(block, width, self._blocks)
                ]
            case doc.Grid():
                parts = (_grid(part, column_widths(part, width, grids)) for part in _parts(block, width))
                return [line for part in parts for line in (Content(), *part)][1:]
            case doc.Scoreline():
                return _scoreline(block, width)
            case doc.Tiles():
                return _tiles(block, width)
            case doc.Chart():
                return [
                    Content.assemble(*((text, "$quiet" if at is None else _SERIES[at % 4]) for text, at in line))
                    for line in chart_lines(block, width)
                ]
            case doc.Boxes():
                return [Content(line) for line in box_lines(block, width)]
            case doc.Map():
                return [Content(line) for line in map_lines(block, width)]
            case doc.PageBreak():
                return [Content.styled("┄" * width, "$faint")]


class GridList(Widget):
    """A table in which a row can be chosen. It drops columns that do not fit, where Textual's DataTable scrolls."""

    DEFAULT_CSS = """
    GridList { height: auto; text-wrap: nowrap; }
    GridList OptionList, GridList OptionList:focus {
        height: auto; max-height: 12; text-wrap: nowrap; text-overflow: clip;
        background: $background; background-tint: $background 0%;
    }
    """

    def __init__(self) -> None:
        self._titles, self.options = Static(), OptionList(compact=True)
        super().__init__(self._titles, self.options)
        self._whole = self._grid = doc.Grid((), ())

    def show(self, grid: doc.Grid) -> None:
        self._whole, at = grid, self.options.highlighted or 0
        width = self.size.width or 80
        self._grid = grid = _parts(grid, width)[0] if width < _NARROW and len(grid.columns) > 2 else grid
        self.options.set_options([self._line(row) for row in grid.rows])
        self.options.highlighted = min(at, len(grid.rows) - 1) if grid.rows else None
        self._titles.update(self._line(grid.titles).stylize("$quiet on $surface"))

    def on_resize(self) -> None:
        self.show(self._whole)

    def _line(self, cells: Sequence[str]) -> Content:
        widths = column_widths(self._grid, self.size.width or 80, [self._grid]) if cells else []
        return Content(GAP).join(
            fit(Content(cell.rjust(width) if column.align == "right" else cell), width)
            for cell, width, column in zip(cells, widths, self._grid.columns, strict=True)
        )


def _parts(grid: doc.Grid, width: int) -> list[doc.Grid]:
    return grid_parts(grid, width, roomy=width < _NARROW)


def _shown(blocks: Sequence[doc.Block]) -> list[_Shown]:
    """The blocks one under another. Scorelines and tiles keep their shape, and the rest is put into words."""
    shown: list[_Shown] = []
    for block in doc.within(blocks):
        if isinstance(block, doc.Scoreline | doc.Tiles):
            shown.append(block)
        else:
            shown += doc.in_words(block)
    return shown


def _scoreline(scoreline: doc.Scoreline, width: int) -> list[Content]:
    """A line for each side, with the winner's score on a solid bar."""
    digits = max((cell_len(side.score) for side in scoreline.sides), default=0)
    drawn = []
    for at, side in enumerate(scoreline.sides):
        colour = f"bold {_SERIES[at % 4]}"
        bar = Content.styled(f" {side.score:>{digits}} ", f"{colour} reverse" if side.won else colour)
        room = width - bar.cell_length - 1
        names = [Content.styled(line, colour) for line in wrap(side.name, room)]
        if names[-1].cell_length + cell_len(GAP + side.note) <= room:
            names[-1] += Content.styled(GAP + side.note, "$quiet")
        elif side.note:
            names += [Content.styled(line, "$quiet") for line in wrap(side.note, room)]
        drawn += [Content.assemble(" " * bar.cell_length if row else bar, " ", line) for row, line in enumerate(names)]
    return drawn + [Content.styled(line, "$quiet") for line in wrap(scoreline.counts, width) if line]


def _tiles(tiles: doc.Tiles, width: int) -> list[Content]:
    """Each figure under its label, as many to a row as fit."""
    rows: list[list[tuple[int, list[Content]]]] = []
    for tile in tiles.tiles:
        parts = ((tile.label, "$quiet"), (tile.value, "bold"))
        cell = [Content.styled(line, style) for text, style in parts for line in wrap(text, width - 2)]
        wide = max(line.cell_length for line in cell)
        if not rows or sum(taken + 3 for taken, _ in rows[-1]) + wide + 1 > width:
            rows.append([])
        rows[-1].append((wide, cell))
    return [
        Content(GAP).join(
            Content.assemble(("▎", "$accent"), fit(cell[down] if down < len(cell) else Content(), wide))
            for wide, cell in row
        )
        for row in rows
        for down in range(max(len(cell) for _, cell in row))
    ]


def _gap_after(block: doc.Block) -> list[Content]:
    leads_on = isinstance(block, doc.Heading) or (isinstance(block, doc.Paragraph) and block.voice == "lead")
    return [] if leads_on else [Content()]


def _grid(grid: doc.Grid, widths: list[int]) -> list[Content]:
    def row(cells: Sequence[str], style: str = "") -> list[Content]:
        last = ORIGIN_STYLES.get(cells[-1], style) if grid.titles[-1] == "Origin" else style
        return [
            Content.assemble((GAP.join([*line[:-1], ""]), style), (line[-1], last))
            for line in row_lines(grid, cells, widths)
        ]

    body = [line for cells in grid.rows for line in row(cells)]
    return [*row(grid.titles, "$quiet on $surface"), *body, *(row(grid.totals, "bold") if grid.totals else [])]
