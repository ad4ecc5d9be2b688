"""Files that are not Unicode, and `--encoding`."""

import pytest

from pike_tui.cli.main import run
from pike_tui.common.encodings import decode

ROSTER = "team;pilot;style\nŻubry;Łukasz;chan\nŻubry;Paweł;woo\nŻubry;Ola;woo\nŻubry;Iga;sigourney\nŻubry;Bolek;arnie\n"
SCRIPT = """ruleset "house.toml"
scenario skirmish
side A "Żubry" chan woo woo sigourney arnie
side B "Bees" chan woo woo sigourney arnie
concede B
"""


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    def pike(line, status=0):
        assert run([*line.split(), "--data-dir", "data"]) == status
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "teams.csv").write_text(ROSTER, encoding="cp1250")
    (tmp_path / "match.pike").write_text(SCRIPT, encoding="cp1250")
    (tmp_path / "house.toml").write_text('extends = "pike"\ntitle = "Łódź"', encoding="cp1250")
    pike("league new Club")
    return pike


def test_what_was_assumed_is_said_until_the_user_chooses(pike):
    warning = pike("team import Club teams.csv --dry-run").err
    assert all(text in warning for text in ("not Unicode", "Windows-1252", '"£ukasz"', '"Pawe³"', "--encoding"))
    chosen = pike("team import Club teams.csv --encoding windows-1250")
    assert (chosen.err, "Żubry: Łukasz (chan), Paweł (woo)" in chosen.out) == ("", True)


@pytest.mark.parametrize(
    "line", ["rules check house.toml", "rules show house.toml", "league new B --ruleset house.toml"]
)
def test_a_ruleset_is_read_as_chosen(pike, line):
    assert "Łódź" in pike(f"{line} --encoding cp1250").out


def test_the_choice_leaves_unicode_alone(pike, tmp_path):
    (tmp_path / "match.pike").write_text(SCRIPT, encoding="utf-8")
    assert "house.toml is not Unicode" in pike("play match.pike").err
    assert "Żubry" in pike("play match.pike --encoding cp1250").out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("polish", "no encoding"), ("base64", "no encoding"), ("utf-8", "cannot be read as utf-8")],
)
def test_a_bad_choice_is_an_error(pike, name, cause):
    assert cause in pike(f"team import Club teams.csv --encoding {name}", status=1).err


@pytest.mark.parametrize("padding", ["", "\n"])
def test_a_file_that_windows_1252_cannot_read_asks_for_its_encoding(pike, tmp_path, padding):
    (tmp_path / "teams.csv").write_text(ROSTER.replace("Ola", "Šťastný") + padding, encoding="cp1250")
    assert "--encoding" in pike("team import Club teams.csv", status=1).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Mako", "Ñ", "😀😀", "鉄人", "İ½", "“x”…€", "ÆØÅ éèêë", "x\u00a0y"])
def test_short_unicode_is_never_misread(encoding, name):
    for text in (f"team,pilot\nA,{name}\n", f'[{{"team":"{name}"}}]', f"{name},,,,;;;;\n" + ",,,,,,\n" * 9):
        assert decode(text.encode(encoding)) == text
