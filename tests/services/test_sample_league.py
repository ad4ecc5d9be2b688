import os
import subprocess
import sys
from pathlib import Path

from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import problems
from pike_tui.services.demo import demo

ROOT = Path(__file__).parents[2]


def test_the_shipped_sample_opens_whole():
    with demo() as (user_data, league):
        league_state, saved = LeagueState(league), list(user_data.saved_matches())
        assert len(league.teams) == 6
        assert [fixture.round for fixture in open_fixtures(league)] == [4, 4, 4, 5, 5, 5]
        assert not waiting(league)
        assert not problems(league, league_state)
        assert {"dead", "injured"} <= {career.status for career in league_state.careers.values()}
        assert any(career.advances for career in league_state.careers.values())
        assert [match.fault for match in saved] == [""] * 10
        assert {match.id for match in saved if match.finished} == {result.id for result in league.results}
        (under_way,) = user_data.under_way(league.id)
        assert "Iron Wolves" in under_way.sides
        assert under_way.standing.endswith("Combat")


def test_the_script_gives_the_same_bytes_twice(tmp_path):
    def made(name):
        command = [sys.executable, ROOT / "scripts" / "sample_league.py", tmp_path / name]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": name})
        return {path.name: path.read_bytes() for path in (tmp_path / name).glob("*/*")}

    first = made("1")
    assert len(first) == 12
    assert first == made("2")
