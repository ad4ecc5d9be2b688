"""TinyDB files that a crash cannot tear, and the locks that guard them."""

import os
import secrets
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

from pike_tui.engine.errors import PikeError
from pike_tui.engine.text import decode, read_bytes

FORMAT = 1
BACKUPS = 3

Tables = dict[str, dict[str, Any]]


class Unreadable(PikeError):
    def __init__(self, path: Path, why: str) -> None:
        backups = [backup for backup in backups_of(path) if backup.exists()]
        offer = f" Its latest backup is {backups[0]}" if backups else ""
        super().__init__(f"Cannot open {path}: {why}. The file is left as it is.{offer}")
        self.path = path


class NotSaved(PikeError):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(f"Cannot save {path}: {error.strerror or error}")


def data_folder(chosen: Path | None = None) -> Path:
    return chosen or Path(os.environ.get("PIKE_DATA_DIR") or user_data_path("pike-tui", appauthor=False))


def new_id() -> str:
    """Sorts by time, and is never used again, unlike TinyDB's own ids."""
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def write_whole(path: Path, data: bytes) -> None:
    """Leave either the old file or the new one, whenever the process dies."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise NotSaved(path, error) from error
    # Makes the rename itself durable. Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class SafeStorage(Storage):
    """Reads the file afresh each time. TinyDB reads before it writes, so an unreadable file is never replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Tables | None:
        if not os.path.exists(self.path):  # noqa: PTH110 - Path.exists raises in a forbidden folder
            return None
        data = read_bytes(self.path)
        if not data.strip():
            raise Unreadable(self.path, "it is empty")
        try:
            tables = msgspec.json.decode(data if data.startswith(b'{"') else decode(data), type=Tables)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise Unreadable(self.path, f"it is cut short or damaged ({error})") from error
        about = tables.pop("about", {}).get("1")
        version = about.get("format") if isinstance(about, dict) else None
        if not isinstance(version, int) or not all(key.isdecimal() for table in tables.values() for key in table):
            raise Unreadable(self.path, "it is not one of pike's files")
        if version > FORMAT:
            raise Unreadable(self.path, f"it is in format {version}, from a newer version of pike")
        return tables

    def write(self, data: Tables) -> None:
        write_whole(self.path, msgspec.json.encode({"about": {"1": {"format": FORMAT}}, **data}))


class Record:
    """A file that holds one document, so that each save is a single atomic write."""

    def __init__(self, path: Path, table: str) -> None:
        self.path = path
        self._table = TinyDB(path, storage=SafeStorage).table(table, cache_size=0)

    def read(self) -> dict[str, Any] | None:
        try:
            return next((dict(document) for document in self._table), None)
        except (TypeError, ValueError) as error:
            raise Unreadable(self.path, "it is not one of pike's files") from error

    def write(self, fields: dict[str, Any]) -> None:
        self._table.upsert(Document(fields, doc_id=1))


def backups_of(path: Path) -> list[Path]:
    """Newest first."""
    return [path.parent / "backups" / f"{path.stem}.{age}{path.suffix}" for age in range(1, BACKUPS + 1)]


def back_up(path: Path) -> None:
    """Keep a copy of a file that is known to be sound. Failing to must not stop play."""
    backups = backups_of(path)
    with suppress(OSError, NotSaved):
        data = path.read_bytes()
        if backups[0].exists() and backups[0].read_bytes() == data:
            return
        for newer, older in reversed(list(pairwise(backups))):
            if newer.exists():
                newer.replace(older)
        write_whole(backups[0], data)


def lock(path: Path, busy: str, timeout: float = 0) -> FileLock:
    """Take the lock on a file. The system lets go of it if the process dies."""
    held = FileLock(path.parent / "locks" / f"{path.stem}.lock", timeout=timeout, thread_local=False)
    try:
        Path(held.lock_file).parent.mkdir(parents=True, exist_ok=True)
        held.acquire()
    except Timeout as error:
        raise PikeError(busy) from error
    except OSError as error:
        raise NotSaved(path, error) from error
    return held
