"""The shape of an Arena ruleset. `rulesets/arena.toml` holds the values."""

from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import unknown
from pike_tui.engine.dice import dice
from pike_tui.engine.rulesets.ruleset import BaseRules, as_table, built_in, check_size, read_table
from pike_tui.engine.rulesets.sections import Count, Few, Modifier, Positive, Section
from pike_tui.engine.views import Origin

DiceCount = Annotated[int, Meta(ge=1, le=5)]
MoreDice = Annotated[int, Meta(ge=0, le=2)]

_NAMED_ENTRIES = ("walls.", "achievements.", "season.")
"""A ruleset may drop these, so one that is missing was not added since."""

ACHIEVEMENTS = {
    "first-blood": "being the first side to damage an enemy",
    "brutal-damage": "{at} or more damage in one hit",
    "brutal-slayer": "destroying an undamaged enemy with one attack",
    "impaler": "destroying the enemy caster with a Spiky Wall roll",
    "curb-stomper": "destroying the enemy caster with a Stomp",
    "long-distance-thrower": 'throwing an enemy more than {at}" into another enemy',
    "number-of-the-beast": "{at} or more 6s in one attack or damage roll",
    "sacrificial-lamb": "destroying your own beast by a transfer, then winning",
    "sudden-death": "winning with your caster on {at} box, not by its own leaching",
}


class Bout(Section, frozen=True):
    turns: Annotated[int, Meta(ge=1, le=99)]
    points_cap: Count
    warn_over_cap: bool


class Hazards(Section, frozen=True):
    two_on: Few
    spiky_walls: Few
    cover: Few
    cover_each: Few
    cover_def: Modifier
    cover_dice: MoreDice


class Core(Section, frozen=True):
    attack_dice: DiceCount
    damage_dice: DiceCount
    threshold_dice: DiceCount
    cost: Few
    allocate: Few
    arm_per_focus: Few
    free_leach_divisor: Positive
    leach_damage: Few
    down_def: Count
    crippled_def: Count
    crippled_dice: MoreDice
    shake_cost: Few = 1
    heal_cost: Few = 1
    transfer_returns: bool = True


class Effects(Section, frozen=True):
    ends_on: Few
    corrosion: Count
    fire_pow: Count
    wounded_growth: Few


class Slam(Section, frozen=True):
    distance: str
    larger_target: Modifier
    larger_divisor: Positive


class Throw(Section, frozen=True):
    str_divisor: Positive
    large_base: Positive
    small_base: Positive
    further: Count
    double_hand_dice: DiceCount


class Push(Section, frozen=True):
    distance: Count


class BodySlam(Section, frozen=True):
    attack: Modifier
    moved: Modifier
    moved_inches: Count
    two_fists: Modifier
    crush_dice: MoreDice


class Stomp(Section, frozen=True):
    str_times: Few
    dice: MoreDice


class Attacks(Section, frozen=True):
    """The first release had no such table, and its stored rulesets take these values."""

    unlisted: Annotated[int, Meta(ge=1, le=9)] = 2
    pow_follows_str: bool = True
    weapon_master_dice: MoreDice = 1
    tough_on: Few = 5
    blast_divisor: Positive = 2
    drift_dice: DiceCount = 1
    heavy_base: Positive = 50
    small_base: Positive = 30


class Spells(Section, frozen=True):
    """The first release had no such table, and its stored rulesets take this value."""

    upkeep: Few = 1


class Wall(Section, frozen=True):
    title: str
    pow: Modifier
    moved_dice: DiceCount
    crushed_dice: DiceCount
    spiky: bool = False

    @property
    def label(self) -> str:
        return self.title[:1].upper() + self.title[1:]


class Achievement(Section, frozen=True):
    title: str
    points: Few = 1
    at: Count = 0


class Rules(BaseRules, frozen=True, kw_only=True):
    bout: Bout
    hazards: Hazards
    core: Core
    effects: Effects
    slam: Slam
    throw: Throw
    push: Push
    body_slam: BodySlam
    stomp: Stomp
    walls: dict[str, Wall]
    achievements: dict[str, Achievement]
    attacks: Attacks = Attacks()
    spells: Spells = Spells()

    def origin(self, *paths: str) -> Origin:
        """Rules stored by an earlier release take the built-in values added since, and so their origins."""
        if all(path in self.origins for path in paths):
            return super().origin(*paths)
        return BaseRules.origin(replace(self, origins=_added_origins() | self.origins), *paths)

    def threshold_of(self, achievement: str) -> float:
        """The number that earns an achievement. It is infinite if the ruleset has dropped that achievement."""
        return self.achievements[achievement].at if achievement in self.achievements else float("inf")


@cache
def _added_origins() -> dict[str, Origin]:
    origins = read_table(built_in()["arena"])["origins"]
    return {path: origin for path, origin in origins.items() if not path.startswith(_NAMED_ENTRIES)}


def check_rules(rules: Rules) -> None:
    check_size(as_table(rules))
    with errors_at("slam.distance"):
        dice(rules.slam.distance)
    for name in rules.achievements:
        if name not in ACHIEVEMENTS:
            raise PikeError(f"achievements: {unknown('achievement', name, ACHIEVEMENTS)}")
    if taken := {"none", "cover"} & rules.walls.keys():
        raise PikeError(f"walls: a wall cannot be called {min(taken)}")
    season = rules.season
    if season.injuries or season.advances or season.between_matches != "fresh":
        raise PikeError("season: Arena models heal fully between bouts, and take no advances or injuries")
