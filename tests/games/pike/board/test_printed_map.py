import re

import pytest

from pike_tui.cli.main import run
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.layout import Area, Layout, Piece
from pike_tui.reports.render.html import as_html
from pike_tui.reports.render.markdown import as_markdown
from pike_tui.reports.render.text import as_text
from pike_tui.ui.games.pike.reports.map import arena_map

PIECES = (
    Piece("roof", Area(1, 1, 3, 2)),
    Piece("gangway", Area(4, 1, 3, 1)),
    Piece("ramp", Area(1, 3)),
    Piece("building", Area(8, 2, 2, 3)),
)
LAYOUT = Layout(30, 18, 7, PIECES, ((15, 0),), {"A": (Area(0, 9, 2, 1),), "B": ()}, ((0, 6), (1, 6), (2, 6), (2, 7)))
DOCUMENT = arena_map(load_rules("pike").scenarios["convoy"], LAYOUT, 12)


def test_the_text_has_the_picture_and_the_measurements():
    text = as_text(DOCUMENT)
    assert " cm ╷0      ╷20     ╷40" in text
    assert "\n    · ▒▒▒▒▒▒==G1==· " in text
    assert "\n 10▔· ▒▒▒▒▒▒· · · · ████· " in text
    prose = " ".join(text.split())
    for part in ("Building 40 10 10 15", "Gangway G1 20 5 15 5", "Station S1 75 0 5 5", "150 x 90 cm · seed 7"):
        assert part in prose
    assert "left 0, top 30, and drives 12 cm: 10 right, then 2 down." in prose
    assert "▒▒▒▒▒▒==G1==" in as_markdown(DOCUMENT)


def test_the_drawing_is_to_scale():
    page = as_html(DOCUMENT)
    points = re.search(r'<polygon points="([^"]+)" fill="black"', page)[1].split()
    (left, top), _, (right, bottom), _ = (map(float, point.split(",")) for point in points)
    assert "Scale 1:10" in page
    assert (right - left, bottom - top) == (10, 15)


def test_a_long_table_is_printed_in_strips(capsys, tmp_path):
    assert run(["map", "Skirmish", "--table", "300 x 60", "--sides", "4", "--data-dir", str(tmp_path)]) == 0
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    assert all(mark in text for mark in ("╷20 ", "╷280", "S4"))


def test_a_pdf(tmp_path):
    assert run(["map", "convoy", "--seed", "7", "-o", str(tmp_path / "m.pdf"), "--data-dir", str(tmp_path)]) == 0
    assert (tmp_path / "m.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("convy", "Did you mean convoy?"),
        ("convoy --table big", "as in 150x90"),
        ("convoy --table 400x90", "from 60 to 300"),
        ("convoy --seed x", "The seed must be"),
        ("skirmish --sides 0", "2 to 4 sides, not 0"),
        ("convoy --ruleset arena", "Maps are for PIKE"),
    ],
)
def test_mistakes(capsys, tmp_path, words, message):
    assert run(["map", *words.split(), "--data-dir", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err
