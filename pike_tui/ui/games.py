"""The screens that belong to one game, by that game's name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from textual.screen import Screen

from pike_tui.ui.pike.movement_cost import MovementCost

Calculator = Callable[[Any], Screen[Any]]


class GameScreens(NamedTuple):
    movement_cost: Calculator | None = None
    """Takes the game's rules."""


_SCREENS = {"pike": GameScreens(movement_cost=MovementCost)}


def screens_of(game: str) -> GameScreens:
    return _SCREENS.get(game, GameScreens())
