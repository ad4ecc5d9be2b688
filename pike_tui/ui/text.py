"""Styled text. It is built as `Content`, never from markup, so users' text stays text."""

from textual.content import Content

from pike_tui.engine.events import Note, pieces
from pike_tui.engine.state import AnyState
from pike_tui.ui.theme import side_colour

_TONES = {
    "title": "bold",
    "heading": "bold $accent",
    "grave": "bold $error",
    "warning": "$warning",
    "overruled": "$warning",
}


def named(text: str, state: AnyState, style: str = "") -> Content:
    """A note's text, with each name in its side's colour."""
    parts: list[tuple[str, str]] = []
    for piece, subject in pieces(text, state.names()):
        side = state.units[subject].side if subject in state.units else subject
        parts.append((piece, side_colour(side) if side else ""))
    return Content.assemble(*parts).stylize_before(style)


def log_line(note: Note, state: AnyState) -> Content:
    lead = {"title": "", "heading": "── ", "warning": "  ! ", "overruled": "  ! "}.get(note.tone, "  ")
    return named(lead + note.text, state, _TONES.get(note.tone, ""))


def fit(text: Content, width: int) -> Content:
    """Exactly `width` cells."""
    return text.truncate(width, ellipsis=True, pad=True) if width > 0 else Content()


def spread(left: Content, right: Content, width: int) -> Content:
    """`left` and `right` at the two ends of a line. The left gives way."""
    return fit(fit(left, width - right.cell_length - 1) + " " + right, width)


def key_hint(key: str, label: str | Content) -> Content:
    return Content.assemble((key, "bold $accent"), " ", label)


def lines(rows: list[Content]) -> Content:
    return Content("\n").join(rows)
