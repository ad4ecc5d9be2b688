"""The rosters and the log."""

from msgspec import Struct

from pike_tui.engine.views import Score, SideRows, UnitRow
from pike_tui.services.play.view import MatchView
from pike_tui.web.phone_view.text import Line, lines


class Unit(Struct, frozen=True):
    id: str
    name: str
    """Empty if it has only its id."""
    kind: str
    hits: int
    max_hits: int
    supplies: str
    tags: list[tuple[str, bool]]
    """Each state that it is in, and whether that is bad."""
    out: bool
    waiting: bool


class Side(Struct, frozen=True):
    id: str
    name: str
    note: str
    score: tuple[Score, ...]
    units: list[Unit]


class Logged(Struct, frozen=True):
    """An action, at its place in the journal."""

    at: int
    lines: list[Line]
    routine: bool


def unit(row: UnitRow) -> Unit:
    tags = [(tag.label, tag.bad) for tag in row.tags]
    name = "" if row.name == row.id else row.name
    return Unit(row.id, name, row.kind, row.hits, row.max_hits, row.supplies, tags, row.out, row.waiting)


def side(rows: SideRows) -> Side:
    return Side(rows.id, rows.name, rows.note, rows.score, [unit(row) for row in rows.units])


def log(view: MatchView, start: int = 0) -> list[Logged]:
    """The log, from the action at `start` on."""
    return [Logged(at, lines(past.lines, view), past.routine) for at, past in enumerate(view.log[start:], start)]
