"""What the releases have offered, as literal values. A later release may add to it, and may take nothing away.

These tests reach the package only through `pike_tui.api` and `pike_tui.cli.main.main`, so no change inside it is a
reason to edit them.
"""

import gc
import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from pike_tui.cli.main import main

PIKE_TEAMS = "team,pilot,style\n" + "".join(
    f"{team},{team} {number},{style}\n"
    for team in ("Ants", "Bees", "Cats")
    for number, style in enumerate(("chan", "woo", "woo", "sigourney", "arnie"), 1)
)
# Ants 2 hits Bees 1 for 10, which knocks it out.
PIKE_MATCH = """\
ruleset pike
scenario skirmish
side A "Ants"
side B "Bees"
set B1 hits=10
turn : 7 3
fire A2 B1 autopistol short : 9  6 4
concede B
"""
ARENA_TEAMS = """\
team,model,kind,card
Ants,Ysolde,warcaster,str=6 mat=6 def=15 arm=15 focus=6 base=30 boxes=16
Ants,Anvil,warjack,str=12 mat=6 def=10 arm=20 base=50 grid=x....x.............L..R.LLMCRRxMMCCx
Bees,Morra,warlock,str=6 mat=6 def=14 arm=15 fury=7 base=30 boxes=17
Bees,Gnash,warbeast,str=11 mat=6 def=12 arm=18 fury=4 thr=9 base=50 spiral=8-10-8
"""
# Anvil hits Morra for 7, which is First Blood.
ARENA_MATCH = """\
ruleset arena
side A "Ants"
side B "Bees"
first A
turn
attack A2 B1 melee pow=15 : 5 4  4 3
concede B
"""


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIKE_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture
def pike(monkeypatch):
    """Run a command, check its exit status, and return what it printed: its errors, if it was to fail."""

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["pike", *words])
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        out, errors = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(errors), pytest.raises(SystemExit) as ended:
            main()
        assert ended.value.code == status, errors.getvalue()
        return errors.getvalue() if status else out.getvalue()

    threshold = gc.get_threshold()
    yield run
    gc.set_threshold(*threshold)


@pytest.fixture
def assert_holds():
    """Check that plain data has every released key, at any depth, with its value. A type stands for any such value."""

    def check(found, released, path="the data"):
        if isinstance(released, dict):
            assert isinstance(found, dict), f"{path} is {found!r}"
            for key, value in released.items():
                assert key in found, f"{path} has lost the key {key!r}"
                check(found[key], value, f"{path}[{key!r}]")
        elif isinstance(released, list):
            assert isinstance(found, list) and len(found) == len(released), f"{path} is {found!r}, not {released!r}"
            for place, value in enumerate(released):
                check(found[place], value, f"{path}[{place}]")
        elif isinstance(released, type):
            assert type(found) is released, f"{path} is {found!r}, not of type {released.__name__}"
        else:
            # As JSON, so that 1 does not pass for true.
            assert json.dumps(found) == json.dumps(released), f"{path} is {found!r}, not {released!r}"

    return check


@pytest.fixture
def club(pike):
    """The PIKE league Club, of three teams and no fixtures yet. match.pike holds a match that the Ants win."""
    Path("teams.csv").write_text(PIKE_TEAMS)
    Path("match.pike").write_text(PIKE_MATCH)
    pike("league", "new", "Club")
    pike("team", "import", "Club", "teams.csv")


@pytest.fixture
def pit(pike):
    """The Arena league Pit, in which the Ants have beaten the Bees."""
    Path("models.csv").write_text(ARENA_TEAMS)
    Path("bout.pike").write_text(ARENA_MATCH)
    pike("league", "new", "Pit", "--ruleset", "arena")
    pike("team", "import", "Pit", "models.csv")
    pike("play", "bout.pike", "--league", "Pit")
