"""A match at one moment. Each game extends these with its own fields."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pike_tui.engine.events import MATCH, Changed, Event, mention

MARKERS = "◆▲●■★✚♠♣"


class BaseUnit(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    name: str

    def __str__(self) -> str:
        return mention(self.id)


class BaseSide(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    marker: str = ""
    conceded: bool = False

    def __str__(self) -> str:
        return mention(self.id)


class Result(Struct, frozen=True):
    """How a match ended. A draw has no winner."""

    winner: str | None
    how: str

    def __str__(self) -> str:
        return f"Victory for {mention(self.winner)}: {self.how}" if self.winner else f"A draw: {self.how}"


U = TypeVar("U", bound=BaseUnit)
D = TypeVar("D", bound=BaseSide)


class BaseState(Struct, Generic[U, D], frozen=True, kw_only=True):
    sides: dict[str, D]
    units: dict[str, U]
    turn: int = 0
    result: Result | None = None

    def names(self) -> dict[str, str]:
        """What to call each side and unit. Units that share a name are told apart by id."""
        taken = [unit.name for unit in self.units.values()]
        return {side.id: side.name for side in self.sides.values()} | {
            unit.id: unit.name if taken.count(unit.name) == 1 else f"{unit.name} {unit.id}"
            for unit in self.units.values()
        }


AnyState = BaseState[Any, Any]
S = TypeVar("S", bound=AnyState)
T = TypeVar("T", bound=Struct)


def fold(state: S, events: Iterable[Event], *, loaded: bool = True) -> S:
    """Events that were `loaded` from a file hold plain lists and dicts, which are checked and converted."""
    put = _with if loaded else _with_own
    for event in events:
        if not isinstance(event, Changed):
            continue
        who = event.subject
        if who == MATCH:
            state = put(state, event.to)
        elif who in state.sides:
            state = replace(state, sides={**state.sides, who: put(state.sides[who], event.to)})
        else:
            state = replace(state, units={**state.units, who: put(state.units[who], event.to)})
    return state


def _with_own(thing: T, values: dict[str, Any]) -> T:
    return replace(thing, **values)


def _with(thing: T, values: dict[str, Any]) -> T:
    types = _field_types(type(thing))
    return replace(thing, **{name: msgspec.convert(value, types[name]) for name, value in values.items()})


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}
