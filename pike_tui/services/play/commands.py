"""Everything that a client can ask of a match in play. Each command is plain data."""

from msgspec import Struct

from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled


class _Command(Struct, frozen=True, tag=True): ...


class Start(_Command, frozen=True):
    """Begin an action, which then asks its questions. A bot says `why`."""

    action: Action
    why: str = ""


class Reopen(_Command, frozen=True):
    """Take back the last action alone, whoever's it was, and begin it again with these answers."""

    action: Action


class PlayLine(_Command, frozen=True):
    """Play a line of notation. With no dice, it goes on to ask for them."""

    text: str


class Edit(_Command, frozen=True):
    """The referee's edit of a unit, a side or the match."""

    subject: str
    key: str
    value: str


class Answer(_Command, frozen=True):
    """Answer the waiting question. `force` overrules the rules' objection."""

    value: str | Rolled
    force: bool = False


class AnswerTogether(_Command, frozen=True):
    """Answer with all of the action's words afresh, as a new square on the board brings a new storey and facing."""

    words: dict[str, str]
    force: bool = False


class RollForMe(_Command, frozen=True):
    """Leave the waiting roll to the app."""


class AskAgain(_Command, frozen=True):
    """Reopen an earlier question of this action. One with two answers just flips."""

    key: str


class Back(_Command, frozen=True):
    """Take back the last answer, or with none left, the action."""


class Cancel(_Command, frozen=True):
    """Drop the action or the amendment under way."""


class Undo(_Command, frozen=True): ...


class Redo(_Command, frozen=True): ...


class Amend(_Command, frozen=True):
    """Begin changing the action at this place in the journal."""

    entry: int


class PutIn(_Command, frozen=True):
    """Begin putting in a forgotten action, before the entry at this place or else where it belonged.

    With only a place, it asks for the action. With neither, it takes the late action that the view tells of.
    """

    action: Action | None = None
    before: int | None = None


class UseAppDice(_Command, frozen=True):
    on: bool


Reply = Answer | AnswerTogether | RollForMe | AskAgain | Back | Cancel
"""The commands that act on a waiting question."""
Command = Start | Reopen | PlayLine | Edit | Undo | Redo | Amend | PutIn | UseAppDice | Reply
