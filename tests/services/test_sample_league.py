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
        assert [fixture.round for fixture in open_fixtures(league)] == [4, 4, 5, 5, 5]
        assert not waiting(league)
        assert not problems(league, league_state)
        assert {"dead", "injured"} <= {career.status for career in league_state.careers.values()}
        assert any(career.advances for career in league_state.careers.values())
        assert [match.fault for match in saved] == [""] * 12
        assert {match.id for match in saved if match.finished} == {result.id for result in league.results}


def test_the_sample_has_a_team_on_home_a_match_at_a_table_and_one_on_the_board_against_a_bot():
    with demo() as (user_data, league):
        assert league.teams[user_data.preferences.read().my_team.team].name == "Iron Wolves"
        at_a_table, on_the_board = (user_data.open_match(match.id) for match in user_data.under_way(league.id))
        assert at_a_table.match.state.sides["A"].name == "Iron Wolves"
        assert not at_a_table.board()
        assert on_the_board.board()
        assert on_the_board.view().bots == {"B": "rookie"}
        assert not on_the_board.view().to_play
        at_a_table.close()
        on_the_board.close()


def test_the_script_gives_the_same_bytes_twice(tmp_path):
    def made(name):
        command = [sys.executable, ROOT / "scripts" / "sample_league.py", tmp_path / name]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": name})
        return {path.name: path.read_bytes() for path in (tmp_path / name).glob("*/*")}

    first = made("1")
    assert len(first) == 15
    assert first == made("2")
