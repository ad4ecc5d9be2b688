"""Whether a league that was read from a file hangs together."""

import re
from collections.abc import Collection, Iterable

from pike_tui.engine.errors import PikeError
from pike_tui.engine.text import clean_name, quoted
from pike_tui.league.model import League, Part


def check_league(league: League) -> None:
    if not league.seasons or not league.rulebooks or any(rules.game != league.game for rules in league.rulebooks):
        raise PikeError("it needs a season, and rules for its own game")
    league.name = clean_name(league.name)
    rulebooks = range(len(league.rulebooks))
    if [season.number for season in league.seasons] != list(range(1, len(league.seasons) + 1)):
        raise PikeError("its seasons are not numbered from 1")
    for key, team in league.teams.items():
        team.name = clean_name(team.name)
        _all_in("team", [key], [team.id])
        _all_in("pilot", team.founders, team.pilots)
        for key, pilot in team.pilots.items():
            pilot.name = clean_name(pilot.name)
            _all_in("pilot", [key], [pilot.id])
    for season in league.seasons:
        drawn = [team for fixture in season.fixtures for team in fixture.teams]
        _all_in("team", season.teams, league.teams)
        _all_in("team", [*season.withdrawn, *season.seeds, *drawn], season.teams)
        _all_in("rulebook", [season.rules], rulebooks)
    for result in league.results:
        # It names a match file, so it must never be a path.
        if not re.fullmatch("[0-9a-z-]{1,64}", result.id):
            raise PikeError(f"{quoted(result.id)} is not a result's id")
        if len(set(result.teams)) != len(result.parts) or len(result.parts) != 1 + result.contested:
            raise PikeError(f"result {result.id} has the wrong number of teams")
        _all_in("team", result.teams, league.teams)
        _all_in("winner", [result.winner], [None, *result.teams])
        _all_in("rulebook", [result.rules], rulebooks)
        _all_in("season", [result.season - 1], range(len(league.seasons)))
        for part in result.parts:
            _check_part(league, part)


def _check_part(league: League, part: Part) -> None:
    team = league.teams[part.team]
    fielded = (seat.pilot for seat in part.line_up if seat.pilot)
    _all_in("pilot", [*fielded, *part.injuries, *part.advances, *part.rookies.values()], team.pilots)
    _all_in("seat", [*part.rookies, *(part.repairs or ())], range(len(team.founders)))
    if any(seat.wear and seat.wear.max_hits < 1 for seat in part.line_up):
        raise PikeError("a machine has no Hits at all")


def _all_in(what: str, names: Iterable[object], known: Collection[object]) -> None:
    for name in names:
        if name not in known:
            raise PikeError(f"it names a {what} that it does not have, {quoted(str(name))}")
