"""From the command to the first screen, beside an empty Textual app: python -m benchmarks.launch [RUNS]"""

import os
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.terminal import Terminal
from pike_tui.common.shipped import shipped
from pike_tui.services.user_data import UserData

EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""


def timed_launch(text, *arguments):
    """Seconds until `text` is drawn, by the clock and of the processor's time."""
    terminal = Terminal(*arguments)
    seconds = terminal.until(text)
    terminal.close()
    return seconds, terminal.usage.ru_utime + terminal.usage.ru_stime


def main():
    with TemporaryDirectory() as top:
        fresh, used, own = (Path(top, name) for name in ("fresh", "used", "own"))
        for folder in used, own:
            shutil.copytree(shipped("saves") / "demo", folder)
        (used / "preferences.json").unlink()
        # Home keeps a digest of the player's team, so any launch but the first finds one.
        user_data = UserData(own)
        pilot = user_data.fresh_digest(user_data.preferences.read().my_team).members[0].name
        # A demo that is killed cannot clear its own folder away.
        os.environ["TMPDIR"] = top
        pike = "-m", "pike_tui"
        launches = {
            "An empty Textual app": ("ready", "-c", EMPTY),
            "pike, the first time": ("Quick match", *pike, "--data-dir", fresh),
            "pike, with a match to resume": ("Resume", *pike, "--data-dir", used),
            "pike, with that and a team of one's own": (pilot, *pike, "--data-dir", own),
            "pike demo": ("Pts", *pike, "demo"),
        }
        # They take turns, so that a busy moment slows them alike.
        rounds = [
            [timed_launch(*how) for how in launches.values()] for _ in range(int(sys.argv[1]) if sys.argv[1:] else 11)
        ]
    medians = [[median(times) for times in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    for title, (clock, processor) in zip(launches, medians, strict=True):
        print(f"{title}: {clock * 1000:.0f} ms, {clock / medians[0][0]:.2f}x", end="")
        print(f" (the processor's time is {processor * 1000:.0f} ms, {processor / medians[0][1]:.2f}x)")


if __name__ == "__main__":
    main()
