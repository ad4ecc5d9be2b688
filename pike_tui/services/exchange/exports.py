"""Files that a user takes away: what to call them, and writing them."""

import os
import re
from itertools import count
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import DEVICE, numbered
from pike_tui.common.shells import with_home
from pike_tui.common.text import printable
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import quote
from pike_tui.services.play.scripts import export_script, ruleset_beside
from pike_tui.services.play.session import MatchSession

# Four sides' names, at four bytes a letter, must still fit in a file name.
_SIDE_BYTES = 40
_STEM_BYTES = 200


def file_stem(name: str) -> str:
    """A name as part of a file name that any system takes. It is empty if the name has no letters or digits."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def taken(path: Path) -> bool:
    return os.path.lexists(path)


def usual_folder() -> Path:
    """Where pike was started, unless that folder has gone."""
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


def suggested_name(session: MatchSession, suffix: str, folder: Path) -> str:
    """A file name made of the sides and the day."""
    sides = [clipped(side.name, _SIDE_BYTES) or side.id.lower() for side in session.match.state.sides.values()]
    return unused_file_name(f"{'-v-'.join(sides)}-{session.info.started:%Y-%m-%d}", suffix, folder)


def clipped(name: str, size: int) -> str:
    return file_stem(name).encode()[:size].decode(errors="ignore").strip("-")


def safe_stem(name: str, otherwise: str) -> str:
    """`name` as a file name with no extension. `otherwise` stands in for one that is empty or reserved."""
    stem = clipped(name, _STEM_BYTES) or otherwise
    return f"{otherwise}-{stem}" if re.fullmatch(DEVICE, stem) else stem


def unused_file_name(stem: str, suffix: str, folder: Path) -> str:
    """A safe file name, numbered if `folder` already has a file of that name."""
    stem = safe_stem(stem, "pike")
    paths = (folder / f"{numbered(stem, number)}{suffix}" for number in count(1))
    return next(path.name for path in paths if not in_the_way(path))


def destination(typed: str, folder: Path, usual: str) -> Path:
    """The file that a typed name means, from `folder`. A folder gets the `usual` name inside it."""
    typed = typed.strip().strip('"')
    if not printable(typed):
        raise PikeError("Type a name for the file")
    path = folder / with_home(typed)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return path / usual
    parent = path if typed.endswith(("/", os.sep)) else path.parent
    if not os.path.isdir(parent):  # noqa: PTH112
        raise PikeError(f"There is no folder {parent}")
    return path if path.suffix else path.with_suffix(Path(usual).suffix)


def in_the_way(path: Path) -> list[Path]:
    """The files that an export to `path` could replace: itself, and a script's ruleset."""
    beside = [] if path.suffix in (".txt", ".md", ".html", ".pdf") else [ruleset_beside(path)]
    return [file for file in (path, *beside) if taken(file)]


def save_notation(match: Match, path: Path) -> list[Path]:
    """The files written: the script, and its ruleset if that is not a built-in one."""
    export_script(match, path)
    beside = ruleset_beside(path)
    named = f"ruleset {quote(beside.name)}" in path.read_text(encoding="utf-8").splitlines()
    return [path, beside] if named else [path]
