"""Input with no pause in it, as a terminal hands over what was typed ahead."""

import asyncio

from textual import events
from textual.keys import _character_to_key

_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t"}


def key(name):
    if len(name) == 1:
        return events.Key(_character_to_key(name), name)
    return events.Key(name, _CHARACTERS.get(name))


async def burst(app, *inputs):
    """Post keys, by name, and other events. Return when the last has been handled, or the app has stopped."""
    for one in inputs:
        event = key(one) if isinstance(one, str) else one
        # As from the terminal: a message stops bubbling at its sender.
        app.post_message(event.set_sender(app))
    async with asyncio.timeout(120):
        while app.return_code is None and (app.message_queue_size or app.typed_ahead.busy):
            await asyncio.sleep(0.002)
