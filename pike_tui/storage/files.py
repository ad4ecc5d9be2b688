"""TinyDB files that a crash cannot tear, and the locks that guard them."""

import errno
import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from platformdirs import user_data_path
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from pike_tui.common.encodings import decode
from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import numbered
from pike_tui.common.reading import read_bytes
from pike_tui.common.shells import typed_path
from pike_tui.storage.plain_text import plain_text

if TYPE_CHECKING:
    from filelock import FileLock

FORMAT = 2
SAVE_LIMIT = 200_000_000
# Windows refuses for as long as another program, such as a second pike or a virus scanner, has the file open.
_TRIES = 40 if os.name == "nt" else 0

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]
Documents = dict[str, list[dict[str, Any]]]
"""Each table's documents, in order."""
Stamp = tuple[int, int, int, int]


class Unreadable(PikeError):
    ADVICE = "the doctor (pike doctor) offers its backups"

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"Cannot open {path}: {why}. The file is left as it is, and {self.ADVICE}")
        self.path, self.why = path, why


class TooNew(Unreadable):
    ADVICE = "a newer pike will open it"


def fault_in(error: Exception) -> str:
    """What is wrong with a file, for a place that already names it."""
    return error.why if isinstance(error, Unreadable) else str(error)


class Busy(PikeError):
    """Another copy of pike holds the lock."""


class Replaced(PikeError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Cannot save {path}: another program, such as a sync, has just changed it. Try again")


class NotSaved(PikeError):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(f"Cannot save {path}: {error.strerror or error}")


def data_folder(chosen: Path | None = None) -> Path:
    folder = chosen or os.environ.get("PIKE_DATA_DIR") or user_data_path("pike-tui", appauthor=False)
    return typed_path(folder)


def new_id() -> str:
    """Sorts by time, and is never used again, unlike TinyDB's own ids."""
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def stamp(path: Path) -> Stamp | None:
    """A value that changes whenever the file does. None if there is no file."""
    with suppress(OSError):
        found = path.stat()
        return found.st_ino, found.st_mtime_ns, found.st_ctime_ns, found.st_size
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


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. Some file systems, such as network shares, offer no more.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
                raise
    os.fsync(descriptor)


def _copy_permissions(path: Path, descriptor: int) -> None:
    """From the file that is being replaced, if there is one, as far as the user and the file system may."""
    if sys.platform != "win32":
        with suppress(OSError):
            old = path.stat()
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
            # Anyone may keep a group of theirs, but only root an owner.
            os.fchown(descriptor, -1, old.st_gid)
            os.fchown(descriptor, old.st_uid, -1)


def write_whole(path: Path, data: bytes | list[bytes], last_check: Callable[[], None] | None = None) -> None:
    """Leave either the old file or the new one, whenever the process dies. `last_check` may raise to keep the old."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            _copy_permissions(path, file.fileno())
            file.writelines(data if isinstance(data, list) else [data])
            file.flush()
            _sync(file.fileno())
        if last_check:
            last_check()
        _rename(scratch, path)
    except (OSError, Replaced) as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, Replaced):
            raise
        raise NotSaved(path, error) from error
    # Makes the rename itself durable. Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


class SafeStorage(Storage):
    """Writes only over the very file that it last read or wrote, and first keeps a copy of one in an older format."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.seen: Stamp | None = None
        self.format = FORMAT

    def read(self) -> Tables | None:
        before = stamp(self.path)
        if before is None:
            self.seen, self.format = None, FORMAT
            return None
        data = _retrying(lambda: read_bytes(self.path, SAVE_LIMIT))
        if not data.strip():
            raise Unreadable(self.path, "it is empty")
        try:
            tables = msgspec.json.decode(data if data.startswith(b'{"') else decode(data, str(self.path)), type=Tables)
            tables = plain_text(tables)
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
        self.seen, self.format = before, version
        return tables

    def write(self, data: Tables) -> None:
        encoded = _encoded(data)
        if len(encoded) > SAVE_LIMIT:
            raise PikeError(f"Cannot save {self.path}: it would be over {SAVE_LIMIT // 1_000_000} MB")
        if self.format < FORMAT:
            self._keep_original()
        write_whole(self.path, encoded, self._check_unchanged)
        self.seen, self.format = stamp(self.path), FORMAT

    def _check_unchanged(self) -> None:
        # A lock keeps out other copies of pike, but not a sync.
        if stamp(self.path) != self.seen:
            raise Replaced(self.path)

    def _keep_original(self) -> None:
        original = _retrying(lambda: read_bytes(self.path, SAVE_LIMIT))
        for number in count(1):
            kept = self.path.parent / f"format-{self.format}" / (numbered(self.path.stem, number) + self.path.suffix)
            if stamp(kept) is None:
                write_whole(kept, original)
            if read_bytes(kept, SAVE_LIMIT) == original:
                return


def _encoded(data: Tables) -> bytes:
    return msgspec.json.encode({"about": {"1": {"format": FORMAT}}, **data})


class Database:
    """A TinyDB file. Its tables are read together, and written together in one atomic write."""

    def __init__(self, path: Path) -> None:
        self.storage = SafeStorage(path)

    def _opened(self) -> TinyDB:
        # The middleware holds TinyDB's writes in memory until it is closed.
        return TinyDB(storage=CachingMiddleware(lambda: self.storage))  # type: ignore[no-untyped-call]

    def read(self) -> Documents:
        """Documents are in the order of their ids, even if another program has sorted the file's keys."""
        database = self._opened()
        return {
            name: [dict(document) for document in sorted(database.table(name), key=lambda found: found.doc_id)]
            for name in database.tables()
        }

    def write(self, tables: Documents) -> None:
        """Make these the file's tables. Raises `Replaced` if there is a file that is not as it was last read."""
        database = self._opened()
        database.drop_tables()
        for name, documents in tables.items():
            database.table(name).insert_multiple(documents)
        database.close()


class Record:
    """A file that holds one document."""

    def __init__(self, path: Path, table: str) -> None:
        self.path = path
        self._table = table
        self._database = Database(path)

    def read(self) -> dict[str, Any] | None:
        return next(iter(self._database.read().get(self._table, ())), None)

    def write(self, fields: dict[str, Any]) -> None:
        """Raises `Unreadable` rather than write over a file that is."""
        if stamp(self.path) != self._database.storage.seen:
            self._database.read()
        self._database.write({self._table: [fields]})

    def encoded(self, fields: dict[str, Any]) -> bytes:
        """The file that `write` would make."""
        return _encoded({self._table: {"1": fields}})


def lock(path: Path, busy: str, timeout: float = 0) -> "FileLock":
    """Take the lock on a file. The system lets go of it if the process dies."""
    # It is slow to import, and launch locks nothing.
    from filelock import FileLock, Timeout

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
