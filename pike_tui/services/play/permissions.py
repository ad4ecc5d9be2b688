"""What a side may do from its own phone. The keyboard may do anything, for anyone."""

from pike_tui.common.errors import PikeError
from pike_tui.engine.steps import TABLE
from pike_tui.services.play import commands as ask
from pike_tui.services.play.session import MatchSession


def why_not(session: MatchSession, side: str, command: ask.Command) -> str:
    """Why `side` may not send this command now, or nothing if it may. The rules may still refuse it.

    A page shows a button only if this is empty, and `submit_for` asks the same. The text may hold `{A}`.
    """
    view = session.view()
    if side not in session.match.state.sides or side in view.bots:
        return "This link only watches"
    if isinstance(command, ask.Reply):
        if not view.under_way:
            return "Nothing is being asked"
        return "" if view.under_way.question.owner in (side, TABLE) else "That is for the other side to answer"
    return "" if isinstance(command, ask.Start | ask.Undo) else "That is done at the laptop"


def submit_for(session: MatchSession, side: str, command: ask.Command) -> None:
    """Carry out a side's command, or raise `PikeError` and change nothing."""
    if reason := why_not(session, side, command):
        raise PikeError(reason)
    session.submit(command, session.view().revision, side)
