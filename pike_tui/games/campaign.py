"""All that a league knows of a game: who can be on a team, and what they carry between matches."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Literal, Protocol

from msgspec import Struct

from pike_tui.common.bounds import Hits, MostHits, Stock
from pike_tui.common.text import counted
from pike_tui.engine.notation.lines import Line

Fate = Literal["in", "out", "killed"]


class Supply(Struct, frozen=True, array_like=True):
    """A gun."""

    kind: str
    ammo: Stock
    full: Stock
    lost: bool = False


class Wear(Struct, frozen=True, array_like=True):
    """A machine's structure, ammunition and lasting criticals."""

    hits: Hits
    max_hits: MostHits
    guns: tuple[Supply, ...] = ()
    criticals: tuple[str, ...] = ()


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A member of a team. `card` holds its figures, in a game whose ruleset does not."""

    name: str
    kind: str
    card: dict[str, Any] = {}
    bonuses: dict[str, int] = {}
    wear: Wear | None = None


class Rival(Struct, frozen=True):
    """A team for the bots to run. Any name that is empty is still to be made up."""

    name: str
    recruits: Sequence[Recruit]
    marker: str = ""


class ScenarioInfo(Struct, frozen=True):
    key: str
    title: str
    roles: tuple[str, ...] = ()
    """What each side is called, where they differ."""
    friendly: bool = False
    """Two whole teams cannot play it, so it never counts in a league."""


class Terms(Struct, frozen=True):
    """A game's words for what the engine counts, and which of those things it has."""

    hit: str
    hits: str
    kind: str
    shots: str
    out: str
    criticals: str
    crits: str
    tell_criticals: Callable[[Sequence[str]], str]
    honour_points: str
    member_key: str
    kind_key: str
    honour_points_key: str
    """These three are JSON keys and CSV columns. Users' programs rely on them, so they never follow the wording."""
    falls: bool
    deaths: bool
    cards: bool
    """Each member brings a card, and is not made from the ruleset."""
    unused_rules: tuple[str, ...] = ()
    """Paths in `[season]` that would do nothing in this game."""

    def lost(self, hits: int) -> str:
        return counted(hits, self.hit, self.hits)

    @property
    def honour_initials(self) -> str:
        return "".join(word[0] for word in self.honour_points.upper().split())


class Campaign(Protocol):
    member: str
    """What the game calls one of a team."""
    terms: Terms

    def check_roster(self, rules: Any, recruits: Sequence[Recruit]) -> list[Recruit]:
        """The team with each kind in its proper spelling. Raises `PikeError` if it is not legal."""

    def kinds(self, rules: Any) -> dict[str, str]:
        """The title of each kind of member."""

    def attributes(self, rules: Any, recruit: Recruit) -> dict[str, int]:
        """Its figures, with its bonuses."""

    def unworn(self, rules: Any, recruit: Recruit) -> Wear: ...

    def lasting_criticals(self, rules: Any) -> list[str]: ...

    def scenarios(self, rules: Any) -> list[ScenarioInfo]: ...

    def scenario_of(self, state: Any) -> str: ...

    def enlist(self, rules: Any, opening: Sequence[Line], side: Line, recruits: Sequence[Recruit]) -> list[Line]:
        """The `side` line among a script's `opening` lines, as the lines that field this team."""

    def carry_over(self, rules: Any, start: Any, side: str, recruits: Sequence[Recruit]) -> Any:
        """The starting state, with that side's names, bonuses and wear."""

    def outcome(self, rules: Any, unit: Any) -> tuple[str, Fate, Wear]:
        """A unit's kind, and how it ended the match."""

    def honours(self, rules: Any, state: Any, side: str) -> dict[str, int]:
        """The achievements that a side has earned in a match, each with its points."""

    def possible_honours(self, rules: Any) -> dict[str, int]: ...

    def rivals(self, rules: Any, random: Random) -> Iterator[Rival]:
        """Made-up teams without end, or none in a game that has no bots."""

    def on_board(self, rules: Any, scenario: str, teams: Sequence[Rival], seed: int, longest: int) -> Any:
        """The starting state on a generated board. `longest` is the turn limit, if the scenario has none."""
