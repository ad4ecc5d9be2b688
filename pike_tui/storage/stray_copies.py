"""Telling a league's file from a copy of it that a sync tool, or a person, left in the same folder."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pike_tui.common.errors import PikeError
from pike_tui.storage.files import SafeStorage, Stamp, stamp


class _Label(NamedTuple):
    """What a file is called, and what it says inside about its league."""

    stem: str
    id: str
    name: str


@lru_cache(maxsize=256)
def _label(path: Path, _version: Stamp | None) -> _Label | None:
    with suppress(PikeError):
        for fields in (SafeStorage(path).read() or {}).get("league", {}).values():
            return _Label(path.stem, str(fields.get("id") or path.stem), str(fields.get("name")))
    return None


def _is_copy(copy: _Label, original: _Label) -> bool:
    if copy.id in (original.stem, original.id):
        return True
    # Saving a copy puts its file's name inside it as its id. Every sync tool adds to the end of a name.
    related = copy.stem.startswith(original.stem) or original.stem.startswith(copy.id)
    return related and copy.name == original.name


def find_copies(paths: Iterable[Path]) -> dict[str, str]:
    """For each copy's stem, its original's. If the original is missing or unreadable, the first copy stands for it."""
    labels = [label for path in paths if (label := _label(path, stamp(path)))]
    labels.sort(key=lambda label: (label.id != label.stem, len(label.stem), label.stem))
    originals: list[_Label] = []
    copies = {}
    for label in labels:
        if original := next((one for one in originals if _is_copy(label, one)), None):
            copies[label.stem] = original.stem
        else:
            originals.append(label)
    return copies
