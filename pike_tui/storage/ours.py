"""Telling pike's own files from what systems, sync tools and people leave in its folders."""

import re
from contextlib import suppress
from pathlib import Path

from pike_tui.storage.backups import backups_of

_GIVEN_ID = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-z-]+")
_OPENING = b'{"about":{"1":{"format":'
_NOT_TEXT = b" \t\r\n\x00\xef\xbb\xbf\xff\xfe"
"""What an editor may have added to the opening: spaces, a byte-order mark, or the zeros of UTF-16."""


def visible(folder: Path, pattern: str) -> list[Path]:
    """A Mac's `._` files, editors' lock files and half-synced files all start with a dot or a tilde."""
    with suppress(OSError):
        return sorted(path for path in folder.glob(pattern) if not path.name.startswith((".", "~")))
    return []


def our_files(folder: Path) -> list[Path]:
    """The saved files in a folder, sound or not. One with a name that pike gave is never opened to find out."""
    return [path for path in visible(folder, "*.json") if _GIVEN_ID.fullmatch(path.stem) or _looks_ours(path)]


def _looks_ours(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            opening = file.read(400).translate(None, _NOT_TEXT)
    except OSError:
        return True
    # One that is cut short has only the first part of the opening, or nothing.
    return _OPENING.startswith(opening[: len(_OPENING)]) or bool(backups_of(path))
