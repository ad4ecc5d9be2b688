"""The real process, for what differs under Textual's test driver: its start, its input parser and its timers."""

import os
import shutil
from random import Random

import pytest

from pike_tui.services.demo import demo
from tests.terminal import Terminal, both_keyboards

ROUNDS = int(os.environ.get("PIKE_RANDOM_ROUNDS", "0"))
PAGE_DOWN, PAGE_UP, ESCAPE = "\x1b[6~", "\x1b[5~", "\x1b[27u"
NAMED = [PAGE_DOWN, PAGE_UP, ESCAPE, "\r", "\r", "\t", "\x7f", " ", *(f"\x1b[{end}" for end in "ABBCDHF")]
SANDBOXED = """
import sys
from pathlib import Path
from pike_tui.cli.main import run
from pike_tui.ui.app import PikeApp
from tests.ui.sandbox import sandbox

PikeApp.exit = lambda *_: None
PikeApp.action_switch_theme = lambda app: Path(sys.argv[1], "heard").touch()
with sandbox(Path(sys.argv[1]), 0):
    sys.exit(run(["--data-dir", sys.argv[1]]))
"""


def click(x, y):
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"


@both_keyboards
def test_a_page_key_and_a_first_click_work(tmp_path, kitty):
    with Terminal(tmp_path, kitty=kitty) as terminal:
        terminal.wait_for("Quick match")
        terminal.send(f"b1{PAGE_DOWN}{PAGE_UP}{click(77, 24)}")
        terminal.wait_for("On this screen")


@pytest.mark.parametrize("number", range(1 + ROUNDS))
@pytest.mark.parametrize("first", ["r", "l\r"])
@both_keyboards
def test_random_input(tmp_path, first, number, kitty):
    random = Random(f"{first} {number}")
    with demo() as (user_data, _):
        shutil.copytree(user_data.folder, tmp_path, dirs_exist_ok=True)

    def any_input():
        luck = random.random()
        if luck < 0.1:
            return click(random.randint(1, 80), random.randint(1, 24))
        return random.choice(NAMED if luck < 0.5 else "abcdefghlmnoprstuwxy1234?")

    with Terminal(tmp_path, program=("-c", SANDBOXED, tmp_path), kitty=kitty) as terminal:
        terminal.wait_for("Quick match")
        terminal.send(first + "".join(any_input() for _ in range(200 if number else 40)))
        # Keys are taken in order, so the app has come through all the others when it hears this one.
        terminal.send("\x14")
        terminal.wait_until(lambda: (tmp_path / "heard").exists() or terminal.process.poll() is not None, pause=0.05)
        assert terminal.process.poll() is None, terminal.text[-3000:]
