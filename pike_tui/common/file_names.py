"""Ids that name files. One that comes from inside a file must never be a path, on any system."""

import re
import secrets

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted

DEVICE = r"(?i:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)"
"""Windows takes these for devices, in any folder and with any extension."""

PLAIN_ID = re.compile(rf"(?!{DEVICE})[0-9a-z-]{{1,64}}")
"""What pike itself gives a league, a match or a result."""
_FILE_NAME = re.compile(rf"(?!{DEVICE})[^/\\:\x00-\x1f]+")
_MOST_BYTES = 200
_TWIN = "-twin-"


def file_name(stem: str) -> str:
    """The file of a league or a match. A copy made by hand may have any name that stays in its folder."""
    if not _FILE_NAME.fullmatch(stem) or len(stem.encode(errors="replace")) > _MOST_BYTES:
        raise PikeError(f"{quoted(stem)} cannot be the name of a league's or a match's file")
    return f"{stem}.json"


def twin_id(match_id: str) -> str:
    """An id for a second version of a match. It shows which match that is, so that a league counts only one."""
    return f"{original_id(match_id)}{_TWIN}{secrets.token_hex(3)}"


def original_id(match_id: str) -> str:
    """The same for a match and all its twins. It is cut to leave room for a twin's ending."""
    return match_id.partition(_TWIN)[0][:52]


def numbered(stem: str, number: int) -> str:
    """The first file of a name has no number: `report`, `report-2`, `report-3`."""
    return f"{stem}-{number}" if number > 1 else stem
