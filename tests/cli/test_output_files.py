"""`-o` on listings, on links and devices, and output that has nowhere to go."""

import csv
import json
import os
import shutil
import subprocess
import sys
from codecs import BOM_UTF8
from datetime import date
from pathlib import Path

import pytest

from pike_tui.cli.main import run

SAVES = Path(__file__).parents[2] / "saves"
LEAGUE = "Undercity League"
TABLES = [
    ["standings", LEAGUE],
    ["fixtures", LEAGUE],
    ["pilots", LEAGUE],
    ["team", "export", LEAGUE],
    ["cards", "list"],
]
WRITERS = [["standings", LEAGUE], ["report", LEAGUE], ["league", "export", LEAGUE, "--match", "last"]]

posix = pytest.mark.skipif(sys.platform == "win32", reason="Links, modes and devices are as on Unix")


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIKE_DATA_DIR", str(shutil.copytree(SAVES / "demo", tmp_path / "data")))
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return lambda *words: (run(list(words)), *capsys.readouterr())


def in_a_shell(line):
    script = f'pike() {{ "$0" -m pike_tui "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)


@pytest.mark.parametrize("words", TABLES, ids=" ".join)
def test_a_file_has_what_is_printed_and_a_csv_file_is_marked_for_excel(pike, words):
    assert pike(*words, "-o", "a.csv") == (0, "", "pike: wrote a.csv\n")
    assert Path("a.csv").read_bytes() == BOM_UTF8 + pike(*words, "--format", "csv")[1].encode()
    pike(*words, "-o", "a.JSON")
    assert Path("a.JSON").read_bytes() == pike(*words, "--format", "json")[1].encode()


@pytest.mark.parametrize(
    "words",
    [["standings", LEAGUE], ["cards", "list"], ["league", "list"], ["rules", "list"], ["simulate", "-n1", "--cores=1"]],
    ids=" ".join,
)
def test_a_text_file_has_what_is_printed(pike, words):
    assert pike(*words, "-o", "a.txt")[:2] == (0, "")
    assert Path("a.txt").read_text("utf-8") == pike(*words)[1]


def test_a_card_has_its_spells_in_one_cell(pike):
    cards = json.loads(pike("cards", "list", "--format", "json")[1])
    rows = csv.DictReader(pike("cards", "list", "--format", "csv")[1].splitlines())
    assert any(len(card["spells"]) > 1 for card in cards)
    assert [row["spells"] for row in rows] == ["; ".join(card["spells"]) for card in cards]


def test_a_name_is_completed_and_one_that_pike_chooses_replaces_nothing(pike):
    for more in (["-o", "a"], ["-o", "b", "--format", "json"], ["-o", "."], ["-o", "."]):
        assert pike("standings", LEAGUE, *more)[0] == 0
    stem = f"undercity-league-standings-{date.today()}"
    assert {path.name for path in Path().iterdir()} == {"a.csv", "b.json", f"{stem}.csv", f"{stem}-2.csv"}


@pytest.mark.parametrize(
    ("more", "cause"),
    [("a.xlsx", "end in .txt, .csv or .json"), ("a.csv --format json", "end in .json"), ("no/a.csv", "no folder")],
)
def test_a_name_that_does_not_suit_is_refused(pike, more, cause):
    status, out, err = pike("standings", LEAGUE, "-o", *more.split())
    assert (status, out, list(Path().iterdir())) == (1, "", [])
    assert cause in err


@posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("words", WRITERS, ids=" ".join)
def test_a_link_is_written_through_and_a_private_file_stays_private(pike, words, link):
    real, named = Path("real"), Path("link.json" if "export" in words else "link.txt")
    real.write_text("old")
    real.chmod(0o600)
    link(named, real)
    assert pike(*words, "-o", str(named), *(["--force"] if "export" in words else []))[0] == 0
    assert named.samefile(real)
    assert LEAGUE in real.read_text("utf-8")
    assert real.stat().st_mode & 0o777 == 0o600


@posix
def test_a_read_only_file_and_a_loop_of_links_are_refused(pike, monkeypatch):
    Path("loop.csv").symlink_to("loop.csv")
    assert "Cannot save loop.csv" in pike("standings", LEAGUE, "-o", "loop.csv")[2]
    Path("kept.csv").write_text("old")
    # A mode would not stop root.
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "kept.csv")
    assert "read-only" in pike("standings", LEAGUE, "-o", "kept.csv")[2]
    assert Path("kept.csv").read_text() == "old"


@posix
@pytest.mark.parametrize("words", WRITERS, ids=" ".join)
def test_a_pipe_is_written_into(pike, words):
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        assert pike(*words, "-o", "pipe")[:2] == (0, "")
        assert LEAGUE.encode() in reader.stdout.read()
    assert [path.is_fifo() for path in Path().iterdir()] == [True]


@posix
def test_standard_output_is_added_to_even_when_it_is_a_file(pike):
    Path("out").symlink_to("/dev/stdout")
    in_a_shell(f"{{ echo first; pike standings '{LEAGUE}' -o out; echo last; }} > log")
    assert Path("log").read_text("utf-8") == f"first\n{pike('standings', LEAGUE)[1]}last\n"


@posix
@pytest.mark.parametrize("line", ["league new Club >&-", "--help >&-", "cards list --format json <&- >&-"])
def test_closed_output_is_thrown_away(pike, line):
    done = in_a_shell(f"pike {line}")
    assert (done.returncode, done.stderr) == (0, "")


@posix
def test_with_standard_error_closed_the_output_is_as_ever(pike):
    done = in_a_shell("pike simulate -n 1 --cores 1 --format json 2>&- && pike bogus 2>&-")
    assert (done.returncode, json.loads(done.stdout)["matches"]) == (2, 1)
