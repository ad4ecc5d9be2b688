"""A report, before any renderer has drawn it. Every string in it is plain text, never markup."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from pike_tui.engine.views import Shape
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.art.shapes import Drawing

Voice = Literal["plain", "lead", "aside"]
"""A `lead` is the main point, set in bold. An `aside` is small print."""

_BRANCHES = ("1 Mind", "2 Mind", "3 Body", "4 Body", "5 Spirit", "6 Spirit")


class Heading(Struct, frozen=True):
    """`side` is the letter of the side that it is about, for renderers that have colours."""

    text: str
    side: str = ""
    crest: Crest | None = None


class Paragraph(Struct, frozen=True):
    text: str
    voice: Voice = "plain"


class Item(Struct, frozen=True):
    """`label` stands in the margin, in place of a bullet."""

    text: str
    label: str = ""


class ItemList(Struct, frozen=True):
    items: tuple[Item, ...]


class Column(Struct, frozen=True):
    title: str
    align: Literal["left", "right"] = "left"


class Grid(Struct, frozen=True):
    """A table. `totals` is a last row that is set apart."""

    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    totals: tuple[str, ...] = ()
    to_write_in: bool = False
    """Ruled, with rows tall enough for a pencil."""
    crests: tuple[Crest | None, ...] = ()
    """One for each row, shown before its first cell of words."""

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(column.title for column in self.columns)

    @property
    def crest_column(self) -> int | None:
        """The column that the crests stand in: the first of words."""
        if not any(self.crests):
            return None
        wordy = (at for at in range(len(self.columns)) if any(map(str.isalpha, "".join(row[at] for row in self.rows))))
        return next((at for at in wordy if self.columns[at].align == "left"), 0)


def grid_of(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> Grid:
    """A table without the columns that no row fills. Figures stand to the right."""
    cells = [[str(cell) for cell in row] for row in rows]
    kept = [at for at in range(len(titles)) if any(row[at] for row in cells)]
    figures = [all(re.fullmatch(r"[-+]?\d*([-/]\d+)?", row[at]) for row in cells) for at in range(len(titles))]
    columns = tuple(Column(titles[at], "right" if figures[at] else "left") for at in kept)
    return Grid(columns, tuple(tuple(row[at] for at in kept) for row in cells))


class Series(Struct, frozen=True):
    name: str
    values: tuple[int, ...]
    crest: Crest | None = None
    """The team whose colour the line has."""


class Chart(Struct, frozen=True):
    """A line chart. Each series has a value for each of the `labels` along the bottom."""

    title: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]


class Boxes(Struct, frozen=True):
    """Boxes to tick, in the marks of a damage sheet (`engine.views.Sheet`)."""

    rows: tuple[str, ...]
    labels: tuple[str, ...] = ()
    shape: Shape = "row"
    """A spiral has a row for each of its six branches, outermost box first."""
    walls: int = 0
    """For drawing a plan of an arena: the first `walls` rows are its edges, and the rest are places inside it."""

    def labelled(self) -> list[tuple[str, str]]:
        labels = self.labels or (_BRANCHES if self.shape == "spiral" else ())
        return [(labels[at] if at < len(labels) else "", row) for at, row in enumerate(self.rows)]

    def numbered(self) -> tuple[str, ...]:
        """A damage grid's rows, with a row of column numbers on top if it has none."""
        return self.rows if any(map(str.isdigit, "".join(self.rows[:1]))) else ("123456", *self.rows)


class Feature(Struct, frozen=True):
    """Something on a map, measured in squares from the top left. `map_drawing.KINDS` has the kinds."""

    kind: str
    x: int
    y: int
    wide: int
    deep: int
    label: str = ""


class Map(Struct, frozen=True):
    """An arena from above, `wide` by `deep` squares of `square` cm."""

    wide: int
    deep: int
    square: int
    features: tuple[Feature, ...]
    states_scale: bool = True
    """Not on a page that may be shrunk."""


class Score(Struct, frozen=True):
    name: str
    score: str
    note: str = ""
    crest: Crest | None = None
    won: bool = False


class Scoreline(Struct, frozen=True):
    """Each side's score, large enough to read from across a room. `counts` says what the scores are."""

    sides: tuple[Score, ...]
    counts: str = ""

    def in_words(self) -> str:
        scores = ", ".join(f"{side.name} {side.score}".strip() for side in self.sides)
        return f"{scores} ({self.counts})" if self.counts else scores


class Tile(Struct, frozen=True):
    label: str
    value: str


class Tiles(Struct, frozen=True):
    """Figures in a row of boxes."""

    tiles: tuple[Tile, ...]


class Picture(Struct, frozen=True):
    """A drawing, shrunk if it is too wide. Renderers with no pictures show its `stand_in` and `caption`."""

    drawing: Drawing
    caption: str = ""
    stand_in: tuple["Block", ...] = ()


class Cutouts(Struct, frozen=True):
    """A page to cut up, printed at exactly its size. The drawing is placed from the paper's top left corner."""

    drawing: Drawing


class Frame(Struct, frozen=True):
    """A framed group that is never split across pages."""

    title: str
    note: str
    blocks: tuple["Block", ...]
    crest: Crest | None = None


class SideBySide(Struct, frozen=True):
    """Blocks side by side, `across` to a row, where the renderer can. `dense` flows them like a newspaper's."""

    blocks: tuple["Block", ...]
    across: int = 2
    dense: bool = False


class PageBreak(Struct, frozen=True):
    pass


FlatBlock = Heading | Paragraph | ItemList | Grid | Chart | Boxes | Map | PageBreak
"""A block that every renderer can show."""
Block = FlatBlock | Scoreline | Tiles | Picture | Cutouts | Frame | SideBySide


def within(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside other blocks included."""
    for block in blocks:
        yield block
        if isinstance(block, Frame | SideBySide):
            yield from within(block.blocks)


def flattened(blocks: Sequence[Block]) -> Iterator[FlatBlock]:
    """The blocks one under another, in words, for renderers with no frames, columns or pictures."""
    for block in within(blocks):
        yield from in_words(block)


def in_words(block: Block) -> Iterator[FlatBlock]:
    """One block, without those inside it."""
    match block:
        case Frame():
            yield Heading(": ".join(filter(None, [block.title, block.note])))
        case Scoreline():
            yield Paragraph(block.in_words(), "lead")
        case Tiles():
            yield ItemList(tuple(Item(tile.value, tile.label) for tile in block.tiles))
        case Picture():
            yield from flattened(block.stand_in)
            if block.caption:
                yield Paragraph(block.caption, "aside")
        case SideBySide() | Cutouts():
            pass
        case _:
            yield block


class Document(Struct, frozen=True):
    title: str
    subtitle: str = ""
    blocks: tuple[Block, ...] = ()
    crest: Crest | None = None
    one_page: bool = False
    """What comes before the first page break is shrunk, if need be, to fit one page."""
    fills_page: bool = False
    """With `one_page`: it is enlarged if there is room, and never runs on, however small that makes it."""
