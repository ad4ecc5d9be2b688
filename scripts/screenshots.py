"""Redraw the manual's pictures from the real app: python scripts/screenshots.py"""

import asyncio
import re
import tempfile
from pathlib import Path

from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_file
from pike_tui.ui.app import PikeApp

ROOT = Path(__file__).parent.parent

# Each picture: the terminal's size, and the keys pressed from the sample match.
PICTURES = {
    "tracker": ((80, 24), "4 f 1 s"),
    "tracker-wide": ((132, 34), "4 f"),
}


async def draw(name: str, size: tuple[int, int], keys: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder))
        app = PikeApp(desk, desk.adopt(play_file(ROOT / "saves" / "demo.pike").match))
        async with app.run_test(size=size) as pilot:
            await pilot.press(*keys.split())
            await pilot.pause()
            picture = app.export_screenshot(title="pike", simplify=True)
    # The reader's own monospaced font will do, and nothing is fetched.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    # Some viewers drop the spaces around a run of text unless told to keep them.
    picture = picture.replace("<text ", '<text xml:space="preserve" ')
    (ROOT / "docs" / "pictures" / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    for name, (size, keys) in PICTURES.items():
        asyncio.run(draw(name, size, keys))
