"""Small things that the app remembers: the theme, the dice, the paper, the player's team, and one-off teams."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name
from pike_tui.common.names import same_name
from pike_tui.common.text import NAME_LIMIT
from pike_tui.common.validate import convert
from pike_tui.games.catalogue import GAMES, Listing
from pike_tui.storage.backups import back_up
from pike_tui.storage.files import Record, Unreadable, locked


class MyTeam(Struct, frozen=True):
    """The ids of the team that Home opens on, and of its league."""

    league: str
    team: str


@dataclass
class Preferences:
    theme: str = ""
    app_dice: bool = False
    paper: str = ""
    teams: dict[str, list[Any]] = field(default_factory=lambda: {game: [] for game in GAMES})
    """By the game's name, newest first."""
    my_team: MyTeam | None = None
    quick_at_table: bool = False
    """A quick match is tracked beside a real table, and not played on the app's board."""
    quick_bot: str = ""
    """The level of a quick match's opponent, if one has been chosen."""
    real_dice_with_bots: bool = False
    """Apart from `app_dice`, because someone who plays a bot may have no dice."""
    site_folders: dict[str, str] = field(default_factory=dict)
    """By league id, where its site was last written."""

    def keep_team(self, game: str, team: Any) -> None:
        """It takes the place of any team of the same name."""
        self.forget_team(game, team.name)
        self.teams[game].insert(0, team)

    def add_team(self, game: str, team: Any) -> bool:
        """Keep it beside any other team of its name, under a numbered one. False if it is here already."""
        if any(replace(own, name=team.name) == team and own.name.startswith(team.name) for own in self.teams[game]):
            return False
        taken = {own.name.casefold() for own in self.teams[game]}
        names = chain([team.name], (f"{team.name[: NAME_LIMIT - 8]} ({number})" for number in count(2)))
        self.teams[game].append(replace(team, name=next(name for name in names if name.casefold() not in taken)))
        return True

    def forget_team(self, game: str, name: str) -> None:
        self.teams[game] = [team for team in self.teams[game] if not same_name(team.name, name)]


class _Stored(Struct):
    """Beside these, each game has a field for its teams."""

    theme: str = ""
    app_dice: bool = False
    paper: str = ""
    my_team: MyTeam | None = None
    quick_at_table: bool = False
    quick_bot: str = ""
    real_dice_with_bots: bool = False
    site_folders: dict[str, str] = {}


def _read_teams(fields: dict[str, Any], listing: Listing) -> list[Any]:
    # A game with no teams here need not be imported.
    if (stored := fields.get(listing.teams_field, [])) == []:
        return []
    storage = listing.game().team_storage
    team_type: Any = storage.team_type
    teams = convert(stored, list[team_type], listing.teams_field)
    if storage.check:
        for team in teams:
            storage.check(team)
    return teams


class PreferenceFile:
    def __init__(self, data: Path, name: str = "preferences.json") -> None:
        self.path = data / name
        self._record = Record(self.path, "preferences")

    def read(self) -> Preferences:
        fields = self._record.read() or {}
        try:
            stored = convert(fields, _Stored)
            if stored.my_team:
                file_name(stored.my_team.league)  # Refuses an id that would lead out of the folder.
            teams = {name: _read_teams(fields, game) for name, game in GAMES.items()}
        except PikeError as error:
            raise Unreadable(self.path, f"it is damaged ({error})") from error
        return Preferences(teams=teams, **asdict(stored))

    def update(self, change: Callable[[Preferences], object]) -> None:
        with locked(self.path, "Another copy of pike is saving its settings. Try again", timeout=5):
            preferences = self.read()
            change(preferences)
            # A sync may have brought this version, which then has no backup yet.
            back_up(self.path)
            stored = _Stored(**{name: getattr(preferences, name) for name in _Stored.__struct_fields__})
            teams = {game.teams_field: preferences.teams[name] for name, game in GAMES.items()}
            self._record.write(asdict(stored) | teams)
            back_up(self.path)
