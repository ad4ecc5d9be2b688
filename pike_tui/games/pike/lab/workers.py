"""Numbered jobs, shared out among processes that never outlive the one that asked."""

import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from pike_tui.common.errors import PikeError
from pike_tui.common.processes import follow_parent

T = TypeVar("T")
_MOST_ON_WINDOWS = 61

_own: list[tuple[Callable[[Iterable[int]], Any], Event]] = []
"""A worker's one copy of the job, so that what it has measured is kept from batch to batch."""


def share_out(job: Callable[[Iterable[int]], T], batches: Sequence[range], cores: int) -> Generator[T, None, None]:
    """Each batch's result, in order. Closing it stops the rest."""
    if cores <= 1:
        yield from map(job, batches)
        return
    # Spawned, because forking a process that has threads is not safe.
    context = get_context("spawn")
    # The first lock starts a process that is handed stderr, and a full-screen app's stand-in for that is no file.
    with redirect_stderr(sys.__stderr__):
        stop = context.Event()
    cores = min(cores, _MOST_ON_WINDOWS) if sys.platform == "win32" else cores
    pool = ProcessPoolExecutor(cores, context, _begin, (job, stop))
    try:
        with _uninterrupted():
            results = pool.map(_work, batches)
        yield from results
    except BrokenExecutor as error:
        raise PikeError("A process that was playing matches has been stopped from outside. Run them again") from error
    finally:
        with _uninterrupted():
            stop.set()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until this is over. Workers started meanwhile never hear it, even while they load."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(job: Callable[[Iterable[int]], Any], stop: Event) -> None:
    follow_parent()
    _own[:] = [(job, stop)]


def _work(batch: range) -> Any:
    job, stop = _own[0]
    return job(number for number in batch if not stop.is_set())
