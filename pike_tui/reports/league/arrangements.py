"""The organiser's dates and points adjustments, in words."""

from datetime import date

from pike_tui.league.competition.calendar import due_date
from pike_tui.league.model import Adjustment, Fixture, League, Season, Team


def day_text(day: date | None) -> str:
    """With its weekday, so that a slip is easy to see."""
    return f"{day:%a} {day}" if day else ""


def due_text(season: Season, fixture: Fixture) -> str:
    """Its date, or that it is postponed. Empty if nothing has been arranged."""
    day = day_text(due_date(season, fixture))
    if not fixture.postponed:
        return day
    return f"postponed to {day}" if day else "postponed"


def adjustment_text(league: League, adjustment: Adjustment) -> str:
    return f"{league.teams[adjustment.team].name} {points_and_reason(adjustment)}"


def points_and_reason(adjustment: Adjustment) -> str:
    return f"{adjustment.points:+} {'point' if abs(adjustment.points) == 1 else 'points'}: {adjustment.reason}"


def run_by(team: Team) -> str:
    """Its bot or its player, or nothing."""
    return f"{team.bot} bot" if team.bot else team.player
