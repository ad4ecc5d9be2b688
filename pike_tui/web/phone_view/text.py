"""Text for a page, in runs, so that each name can take its side's colour."""

import re

from msgspec import Struct

from pike_tui.engine.events import Note, Tone, pieces
from pike_tui.services.play.view import MatchView

Text = list[tuple[str, str]]
"""Each run of text, with the side of whom it names, if anyone."""

_KEY_ADVICE = re.compile(r" \([a-z]\)|\. Press [a-z] to .*")
"""The two ways in which a game names a key of the tracker: "(o)", and a last sentence such as "Press n to go on"."""


class Line(Struct, frozen=True):
    text: Text
    tone: Tone


def named(text: str, view: MatchView) -> Text:
    return [(piece, view.side_of.get(subject, subject)) for piece, subject in pieces(text, view.names) if piece]


def advice(text: str, view: MatchView) -> Text:
    """A hint or a refusal, less what it says of the tracker's keys."""
    return named(_KEY_ADVICE.sub("", text), view)


def lines(notes: list[Note], view: MatchView) -> list[Line]:
    return [Line(named(note.text, view), note.tone) for note in notes]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
