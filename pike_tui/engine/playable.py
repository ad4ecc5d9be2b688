"""What the engine needs of a game to play a match of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from msgspec import Struct, field

from pike_tui.engine.actions import Action
from pike_tui.engine.board_views import BoardViews
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.engine.steps import Steps
from pike_tui.engine.views import Legend, Offer, Overview, Sheet, Topic

R = TypeVar("R", bound=BaseRules)
S = TypeVar("S", bound=AnyState)


class Verb(Struct, frozen=True):
    """An action, and how its words in notation answer the questions that its rule asks."""

    name: str
    rule: Callable[[Any, Any], Steps[Any]]
    usage: str
    places: tuple[str, ...] = ()
    """The questions that bare words answer, in order."""
    flags: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Bare words that each stand for one question and its answer."""
    spare: tuple[str, ...] = ()
    """Questions that come up only if the dice fall so. An unused answer to any other is an error."""
    after_the_end: bool = False
    attack: bool = False
    """It has a unit and a target, and so has odds."""
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Words such as `boost=attack,damage`, which say yes to `boost.attack` and `boost.damage`."""
    implies: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Keys that also answer another question, unless the line does: `takes=7` says that the shot hit."""
    check_spare: Callable[[Any, Any, Mapping[str, str]], None] | None = None
    """Given the rules, the state and the answers that a line did not use, raises `PikeError` on a bad one."""
    as_first_released: Callable[[Any], Any] | None = None
    """The state as the first release had it, or None if that is the same. A line that fails is tried on that."""
    spoken: str = ""
    """What players call it, where `name` would not do."""
    moves_play_on: bool = False
    """It is no unit's action, and only leads to another go, phase or turn."""
    unit: str = ""
    """The unit that takes it, if that is always the same and so is never asked."""


class Playable(Protocol[R, S]):
    name: str
    rules_type: type[R]
    state_type: type[S]
    verbs: Mapping[str, Verb]
    setup_verbs: tuple[str, ...]
    board_views: BoardViews | None
    """For a game that can be played on a board that the app holds."""

    def check_rules(self, rules: R) -> None:
        """Raise `PikeError` if the parts of a ruleset do not fit together."""

    def check_start(self, rules: R, start: S) -> None:
        """Raise `PikeError` if a saved match does not start with sides and units that these rules could set up."""

    def check_state(self, rules: R, state: S, changed: Iterable[Any]) -> None:
        """Raise `PikeError` if a saved state, or one of the units that have `changed`, names what does not exist."""

    def reference(self, rules: R) -> list[Topic]: ...

    def write_setup(self, rules: R, start: S) -> list[str]:
        """Lines of notation that lead to this starting state."""

    def settle(self, rules: R, state: S) -> Steps[None]:
        """Run after every action, for what then happens without anyone choosing it, such as a side losing."""

    def offers(self, rules: R, state: S, unit: str) -> list[Offer]:
        """The actions to put on keys while `unit` is chosen. Their own rules say which are legal."""

    def whose_go(self, rules: R, state: S) -> str:
        """The side that acts now, if any does."""

    def why_out_of_turn(self, rules: R, state: S, side: str, action: Action) -> str:
        """Why `side` must wait to begin its action, if the order of play is kept strictly, as it is for phones."""

    def due(self, rules: R, state: S) -> Action | None:
        """The action that must come next, if there is only one."""

    def is_late(self, state: S, action: Action) -> bool:
        """Whether play has gone past the time for this action."""

    def overview(self, rules: R, state: S) -> Overview: ...

    def legend(self, rules: R) -> Legend: ...

    def sheet(self, rules: R, state: S, subject: str) -> Sheet:
        """The sheet of a unit, a side or the match."""

    def as_json(self, rules: R, state: S) -> dict[str, object]: ...


AnyPlayable = Playable[Any, Any]
