"""Rolling copies of each saved file, in a `backups` folder beside it. The caller holds the file's lock."""

import glob
import os
from contextlib import suppress
from datetime import date, datetime
from itertools import count, pairwise
from pathlib import Path

from pike_tui.common.file_names import numbered
from pike_tui.storage.files import NotSaved, move, write_whole

_LATEST = ("1", "2", "3")
_DAILY = ("day-1", "day-2", "day-3")
"""The last copy from each of three earlier days, because one evening's saves replace all of the `_LATEST`."""


def _copies(path: Path, ages: tuple[str, ...] = _LATEST + _DAILY) -> list[Path]:
    return [path.parent / "backups" / f"{path.stem}.{age}{path.suffix}" for age in ages]


def backups_of(path: Path) -> list[tuple[Path, datetime]]:
    """A file's backups, newest first, each with when it was taken. The order is their names': a clock can be wrong."""
    found, copies = [], _copies(path)
    if not os.path.exists(copies[1]):  # noqa: PTH110 - Path.exists raises in a forbidden folder
        # An earlier version moved the second to "day-1", which is then newer than the third.
        copies[2], copies[3] = copies[3], copies[2]
    for copy in copies:
        with suppress(OSError):
            found.append((copy, datetime.fromtimestamp(copy.stat().st_mtime)))
    return found


def backed_up(folder: Path) -> set[str]:
    """The stems of the files in a folder that have a backup, whether or not they are still there."""
    with suppress(OSError):
        named = (copy.stem.rpartition(".") for copy in (folder / "backups").glob("[!.~]*.json"))
        return {stem for stem, _, age in named if age in _LATEST + _DAILY}
    return set()


def back_up(path: Path, data: bytes | None = None) -> None:
    """Back up a file known to be sound, or `data` in its place. Errors are ignored, so that play can go on."""
    latest = _copies(path, _LATEST)
    with suppress(OSError, NotSaved):
        data = data or path.read_bytes()
        if latest[0].exists() and latest[0].read_bytes() == data:
            return
        fresh = _copies(path, ("new",))[0]
        for written in (path, fresh):
            for left_by_a_crash in written.parent.glob(f".{glob.escape(written.name)}.*.tmp"):
                left_by_a_crash.unlink()
        # Written before any older copy goes, so that a full disk costs none.
        write_whole(fresh, data)
        if latest[0].exists() and date.fromtimestamp(latest[0].stat().st_mtime) != date.today():
            _keep_for_its_day(latest[0], _copies(path, _DAILY))
        _roll([fresh, *latest])


def _keep_for_its_day(copy: Path, daily: list[Path]) -> None:
    """It stays among the latest too, so that those have no gap and are always the newest."""
    taken = copy.stat().st_mtime_ns
    _roll(daily)
    write_whole(daily[0], copy.read_bytes())
    os.utime(daily[0], ns=(taken, taken))


def _roll(copies: list[Path]) -> None:
    for newer, older in reversed(list(pairwise(copies))):
        if newer.exists():
            move(newer, older)


def keep_only_latest(path: Path) -> None:
    with suppress(OSError):
        for copy, _ in backups_of(path)[1:]:
            copy.unlink()


def move_with_backups(path: Path, target: Path) -> None:
    """Backups left behind would look like those of a file that has gone missing."""
    _move_backups(path, target)
    move(path, target)


def _move_backups(path: Path, target: Path) -> None:
    for copy, moved in zip(_copies(path), _copies(target), strict=True):
        with suppress(OSError, NotSaved):
            if copy.exists():
                move(copy, moved)


def set_aside(path: Path, *, with_backups: bool = False) -> Path:
    """Move a file, byte for byte, to where nothing will write over it."""
    names = (numbered(f"{path.stem}.{date.today()}", number) + path.suffix for number in count(1))
    target = next(free for name in names if not (free := path.parent / "set-aside" / name).exists())
    if path.exists():
        move(path, target)
    if with_backups:
        _move_backups(path, target)
    return target


def put_back(path: Path, data: bytes) -> Path | None:
    """Make `data` the file. Returns where the file that it replaces went."""
    fresh = _copies(path, ("new",))[0]
    write_whole(fresh, data)
    aside = set_aside(path) if path.exists() else None
    move(fresh, path)
    return aside
