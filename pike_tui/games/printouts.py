"""What a game gives to printed sheets and cards."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from pike_tui.engine.views import Build, Sheet, Ticks, Topic
from pike_tui.games.campaign import Recruit
from pike_tui.games.recap import Recap


class Briefing(Struct, frozen=True):
    topic: Topic
    turns: int
    walls: Ticks = ()
    """The edges of the arena, clockwise from the top, where it has a fixed shape."""
    spots: Ticks = ()
    """Places inside it, clockwise from the top left."""
    noted: str = "First side"
    """What players write down for each turn."""


class Printouts(Protocol):
    cards_title: str

    def recruit_sheet(self, rules: Any, recruit: Recruit) -> Sheet:
        """A damage sheet to mark in pencil. It is blank if the recruit has no wear."""

    def unit_sheet(self, rules: Any, state: Any, unit: str) -> Sheet:
        """The same, for a unit in a match."""

    def cards(self, rules: Any) -> list[Topic]:
        """What players keep at hand: the kinds of member that the ruleset describes, or their moves."""

    def builds(self, rules: Any) -> list[Build]:
        """One for each of the `cards`, if they are of kinds of member."""

    def recap(self, rules: Any, states: Sequence[Any]) -> Recap:
        """`states` has the match at its start, and after each action."""

    def quick_reference(self, rules: Any) -> list[Topic]:
        """As much as fits on one page."""

    def briefing(self, rules: Any, scenario: str) -> Briefing: ...
