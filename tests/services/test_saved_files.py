"""Rulesets, scripts and rosters as editors, word processors and spreadsheets save them."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from pike_tui.common.errors import PikeError
from pike_tui.games.catalogue import load_rules
from pike_tui.services.exchange.rosters import plan_import
from pike_tui.services.play.scripts import play_file
from tests.leagues import STYLES, new_league

RULESET = 'extends = "pike"\ntitle = "Inès’s rules"  # “ours”\n[styles.chan]\nhits = 34\n'
SCRIPT = """ruleset "house.toml"
scenario skirmish
side A "Björn" chan woo woo sigourney arnie
side B "Bees" chan woo woo sigourney arnie
concede B
"""


def curly(text):
    return "".join(part + "“”"[at % 2] for at, part in enumerate(text.split('"')))[:-1]


WAYS = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: text.encode("utf-16-be"),
    "ANSI": lambda text: text.replace("\n", "\r\n").rstrip().encode("cp1252"),
    "Word": lambda text: curly(text).replace(" = ", "\u00a0= ").encode("cp1252"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_script_and_its_ruleset_read_the_same(tmp_path, way):
    (tmp_path / "house.toml").write_bytes(WAYS[way](RULESET))
    (tmp_path / "match.pike").write_bytes(WAYS[way](SCRIPT))
    match = play_file(tmp_path / "match.pike").match
    assert (match.rules.title, match.rules.styles["chan"].hits) == ("Inès’s rules", 34)
    assert (match.state.sides["A"].name, match.state.result.winner) == ("Björn", "A")


def test_curly_quotes_inside_a_string_are_kept(tmp_path):
    (tmp_path / "house.toml").write_text('extends = “pike”\ntitle = "The “Pit”, late"', encoding="utf-8")
    assert load_rules("house.toml", tmp_path).title == "The “Pit”, late"


def planned(tmp_path, data):
    (tmp_path / "roster").write_bytes(data)
    return {team.name: [one.name for one in team.recruits] for team in plan_import(new_league(), tmp_path / "roster")}


@pytest.mark.parametrize(
    "entry",
    [
        '{"team": "Ants", "pilot": "NAME", "style": "STYLE",},',
        "{“team”: “Ants”, “pilot”: “NAME”, “style”: “STYLE”}, // Don't",
        "{team: 'Ants', pilot: 'NAME', style: 'STYLE'}, /* ours */",
    ],
)
def test_typed_json_is_read_and_its_names_are_untouched(tmp_path, entry):
    names = ["a, ]", "b // c", "#1", "d: e", "/* f */"]
    rows = [entry.replace("NAME", name).replace("STYLE", style) for name, style in zip(names, STYLES, strict=True)]
    assert planned(tmp_path, "\n".join(["[", *rows, "]"]).encode()) == {"Ants": names}


def workbook(worked_out=""):
    """A team a sheet, under a title, in a merged cell. The last pilot is a formula."""
    book, out, saved = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Notes", "=1+1"])
    for team, last in ((1984, "Eve"), ("Bees", '="Bu"&"zz"')):
        sheet = book.create_sheet()
        for row in [["Sign-up"], [], ["Team", "Pilot name", "Style", "Cost"]]:
            sheet.append(row)
        for name, style in zip([7, 8.0, 2.5, "007", last], STYLES, strict=True):
            sheet.append([team, name, style, "=2*3"])
        sheet.merge_cells("A4:A8")
    book.save(out)
    with zipfile.ZipFile(out) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            if worked_out and '"Bu"' in text:
                text = text.replace('<c r="B8">', '<c r="B8" t="str">')
                text = text.replace('"zz"</f>', f'"zz"</f><v>{worked_out}</v>').replace("</v><v />", "</v>")
            new.writestr(name, text)
    return saved.getvalue()


def test_a_workbook_of_several_sheets_with_numbers_and_formulas(tmp_path):
    numbers = ["7", "8", "2.5", "007"]
    assert planned(tmp_path, workbook("Buzz")) == {"1984": [*numbers, "Eve"], "Bees": [*numbers, "Buzz"]}
    with pytest.raises(PikeError, match='sheet "Sheet2", row 8: the pilot is a formula with no value'):
        planned(tmp_path, workbook())
