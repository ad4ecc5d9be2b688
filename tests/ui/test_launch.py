"""What the first screen does without. benchmarks/launch.py times it."""

import shutil

import pytest

from pike_tui.common.shipped import shipped
from pike_tui.services.user_data import UserData
from tests.terminal import Terminal

NOTING_IMPORTS = """
import sys
imports = open(sys.argv.pop(1), "w", buffering=1)
sys.addaudithook(lambda event, args: event == "import" and print(args[0], file=imports))
from pike_tui.cli.main import main
main()
"""
NEVER = [
    *("charset_normalizer", "filelock", "jinja2", "openpyxl", "segno", "starlette", "typer", "typst", "uvicorn"),
    "pike_tui.games.arena",
    "pike_tui.games.pike.bots.rookie",
    "pike_tui.games.pike.bots.veteran",
    "pike_tui.reports.match",
    "pike_tui.reports.render",
    "pike_tui.services.play.session",
    "pike_tui.ui.games.pike",
    "pike_tui.ui.tracker",
    "pike_tui.web",
]
NOT_FOR_HOME = [*NEVER, "pike_tui.league", "pike_tui.reports", "pike_tui.ui.dialogs", "pike_tui.ui.league"]


def imported(tmp_path, among, shown, *words):
    """Those of `among` that are imported, whole or in part, by the time that `shown` is drawn."""
    with Terminal(tmp_path / "data", program=("-c", NOTING_IMPORTS, tmp_path / "imports", *words)) as terminal:
        terminal.wait_for(shown)
    names = (tmp_path / "imports").read_text().split()
    assert "pike_tui.ui.app" in names
    return [part for part in among if any(f"{name}.".startswith(f"{part}.") for name in names)]


@pytest.fixture(autouse=True)
def scraps(tmp_path, monkeypatch):
    """A demo that is killed cannot clear its own folder away."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))


def test_a_first_launch_imports_no_game(tmp_path):
    assert imported(tmp_path, [*NOT_FOR_HOME, "pike_tui.games.pike"], "Quick match") == []


def test_a_team_and_a_match_to_resume_need_only_that_match_s_game(tmp_path):
    user_data = UserData(shutil.copytree(shipped("saves") / "demo", tmp_path / "data"))
    user_data.fresh_digest(user_data.preferences.read().my_team)
    assert imported(tmp_path, [*NOT_FOR_HOME, "pike_tui.games.pike"], "Resume") == ["pike_tui.games.pike"]


def test_the_demo_imports_only_its_league_s_screen(tmp_path):
    assert imported(tmp_path, [*NEVER, "pike_tui.ui.league"], "Pts", "demo") == ["pike_tui.ui.league"]
