"""The manual's examples, links and list of commands."""

import doctest
import json
import re
from pathlib import Path

import pytest
from typer.main import get_command

from pike_tui import api
from pike_tui.cli.commands import app
from pike_tui.cli.main import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("name", ["standings", "fixtures", "pilots"])
def test_the_api_gives_what_the_commands_print(name, capsys):
    folder = ROOT / "saves" / "demo"
    assert run([name, "Undercity League", "--format", "json", "--data-dir", str(folder)]) == 0
    assert getattr(api, name)("undercity league", season=1, data_dir=folder) == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", read(target))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], link


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []


def test_every_command_is_in_the_manual():
    manual = read(ROOT / "docs" / "notation.md")
    assert [name for name in get_command(app).commands if f"`pike {name}" not in manual] == []
