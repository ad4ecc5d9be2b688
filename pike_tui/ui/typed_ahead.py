"""Keys, clicks and pastes take turns, so that typing ahead does the same as typing slowly.

Textual sends each event to whatever has the focus as it arrives. The one before may still be on its way to a binding
that moves the focus, or opens or closes a screen.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen

_PATIENCE = 10
"""Seconds. After that the next key goes ahead, so that an ever busy screen cannot lock the keyboard."""
_PAGE_KEYS = ("pageup", "pagedown")
_PALETTE_KEYS = ("enter", "up", "down", *_PAGE_KEYS)


def _turns_a_page(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.key in _PAGE_KEYS


class TypedAhead:
    """Holds each input event until the app has done all that follows from the one before.

    A click or a page key also waits for the layout. Textual's lists crash on a page key until they have a size.
    """

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._held: deque[events.Event] = deque()
        self._released: events.Event | None = None
        self._ready: Screen[object] | None = None
        """The screen that was in front when the app last came to rest."""
        self.busy = False

    def admits(self, event: events.Event) -> bool:
        """An event that is not admitted now will be posted to the app again in its turn."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded or event is self._released:
            return True
        if isinstance(event, events.MouseMove) and not self.busy:
            return True
        at_rest = not self.busy and self._app.screen is self._ready
        at_once = at_rest and not (self._awaits_search(event) or _turns_a_page(event))
        if not at_once:
            self._held.append(event)
        if not self.busy:
            self.busy = True
            # Given a coroutine, a worker that quitting cancels before it starts leaves a warning on the terminal.
            self._app.run_worker(self._release, name="typed ahead")  # type: ignore[arg-type]
        return at_once

    async def _release(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    await self._come_to_rest()
                    while self._held and self._awaits_search(self._held[0]):
                        await asyncio.sleep(0.01)
                        await self._come_to_rest()
                    if self._held and (isinstance(self._held[0], events.MouseDown) or _turns_a_page(self._held[0])):
                        await self._laid_out()
            if not self._held:
                break
            self._released = self._held.popleft()
            self._app.post_message(self._released)
        self._ready, self.busy = self._app.screen, False

    async def _laid_out(self) -> None:
        while True:
            # The app's own wait_for_refresh works only under Textual's test driver.
            refreshed = asyncio.Event()
            self._app.call_after_refresh(refreshed.set)
            await refreshed.wait()
            # While updates are batched, the callback runs before any layout. Textual has no public way to tell.
            if not self._app._batch_count:
                return
            await asyncio.sleep(0.01)

    def _awaits_search(self, event: events.Event) -> bool:
        """The command palette searches in a worker, and must not choose from the last search's list."""
        if not isinstance(event, events.Key) or event.key not in _PALETTE_KEYS:
            return False
        screen = self._app.screen
        return screen.id == "--command-palette" and any(worker.node is screen for worker in self._app.workers)

    async def _come_to_rest(self) -> None:
        """Wait until the app and its screens have no message left to handle."""
        app = self._app
        while True:
            while self._messages_wait():
                await asyncio.sleep(0)
            # An empty queue may hide a handler that is waiting, as for a screen to mount. A callback runs after it.
            stack = app.screen_stack
            # Waking a covered screen repaints all of the one in front, so do that only after a change of screen.
            for pump in (*(stack[-1:] if app.screen is self._ready else stack), app):
                reached = asyncio.Event()
                if pump.call_later(reached.set):
                    await reached.wait()
            if stack == app.screen_stack and not self._messages_wait():
                return

    def _messages_wait(self) -> bool:
        app = self._app
        pumps: list[MessagePump] = [app, *app.screen_stack, *app.screen.walk_children()]
        return any(pump.message_queue_size for pump in pumps if pump.is_running)
