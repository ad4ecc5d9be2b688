"""The coach of a game's guided first match. In its texts `{A1}` stands for a name, and backticks enclose a key."""

from typing import NamedTuple, Protocol

from pike_tui.engine.actions import Action
from pike_tui.engine.board_views import Square
from pike_tui.engine.views import Origin


class Lesson(NamedTuple):
    title: str
    text: str
    origin: Origin
    """The least official of those of its values."""


class Advice(NamedTuple):
    action: Action
    why: str
    """It follows "to", as in "to get behind the wall"."""
    square: Square | None = None
    """Where the cursor has to be, if the action is taken on the board."""

    @property
    def unit(self) -> str:
        return self.action.words["unit"]


class Coaching(Protocol):
    """It watches one match, and changes nothing."""

    pupil: str
    """The side that is coached."""
    what_next: str
    """What to try when the match is over."""
    answers: dict[str, str]
    """What to say of a question that is the pupil's own choice, by its key."""

    def lesson(self, doing: Action | None = None) -> Lesson | None:
        """`doing` is the pupil's action under way."""

    def advice(self, chosen: str) -> Advice | None:
        """For the `chosen` unit if there is any, or else for another. None means that the go is finished."""

    def finishing(self) -> str:
        """How to finish the present go."""
