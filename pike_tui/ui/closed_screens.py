"""Giving back the memory of screens that have closed. A tracker holds about 10 MB."""

import gc
from typing import Any

from textual._styles_cache import StylesCache
from textual.app import App
from textual.timer import Timer

DELAY = 0.5
"""Seconds, so that the next screen is drawn first."""


class ClosedScreens:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._timer: Timer | None = None

    def free_soon(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._app.set_timer(DELAY, free)


def free() -> None:
    # This cache of Textual's keeps every line that its last thousand widgets drew.
    StylesCache.get_inner_outer.cache_clear()
    # A screen has reference cycles, so only the garbage collector can free it, and pike lets that run seldom.
    gc.collect()
