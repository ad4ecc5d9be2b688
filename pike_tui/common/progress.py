"""How far a long job has got, for whoever started it to show."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Watcher = Callable[[str, int, int], None]
"""Is told what is being done, how many steps of it are finished, and how many there are."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """In this block and on this thread, `watched` reports to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def watched(doing: str, items: Collection[T]) -> Iterator[T]:
    """Each item in turn, with a report before each and after the last."""
    watcher = _watcher.get() or (lambda doing, done, total: None)
    for done, item in enumerate(items):
        watcher(doing, done, len(items))
        yield item
    watcher(doing, len(items), len(items))
