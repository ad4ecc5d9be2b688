import csv
import io
import json

import pytest
from openpyxl import Workbook

from pike_tui.common.errors import PikeError
from pike_tui.reports.data import as_csv, as_json
from pike_tui.services.exchange.rosters import import_rosters, rosters_data
from pike_tui.services.user_data import UserData
from tests.leagues import RULES, STYLES

NAMES = ("Mako", "Inès", "O'Neil", "Ripley, Jr.", "Björn")
ROWS = [("Ants", name, style) for name, style in zip(NAMES, STYLES, strict=True)]
HEADER = ("team", "pilot", "style")
MERGED = [ROWS[0], *((None, *row[1:]) for row in ROWS[1:])]
OBJECTS = [dict(zip(("Team", "Pilot name", "style"), row, strict=True)) for row in ROWS]


def separated(rows=(HEADER, *ROWS), separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def workbook(rows):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Teams")
    for row in [["Sign-up"], [], HEADER, *rows]:
        sheet.append(row)
    sheet.merge_cells("A4:A8")
    book.save(out)
    return out.getvalue()


CLEAN = separated()
SAVED = {
    "sep line": "sep=;\r\n" + separated(separator=";"),
    "bars": separated(separator="|"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": separated(separator="\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "title and blanks": separated([["Sign-up, by team"], [], HEADER, *ROWS[:2], ["", "", ""], *ROWS[2:]], ";"),
    "own headers": separated(
        [("Name", "FIGHTING STYLE", "Team", "Pilot name"), *(("x", f"{s.title()}s", t, p) for t, p, s in ROWS)]
    ),
    "blank teams": separated([HEADER, *MERGED]),
    "team as a heading": separated([HEADER, ["Ants"], *(("", *row[1:]) for row in ROWS)]),
    "typed spaces": CLEAN.replace('Jr.",', 'Jr." , '),
    "fenced": f"```csv\n{CLEAN}```\n",
    "xlsx": workbook(MERGED),
    "json": json.dumps(OBJECTS).encode("utf-16"),
    "wrapped json": "// Ours\n" + json.dumps({"pilots": OBJECTS}),
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
}


@pytest.fixture
def load(tmp_path):
    leagues = UserData(tmp_path).leagues

    def load(data, name="Club"):
        league_id = (leagues.find(name) if name == "Club" else leagues.create(name, RULES)).id
        (tmp_path / "roster").write_bytes(data.encode() if isinstance(data, str) else data)
        import_rosters(leagues, league_id, tmp_path / "roster")
        return rosters_data(leagues.read(league_id))

    load.saved = leagues.store.path(leagues.create("Club", RULES).id).read_bytes
    return load


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(load, way):
    assert [row[:3] for row in load(SAVED[way]).rows] == ROWS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("arnie", "arny"), 'row 6: There is no style "arny". Did you mean arnie'),
        (CLEAN + "Bees,Buzz,woo", 'row 7, "Bees": A team has 5 pilots, not 1'),
        (CLEAN.replace('"', ""), "row 5 has more cells"),
        (CLEAN.replace('Jr."', "Jr."), "row 5: a double quote"),
        (CLEAN.replace("Björn", "MAKO"), "row 6: Ants already have a pilot"),
        (CLEAN.replace("style", "colour"), "row 1: the header has no style"),
        (workbook([*MERGED[:4], (None, "Björn")]), 'sheet "Teams", row 8: "Björn" has no style'),
        (workbook(MERGED)[:900], "damaged"),
        ('[{"team": "Ants", "pilot": [], "style": "woo"}]', "entry 1: the pilot must be text"),
        (json.dumps(OBJECTS)[:-1], "line 1, column"),
        ("", "empty"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "xlsx",
)
def test_a_fault_is_placed_and_nothing_is_imported(load, data, cause):
    before = load.saved()
    with pytest.raises(PikeError, match=cause):
        load(data)
    assert load.saved() == before


def test_a_repeat_adds_nothing_and_a_difference_is_named(load):
    load(CLEAN)
    before = load.saved()
    load(separated([HEADER, *reversed(ROWS)]))
    with pytest.raises(PikeError, match="chan in the league and woo in the file; only the league has Inès; only the"):
        load(CLEAN.replace("chan", "woo").replace("Inès", "Ida"))
    assert load.saved() == before


@pytest.mark.parametrize("names", [("=1+1", "'=1+1", "''@x", "'Tis", "'"), ('Åsa & "Bo" <b>', "鉄人", "-1", "+", "@")])
def test_an_export_has_no_formula_and_imports_to_the_same_names(load, names):
    rows = [("=A1", name, style) for name, style in zip(names, STYLES, strict=True)]
    data = load(json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows]))
    assert not [cell for row in csv.reader(io.StringIO(as_csv(data))) for cell in row if cell.startswith(tuple("=+-@"))]
    assert load(as_csv(data), "Second").rows == load(as_json(data), "Third").rows == [(*row, None) for row in rows]


@pytest.mark.parametrize(
    ("header", "row", "player"),
    [
        ("team,pilot,style,player", "Ants,P{n},{style},Jo", "Jo"),
        ("team,pilot,style,player", "Ants,P{n},{style},Person {n}", None),
        ("team,player,style", "Ants,P{n},{style}", None),
    ],
)
def test_a_player_column_names_who_runs_the_team_unless_it_holds_the_pilots(load, header, row, player):
    data = load("\n".join([header, *(row.format(n=n, style=style) for n, style in enumerate(STYLES))]))
    expected = [("Ants", f"P{n}", style, player) for n, style in enumerate(STYLES)]
    assert data.rows == load(as_csv(data), "Second").rows == expected
