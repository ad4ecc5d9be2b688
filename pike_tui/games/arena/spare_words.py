"""Checking the answers on an attack's line that were not needed, as after a miss. A mistyped one is still an error."""

from collections.abc import Mapping

from pike_tui.common.errors import PikeError
from pike_tui.common.text import unknown
from pike_tui.engine.steps import NONE, picked
from pike_tui.games.arena.rules.fighting.attacks import read_more_dice
from pike_tui.games.arena.rules.fighting.collisions import COVER
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import State

_YES_NO = ("boost", "transfer", "sixes", "far", "cover", "behind")


def check_spare(rules: Rules, state: State, words: Mapping[str, str]) -> None:
    for key, text in words.items():
        name = key.partition(".")[0]
        if name == "into":
            _check("obstacle", text, [NONE, *rules.walls, COVER])
        elif name in ("crush", "over", "blast"):
            for unit in picked(text):
                _check("unit", unit, list(state.units))
        elif name in _YES_NO:
            _check(name, text, ["no", "yes"])
        elif name == "dice":
            read_more_dice(text)


def _check(noun: str, text: str, known: list[str]) -> None:
    if text.casefold() not in (value.casefold() for value in known):
        raise PikeError(unknown(f"{noun} called", text, known))
