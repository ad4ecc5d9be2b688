import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pike_tui.cli import screens
from pike_tui.cli.main import run

DEMO = str(Path(__file__).parents[2] / "saves" / "demo.pike")
SCRIPT = """ruleset pike
scenario skirmish
side A "鉄人" chan woo woo sigourney arnie
side B "Åsa" arnie arnie woo chan sigourney
turn : 7 3
fire A2 B1 autopistol long : 1
climb A1
"""


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIKE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "match.pike").write_text(SCRIPT, encoding="utf-8")
    return lambda *words: (run(list(words)), *capsys.readouterr())


def test_play_keeps_warnings_out_of_its_json(pike):
    status, out, err = pike("play", "match.pike", "--format", "json")
    assert (status, json.loads(out)["units"]["A2"]["ammo"]) == (0, {"autopistol": [1, 1]})
    assert "match.pike: line 7" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("bogus", "bogus"),
        ("play", "FILE"),
        ("play missing.pike", "missing.pike"),
        ("play match.pike --format xml", "xml"),
        ("rules show pke", "Did you mean pike?"),
        ("rules check missing.toml", "missing.toml"),
        ("rules new pike", "built-in"),
        ("rules new --data-dir match.pike", "Cannot save"),
        ("", "needs a terminal"),
    ],
)
def test_an_error_is_a_line_or_two_that_names_the_cause(pike, words, cause):
    status, out, err = pike(*words.split())
    assert status != 0
    assert not out
    assert cause in err
    assert len(err.splitlines()) <= 2


@pytest.mark.parametrize("words", ["--data-dir d rules new", "rules --data-dir d new", "rules new --data-dir d"])
def test_the_data_folder_can_be_named_anywhere(pike, tmp_path, words):
    assert pike(*words.split())[0] == 0
    assert (tmp_path / "d/rulesets/house.toml").exists()


@pytest.mark.parametrize(("base", "whole"), [("pike", "pike"), ("pike-club", "pike"), ("arena", "arena")])
def test_a_new_ruleset_points_to_the_file_that_has_every_key(pike, tmp_path, base, whole):
    pike("rules", "new", "--extends", base)
    assert f"{whole}.toml\n" in (tmp_path / "data/rulesets/house.toml").read_text()


def test_a_new_ruleset_is_listed_shows_its_own_numbers_and_is_never_replaced(pike, tmp_path):
    pike("rules", "new", 'Club "Night"')
    path = tmp_path / "data/rulesets/club-night.toml"
    edited = path.read_text() + "[stations]\nrepair = 17\n"
    path.write_text(edited)
    assert "club-night" in pike("rules", "list")[1]
    assert "is sound" in pike("rules", "check", "club-night")[1]
    assert "house   Inside, it either reloads or repairs 17 Hits." in pike("rules", "show", "club-night")[1]
    assert "book    Inside, it either reloads or repairs 10 Hits." in pike("rules", "show")[1]
    assert pike("rules", "new", "club night")[0] == 1
    assert path.read_text() == edited


def test_a_broken_ruleset_does_not_hide_the_others(pike, tmp_path):
    pike("rules", "new")
    (tmp_path / "data/rulesets/broken.toml").write_text("extends = ")
    lines = pike("rules", "list")[1].splitlines()
    assert [(line.split()[0], "cannot be used" in line) for line in lines] == [
        ("arena", False),
        ("pike", False),
        ("pike-club", False),
        ("broken", True),
        ("house", False),
    ]


def test_the_demo_opens_the_sample_league_and_leaves_nothing_behind(pike, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(screens, "_run", lambda *given: opened.append(given) or 0)
    assert pike("demo")[0] == 0
    ((user_data, league, keys_file),) = opened
    assert keys_file.resolve() == tmp_path / "data/keys.toml"
    assert "Iron Wolves" in [team.name for team in league.teams.values()]
    assert not user_data.folder.exists()
    assert not (tmp_path / "data").exists()


def test_commands_without_a_screen_do_not_load_textual(pike):
    code = """import sys
from pike_tui.cli.main import run
for words in ("--version", "--help", "play match.pike", "rules new", "rules list", "rules show", "rules check",
              "map convoy", "simulate -n 1", "cards list"):
    assert run(words.split()) == 0
assert "textual" not in sys.modules"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_output_survives_an_ascii_terminal(pike):
    command = [sys.executable, "-m", "pike_tui", "play", "match.pike"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, b"?? v ?sa")


@pytest.mark.parametrize("words", [["play", DEMO], ["rules", "show"]])
def test_a_closed_pipe_is_passed_over_in_silence(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "pike_tui", *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_the_help_lists_the_games_commands_among_the_others(capsys):
    assert run(["--help"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.partition("Commands:\n")[2].splitlines()]
    assert " ".join(listed) == (
        "demo play map kit odds share fixtures result standings report site pilots simulate doctor keys "
        "league team cards rules"
    )


def test_an_optional_argument_has_one_pair_of_brackets(capsys):
    assert run(["doctor", "--help"]) == 0
    assert capsys.readouterr().out.splitlines()[0] == "Usage: pike doctor [OPTIONS] [LEAGUE]"
