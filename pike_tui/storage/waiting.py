"""Locks that are worth waiting for, and a way for a screen to take them without freezing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pike_tui.storage.files import Busy, lock

PATIENCE = 20
"""Seconds to wait for another copy of pike."""
_this_thread = threading.local()


class WouldWait(Exception):
    """The file is locked. This is no `PikeError`, so it passes the code that shows errors to players."""

    def __init__(self, path: Path) -> None:
        self.path = path


@contextmanager
def without_waiting() -> Iterator[None]:
    """In this block and on this thread, `locked_patiently` raises `WouldWait` where it would have waited."""
    before, _this_thread.may_wait = getattr(_this_thread, "may_wait", True), False
    try:
        yield
    finally:
        _this_thread.may_wait = before


@contextmanager
def locked_patiently(path: Path, busy: str) -> Iterator[None]:
    may_wait = getattr(_this_thread, "may_wait", True)
    try:
        held = lock(path, busy, PATIENCE if may_wait else 0)
    except Busy as error:
        if may_wait:
            raise
        raise WouldWait(path) from error
    try:
        yield
    finally:
        held.release()
