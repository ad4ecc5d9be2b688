import json
import multiprocessing
import os
import select
import signal
import subprocess
import sys
from functools import partial

import pytest

from pike_tui.cli.main import run

OWN = """extends = "pike"
[styles.dummy]
title = "Dummy"
size = "heavy"
move = 0
hits = 1
critical = 0
targeting = 0
prowess = 0
focus = 0
bravado = 0
guns = []
melee = "fist"
melee-damage = "d2"
[scenarios]
crowd = { title = "Crowd", turns = 2, sides = { a = {}, b = {}, c = {} } }
dare = { title = "Dare", turns = 2, sides = { a = { wins = ["declared"], task = "Dance" }, b = {} } }
raid = { title = "Raid", turns = 1, sides = { a = { wins = ["declared"], task = "Dance" }, b.wins = ["survive"] } }
solo = { title = "Solo", turns = 1, sides.a = { wins = ["survive"], pilots = 2 } }
wait = { title = "Wait", turns = 1, at-limit = "A", sides = { a.forces = ["dummy"], b.forces = ["dummy"] } }
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIKE_DATA_DIR", str(tmp_path))
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets/own.toml").write_text(OWN)
    (tmp_path / "rulesets/other.toml").write_text(OWN.replace('at-limit = "A"', 'at-limit = "B"'))
    return lambda words: (run(["simulate", *words.split()]), *capsys.readouterr())


def test_a_seed_gives_the_same_answer_on_one_core_and_on_two(simulate):
    words = "--scenario skirmish --a woo,woo,woo,woo,Chan -n 7 --swap --format json --seed"
    one, two, other = (json.loads(simulate(f"{words} {end}")[1]) for end in ("3 --cores 1", "3 --cores 2", "4"))
    assert one == two
    assert one["out"] != other["out"]
    assert one["matches"] == one["wins"]["A"] + one["wins"]["B"] + one["draws"] == 7
    assert not multiprocessing.active_children()


def test_two_rulesets_are_compared_match_by_match(simulate):
    words = "--scenario wait --a ignored -n 12 --ruleset own --against"
    found = json.loads(simulate(f"{words} other --format json")[1])
    assert (found["wins"], found["against"]["wins"]) == ({"A": 12, "B": 0}, {"A": 0, "B": 12})
    assert [change["value"] for change in found["difference"].values()] == [-1, 1, 0]
    status, text, errors = simulate(f"{words} own")
    assert (status, errors) == (0, "")
    assert text.startswith("Bot play: Wait")
    assert text.count("could be chance") == 3


def test_a_swapped_team_keeps_its_letter(simulate):
    words = "--ruleset own --a dummy,dummy,dummy,dummy,dummy -n 4 --swap --format json"
    assert json.loads(simulate(words)[1])["wins"] == {"A": 0, "B": 4}


def test_the_output_says_which_bots_played(simulate):
    words = "--ruleset own --scenario wait -n 1 --levels"
    assert json.loads(simulate(f"{words} Veteran,rookie --format json")[1])["levels"] == {"A": "veteran", "B": "rookie"}
    assert simulate(f"{words} veteran")[1].count("dummy, played by the veteran") == 2


def test_a_lone_side_plays_and_a_declared_goal_is_pointed_out(simulate):
    assert json.loads(simulate("--ruleset own --scenario solo -n 2 --format json")[1])["wins"] == {"A": 2, "B": 0}
    assert "Side A has a goal that the players declare" in simulate("--ruleset own --scenario raid -n 1")[1]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("--b chan,wooo", 'Team B: There is no style "wooo". Did you mean woo?'),
        ("--a chan,woo", "Team A needs 5 styles"),
        ("--scenario conwoy", "Did you mean convoy?"),
        ("--levels rookie,vetran", "Did you mean veteran?"),
        ("--levels rookie,rookie,veteran", "one level for both teams, or two"),
        ("--levels ,", "one level for both teams, or two"),
        ("-n 0", "The number of matches must be"),
        ("--cores 0", "The number of cores must be"),
        ("--against arena", "The bots play only PIKE"),
        ("--scenario im-invincible --swap", "cannot swap sides"),
        ("--ruleset own --scenario crowd", "needs 3 sides"),
        ("--ruleset own --scenario dare", "beyond the bots"),
        ("--ruleset own --against pike --scenario solo", 'Under "pike": There is no scenario'),
    ],
)
def test_a_mistake_is_named(simulate, words, cause):
    status, text, errors = simulate(words)
    assert (status, text) == (1, "")
    assert cause in errors


@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_no_worker_outlives_the_command(tmp_path, ending):
    master, inside = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "pike_tui", "simulate", "-n", "9000", "--cores", "2", "--data-dir", str(tmp_path)]
    env, drawn = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}, b""
    # A suite that a script starts in the background ignores ctrl-c, and would pass that on.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=inside, env=env, start_new_session=True, preexec_fn=hear_ctrl_c
    ) as pike:
        try:
            while b"5/9000" not in drawn:
                assert select.select([master], [], [], 60)[0], drawn
                drawn += os.read(master, 4096)
            os.killpg(pike.pid, signal.SIGINT) if ending == "ctrl-c" else pike.kill()
            # The workers share this pipe, so it closes only when the last of them has gone.
            assert pike.communicate(timeout=60)[0] == b""
        finally:
            pike.kill()
    os.write(inside, b"the end")
    while b"the end" not in drawn:
        drawn += os.read(master, 4096)
    os.close(inside)
    os.close(master)
    assert b"Traceback" not in drawn
    assert pike.returncode == (130 if ending == "ctrl-c" else -signal.SIGKILL)
