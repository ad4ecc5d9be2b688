"""The real `pike` process, in a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")

PATIENCE = 60
ROOT = Path(__file__).parents[1]


SHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))


def as_kitty_sends(keys):
    """The same keys under the kitty keyboard protocol, where Shift and Ctrl are reported by themselves first."""

    def report(found):
        key = found[0]
        if len(key) > 1:
            return key
        if key in "\r\t\x7f\x1b":
            return f"\x1b[{ord(key)}u"
        if key < " ":
            return f"\x1b[57442;5u\x1b[{ord(key) + 96};5u"
        if key.isupper() or key in SHIFTED:
            return f"\x1b[57441;2u\x1b[{ord(SHIFTED.get(key, key.lower()))};2;{ord(key)}u"
        return f"\x1b[{ord(key)};;{ord(key)}u"

    return re.sub(r"(?s)\x1b\[200~.*?\x1b\[201~|\x1b\[[0-9;:<]*[a-zA-Z~]|.", report, keys)


both_keyboards = pytest.mark.parametrize("kitty", [False, True], ids=["plain", "kitty"])


class Terminal:
    def __init__(self, folder, *, program=("-m", "pike_tui"), kitty=False):
        self.kitty = kitty
        self.master, inside = pty.openpty()
        env = {**os.environ, "PIKE_DATA_DIR": str(folder), "COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"}
        command = [sys.executable, *program]
        self.process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=env, cwd=ROOT)
        os.close(inside)
        self.written = b""

    @property
    def text(self):
        """All that was drawn since the last keys."""
        return re.sub(r"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]", "", self.written.decode(errors="replace"))

    def read(self, seconds):
        if select.select([self.master], [], [], seconds)[0]:
            # It fails once the process has gone.
            with suppress(OSError):
                self.written += os.read(self.master, 65536)

    def send(self, keys):
        self.written = b""
        os.write(self.master, (as_kitty_sends(keys) if self.kitty else keys).encode())

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, f"never saw {text!r}", pause=0.1)

    def wait_until(self, happened, otherwise="it never happened", pause=0.0005):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, f"{otherwise} in: {self.text[-2000:]}"
            self.read(pause)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "it never ended", pause=0.05)
        self.read(0.1)
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
