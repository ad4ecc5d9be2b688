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


class Terminal:
    def __init__(self, folder, *, program=("-m", "pike_tui")):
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
        os.write(self.master, keys.encode())

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, f"never saw {text!r}", pause=0.1)

    def wait_until(self, happened, otherwise="it never happened", pause=0.0005):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, f"{otherwise} in: {self.text[-2000:]}"
            self.read(pause)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
