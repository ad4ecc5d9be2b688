"""What an organiser records beside the results: players, points adjustments, notes and the plan for play-offs."""

from pike_tui.common.errors import PikeError
from pike_tui.common.text import NAME_LIMIT, limited
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.model import Adjustment, League, Season

NOTE_LIMIT = 200
LARGEST_ADJUSTMENT = 999


def clean_player(text: str) -> str:
    return limited(text, "A player's name", NAME_LIMIT)


def clean_note(text: str) -> str:
    return limited(text, "A note", NOTE_LIMIT)


def clean_reason(text: str) -> str:
    if reason := limited(text, "A reason", NOTE_LIMIT):
        return reason
    raise PikeError("An adjustment needs a reason, which is shown under the table")


def check_points(points: int) -> None:
    if not 1 <= abs(points) <= LARGEST_ADJUSTMENT:
        raise PikeError(f"An adjustment gives or takes away 1 to {LARGEST_ADJUSTMENT} points, not {abs(points)}")


def set_player(league: League, team: str, name: str) -> None:
    league.teams[team].player = clean_player(name)


def set_note(league: League, result_id: str, text: str) -> None:
    if not (result := league.result(result_id)):
        raise PikeError(f"{league.name} no longer has this result")
    result.note = clean_note(text)


def check_adjustable(league: League) -> None:
    if champion(league, league.season):
        raise PikeError(f"Season {league.season.number} has its champions, so its points can no longer be adjusted")


def adjust_points(league: League, team: str, points: int, reason: str) -> None:
    check_adjustable(league)
    check_points(points)
    if team not in league.season.teams:
        raise PikeError(f"{league.teams[team].name} are not in this season")
    league.season.adjustments.append(Adjustment(team=team, points=points, reason=clean_reason(reason)))


def remove_adjustment(league: League, adjustment_id: str) -> None:
    check_adjustable(league)
    league.season.adjustments = [other for other in league.season.adjustments if other.id != adjustment_id]


def adjusted_by(season: Season, team: str) -> int:
    return sum(adjustment.points for adjustment in season.adjustments if adjustment.team == team)


def plan_play_offs(league: League, teams: int) -> None:
    """Settle how many teams go into the play-offs after the last fixture. With 0, the table decides the champion."""
    playing = len(league.season.playing)
    if teams not in (0, 2, 4):
        raise PikeError(f"The play-offs are for the top 2 or the top 4, or 0 for none, not {teams}")
    if teams > playing:
        raise PikeError(f"Play-offs for the top {teams} need {teams} teams, and the season has {playing}")
    league.season.play_offs = teams
