"""One file for each league, locked only for each read, change and write."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name
from pike_tui.league.model import League
from pike_tui.storage.backups import back_up, backups_of, move_with_backups
from pike_tui.storage.files import Database, Record, Replaced, Unreadable, stamp
from pike_tui.storage.league_folders import DELETED, INCOMING
from pike_tui.storage.ours import our_files
from pike_tui.storage.shapes.league import league_from
from pike_tui.storage.shapes.tables import from_tables, league_tables
from pike_tui.storage.stray_copies import find_copies
from pike_tui.storage.waiting import locked_patiently


def read_league(path: Path, league_id: str) -> League:
    return _read(Database(path), league_id)


def _read(database: Database, league_id: str) -> League:
    tables, path = database.read(), database.storage.path
    if not tables.get("league"):
        raise Unreadable(path, "there is no league in it")
    try:
        fields = tables["league"][0] if database.storage.format == 1 else from_tables(tables)
        # The file's name is its id, so that a league is saved back to the file that it came from.
        return league_from(fields | {"id": league_id})
    except PikeError as error:
        raise Unreadable(path, f"it is damaged ({error})") from error


def stored_id(path: Path) -> str:
    """The id that a league's file was last saved under, which a copy of the file still has. Empty if it has none."""
    return str((Record(path, "league").read() or {}).get("id", ""))


class LeagueStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._first_read: dict[str, Database | None] = {}
        """For each league whose lock is held, its file as it was first read under that lock."""

    @property
    def deleted(self) -> "LeagueStore":
        return LeagueStore(self.folder / DELETED)

    @property
    def incoming(self) -> "LeagueStore":
        """Where an import keeps a league until all its matches are in place."""
        return LeagueStore(self.folder / INCOMING)

    def path(self, league_id: str) -> Path:
        return self.folder / file_name(league_id)

    def ids(self) -> list[str]:
        return sorted(path.stem for path in our_files(self.folder))

    def stray_copies(self) -> dict[str, str]:
        """Those of `ids` that are only copies, each with the id of the league that it is a copy of."""
        return find_copies(self.folder / f"{stem}.json" for stem in self.ids())

    def read(self, league_id: str) -> League:
        database = Database(self.path(league_id))
        league = _read(database, league_id)
        if league_id in self._first_read and not self._first_read[league_id]:
            self._first_read[league_id] = database
        return league

    def _writable(self, league_id: str) -> Database:
        """Raises if the league's file cannot be read, or has changed since it was read under the lock."""
        path = self.path(league_id)
        if database := self._first_read.get(league_id):
            if stamp(path) != database.storage.seen:
                raise Replaced(path)
            return database
        database = Database(path)
        if stamp(path):
            _read(database, league_id)
        return database

    def write(self, league: League) -> None:
        self._writable(league.id).write(league_tables(league))

    def save(self, league: League) -> None:
        """Write, with a backup before (it may have been edited by hand) and after (it may be damaged later)."""
        # Checked first, so that a damaged file never becomes a backup.
        self._writable(league.id)
        back_up(self.path(league.id))
        self.write(league)
        back_up(self.path(league.id))

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        with locked_patiently(self.path(name), "Another copy of pike has been busy with this league for too long"):
            self._first_read[name] = None
            try:
                yield
            finally:
                del self._first_read[name]

    def move(self, league_id: str, to: "LeagueStore") -> None:
        move_with_backups(self.path(league_id), to.path(league_id))
        if not backups_of(to.path(league_id)):
            back_up(to.path(league_id))
