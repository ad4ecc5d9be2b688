"""What a game shows of a board that the app holds. It is plain data, and whoever draws it knows no rules."""

from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from pike_tui.engine.actions import Action

Cell = tuple[int, int]
COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
WHERE = "to"
"""The name of any question that a square answers."""


class Square(NamedTuple):
    x: int
    y: int
    upstairs: bool = False

    @property
    def cell(self) -> Cell:
        return self.x, self.y


class BoardPiece(Struct, frozen=True):
    """`kind` is building, roof, ramp, gangway, wall, rubble, station, route, start or object."""

    kind: str
    cells: tuple[Cell, ...]
    label: str = ""
    """A gangway's id, or a station's number."""
    sides: str = ""
    """Whose starting area it is, or whose markers a station has."""


class BoardUnit(Struct, frozen=True):
    id: str
    side: str
    at: Square
    facing: str
    """Empty for what has no front."""
    hits: int
    max_hits: int
    prone: bool = False
    engaged: bool = False


class Trace(Struct, frozen=True):
    """A move's path or a shot's line, from its first square to its last."""

    kind: Literal["path", "shot"]
    cells: tuple[Cell, ...]
    blocked_at: Cell | None = None


class BoardView(Struct, frozen=True):
    wide: int
    deep: int
    pieces: tuple[BoardPiece, ...]
    units: tuple[BoardUnit, ...] = ()
    last: Trace | None = None
    """What the last action did."""


class UnitReach(Struct, frozen=True):
    """Where one unit can go, and whom it can attack."""

    start: Square
    """Where a cursor is most likely wanted."""
    squares: frozenset[Square] = frozenset()
    targets: tuple[Square, ...] = ()
    """Nearest first."""
    anywhere: bool = False
    """It can go on any free ground, so marking the squares would only hide the table."""


class Shot(Struct, frozen=True):
    """With the best gun for it. `other` is the unit at the far end."""

    other: str
    chance: str
    """To hit, as a percentage."""
    about: str
    cover: bool
    gun: str


class Prospect(Struct, frozen=True):
    """What a unit would do about one square. Its texts name units as notes do."""

    text: str
    action: Action | None = None
    label: str = ""
    """The action in a word."""
    why_not: str = ""
    firm: bool = False
    """The players cannot overrule `why_not`."""
    first: Action | None = None
    """What the unit's side must do before `action`, such as finish an earlier phase."""
    chooses: str = ""
    """The unit there, if it is one to choose rather than attack."""
    facing: str = ""
    """How it would face, if it can stand there."""
    trace: Trace | None = None
    shots: tuple[Shot, ...] = ()
    threats: tuple[Shot, ...] = ()
    """The shots that enemies would have at it, as they now stand."""
    suggests: str = ""
    """The answer that `text` takes for granted, should the action begin with a choice."""


class BoardViews(Protocol):
    """A game's answers about its board. Each takes the rules and a state, and all but `board` need one that has it."""

    def board(self, rules: Any, state: Any) -> BoardView | None: ...

    def trace(self, rules: Any, before: Any, action: Action, after: Any) -> Trace | None:
        """What a finished action did."""

    def reach(self, rules: Any, state: Any, unit: str) -> UnitReach: ...

    def prospect(self, rules: Any, state: Any, unit: str, square: Square, facing: str) -> Prospect:
        """With no `facing`, the unit takes the usual one."""

    def aim(self, rules: Any, state: Any, unit: str, target: str) -> Trace | None:
        """The line from one unit to another."""
