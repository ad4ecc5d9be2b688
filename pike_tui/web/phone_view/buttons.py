"""A button, with the command that it sends."""

from msgspec import Struct

from pike_tui.services.play.commands import Command
from pike_tui.services.play.permissions import why_not
from pike_tui.services.play.session import MatchSession
from pike_tui.web.phone_view.text import Text, advice

Figures = list[tuple[str, str]]
"""Odds, each with its name."""


class Button(Struct, frozen=True, omit_defaults=True):
    """One with no command cannot be tapped, and says `why_not`."""

    label: Text
    command: Command | None = None
    why_not: Text = []
    detail: Text = []
    odds: Figures = []
    usual: bool = False
    """It is the default answer, or the action that moves play on."""


def plain(label: str, command: Command) -> Button:
    return Button([(label, "")], command)


def allowed(session: MatchSession, side: str, button: Button) -> Button:
    """The button, or a barred one if the side may not send its command."""
    reason = why_not(session, side, button.command) if button.command else ""
    return Button(button.label, why_not=advice(reason, session.view())) if reason else button


def only_allowed(session: MatchSession, side: str, buttons: list[Button]) -> list[Button]:
    return [button for button in buttons if allowed(session, side, button).command]
