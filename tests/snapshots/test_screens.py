"""Every screen and dialog at 80x24, and the tracker at 160x48 too, look as they do in `screens/`."""

import shutil
from pathlib import Path

import pytest

from tests.bouts import JACKS
from tests.snapshots.camera import FOLDER, Step, backdate, camera_on, steady
from tests.snapshots.snapshot import HOW_TO_REDRAW, REDRAW, cells, compare, snapshot
from tests.ui.every_screen import ROUTES, app_at, app_playing, stock
from tests.ui.tracking import SKIRMISH

SCREENS = Path(__file__).parent / "screens"
SMALL, LARGE = (80, 24), (160, 48)

PIKE = [
    Step("", "Initiative for Iron Wolves", "turn start"),
    Step("7 3", "[Activation]", "activation"),
    Step("n n 2 f", "odds assume", "targets with odds"),
    Step("3 s 9 6", "Damage  2d12 [ 6]", "mid-roll"),
    Step("4 enter", "B3 takes 10", "after a hit"),
    Step("a", "enter picks", "amend list"),
    Step("1", "Change what?", "amend answers"),
    Step("5 2 enter 3 enter", "28 → 33", "amend preview"),
    Step("escape : f i r e space A 5", ": fire A5", "notation prompt"),
    Step("escape ctrl+t", "B3 takes 10", "light theme"),
]
ARENA = [
    Step("n", "Turn 1", "turn start"),
    Step("3", "activate their models", "activation"),
    Step("2 h", "hit crit   KO avg dmg", "targets with odds"),
    Step("1 5 5 enter b 2 3", "3d6", "mid-roll"),
    Step("4 enter", "17 → 11", "after a hit"),
    Step("a", "enter picks", "amend list"),
    Step("1", "Change what?", "amend answers"),
    Step("x", "11 → 17", "amend preview"),
    Step("escape : s l a m space A 2", ": slam A2", "notation prompt"),
]
MATCHES = {"pike": (SKIRMISH, PIKE), "arena": (JACKS + "first A", ARENA)}


def file_of(name, size, game=""):
    folder = SCREENS / f"{game}-tracker-{size[0]}x{size[1]}" if game else SCREENS
    return folder / f"{name.replace(' ', '-')}.txt"


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    with steady(folder):
        return folder, stock(FOLDER)


@pytest.mark.parametrize("name", ROUTES)
async def test_a_screen_is_unchanged(tmp_path, stocked, name):
    (folder, matches), route = stocked, ROUTES[name]
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    with steady(tmp_path, first_id=10_000):
        backdate(tmp_path)
        async with camera_on(app_at(route.start, FOLDER, matches), SMALL) as camera:
            rows = await camera.press(route.keys)
            assert type(camera.app.screen).__name__ == route.screen
    if diff := compare(file_of(name, SMALL), snapshot(rows)):
        pytest.fail(diff + HOW_TO_REDRAW, pytrace=False)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "160x48"])
@pytest.mark.parametrize("game", MATCHES)
async def test_the_tracker_is_unchanged(tmp_path, game, size):
    (script, steps), diff = MATCHES[game], ""
    with steady(tmp_path):
        async with camera_on(app_playing(script, FOLDER), size) as camera:
            for step in steps:
                drawn = snapshot(await camera.press(step.keys))
                diff += compare(file_of(step.name, size, game), drawn)
                assert step.shows in drawn, diff
    if diff:
        pytest.fail(diff + HOW_TO_REDRAW, pytrace=False)


def test_no_snapshot_is_left_over():
    wanted = {file_of(name, SMALL) for name in ROUTES}
    for game, (_, steps) in MATCHES.items():
        wanted |= {file_of(step.name, size, game) for step in steps for size in (SMALL, LARGE)}
    if REDRAW:
        for path in set(SCREENS.rglob("*.txt")) - wanted:
            path.unlink()
    assert set(SCREENS.rglob("*.txt")) - wanted == set(), HOW_TO_REDRAW


def test_a_snapshot_holds_what_can_be_seen():
    rows = [
        cells("鉄 a", "red bold", "black") + cells("  ", "green", "blue"),
        cells("b   ", "red", "black") + cells("  ", "green underline", "blue"),
    ]
    assert snapshot(rows).splitlines() == [
        "鉄 a",
        "b",
        "",
        "--- 6x2, styles by rows:columns",
        "on black  1-2:1-4",
        "on blue  1-2:5-6",
        "green underline  2:5-6",
        "red  2:1",
        "red bold  1:1-4",
    ]
