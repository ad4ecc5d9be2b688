import asyncio
import json
import multiprocessing

from pike_tui.cli.main import run
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp


def shown(app, selector):
    return str(app.screen.query_one(selector).render())


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def test_the_screen_gives_the_commands_answer_and_drops_it_when_a_setting_changes(tmp_path, capsys):
    command = "simulate --ruleset pike-club --a woo,woo,woo,woo,woo -n 4 --seed 7 --swap --format json"
    run(command.split())
    expected = json.loads(capsys.readouterr().out)
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("x", "1", *"woo", "enter", "n", "4", "enter", "e", "7", "enter", "w", "r")
        await until(lambda: shown(app, "#status") == "Done: 4 of 4")
        assert "pike-club" in app.export_screenshot()
        row = next(line.split() for line in shown(app, "DocumentView").splitlines() if line.startswith("A wins"))
        assert (int(row[2]), float(row[-2])) == (expected["wins"]["A"], expected["out"]["A"])
        await pilot.press("s", "3")
        assert shown(app, "#status") == "Ready"
        assert "A wins" not in shown(app, "DocumentView")


async def test_stopping_or_leaving_ends_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("x", "n", *"9000", "enter")
        for key in ("x", "escape"):
            await pilot.press("r")
            await until(multiprocessing.active_children)
            await pilot.press(key)
            await until(lambda: not multiprocessing.active_children())
