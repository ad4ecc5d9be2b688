"""The manual's pictures show what the app shows today."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.snapshots.camera import FOLDER, Step, backdate, camera_on, steady
from tests.snapshots.snapshot import HOW_TO_REDRAW, cells, compare, snapshot
from tests.ui.every_screen import app_at, app_playing
from tests.ui.tracking import GENERATED

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"
SMALL, WIDE = (80, 24), (132, 34)
CELL_WIDTH, CELL_HEIGHT = 12.2, 24.4
"""In the units of Rich's SVG."""


def at_home():
    return app_at("", FOLDER, {})


def in_mid_match():
    return app_playing((ROOT / "saves" / "demo.pike").read_text(encoding="utf-8"), FOLDER)


def on_the_board():
    pilots = {"A": "Fang Ricochet Deuce Mirage Anvil", "B": "Bishop Deacon Halo Candle Vesper"}
    named = (f"set {side}{n} name={name}\n" for side in pilots for n, name in enumerate(pilots[side].split(), 1))
    return app_playing(GENERATED + "".join(named) + "deploy\nset A4 at=80,15\nturn : 7 3\nphase movement", FOLDER)


def in_the_sample_league():
    shutil.copytree(ROOT / "saves" / "demo", FOLDER / "data")
    backdate(FOLDER)
    return app_at("sample", FOLDER, {})


FIRST_MATCH = [
    Step("", "Quick match", "home"),
    Step("m a", "Start the match", "setup"),
    Step("enter 7 3", "[Activation]", "activation"),
    Step("n n 2 f", "At whom?", "targets"),
    Step("3 s 9 6 4", "6+4 = 10", "hit"),
    Step("tab 3 d", "What hit it", "sheet"),
    Step("escape X b y", "by concession", "summary"),
]
WALKS = {
    "first match": (at_home, SMALL, FIRST_MATCH),
    "tracker": (in_mid_match, SMALL, [Step("4 f 1 s", "To hit", "tracker")]),
    "wide tracker": (in_mid_match, WIDE, [Step("4 f", "At whom?", "tracker-wide")]),
    "phones": (in_mid_match, SMALL, [Step("@", "Watching", "phones")]),
    "board": (on_the_board, SMALL, [Step("4 down down left", "Can shoot", "board")]),
    "bout": (at_home, WIDE, [Step("a enter 4 2 6 2 f", "Place", "hazards")]),
    "league": (in_the_sample_league, SMALL, [Step("", "Iron Wolves", "league")]),
}


def portable(picture):
    # The reader's own monospaced font will do, and nothing is fetched.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    # Some viewers drop the spaces around a run of text unless told to keep them.
    return picture.replace("<text ", '<text xml:space="preserve" ')


def snapshot_of(picture):
    """Read the cells back from an SVG, since two that look the same can differ in ids and in how text is divided."""
    inks = dict(re.findall(r"\.(terminal-\d+-r\d+) \{ fill: (.*?) \}", picture))
    screen = ElementTree.fromstring(picture).find("{*}g[@clip-path]")
    grid = {}

    def put(element, new):
        row, first = int(float(element.get("y")) // CELL_HEIGHT), round(float(element.get("x")) / CELL_WIDTH)
        for column, cell in enumerate(new, first):
            line = grid.setdefault(row, {})
            line[column] = cell._replace(background=line[column].background) if column in line else cell

    for box in screen.iterfind("{*}rect"):
        put(box, cells(" " * round(float(box.get("width")) / CELL_WIDTH), "", box.get("fill")))
    for text in screen.iterfind("{*}g/{*}text"):
        put(text, cells(text.text.replace("\N{NO-BREAK SPACE}", " ").strip("\n"), inks[text.get("class")], ""))
    return snapshot([[line[column] for column in sorted(line)] for _, line in sorted(grid.items())])


@pytest.mark.parametrize("walk", WALKS)
async def test_the_pictures_are_up_to_date(tmp_path, walk):
    (start, size, steps), diff = WALKS[walk], ""
    with steady(tmp_path):
        async with camera_on(start(), size) as camera:
            for step in steps:
                await camera.press(step.keys)
                picture = portable(camera.app.export_screenshot(title="pike", simplify=True))
                diff += compare(PICTURES / f"{step.name}.svg", picture, snapshot_of)
                assert step.shows in snapshot_of(picture), diff
    if diff:
        pytest.fail(diff + HOW_TO_REDRAW, pytrace=False)


def test_every_picture_is_drawn_from_the_app():
    drawn = {f"{step.name}.svg" for _, _, steps in WALKS.values() for step in steps}
    assert {path.name for path in PICTURES.glob("*.svg")} == drawn
