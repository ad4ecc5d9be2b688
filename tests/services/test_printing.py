import sys
from pathlib import Path

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.reports.document import Document
from pike_tui.services.exchange import exports
from pike_tui.services.printing import output
from pike_tui.storage.preferences import PreferenceFile

posix = pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins are shell scripts")


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes stand-ins for the system's programs. Nothing else is on the path."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def make(name, script='printf "%s\\n" "$@" > "$0.given"'):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / f"{name}.given"

    return make


@pytest.mark.parametrize(
    ("name", "start"), [("a.PDF", b"%PDF"), ("a.html", b"<!doctype"), ("a.md", b"# T"), ("a.txt", b"T\n=")]
)
def test_the_extension_picks_the_format(tmp_path, name, start):
    assert output.write(Document("T"), tmp_path / name) == ""
    assert (tmp_path / name).read_bytes().startswith(start)


def test_another_extension_is_refused(tmp_path):
    with pytest.raises(PikeError, match=r"a\.docx: the name must end in \.pdf, \.html, \.md or \.txt"):
        output.write(Document("T"), tmp_path / "a.docx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("place", "paper"), [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("ca_ES", "a4"), ("C", "a4")]
)
def test_paper_follows_the_locale_until_one_is_chosen(tmp_path, monkeypatch, place, paper):
    monkeypatch.setenv("LC_ALL", place)
    preferences = PreferenceFile(tmp_path)
    assert output.usual_paper(preferences) == paper
    other = "a4" if paper == "letter" else "letter"
    output.remember_paper(preferences, other)
    assert output.usual_paper(PreferenceFile(tmp_path)) == other


@pytest.mark.parametrize(("stem", "name"), [("AC/DC", "ac-dc.pdf"), ("../..", "pike.pdf"), ("CON", "pike-con.pdf")])
def test_names_are_safe_and_unused(tmp_path, stem, name):
    assert exports.unused_file_name(stem, ".pdf", tmp_path) == name
    (tmp_path / name).touch()
    assert exports.unused_file_name(stem, ".pdf", tmp_path) == name.replace(".pdf", "-2.pdf")


@posix
@pytest.mark.parametrize(
    ("system", "name", "act"),
    [
        ("linux", "xdg-open", output.open_file),
        ("darwin", "open", output.open_file),
        ("linux", "lp", output.send_to_printer),
        ("darwin", "lpr", output.send_to_printer),
    ],
)
def test_the_file_is_handed_over_as_one_word(program, monkeypatch, system, name, act):
    monkeypatch.setattr(sys, "platform", system)
    given, path = program(name), Path("-a $(b); c.pdf")
    act(path)
    assert given.read_text() == f"{path.absolute()}\n"


@pytest.mark.parametrize(("name", "verb"), [("a.pdf", "open"), ("a.md", "open"), ("a.TXT", "print")])
def test_windows_is_asked_to_print_only_what_it_can(tmp_path, monkeypatch, name, verb):
    asked, path = [], tmp_path / name
    monkeypatch.setattr("os.startfile", lambda *words: asked.append(words), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    output.open_file(path)
    output.send_to_printer(path)
    assert asked == [(path, "open"), (path, verb)]


@posix
def test_a_missing_opener_or_printer_is_said_plainly(program):
    with pytest.raises(PikeError, match="no program to open files"):
        output.open_file(Path("a.pdf"))
    with pytest.raises(PikeError, match="no printer is set up"):
        output.send_to_printer(Path("a.pdf"))
    program("lp", "echo 'No default destination.' >&2; exit 1")
    with pytest.raises(PikeError, match=r"Cannot print a\.pdf: No default destination"):
        output.send_to_printer(Path("a.pdf"))
    with pytest.raises(PikeError, match="from the browser"):
        output.send_to_printer(Path("a.html"))
