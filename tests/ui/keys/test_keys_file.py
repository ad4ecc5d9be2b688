"""Reading keys.toml, and that it has a name for every key."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
from textual.binding import Binding
from textual.screen import Screen

from pike_tui import ui
from pike_tui.cli.main import run
from pike_tui.common.errors import PikeError
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.keys.keymap import PLAIN, key_name
from pike_tui.ui.keys.keys_file import read_keymap, read_keys, usual_keys
from pike_tui.ui.page import Page
from tests.bouts import JACKS

ROOT = Path(__file__).parents[3]
FIRE = '[pike]\r\nfire = "é Ctrl+G"\r\n'
TAKEN = {*(f"ctrl+{letter}" for letter in "abefgjkpq"), "f1", "f3", "f5", "f6", "f10", "f11"}
"""By VS Code's commandsToSkipShell with its default keys, by tmux, or by GNU screen."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "keys.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", [FIRE, FIRE.replace('"é', "“é").replace('G"', "G”")])
def test_a_file_reads_alike_however_it_was_saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    assert read_keys(path)["pike"]["fire"] == ["é", "ctrl+g"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[traker]\nundo = "U"', "Did you mean tracker?"),
        ('[tracker]\nunod = "U"', "Did you mean undo?"),
        ('undo = "U"', "needs a section above it"),
        ("[tracker]\nundo = U", "line 2"),
        ("[tracker]\nundo = 3", r"undo: give one key"),
        ('[tracker]\nundo = ""', r"undo: give one key"),
        ('[tracker]\nundo = "ctrl+shift+9"', "is not a key"),
        ('[tracker]\nundo = "\\u001b"', "is not a key"),
        ('[tracker]\nundo = "ctrl+m"', "sends ctrl+m as enter"),
        ('[tracker]\nundo = "4"', "kept for dice"),
        ('[tracker]\nundo = "Enter"', "kept for moving about"),
        ('[everywhere]\nquit = "Q"', "could be typed as text"),
        ('[card_editor]\nsave = "ctrl+w"', "kept for editing text"),
        ('[tracker]\nundo = "a"', "[tracker] undo and [tracker] amend both have the key a"),
        ('[tracker]\nundo = "k"', "[tracker] undo and [arena] stand"),
        ('[pike]\nfire = "u"', "[pike] fire and [tracker] undo"),
        ('[everywhere]\nquit = "ctrl+s"', "[everywhere] quit and [result] save"),
        ('[home]\ndoctor = "f4"', "[home] doctor and [everywhere] help"),
    ],
)
def test_a_fault_is_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(PikeError, match=f"keys.toml: .*{re.escape(cause)}"):
        read_keys(path)


def test_what_pike_keys_prints_is_a_file_that_changes_nothing(path, capsys):
    assert run(["keys", "--data-dir", str(path.parent)]) == 0
    path.write_text(printed := capsys.readouterr().out)
    assert printed.splitlines()[0].endswith(str(path))
    assert 'undo = "u ctrl+z"' in printed
    assert not read_keymap(path).sections


def test_pike_keys_shows_changes_and_still_lists_the_names_after_a_fault(path, capsys):
    path.write_text('[pike]\nfire = "x"')
    assert run(["keys", "--data-dir", str(path.parent)]) == 0
    assert 'fire = "x"' in capsys.readouterr().out
    path.write_text('[pike]\nfier = "x"')
    assert run(["keys", "--data-dir", str(path.parent)]) == 1
    out, err = capsys.readouterr()
    assert ("Did you mean fire?" in err, 'same_target = "."' in out) == (True, True)


def test_the_manuals_example_is_sound(path):
    path.write_text(re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/guide/keys.md").read_text("utf-8"))[1])
    assert set(read_keymap(path).sections) == {"everywhere", "tracker", "pike"}


def family(parent):
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}.") if parent is Screen else ():
        import_module(module.name)
    return {parent}.union(*map(family, parent.__subclasses__()))


def bindings_by_owner():
    ours = [kind for kind in (PikeApp, *family(Screen)) if kind.__module__.startswith("pike_tui.")]
    return {kind: list(Binding.make_bindings(vars(kind).get("BINDINGS", []))) for kind in ours}


def named(section):
    return {key for keys in usual_keys().get(section, {}).values() for key in keys}


def test_every_key_of_every_page_has_a_name():
    bound = {
        (binding.id.partition(".")[0], key_name(binding.key))
        for kind, bindings in bindings_by_owner().items()
        for binding in bindings
        if issubclass(kind, Page | PikeApp) and binding.key not in PLAIN and not binding.key.isdecimal()
    }
    assert len(bound) > 200
    assert [(section, key) for section, key in bound if key not in named(section)] == []


@pytest.mark.parametrize("game", ["pike", "arena"])
def test_the_names_of_a_games_actions_are_those_that_it_offers(tmp_path, game):
    source = "".join(file.read_text("utf-8") for file in (ROOT / "pike_tui/games" / game).glob("*.py"))
    offered = set(re.findall(r'(?:Offer\(\s*|replace\(other, key=)"(.)"', source))
    if game == "arena":
        session = UserData(tmp_path).adopt(play_script(JACKS + "first A\nturn\nallocate A2 3").match)
        offered |= {each.offer.key for each in session.offers("A2")}
        session.close()
    assert offered == named(game)


def test_no_action_has_only_keys_that_another_program_takes():
    for kind, bindings in bindings_by_owner().items():
        for action in {binding.action for binding in bindings}:
            assert {binding.key for binding in bindings if binding.action == action} - TAKEN, (kind, action)
