"""An attack's damage, and the critical that may follow."""

from functools import lru_cache

from msgspec.structs import replace

from pike_tui.engine.dice import Dice, dice
from pike_tui.engine.events import Deed, Note
from pike_tui.engine.steps import Aside, Call, Choice, Option, Reads, Roll, Steps, alter, high, low
from pike_tui.games.pike.reference.wording import critical_text
from pike_tui.games.pike.rules.attribute_rolls import passes
from pike_tui.games.pike.rules.psychology import keep_nerve
from pike_tui.games.pike.rules.wounds import Harm, go_out, knock_down, lose_hits
from pike_tui.games.pike.ruleset.shape import Rules, spoken, titled
from pike_tui.games.pike.state import Unit


def roll_damage(
    name: str, rolls: Dice, by: str, title: str, halved: str = "", *, own: bool = False, reads: Reads | None = None
) -> Steps[int]:
    """Roll damage. `halved` is the reason, if only half of it is dealt. The roller suffers `own` damage."""
    need = f"halved: {halved}" if halved else ""
    reads = (lambda total: total // 2) if halved else reads
    rolled = yield from Roll(name, rolls, by, title, need, reads, worth=low if own else high)
    amount = rolled.total // 2 if halved else rolled.total
    yield Note(f"{title}: {rolled}{f', halved to {amount} ({halved})' if halved else ''}")
    return amount


def take_damage(
    rules: Rules, unit: Unit, amount: int, harm: Harm, sure_critical: bool = False, wall: bool = False
) -> Steps[Unit]:
    """One attack's damage. `sure_critical` is for a hit score that makes it a critical by itself."""
    critical = unit.piloted and (sure_critical or amount > unit.critical)
    if wall and critical:
        yield Note(", in full: a wall does not stop a critical", "more")
    elif wall:
        amount //= rules.shooting.wall_divisor
        yield Note(f", cut to {amount} by the wall", "more")
    yield Deed("blow", harm.by, unit.id, amount, "critical" if critical else "")
    unit = yield from lose_hits(unit, amount, harm)
    if critical and not unit.out:
        if not sure_critical:
            yield Note(f". That is over Critical {unit.critical}", "more")
        # A unit with more Hits than the worst blast survives it, however many more, so those cases share their odds.
        odds_key = replace(unit, hits=min(unit.hits, _worst_blast(rules) + 1)), harm
        unit = (yield from Call[Unit](suffer_critical, (rules, unit, harm), harm.more_follows, odds_key)) or unit
    return unit


@lru_cache(maxsize=8)
def _worst_blast(rules: Rules) -> int:
    blasts = [dice(row.damage) for row in rules.criticals.rows.values() if row.damage]
    return max((blast.count * blast.sides + blast.plus for blast in blasts), default=0)


@lru_cache(maxsize=8)
def _dangers(rules: Rules) -> dict[int, str]:
    """The rolls whose critical can put a unit out. To the odds, the rest are all alike."""
    rows = rules.criticals.rows.items()
    return {total: name for name, row in rows if row.damage or row.kills or row.destroys for total in row.on}


def suffer_critical(rules: Rules, unit: Unit, harm: Harm) -> Steps[Unit]:
    table = rules.criticals
    rolled = yield from Roll(
        "critical", dice(table.die), unit.id, f"Critical on {unit}", reads=_dangers(rules).get, worth=low
    )
    name = table.look_up(rolled.total)
    critical = table.rows[name]
    yield Deed("critical", harm.by, unit.id, detail=spoken(name))
    yield Note(f"Critical on {unit}: {rolled}, {spoken(name).upper()}", "grave")
    if critical.damage:
        # Unless more damage follows, the odds need only know whether the blast takes all of the unit's Hits.
        reads = None if harm.more_follows else unit.hits.__le__
        extra = yield from roll_damage("blast", dice(critical.damage), unit.id, titled(name), own=True, reads=reads)
        unit = yield from lose_hits(unit, extra, replace(harm, cause=spoken(name)))
    if critical.kills and not unit.out and not (yield from passes(rules, unit, "piloting", "to survive")):
        unit = yield from alter(unit, killed=True)
        yield from go_out(unit, harm, "is killed")
    if critical.destroys and not unit.out:
        unit = yield from alter(unit, destroyed=True)
        yield from go_out(unit, harm, "ejects from a destroyed FENRIR")
    if not unit.out:
        unit = yield from Aside(unit, _live_with(rules, unit, name, harm))
    return unit


def _live_with(rules: Rules, unit: Unit, name: str, harm: Harm) -> Steps[Unit]:
    """The part of a critical that cannot put a unit out."""
    critical = rules.criticals.rows[name]
    if critical.lasts or critical.empties_guns:
        yield Note(f"{titled(name)}: {critical_text(critical)}")
    if critical.lasts:
        unit = yield from alter(unit, criticals=(*unit.criticals, name))
    if critical.loses_gun:
        unit = yield from _lose_gun(unit)
    if critical.empties_guns:
        unit = yield from alter(unit, guns=tuple(replace(gun, ammo=0) for gun in unit.guns))
    if critical.prone or harm.impact:
        unit = yield from knock_down(rules, unit, harm.clock)
    if critical.test:
        unit = yield from keep_nerve(rules, unit, critical.test, harm.clock)
    return (yield from keep_nerve(rules, unit, "bravery", harm.clock))


def _lose_gun(unit: Unit) -> Steps[Unit]:
    kinds = list(dict.fromkeys(gun.kind for gun in unit.guns if not gun.lost))
    if not kinds:
        yield Note(f"{unit} has no working gun to lose")
        return unit
    options = tuple(Option(kind, spoken(kind), str(number)) for number, kind in enumerate(kinds, 1))
    # With one kind left there is nothing to choose, whatever `lose=` names for another unit.
    kind = kinds[0]
    if len(kinds) > 1:
        prompt = f"Which gun does {unit} lose? The attacker chooses"
        kind = yield from Choice("lose", prompt, options, kind, unit.id, noun="gun")
    guns = list(unit.guns)
    first = next(at for at, gun in enumerate(guns) if gun.kind == kind and not gun.lost)
    guns[first] = replace(guns[first], lost=True, ammo=0)
    yield Note(f"{unit} loses a gun: {spoken(kind)}")
    return (yield from alter(unit, guns=tuple(guns)))
