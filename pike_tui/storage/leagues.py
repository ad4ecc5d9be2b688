"""One file for each league, locked only for each read, change and write."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name
from pike_tui.games.catalogue import rules_from
from pike_tui.league.integrity import check_league
from pike_tui.league.model import League
from pike_tui.storage.backups import back_up, backups_of, move_with_backups
from pike_tui.storage.files import Record, Unreadable
from pike_tui.storage.stray_copies import find_copies
from pike_tui.storage.waiting import locked_patiently


def league_from(fields: dict[str, Any]) -> League:
    try:
        league = msgspec.convert(fields, League, str_keys=True)
    except msgspec.ValidationError as error:
        raise PikeError(str(error).replace("`", "")) from error
    if not all(isinstance(table, dict) for table in league.rulebooks):
        raise PikeError("a rulebook is not a table")
    league.rulebooks = [rules_from(table) for table in league.rulebooks]
    check_league(league)
    return league


def read_league(path: Path, league_id: str) -> League:
    fields = Record(path, "league").read()
    if fields is None:
        raise Unreadable(path, "there is no league in it")
    try:
        # The file's name is its id, so that a copy made by hand is a league of its own.
        return league_from(fields | {"id": league_id})
    except PikeError as error:
        raise Unreadable(path, f"it is damaged ({error})") from error


class LeagueStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def deleted(self) -> "LeagueStore":
        return LeagueStore(self.folder / "deleted")

    @property
    def incoming(self) -> "LeagueStore":
        """Where an import keeps a league until all its matches are in place."""
        return LeagueStore(self.folder / "incoming")

    def path(self, league_id: str) -> Path:
        return self.folder / file_name(league_id)

    def ids(self) -> list[str]:
        with suppress(OSError):
            return sorted(path.stem for path in self.folder.glob("*.json"))
        return []

    def stray_copies(self) -> dict[str, str]:
        """Those of `ids` that are only copies, each with the id of the league that it is a copy of."""
        return find_copies(self.folder / f"{stem}.json" for stem in self.ids())

    def read(self, league_id: str) -> League:
        return read_league(self.path(league_id), league_id)

    def write(self, league: League) -> None:
        Record(self.path(league.id), "league").write(asdict(league))

    def save(self, league: League) -> None:
        """Write, with a backup before (it may have been edited by hand) and after (it may be damaged later)."""
        back_up(self.path(league.id))
        self.write(league)
        back_up(self.path(league.id))

    def locked(self, name: str) -> AbstractContextManager[None]:
        return locked_patiently(self.path(name), "Another copy of pike has been busy with this league for too long")

    def move(self, league_id: str, to: "LeagueStore") -> None:
        move_with_backups(self.path(league_id), to.path(league_id))
        if not backups_of(to.path(league_id)):
            back_up(to.path(league_id))
