"""Keeping what the players wrote on their cards in a match, for later matches."""

from pike_tui.engine.match import Match
from pike_tui.games.catalogue import game_called
from pike_tui.games.game import AnyGame, Lessons
from pike_tui.services.cards import Library
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import LeagueLink
from pike_tui.storage.preferences import Preferences


def keep_lessons(user_data: UserData, match: Match, link: LeagueLink | None = None) -> bool:
    """Bring the library, the saved teams and the match's league up to date. Returns whether any of them changed.

    It is safe to repeat. Raises `PikeError` if a file cannot be saved.
    """
    game = game_called(match.rules.game)
    lessons = game.lessons(match.start, match.state)
    if not lessons:
        return False
    changed = [_in_library(user_data, game, lessons), _in_teams(user_data, game, lessons)]
    return (link is not None and _in_league(user_data, game, lessons, link)) or any(changed)


def _in_library(user_data: UserData, game: AnyGame, lessons: Lessons) -> bool:
    assert game.card_format
    library = Library(user_data.folder, game.card_format)
    behind = [card for card in library.cards() if lessons.on_card(card) != card]
    own = [card for card in behind if card not in game.card_format.samples]
    for card in own:
        library.save(lessons.on_card(card), card.name, opened=card)
    return bool(own)


def _in_teams(user_data: UserData, game: AnyGame, lessons: Lessons) -> bool:
    def teach(preferences: Preferences) -> None:
        preferences.teams[game.name] = list(map(lessons.on_team, preferences.teams[game.name]))

    behind = any(lessons.on_team(team) != team for team in user_data.preferences.read().teams[game.name])
    if behind:
        user_data.preferences.update(teach)
    return behind


def _in_league(user_data: UserData, game: AnyGame, lessons: Lessons, link: LeagueLink) -> bool:
    cards = game.card_format
    assert cards
    words = {}
    for team in user_data.leagues.read(link.league).teams.values():
        for pilot in team.pilots.values():
            if pilot.id in link.pilots.values() and pilot.card:
                card = cards.read(pilot.kind, pilot.name, pilot.card)
                if (taught := lessons.on_card(card)) != card:
                    words[team.id, pilot.id] = cards.write(taught)
    if words:
        with user_data.leagues.change(link.league) as league:
            for (team_id, pilot_id), written in words.items():
                league.teams[team_id].pilots[pilot_id].card = dict(written)
    return bool(words)
