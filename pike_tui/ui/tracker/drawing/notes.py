"""The log's text, with each name in its side's colour."""

from textual.content import Content

from pike_tui.engine.events import Note, pieces
from pike_tui.services.play.view import MatchView
from pike_tui.ui.theme import side_colour

_TONES = {
    "title": "bold",
    "heading": "bold $accent",
    "grave": "bold $error",
    "warning": "$warning",
    "overruled": "$warning",
}


def named(text: str, view: MatchView, style: str = "") -> Content:
    """A note's text, with each name in its side's colour."""
    parts: list[tuple[str, str]] = []
    for piece, subject in pieces(text, view.names):
        side = view.side_of.get(subject, subject)
        parts.append((piece, side_colour(side) if side else ""))
    return Content.assemble(*parts).stylize_before(style)


def log_line(note: Note, view: MatchView) -> Content:
    lead = {"title": "", "heading": "── ", "warning": "  ! ", "overruled": "  ! "}.get(note.tone, "  ")
    return named(lead + note.text, view, _TONES.get(note.tone, ""))
