"""A small league on disk, and matches in it."""

from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.league.competition.schedule import draw
from pike_tui.services.league.fielding import start_match
from pike_tui.storage.cards import CardFile
from tests.leagues import STYLES, new_league, team

TEAMS = ("Ants", "Bees", "Cats", "Dogs")


def club(user_data, *, drawn=True):
    """Its id is "tuesday"."""
    league = new_league(*TEAMS)
    if drawn:
        draw(league, 1)
    return user_data.leagues.add(league)


def kick_off(user_data, first="Ants", second="Bees", league_id="tuesday"):
    league = user_data.leagues.read(league_id)
    teams = tuple(FieldedTeam(name, tuple(FieldedPilot("", style) for style in STYLES)) for name in (first, second))
    sides = {"A": team(league, first), "B": team(league, second)}
    return start_match(user_data.leagues, league_id, sides, starting_state(league.rules, Setup("skirmish", teams)))


def winners(user_data):
    league = user_data.leagues.read("tuesday")
    return sorted(league.teams[result.winner].name for result in league.results if result.winner and result.counts)


def save_everything(user_data, card_edited=True):
    for league in user_data.leagues.store.ids():
        with user_data.leagues.change(league):
            pass
    for match in user_data.matches.ids():
        file = user_data.matches.file(match)
        file.save(*file.open())
        file.release()
    user_data.preferences.update(lambda _: None)
    with CardFile(user_data.folder / "cards.json", CARDS).changing() as cards:
        cards[0].edited = card_edited


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, repr(value)
