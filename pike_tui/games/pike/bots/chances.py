"""Exact odds for a bot. Each comes from playing the rule itself on stand-ins, and is kept by what it depends on.

A stand-in has more Hits than any attack deals, so one answer serves a target however hurt it is.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.engine.dice import dice
from pike_tui.engine.events import Deed
from pike_tui.engine.odds.calculator import Memo, OddsCalculator, TooManyWays, all_at_once
from pike_tui.engine.steps import Steps
from pike_tui.games.pike.rules.attribute_rolls import wins_contest
from pike_tui.games.pike.rules.falling import jump
from pike_tui.games.pike.rules.melee import melee
from pike_tui.games.pike.rules.psychology import keep_nerve
from pike_tui.games.pike.rules.restrictions import effects_on
from pike_tui.games.pike.rules.shooting import fire, hit_modifiers
from pike_tui.games.pike.ruleset.shape import Nerve, Rules
from pike_tui.games.pike.state import Clock, Gun, Side, State, Unit

_ENDLESS = 100_000
_ATTACKER, _TARGET = "A1", "B1"
_MOST_REMEMBERED = 2000
"""Results in a memo of the odds. Over many matches it would otherwise grow without end."""
_SIDES = {side: Side(id=side, name=side, station=0) for side in "AB"}


@dataclass(frozen=True, eq=False)
class Hurt:
    """What one attack may do to one unit."""

    damage: tuple[tuple[int, float], ...] = ()
    """Each amount, and its chance."""
    wrecked: float = 0
    """The chance that a critical puts it out, whatever Hits it has."""
    falls: float = 0

    def chance_out(self, hits: int) -> float:
        emptied = min(1.0, sum(chance for amount, chance in self.damage if amount >= hits))
        return emptied + self.wrecked * (1 - emptied)


class Outcome(NamedTuple):
    dealt: Hurt
    taken: Hurt


@lru_cache(maxsize=1024)
def as_fighter(rules: Rules, unit: Unit) -> Unit:
    """A stand-in with only what matters in close combat."""
    return Unit(
        id=_TARGET,
        side="B",
        name="",
        kind="fenrir" if unit.piloted else "object",
        style=unit.style,
        size=unit.size,
        hits=_ENDLESS,
        max_hits=_ENDLESS,
        critical=unit.critical,
        prowess=unit.prowess,
        bravado=unit.bravado,
        criticals=tuple(name for name in unit.criticals if rules.criticals.rows[name].close_combat),
        effects=tuple((name, 1) for name, _ in unit.effects if rules.effects[name].close_combat),
        stands_on=2 if unit.prone else 0,
    )


@lru_cache(maxsize=1024)
def as_target(rules: Rules, unit: Unit) -> Unit:
    """A stand-in with only what matters to a shot's damage."""
    return replace(as_fighter(rules, unit), criticals=(), effects=(), stands_on=0)


@lru_cache(maxsize=2048)
def shot(rules: Rules, gun: str, count: int, bonus: int, target: Unit, wall: bool) -> Hurt:
    """`bonus` is all that is added to the hit roll, and `target` comes from `as_target`."""
    style = next(iter(rules.styles))
    shooter = replace(target, id=_ATTACKER, side="A", kind="fenrir", style=style, guns=(Gun(gun, 1),) * count)
    shooter = replace(shooter, targeting=bonus - hit_modifiers(rules, shooter, target, gun, False).total)
    words = {"gun": gun, "range": "long", "wall": "yes" if wall else "no"}
    return _attack(rules, fire, shooter, target, words, rules.guns[gun].damage).dealt


@lru_cache(maxsize=1024)
def exchange(rules: Rules, first: Unit, second: Unit, extra: bool = False, push_from: int | None = None) -> Outcome:
    """Between two from `as_fighter`. `push_from` is the first's cm to the edge, if it pushes. The second slugs."""
    up = push_from is not None
    words = {"push": _ATTACKER, "edge": str(push_from)} if up else {}
    first, second = replace(first, id=_ATTACKER, side="A", roof=up), replace(second, roof=up, struck=extra)
    return _attack(rules, melee, first, second, words, rules.styles[first.style].melee_damage)


@lru_cache(maxsize=1024)
def leap(rules: Rules, jumper: Unit, target: Unit) -> Outcome:
    """A jump attack, between two from `as_target`."""
    jumper = replace(jumper, id=_ATTACKER, side="A", roof=True)
    return _attack(rules, jump, jumper, target, {}, rules.sizes[jumper.size].impact)


@lru_cache(maxsize=1024)
def slips_away(rules: Rules, unit: Unit, rival: Unit) -> float:
    """The chance to evade or to break away, between two from `as_target`."""

    def contest() -> Steps[bool]:
        return wins_contest(rules, unit, rival, "")

    return _chance(contest)


@lru_cache(maxsize=1024)
def loses_nerve(rules: Rules, score: int, nerve: Nerve, modifier: int = 0, *, badly: bool = False) -> float:
    """The chance that a pilot with this Bravado or Focus fails. With `badly`, so that it can start no attack."""
    unit = Unit(id=_TARGET, side="B", name="", size="", hits=1, max_hits=1, bravado=score, focus=score)

    def test() -> Steps[bool]:
        after = yield from keep_nerve(rules, unit, nerve, Clock(1), modifier=modifier)
        return any(effect.no_attack or not badly for _, effect in effects_on(rules, after))

    return _chance(test)


def mean_of(text: str) -> float:
    rolls = dice(text)
    return rolls.count * (rolls.sides + 1) / 2 + rolls.plus


def _chance(rule: Callable[[], Steps[bool]]) -> float:
    def marked() -> Steps[None]:
        if (yield from rule()):
            yield Deed("hit", _ATTACKER, _TARGET)

    try:
        return float(sum(all_at_once(OddsCalculator({}, _mark).weigh(marked)).values()))
    except TooManyWays:
        return 0.5


def _mark(deed: Deed) -> Iterator[Hashable]:
    yield deed.to, deed.kind, deed.amount


@lru_cache(maxsize=4)
def _memo(rules: Rules, edge: str) -> Memo:
    """A push asks for the edge from inside a rule that the memo keeps, so each distance has its own."""
    return {}


def _attack(
    rules: Rules,
    rule: Callable[[Rules, State], Steps[None]],
    attacker: Unit,
    target: Unit,
    words: dict[str, str],
    damage: str,
) -> Outcome:
    """Where a ruleset's dice are too many to work out, it is taken to deal the mean of `damage` half of the time."""
    state = State(
        scenario="",
        turns=0,
        turn=1,
        phase="combat",
        sides=_SIDES,
        order=tuple(_SIDES),
        go="A",
        units={_ATTACKER: attacker, _TARGET: target},
        engagements=((_ATTACKER, _TARGET),) if rule is melee else (),
    )
    memo = _memo(rules, words.get("edge", ""))
    if len(memo) > _MOST_REMEMBERED:
        _memo.cache_clear()
    calculator = OddsCalculator({"unit": _ATTACKER, "target": _TARGET} | words, _mark, memo)
    try:
        chances = all_at_once(calculator.weigh(partial(rule, rules, state)))
    except TooManyWays:
        _memo.cache_clear()
        return Outcome(Hurt(((round(mean_of(damage)), 0.5),)), Hurt())

    def hurt(unit: str) -> Hurt:
        blows = [(amount, float(p)) for (to, kind, amount), p in chances.items() if (to, kind) == (unit, "blow")]
        return Hurt(tuple(sorted(blows)), float(chances[unit, "out", 0]), float(chances[unit, "fall", 0]))

    return Outcome(hurt(_TARGET), hurt(_ATTACKER))
