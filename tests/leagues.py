"""Leagues for tests."""

from random import Random

from pike_tui.engine.figures import Figures
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import load_rules
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.teams import find_team
from pike_tui.league.results import blank_result, record, set_outcome
from pike_tui.league.seasons import add_team, tidy
from pike_tui.services.suggestions import Suggestions

STYLES = ("chan", "woo", "woo", "sigourney", "arnie")
RULES = load_rules("pike")
NAMER = Suggestions(1).pilot_name


def recruits(team):
    """The pilots of Ants are Ants 1 to Ants 5."""
    return [Recruit(f"{team} {seat}", style) for seat, style in enumerate(STYLES, 1)]


def new_league(*teams, rules=RULES, name="Tuesday Club"):
    """In memory. `UserData(folder).leagues.add(league)` saves it."""
    league = League(
        id=name.split()[0].lower(), name=name, game="pike", rulebooks=[rules], seasons=[Season(number=1, rules=0)]
    )
    for team in teams:
        add_team(league, team, recruits(team))
    return league


def team(league, name):
    return find_team(league, name).id


def pilot(league, name):
    return next(pilot.id for team in league.teams.values() for pilot in team.pilots.values() if pilot.name == name)


def play(league, first, second, winner=None, forfeits=(), seats=None):
    """Record a result. `seats` gives, by pilot's name, any of their figures, `fate` and `wear`."""
    result = blank_result(league, team(league, first), team(league, second), Random(1), NAMER)
    set_outcome(league, result, winner and team(league, winner), [team(league, name) for name in forfeits])
    fill(result, seats or {})
    record(league, result)
    tidy(league)
    return result


def fill(result, seats):
    named = {seat.name: seat for part in result.parts for seat in part.line_up}
    for name, given in seats.items():
        given = dict(given)
        named[name].fate, named[name].wear = given.pop("fate", "in"), given.pop("wear", None)
        named[name].figures = Figures(**given)
