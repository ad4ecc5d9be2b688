"""Small things that the app remembers: the theme, the dice, the paper, and teams built for one-off matches."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from pike_tui.common.errors import PikeError
from pike_tui.common.validate import convert
from pike_tui.games.arena.integrity import check_saved_force
from pike_tui.games.arena.setup import Force
from pike_tui.games.pike.setup import FieldedTeam
from pike_tui.storage.backups import back_up
from pike_tui.storage.files import Record, Unreadable, locked


class Preferences(Struct):
    theme: str = ""
    app_dice: bool = False
    paper: str = ""
    teams: list[FieldedTeam] = []
    arena_teams: list[Force] = []

    def keep_team(self, team: FieldedTeam) -> None:
        """Newest first. It takes the place of any team of the same name."""
        self.forget_team(team.name)
        self.teams.insert(0, team)

    def forget_team(self, name: str) -> None:
        self.teams = [team for team in self.teams if team.name.casefold() != name.casefold()]

    def keep_arena_team(self, force: Force) -> None:
        self.forget_arena_team(force.name)
        self.arena_teams.insert(0, force)

    def forget_arena_team(self, name: str) -> None:
        self.arena_teams = [force for force in self.arena_teams if force.name.casefold() != name.casefold()]


class PreferenceFile:
    def __init__(self, data: Path, name: str = "preferences.json") -> None:
        self.path = data / name
        self._record = Record(self.path, "preferences")

    def read(self) -> Preferences:
        fields = self._record.read() or {}
        try:
            preferences = convert(fields, Preferences)
            for force in preferences.arena_teams:
                check_saved_force(force)
        except PikeError as error:
            raise Unreadable(self.path, f"it is damaged ({error})") from error
        return preferences

    def update(self, change: Callable[[Preferences], object]) -> None:
        with locked(self.path, "Another copy of pike is saving its settings. Try again", timeout=5):
            preferences = self.read()
            change(preferences)
            self._record.write(asdict(preferences))
            back_up(self.path)
