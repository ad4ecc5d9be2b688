"""Playing a match script, and exporting a match as one."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.reading import read_text
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import Line, on_line, quote
from pike_tui.engine.notation.script import play_lines, read_script, split_script, write_script
from pike_tui.engine.rulesets.ruleset import BaseRules, as_table, built_in, write_toml
from pike_tui.engine.state import AnyState
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.storage.outputs import write_output


@dataclass(frozen=True)
class Played:
    match: Match
    warnings: list[str]


def open_script(text: str, folder: Path) -> tuple[BaseRules, list[Line]]:
    """A script's rules, and its other lines. `folder` is where the path of a ruleset file starts from."""
    lines = read_script(text)
    if not lines:
        raise PikeError("the script is empty. It starts with a line such as: ruleset pike")
    first, *lines = lines
    with on_line(first.number):
        if first.verb != "ruleset" or len(first.words) != 1 or first.options or first.dice:
            raise PikeError('A script starts with a line such as: ruleset pike, or ruleset "house.toml"')
        return load_rules(first.words[0], folder), lines


def play_script(text: str, folder: Path = Path()) -> Played:
    return play_under(*open_script(text, folder))


def play_under(rules: BaseRules, lines: list[Line]) -> Played:
    game = game_called(rules.game)
    opening, actions = split_script(game, lines)
    return play_from(rules, game.read_setup(rules, opening), actions)


def play_from(rules: BaseRules, start: AnyState, actions: list[Line]) -> Played:
    """A corrected rule can end a released script early, or ask it for another die. It is then played as released."""
    game = game_called(rules.game)
    match = Match(game, rules, start)
    try:
        return Played(match, play_lines(match, actions))
    except PikeError as error:
        if not (earlier := game.uncorrected(rules, actions)):
            raise
        match = Match(game, earlier[0], start)
        with suppress(PikeError):
            warning = f"{error}. So the script was played by the first release's rules: {earlier[1]}"
            return Played(match, [warning, *play_lines(match, actions)])
        raise


def play_file(path: Path) -> Played:
    text = read_text(path)
    with errors_at(path):
        return play_script(text, path.parent)


def ruleset_beside(script: Path) -> Path:
    return script.with_name(f"{script.stem}.rules.toml")


def _is_same(built_in_rules: BaseRules, rules: BaseRules) -> bool:
    """Rules that an earlier release saved have no origins for the values added since."""
    same_values = as_table(built_in_rules) | {"origins": {}} == as_table(rules) | {"origins": {}}
    return same_values and rules.origins.items() <= built_in_rules.origins.items()


def export_script(match: Match, path: Path) -> None:
    """Write the match in notation, and beside it the ruleset, unless that is a built-in one."""
    ruleset = next((name for name in built_in() if _is_same(load_rules(name), match.rules)), None)
    if ruleset is None:
        beside = ruleset_beside(path)
        write_output(beside, write_toml(match.rules).encode())
        ruleset = quote(beside.name)
    write_output(path, write_script(match, ruleset).encode())
