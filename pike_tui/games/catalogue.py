"""The one list of games, and how a ruleset finds the game that it is for."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.shells import with_home
from pike_tui.common.text import listed, one_of, quoted
from pike_tui.common.validate import convert
from pike_tui.engine.rulesets.ruleset import BaseRules, TomlTable, built_in, read_table
from pike_tui.games.game import AnyGame


class HomeMenu(NamedTuple):
    """A game's words and keys on the Home screen."""

    title: str
    match: str
    """Its word for a match."""
    quick_key: str
    new_key: str
    library_key: str = ""
    """For a game whose screens have a `card_library`."""
    lab_key: str = ""
    """For a game whose screens have a `lab`."""
    learn_key: str = ""
    """For a game whose screens have a `first_game`."""
    caveat: str = ""
    """Shown after the ruleset's credit."""


class Listing(NamedTuple):
    """What launch needs to know of a game. The game itself is imported when it is first asked for."""

    game: Callable[[], AnyGame]
    first_ruleset: str
    """The built-in ruleset that the app offers first. Commands keep their released default."""
    teams_field: str
    """Where the preferences keep the teams built for its one-off matches."""
    home_menu: HomeMenu


@cache
def _pike() -> AnyGame:
    from pike_tui.games.pike.game import Pike

    return Pike()


@cache
def _arena() -> AnyGame:
    from pike_tui.games.arena.game import Arena

    return Arena()


GAMES = {
    "pike": Listing(
        _pike,
        first_ruleset="pike-club",
        teams_field="teams",
        home_menu=HomeMenu(
            "PIKE",
            "match",
            quick_key="m",
            new_key="n",
            lab_key="x",
            learn_key="g",
            caveat="Its tables are lost: ours are house values, not official.",
        ),
    ),
    "arena": Listing(
        _arena,
        first_ruleset="arena",
        teams_field="arena_teams",
        home_menu=HomeMenu("Arena", "bout", quick_key="a", new_key="w", library_key="c"),
    ),
}


def game_called(name: object) -> AnyGame:
    return GAMES[one_of(str(name), "game", GAMES)].game()


def first_rules(game: str) -> BaseRules:
    """The built-in rules that the app offers first."""
    return load_rules(GAMES[game].first_ruleset)


def credit(game: str) -> str:
    """Who made the game, from the head of the built-in ruleset of its name. Launch has no time to read the tables."""
    head, _, _ = built_in()[game].read_text("utf-8").partition("\n[")
    return str(tomllib.loads(head)["credit"])


def find_ruleset(name: str, folder: Path = Path()) -> Path:
    """The file of a built-in ruleset, or the file that `name` is the path of from `folder`."""
    if name.lower() in built_in():
        return built_in()[name.lower()]
    path = folder / with_home(name)
    if not path.suffix and not any(mark in name for mark in "/\\"):
        known = listed(built_in(), "or")
        raise PikeError(f"There is no ruleset {quoted(name)}. Name a built-in one ({known}) or a .toml file")
    return path


def load_rules(name: str, folder: Path = Path()) -> BaseRules:
    path = find_ruleset(name, folder)
    table = read_table(path)
    with errors_at(path):
        return rules_from(table)


def rules_from(table: TomlTable) -> BaseRules:
    """Checked rules from plain values."""
    if "game" not in table:
        raise PikeError('it must start with a line such as extends = "pike", to say which game it is for')
    game = game_called(table["game"])
    rules: BaseRules = convert(table | {"game": game.name}, game.rules_type)
    game.check_rules(rules)
    return rules
