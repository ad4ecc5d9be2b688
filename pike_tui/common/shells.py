"""Paths as people type them into a shell, which differs from one system to another."""

import os
import re
import shlex
import sys
from pathlib import Path

from pike_tui.common.text import on_one_line


def with_home(typed: str) -> str:
    """With a leading `~` as the home folder. Only a Unix shell does that for us, and not inside quotes."""
    # Windows would take a file called ~draft.csv for the home of a user called draft.csv.
    home = r"~(?:[/\\]|$)" if sys.platform == "win32" else r"~[\w.-]*(?:/|$)"
    return os.path.expanduser(typed) if re.match(home, typed) else typed  # noqa: PTH111 - Path's raises on an unknown user


def typed_path(typed: str | Path) -> Path:
    return Path(with_home(str(typed)))


def shell_word(path: Path) -> str:
    """A path as one word of a command that the user can paste."""
    word = on_one_line(str(path))
    if word.startswith("-"):
        word = f"./{word}"
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd knows only double quotes, inside which PowerShell obeys $ and `. Of the two, only cmd sets PROMPT.
    if re.search(r"[$`]", word) and "PROMPT" not in os.environ:
        return "'" + word.replace("'", "''") + "'"
    return f'"{word}"'
