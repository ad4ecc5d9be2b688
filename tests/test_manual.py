"""The manual's examples, links, paths and names, and its lists of commands and keys."""

import csv
import doctest
import json
import re
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.main import get_command

from pike_tui import api
from pike_tui.cli.commands import app
from pike_tui.cli.main import run
from tests.contract.conftest import ARENA_MATCH, ARENA_TEAMS, PIKE_MATCH, PIKE_TEAMS
from tests.contract.test_data import ARENA, PIKE, WHAC
from tests.ui.tracking import GENERATED

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "pike_tui"
REFERENCE = ROOT / "docs" / "reference"
README = ROOT / "README.md"
PAGES = [README, ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
CODE = ("pike_tui", "rulesets", "benchmarks", "scripts", "tests")
# These are on the reader's disk, not in the repository.
USERS_FOLDERS = (
    "sharing/",
    "cache/",
    "format-1/",
    "layouts/",
    ".venv/",
    "Support/pike-tui",
    "leagues/",
    "matches/",
    "backups/",
    "set-aside/",
)

# Each section of the page on JSON and CSV, and the commands that between them print all of its keys.
PRINTED_BY = {
    "Standings": ["standings Club", "standings Pit"],
    "Fixtures": ["fixtures Club", "fixtures Pit"],
    "Pilots": ["pilots Club", "pilots Pit", "pilots Club --careers"],
    "Rosters": ["team export Club", "team export Pit"],
    "Cards": ["cards import cards.whac", "cards list"],
    "A PIKE match": ["play finished.pike", "play board.pike"],
    "An Arena bout": ["play finished-bout.pike"],
    "Odds": ["odds shot.pike", "odds blow.pike"],
    "Bot play": ["simulate -n 2 --cores 1 --against pike"],
}


def read(page):
    return page.read_text(encoding="utf-8")


def section(page, heading):
    return read(page).split(f"\n## {heading}\n")[1].partition("\n## ")[0]


def names_in_first_column(text):
    return [name for cell in re.findall(r"(?m)^\| (.+?) \|", text) for name in re.findall(r"`(.+?)`", cell)]


def commands(group=None, prefix=""):
    """Every command and subcommand, by its full name."""
    found = {}
    for name, command in (group or get_command(app)).commands.items():
        found[prefix + name] = command
        if hasattr(command, "commands"):
            found |= commands(command, f"{name} ")
    return found


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile(str(REFERENCE / "python.md"), module_relative=False, encoding="utf-8")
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
            prose = re.sub(r"(?s)```.*?```", "", read(target))
            headings = re.findall(r"(?m)^#+ (.+)", prose)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], link


def paths_in(page):
    """The words in its code that have a slash or name a Python file."""
    code = " ".join(text for _, text in re.findall(r"(?s)(`+)(.+?)\1", read(page)))
    words = [word for word in code.split() if re.fullmatch(r"\.?[A-Za-z][\w./-]*", word)]
    return [word for word in words if ("/" in word or word.endswith(".py")) and not word.startswith(USERS_FOLDERS)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_and_module_exists(page):
    """A path starts from the top of the repository, or from any folder of the package."""
    assert [path for path in paths_in(page) if not (ROOT / path).exists() and not any(SOURCE.rglob(path))] == []
    modules = re.findall(r"\b(?:pike_tui|benchmarks|tests)(?:\.\w+)+", read(page))
    assert [module for module in modules if not find_spec(module)] == []


def test_every_page_that_the_code_names_exists():
    files = [file for pattern in ("*.py", "*.toml") for folder in CODE for file in (ROOT / folder).rglob(pattern)]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", read(file))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_glossary_names_classes_that_exist():
    classes = {name for file in SOURCE.rglob("*.py") for name in re.findall(r"(?m)^class (\w+)", read(file))}
    names = names_in_first_column(section(REFERENCE / "glossary.md", "In the code"))
    assert names
    assert [name for name in names if name not in classes] == []


def test_the_readme_lists_every_page():
    table = section(README, "The manual")
    assert [page.name for page in PAGES[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in table] == []


def test_every_command_is_in_the_manual():
    manual = read(REFERENCE / "commands.md")
    assert [name for name in commands() if f"`pike {name}" not in manual] == []


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    """Run a command beside the files and leagues that `PRINTED_BY` names, and return what it printed."""

    def printed(line):
        assert run([*line.split(), "--data-dir", "data"]) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    files = {
        "teams.csv": PIKE_TEAMS,
        "models.csv": ARENA_TEAMS,
        "match.pike": PIKE_MATCH,
        "bout.pike": ARENA_MATCH,
        "finished.pike": PIKE + "concede B",
        "board.pike": GENERATED + "turn : 7 3",
        "finished-bout.pike": ARENA + "concede B",
        "shot.pike": PIKE + "fire A2 B3 autopistol short",
        "blow.pike": ARENA + "attack A2 B1 melee pow=15",
        "cards.whac": WHAC,
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    printed("league new Club")
    printed("team import Club teams.csv")
    printed("play match.pike --league Club")
    printed("league new Pit --ruleset arena")
    printed("team import Pit models.csv")
    printed("play bout.pike --league Pit")
    return printed


def keys_in(data):
    """At any depth, leaving out those that are data themselves: sides, units, amounts of damage and kinds of gun."""
    found = set()
    if isinstance(data, list):
        for item in data:
            found |= keys_in(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if not re.fullmatch(r"[A-Z]?\d*", key):
                found.add(key)
            if key != "ammo":
                found |= keys_in(value)
    return found


@pytest.mark.parametrize("heading", PRINTED_BY)
def test_the_manual_lists_exactly_the_keys_that_are_printed(pike, heading):
    listed = names_in_first_column(section(REFERENCE / "output.md", heading))
    assert keys_in([json.loads(pike(f"{line} --format json")) for line in PRINTED_BY[heading]]) == set(listed)


@pytest.mark.parametrize("heading", ["Standings", "Fixtures", "Pilots", "Rosters"])
def test_the_manual_lists_the_columns_in_order(pike, heading):
    listed = names_in_first_column(section(REFERENCE / "output.md", heading))
    for line in PRINTED_BY[heading]:
        columns = next(csv.reader(pike(f"{line} --format csv").splitlines()))
        assert columns == [key for key in listed if key in columns]


def test_every_command_with_a_format_has_its_keys_checked():
    lines = [line for lines in PRINTED_BY.values() for line in lines]
    with_format = [name for name, command in commands().items() if any("--format" in p.opts for p in command.params)]
    assert with_format
    assert [name for name in with_format if not any(line.startswith(name) for line in lines)] == []
