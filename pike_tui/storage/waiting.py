"""Locks that are worth waiting for, and a way for a screen to take them without freezing."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pike_tui.storage.files import Busy, lock

PATIENCE = 20
"""Seconds to wait for another copy of pike."""
BRIEFLY = 3
"""Seconds. It is enough for another copy to finish saving, and short enough to sit through."""
_this_thread = threading.local()


class WouldWait(Exception):
    """The file is locked. This is no `PikeError`, so it passes the code that shows errors to players."""

    def __init__(self, path: Path) -> None:
        self.path = path


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """In this block and on this thread, `locked_patiently` raises `WouldWait` where it would have waited longer."""
    before, _this_thread.limit = getattr(_this_thread, "limit", None), seconds
    try:
        yield
    finally:
        _this_thread.limit = before


def without_waiting() -> AbstractContextManager[None]:
    return waiting_at_most(0)


@contextmanager
def locked_patiently(path: Path, busy: str) -> Iterator[None]:
    limit = getattr(_this_thread, "limit", None)
    try:
        held = lock(path, busy, PATIENCE if limit is None else limit)
    except Busy as error:
        if limit is None:
            raise
        raise WouldWait(path) from error
    try:
        yield
    finally:
        held.release()
