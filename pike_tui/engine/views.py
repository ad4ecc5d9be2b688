"""What a game shows of itself. Screens and reports draw these, and know no rules."""

from typing import Literal

from msgspec import Struct, field

Origin = Literal["book", "core", "ruling", "house"]
Shape = Literal["row", "grid", "spiral"]
Ticks = tuple[tuple[str, str], ...]
"""A group of things to tick on paper, each with its label and its boxes."""


class Tag(Struct, frozen=True):
    """A state that a unit is in. `short` stands in where there is no room."""

    label: str
    short: str
    bad: bool = False


class UnitRow(Struct, frozen=True):
    id: str
    key: str
    name: str
    kind: str
    hits: int
    max_hits: int
    supplies: str = ""
    tags: tuple[Tag, ...] = ()
    out: bool = False
    waiting: bool = False
    """It has yet to act in this phase."""
    crewed: bool = True
    """It is one of a team, unlike a vehicle or scenery."""
    fate: str = ""
    move: str = ""
    """How far it may move this turn."""
    ranges: tuple[str, ...] = ()
    """Each kind of gun that it can still fire, with its ranges."""


class Score(Struct, frozen=True):
    """One of a side's figures on the scoreboard. Room is kept for `most`, so that the figures keep their size."""

    label: str
    figure: int
    most: int


class SideRows(Struct, frozen=True):
    id: str
    name: str
    marker: str
    note: str
    units: tuple[UnitRow, ...]
    score: tuple[Score, ...]


class Overview(Struct, frozen=True):
    """All that stays in view. `go` is the side that acts now, and `hint` what the table does next."""

    title: str
    turn: str
    phases: tuple[str, ...]
    phase: str
    go: str
    sides: tuple[SideRows, ...]
    terrain: tuple[UnitRow, ...] = ()
    hint: str = ""
    picture: tuple[str, ...] = ()
    """Lines of text that draw the playing area, if the game knows its layout."""
    has_map: bool = False

    @property
    def versus(self) -> str:
        return " v ".join(side.name for side in self.sides)

    @property
    def rows(self) -> list[UnitRow]:
        return [*(row for side in self.sides for row in side.units), *self.terrain]


class Legend(Struct, frozen=True):
    """What a game's own marks and words mean, each with its meaning."""

    marks: tuple[tuple[str, str], ...]
    """The commonest in the roster, in a few words each."""
    words: tuple[tuple[str, str], ...]
    """The roster's other words and abbreviations."""
    odds: dict[str, str]
    """By the names in `Odds.figures`."""


class Offer(Struct, frozen=True):
    """An action on a key, with the answers that the app already knows.

    Only those of the present phase are `timely`, though the others' keys work too.
    """

    key: str
    label: str
    about: str
    verb: str
    words: dict[str, str] = field(default_factory=dict)
    timely: bool = True


class Field(Struct, frozen=True):
    """Something that the referee can edit, under its key in `set`. `choices` lists the usual values."""

    key: str
    label: str
    value: str
    section: str
    choices: tuple[str, ...] = ()
    hint: str = ""


class Build(Struct, frozen=True):
    """What a silhouette is drawn from. `ranges` has each gun's maximum range."""

    size: str
    ranges: tuple[int, ...]
    blade: bool


class Sheet(Struct, frozen=True):
    """A damage sheet.

    In each row of `boxes`, `.` is a sound box and `#` a marked one. A letter is a system's box, marked if in
    lower case. A space is a gap, and a digit heads a column. `labels`, if any, name the rows.
    """

    title: str
    subtitle: str
    boxes: tuple[str, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    fields: tuple[Field, ...] = ()
    shape: Shape = "row"
    labels: tuple[str, ...] = ()
    ticks: tuple[Ticks, ...] = ()
    before_critical: str = ""
    """What goes before a critical's name in the list of what hit the unit."""
    figures: tuple[tuple[str, str], ...] = ()
    """On paper, each is in a box of its own."""
    build: Build | None = None
    tables: tuple[tuple[tuple[str, ...], ...], ...] = ()
    """On paper, what its card lists, such as weapons. The first row of each has its titles."""
    texts: tuple[tuple[str, str], ...] = ()
    """On screen, the name and the full text of each rule on its card."""


def marked_boxes(marked: int, total: int) -> str:
    """A plain row of boxes, marked from the end so that the sound ones read as a bar."""
    return "." * (total - marked) + "#" * marked


def in_fives(left: int, total: int) -> tuple[str, ...]:
    marks = marked_boxes(total - left, total)
    fives = [marks[at : at + 5] for at in range(0, total, 5)]
    return tuple(" ".join(fives[at : at + 5]) for at in range(0, len(fives), 5))


class Statement(Struct, frozen=True):
    origin: Origin
    text: str


class RuleTable(Struct, frozen=True):
    """A table whose last column gives each row's origin."""

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Topic(Struct, frozen=True):
    title: str
    parts: tuple[Statement | RuleTable, ...]
