"""How much pike will read. `docs/limits.md` lists every limit."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from msgspec import Meta

from pike_tui.engine.errors import PikeError

T = TypeVar("T")

MOST_NESTING = 32
TOO_DEEP = f"it is nested more than {MOST_NESTING} deep"

# What a save may hold. Play reaches none of these, so they refuse only a file that was edited or damaged.
Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Tally = Annotated[int, Meta(ge=0, le=10**9)]
Hits = Annotated[int, Meta(ge=0, le=9999)]
MostHits = Annotated[int, Meta(ge=1, le=9999)]
Stock = Annotated[int, Meta(ge=0, le=99)]


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def check_nesting(top: T, inside: Callable[[T], Iterable[T]] = _inside) -> None:  # type: ignore[assignment]
    """Level by level, since whatever recurses could not get to the bottom."""
    level = [top]
    for _ in range(MOST_NESTING + 1):
        level = [inner for outer in level for inner in inside(outer)]
    if level:
        raise PikeError(TOO_DEEP)
