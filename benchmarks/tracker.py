"""Key to repaint, and memory, late in a 12-unit match: python -m benchmarks.tracker"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import p95, spread
from benchmarks.terminal import Terminal
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData

BARE = """
from textual.app import App
from textual.widgets import DataTable

class Bare(App):
    presses = 0

    def compose(self):
        table = DataTable()
        table.add_columns(*"abcdef")
        table.add_rows([["ready"] * 6] * 12)
        yield table

    def on_key(self):
        self.presses += 1
        self.query_one(DataTable).update_cell_at((3, 3), str(self.presses))

Bare().run()
"""
CATCHERS = range(1, 10)
ROUNDS = 2


def late_match():
    """I'm Invincible in its last turn, with every unit still in, after every Catcher has fired every turn."""
    lines = ["ruleset pike", "scenario im-invincible", 'side A "Catchers"', 'side B "Rats"']
    lines += [f"set B{rat} max-hits=999 hits=999 critical=99 bravado=99" for rat in (1, 2, 3)]
    for _ in range(7):
        lines += ["turn : 7 3", *(f"option A{unit} hold" for unit in CATCHERS)]
        lines += [f"fire A{unit} B{unit % 3 + 1} chaingun short : 12 =4" for unit in CATCHERS]
        lines += [f"set A{unit} ammo.chaingun=2" for unit in CATCHERS]
    lines += [f"set B{rat} max-hits=25 hits=25 critical=12 bravado=8" for rat in (1, 2, 3)]
    return play_script("\n".join([*lines, "turn : 7 3", "phase combat"])).match


def keys():
    """Each Catcher is chosen, picks a target from the list with odds, hits with real dice, and is undone."""
    for unit in CATCHERS:
        yield from f"{unit % 9 + 1}f{unit % 3 + 1}"
        yield from "1s9211u"


def board_match():
    sides = [f'side {side} "{side}" chan woo woo sigourney arnie' for side in "AB"]
    lines = ["ruleset pike", "scenario skirmish", *sides, "board seed=3", "turn : 7 3", "phase movement"]
    return play_script("\n".join(lines)).match


def board_keys():
    """Each unit is chosen, the cursor goes out of its reach and back, and it moves and is undone."""
    up, down = "\x1b[A", "\x1b[B"
    for unit in "23451":
        yield from (unit, *[down] * 7, *[up] * 5, "]", "\r", "u")


def play(size, bare, match, keys, verb):
    """The bare table takes a key after each of the tracker's, so that a busy machine slows both alike."""
    with TemporaryDirectory() as folder:
        session = UserData(Path(folder)).adopt(match())
        session.close()
        terminal = Terminal("-m", "pike_tui", "--data-dir", folder, size=size)
        terminal.until("Resume")
        terminal.send("r")
        terminal.until(verb)
        terminal.settle()
        pairs = [(terminal.repaint(key), bare.repaint("x")) for _ in range(ROUNDS) for key in keys()]
        times, baseline = map(list, zip(*pairs, strict=True))
        memory = terminal.close()
        after = session.file.load()[0]
        assert (after.undone, after.to_redo.entries[0].action.verb) == (1, verb), "the keys have gone astray"
        return times, baseline, memory, len(after.entries)


def main():
    bare = Terminal("-c", BARE)
    bare.until("ready")
    bare.settle()
    plays = {"tracker": (late_match, keys, "fire"), "board": (board_match, board_keys, "move")}
    runs = {(name, size): play(size, bare, *plays[name]) for name in plays for size in ((80, 24), (160, 48))}
    memory = bare.close()
    for (name, size), (times, baseline, held, actions) in runs.items():
        print(f"A bare DataTable's cell update: {spread(baseline)}; {memory:.0f} MB")
        print(f"The {name} at {size[0]}x{size[1]}, {len(times)} keys after {actions} actions: {spread(times)}", end="")
        print(f" ({p95(times) / p95(baseline):.1f}x); {held:.0f} MB ({held / memory:.1f}x)")


if __name__ == "__main__":
    main()
