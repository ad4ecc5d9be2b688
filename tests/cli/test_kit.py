"""The kit is measured as a player would measure it: on the pages of the PDF."""

import re
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from pike_tui.cli.main import run

MM = 25.4 / 72
PIECE = r"(?:Building|Roof|Ramp|Wall|Rubble|Gangway|Station|Object) ?[GSO]?\d+"


class Cutout(NamedTuple):
    box: tuple[float, float, float, float]
    grey: bool
    words: list[str]

    @property
    def size(self):
        left, bottom, right, top = self.box
        return sorted((round(right - left, 1), round(top - bottom, 1)))


class Sheet(NamedTuple):
    """In mm from the bottom left. A cutout is what is inside a 0.3 mm outline."""

    text: str
    width: float
    height: float
    cutouts: list[Cutout]
    paths: list[list[tuple[float, float]]]


def read_sheet(page):
    paths, texts, pen = [], [], {"points": [], "weight": 0, "fill": ()}

    def placed(x, y, matrix):
        a, b, c, d, e, f = matrix
        return round((a * x + c * y + e) * MM, 2), round((b * x + d * y + f) * MM, 2)

    def draw(operator, operands, matrix, _):
        if operator in (b"m", b"l"):
            pen["points"].append(placed(*map(float, operands), matrix))
        elif operator == b"w":
            pen["weight"] = round(float(operands[0]) * MM, 2)
        elif operator == b"scn":
            pen["fill"] = tuple(map(float, operands))
        elif operator in (b"S", b"B", b"f", b"n"):
            grey = operator == b"B" and all(0.5 < level < 0.95 for level in pen["fill"])
            paths.append((pen["points"], pen["weight"], grey))
            pen["points"] = []

    def write(text, matrix, *_):
        if text.strip():
            texts.append((placed(0, 0, matrix), text.strip()))

    whole = page.extract_text(visitor_operand_before=draw, visitor_text=write)
    cutouts = []
    for points, weight, grey in paths:
        across, up = {x for x, _ in points}, {y for _, y in points}
        if weight == 0.3 and len(across) == len(up) == 2 and len(points) > 3:
            box = min(across), min(up), max(across), max(up)
            cutouts.append(Cutout(box, grey, [t for (x, y), t in texts if box[0] < x < box[2] and box[1] < y < box[3]]))
    width, height = float(page.mediabox.width) * MM, float(page.mediabox.height) * MM
    return Sheet(whole, width, height, cutouts, [points for points, _, _ in paths])


def read_kit(path):
    """The text of its first two pages, its sheets to cut up, and all that is cut from them."""
    pages = [read_sheet(page) for page in PdfReader(path).pages]
    sheets = [page for page in pages if "this line is 10 cm" in page.text.lower()]
    return " ".join(page.text for page in pages[:2]), sheets, [cutout for sheet in sheets for cutout in sheet.cutouts]


def pieces_among(cutouts):
    pieces = defaultdict(list)
    for cutout in cutouts:
        if name := re.search(PIECE, "\n".join(cutout.words), re.IGNORECASE):
            pieces[name[0].title()].append(cutout)
    return pieces


@pytest.fixture
def pike(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def pike(line):
        return run([*line.split(), "--data-dir", str(tmp_path / "data")]), *capsys.readouterr()

    return pike


def measurements(pike, options):
    """Each piece's kind and its two sides in mm, from the table that `pike map` prints."""
    rows = re.findall(r"^\W*([A-Z][a-z]+)(?: \w\d)?\W+\d+\W+\d+\W+(\d+)\W+(\d+)\W*$", pike(f"map {options}")[1], re.M)
    return sorted((kind, *sorted((int(a) * 10, int(b) * 10))) for kind, a, b in rows if kind != "Start")


def joined(parts):
    """The size of one part, or of two whose joins match."""
    if len(parts) == 1:
        return parts[0].size
    first, second = (re.findall(r"join \S+", " ".join(part.words)) for part in parts)
    assert first == second != []
    edge = max(set(parts[0].size) & set(parts[1].size))
    return sorted((edge, sum(sum(part.size) - edge for part in parts)))


@pytest.mark.parametrize(
    ("options", "paper", "height"),
    [("king-of-the-castle --seed 2 --table 100x80", "a4", 297), ("skirmish --seed 7", "letter", 279.4)],
)
def test_each_piece_measures_what_the_map_says_and_is_inside_the_margins(pike, options, paper, height):
    assert pike(f"kit {options} --paper {paper} -o kit.pdf")[0] == 0
    front, sheets, every = read_kit("kit.pdf")
    for sheet in sheets:
        cutouts, paths = sheet.cutouts, sheet.paths
        assert sheet.height == pytest.approx(height, abs=0.1)
        assert all(6.4 < x < sheet.width - 6.4 for path in paths for x, _ in path)
        assert all(12.7 < y < height - 6.4 for path in paths for _, y in path)
        lowest = min((path for path in paths if len(path) == 2 and path[0][1] == path[1][1]), key=lambda p: p[0][1])
        assert lowest[1][0] - lowest[0][0] == pytest.approx(100, abs=0.05)
        for a, b in combinations((cutout.box for cutout in cutouts), 2):
            assert min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) < 0.05
    pieces = pieces_among(every)
    assert sorted((name.split()[0], *joined(parts)) for name, parts in pieces.items()) == measurements(pike, options)
    assert any(len(parts) > 1 for parts in pieces.values())
    for name, parts in pieces.items():
        assert re.search(rf"{name}\b", front)
        assert {part.grey for part in parts} == {name.startswith(("Roof", "Gangway"))}


def test_a_standee_for_each_pilot_and_a_ruler_as_long_as_each_range(pike):
    pike("kit im-invincible --seed 1 -o kit.pdf")
    _, _, cutouts = read_kit("kit.pdf")
    standees = [" ".join(cutout.words) for cutout in cutouts if "front arc" in " ".join(cutout.words).lower()]
    numbers = sorted(re.search(r"[AB]\d", standee)[0] for standee in standees)
    assert numbers == [*(f"A{n}" for n in range(1, 10)), "B1", "B2", "B3"]
    for gun, reach in (("Chaingun", 600), ("Rocket pod", 900)):
        strips = [cutout.size[1] for cutout in cutouts if gun in " ".join(cutout.words)]
        assert sum(strips) - 10 * (len(strips) - 1) == reach


def test_the_general_set_serves_each_scenario(pike):
    assert pike("kit -o general.pdf")[0] == 0
    front, _, cutouts = read_kit("general.pdf")
    stock = [(name.split()[0], *joined(parts)) for name, parts in pieces_among(cutouts).items()]
    kinds = [kind for kind, *_ in stock]
    # The largest numbers of the ruleset's three open terrains.
    for kind, most in {"Building": 12, "Roof": 8, "Gangway": 5, "Wall": 10, "Rubble": 10, "Station": 2}.items():
        assert kinds.count(kind) >= most
    seed = re.search(r"seed (\d+)", front, re.IGNORECASE)[1]
    maze = measurements(pike, f"im-invincible --seed {seed}")
    assert maze and all(stock.count(piece) >= maze.count(piece) for piece in maze)
    words = [" ".join(cutout.words).lower() for cutout in cutouts]
    assert sum("arnie · side a" in text for text in words) == 9
    assert sum("chan · side b" in text for text in words) == 3
    assert sum("vehicle" in text for text in words) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kit picnic -o kit.pdf", "picnic"),
        ("kit skirmish --ruleset arena -o kit.pdf", "Kits are for PIKE"),
        ("kit skirmish -o kit.html", "must end in .pdf"),
        ("kit skirmish --table 5x5000 -o kit.pdf", "Each side of the table"),
        ("kit --seed 3 -o kit.pdf", "The general set has no map"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(pike, tmp_path, line, cause):
    status, _, error = pike(line)
    assert status != 0 and cause in error
    assert not list(tmp_path.glob("kit*"))
