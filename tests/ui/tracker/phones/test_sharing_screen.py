"""Starting, showing, stopping and resuming the sharing of a match."""

import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
import segno
from msgspec.structs import replace

from pike_tui.ui.tracker.phones.drawing import Link, all_codes, one_code
from tests.bouts import JACKS
from tests.snapshots.camera import Camera
from tests.ui.tracker.phones.phone import links, page, until
from tests.ui.tracking import COMBAT, SKIRMISH, reopened, tracker

FOUR_SIDES = SKIRMISH.replace("set A1", 'side C "[/red] 鉄人" woo\nside D "Dogs" woo\nset A1', 1).replace(
    '" woo\n', '" woo woo woo woo woo\n'
)
LONGEST = [Link(side, "A name " * 9, f"http://192.168.100.100:54321/{side.lower() * 16}", 0) for side in "ABCDE"]


def is_served(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def modules(rows):
    """What a camera sees of the pure black and white on the screen: 1 for dark."""
    seen = []
    for row in rows:
        if drawn := [cell for cell in row if cell.background in ("#000000", "#ffffff")]:
            seen.append([int(cell.background == "#000000") for cell in drawn])
            seen.append([int((cell.ink if cell.text == "▄" else cell.background) == "#000000") for cell in drawn])
    return seen


@pytest.mark.parametrize("theme", ["pike-dark", "pike-light"])
async def test_each_code_is_drawn_dark_on_light_with_its_border(tmp_path, theme):
    async with tracker(tmp_path, FOUR_SIDES) as seat:
        seat.app.theme = theme
        await seat.keys("@")
        assert list(links(seat)) == ["A", "B", "C", "D", "watch"]
        assert "[/red] 鉄人" in seat.text
        for link in links(seat).values():
            assert all(other[-16:] in seat.text for other in links(seat).values())
            wanted = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
            assert modules(await Camera(seat.pilot).press(""))[:-1] == wanted
            await seat.keys("space")


def test_the_longest_links_fit_80x24_and_no_size_is_overrun():
    text = "\n".join(row.plain for row in one_code(LONGEST, 4, 80, 22, []))
    assert "▄" in text and LONGEST[4].url in text and all(link.url[-16:] in text for link in LONGEST)
    assert all_codes(LONGEST, 80, 22) == []
    assert all(link.url[-16:] in "".join(row.plain for row in all_codes(LONGEST, 160, 46)) for link in LONGEST)
    for width in range(20, 200, 7):
        for room in range(8, 60, 3):
            rows = all_codes(LONGEST, width, room) or one_code(LONGEST, 2, width, room, [])
            assert len(rows) <= room and max(row.cell_length for row in rows) <= width


@pytest.mark.parametrize("script", [COMBAT, JACKS + "first A"], ids=["pike", "arena"])
async def test_both_screens_show_who_is_connected(tmp_path, script):
    async with tracker(tmp_path, script) as seat:
        assert "shared" not in seat.text and not seat.session.sharing_file.path.exists()
        await seat.keys("@")
        assert "● connected" not in seat.text
        async with page(links(seat)["B"], "B"), page(links(seat)["watch"], "watch"):
            await until(lambda: seat.text.count("● connected") == 2)
            await seat.keys("escape")
            assert "shared B +1  saved" in seat.rows[0]
        await until(lambda: "shared  saved" in seat.rows[0])


async def test_stopping_keeps_the_links_and_new_links_end_the_old(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("@")
        first = links(seat)
        await seat.keys("s")
        assert "Sharing is off" in seat.text and not is_served(first["A"])
        await seat.keys("s n n")
        assert links(seat) == first
        await seat.keys("n y")
        assert first["A"][-16:] not in seat.text and links(seat)["A"] in seat.text
        with pytest.raises(httpx.HTTPStatusError):
            async with page(first["A"], "A"):
                pass
        await seat.keys("s")
    async with reopened(tmp_path) as seat:
        await seat.pilot.pause(0.1)
        assert links(seat) == {}


@pytest.mark.parametrize("leaving", ["q", "S h", "ctrl+q"])
async def test_sharing_closes_with_the_tracker_and_comes_back_with_it(tmp_path, leaving):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("@ escape")
        first = links(seat)
        await seat.keys(leaving)
        if leaving != "ctrl+q":
            await until(lambda: not is_served(first["A"]))
    assert not is_served(first["A"])
    async with reopened(tmp_path) as seat:
        await until(lambda: "shared" in seat.rows[0])
        assert links(seat) == first


async def test_sharing_does_not_come_back_unasked_on_another_network(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("@ escape")
        kept = seat.session.sharing_file
    kept.write(replace(kept.read(), host="192.0.2.7"))
    async with reopened(tmp_path) as seat:
        await until(lambda: "links are for 192.0.2.7" in seat.text)
        assert links(seat) == {}


async def test_with_no_network_play_goes_on(tmp_path, monkeypatch):
    async with tracker(tmp_path, COMBAT) as seat:
        # The suite's list of adapters is empty, so nothing is left to bind.
        monkeypatch.delenv("PIKE_SHARE_HOST")
        await seat.keys("@")
        assert "on no network" in seat.text
        await seat.keys("a s escape 2 f 1 s 9 6 4")
        assert seat.hits("B1") == 40 and "shared" not in seat.text
        monkeypatch.setenv("PIKE_SHARE_HOST", "127.0.0.1")
        await seat.keys("enter @ s a 1")
        await until(lambda: "sharing on 127.0.0.1" in seat.text)
        assert "on no network" not in seat.text


async def test_a_port_in_use_is_named_and_another_is_taken(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("@")
        port = urlsplit(links(seat)["A"]).port
        await seat.keys("s")
        with socket.create_server(("127.0.0.1", port)):
            await seat.keys("s")
        assert f"Port {port} is in use" in seat.text and "Scan the codes again" in seat.text
        assert is_served(links(seat)["A"])


LAUNCH = """
import asyncio, sys
from pathlib import Path
import pike_tui.cli.main
from tests.ui.tracking import COMBAT, tracker

def loaded():
    print([name for name in ("pike_tui.web", "starlette", "uvicorn", "segno", "ifaddr") if name in sys.modules])

async def main():
    async with tracker(Path(sys.argv[1]), COMBAT) as seat:
        await seat.keys("n ? escape")
        assert [type(screen).__name__ for screen in seat.app.screen_stack[1:]] == ["Home", "Tracker"]
        loaded()
        await seat.keys("@")
        loaded()

asyncio.run(main())
"""


def test_launch_imports_nothing_that_only_sharing_needs(tmp_path, pytestconfig):
    command = [sys.executable, "-c", LAUNCH, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=pytestconfig.rootpath)
    assert done.stdout.splitlines() == ["[]", "['pike_tui.web', 'starlette', 'uvicorn', 'segno', 'ifaddr']"]
