"""Taking in a sync's conflicted copy of a match, the cards or the settings. Each says what was done."""

from pathlib import Path
from typing import Any

from pike_tui.common.file_names import twin_id
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import counted
from pike_tui.games.game import CardFormat
from pike_tui.services.cards import Library
from pike_tui.storage.backups import put_back, set_aside
from pike_tui.storage.cards import CardFile
from pike_tui.storage.files import SAVE_LIMIT
from pike_tui.storage.matches import MatchFile, goes_on_from
from pike_tui.storage.preferences import PreferenceFile, Preferences


def take_in_match(path: Path, original: Path) -> str:
    copy, own = MatchFile(path), MatchFile(original)
    try:
        copy.claim()
        own.claim()
        said = _keep_all_play(copy, own)
        copy.unflag()
        return f"{said} {_put_away(path)}"
    finally:
        copy.release()
        own.release()


def _keep_all_play(copy: MatchFile, own: MatchFile) -> str:
    (theirs, info), (ours, own_info) = copy.load(), own.load()
    if goes_on_from(ours, theirs):
        return "The match already has everything that is in the copy."
    if goes_on_from(theirs, ours) and bool(info.league) == bool(own_info.league):
        own.flag()
        put_back(own.path, read_bytes(copy.path, SAVE_LIMIT))
        return "The copy went further, and is now the match."
    info.id = twin_id(info.id)
    twin = MatchFile(own.path.with_stem(info.id))
    try:
        twin.save(theirs, info)
    finally:
        twin.release()
    return "They differ, so both are now under Saved matches. A league counts only one."


def take_in_cards(path: Path, card_format: CardFormat[Any]) -> str:
    added = Library(path.parent, card_format).take_in(CardFile(path, card_format).read())
    return f"Added {counted(added, 'card')}. {_put_away(path)}"


def take_in_settings(path: Path, own: PreferenceFile) -> str:
    theirs = PreferenceFile(path.parent, path.name).read()
    added: list[Any] = []

    def add_teams(preferences: Preferences) -> None:
        for game, teams in theirs.teams.items():
            added.extend(team for team in teams if preferences.add_team(game, team))

    own.update(add_teams)
    return f"Added {counted(len(added), 'one-off team')}. {_put_away(path)}"


def _put_away(path: Path) -> str:
    return f"The copy is kept as {set_aside(path, with_backups=True)}"
