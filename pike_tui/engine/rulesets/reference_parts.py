"""The pieces that a rules reference's topics are made of."""

from collections.abc import Iterable, Sequence

from pike_tui.engine.rulesets.ruleset import ORIGINS, BaseRules
from pike_tui.engine.rulesets.sections import ChartRow
from pike_tui.engine.views import RuleTable, Statement


def book(text: str) -> Statement:
    return Statement("book", text)


def core(text: str) -> Statement:
    return Statement("core", text)


def ruling(text: str) -> Statement:
    return Statement("ruling", text)


def house(text: str) -> Statement:
    return Statement("house", text)


def using(rules: BaseRules, statement: Statement, *paths: str) -> Statement:
    """The statement, marked with the least official of its own origin and those of the values at `paths`."""
    return Statement(max(statement.origin, rules.origin(*paths), key=ORIGINS.index), statement.text)


def valued(rules: BaseRules, text: str, *paths: str) -> Statement:
    """A statement of the values at `paths`, with their origin."""
    return Statement(rules.origin(*paths), text)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> RuleTable:
    """Each row ends with its origin."""
    return RuleTable((*headers, "Origin"), tuple(tuple(map(str, row)) for row in rows))


def keys_of(prefix: str, keys: str) -> list[str]:
    return [f"{prefix}.{key}" for key in keys.split()]


def faces(row: ChartRow) -> str:
    """`1-3` for a run, or else `1, 4`."""
    on = sorted(row.on)
    return f"{on[0]}-{on[-1]}" if len(on) > 1 and on[-1] - on[0] == len(on) - 1 else ", ".join(map(str, on))


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def divided(divisor: int) -> str:
    return "halved" if divisor == 2 else f"divided by {divisor}"
