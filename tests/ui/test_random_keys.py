"""Whatever is pressed, clicked or pasted, at any size, every screen draws. What the tracker shows is what is saved.

PIKE_RANDOM_ROUNDS=N adds N longer rounds from every screen. Each test's name is its seed.
"""

import asyncio
import os
import pkgutil
import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module
from random import Random

import pytest
from textual import events
from textual.geometry import Size
from textual.screen import Screen

from pike_tui import ui
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui import typed_ahead
from pike_tui.ui.dialogs.questions import Waiting
from pike_tui.ui.dialogs.working import Working
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.bars import draw_log
from pike_tui.ui.tracker.drawing.question import draw_action
from pike_tui.ui.tracker.drawing.roster import draw_roster
from pike_tui.ui.tracker.drawing.scoreboard import draw_scoreboard
from tests.ui.bursts import burst
from tests.ui.every_screen import ROUTES, app_at, stock
from tests.ui.sandbox import sandbox
from tests.ui.tracking import TEAMS

ROUNDS = int(os.environ.get("PIKE_RANDOM_ROUNDS", "0"))
KEYS = [*"1234567890" * 2, *"fffmmmgggjccsbohtnnp.vlyyywa!!=", *[" "] * 14, *["enter"] * 10, "tab", "down", "backspace"]
SCRIPTS = {
    "castle": "scenario king-of-the-castle gangways=2" + TEAMS,
    "convoy": "scenario convoy turns=9 route=80" + TEAMS,
    "rats": 'scenario im-invincible\nside A "C"\nside B "R"',
    "three": 'scenario skirmish\nside C "鉄人" woo woo woo woo woo' + TEAMS,
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_random_keys_in_the_tracker(tmp_path, name):
    random, user_data = Random(name), UserData(tmp_path)
    session = user_data.adopt(play_script("ruleset pike\n" + SCRIPTS[name]).match)
    session.random.seed(name)
    match, controls = session.match, Controls(session)
    for _ in range(1000 if ROUNDS else 250):
        luck = random.random()
        if luck < 0.02 or match.state.result:
            controls.undo()
        elif luck < 0.03:
            controls.redo()
        elif luck < 0.045 and match.entries and not controls.view.busy:
            controls.amend(len(match.entries) - random.randint(1, min(4, len(match.entries))))
        else:
            controls.press("escape" if luck < 0.06 else random.choice(KEYS))
        view = controls.view
        width, room = random.randint(40, 200), random.randint(4, 30)
        rows = [*draw_roster(view.overview, controls.cursor, width), *draw_log(view, width, 4, 0)[0]]
        rows += draw_scoreboard(view.overview, controls.cursor, width, room)
        if controls.answering:
            rows += draw_action(controls.answering, view, "", width, room)
        assert max(row.cell_length for row in rows) <= width
    session.close()
    again = user_data.open_match(session.info.id)
    assert match.revisions
    assert (again.match.state, again.info) == (match.state, session.info)


MOVES = "up down down left right tab shift+tab enter enter space backspace delete pageup pagedown home end"
ANYWHERE = [*MOVES.split(), *"1234", "y"]
RARE = [*map(chr, range(33, 127)), "鉄", "²", "ß", "ctrl+u", "ctrl+a", "ctrl+c", "ctrl+p", "ctrl+t", "ctrl+q", "f1"]
PASTES = [
    "[/red]",
    "鉄人 {A1}",
    "=1+1",
    "two\nlines\t\x1b[0m",
    "\0",
    "9" * 5000,
    "-1",
    "0",
    "²",
    "../..",
    "/",
    "~x",
    "",
]


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    with sandbox(folder, "stock"):
        return folder, stock(folder)


def any_size(random):
    return random.choice([Size(40, 12), Size(200, 60), Size(random.randint(40, 200), random.randint(12, 60))])


def random_input(random, app, *, may_leave):
    """Mostly keys that mean something on the screen in view, so as to get far."""
    luck, own = random.random(), [key for key in app.screen.active_bindings if key != "escape"]
    if luck < 0.12:
        kinds = random.choice(
            [[events.MouseMove, events.MouseDown, events.MouseUp]] * 4
            + [[events.MouseDown, events.MouseUp] * 2, [events.MouseScrollDown], [events.MouseScrollUp]]
        )
        width, height = app.size
        x, y = random.randrange(width), random.choice([height - 1, *(random.randrange(height) for _ in range(4))])
        return [kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds]
    if luck < 0.17:
        return [events.Paste(random.choice(PASTES))]
    if luck < 0.21:
        app._driver._size = size = any_size(random)
        return [events.Resize(size, size)]
    if luck < 0.26 and may_leave:
        return ["escape"]
    plays = KEYS if hasattr(app.screen, "controls") else own
    return [random.choice(RARE if luck < 0.36 else own if luck < 0.5 else plays if luck < 0.7 else ANYWHERE)]


@pytest.mark.parametrize("number", range(ROUNDS + 1))
@pytest.mark.parametrize("name", ROUTES)
async def test_random_input_from_every_screen(tmp_path, stocked, monkeypatch, name, number):
    (folder, matches), route, random = stocked, ROUTES[name], Random(f"{name} {number}")
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    # A screen that never comes to rest is a fault, and so is not to be waited out.
    monkeypatch.setattr(typed_ahead, "_PATIENCE", 1000)
    with sandbox(tmp_path, random.random()):
        app = app_at(route.start, tmp_path, matches)
        app.exit = lambda: None
        async with app.run_test(size=any_size(random) if number else (40, 12), notifications=True):
            await burst(app, *route.keys.split())
            await asyncio.gather(*(worker.wait() for worker in app.workers if worker.name != "bots"))
            assert type(app.screen).__name__ == route.screen
            start = app.screen
            for _ in range(30 if number else 2):
                inputs = [random_input(random, app, may_leave=app.screen is not start) for _ in range(3)]
                print(type(app.screen).__name__, tuple(app.size), inputs)
                await burst(app, *(event for some in inputs for event in some))
                if app.return_code is not None:
                    break
                app.screen._on_timer_update()


def test_every_screen_has_a_route():
    """A route gives a screen its snapshot too. A class that others are built on is reached through any of them."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)

    def family(parent):
        return {parent}.union(*map(family, parent.__subclasses__()))

    screens = {screen for screen in family(Screen) if screen.__module__.startswith("pike_tui.")}
    # No key leads to these: they come of a held lock and of a slow job, and have their own tests.
    screens -= {Waiting, Working}
    reached = Counter(route.screen for route in ROUTES.values())
    assert [screen for screen in screens if not any(kind.__name__ in reached for kind in family(screen))] == []
    namesakes = Counter(screen.__name__ for screen in screens)
    assert [name for name in reached if reached[name] < namesakes[name]] == []


def test_the_sandbox_holds(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    (kept := tmp_path / "kept.txt").write_text("mine")
    with sandbox(inside, 0):
        (own := inside / "own.txt").write_text("allowed")
        for escape in (kept.unlink, (tmp_path / "new").mkdir, lambda: kept.write_text(""), lambda: own.replace(kept)):
            with pytest.raises(PermissionError):
                escape()
        with pytest.raises(AssertionError, match="start a program"):
            subprocess.run([sys.executable, "-c", ""])
    assert (sorted(tmp_path.iterdir()), kept.read_text()) == ([inside, kept], "mine")
