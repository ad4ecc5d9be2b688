"""The screens that belong to one game, by that game's name."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.screen import Screen

from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.games.campaign import Recruit
from pike_tui.games.coaching import Coaching

if TYPE_CHECKING:
    from pike_tui.services.printing.printouts import Printout


class Roster(NamedTuple):
    """A team, in any game."""

    name: str
    marker: str = ""
    recruits: Sequence[Recruit] = ()
    absences: str = ""
    """Who misses the match and who stands in, for the setup to say."""
    bot: str = ""
    """The level of the bot that runs it, which the setup then seats."""


class Ready(NamedTuple):
    """A match that is set up and can start."""

    rules: BaseRules
    start: AnyState
    app_dice: bool
    sides: dict[str, int]
    """For each side, its team's place among those that the setup was given."""
    bots: Mapping[str, str] = {}
    """The level of the bot that plays each side. People play the rest."""


class GameScreens(NamedTuple):
    """The `SCREENS` of a game's `screens.py`. Each takes the rules first. A cancelled screen answers None."""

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
    match_map: Callable[[Any, Any], Screen[Any] | None] = lambda rules, state: None
    """Takes a match's state, and gives None if it keeps no map."""
    match_printouts: Callable[[Match], list["Printout"]] = lambda match: []
    """Takes a match in place of the rules, and gives what only this game can print of it."""
    kits: Callable[[Any, Sequence[Roster], str], list["Printout"]] = lambda rules, rosters, scenario: []
    """Takes a fixture's two teams and its scenario's key, or neither, and gives what to print to play it on paper."""
    first_game: Callable[[Any], Ready] | None = None
    """Not a screen, but the match that teaches the game."""
    coach: Callable[[Match, Mapping[str, str]], Coaching | None] = lambda match, bots: None
    """Takes a match and its bots in place of the rules, and gives None unless it is the `first_game`."""


def screens_of(game: str) -> GameScreens:
    """Imported only when needed, to keep the launch quick."""
    screens: GameScreens = import_module(f"pike_tui.ui.games.{game}.screens").SCREENS
    return screens
