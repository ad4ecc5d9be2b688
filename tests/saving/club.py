"""A small league on disk, and matches in it."""

from pike_tui.games.pike.setup import Pilot, Setup, Team, starting_state
from pike_tui.league.schedule import draw
from tests.leagues import STYLES, new_league, team

TEAMS = ("Ants", "Bees", "Cats", "Dogs")


def club(desk, *, drawn=True):
    """Its id is "tuesday"."""
    league = new_league(*TEAMS)
    if drawn:
        draw(league, 1)
    return desk.leagues.add(league)


def kick_off(desk, first="Ants", second="Bees"):
    league = desk.leagues.read("tuesday")
    teams = tuple(Team(name, tuple(Pilot("", style) for style in STYLES)) for name in (first, second))
    sides = {"A": team(league, first), "B": team(league, second)}
    return desk.leagues.start_match("tuesday", sides, starting_state(league.rules, Setup("skirmish", teams)))


def winners(desk):
    league = desk.leagues.read("tuesday")
    return sorted(league.teams[result.winner].name for result in league.results if result.winner and result.counts)
