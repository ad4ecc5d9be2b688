"""Recording, correcting and voiding results."""

from collections.abc import Sequence
from datetime import date
from random import Random
from typing import Literal

from msgspec.structs import asdict, replace

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import counted, one_of
from pike_tui.games.campaign import Terms
from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.play_offs import is_over
from pike_tui.league.model import Appearance, Fixture, League, Part, Result
from pike_tui.league.pilots.after_match import Namer, review, settle
from pike_tui.league.pilots.careers import LeagueState


def new_result(league: League, teams: Sequence[str], fixture: Fixture | None = None) -> Result:
    """It is dated today, and comes after all of these teams' results, even one that is dated in the future."""
    today, days = date.today(), league.sorting_days()
    latest = {team: result.id for result in league.in_order(league.season) if result.counts for team in result.teams}
    return Result(
        season=league.season.number,
        rules=len(league.rulebooks) - 1,
        played=today,
        follows=sorted({latest[team] for team in teams if team in latest and days[latest[team]] > today}),
        parts=[Part(team=team) for team in teams],
        fixture=fixture.id if fixture else "",
        scenario=fixture.scenario if fixture else "",
    )


def set_date(result: Result, day: date) -> None:
    """A date that is given decides the result's place in the order of play."""
    if day != result.played:
        result.played, result.follows = day, []


def date_doubt(day: date) -> str:
    """A query about a date in the future, or nothing."""
    return f"{day} is in the future: today is {date.today()}." if day > date.today() else ""


def new_signing(league: League, team: str, rookies: dict[int, str]) -> Result:
    return replace(new_result(league, [team]), kind="signing", parts=[Part(team=team, settled=True, rookies=rookies)])


def fixture_for(league: League, first: str, second: str, wanted: str = "") -> Fixture | None:
    """Two teams' unplayed fixture with the id `wanted`, or else their next one.

    None means an extra match, which only an open season has.
    """
    names = league.teams[first].name, league.teams[second].name
    if first == second:
        raise PikeError(f"{names[0]} cannot play themselves")
    if all(league.teams[team].guest for team in (first, second)):
        raise PikeError(f"{names[0]} and {names[1]} are both guests")
    for team in (league.teams[first], league.teams[second]):
        if not team.guest and team.id not in league.season.playing:
            raise PikeError(f"{team.name} are not playing in this season")
    if fixtures := next_fixtures(league, first, second):
        return next((fixture for fixture in fixtures if fixture.id == wanted), fixtures[0])
    if league.season.legs:
        raise PikeError(f"{names[0]} and {names[1]} have no fixture left to play this season")
    return None


def take_byes(league: League, team: str, before: int) -> None:
    """Record a team's byes of earlier rounds, which bring the pit crew's points."""
    decided = league.decided()
    for fixture in league.season.fixtures:
        if fixture.teams == (team,) and fixture.round < before and fixture.id not in decided:
            bye = new_result(league, [team], fixture)
            bye.kind = "bye"
            league.results.append(bye)
            review(league, bye)


def get_ready(
    league: League, teams: Sequence[str], fixture: Fixture | None, random: Random, namer: Namer
) -> LeagueState:
    """Before a match, record the teams' earlier byes, and finish their after-match steps with the defaults."""
    for team in teams:
        settle(league, [team], random, namer)
        take_byes(league, team, fixture.round if fixture else 0)
        settle(league, [team], random, namer)
    return LeagueState(league)


def line_up(league_state: LeagueState, team: str) -> list[Appearance]:
    fielded = league_state.line_up(team)
    return [Appearance(pilot=pilot, name=recruit.name, kind=recruit.kind) for pilot, recruit in fielded]


def blank_result(league: League, first: str, second: str, random: Random, namer: Namer, wanted: str = "") -> Result:
    """Two teams' next match as a draw with no figures, to be filled in and then recorded."""
    fixture = fixture_for(league, first, second, wanted)
    teams = fixture.teams if fixture else (first, second)
    league_state = get_ready(league, teams, fixture, random, namer)
    result = new_result(league, teams, fixture)
    for part in result.parts:
        part.line_up = line_up(league_state, part.team)
    return result


def set_outcome(league: League, result: Result, winner: str | None = None, forfeits: Sequence[str] = ()) -> None:
    """A win, a draw, or a forfeit by one side or both."""
    for team in (winner, *forfeits):
        if team and team not in result.teams:
            raise PikeError(f"{league.teams[team].name} did not play in {league.title(result)}")
    kind: Literal["forfeit", "match"] = "forfeit" if forfeits else "match"
    if forfeits:
        winner = next((team for team in result.teams if team not in forfeits), None)
    if (kind, winner) != (result.kind, result.winner):
        result.kind, result.winner, result.how = kind, winner, ""
    for part in result.parts:
        part.forfeited = part.team in forfeits
        part.conceded = part.conceded and not forfeits and result.outcome(part.team) == "L"


def record(league: League, result: Result) -> None:
    """Add a result, or correct the one with its id. Doing it twice is the same as doing it once."""
    _check(league, result)
    earlier = league.result(result.id)
    if earlier:
        league.results[league.results.index(earlier)] = result
        _let_rivals_decide_again(league, earlier, result)
    else:
        if result.contested and not result.fixture and result.season == league.season.number:
            # A finished season stands, so an extra match after its final changes nothing.
            result.friendly = result.friendly or is_over(league, league.season)
        league.results.append(result)
    if result.kind == "forfeit":
        # A forfeit invents no statistics.
        for part in result.parts:
            part.line_up, part.honours, part.injuries, part.advances = [], {}, {}, {}
    elif result.kind == "match" and result.counts and not all(part.line_up for part in result.parts):
        league_state = LeagueState(league, until=result, played=False)
        for part in result.parts:
            part.line_up = part.line_up or line_up(league_state, part.team)
    review(league, result)


def _let_rivals_decide_again(league: League, earlier: Result, result: Result) -> None:
    """A rival decides at once, so a correction would otherwise leave it with injuries that nobody suffered."""
    for part in result.parts:
        team = league.teams[part.team]
        if not team.bot or part.team not in earlier.teams or part.line_up == earlier.part(part.team).line_up:
            continue
        latest = [other for other in league.in_order() if other.counts and part.team in other.teams][-1:]
        if latest == [result]:
            for rookie in part.rookies.values():
                del team.pilots[rookie]
            part.injuries, part.advances, part.repairs, part.rookies = {}, {}, None, {}


def keep_decisions(earlier: Result, result: Result) -> None:
    """When a match is reopened and finished again, keep its first result's date, note and after-match decisions."""
    result.played, result.season, result.chosen_mvp = earlier.played, earlier.season, earlier.chosen_mvp
    result.void, result.note, result.follows = earlier.void, earlier.note, earlier.follows
    for part in result.parts:
        old = earlier.part(part.team)
        part.injuries, part.advances, part.repairs, part.rookies = old.injuries, old.advances, old.repairs, old.rookies


def latest_result(league: League, first: str, second: str) -> Result:
    for result in reversed(league.in_order()):
        if result.counts and result.contested and set(result.teams) == {first, second}:
            return result
    raise PikeError(f"{league.teams[first].name} and {league.teams[second].name} have no result to correct")


def set_void(league: League, result: Result, void: bool) -> None:
    """A void result counts for nothing and opens its fixture again. It is kept, and can be restored."""
    result.void = void
    _check(league, result)


def _check(league: League, result: Result) -> None:
    holders = (r for r in league.results if r.id != result.id and r.counts and r.fixture == result.fixture)
    if result.fixture and result.counts and (holder := next(holders, None)):
        raise PikeError(f"{league.title(holder)} already has a result, from {holder.played}")
    if result.winner not in (None, *result.teams):
        raise PikeError(f"The winner did not play in {league.title(result)}")
    rules = league.rulebooks[result.rules]
    for part in result.parts:
        name = league.teams[part.team].name
        if part.conceded and result.outcome(part.team) != "L":
            raise PikeError(f"{name} conceded, so they must have lost")
        for seat in part.line_up if result.kind == "match" else ():
            with errors_at(f"{seat.name} of {name}"):
                _check_seat(seat, league.campaign.lasting_criticals(rules), league.terms)
        if result.kind == "match" and not result.tracked:
            _check_knock_outs(name, part, result.against(part.team))


def _check_knock_outs(name: str, part: Part, enemy: Part) -> None:
    credited = sum(seat.figures.knock_outs for seat in part.line_up)
    # Allow one more than the enemy has seats, because a scenario may give them a vehicle.
    if credited > len(enemy.line_up or part.line_up) + 1:
        raise PikeError(f"{name} cannot have made {counted(credited, 'knock-out')} in one match")


def _check_seat(seat: Appearance, lasting: list[str], terms: Terms) -> None:
    if min(asdict(seat.figures).values()) < 0:
        raise PikeError("a figure cannot be below 0")
    if seat.figures.hits > seat.figures.shots:
        raise PikeError("there cannot be more hits than shots")
    if seat.figures.falls_survived > seat.figures.falls:
        raise PikeError("there cannot be more falls survived than falls")
    if wear := seat.wear:
        if not 0 <= wear.hits <= wear.max_hits:
            raise PikeError(f"{terms.hits.capitalize()} go from 0 to {wear.max_hits}, not {wear.hits}")
        if not wear.hits and seat.fate == "in":
            raise PikeError(f"with 0 {terms.hits} left, the fate must be {'out or killed' if terms.deaths else 'out'}")
        for gun in wear.guns:
            if not 0 <= gun.ammo <= gun.full:
                raise PikeError(f"the {gun.kind} holds 0 to {gun.full}, not {gun.ammo}")
        for name in wear.criticals:
            one_of(name, "lasting critical", lasting)
