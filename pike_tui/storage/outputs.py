"""Writing to a place that the user named, which may be a link, a device or a pipe."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from pike_tui.storage.files import NotSaved, write_whole

_OWN_STREAMS = (1, 2)
"""The descriptors of standard output and standard error."""


def _own_stream(path: Path) -> int | None:
    """Which of pike's own streams it is. A shell may have pointed that at a plain file."""
    for descriptor in _OWN_STREAMS:
        with suppress(OSError, ValueError):
            found = path.stat()
            # Windows gives every device and pipe the number 0.
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def is_stream(path: Path) -> bool:
    """Whether it is something like /dev/stdout, /dev/null or a pipe, which is written into and never replaced."""
    try:
        mode = path.stat().st_mode
    except (OSError, ValueError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)) or _own_stream(path) is not None


def write_output(path: Path, data: bytes | list[bytes]) -> None:
    """As `write_whole`, but whatever is at `path` stays what it is, and only gets new contents."""
    own = _own_stream(path)
    try:
        if is_stream(path) or _names(path) > 1:
            with open(own or path, "wb", closefd=not own) as file:
                file.writelines(data if isinstance(data, list) else [data])
            return
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
    except OSError as error:
        # As for anything printed, a reader that has seen enough is no fault.
        if own and isinstance(error, BrokenPipeError):
            raise
        raise NotSaved(path, error) from error
    write_whole(path.resolve() if path.is_symlink() else path, data)


def _names(path: Path) -> int:
    """How many hard links a file has."""
    try:
        return path.stat().st_nlink
    except FileNotFoundError:
        return 0
