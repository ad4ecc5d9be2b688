"""Closing the app in good order when the system asks it to, or its terminal goes away."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from textual.app import App

_GRACE = 10
"""Seconds that the app has to close. After that the process ends anyway: a match is saved at every answer."""


@contextmanager
def closing_on_signals(app: App[None]) -> Iterator[None]:
    """The app exits without asking, with the status that a shell gives for the signal."""
    if sys.platform == "win32":
        yield
        return

    def close(number: int, _frame: object) -> None:
        if not os.isatty(0):
            # Textual's writer dies on a terminal that has hung up, and the app would wait for it for ever.
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        signal.alarm(_GRACE)
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            # The app has not taken the terminal yet, or has given it back.
            sys.exit(128 + number)
        loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

    before = {number: signal.signal(number, close) for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
