"""Reading a file's bytes and text, however it was saved."""

import os
from pathlib import Path

from pike_tui.common.encodings import decode
from pike_tui.common.errors import PikeError

FILE_LIMIT = 20_000_000


def read_bytes(path: Path, limit: int = FILE_LIMIT) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so what is read is measured too.
            size = os.fstat(file.fileno()).st_size
            data = file.read(limit + 1) if size <= limit else b""
    except (OSError, ValueError) as error:
        raise PikeError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if max(size, len(data)) > limit:
        raise PikeError(f"Cannot read {path}: it is over {limit / 1_000_000:g} MB")
    return data


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    try:
        return decode(read_bytes(path, limit), str(path))
    except ValueError as error:
        raise PikeError(f"Cannot read {path}: it is not a text file") from error
