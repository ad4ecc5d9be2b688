"""Checking the answers on an attack's line that were not needed, as after a miss. A mistyped one is still an error."""

from collections.abc import Mapping

from pike_tui.common.text import one_of, whole_number
from pike_tui.engine.steps import picked
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State


def check_spare(rules: Rules, state: State, words: Mapping[str, str]) -> None:
    for key, text in words.items():
        name = key.partition(".")[0]
        if name == "lose":
            one_of(text, "gun", rules.guns)
        elif name == "range":
            one_of(text, "range", ("short", "long"))
        elif name == "edge":
            whole_number(text, "The distance to the edge")
        elif name in ("redirect", "adversary", "riders"):
            for unit in picked(text):
                one_of(unit, "unit", state.units)
