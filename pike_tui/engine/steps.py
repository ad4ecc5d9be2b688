"""What a rule can ask for.

A rule is a generator. It gets answers with `yield from Roll(...)`, and reports events with a plain
`yield`. The tracker, a script and the odds each answer in their own way, and hold no rules.
"""

from collections.abc import Callable, Generator, Hashable
from typing import Any, Generic, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.engine.dice import Dice, Rolled
from pike_tui.engine.events import Changed
from pike_tui.engine.state import S, U, fold

T = TypeVar("T")
P = ParamSpec("P")
Steps = Generator[object, Any, T]
Reads = Callable[[int], Hashable]

NONE = "none"
"""The answer that picks nothing."""
TABLE = "table"
"""The owner of a question that anyone at the table may answer."""


class Step(Struct, Generic[T], frozen=True):
    def __iter__(self) -> Steps[T]:
        answer: T = yield self
        return answer


class Roll(Step[Rolled], frozen=True):
    """Dice to roll. `name` and `by` are its key, so that its answer survives an amendment."""

    name: str
    dice: Dice
    by: str
    prompt: str
    need: str = ""
    reads: Reads | None = None
    """All that the rules make of the total. The odds try one total for each reading."""
    faces_matter: bool = False
    worth: Callable[[int], int] | None = None
    """Ranks totals as `by` would, such as `high` or `low`. A roll with no good end has none."""


def high(total: int) -> int:
    return total


def low(total: int) -> int:
    return -total


class Impossible(str):
    """A reason that the players cannot overrule, because the action would mean nothing."""


class Foreseen(str):
    """A reason that only greys an option out. A later answer may lift it, so the rule enforces it then."""


class Option(Struct, frozen=True):
    value: str
    label: str
    key: str = ""
    why_not: str = ""
    detail: str = ""
    group: str = ""
    hidden: bool = False


class Choice(Step[str], frozen=True):
    """A decision, or a fact about the table, from a list. The answer to `many` has commas.

    A script that is silent takes the default. The tracker asks, unless the choice is `quiet`:
    then it shows the default, which `key` changes.
    """

    name: str
    prompt: str
    options: tuple[Option, ...]
    default: str | None = None
    by: str = ""
    quiet: bool = False
    key: str = ""
    many: bool = False
    if_none: str = ""
    """Why the action cannot go on when no option is open."""
    picture: tuple[str, ...] = ()
    compare: bool = False
    """Show the odds both ways."""
    guess: bool = False
    """Until it is answered, the odds take its first option rather than its default."""
    owner: str = ""
    """The unit or side that decides, or `TABLE`. Empty means the side that is acting."""

    @property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.why_not]


class Fact(Step[str], frozen=True):
    """Something to type, such as a distance. `check` raises on a bad answer."""

    name: str
    prompt: str
    check: Callable[[str], object]
    default: str | None = None
    by: str = ""
    quiet: bool = False
    key: str = ""


class Peek(Step[str | None], frozen=True):
    """The answer that a question is about to get, if no one will be shown its other options.

    Bots and the odds play a rule many times over, and this spares them the making of every option.
    """

    name: str


class Confirm(Step[None], frozen=True):
    """A last look before something grave. Scripts take it as given."""

    prompt: str


class Forbid(Step[None], frozen=True):
    """Stop here, unless the players overrule it. With no reason, nothing happens."""

    reason: str


class Call(Step[T], frozen=True):
    """Another rule, on frozen values, so that the odds need weigh it only once."""

    rule: Callable[..., Steps[Any]]
    args: tuple[Any, ...]
    returns: bool = True
    """If not, the odds go on with None in place of its result."""
    alike: Hashable = None
    """All that its deeds depend on, if that is less than its arguments. Only where it returns nothing."""


class Aside(Step[T], frozen=True):
    """A rule that cannot change who is hurt or out. The odds skip it, and go on with `before`."""

    before: T
    steps: Steps[T]


Question = Roll | Choice | Fact | Confirm


def call(rule: Callable[P, Steps[T]], *args: P.args, **_: P.kwargs) -> Call[T]:
    return Call(rule, args)


def do(rule: Callable[P, Steps[Any]], *args: P.args, **_: P.kwargs) -> Call[None]:
    """Call a rule whose result is not needed, which spares the odds a branch for each result."""
    return Call(rule, args, returns=False)


def alter(unit: U, **values: object) -> Steps[U]:
    """Change a unit, and return it as it now is."""
    yield Changed(unit.id, values)
    return replace(unit, **values)


def change(state: S, subject: str, **values: object) -> Steps[S]:
    """Change a unit, a side or the match, and return the state as it now is."""
    event = Changed(subject, values)
    yield event
    return fold(state, [event], loaded=False)


def yes_no(name: str, prompt: str, *, quiet: bool = False, key: str = "", why_not: str = "", owner: str = "") -> Choice:
    options = (Option("no", "No", "n"), Option("yes", "Yes", "y", why_not))
    return Choice(name, prompt, options, default="no", quiet=quiet, key=key, owner=owner)


def picked(answer: str) -> list[str]:
    """The values in an answer with commas."""
    return [] if answer.strip().lower() in (NONE, "") else [value.strip() for value in answer.split(",")]
