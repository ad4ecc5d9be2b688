"""What a rule can ask for.

A rule is a generator. It gets answers with `yield from Roll(...)`, and reports events with a plain
`yield`. The tracker, a script and the odds each answer in their own way, and hold no rules.
"""

from collections.abc import Callable, Generator, Hashable
from typing import Any, Generic, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.dice import Dice, Rolled
from pike_tui.engine.events import Changed, literal
from pike_tui.engine.modifiers import Terms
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
    """What a total means to the rule, such as hit or miss. The odds try one total for each meaning."""
    faces_matter: bool = False
    worth: Callable[[int], int] | None = None
    """Scores a total for `by`, higher being luckier, as `high` and `low` do. None if no total is the better."""
    adds: Terms = ()
    """What is added to the dice, for the players to check before they roll."""
    against: Terms = ()
    """What makes up the number that the result is compared with."""


def high(total: int) -> int:
    return total


def low(total: int) -> int:
    return -total


class Impossible(str):
    """A reason that the players cannot overrule, because the action would mean nothing."""


class Foreseen(str):
    """A reason that greys an option out but does not refuse it. A later answer may lift it, so the rule checks then."""


class NewLimit(str):
    """A reason that the first release did not enforce. The tracker refuses, but a script only warns."""


class Option(Struct, frozen=True):
    value: str
    label: str
    key: str = ""
    why_not: str = ""
    detail: str = ""
    group: str = ""
    hidden: bool = False
    folded: bool = False
    """Seldom wanted: the tracker lists its whole group as one row, until that is asked for."""


class Choice(Step[str], frozen=True):
    """A question with a list of options. With no answer given, this is what happens:

                           A script           The tracker                     The odds
        no default         is an error        asks                            take the first open option
        default            takes the default  asks, starting on the default   take the default, and say so
        default and guess  takes the default  asks, starting on the first     take the first open option
        default and quiet  takes the default  takes the default               take the default

    No one is asked when only one option is open. The odds of a script's line ignore `guess`.
    """

    name: str
    prompt: str
    options: tuple[Option, ...]
    default: str | None = None
    by: str = ""
    quiet: bool = False
    key: str = ""
    """With `quiet`: the tracker shows the answer that it took, and this key changes it."""
    many: bool = False
    """The answer is any number of options, with commas, or `NONE`. It is asked even if only one is open."""
    if_none: str = ""
    """Why the action cannot go on when no option is open."""
    picture: tuple[str, ...] = ()
    """Lines of text that are drawn with the options."""
    compare: bool = False
    """With `key` and two options: the tracker shows the odds that the other option would give."""
    guess: bool = False
    suggested: str = ""
    """The option that players start on, in place of the default. Scripts and the odds ignore it."""
    owner: str = ""
    """The unit or side that decides, or `TABLE`. Empty means the side that is acting."""
    noun: str = ""
    """What to call an option in "There is no ... called", where `name` would not do."""
    shortcuts: bool = False
    """With `quiet`: until a die is rolled, the tracker offers the other options, each on its own key."""
    assumed: str = ""
    """Ends "odds assume ...", for the answer that the odds take."""
    secret: bool = False
    """The sides choose at the same time, so neither is shown the other's answer before it gives its own."""

    @property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.why_not]


class Fact(Step[str], frozen=True):
    """Something to type, such as a distance. `check` raises on a bad answer. The flags are as in `Choice`."""

    name: str
    prompt: str
    check: Callable[[str], object]
    default: str | None = None
    by: str = ""
    quiet: bool = False
    key: str = ""
    assumed: str = ""

    def accept(self, answer: str) -> None:
        try:
            self.check(answer)
        except PikeError as error:
            raise Refused(literal(str(error))) from error


class Peek(Step[str | None], frozen=True):
    """Look ahead at the answer to the question `name`, so that a rule can build that one option and skip the rest.

    Only bots and the odds, which play a rule many times over, get the answer. Players and scripts get None.
    """

    name: str


class SpareDice(Step[bool], frozen=True):
    """Whether the action brings a roll `name` for each of `by`, as older scripts and saves do, though none is needed.

    If it does not, it gains the word `left_out`, so that its dice can be read only one way in a script.
    """

    name: str
    by: tuple[str, ...]
    left_out: str


class Confirm(Step[None], frozen=True):
    """A last look before something grave. Scripts take it as given."""

    prompt: str


class Forbid(Step[None], frozen=True):
    """Stop here, unless the players overrule it. With no reason, nothing happens."""

    reason: str


class Call(Step[T], frozen=True):
    """Run another rule. Its arguments are hashable, so that the odds can work it out once and reuse the result."""

    rule: Callable[..., Steps[Any]]
    args: tuple[Any, ...]
    returns: bool = True
    """Whether the caller needs the result. If not, the odds hand it None and so follow one branch, not many."""
    odds_key: Hashable = None
    """Calls of a rule with equal keys share their odds, even if their arguments differ. Ignored if it `returns`."""
    kwargs: tuple[tuple[str, Any], ...] = ()

    def start(self) -> Steps[T]:
        return self.rule(*self.args, **dict(self.kwargs))


class Aside(Step[T], frozen=True):
    """A rule that cannot change who is hurt or out. The odds skip it, and go on with `before`."""

    before: T
    steps: Steps[T]


Question = Roll | Choice | Fact | Confirm


def call(rule: Callable[P, Steps[T]], *args: P.args, **kwargs: P.kwargs) -> Call[T]:
    return Call(rule, args, kwargs=tuple(kwargs.items()))


def do(rule: Callable[P, Steps[Any]], *args: P.args, **kwargs: P.kwargs) -> Call[None]:
    """Call a rule whose result is not needed, which spares the odds a branch for each result."""
    return Call(rule, args, returns=False, kwargs=tuple(kwargs.items()))


def alter(unit: U, **values: object) -> Steps[U]:
    """Change a unit, and return it as it now is."""
    yield Changed(unit.id, values)
    return replace(unit, **values)


def change(state: S, subject: str, **values: object) -> Steps[S]:
    """Change a unit, a side or the match, and return the state as it now is."""
    event = Changed(subject, values)
    yield event
    return fold(state, [event], from_file=False)


def yes_no(
    name: str, prompt: str, *, quiet: bool = False, key: str = "", why_not: str = "", owner: str = "", assumed: str = ""
) -> Choice:
    options = (Option("no", "No", "n"), Option("yes", "Yes", "y", why_not))
    return Choice(
        name, prompt, options, default="no", quiet=quiet, key=key, owner=owner, noun="answer", assumed=assumed
    )


def answer_key(name: str, by: str) -> str:
    """What an action keeps an answer under: the question's name, and whose it is."""
    return f"{name}.{by}".lower() if by else name


def with_answer(prompt: str, answer: str) -> str:
    """A question and its answer on one line, in the words that the players saw."""
    return f"{prompt} {answer}" if prompt.endswith("?") else f"{prompt}: {answer}"


def picked(answer: str) -> list[str]:
    """The values in an answer with commas."""
    return [] if answer.strip().lower() in (NONE, "") else [value.strip() for value in answer.split(",")]
