"""The one list of games, and how a ruleset finds the game that it is for."""

from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import with_home
from pike_tui.common.text import listed, one_of, quoted
from pike_tui.common.validate import convert
from pike_tui.engine.rulesets.ruleset import BaseRules, TomlTable, built_in, read_table
from pike_tui.games.arena.game import Arena
from pike_tui.games.game import AnyGame
from pike_tui.games.pike.game import Pike

GAMES: dict[str, AnyGame] = {Pike.name: Pike(), Arena.name: Arena()}


def game_called(name: object) -> AnyGame:
    return GAMES[one_of(str(name), "game", GAMES)]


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
    try:
        return rules_from(table)
    except PikeError as error:
        raise PikeError(f"{path}: {error}") from error


def rules_from(table: TomlTable) -> BaseRules:
    """Checked rules from plain values."""
    if "game" not in table:
        raise PikeError('it must start with a line such as extends = "pike", to say which game it is for')
    game = game_called(table["game"])
    rules: BaseRules = convert(table | {"game": game.name}, game.rules_type)
    game.check_rules(rules)
    return rules
