"""Caches of what is worked out about one board. They would otherwise keep an evening's boards in memory."""

from typing import Protocol, TypeVar


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


C = TypeVar("C", bound=_Cache)
_caches: list[_Cache] = []


def until_match_closes(cache: C) -> C:
    """Put it above an `lru_cache`."""
    _caches.append(cache)
    return cache


def clear_match_caches() -> None:
    for cache in _caches:
        cache.cache_clear()
