"""A real process in a pseudo-terminal, timed from outside. POSIX only."""

import fcntl
import os
import pty
import random
import re
import select
import struct
import subprocess
import sys
import termios
import time

_CODES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")
QUIET = 0.2
"""Seconds of silence that end a repaint."""


class Terminal:
    def __init__(self, *arguments, size=(80, 24)):
        self.master, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = os.environ | {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        # An installed program is compiled already.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.since, self.drawn = time.perf_counter(), b""
        command = [sys.executable, *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=env)
        os.close(inside)

    def _read(self, seconds):
        if ready := select.select([self.master], [], [], seconds)[0]:
            self.drawn += os.read(self.master, 1 << 16)
        return bool(ready)

    def send(self, keys):
        self.since, self.drawn = time.perf_counter(), b""
        os.write(self.master, keys.encode())

    def until(self, text):
        """Seconds from the launch, or the last key, until `text` is drawn."""
        while text.encode() not in _CODES.sub(b"", self.drawn):
            if not self._read(30):
                raise SystemExit(f"Never saw {text!r}")
        return time.perf_counter() - self.since

    def settle(self):
        """Seconds until the last byte that is drawn."""
        last = time.perf_counter()
        while self._read(QUIET):
            last = time.perf_counter()
        return last - self.since

    def repaint(self, key):
        # Otherwise every key would fall at the same point of Textual's frame.
        time.sleep(random.uniform(0, 1 / 60))
        self.send(key)
        if not self._read(5):
            raise SystemExit(f"The key {key!r} drew nothing")
        return self.settle()

    def close(self):
        """End it, and return the most memory that it held, in MB."""
        self.process.kill()
        self.usage = os.wait4(self.process.pid, 0)[2]
        self.process.returncode = 0
        os.close(self.master)
        return peak_megabytes(self.usage)


def peak_megabytes(usage):
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def launch(text, *arguments):
    terminal = Terminal(*arguments)
    seconds = terminal.until(text)
    terminal.close()
    return seconds
