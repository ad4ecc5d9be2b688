"""Each limit in docs/reference/limits.md, at its edge and just past it."""

import io
import json
import os
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name
from pike_tui.common.typed import typed_json
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Dice, dice, outcomes
from pike_tui.engine.notation.typed_dice import is_complete, read_typed
from pike_tui.engine.odds import calculator
from pike_tui.engine.odds.forecast import odds_of
from pike_tui.engine.rulesets.ruleset import as_table, values
from pike_tui.games.arena.cards.whac.file import read_whac
from pike_tui.games.catalogue import load_rules
from pike_tui.services.exchange.rosters import plan_import
from pike_tui.services.play.odds import weigh_script
from pike_tui.services.play.scripts import play_file, play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.bundle_file import read_bundle
from tests.fuzz.samples import saved
from tests.leagues import STYLES, new_league
from tests.long_runs import long

SCRIPT = 'ruleset pike\nscenario skirmish\nside A "A" woo woo woo woo woo\nside B "B" woo woo woo woo woo\n'
ROWS = [("team", "pilot", "style"), *(("Ants", f"Ant {n}", style) for n, style in enumerate(STYLES))]
CSV = "".join(",".join(row) + "\n" for row in ROWS)
CARD = '<warcaster name="C"><basestats def="1" arm="1" hitpoints="5"/></warcaster>'
SHEET = "xl/worksheets/sheet1.xml"


def roster(path):
    return plan_import(new_league(), path, path.parent)


def ruleset(path):
    return load_rules(str(path))


def workbook(sheets=1, edit=lambda xml: xml, unpacked=0):
    book, sound, made = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(sound)
    with zipfile.ZipFile(sound) as source, zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, edit(source.read(name).decode()) if name == SHEET else source.read(name))
        target.writestr("padding", bytes(max(0, unpacked - sum(part.file_size for part in target.infolist()))))
    return made.getvalue()


def with_rows(numbers):
    rows = "".join(f'<row r="{number}"/>' for number in numbers)
    return workbook(edit=lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"))


def nested(levels):
    return "[" * (levels - 1) + "[1]" + "]" * (levels - 1)


def nested_export(levels):
    return saved("pike")["export"].decode()[:-1] + f', "spare": {nested(levels - 1)}}}'


def many_values(count):
    """An empty list is one value too."""
    others = sum(not path.startswith("origins.") for path, _ in values(as_table(load_rules("arena")))) - 1
    return f'extends = "arena"\nseason.experience.advances-at = {[1] * (count - others)}'


LIMITS = {
    "script lines": (play_file, lambda n: SCRIPT + "#\n" * (n - 4), 10_000, "10,000 lines"),
    "script line": (play_file, lambda n: SCRIPT + "#" * n, 10_000, "line 5: .* 10,000 characters"),
    "ruleset size": (ruleset, lambda n: 'extends = "pike"'.ljust(n), 500_000, "over 0.5 MB"),
    "ruleset values": (ruleset, many_values, 5_000, "5,000 values"),
    "ruleset text": (ruleset, lambda n: f'extends = "pike"\ncredit = "{"x" * n}"', 2_000, "credit: .* 2,000"),
    "roster rows": (roster, lambda n: CSV + "Ants,,\n" * (n - 5), 1_000, "1,000 rows"),
    "roster columns": (
        roster,
        lambda n: "".join("," * (n - 3) + ",".join(row) + "\n" for row in ROWS),
        200,
        "no style",
    ),
    "csv rows": (roster, lambda n: "\n" * (n - 6) + CSV, 20_000, "20,000 rows"),
    "json rows": (roster, lambda n: json.dumps(ROWS + [[]] * (n - 6)), 20_000, "20,000 rows"),
    "roster size": (roster, lambda n: json.dumps(ROWS).ljust(n), 2_000_000, "over 2 MB"),
    "roster nesting": (roster, lambda n: f'{{"a": {json.dumps(ROWS)}, "b": {{"c": {nested(n - 2)}}}}}', 32, "32 deep"),
    "xlsx size": (roster, lambda n: workbook(unpacked=n), 20_000_000, "unpacks to over 20 MB"),
    "xlsx sheets": (roster, workbook, 100, "100 sheets"),
    "xlsx rows": (roster, lambda n: with_rows(range(7, n + 1)), 20_000, "20,000 rows"),
    "whac size": (read_whac, lambda n: f"<ruleset>{CARD}</ruleset>".rjust(n), 20_000_000, "over 20 MB"),
    "whac cards": (read_whac, lambda n: f"<ruleset>{CARD * n}</ruleset>", 2_000, "2,000 cards"),
    "whac nesting": (read_whac, lambda n: f"<ruleset>{CARD}{'<a>' * n}{'</a>' * n}</ruleset>", 32, "32 deep"),
    "export nesting": (read_bundle, nested_export, 32, "32 deep"),
}


@pytest.fixture
def written(tmp_path):
    path = tmp_path / "input.toml"

    def write(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    yield write
    path.unlink(missing_ok=True)


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_holds_at_its_edge(name, written):
    read, make, limit, cause = LIMITS[name]
    assert read(written(make(limit)))
    with pytest.raises(PikeError, match=cause):
        read(written(make(limit + 1)))


def test_the_size_of_an_export(written):
    """At the limit it is opened, and found to be no league."""
    for size, cause in ((500_000_000, "not a league's file"), (500_000_001, "over 500 MB")):
        os.truncate(path := written(b"\xff\xfe\x00\x00\xff\xff\xff\xff"), size)
        with pytest.raises(PikeError, match=cause):
            read_bundle(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_big_export_is_read_in_any_form_of_unicode(written, monkeypatch, encoding):
    monkeypatch.setattr("pike_tui.storage.bundle_file.FILE_LIMIT", 10)
    with pytest.raises(PikeError, match="newer version"):
        read_bundle(written('\r\n {"pike-league": 99, "saves": 2}'.encode(encoding)))


@pytest.mark.parametrize(("size", "cause"), [long(200_000_000, "damaged"), (200_000_001, "over 200 MB")])
def test_the_size_of_a_saved_file(tmp_path, size, cause):
    (path := tmp_path / "preferences.json").write_bytes(b"\xff\xfe\x00\x00\xff\xff\xff\xff")
    os.truncate(path, size)
    with pytest.raises(PikeError, match=cause):
        UserData(tmp_path).preferences.read()
    path.unlink()


def test_the_size_of_a_script(written):
    script = SCRIPT + ("#" * 9_999 + "\n") * 1_999
    assert play_file(written(script.ljust(20_000_000)))
    with pytest.raises(PikeError, match="over 20 MB"):
        play_file(written(script.ljust(20_000_001)))


@pytest.mark.parametrize("line", [lambda n: f"x = {nested(n - 1)}", lambda n: "x." * (n - 1) + "x = 1"])
def test_the_nesting_of_a_ruleset(line, written):
    for levels, cause in ((32, 'no key "x"'), (33, "32 deep"), (100_000, "32 deep")):
        with pytest.raises(PikeError, match=cause):
            ruleset(written(f'extends = "pike"\n{line(levels)}'))


def test_names_and_dice():
    assert (clean_name("x" * 60), dice("20d100")) == ("x" * 60, Dice(20, 100))
    for read, text in ((clean_name, "x" * 61), (dice, "21d100"), (dice, "20d101")):
        with pytest.raises(PikeError, match=r"at most 60|1 to 20 dice of 2 to 100"):
            read(text)


def test_a_sheet_may_skip_to_its_last_row_but_no_further(written):
    assert roster(written(with_rows([1_048_576])))
    with pytest.raises(PikeError, match="rows"):
        roster(written(with_rows([10**12])))


@pytest.mark.parametrize("run", ['\\"', "\\'", "“"])
def test_a_long_run_of_quotes_that_never_close(run):
    text = "[" + run * 300_000
    with pytest.raises(PikeError, match="not sound JSON"):
        typed_json(text)


def test_the_largest_roll_is_counted_exactly():
    """Nine guns of 20d100, fired together."""
    ways = {rolled.pips: count for rolled, count in outcomes(Dice(180, 100))}
    assert (ways[180], ways[181], ways[17_999], ways[18_000], sum(ways.values())) == (1, 180, 180, 1, 100**180)


def test_many_digits_typed_for_many_dice():
    with pytest.raises(PikeError, match="two ways"):
        read_typed("12" * 135, Dice(180, 100))
    assert read_typed("1" * 30, Dice(20, 12)).pips == 10 * 11 + 10 * 1
    assert is_complete("9" * 5_000, Dice(1, 12))


def test_odds_give_up_on_dice_that_fall_too_many_ways(tmp_path):
    (tmp_path / "big.toml").write_text('extends = "pike"\nmelee.die = "20d100"')
    script = SCRIPT.replace("pike", "big.toml") + "set A1 engaged=B1\nturn : 7 3\n"
    with pytest.raises(PikeError, match=r"line 7: .* over 50,000 ways"):
        weigh_script(script + "melee A1 B1", tmp_path)


def test_odds_at_the_edge_of_their_limit(monkeypatch):
    match = play_script(SCRIPT + "turn : 7 3").match
    # Targeting 4 and Acc 1 against 12 on a d12: 7 or more, and no score is a critical. Then one d12 of damage.
    shot = Action("fire", {"unit": "A1", "target": "B1", "range": "long", "count": "1"})
    monkeypatch.setattr(calculator, "MOST_BRANCHES", 2 + 12)
    assert odds_of(match, shot).hit == Fraction(1, 2)
    monkeypatch.setattr(calculator, "MOST_BRANCHES", 2 + 11)
    assert odds_of(match, shot) is None


@pytest.mark.parametrize("roll", ["d6-6", "20d2-39"])
def test_initiative_that_would_be_rolled_again_for_ever(roll, written):
    with pytest.raises(PikeError, match="always be a tie"):
        ruleset(written(f'extends = "pike"\nturn.initiative = "{roll}"'))
