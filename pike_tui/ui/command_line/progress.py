"""A progress bar for a command that takes long."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from pike_tui.common.progress import watched_by

QUICK = 0.5
"""Seconds. A command that is over by then shows no bar."""


@contextmanager
def showing_progress() -> Iterator[None]:
    """Draw a bar on standard error, if that is a terminal. The bar is removed each time that it fills."""
    if not sys.stderr.isatty():
        yield
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(" of ")
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, started = bar.add_task(""), time.monotonic()

    def hide() -> None:
        if bar.live.is_started:
            bar.stop()

    def report(doing: str, done: int, total: int) -> None:
        if done == total:
            hide()
        elif time.monotonic() - started >= QUICK:
            bar.update(task, description=doing, completed=done, total=total)
            bar.start()

    try:
        with watched_by(report):
            yield
    finally:
        hide()
