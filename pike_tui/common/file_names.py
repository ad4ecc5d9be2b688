"""Ids that name files. One that comes from inside a file must never be a path, on any system."""

import re

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted

DEVICE = r"(?i:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)"
"""Windows takes these for devices, in any folder and with any extension."""

PLAIN_ID = re.compile(rf"(?!{DEVICE})[0-9a-z-]{{1,64}}")
"""What pike itself gives a league, a match or a result."""
_FILE_NAME = re.compile(rf"(?!{DEVICE})[^/\\:\x00-\x1f]+")
_MOST_BYTES = 200


def file_name(stem: str) -> str:
    """The file of a league or a match. A copy made by hand may have any name that stays in its folder."""
    if not _FILE_NAME.fullmatch(stem) or len(stem.encode(errors="replace")) > _MOST_BYTES:
        raise PikeError(f"{quoted(stem)} cannot be the name of a league's or a match's file")
    return f"{stem}.json"


def numbered(stem: str, number: int) -> str:
    """The first file of a name has no number: `report`, `report-2`, `report-3`."""
    return f"{stem}-{number}" if number > 1 else stem
