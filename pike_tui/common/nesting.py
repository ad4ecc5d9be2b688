"""Refusing a file whose lists and tables are nested too deeply."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pike_tui.common.errors import PikeError

T = TypeVar("T")

MOST_NESTING = 32
TOO_DEEP = f"it is nested more than {MOST_NESTING} deep"


def _inside(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def check_nesting(top: T, inside: Callable[[T], Iterable[T]] = _inside) -> None:  # type: ignore[assignment]
    """Goes level by level, because recursion would overflow the stack on the very files that this refuses."""
    level = [top]
    for _ in range(MOST_NESTING + 1):
        level = [inner for outer in level for inner in inside(outer)]
    if level:
        raise PikeError(TOO_DEEP)
