"""Textual's pilot sleeps at least 40 ms for each key, in case the app has more to do. This asks the event loop."""

import asyncio
from weakref import WeakSet

import textual.app
import textual.pilot
import textual.screen
from textual._wait import SLEEP_GRANULARITY, wait_for_idle

_on_threads = WeakSet()
_run_in_executor = asyncio.BaseEventLoop.run_in_executor


def _noted_on_a_thread(loop, *job):
    _on_threads.add(future := _run_in_executor(loop, *job))
    return future


async def _wait_for_idle(min_sleep=SLEEP_GRANULARITY, max_sleep=1):
    """Return once Textual's sleep could change nothing: no callback is ready, no timer is near and no thread works."""
    loop = asyncio.get_running_loop()
    start = last_busy = loop.time()
    while loop.time() < start + max_sleep:
        await asyncio.sleep(0)
        if loop._ready:
            last_busy = loop.time()
        elif any(not future.done() and future.get_loop() is loop for future in _on_threads):
            return await wait_for_idle(min_sleep, max_sleep)
        elif any(not timer.cancelled() and timer.when() < last_busy + SLEEP_GRANULARITY for timer in loop._scheduled):
            await asyncio.sleep(0.001)
        else:
            break
    return None


def install(patch):
    patch.setattr(asyncio.BaseEventLoop, "run_in_executor", _noted_on_a_thread)
    patch.setattr(textual.app, "wait_for_idle", _wait_for_idle)
    patch.setattr(textual.pilot, "wait_for_idle", _wait_for_idle)
    # Nobody is watching, so a repaint need not wait for the next frame.
    patch.setattr(textual.screen, "UPDATE_PERIOD", 0.001)
