"""Redraw the manual's pictures from the real app: python scripts/screenshots.py [FOLDER]"""

import asyncio
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from pike_tui.services.demo import demo
from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_file
from pike_tui.ui.app import PikeApp

ROOT = Path(__file__).parent.parent
SEED = 3


class Step(NamedTuple):
    """Keys to press, words that must then be on screen, and the picture to take."""

    keys: str
    shows: str
    picture: str


FIRST_MATCH = [
    Step("", "Quick match", "home"),
    Step("m", "Start the match", "setup"),
    Step("enter 7 3", "[Activation]", "activation"),
    Step("n n 2 f", "At whom?", "targets"),
    Step("3 s 9 6 4 enter", "2d12 6+4 = 10", "hit"),
    Step("tab 3 d", "What hit it", "sheet"),
    Step("escape X b y", "by concession", "summary"),
]
BOUT = [Step("a enter 4 2 6 2 f", "Place", "hazards")]


async def walk(app: PikeApp, steps: list[Step], folder: Path, size: tuple[int, int] = (80, 24)) -> None:
    async with app.run_test(size=size) as pilot:
        for step in steps:
            await pilot.press(*step.keys.split())
            await pilot.pause(0.2)
            text = "\n".join(strip.text for strip in app.screen._compositor.render_strips())
            if step.shows not in text:
                raise SystemExit(f"{step.picture} should show {step.shows!r}:\n{text}")
            picture = portable(app.export_screenshot(title="pike", simplify=True))
            (folder / f"{step.picture}.svg").write_text(picture, encoding="utf-8")


def portable(picture: str) -> str:
    # The reader's own monospaced font will do, and nothing is fetched.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    # Some viewers drop the spaces around a run of text unless told to keep them.
    return picture.replace("<text ", '<text xml:space="preserve" ')


async def draw_all(scratch: Path, folder: Path) -> None:
    def mid_match(name: str) -> PikeApp:
        desk = Desk(scratch / name)
        return PikeApp(desk, desk.adopt(play_file(ROOT / "saves" / "demo.pike").match))

    await walk(mid_match("narrow"), [Step("4 f 1 s", "To hit", "tracker")], folder)
    await walk(mid_match("wide"), [Step("4 f", "At whom?", "tracker-wide")], folder, (132, 34))
    await walk(PikeApp(Desk(scratch / "first")), FIRST_MATCH, folder)
    await walk(PikeApp(Desk(scratch / "bout")), BOUT, folder, (132, 34))
    with demo() as (desk, league):
        await walk(PikeApp(desk, league=league), [Step("", "Iron Wolves", "league")], folder)


if __name__ == "__main__":
    randoms = iter(Random(SEED + number) for number in range(10_000))
    with (
        TemporaryDirectory() as scratch,
        patch("pike_tui.services.suggestions.Random", lambda *_: next(randoms)),
        patch("pike_tui.services.cards.Random", lambda: Random(SEED)),
    ):
        asyncio.run(draw_all(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "pictures"))
