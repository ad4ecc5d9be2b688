"""A folder that pike shares with its user's own files. A manifest says which files pike wrote, and what was in them."""

import os
import stat
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.reading import read_bytes, read_text
from pike_tui.common.text import listed
from pike_tui.storage.files import write_whole

MANIFEST = ".pike-site.json"
_MOST_NAMED = 3


class _Manifest(msgspec.Struct):
    files: dict[str, list[str]]
    """Each file's fingerprint. While a file is being replaced, it has both the old and the new."""


class Update(NamedTuple):
    written: int
    removed: int
    kept: list[str]
    """Files that are no longer wanted, but that someone has changed."""


def _fingerprint(data: bytes) -> str:
    # Git and FTP change line endings.
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _found(path: Path) -> str | None:
    """The fingerprint of a plain file. It is empty for a link, a folder or the like, and None if nothing is there."""
    try:
        plain = stat.S_ISREG(path.lstat().st_mode)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise PikeError(f"Cannot read {path}: {error.strerror}") from error
    return _fingerprint(read_bytes(path)) if plain else ""


class WrittenFolder:
    def __init__(self, path: Path, could_be_ours: Callable[[str], bool]) -> None:
        """Anyone can edit the manifest, so an entry counts only if its name passes `could_be_ours`."""
        self.path = path
        self._check_place()
        self._ours = {name: known for name, known in self._read_manifest().items() if could_be_ours(name)}

    def _refusal(self, why: str) -> PikeError:
        return PikeError(f"Cannot write to {self.path}: {why}")

    def _check_place(self) -> None:
        nearest = next((place for place in (self.path, *self.path.parents) if os.path.lexists(place)), self.path)
        if not os.path.isdir(nearest):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
            raise self._refusal(f"{'it' if nearest == self.path else nearest} is a file, not a folder")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise self._refusal("permission denied")

    def _read_manifest(self) -> dict[str, list[str]]:
        path = self.path / MANIFEST
        if (found := _found(path)) is None:
            return {}
        try:
            return msgspec.json.decode(read_text(path) if found else "", type=_Manifest).files
        except (msgspec.DecodeError, RecursionError) as error:
            why = f"{MANIFEST}, the list of what pike wrote there, is damaged. Choose a new folder, or empty this one"
            raise self._refusal(why) from error

    def _write_manifest(self, files: dict[str, list[str]]) -> None:
        if files != self._ours:
            write_whole(
                self.path / MANIFEST, msgspec.json.format(msgspec.json.encode(_Manifest(files), order="sorted"))
            )
            self._ours = files

    def update(self, files: Mapping[str, bytes]) -> Update:
        """Make these pike's files in the folder. If anyone else's is in the way, nothing is changed."""
        wanted = {name: _fingerprint(data) for name, data in files.items()}
        found = {name: there for name in {*files, *self._ours} if (there := _found(self.path / name)) is not None}
        ours = {name for name, there in found.items() if there and there in self._ours.get(name, ())}
        changing = [name for name in files if found.get(name) != wanted[name]]
        if blocked := [name for name in changing if name in found and name not in ours]:
            raise self._refusal(_in_the_way(blocked))
        # The manifest goes first, so that a run which is cut short leaves no file that the next would not know.
        self._write_manifest(self._ours | {name: [*self._ours.get(name, ()), wanted[name]] for name in changing})
        for name in changing:
            write_whole(self.path / name, files[name])
        for name in (unwanted := ours - files.keys()):
            try:
                (self.path / name).unlink(missing_ok=True)
            except OSError as error:
                raise PikeError(f"Cannot remove {self.path / name}: {error.strerror}") from error
        self._write_manifest({name: [fingerprint] for name, fingerprint in wanted.items()})
        return Update(len(changing), len(unwanted), sorted(found.keys() - files.keys() - ours))


def _in_the_way(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    verb, them = ("is", "it") if len(names) == 1 else ("are", "them")
    return (
        f"{listed([*names[:_MOST_NAMED], *more])} {verb} in the way: pike did not write {them}, or someone has changed "
        f"{them} since. Move {them}, or choose another folder. Nothing was changed"
    )
