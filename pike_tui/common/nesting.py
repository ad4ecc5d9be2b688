"""Refusing a file whose lists and tables are nested too deeply."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pike_tui.common.errors import PikeError

T = TypeVar("T")

MOST_NESTING = 32
TOO_DEEP = f"it is nested more than {MOST_NESTING} deep"


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def check_nesting(top: T, inside: Callable[[T], Iterable[T]] = _inside) -> None:  # type: ignore[assignment]
    """Level by level, since whatever recurses could not get to the bottom."""
    level = [top]
    for _ in range(MOST_NESTING + 1):
        level = [inner for outer in level for inner in inside(outer)]
    if level:
        raise PikeError(TOO_DEEP)
