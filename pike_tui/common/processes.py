"""Work that is done in another process."""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import redirect_stderr
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from pike_tui.common.errors import PikeError

T = TypeVar("T")


def in_own_process(job: Callable[[], T]) -> T:
    """The process ends with the job, which gives back all the memory that it took."""
    # The first lock starts a process that is handed stderr, and a full-screen app's stand-in for that is no file.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(1, get_context("spawn"), follow_parent)
    with pool:
        try:
            return pool.submit(job).result()
        except BrokenExecutor as error:
            raise PikeError("The process that was doing this has been stopped from outside. Try again") from error


def follow_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
