"""An action under way."""

from msgspec import Struct

from pike_tui.engine.actions import Action


class Draft(Struct, frozen=True, omit_defaults=True):
    """The answers so far. Playing them again on a scratch state leads to the same question."""

    action: Action
    asking_again: str = ""
    app_rolls: bool = False
    """The app rolls the rest of this action's dice."""
    assumes: bool = False
    """It was typed as notation, where defaults are taken as given."""
    bot: str = ""
    """The side of the bot that began it."""
    why: str = ""
    """The bot's reason, for the log."""


class Amendment(Struct, frozen=True, omit_defaults=True):
    """A change to the entry at `start`, and any answers that later entries have needed since.

    With `forgotten` or `forgotten_by`, that entry stays, and an action is put in before it.
    """

    start: int
    actions: dict[int, Action | None] = {}
    asking_again: str = ""
    gives_up: bool = False
    """Stop at the first later entry that needs a new answer, and drop the rest."""
    forgotten: Draft | None = None
    forgotten_by: str | None = None
    """While the forgotten action is being chosen: its unit, or empty until that is known."""
