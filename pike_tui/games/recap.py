"""What a game tells a match's summary, beyond the figures that every game has."""

from msgspec import Struct, field


class TurningPoint(Struct, frozen=True):
    """An action that decided the match. Whatever it did to `unit` is told, and then `text`."""

    at: int
    """Its place in the journal, or -1 if it was so from the start."""
    unit: str
    text: str = ""


class UnitCounter(Struct, frozen=True):
    """A unit on its square. `facing` is one step, across and down."""

    id: str
    side: str
    x: int
    y: int
    facing: tuple[int, int]
    roof: bool
    out: bool


class FinalBoard(Struct, frozen=True):
    """In squares. Each piece has its kind, its left, top, width and depth, and its label."""

    wide: int
    deep: int
    pieces: tuple[tuple[str, int, int, int, int, str], ...]
    counters: tuple[UnitCounter, ...]


class Recap(Struct, frozen=True):
    feat: str = ""
    """What the winners did, to follow their name in a headline."""
    counts: str = ""
    """What `scores` are, if something other than knock-outs decided the match."""
    scores: dict[str, int] = field(default_factory=dict)
    turning_points: tuple[TurningPoint, ...] = ()
    board: FinalBoard | None = None
