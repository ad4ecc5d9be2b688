"""Which of a season's fixtures are the bots' to play."""

from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.model import Fixture, League, Result


def has_rivals(league: League) -> bool:
    return any(league.teams[team].bot for team in league.season.playing)


def lone_player(league: League) -> str | None:
    """In a season alone, the one team that the bots do not run."""
    people = [team for team in league.season.playing if not league.teams[team].bot]
    return people[0] if len(people) == 1 and has_rivals(league) else None


def bot_fixtures(league: League) -> list[Fixture]:
    """The open fixtures between two teams that the bots run, in round order."""
    found = [f for f in open_fixtures(league) if all(league.teams[team].bot for team in f.teams)]
    return sorted(found, key=lambda fixture: fixture.round)


def round_due(league: League) -> int | None:
    """In a season alone, the first round that waits only for the bots.

    A fixture that the player postponed, or whose result they voided, is left until they ask for it.
    """
    if not (player := lone_player(league)):
        return None
    voided = {result.fixture for result in league.results if result.void}
    first = next((f.round for f in bot_fixtures(league) if not f.postponed and f.id not in voided), None)
    own = [fixture.round for fixture in open_fixtures(league, player) if not fixture.postponed]
    return first if first and all(first < number for number in own) else None


def round_results(league: League, number: int) -> list[Result]:
    """Those of people come first."""
    decided = league.decided()
    found = [decided[f.id] for f in league.season.fixtures if f.round == number and f.away and f.id in decided]
    return sorted(found, key=lambda result: result.bot_play)


def latest_round(league: League) -> int | None:
    """The last round of this season that has a result."""
    decided = league.decided()
    return max((f.round for f in league.season.fixtures if f.away and f.id in decided), default=None)
