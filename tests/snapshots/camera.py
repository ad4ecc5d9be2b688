"""Pressing keys in the app and reading its screen, with the same result on every run and every machine."""

import asyncio
import os
import random
import secrets
import socket
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
import time_machine
from textual.widgets import Input

from tests.snapshots.snapshot import cells
from tests.ui.bursts import burst

NOW = datetime(2025, 9, 30, 19, 30)
"""In local time, which is what the screens show."""
SEED = 3
FOLDER = Path("..")
"""The scratch folder, as seen from "work" inside it. Screens show paths, so the app is given only relative ones."""
_ATTRIBUTES = ("bold", "dim", "italic", "underline", "strike", "reverse", "blink")


class Step(NamedTuple):
    """Keys to press, words that must then be on screen, and the name of the snapshot or picture to take."""

    keys: str
    shows: str
    name: str


@contextmanager
def steady(folder, first_id=0):
    """Fix the clock, the dice, the ids, the links, the paths and the environment. Nothing of pike's own is patched."""
    (work := folder / "work").mkdir(exist_ok=True)
    reseed, ids = random.Random.seed, count(first_id)
    with pytest.MonkeyPatch.context() as patch, time_machine.travel(NOW.timestamp(), tick=False):
        patch.chdir(work)
        patch.setattr(Path, "cwd", lambda: FOLDER / "work")
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("LC_ALL", "C")
        # One seed for all, so that it does not matter how many generators the app makes, or in what order.
        patch.setattr(random.Random, "seed", lambda self, a=None: reseed(self, SEED if a is None else a))
        random.seed(SEED)
        patch.setattr(secrets, "token_hex", lambda size: next(ids).to_bytes(size).hex())
        patch.setattr(secrets, "choice", random.Random().choice)
        patch.setattr(socket, "create_server", _AnyFreePort)
        yield


class _AnyFreePort(socket.socket):
    """It listens on this machine alone, wherever there is room, and claims the usual port on a home network."""

    def __init__(self, address):
        super().__init__()
        self.bind(("127.0.0.1", 0))
        self.listen()
        self.getsockname = lambda: ("192.168.1.20", address[1])


def backdate(folder):
    """Files get their times from the system, not from Python's clock. Put them a minute apart, in order of name."""
    for minutes, path in enumerate(sorted(folder.rglob("*.*"), reverse=True)):
        moment = NOW.timestamp() - 60 * minutes
        os.utime(path, (moment, moment))


class Camera:
    def __init__(self, pilot):
        self._pilot, self.app = pilot, pilot.app

    async def press(self, keys):
        """Press keys that are given with spaces between. Returns the rows of cells that the screen settles on."""
        await burst(self.app, *keys.split())
        before = None
        async with asyncio.timeout(120):
            while True:
                for field in self.app.screen.query(Input):
                    field.cursor_blink = False
                await self._pilot.pause(0)
                rows = None if self._busy() else self._rows()
                if rows and rows == before:
                    return rows
                before = rows

    def _busy(self):
        screen = self.app.screen
        # Textual has no public way to tell that a layout or a repaint is due.
        due = self.app._batch_count or screen._layout_required or screen._dirty_widgets or screen._callbacks
        # The bots' worker lasts as long as its tracker, and is idle while play waits for a person.
        working = any(worker.name != "bots" or worker.node.session.view().to_play for worker in self.app.workers)
        return due or working or any(node.message_queue_size for node in screen.walk_children(with_self=True))

    def _rows(self):
        # As export_screenshot does it, so that the screen behind a dialog is drawn too.
        update = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [[cell for strip in line for segment in strip for cell in _cells(segment)] for line in update.strips]


def _cells(segment):
    style = segment.style
    ink = [_hex(style.color), *(name for name in _ATTRIBUTES if getattr(style, name))]
    return cells(segment.text, " ".join(ink), _hex(style.bgcolor))


def _hex(colour):
    return colour.get_truecolor().hex if colour else "default"


@asynccontextmanager
async def camera_on(app, size):
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        camera = Camera(pilot)
        await camera.press("")
        yield camera
