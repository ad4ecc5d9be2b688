"""Running a long job off the screen's thread, with a bar that shows how far it has got."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import ProgressBar, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.progress import watched_by
from pike_tui.storage.waiting import WouldWait, without_waiting
from pike_tui.ui.dialogs.questions import Dialog, Waiting
from pike_tui.ui.page import show_error

T = TypeVar("T")

QUICK = 0.3
"""Seconds. A job that is over by then shows no dialog."""


class _Stopped(Exception):
    """Raised in a job to stop it. It is not a `PikeError`, so that the job's own error handling does not catch it."""


class _Job(Generic[T]):
    def __init__(self, run: Callable[[], T], *, may_stop: bool) -> None:
        self.may_stop, self.stop_wanted = may_stop, False
        self.progress = ("Starting", 0, 0)
        thread = ThreadPoolExecutor(1)
        self.outcome: Future[T] = thread.submit(self._run, run)
        thread.shutdown(wait=False)

    def _run(self, run: Callable[[], T]) -> T:
        with without_waiting(), watched_by(self._report):
            return run()

    def _report(self, doing: str, done: int, total: int) -> None:
        self.progress = doing, done, total
        if self.may_stop and self.stop_wanted and done < total:
            raise _Stopped


class Working(Dialog[None]):
    DEFAULT_CSS = "Working ProgressBar, Working Bar { width: 1fr; }"
    BINDINGS = [Binding("escape", "stop", "Stop")]

    def __init__(self, title: str, job: _Job[Any]) -> None:
        super().__init__(title)
        self._job = job

    def compose(self) -> ComposeResult:
        with self.frame("esc stops" if self._job.may_stop else ""):
            yield Static(id="doing")
            yield ProgressBar(show_eta=False)

    def on_mount(self) -> None:
        self._follow()

    @work
    async def _follow(self) -> None:
        while not (self._job.outcome.done() and self.is_active):
            doing, done, total = self._job.progress
            self.query_one("#doing", Static).update(Content(f"{doing}: {done:,} of {total:,}" if total else doing))
            self.query_one(ProgressBar).update(total=total or None, progress=done)
            await asyncio.sleep(0.1)
        self.dismiss()

    def action_stop(self) -> None:
        self._job.stop_wanted = True

    def on_unmount(self) -> None:
        self.action_stop()


def with_progress(
    app: App[Any],
    title: str,
    run: Callable[[], T],
    then: Callable[[T], object],
    failed: Callable[[PikeError], object] | None = None,
    *,
    may_stop: bool = False,
    after_stop: str = "Nothing was changed.",
) -> None:
    """Like `when_unlocked`, for a job that may be long. `run` is on a thread, so it must not touch a screen.

    Its result goes to `then`. An error goes to `failed`, or else is shown as a notice. With `may_stop`, Escape raises
    an exception in the job at its next step. Allow that only if the job would then leave nothing half done.
    """

    def finish(_: None = None) -> None:
        try:
            then(job.outcome.result())
        except WouldWait as held:
            app.push_screen(Waiting(held.path), waited)
        except _Stopped:
            app.notify(f"Stopped. {after_stop}")
        except PikeError as error:
            if failed:
                failed(error)
            else:
                show_error(app, error)

    def waited(free: bool | None) -> None:
        if free:
            with_progress(app, title, run, then, failed, may_stop=may_stop, after_stop=after_stop)

    job = _Job(run, may_stop=may_stop)
    if wait([job.outcome], QUICK).done:
        finish()
    else:
        app.push_screen(Working(title, job), finish)
