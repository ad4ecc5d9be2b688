"""From the command to the first screen, beside an empty Textual app: python -m benchmarks.launch"""

import os
import shutil
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.common import side_by_side
from benchmarks.terminal import launch
from pike_tui.common.shipped import shipped

EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""


def main():
    with TemporaryDirectory() as fresh, TemporaryDirectory() as used, TemporaryDirectory() as scraps:
        shutil.copytree(shipped("saves") / "demo", used, dirs_exist_ok=True)
        # A demo that is killed cannot clear its own folder away.
        os.environ["TMPDIR"] = scraps
        pike = "-m", "pike_tui"
        times = side_by_side(
            {
                "An empty Textual app": partial(launch, "ready", "-c", EMPTY),
                "pike, the first time": partial(launch, "Quick match", *pike, "--data-dir", fresh),
                "pike, with a match to resume": partial(launch, "Iron Wolves", *pike, "--data-dir", used),
                "pike demo": partial(launch, "Iron Wolves", *pike, "demo"),
            }
        )
    for title, seconds in times.items():
        print(f"{title}: {seconds * 1000:.0f} ms, {seconds / times['An empty Textual app']:.2f}x")


if __name__ == "__main__":
    main()
