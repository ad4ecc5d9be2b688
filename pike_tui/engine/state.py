"""A match at one moment. Each game extends these with its own fields."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, Generic, TypedDict, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pike_tui.common.bounds import Tally
from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.engine.events import MATCH, Changed, Event, mention

MARKERS = "◆▲●■★✚♠♣"


class BaseUnit(Struct, frozen=True, kw_only=True):
    FIXED: ClassVar[tuple[str, ...]] = ("id", "side")
    """Fields that no event may change, so that checking them at the start of a match is enough."""
    id: str
    side: str
    name: str

    def __str__(self) -> str:
        return mention(self.id)


class BaseSide(Struct, frozen=True, kw_only=True):
    FIXED: ClassVar[tuple[str, ...]] = ("id",)
    id: str
    name: str
    marker: str = ""
    conceded: bool = False

    def __str__(self) -> str:
        return mention(self.id)


class Verdict(Struct, frozen=True):
    """How a match ended. A draw has no winner."""

    winner: str | None
    how: str

    def __str__(self) -> str:
        return f"Victory for {mention(self.winner)}: {self.how}" if self.winner else f"A draw: {self.how}"


U = TypeVar("U", bound=BaseUnit)
D = TypeVar("D", bound=BaseSide)


class BaseState(Struct, Generic[U, D], frozen=True, kw_only=True):
    FIXED: ClassVar[tuple[str, ...]] = ("sides", "units")
    sides: dict[str, D]
    units: dict[str, U]
    turn: Tally = 0
    result: Verdict | None = None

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


def fold(state: S, events: Iterable[Event], *, from_file: bool = True) -> S:
    """The state after `events`. Those `from_file` hold plain lists and dicts, which are checked and converted."""
    put = _with_checked if from_file else _with_trusted
    for event in events:
        if not isinstance(event, Changed):
            continue
        who = event.subject
        if who == MATCH:
            state = put(state, event.to)
        elif who in state.sides:
            state = replace(state, sides={**state.sides, who: put(state.sides[who], event.to)})
        elif who in state.units:
            state = replace(state, units={**state.units, who: put(state.units[who], event.to)})
        else:
            raise PikeError(f"it names a unit that it does not have, {quoted(who)}")
    return state


def _with_trusted(thing: T, values: dict[str, Any]) -> T:
    return replace(thing, **values)


def _with_checked(thing: T, values: dict[str, Any]) -> T:
    checked = msgspec.convert(values, _changes_to(type(thing)))
    if len(checked) < len(values):
        raise PikeError(f"it changes {quoted(min(values.keys() - checked.keys()))}, which no action can")
    return replace(thing, **checked)


@cache
def _changes_to(kind: Any) -> Any:
    types = {field.name: field.type for field in msgspec.structs.fields(kind) if field.name not in kind.FIXED}
    return TypedDict("Changes", types, total=False)  # type: ignore[operator]
