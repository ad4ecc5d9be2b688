"""Sparing the tests what Textual does for a person's eyes, and its sleeps. Check it after upgrading Textual."""

import asyncio
from weakref import WeakSet

import textual.app
import textual.constants
import textual.pilot
import textual.screen
from textual._compositor import Compositor
from textual._wait import SLEEP_GRANULARITY, wait_for_idle
from textual.css.stylesheet import Stylesheet

_on_threads = WeakSet()
_run_in_executor = asyncio.BaseEventLoop.run_in_executor
_parsed = {}
_parse_rules = Stylesheet._parse_rules
_render_update = Compositor.render_update


def _noted_on_a_thread(loop, *job):
    _on_threads.add(future := _run_in_executor(loop, *job))
    return future


async def _wait_for_idle(min_sleep=SLEEP_GRANULARITY, max_sleep=1):
    """Textual's pilot sleeps at least 40 ms for each key, in case the app has more to do.

    This returns once a sleep could change nothing: no callback is ready, no timer is near and no thread works.
    """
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


def _parsed_once(stylesheet, *source, **how):
    key = (*source, *how.items(), *stylesheet._variables.items())
    if key not in _parsed:
        _parsed[key] = _parse_rules(stylesheet, *source, **how)
    return _parsed[key]


def _painted_if_asked(compositor, full=False, **how):
    if full:
        return _render_update(compositor, full, **how)
    compositor._dirty_regions.clear()
    return None


def paint_only_what_is_read(patch):
    """With no terminal, Textual paints every frame and throws it away."""
    patch.setattr(Compositor, "render_update", _painted_if_asked)


def install(patch):
    patch.setattr(Stylesheet, "_parse_rules", _parsed_once)
    patch.setattr(textual.constants, "TEXTUAL_ANIMATIONS", "none")
    patch.setattr(asyncio.BaseEventLoop, "run_in_executor", _noted_on_a_thread)
    patch.setattr(textual.app, "wait_for_idle", _wait_for_idle)
    patch.setattr(textual.pilot, "wait_for_idle", _wait_for_idle)
    # Nobody is watching, so a repaint need not wait for the next frame.
    patch.setattr(textual.screen, "UPDATE_PERIOD", 0.004)
