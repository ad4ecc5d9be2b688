"""Playing a match in play as a client with no screen would."""

from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.recording import record_tracked
from pike_tui.services.play.commands import PlayLine


def record(session):
    if finished := session.to_record():
        session.note_recording(finished, record_tracked(Leagues(session.file.path.parents[1]), finished))


def send(session, command):
    """Give a command, and record the match in its league if that finishes it."""
    session.submit(command, session.view().revision)
    record(session)


def play_line(session, text):
    send(session, PlayLine(text))
