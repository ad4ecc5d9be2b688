"""What differs on Windows and macOS, played by stand-ins."""

import errno
import os
import sys
import tomllib
from ast import Import, ImportFrom, parse, walk
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pike_tui.cli.main import run
from pike_tui.common.shells import shell_word, with_home
from pike_tui.storage.files import NotSaved, write_whole
from tests.contract.conftest import PIKE_MATCH, PIKE_TEAMS
from tests.contract.test_data import PIKE, WHAC

ROOT = Path(__file__).parents[2]
NEEDED = [*map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])]


@pytest.fixture
def pike(tmp_path, monkeypatch, capsys):
    """Runs in an empty folder. The home folder has the files."""
    files = {
        "teams.csv": PIKE_TEAMS,
        "match.pike": PIKE_MATCH,
        "shot.pike": PIKE.replace("ruleset pike", 'ruleset "~/own.toml"') + "fire A2 B3 autopistol short",
        "own.toml": 'extends = "pike"',
        "cards.whac": WHAC,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PIKE_DATA_DIR", "~/data")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return lambda line: (run(line.split()), *capsys.readouterr())


def test_every_path_may_start_from_home(pike, tmp_path):
    for line in (
        "league new Club --ruleset ~/own.toml",
        "team import Club ~/teams.csv",
        "play ~/match.pike --league Club -o ~/summary.md",
        "odds ~/shot.pike -o ~/odds.json",
        "cards import ~/cards.whac",
        "rules new ~/new.toml",
        "rules check ~/new.toml",
        "league export Club -o ~/club.json",
        "league import ~/club.json --data-dir ~/other",
        "league import ~/club.json ~/club.json --merge",
        "site Club -o ~/site",
    ):
        assert pike(line)[0] == 0, line
    assert f"{tmp_path / 'none.pike'}:" in pike("map skirmish --layout ~/none.pike")[2]
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["~$roster.xlsx", "~draft.csv", "a/~/b", "~\0"])
@pytest.mark.parametrize("system", ["linux", "win32"])
def test_another_tilde_is_part_of_the_name(monkeypatch, system, name):
    monkeypatch.setattr(sys, "platform", system)
    assert with_home(name) == name


@pytest.mark.parametrize(
    ("shell", "name", "word"),
    [
        ("sh", "a.json", "a.json"),
        ("sh", 'a  $b "c".json', """'a  $b "c".json'"""),
        ("sh", "-a.json", "./-a.json"),
        ("cmd", "Ann's & $b.json", '"Ann\'s & $b.json"'),
        ("powershell", "Ann's (1).json", '"Ann\'s (1).json"'),
        ("powershell", "Ann's $b.json", "'Ann''s $b.json'"),
    ],
)
def test_a_suggested_path_is_quoted_for_the_shell(monkeypatch, shell, name, word):
    monkeypatch.setattr(sys, "platform", "linux" if shell == "sh" else "win32")
    monkeypatch.delenv("PROMPT", raising=False)
    if shell == "cmd":
        monkeypatch.setenv("PROMPT", "$P$G")
    assert shell_word(Path(name)) == word


def test_without_typst_only_a_pdf_is_refused_and_before_anything_is_recorded(pike, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    pike("league new Club")
    pike("team import Club ~/teams.csv")
    for line, instead in {
        "play ~/match.pike --league Club -o a.pdf": ".html",
        "report Club -o .": ".html",
        "report Club --poster -o a": ".html",
        "rules show -o a.pdf": ".html",
        "map skirmish -o a.pdf": ".html",
        "kit": "another computer",
        "kit skirmish -o a.html": "another computer",
    }.items():
        status, _, err = pike(line)
        assert (status, "Windows on ARM" in err, instead in err) == (1, True, True), line
    assert not list(Path().iterdir())
    assert pike("report Club --match last")[0] == 1
    for line in ("play ~/match.pike --league Club -o a.html", "report Club --poster -o b.html", "site Club -o site"):
        assert pike(line)[0] == 0, line


@pytest.mark.parametrize(
    ("system", "machine", "installed"), [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)]
)
def test_typst_is_installed_wherever_it_has_a_wheel(system, machine, installed):
    (typst,) = (needed for needed in NEEDED if needed.name == "typst")
    assert typst.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == installed


def test_every_package_that_is_imported_is_declared():
    modules = set()
    for file in (ROOT / "pike_tui").rglob("*.py"):
        for node in walk(parse(file.read_bytes())):
            if isinstance(node, Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    owners = packages_distributions()
    imported = {canonicalize_name(owners[name][0]) for name in modules - {"pike_tui", *sys.stdlib_module_names}}
    assert "textual" in imported
    assert imported - {needed.name for needed in NEEDED} == set()


@pytest.fixture
def mac(monkeypatch):
    """Notes each kind of sync. The full one fails with `fault`, if that is set."""
    drive = SimpleNamespace(syncs=[], fault=0)

    def fcntl(_, command):
        if drive.fault:
            raise OSError(drive.fault, os.strerror(drive.fault))
        drive.syncs.append(command)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: drive.syncs.append("plain"))
    return drive


@pytest.mark.parametrize(("fault", "sync"), [(0, "full"), (errno.ENOTSUP, "plain")])
def test_a_mac_syncs_the_file_and_its_folder_as_fully_as_the_drive_can(mac, tmp_path, fault, sync):
    mac.fault = fault
    write_whole(tmp_path / "a", b"new")
    assert mac.syncs == [sync, sync]


def test_a_failed_full_sync_keeps_the_old_file(mac, tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    mac.fault = errno.EIO
    with pytest.raises(NotSaved):
        write_whole(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"old"
