"""What an attack is worth to the veteran. A point is about one Hit."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.engine.match_caches import until_match_closes
from pike_tui.games.pike.bots.chances import Hurt, as_target, mean_of, shot
from pike_tui.games.pike.bots.lines import LazyTable, LineOfFire
from pike_tui.games.pike.rules.engaging import why_cannot_engage
from pike_tui.games.pike.rules.on_board.moving import allowance
from pike_tui.games.pike.rules.restrictions import why_cannot_move, why_cannot_shoot
from pike_tui.games.pike.rules.shooting import hit_modifiers
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit


@dataclass(frozen=True, eq=False)
class Ideas:
    """How much the veteran makes of each idea. At 0 it does without, which is how each is measured."""

    finishing: float = 1
    """A unit's last Hits count for more than its first, which draws fire onto the hurt."""
    ganging: float = 1
    """The team goes after one weak enemy together."""
    caution: float = 0.6
    """What harm to its own units counts for, against harm to the enemy's."""
    thrift: float = 0.3
    """While there are more turns than ammunition, a shot must be worth this share of its gun's mean damage."""
    brawling: float = 1
    """Close combat, even for a unit that could shoot."""
    stations: float = 1
    retreat: int = 10
    """The Hits at which a unit keeps out of the fight, where the units left decide the match."""
    holding: float = 1
    holograms: float = 1
    daring: float = 1.5
    """How readily it pushes when both may go over, where the roofs decide."""


_NO_ONE_ENGAGED = State(scenario="", turns=0, sides={}, units={})
_KNOCK_OUT = 15
_CURVE = 9
"""The root of a fresh unit's Hits, times this, is about half as much again as those Hits."""


def standing(hits: int, finishing: float) -> float:
    """What a unit with so many Hits is worth."""
    return finishing * (_KNOCK_OUT + _CURVE * sqrt(hits)) + (1 - finishing) * hits if hits > 0 else 0


@until_match_closes
@lru_cache(maxsize=8192)
def _loss(hurt: Hurt, hits: int, finishing: float) -> float:
    whole = standing(hits, finishing)
    lost = sum(chance * (whole - standing(hits - amount, finishing)) for amount, chance in hurt.damage)
    return lost + hurt.wrecked * max(0, whole - lost)


@lru_cache(maxsize=256)
def is_armed(unit: Unit) -> bool:
    return any(gun.ammo and not gun.lost for gun in unit.guns)


def loss(hurt: Hurt, unit: Unit, ideas: Ideas) -> float:
    """Every Hit of a vehicle or an object counts alike, as there is no other target to prefer."""
    return _loss(hurt, unit.hits, ideas.finishing if unit.piloted else 0)


class Abilities(NamedTuple):
    """What a unit may do this turn, if it is not engaged."""

    moves: bool
    engages: bool
    shoots: bool
    allowance: int


@lru_cache(maxsize=1024)
def abilities(rules: Rules, unit: Unit) -> Abilities:
    moves = not why_cannot_move(rules, unit)
    shoots = is_armed(unit) and not why_cannot_shoot(rules, _NO_ONE_ENGAGED, unit)
    return Abilities(moves, moves and not why_cannot_engage(rules, unit), shoots, allowance(rules, unit))


def reserve(rules: Rules, unit: Unit, kind: str, turns_left: int, thrift: float) -> float:
    """What it is worth to keep a bundle for a better shot."""
    scarce = sum(1 for gun in unit.guns if gun.kind == kind and 0 < gun.ammo < turns_left and not gun.fired)
    return thrift * scarce * mean_of(rules.guns[kind].damage)


@lru_cache(maxsize=1024)
def _same(unit: Unit) -> Unit:
    """Equal stand-ins become one object, which a cache finds without comparing their fields."""
    return unit


@lru_cache(maxsize=1024)
def as_shooter(unit: Unit) -> Unit:
    effects = tuple((name, 1) for name, _ in unit.effects)
    bare = Unit(id="", side="", name="", style=unit.style, size=unit.size, hits=1, max_hits=1, guns=unit.guns)
    return _same(replace(bare, targeting=unit.targeting, criticals=unit.criticals, effects=effects, option=unit.option))


@lru_cache(maxsize=1024)
def as_mark(rules: Rules, unit: Unit) -> Unit:
    return _same(replace(as_target(rules, unit), hits=unit.hits, option=unit.option))


class Guess(NamedTuple):
    """For an enemy that may yet move: the share of a shot that is counted, if it is now `seen` and if `unseen`."""

    seen: float = 1
    unseen: float = 0
    closes: int = 0
    """How many cm nearer it is taken to come."""


@until_match_closes
@lru_cache(maxsize=4096)
def bundles(rules: Rules, shooter: Unit, target: Unit, option: str) -> list[tuple[str, int, int, int]]:
    """Each gun, how many of it, and the bonus to hit at short and at long range."""
    target = replace(target, option=option)

    def bonus(gun: str, short: bool) -> int:
        return hit_modifiers(rules, shooter, target, gun, short).total

    ready = Counter(gun.kind for gun in shooter.guns if gun.ammo and not (gun.fired or gun.lost))
    return [(gun, count, bonus(gun, True), bonus(gun, False)) for gun, count in ready.items()]


@until_match_closes
@lru_cache(maxsize=4096)
def volley(
    rules: Rules, ideas: Ideas, shooter: Unit, target: Unit, guess: Guess, turns_left: int, incoming: bool
) -> LazyTable[LineOfFire, float]:
    """What all of a shooter's guns are worth along each line. The two come from `as_shooter` and `as_mark`."""
    stand_in = as_target(rules, target)
    ready = bundles(rules, shooter, stand_in, target.option)
    kept = {gun: reserve(rules, shooter, gun, turns_left, ideas.thrift) for gun, *_ in ready}

    def worth(line: LineOfFire) -> float:
        share, total = guess.seen if line.seen else guess.unseen, 0.0
        cm, wall = line.cm - guess.closes, line.own_wall if incoming else line.enemy_wall
        for gun, count, short, long in ready:
            if share and cm <= (kind := rules.guns[gun]).maximum:
                hurt = shot(rules, gun, count, short if cm <= kind.short else long, stand_in, wall)
                total += max(0, loss(hurt, target, ideas) - kept[gun])
        return share * total

    return LazyTable(worth)
