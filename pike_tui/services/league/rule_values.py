"""One value of a ruleset, as the house rules screen shows it and as it is typed there."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import inspect

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed, one_of, quoted, whole_number, yes_or_no
from pike_tui.engine.views import Origin

NOTHING, _UNSET = "none", "not set"
PERKS = "season.perks"
_BETWEEN_ITEMS = re.compile(r";|,(?! *[0-9]+(?: |;|$))")
"""A comma before a number is part of a point, as in `roof 10,5`."""
_LABELS = {"season.win": "points for a win", "season.draw": "points for a draw"}


@dataclass(frozen=True)
class RuleValue:
    """One value of a ruleset. If the ruleset leaves it out, it has its default and no `origin`."""

    path: str
    value: Any
    origin: Origin | None
    kind: inspect.Type
    entry: str
    """The gun, style, row or the like that it is part of, if any."""

    @property
    def section(self) -> str:
        return self.path.partition(".")[0]

    @property
    def group(self) -> str:
        return self.path.rpartition(".")[0]

    @property
    def key(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def is_perk(self) -> bool:
        return is_under(self.path, PERKS)

    @property
    def label(self) -> str:
        return _LABELS.get(self.path, self.key.replace("-", " "))

    @property
    def text(self) -> str:
        return _UNSET if self.value is None and _is_list(self.kind) else shown(self.value)

    @property
    def takes(self) -> str:
        return _takes(self.kind)


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        items = list(map(shown, value))
        return ("; " if any("," in item for item in items) else ", ").join(items) or NOTHING
    return NOTHING if value in (None, "") else str(value)


def _limits(kind: inspect.IntType) -> tuple[int, int]:
    return -999 if kind.ge is None else kind.ge, 9999 if kind.le is None else kind.le


def _is_list(kind: inspect.Type) -> bool:
    """An empty list and no list at all can mean opposite things: no weapons, or any."""
    return isinstance(kind.types[0] if isinstance(kind, inspect.UnionType) else kind, inspect.CollectionType)


def _takes(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType() if _is_list(kind):
            return f"{_takes(kind.types[0])}, or {NOTHING}, or {_UNSET}"
        case inspect.TupleType():
            return f"{len(kind.item_types)} numbers"
        case inspect.UnionType():
            return ", or ".join(map(_takes, kind.types))
        case inspect.IntType():
            return "{} to {}".format(*_limits(kind))
        case inspect.BoolType():
            return "yes or no"
        case inspect.LiteralType():
            return listed(map(str, kind.values), "or")
        case inspect.CollectionType():
            return "numbers, as in 1, 2 or 1-3" if isinstance(kind.item_type, inspect.IntType) else "names, with commas"
    return NOTHING if isinstance(kind, inspect.NoneType) else "text"


def read_value(text: str, kind: inspect.Type, what: str) -> Any:
    nothing = text.lower() in ("", NOTHING)
    match kind:
        case inspect.UnionType() if _is_list(kind):
            return None if text.lower() in ("", _UNSET) else read_value(text, kind.types[0], what)
        case inspect.TupleType():
            words = re.sub("[,xX×]", " ", text).split()
            if len(words) != len(kind.item_types):
                raise PikeError(f"{what} takes {_takes(kind)}, not {quoted(text)}")
            return [read_value(word, item, what) for word, item in zip(words, kind.item_types, strict=True)]
        case inspect.UnionType():
            return None if nothing and kind.includes_none else read_value(text, kind.types[0], what)
        case inspect.IntType():
            return whole_number(text, what, *_limits(kind))
        case inspect.BoolType():
            return yes_or_no(text, what)
        case inspect.LiteralType():
            return one_of(text, f"choice of {what.lower()} called", map(str, kind.values))
        case inspect.CollectionType(item_type=inspect.IntType() as item):
            text = re.sub(r"\b(\d{1,3}) ?- ?(\d{1,3})\b", _spell_out, text)
            return [] if nothing else [read_value(word, item, what) for word in text.replace(",", " ").split()]
        case inspect.CollectionType():
            words = [] if nothing else [word.strip() for word in _BETWEEN_ITEMS.split(text) if word.strip()]
            return [read_value(word.lower(), kind.item_type, what) for word in words]
    return "" if nothing else text


def _spell_out(span: re.Match[str]) -> str:
    low, high = sorted(map(int, span.groups()))
    return " ".join(map(str, range(low, high + 1)))


def is_under(path: str, parent: str) -> bool:
    return f"{path}.".startswith(f"{parent}.")
