"""Figures as they are shown: one that nobody recorded is a dash, never 0, and a column of dashes is left out."""

from collections.abc import Sequence

from pike_tui.engine.figures import Figures
from pike_tui.league.competition.standings import Standing
from pike_tui.league.model import Part, Result
from pike_tui.league.pilots.careers import Career, Outing
from pike_tui.reports.document import Grid, grid_of

DASH = "-"


def noted_grid(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> Grid:
    """A table without the columns that nobody recorded."""
    kept = [at for at in range(len(titles)) if any(row[at] not in (DASH, "") for row in rows)]
    return grid_of([titles[at] for at in kept], [[row[at] for at in kept] for row in rows])


def _has(part: Part, figure: str) -> bool:
    return any(getattr(seat.figures, figure) for seat in part.line_up)


def noted(result: Result, team: str, figure: str) -> bool:
    """Whether a team's 0 for one of the `Figures` is a true zero, and not a figure that nobody recorded.

    In a typed result it is true if anyone in the match has that figure, and the team has figures of some kind.
    """
    has_figures = any(seat.figures != Figures() for seat in result.part(team).line_up)
    return result.tracked or (has_figures and any(_has(part, figure) for part in result.parts))


def total(career: Career, outings: Sequence[Outing], figure: str) -> int | str:
    """One figure over some of a career's matches, or a dash if it was recorded in none of them."""
    if not any(noted(outing.result, career.team, figure) for outing in outings):
        return DASH
    return sum(getattr(outing.seat.figures, figure) for outing in outings)


def main_totals(career: Career, outings: Sequence[Outing]) -> list[int | str]:
    """Knock-outs, damage dealt and damage taken."""
    return [total(career, outings, figure) for figure in ("knock_outs", "dealt", "taken")]


def table_knock_outs(row: Standing, shown: str) -> str:
    return shown if row.knock_outs_noted or not row.played else DASH


def table_damage(row: Standing) -> str:
    return signed(row.damage_for - row.damage_against) if row.damage_noted or not row.played else DASH


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
