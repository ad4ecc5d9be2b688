import pytest

from pike_tui.cli.main import run


@pytest.fixture
def pike_map(tmp_path, capsys):
    def pike_map(*words):
        return run(["map", *words, "--data-dir", str(tmp_path)]), *capsys.readouterr()

    return pike_map


def test_six_gangways_or_the_reason(pike_map):
    status, out, err = pike_map("king-of-the-castle", "--seed", "7", "--gangways", "6")
    assert (status, "Gangway G6" in out, err) == (0, True, "")
    status, out, err = pike_map("im-invincible", "--gangways", "6")
    assert status == 0
    assert "0 gangways, not 6: each joins two roofs" in err


def test_a_saved_layout_by_its_name(pike_map, tmp_path):
    (tmp_path / "layouts").mkdir()
    (tmp_path / "layouts/yard.pike").write_text("board 60x60\npiece roof 10,10\n", encoding="utf-8")
    status, out, err = pike_map("skirmish", "--layout", "yard")
    assert (status, "60 x 60 cm" in out, "seed" in out) == (0, True, False)
    assert "No ramp leads to the roof at 10,10" in err
    assert "yard" in pike_map("skirmish", "--layout", "yarn")[2]
    assert "leave out --seed" in pike_map("skirmish", "--layout", "yard", "--seed", "1")[2]
