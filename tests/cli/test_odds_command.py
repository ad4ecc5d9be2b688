import json
from fractions import Fraction

import pytest

from pike_tui.cli.main import run
from tests.bouts import JACKS
from tests.scripts import CARDS, SIDES

PIKE = "\n".join(
    ["ruleset pike", "scenario skirmish", *SIDES[:2], f"set A2 {CARDS['woo']}", f"set B3 {CARDS['woo']}", "turn : 7 3"]
)
ARENA = f"{JACKS}first A\nturn\nset A2 pool=2"


@pytest.fixture
def odds(tmp_path, capsys):
    def odds(script, last, *words):
        (tmp_path / "odds.pike").write_text(f"{script}\n{last}\n# a comment may follow\n")
        return run(["odds", str(tmp_path / "odds.pike"), *words]), *capsys.readouterr()

    return odds


def test_json_has_exact_fractions(odds):
    status, out, _ = odds(PIKE, "FIRE a2 b3 autopistol short", "--format", "json")
    data = json.loads(out)
    # It needs 5+ on a d12, for 2d12. A critical is a 12, or else damage over 15.
    assert (status, data["hit"], data["critical"], data["mean_damage"]) == (0, "2/3", "17/64", "26/3")
    assert (data["distribution"]["0"], data["distribution"]["24"]) == ("1/3", "1/216")
    assert sum(map(Fraction, data["distribution"].values())) == 1
    assert data["attacker"] == {"mean_damage": "0", "out": "0", "falls": "0"}


def test_text_has_a_histogram(odds):
    rows = [row.split() for row in odds(PIKE, "fire A2 B3 autopistol short")[1].splitlines()]
    assert ["Hit", "67%", "2/3"] in rows
    assert ["13", "5.6%", "#" * 50] in rows and ["7", "2.8%", "#" * 25] in rows


@pytest.mark.parametrize(
    ("script", "last", "cause"),
    [
        ("ruleset pike", "", "must be an attack"),
        (PIKE, "climb A1", "line 8: The last line must be an attack"),
        (PIKE, "fire A2 B3 autopistol short : 1", "line 8: This attack has its dice"),
        (PIKE, "fire A2 B3 autopistol", "The range is missing"),
        (PIKE, "fire A2 B3 autopistol short wal=yes", 'no key "wal"'),
        (PIKE, "melee A1 B1", "not engaged"),
        (ARENA, "attack A2 B1 melee", "The pow is missing"),
        (ARENA, "attack A2 B1 melee pow=12 dice=many", "More dice"),
        (ARENA, "slam A2 B2 into=moat", 'no obstacle called "moat"'),
        (ARENA, "slam A2 B2 boost=attack,damage", "A2 has no focus"),
    ],
)
def test_a_last_line_with_no_odds_is_an_error(odds, script, last, cause):
    status, out, err = odds(script, last)
    assert (status, out) == (1, "")
    assert cause in err
