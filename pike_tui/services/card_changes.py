"""Carrying what a card gained, in a match or from an import, to its other copies."""

from collections.abc import Iterator, Sequence

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, quoted
from pike_tui.engine.match import Match
from pike_tui.games.catalogue import game_called
from pike_tui.games.game import AnyGame, C, CardChanges, CardFormat
from pike_tui.league.model import League, Pilot
from pike_tui.services.cards import Library
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import LeagueLink
from pike_tui.storage.preferences import Preferences


def keep_card_changes(user_data: UserData, match: Match, link: LeagueLink | None = None) -> bool:
    """Bring the library, the saved teams and the match's league up to date. Returns whether any of them changed.

    It is safe to repeat. Raises `PikeError` if a file cannot be saved.
    """
    game = game_called(match.rules.game)
    changes = game.card_changes(match.start, match.state)
    if not changes:
        return False
    changed = [_in_library(user_data, game, changes), _in_teams(user_data, game, changes)]
    return (link is not None and _in_league(user_data, game, changes, link)) or any(changed)


def fill_in_leagues(user_data: UserData, cards: CardFormat[C], filled: Sequence[tuple[C, C]]) -> list[str]:
    """Where a league's model has a card as it was before an import, it takes the card as it is now.

    Returns a line for each league that changed, or that could not be saved.
    """
    now = {cards.renamed(before, ""): after for before, after in filled}

    def behind(league: League) -> Iterator[tuple[Pilot, C]]:
        for pilot in (pilot for team in league.teams.values() for pilot in team.pilots.values() if pilot.card):
            card = cards.renamed(cards.read(pilot.kind, pilot.name, pilot.card), "")
            if card in now and cards.renamed(now[card], "") != card:
                yield pilot, now[card]

    notes = []
    for found in user_data.leagues.readable() if filled else ():
        try:
            if count := len(list(behind(found))):
                with user_data.leagues.change(found.id) as league:
                    for pilot, card in behind(league):
                        pilot.card = dict(cards.write(card))
                notes.append(f"Filled in {counted(count, 'card')} in {quoted(found.name)}")
        except PikeError as error:
            notes.append(f"The cards in {quoted(found.name)} were not filled in: {error}")
    return notes


def _in_library(user_data: UserData, game: AnyGame, changes: CardChanges) -> bool:
    assert game.card_format
    library = Library(user_data.folder, game.card_format)
    behind = [card for card in library.cards() if changes.on_card(card) != card]
    own = [card for card in behind if card not in game.card_format.samples]
    for card in own:
        library.save(changes.on_card(card), card.name, opened=card)
    return bool(own)


def _in_teams(user_data: UserData, game: AnyGame, changes: CardChanges) -> bool:
    def teach(preferences: Preferences) -> None:
        preferences.teams[game.name] = list(map(changes.on_team, preferences.teams[game.name]))

    behind = any(changes.on_team(team) != team for team in user_data.preferences.read().teams[game.name])
    if behind:
        user_data.preferences.update(teach)
    return behind


def _in_league(user_data: UserData, game: AnyGame, changes: CardChanges, link: LeagueLink) -> bool:
    cards = game.card_format
    assert cards
    words = {}
    for team in user_data.leagues.read(link.league).teams.values():
        for pilot in team.pilots.values():
            if pilot.id in link.pilots.values() and pilot.card:
                card = cards.read(pilot.kind, pilot.name, pilot.card)
                if (taught := changes.on_card(card)) != card:
                    words[team.id, pilot.id] = cards.write(taught)
    if words:
        with user_data.leagues.change(link.league) as league:
            for (team_id, pilot_id), written in words.items():
                league.teams[team_id].pilots[pilot_id].card = dict(written)
    return bool(words)
