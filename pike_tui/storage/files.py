"""TinyDB files that a crash cannot tear, and the locks that guard them."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

from pike_tui.common.errors import PikeError
from pike_tui.common.reading import decode, read_bytes

FORMAT = 1
SAVE_LIMIT = 200_000_000
# Windows refuses for as long as another program, such as a second pike or a virus scanner, has the file open.
_TRIES = 40 if os.name == "nt" else 0

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]
Stamp = tuple[int, int, int]


class Unreadable(PikeError):
    ADVICE = "the doctor (pike doctor) offers its backups"

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"Cannot open {path}: {why}. The file is left as it is, and {self.ADVICE}")
        self.path, self.why = path, why


class TooNew(Unreadable):
    ADVICE = "a newer pike will open it"


class Busy(PikeError):
    """Another copy of pike holds the lock."""


class NotSaved(PikeError):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(f"Cannot save {path}: {error.strerror or error}")


def data_folder(chosen: Path | None = None) -> Path:
    folder = chosen or os.environ.get("PIKE_DATA_DIR") or user_data_path("pike-tui", appauthor=False)
    # Windows shells leave a ~ as it is.
    return Path(os.path.expanduser(folder))  # noqa: PTH111 - Path.expanduser raises on an unknown user


def new_id() -> str:
    """Sorts by time, and is never used again, unlike TinyDB's own ids."""
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def stamp(path: Path) -> Stamp | None:
    """A value that changes whenever the file does. None if there is no file."""
    with suppress(OSError):
        found = path.stat()
        return found.st_ino, found.st_mtime_ns, found.st_size
    return None


def _retrying(work: Callable[[], T]) -> T:
    for _ in range(_TRIES):
        try:
            return work()
        except (PermissionError, PikeError) as error:
            if not isinstance(error.__cause__ or error, PermissionError):
                raise
        time.sleep(0.05)
    return work()


def _rename(path: Path, target: Path) -> None:
    _retrying(lambda: path.replace(target))


def move(path: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _rename(path, target)
    except OSError as error:
        raise NotSaved(target, error) from error


def write_whole(path: Path, data: bytes | list[bytes]) -> None:
    """Leave either the old file or the new one, whenever the process dies."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            file.writelines(data if isinstance(data, list) else [data])
            file.flush()
            os.fsync(file.fileno())
        _rename(scratch, path)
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
        data = _retrying(lambda: read_bytes(self.path, SAVE_LIMIT))
        if not data.strip():
            raise Unreadable(self.path, "it is empty")
        try:
            tables = msgspec.json.decode(data if data.startswith(b'{"') else decode(data), type=Tables)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            why = "it is cut short" if "truncated" in str(error) else f"it is damaged ({error})"
            raise Unreadable(self.path, why) from error
        about = tables.pop("about", {}).get("1")
        version = about.get("format") if isinstance(about, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise TooNew(self.path, f"it is in format {version}, from a newer version of pike")
        shaped = (
            key.isdecimal() and isinstance(held, dict) for table in tables.values() for key, held in table.items()
        )
        if not isinstance(version, int) or not all(shaped):
            raise Unreadable(self.path, "it is not one of pike's files")
        return tables

    def write(self, data: Tables) -> None:
        encoded = _encoded(data)
        if len(encoded) > SAVE_LIMIT:
            raise PikeError(f"Cannot save {self.path}: it would be over {SAVE_LIMIT // 1_000_000} MB")
        write_whole(self.path, encoded)


def _encoded(data: Tables) -> bytes:
    return msgspec.json.encode({"about": {"1": {"format": FORMAT}}, **data})


class Record:
    """A file that holds one document, so that each save is a single atomic write."""

    def __init__(self, path: Path, table: str) -> None:
        self.path = path
        self._table = TinyDB(path, storage=SafeStorage).table(table, cache_size=0)
        self._written: Stamp | None = None

    def read(self) -> dict[str, Any] | None:
        return next((dict(document) for document in self._table), None)

    def write(self, fields: dict[str, Any]) -> None:
        if stamp(self.path) in (None, self._written):
            # The file is new or as we left it, so skip the read, which is half the cost of a save. Besides, on a new
            # file TinyDB's upsert writes twice, the first time with nothing in it.
            self._table.storage.write(self._tables(fields))
        else:
            self._table.upsert(Document(fields, doc_id=1))
        self._written = stamp(self.path)

    def _tables(self, fields: dict[str, Any]) -> Tables:
        return {self._table.name: {"1": fields}}

    def encoded(self, fields: dict[str, Any]) -> bytes:
        """The file that `write` would make."""
        return _encoded(self._tables(fields))


def lock(path: Path, busy: str, timeout: float = 0) -> FileLock:
    """Take the lock on a file. The system lets go of it if the process dies."""
    held = FileLock(path.parent / "locks" / f"{path.stem}.lock", timeout=timeout, thread_local=False)
    try:
        Path(held.lock_file).parent.mkdir(parents=True, exist_ok=True)
        held.acquire()
    except Timeout as error:
        raise Busy(busy) from error
    except OSError as error:
        raise NotSaved(path, error) from error
    return held


@contextmanager
def locked(path: Path, busy: str, timeout: float) -> Iterator[None]:
    held = lock(path, busy, timeout)
    try:
        yield
    finally:
        held.release()
