"""A key or a tap to six pages, and what sharing costs the tracker: python -m benchmarks.phones [ROUNDS]"""

import json
import os
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

import httpx
import msgspec

from benchmarks.common import p95, spread
from benchmarks.terminal import Terminal
from benchmarks.tracker import board_match, keys, late_match
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.controls import Controls

HOST = "127.0.0.1"
SEATS = ("A", "A", "B", "B", "watch", "watch")
_KEY_NAMES = {"\x1b[A": "up", "\x1b[B": "down", "\r": "enter"}


class Page:
    """It notes when each revision has arrived whole. It draws nothing."""

    def __init__(self, shared, seat):
        self.client = httpx.Client(base_url=f"http://{HOST}:{shared.port}", trust_env=False, timeout=30)
        self.client.get(f"/{shared.secrets[seat]}").raise_for_status()
        self.seat, self.revision, self.arrived, self.size = seat, "", 0.0, 0
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(httpx.TransportError), self.client.stream("GET", f"/{self.seat}/events") as stream:
            for line in stream.iter_lines():
                now = time.perf_counter()
                if line.startswith("data: {") and (revision := json.loads(line[6:])["revision"]) != self.revision:
                    self.arrived, self.size, self.revision = now, len(line), revision

    def tap(self, command):
        body = msgspec.json.encode({"revision": self.revision, "command": command})
        reply = self.client.post(f"/{self.seat}/command", content=body, headers={"X-Pike": "1"})
        assert reply.is_success, reply.text


def last_arrival(pages, since):
    """Seconds until every page had a new view."""
    deadline = time.perf_counter() + 30
    while any(page.arrived < since for page in pages):
        assert time.perf_counter() < deadline, "a page was never told"
        time.sleep(0.01)
    return max(page.arrived for page in pages) - since


def board_keys():
    """Each unit is chosen, moves two squares, and is undone."""
    for unit in "23451":
        yield from (unit, "\x1b[B", "\x1b[B", "\r", "u")


def commands_of(folder, match, keys):
    """Each key, with the commands that it sends. A phone's taps send the same ones."""
    session, sent = UserData(folder).adopt(match), []
    logged, controls, submit = len(match.entries), Controls(session), session.submit
    session.submit = lambda command, revision: (sent.append(command), submit(command, revision))
    for key in keys:
        controls.undo() if key == "u" else controls.press(_KEY_NAMES.get(key, key))
        yield key, sent.copy()
        sent.clear()
    session.close()
    assert (len(match.entries), match.undone) == (logged, 1), "the keys have gone astray"


def open_tracker(folder, match, size):
    session = UserData(folder).adopt(match)
    session.close()
    terminal = Terminal("-m", "pike_tui", "--data-dir", folder, size=size)
    terminal.until("Resume")
    terminal.send("r")
    terminal.until("saved")
    terminal.settle()
    return terminal, session


def connect_pages(terminal, session):
    terminal.send("@")
    terminal.until("Watching")
    pages = [Page(session.sharing_file.read(), seat) for seat in SEATS]
    last_arrival(pages, terminal.since)
    terminal.send("q")
    terminal.until("shared")
    terminal.settle()
    return pages


def play(name, match, keys, size, rounds):
    """Two copies of the app take each key in turn, so that a busy machine slows both alike."""
    with TemporaryDirectory() as top, ExitStack() as running:
        alone, _ = open_tracker(Path(top, "alone"), match(), size)
        running.callback(alone.process.kill)
        shared, session = open_tracker(Path(top, "shared"), match(), size)
        running.callback(shared.process.kill)
        pages = connect_pages(shared, session)
        script = list(commands_of(Path(top, "script"), match(), keys())) * rounds
        repaints, by_key, by_tap = {alone: [], shared: []}, [], []
        for count, (key, commands) in enumerate(script):
            for terminal in (alone, shared) if count % 2 else (shared, alone):
                repaints[terminal].append(terminal.repaint(key))
            if commands:
                by_key.append(last_arrival(pages, shared.since))
        for command in (command for _, commands in script for command in commands):
            since = time.perf_counter()
            pages[0].tap(command)
            shared.settle()
            by_tap.append(last_arrival(pages, since))
        without, with_pages = repaints.values()
        print(f"The {name} at {size[0]}x{size[1]}, with views of up to {max(p.size for p in pages) / 1000:.0f} kB")
        print(f"  A key to all six pages, {len(by_key)} times: {spread(by_key)}")
        print(f"  A tap to all six pages, {len(by_tap)} times: {spread(by_tap)}")
        print(f"  The repaint alone, {len(script)} keys: {spread(without)}; {alone.close():.0f} MB")
        print(f"  The repaint with pages: {spread(with_pages)}; {shared.close():.0f} MB", end="")
        print(f" ({median(with_pages) / median(without):.2f}x and {p95(with_pages) / p95(without):.2f}x)")


def main():
    os.environ["PIKE_SHARE_HOST"] = HOST
    rounds = int(sys.argv[1]) if sys.argv[1:] else 2
    play("tracker", late_match, keys, (80, 24), rounds)
    play("board", board_match, board_keys, (80, 24), 3 * rounds)


if __name__ == "__main__":
    main()
