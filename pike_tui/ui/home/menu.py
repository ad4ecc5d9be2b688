"""What Home offers, in its groups."""

from collections.abc import Iterator
from typing import NamedTuple

from pike_tui.games.catalogue import GAMES, HomeMenu
from pike_tui.storage.digest import Digest
from pike_tui.ui.keys.showing import key_now


class MenuItem(NamedTuple):
    key: str
    title: str
    about: str
    action: str


def _ways_in(game: str, menu: HomeMenu) -> Iterator[MenuItem]:
    title, match = menu.title, menu.match
    if menu.learn_key:
        yield MenuItem(menu.learn_key, "Learn to play", f"{title}: a guided game of five minutes", f"learn({game!r})")
    yield MenuItem(
        menu.quick_key, f"Quick {match}", f"{title}: generated teams, ready to play", f"new_match({game!r}, True)"
    )
    yield MenuItem(menu.new_key, f"New {match}", f"{title}: build your own teams", f"new_match({game!r}, False)")
    if menu.library_key:
        yield MenuItem(menu.library_key, "Card library", f"{title}: import or type in cards", f"cards({game!r})")
    if menu.lab_key:
        yield MenuItem(menu.lab_key, "Balance lab", f"{title}: win rates from bot play", f"lab({game!r})")


RESUME = MenuItem("r", "Resume", "The unfinished match", "resume")
START = MenuItem("p", "Start my team", "Name your team, and follow it from match to match", "start_team")
PLAY = MenuItem("p", "Play", "Your team's next match", "my_team('play')")
NO_MATCH = MenuItem("p", "Open the league", "Your team has no match to play", "my_team('league')")
AFTER_MATCH = MenuItem("f", "After the match", "Finish what your last match left to decide", "my_team('after_match')")
TEAM_LINKS = [
    MenuItem("o", "Opponents", "Play someone else, or see your record against each team", "my_team('opponents')"),
    MenuItem("t", "Team page", "Careers, results and damage sheets. Rename or edit your team", "my_team('team_page')"),
]
ALONE = MenuItem(
    "v", "Season alone", "Take your pilots into a league against five rivals that bots run", "my_team('alone')"
)
LAST_ROUND = MenuItem("v", "League table", "The table, and how the last round went", "my_team('last_round')")
REST_OF_ROUND = MenuItem(
    "p", "Play the round", "The rivals' matches are still to be played", "my_team('rest_of_round')"
)
NEXT_SEASON = MenuItem("p", "Next season", "The same teams, with their careers", "my_team('next_season')")
SAVED = MenuItem("s", "Saved matches", "Open or delete a match", "saved_matches")
GROUPS = {
    **{game.home_menu.title: list(_ways_in(name, game.home_menu)) for name, game in GAMES.items()},
    "Any game": [
        MenuItem("l", "Leagues", "Seasons, tables and careers", "leagues"),
        SAVED,
        MenuItem("b", "Rules reference", "Search the rules and their tables", "reference"),
        MenuItem("d", "Doctor", "Check the saved files, restore a backup", "doctor"),
    ],
}
MENU = [
    RESUME,
    START,
    PLAY,
    NO_MATCH,
    REST_OF_ROUND,
    NEXT_SEASON,
    AFTER_MATCH,
    *TEAM_LINKS,
    ALONE,
    LAST_ROUND,
    *(item for items in GROUPS.values() for item in items),
]
"""Everything that Home can offer. Entries that share a key are never offered together."""


def team_entries(digest: Digest | None) -> dict[MenuItem, str]:
    """The entries under the team's panel, each with the text beside it. `digest` is None while the league is read."""
    if not digest:
        return {PLAY: PLAY.about}
    if digest.round_due:
        entries = {REST_OF_ROUND: REST_OF_ROUND.about}
    elif digest.season_over:
        entries = {NEXT_SEASON: digest.occasion}
    elif not digest.can_play:
        entries = {NO_MATCH: digest.occasion}
    elif digest.opponent:
        entries = {PLAY: f"Against {digest.opponent}: {digest.occasion}"}
    elif ALONE in team_links(digest):
        entries = {PLAY: f"{digest.occasion}. Nobody to play? Press {key_now(ALONE.key, 'home')}"}
    else:
        entries = {PLAY: digest.occasion}
    if digest.unfinished_steps:
        entries[AFTER_MATCH] = f"Still to finish: {digest.unfinished_steps}"
    return entries


def team_links(digest: Digest | None) -> list[MenuItem]:
    if digest and digest.no_bots:
        return TEAM_LINKS
    return [*TEAM_LINKS, LAST_ROUND if digest and digest.alone else ALONE]
