"""The screens that belong to one game, by that game's name."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen

from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.games.campaign import Recruit


class Roster(NamedTuple):
    """A team, in any game."""

    name: str
    marker: str = ""
    recruits: Sequence[Recruit] = ()


class Ready(NamedTuple):
    """A match that is set up."""

    rules: BaseRules
    start: AnyState
    app_dice: bool
    sides: dict[str, int]
    """For each side, its team's place among those that the setup was given."""


class GameScreens(NamedTuple):
    """Each takes the game's rules first. A screen that is left dismisses with None."""

    one_off_setup: Callable[[Any, bool], Screen[Ready | None]]
    """Takes whether to begin with generated teams."""
    match_setup: Callable[[Any, Sequence[Roster], str], Screen[Ready | None]]
    """Takes two teams, which cannot be changed there, and a scenario's key or nothing."""
    team_builder: Callable[[Any, Roster | None, Sequence[Roster]], Screen[Roster | None]]
    """Takes a team to edit or None, and the rivals whose names and markers are taken."""
    generate_team: Callable[[Any, Sequence[Roster]], Roster]
    """Takes the rivals."""
    movement_cost: Callable[[Any], Screen[Any]] | None = None
    card_library: Callable[[Any], Screen[Any]] | None = None
    lab: Callable[[Any], Screen[Any]] | None = None


class Listing(NamedTuple):
    """What Home says of a game. Its `module` has a `SCREENS`, and is imported when needed, to keep the launch quick."""

    module: str
    title: str
    match: str
    """Its word for one."""
    quick_key: str
    new_key: str
    library_key: str = ""
    """For a game whose screens have a `card_library`."""
    lab_key: str = ""
    """For a game whose screens have a `lab`."""
    caveat: str = ""


LISTINGS = {
    "pike": Listing(
        "pike_tui.ui.games.pike.screens",
        "PIKE",
        "match",
        "m",
        "n",
        lab_key="x",
        caveat="Its tables are lost: ours are house values, not official.",
    ),
    "arena": Listing("pike_tui.ui.games.arena.screens", "Arena", "bout", "a", "w", "c"),
}


def screens_of(game: str) -> GameScreens:
    screens: GameScreens = import_module(LISTINGS[game].module).SCREENS
    return screens
