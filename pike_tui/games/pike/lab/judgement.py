"""What a bot thinks a unit can do. These are estimates to choose by: the engine decides what happens."""

from functools import lru_cache

from pike_tui.engine.dice import dice
from pike_tui.games.pike.rules.melee import combat_modifiers
from pike_tui.games.pike.rules.shooting import hit_modifiers
from pike_tui.games.pike.ruleset.shape import GunType, Rules
from pike_tui.games.pike.state import Unit


def mean(text: str) -> float:
    rolls = dice(text)
    return rolls.count * (rolls.sides + 1) / 2 + rolls.plus


def usable_guns(unit: Unit) -> tuple[str, ...]:
    return tuple(gun.kind for gun in unit.guns if gun.ammo)


def chance(rules: Rules, bonus: int) -> float:
    die = dice(rules.shooting.die)
    return min(1.0, max(0.0, (die.sides + 1 - rules.shooting.hits_on + bonus) / die.sides))


def shot_value(rules: Rules, shooter: Unit, target: Unit, gun: str, cm: int) -> float:
    bonus = hit_modifiers(rules, shooter, target, gun, cm <= rules.guns[gun].short).total
    return chance(rules, bonus) * mean(rules.guns[gun].damage)


@lru_cache(maxsize=1024)
def damage_by_range(rules: Rules, guns: tuple[str, ...], targeting: int) -> tuple[float, ...]:
    """The expected damage at each range in cm, for as far as any of the guns carries."""
    kinds = [rules.guns[gun] for gun in guns]

    def damage(kind: GunType, cm: int) -> float:
        bonus = rules.shooting.short_range if cm <= kind.short else 0
        return chance(rules, targeting + kind.acc + bonus) * mean(kind.damage)

    ranges = range(max((kind.maximum + 1 for kind in kinds), default=0))
    return tuple(sum(damage(kind, cm) for kind in kinds if cm <= kind.maximum) for cm in ranges)


def firepower(rules: Rules, unit: Unit) -> float:
    """Its expected damage at its best range."""
    return max(damage_by_range(rules, usable_guns(unit), unit.targeting), default=0)


def punch(rules: Rules, unit: Unit) -> float:
    return mean(rules.styles[unit.style].melee_damage)


def brawl_value(rules: Rules, unit: Unit, enemy: Unit) -> float:
    """Damage dealt in an exchange, less some of the damage taken."""
    if not enemy.piloted:
        return punch(rules, unit)
    edge = combat_modifiers(rules, unit).total - combat_modifiers(rules, enemy).total
    share = min(1.0, max(0.2, 0.72 + edge / 20))
    return punch(rules, unit) * share - punch(rules, enemy) * (1.44 - share) / 3
