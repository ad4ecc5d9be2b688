"""Checks that a league read from a file is consistent: every id refers to something, and numbers are in range."""

from collections.abc import Iterable

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.text import clean_name, quoted
from pike_tui.engine.integrity import all_in
from pike_tui.league.model import League, Part, Pilot, Result, Season
from pike_tui.league.organising import check_points, clean_note, clean_player, clean_reason

_LARGEST = 1_000_000


def check_league(league: League) -> None:
    if not league.seasons or not league.rulebooks or any(rules.game != league.game for rules in league.rulebooks):
        raise PikeError("it needs a season, and rules for its own game")
    league.name = clean_name(league.name)
    rulebooks = range(len(league.rulebooks))
    if [season.number for season in league.seasons] != list(range(1, len(league.seasons) + 1)):
        raise PikeError("its seasons are not numbered from 1")
    for key, team in league.teams.items():
        team.name, team.player = clean_name(team.name), clean_player(team.player)
        all_in("team", [key], [team.id])
        all_in("pilot", team.founders, team.pilots)
        for key, pilot in team.pilots.items():
            pilot.name = clean_name(pilot.name)
            all_in("pilot", [key], [pilot.id])
            _check_pilot(league, pilot)
        _each_once("pilot", team.founders)
    _each_once("pilot", (pilot for team in league.teams.values() for pilot in team.pilots))
    _each_once("result", (result.id for result in league.results))
    for season in league.seasons:
        drawn = [team for fixture in season.fixtures for team in fixture.teams]
        all_in("team", season.teams, league.teams)
        all_in("team", [*season.withdrawn, *season.seeds, *drawn], season.teams)
        all_in("rulebook", [season.rules], rulebooks)
        all_in("team with pilots", season.teams, [key for key, team in league.teams.items() if not team.guest])
        _check_season(season)
        _check_arrangements(season)
    # Ids are random, so two fixtures may share one by chance. That is refused only if they differ in kind.
    kinds = {(f.id, f.stage, bool(f.away)) for season in league.seasons for f in season.fixtures}
    _each_once("fixture", (key for key, _, _ in kinds))
    meetings = {key for key, _, away in kinds if away}
    for result in league.results:
        # It names a match file, so it must never be a path.
        if not PLAIN_ID.fullmatch(result.id):
            raise PikeError(f"{quoted(result.id)} is not a result's id")
        result.note = clean_note(result.note)
        lone = not result.contested and result.fixture in meetings
        expected = 2 if result.contested else 1
        if len(result.parts) != expected or len(set(result.teams)) != expected or lone:
            raise PikeError(f"result {result.id} has the wrong number of teams")
        all_in("team", result.teams, league.teams)
        all_in("winner", [result.winner], [None, *result.teams])
        all_in("rulebook", [result.rules], rulebooks)
        all_in("season", [result.season - 1], range(len(league.seasons)))
        for part in result.parts:
            _check_part(league, result, part)


def _each_once(what: str, ids: Iterable[str]) -> None:
    seen = set()
    for key in ids:
        if key in seen or not key:
            raise PikeError(f"the {what} {quoted(key)} is in it twice, or has no id")
        seen.add(key)


def _check_numbers(what: str, numbers: Iterable[int]) -> None:
    if not all(0 <= number <= _LARGEST for number in numbers):
        raise PikeError(f"{what} has a number that is not from 0 to {_LARGEST:,}")


def _check_pilot(league: League, pilot: Pilot) -> None:
    """A retired pilot's kind may have left the rules, so check against the latest rules that have it."""
    campaign = league.campaign
    rules = next((rules for rules in reversed(league.rulebooks) if pilot.kind in campaign.kinds(rules)), league.rules)
    if not all(isinstance(word, str) for word in pilot.card.values()):
        raise PikeError(f"the card of {pilot.name} has a value that is not text")
    campaign.unworn(rules, pilot.recruit)


def _check_season(season: Season) -> None:
    for teams in (season.teams, season.seeds, *(fixture.teams for fixture in season.fixtures)):
        _each_once("team", teams)
    _check_numbers(f"season {season.number}", [season.legs, *(fixture.round for fixture in season.fixtures)])
    if len(season.seeds) not in (0, 2, 4):
        raise PikeError(f"the play-offs of season {season.number} are not for 2 or 4 teams")


def _check_arrangements(season: Season) -> None:
    if season.play_offs not in (0, 2, 4):
        raise PikeError(f"the play-offs planned for season {season.number} are not for 2 or 4 teams")
    _check_numbers(f"season {season.number}", season.round_dates)
    _each_once("adjustment", (adjustment.id for adjustment in season.adjustments))
    for adjustment in season.adjustments:
        all_in("team", [adjustment.team], season.teams)
        check_points(adjustment.points)
        adjustment.reason = clean_reason(adjustment.reason)


def _check_part(league: League, result: Result, part: Part) -> None:
    team = league.teams[part.team]
    fielded = (seat.pilot for seat in part.line_up if seat.pilot)
    all_in("pilot", [*fielded, *part.injuries, *part.advances, *part.rookies.values()], team.pilots)
    all_in("seat", [*part.rookies, *(part.repairs or ())], range(len(team.founders)))
    numbers = [*part.honours.values(), *(repair.hits for repair in (part.repairs or {}).values())]
    numbers += [number for injury in part.injuries.values() for number in (injury.roll, injury.misses, injury.loses)]
    _check_numbers(f"result {result.id}", numbers)
