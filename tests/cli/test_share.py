"""`pike share`, as a process."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from pike_tui.cli.main import run
from pike_tui.services.league.fielding import start_match
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from tests.leagues import new_league
from tests.terminal import ROOT
from tests.web.phones import ROLL, SKIRMISH, Phone


@contextmanager
def sharing(folder, *options):
    command = [sys.executable, "-m", "pike_tui", "share", "--host", "127.0.0.1", *options]
    env = {**os.environ, "PIKE_DATA_DIR": str(folder), "PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True, env=env, cwd=ROOT) as process:
        try:
            yield process, dict(process.stdout.readline().split() for _ in range(3))
        finally:
            process.kill()


async def test_a_league_match_is_played_through_a_kill_and_recorded(tmp_path):
    user_data, league = UserData(tmp_path), new_league("Ants", "Bees")
    user_data.leagues.add(league)
    teams = dict(zip("AB", league.teams, strict=True))
    same_styles = SKIRMISH.replace("arnie arnie woo chan sigourney", "chan woo woo sigourney arnie")
    start_match(user_data.leagues, league.id, teams, play_script(same_styles).match.start).close()
    with sharing(tmp_path, "--port", "0") as (_, links):
        assert list(links) == ["A", "B", "watch"]
        async with Phone(links["A"], "A") as ants:
            await ants.tap({"type": "Answer", "value": [[1, 10, 0], 7, [7]]})
    with sharing(tmp_path) as (process, again):
        assert again == links
        async with Phone(links["B"], "B") as bees, bees.events():
            for command in (
                {"type": "Answer", "value": [[1, 10, 0], 3, [3]]},
                {"type": "Start", "action": {"verb": "concede", "words": {"side": "B"}}},
                {"type": "Answer", "value": "yes"},
            ):
                (await bees.tap(command)).raise_for_status()
            process.terminate()
            out, errors = process.communicate(timeout=60)
    assert (process.returncode, out) == (0, "")
    assert "recorded in its league" in errors and "Traceback" not in errors
    assert [result.outcome(teams["A"]) for result in user_data.leagues.read(league.id).results] == ["W"]


async def test_a_bot_takes_its_go_and_ctrl_c_ends_it_quietly(tmp_path):
    match = play_script(SKIRMISH + "board 100x60\ndeploy\nturn : 3 7\n").match
    session = UserData(tmp_path).adopt(match, MatchInfo(app_dice=True, bots={"B": "rookie"}))
    session.close()
    with sharing(tmp_path, "--port", "0") as (process, links):
        async with Phone(links["B"], "B") as bees, asyncio.timeout(60):
            while session.file.load()[0].state.go != "A":
                await asyncio.sleep(0.1)
            assert "A bot plays" in (await bees.tap(ROLL)).json()["error"]
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=60), process.returncode) == ("", "", 0)


@pytest.mark.parametrize("fault", ["no unfinished match", "open in another copy", "is in use"])
def test_what_stops_it_is_said_in_a_line(tmp_path, capsys, fault):
    if fault != "no unfinished match":
        session = UserData(tmp_path).adopt(play_script(SKIRMISH).match)
        if fault == "is in use":
            session.close()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert run(["share", "--host", "127.0.0.1", "--port", port, "--data-dir", str(tmp_path)]) == 1
    out, errors = capsys.readouterr()
    assert not out and fault in errors and errors.count("\n") == 1
