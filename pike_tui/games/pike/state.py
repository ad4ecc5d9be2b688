"""A PIKE match at one moment."""

from typing import Literal, get_args

from msgspec import Struct

from pike_tui.common.bounds import Hits, MostHits, Stock, Tally, Whole
from pike_tui.engine.state import BaseSide, BaseState, BaseUnit
from pike_tui.games.pike.board.layout import Cell, Layout

Phase = Literal["activation", "movement", "combat"]
PHASES: tuple[Phase, ...] = get_args(Phase)
UnitKind = Literal["fenrir", "vehicle", "gangway", "object"]
VEHICLE = "V"


class Gun(Struct, frozen=True, array_like=True):
    kind: str
    ammo: Stock
    lost: bool = False
    fired: bool = False


class Unit(BaseUnit, frozen=True, kw_only=True, cache_hash=True):
    FIXED = (*BaseUnit.FIXED, "kind")
    kind: UnitKind = "fenrir"
    style: str = ""
    """A FENRIR's fighting style, or an object's name in its scenario."""
    size: str
    hits: Hits
    max_hits: MostHits
    move: Tally = 0
    critical: Tally = 0
    targeting: Whole = 0
    prowess: Tally = 0
    focus: Tally = 0
    bravado: Tally = 0
    guns: tuple[Gun, ...] = ()
    criticals: tuple[str, ...] = ()
    effects: tuple[tuple[str, Whole], ...] = ()
    """Each effect's name, and the last turn in which it applies."""
    roof: bool = False
    stands_on: Tally = 0
    """The turn in which a prone unit is standing again."""
    killed: bool = False
    destroyed: bool = False
    withdrawn: bool = False
    arrives: Tally = 0
    """The turn in which a reinforcement comes on. It is 0 once it has."""
    holograms: Stock = 0
    loaded: tuple[str, ...] = ()
    """The kinds of hologram that it holds, if the ruleset has them rolled before the match."""
    shown: tuple[tuple[str, str], ...] = ()
    """Each kind of hologram that it has shown, with the enemy who saw it."""
    driven: Tally = 0
    at: Cell | None = None
    """Its square, in a match on the board, once it is placed. `roof` says on which storey."""
    facing: str = "n"
    displaced: bool = False
    """It has fallen or been put out, and gets the free ground square nearest to `at` when the action ends."""

    # The rest is forgotten when a turn starts.
    showing: tuple[tuple[str, str], ...] = ()
    option: str = ""
    moved: bool = False
    walked: bool = False
    """It has made its one move on the board. Engaging and breaking away count as `moved` too."""
    closed_in: bool = False
    """On the board, it has tried to engage someone."""
    drove: Tally = 0
    in_station: bool = False
    shot_at: str = ""
    struck: bool = False

    @property
    def out(self) -> bool:
        return self.hits == 0 or self.killed or self.destroyed or self.withdrawn

    @property
    def prone(self) -> bool:
        return self.stands_on > 0

    @property
    def on_board(self) -> bool:
        return self.at is not None and not (self.out or self.in_station or self.arrives)

    @property
    def piloted(self) -> bool:
        return self.kind == "fenrir"

    def opposes(self, other: "Unit") -> bool:
        return self.side != other.side and "" not in (self.side, other.side)


class Side(BaseSide, frozen=True, kw_only=True):
    station: Tally
    initiative: Tally = 0


class Clock(Struct, frozen=True):
    """When something happens, as far as the rules for durations care."""

    turn: Tally
    in_activation: bool = False


class State(BaseState[Unit, Side], frozen=True, kw_only=True):
    FIXED = (*BaseState.FIXED, "scenario", "layout", "on_board")
    scenario: str
    turns: Tally
    """0 is no limit."""
    route: Tally = 0
    layout: Layout | None = None
    on_board: bool = False
    """The app holds the positions. Otherwise a `layout` is only a map of the real table."""
    phase: Phase | None = None
    """None between turns."""
    order: tuple[str, ...] = ()
    go: str = ""
    """The side that last took the go in this phase, or that it was passed to."""
    passed: tuple[str, ...] = ()
    """The sides that have given up their go in this phase."""
    engagements: tuple[tuple[str, str], ...] = ()

    @property
    def clock(self) -> Clock:
        return Clock(self.turn, self.phase == "activation")

    def fenrir(self, side: str = "") -> list[Unit]:
        """The FENRIR that are on the table, of one side or of all."""
        return [
            unit
            for unit in self.units.values()
            if (not side or unit.side == side) and unit.kind == "fenrir" and not (unit.out or unit.arrives)
        ]

    def left(self, side: str) -> list[Unit]:
        """A side's FENRIR that are not out, reinforcements included."""
        return [unit for unit in self.units.values() if unit.side == side and unit.piloted and not unit.out]

    def has_left(self, side: str) -> bool:
        return any(unit.piloted and not unit.out for unit in self.units.values() if unit.side == side)

    @property
    def gangways(self) -> int:
        return sum(1 for unit in self.units.values() if unit.kind == "gangway")

    @property
    def last_turn(self) -> bool:
        return 0 < self.turns <= self.turn

    def adversaries(self, unit: Unit) -> list[Unit]:
        """Those whom it is engaged with, in the order that they engaged."""
        if not self.engagements:
            return []
        return [self.units[b if a == unit.id else a] for a, b in self.engagements if unit.id in (a, b)]

    def without_engagement(self, first: Unit, second: Unit) -> tuple[tuple[str, str], ...]:
        return tuple(pair for pair in self.engagements if set(pair) != {first.id, second.id})
