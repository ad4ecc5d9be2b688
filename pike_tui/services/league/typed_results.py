"""A result given only as who played and who won."""

from collections.abc import Sequence
from datetime import date

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.teams import find_team, guest_team, same_name
from pike_tui.league.results import blank_result, latest_result, record, set_outcome
from pike_tui.services.league.leagues import Leagues


def type_result(
    leagues: Leagues,
    league_id: str,
    names: tuple[str, str],
    *,
    winner: str | None = None,
    forfeits: Sequence[str] = (),
    replace: bool = False,
    guest: str | None = None,
    played: date | None = None,
) -> tuple[League, Result]:
    """With no winner and no forfeit, a draw. `replace` corrects the two teams' latest result, keeping its figures."""
    with leagues.change(league_id) as league:
        if guest is not None:
            if not any(same_name(guest, name) for name in names):
                raise PikeError(f"The guest, {quoted(guest)}, must be one of the two teams")
            guest_team(league, guest)
        first, second = (find_team(league, name).id for name in names)
        won = None if winner is None else find_team(league, winner).id
        if replace:
            result = latest_result(league, first, second)
        else:
            result = blank_result(league, first, second, leagues.random, leagues.namer)
            if played and played < result.played:
                # Recording fills in whoever was fit on that day.
                for part in result.parts:
                    part.line_up = []
        result.played = played or result.played
        set_outcome(league, result, won, [find_team(league, name).id for name in forfeits])
        record(league, result)
    return league, result


def left_waiting(league: League, result: Result) -> list[str]:
    """The names of the teams that have something to decide after this result."""
    return [league.teams[part.team].name for part in result.parts if result.counts and not part.settled]
