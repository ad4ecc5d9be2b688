"""Workbooks read as they look on screen, and rows that hold a whole team."""

import json
import re
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from pike_tui.services.exchange.number_formats import as_shown
from pike_tui.services.exchange.rosters import plan_import
from tests.leagues import new_league

PILOTS = [("Mako", "chan"), ("Ines", "woo"), ("Deuce", "woo"), ("Mirage", "sigourney"), ("Anvil", "arnie")]
ROWS = [("Ants", *pilot) for pilot in PILOTS]


def read(path):
    return [(team.name, one.name, one.kind) for team in plan_import(new_league(), path) for one in team.recruits]


@pytest.fixture
def sheet(tmp_path):
    book = Workbook()

    def saved():
        book.save(tmp_path / "roster.xlsx")
        return read(tmp_path / "roster.xlsx")

    book.active.read = saved
    for row in [("Team", "Pilot", "Style"), *ROWS]:
        book.active.append(row)
    return book.active


def test_a_merged_cell_counts_on_each_of_its_rows(sheet):
    sheet.merge_cells("C3:C4")
    sheet.merge_cells("A2:A6")
    assert sheet.read() == ROWS


def test_a_merged_cell_still_shows_when_its_first_row_is_hidden(sheet):
    sheet.insert_rows(2)
    sheet["A2"], sheet["B2"], sheet["C2"] = "Ants", "Gone", "woo"
    sheet.merge_cells("A2:A7")
    sheet.row_dimensions[2].hidden = True
    assert sheet.read() == ROWS


def test_a_pilot_two_rows_high_is_one_pilot(sheet):
    sheet["D7"] = "A second line of notes"
    for column in "ABC":
        sheet.merge_cells(f"{column}6:{column}7")
    assert sheet.read() == ROWS


def test_a_team_merged_across_is_a_heading(sheet):
    sheet.insert_rows(2)
    sheet["A2"] = "Ants"
    sheet.merge_cells("A2:C2")
    assert sheet.read() == ROWS


def test_hidden_columns_are_left_out(sheet):
    sheet["D1"], sheet["D2"], sheet["E1"], sheet["E2"] = "Style", "arnie", "Pilot", "Old"
    sheet.column_dimensions.group("D", "E", hidden=True)
    assert sheet.read() == ROWS


def test_formats_and_escapes(sheet):
    sheet["B2"], sheet["B3"] = 7, "Ines_x000D_\nRuiz"
    sheet["B2"].number_format = "000"
    assert [name for _, name, _ in sheet.read()[:2]] == ["007", "Ines Ruiz"]


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ma_x000d_ko_x0009_", "Ma ko"),
        ("_x00C5_sa", "Åsa"),
        ("Mako _xD83D__xDE00_", "Mako 😀"),
        ("Mako_xD83D_", "Mako\ufffd"),
        ("Unit_x005F_x0041_", "Unit_x0041_"),
        ("Max005F_", "Max005F_"),
    ],
)
def test_every_escape_is_read_once(sheet, tmp_path, shared, written, name):
    """Excel keeps texts in a table that the sheets share. Other programs put them in the cells."""
    sheet.read()
    path = tmp_path / "roster.xlsx"
    with ZipFile(path) as book:
        parts = {part: book.read(part).decode() for part in book.namelist()}
    cell = '<c r="B2" t="s"><v>0</v></c>' if shared else f'<c r="B2" t="inlineStr"><is><t>{written}</t></is></c>'
    page, kinds = "xl/worksheets/sheet1.xml", "[Content_Types].xml"
    rows = [("Team", "Pilot", "Style"), *ROWS]
    for number, row in enumerate(rows, 1):
        for column, text in zip("ABC", row, strict=True):
            inline = f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>'
            parts[page] = re.sub(f'<c r="{column}{number}".*?</c>', cell if text == "Mako" else inline, parts[page])
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{written}</t></si></sst>'
    table = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
    parts[kinds] = parts[kinds].replace("</Types>", f"{table}</Types>")
    with ZipFile(path, "w") as book:
        for part, text in parts.items():
            book.writestr(part, text)
    assert read(path)[0] == ("Ants", name, "chan")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1984, "00", "1984"),
        (0, "000", "000"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (0.5, "#.##", ".5"),
        (9000, "#,##0", "9,000"),
        (1.1, "0%", "110%"),
        (7, '"Unit "00', "Unit 07"),
        (1234, r"00\-00", "12-34"),
        (-3, "General", "-3"),
        (-3, "0;[Red](0)", "(3)"),
        (50, "[$€-407]0_)", "€50"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "@", "7"),
        ("Who", '"Dr "@', "Dr Who"),
        ("Who", "000", "Who"),
        ("Who", ";;;", ""),
        (True, "General", "TRUE"),
    ],
)
def test_a_value_as_its_format_shows_it(value, number_format, shown):
    assert as_shown(value, number_format) == shown


@pytest.mark.parametrize(
    "titles",
    [
        "Pilot {n},Style {n}",
        "Pilot #{n} name,Pilot #{n} fighting style",
        "{nth} pilot,{nth} pilot's style",
        "pilot_{n},style_{n}",
        "Pilot,Style",
    ],
)
def test_a_row_can_hold_a_whole_team(tmp_path, titles):
    places = enumerate(["First", "2nd", "Third", "4th", "Fifth"], 1)
    header = ["Timestamp", "Name", "Team", *(titles.format(n=n, nth=nth) for n, nth in places)]
    row = ["today", "Sam", "Ants", *map(",".join, PILOTS)]
    (tmp_path / "form.csv").write_text(f"{','.join(header)}\n{','.join(row)}\n")
    assert read(tmp_path / "form.csv") == ROWS


def test_an_object_can_hold_a_whole_team(tmp_path):
    team = {"team": "Ants"}
    for number, (name, style) in enumerate(PILOTS, 1):
        team |= {f"pilot{number}": name, f"style{number}": style}
    (tmp_path / "form.json").write_text(json.dumps([team]))
    assert read(tmp_path / "form.json") == ROWS
