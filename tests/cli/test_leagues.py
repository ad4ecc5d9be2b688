import json
import shlex
from datetime import date
from unittest.mock import patch

import pytest

from pike_tui.cli.main import run
from pike_tui.common.errors import PikeError
from pike_tui.league.competition.calendar import date_rounds, postpone
from pike_tui.league.competition.play_offs import start_play_offs
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.organising import adjust_points, set_player
from pike_tui.services.user_data import UserData
from tests.leagues import STYLES, team

SCRIPT = """ruleset pike
scenario skirmish
side A "Ants"
side B "Bees"
turn : 7 3
fire A2 B1 autopistol long : 1
concede B
"""


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    """A league called Club, with three teams and no fixtures."""
    monkeypatch.setenv("PIKE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    rows = [f"{team},{team} {n},{style}" for team in ("Ants", "Bees", "Cats") for n, style in enumerate(STYLES)]
    (tmp_path / "teams.csv").write_text("\n".join(["team,pilot,style", *rows]))
    (tmp_path / "match.pike").write_text(SCRIPT)
    (tmp_path / "open.pike").write_text(SCRIPT.replace("concede B", ""))
    (tmp_path / "guest.pike").write_text(SCRIPT.replace('"Bees"', f'"Owls" {" ".join(STYLES)}'))

    def pike(line, fails=False):
        status, (out, pike.err) = run(shlex.split(line)), capsys.readouterr()
        assert bool(status) == fails, pike.err
        return out

    pike("league new Club")
    pike("team import Club teams.csv")
    return pike


def table(pike):
    keys = ("team", "played", "won", "drawn", "lost", "points")
    return [tuple(row[key] for key in keys) for row in json.loads(pike("standings club --format json"))]


def test_a_season_from_the_draw_to_the_final(pike):
    pike("league schedule Club")
    fixtures = json.loads(pike("fixtures Club --format json"))
    assert [fixture["round"] for fixture in fixtures if fixture["away"] is None] == [1, 2, 3]
    pike("result Club ants bees --winner Ants --date 2026-03-31")
    pike("result Club Ants Cats --draw")
    pike("result Club Bees Cats --forfeit Bees --forfeit Cats")
    pike("result Club Bees Ants --winner Bees --replace")
    assert table(pike) == [("Bees", 2, 1, 0, 1, 3), ("Ants", 2, 0, 1, 1, 1), ("Cats", 2, 0, 1, 1, 1)]
    assert "Bees won,Bees,2026-03-31" in pike("fixtures Club --format csv")
    leagues = UserData().leagues
    with leagues.change(leagues.find("Club").id) as league:
        start_play_offs(league, 2)
    pike("result Club Ants Bees --winner Ants")
    assert "Seeds: 1 Bees, 2 Ants" in pike("fixtures Club")
    assert "Champions: Ants" in pike("standings Club")


def test_a_guest_has_no_place_in_the_table_and_a_friendly_does_not_count(pike):
    pike("result Club Ants Yaks --guest Yaks --winner Ants")
    pike("play guest.pike --league Club --guest Owls")
    pike("play match.pike --league Club --friendly")
    assert table(pike) == [("Ants", 2, 2, 0, 0, 6), ("Bees", 0, 0, 0, 0, 0), ("Cats", 0, 0, 0, 0, 0)]


def test_a_script_is_recorded_and_a_correction_keeps_its_figures(pike):
    assert json.loads(pike("play match.pike --league Club --format json"))["result"] == {"winner": "A"}
    assert "waiting in the app for Ants" in pike.err
    pike("result Club Ants Bees --draw --replace")
    (result,) = UserData().leagues.find("Club").results
    assert result.winner is None
    assert result.parts[0].line_up[1].figures.shots > 0


def test_a_dry_run_adds_nothing(pike):
    pike("league new Other")
    assert "Would add 3 teams" in pike("team import Other teams.csv --dry-run")
    assert pike("team export Other") == "team,pilot,style,player\n"
    assert [line.split()[0] for line in pike("league list").splitlines()] == ["Club", "Other"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("league new club", "already a league"),
        ("league schedule Club --legs 0", "1 to 10 legs"),
        ("standings Clob", "Did you mean Club?"),
        ("fixtures Club --season 2", "no season 2"),
        ("result Club Ants Beas --draw", "Did you mean Bees?"),
        ("result Club Ants Bees --winner Cats", "Cats did not play"),
        ("result Club Ants Ants --draw", "themselves"),
        ("result Club Ants Bees", "exactly one"),
        ("result Club Ants Bees --draw --winner Ants", "exactly one"),
        ("result Club Ants Bees --draw --replace", "no result to correct"),
        ("result Club Ants Bees --draw --date 01/02/2026", "year-month-day"),
        ("result Club Ants Owls --guest Owls --winner Cats", "Cats did not play"),
        ("play open.pike --league Club", "not finished"),
        ("play match.pike --league Club --guest Owls", "no side line names the guest"),
        ("play match.pike --friendly", "need --league"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(pike, tmp_path, line, cause):
    def saved():
        return {path: path.read_bytes() for path in tmp_path.glob("data/*/*.json")}

    before = saved()
    assert not pike(line, fails=True)
    assert cause in pike.err
    assert saved() == before


def test_a_summary_that_cannot_be_written_says_that_the_match_is_recorded(pike):
    with patch("pike_tui.services.printing.output.write_output", side_effect=PikeError("No room")):
        pike("play match.pike --league Club -o out.txt", fails=True)
    assert "The match is recorded" in pike.err


def test_a_tilde_in_the_data_folder_is_home(pike, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    pike("rules new con --data-dir ~/pk")
    assert (tmp_path / "home/pk/rulesets/house-con.toml").exists()


def test_a_note_outlasts_a_correction_and_is_in_the_reports(pike):
    pike("league schedule Club")
    pike("result Club Ants Bees --winner Ants --note 'Played in the dark'")
    pike("result Club Ants Bees --draw --replace")
    assert [row["note"] for row in json.loads(pike("fixtures Club --format json")) if row["result"]] == [
        "Played in the dark"
    ]
    for command in ("fixtures Club", "report Club", "report Club --match last"):
        assert "Played in the dark" in pike(command)
    pike("result Club Ants Bees --draw --replace --note ''")
    assert "Played in the dark" not in pike("fixtures Club")


def test_a_draw_with_play_offs_that_cannot_be_held_changes_nothing(pike):
    pike("league schedule Club --play-offs 4", fails=True)
    assert json.loads(pike("fixtures Club --format json")) == []
    assert "The top 2 then go into the play-offs" in pike("league schedule Club --play-offs 2")
    for winner, loser in (("Ants", "Bees"), ("Ants", "Cats"), ("Bees", "Cats")):
        pike(f"result Club {winner} {loser} --winner {winner}")
    assert "Champions" not in pike("standings Club")
    pike("result Club Ants Bees --winner Bees")
    assert "Champions: Bees" in pike("standings Club")


def test_the_listings_give_players_adjustments_and_dates(pike, tmp_path):
    pike("league schedule Club")
    leagues = UserData(tmp_path / "data").leagues
    with leagues.change(leagues.find("Club").id) as league:
        set_player(league, team(league, "Ants"), "Jo")
        adjust_points(league, team(league, "Ants"), 3, "Painted")
        adjust_points(league, team(league, "Ants"), -1, "Late")
        date_rounds(league.season, date(2028, 1, 4), 7)
        postpone(league, open_fixtures(league)[0].id, date(2028, 3, 1))
    top = json.loads(pike("standings Club --format json"))[0]
    assert [top[key] for key in ("player", "points", "adjustment", "adjustment_reasons")] == [
        "Jo",
        2,
        2,
        "Painted; Late",
    ]
    fixtures = [row for row in json.loads(pike("fixtures Club --format json")) if row["away"]]
    assert [(row["due"], row["postponed"]) for row in fixtures] == [
        ("2028-03-01", True),
        ("2028-01-11", False),
        ("2028-01-18", False),
    ]
    report = pike("report Club")
    assert all(words in report for words in ("Player: Jo", "Ants -1 point: Late", "2028-03-01", "Postponed"))


def test_a_future_date_and_a_change_to_a_finished_season_are_told(pike):
    pike("league schedule Club")
    pike("result Club Ants Cats --winner Ants --date 2999-01-02")
    assert "2999-01-02 is in the future" in pike.err
    assert "2999" not in pike("result Club Bees Cats --winner Bees")
    pike("result Club Ants Bees --winner Ants")
    assert "Corrected" in pike("result Club Ants Bees --winner Bees --replace")
    assert "Season 1's title goes from Ants to Bees" in pike.err


def test_rivals_are_added_and_play_only_each_other(pike):
    assert "run no team" in pike("league play-bots Club")
    assert "Added 2 rivals to Club." in pike("team rivals Club 2 --seed 4")
    assert "Draw them" in pike("league play-bots Club")
    pike("league schedule Club")
    assert "Played 1 match in Club." in pike("league play-bots Club --seed 4")
    assert "no open fixture" in pike("league play-bots Club")
    assert [row["bot_play"] for row in json.loads(pike("fixtures Club --format json")) if row["result"]] == [True]
    assert "bot play" in pike("report Club --match last")


@pytest.mark.parametrize("command", ["team rivals Pit 2", "league play-bots Pit"])
def test_an_arena_league_is_refused_rivals(pike, command):
    pike("league new Pit --ruleset arena")
    pike(command, fails=True)
    assert "Pit plays Arena, which has no bots" in pike.err
