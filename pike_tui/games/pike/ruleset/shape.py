"""The shape of a PIKE ruleset. `rulesets/pike.toml` holds the values."""

from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.rulesets.sections import ChartRow, Count, DiceChart, Few, Modifier, Positive, Section
from pike_tui.games.pike.ruleset.scenarios import Scenario, Terrain

Nerve = Literal["bravery", "focus"]
Test = Literal["piloting", "bravery", "focus"]
TESTED_ATTRIBUTE: dict[Test, str] = {"piloting": "prowess", "bravery": "bravado", "focus": "focus"}
TITLES: dict[Test, str] = {"piloting": "piloting test", "bravery": "bravery check", "focus": "Focus test"}
ATTRIBUTES = ("targeting", "prowess", "focus", "bravado")


def spoken(key: str) -> str:
    """A ruleset key as players say it."""
    return key.replace("-", " ")


def titled(key: str) -> str:
    return spoken(key).capitalize()


class TeamRules(Section, frozen=True):
    pilots: Annotated[int, Meta(ge=1, le=9)]


class Tests(Section, frozen=True):
    die: str


class Turn(Section, frozen=True):
    initiative: str


class Style(Section, frozen=True, kw_only=True):
    title: str
    short: str = ""
    about: str = ""
    size: str
    move: Count
    hits: Positive
    critical: Count
    targeting: Modifier
    prowess: Count
    focus: Count
    bravado: Count
    guns: Annotated[tuple[str, ...], Meta(max_length=9)]
    melee: str
    melee_damage: str
    blade: bool = False
    close_combat: Modifier = 0
    sprint_shots: Modifier | None = None
    holograms: Few = 0


class GunType(Section, frozen=True):
    short: Count
    maximum: Count
    acc: Modifier
    damage: str


class Size(Section, frozen=True):
    target: Modifier
    close_combat: Modifier
    impact: str
    turn_step: Count

    def turning_cost(self, degrees: int) -> int:
        """In cm. A step that is started costs the whole step."""
        return ceil(degrees / self.turn_step) if self.turn_step else 0


class MoveOption(Section, frozen=True):
    moves: Few
    shots: Modifier = 0
    target: Modifier = 0
    no_shooting: bool = False


class Movement(Section, frozen=True):
    ramp: Count
    rubble: Positive


class BoardRules(Section, frozen=True):
    """In cm. The defaults are for rules that were saved before there was a board."""

    diagonal: Annotated[int, Meta(ge=5, le=10)] = 7
    slack: Count = 2
    jump: Count = 10
    escort: Count = 10


class Stations(Section, frozen=True):
    repair: Count


class Shooting(Section, frozen=True):
    die: str
    hits_on: Count
    critical_on: Count
    short_range: Modifier
    ammunition: Annotated[int, Meta(ge=1, le=9)]
    into_melee: str
    wall_divisor: Positive
    prone_guard: Count


class Gangway(Section, frozen=True):
    hits: Positive
    size: str


class Melee(Section, frozen=True):
    die: str
    prowess_divisor: Positive
    prone_divisor: Positive
    double: Annotated[int, Meta(ge=2, le=9)]
    edge_step: Positive
    prone_turns: Few


class Critical(ChartRow, frozen=True):
    test: Nerve | None = None
    prone: bool = False
    move_divisor: Positive = 1
    targeting: Modifier = 0
    close_combat: Modifier = 0
    loses_gun: bool = False
    empties_guns: bool = False
    damage: str | None = None
    kills: bool = False
    destroys: bool = False

    @property
    def lasts(self) -> bool:
        """Whether it stays on the sheet. A lost gun is marked on the gun instead."""
        return bool(self.move_divisor > 1 or self.targeting or self.close_combat)


class Effect(ChartRow, frozen=True):
    shots: Modifier = 0
    close_combat: Modifier = 0
    no_shooting: bool = False
    no_attack: bool = False
    no_move: bool = False
    retreats: bool = False


class Hologram(ChartRow, frozen=True):
    test: Nerve | None = None
    modifier: Modifier = 0
    hides: bool = False
    redirects: bool = False
    repeats: bool = False


class Holograms(DiceChart[Hologram], frozen=True):
    rolled_before: bool = False


class Charts(Section, frozen=True):
    bravery: DiceChart[Effect]
    focus: DiceChart[Effect]


class Vehicle(Section, frozen=True):
    hits: Positive
    move: Count
    sprint: Positive
    size: str


class Rules(BaseRules, frozen=True, kw_only=True):
    team: TeamRules
    tests: Tests
    turn: Turn
    styles: Annotated[dict[str, Style], Meta(min_length=1)]
    guns: dict[str, GunType]
    sizes: dict[str, Size]
    options: Annotated[dict[str, MoveOption], Meta(min_length=1)]
    movement: Movement
    board: BoardRules = BoardRules()
    stations: Stations
    shooting: Shooting
    gangway: Gangway
    melee: Melee
    criticals: DiceChart[Critical]
    charts: Charts
    holograms: Holograms
    vehicle: Vehicle
    terrain: dict[str, Terrain]
    scenarios: Annotated[dict[str, Scenario], Meta(min_length=1)]

    @property
    def effects(self) -> dict[str, Effect]:
        return self.charts.bravery.rows | self.charts.focus.rows

    @property
    def default_option(self) -> str:
        return next(iter(self.options))

    def rank(self, size: str) -> int:
        return list(self.sizes).index(size)
