"""An attack's odds, in any game, from the deeds that its own rule reports."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from math import lcm

from pike_tui.common.errors import Refused
from pike_tui.common.text import unknown
from pike_tui.engine.actions import Action
from pike_tui.engine.events import MOVED, Deed, literal
from pike_tui.engine.match import Match
from pike_tui.engine.odds.calculator import (
    ASSUMED,
    Memo,
    OddsCalculator,
    TooManyWays,
    Unknowable,
    Work,
    all_at_once,
    percent,
)
from pike_tui.engine.steps import Impossible, NewLimit


@dataclass(frozen=True)
class Odds:
    """The chances for an attack's target. `damage` is the attack's own, even beyond what the target has left."""

    hit: Fraction
    critical: Fraction
    out: Fraction
    damage: dict[int, Fraction]
    falls: Fraction
    moved: Fraction
    own_blows: dict[int, Fraction]
    """How often the attacker can expect a blow of each size. One action may deal it two."""
    own_out: Fraction
    own_falls: Fraction
    assuming: tuple[str, ...] = field(default=(), compare=False)
    """What was taken for granted, where the players have yet to say."""

    @cached_property
    def mean_damage(self) -> Fraction:
        return _mean(self.damage)

    @cached_property
    def own_mean_damage(self) -> Fraction:
        return _mean(self.own_blows)

    def figures(self, *, in_doubt: bool = False) -> dict[str, str]:
        """Rounded for players. `in_doubt` leaves out what the dice have already settled."""
        figures = [
            ("hit", percent(self.hit), [self.hit], True),
            ("critical", percent(self.critical), [self.critical], True),
            ("out", percent(self.out), [self.out], True),
            ("mean", f"{float(self.mean_damage):.1f}", list(self.damage.values()), True),
            ("falls", percent(self.falls), [self.falls], self.falls),
            ("moved", percent(self.moved), [self.moved], self.moved),
            ("takes", f"{float(self.own_mean_damage):.1f}", list(self.own_blows.values()), self.own_blows),
        ]
        return {
            name: text
            for name, text, chances, applies in figures
            if applies and (not in_doubt or any(chance.denominator > 1 for chance in chances))
        }


def _mark(deed: Deed) -> Iterator[Hashable]:
    if (deed.kind, deed.detail) == ("hit", MOVED):
        yield deed.to, "moved", 0
    elif deed.kind in ("hit", "out", "blow", "fall"):
        yield deed.to, deed.kind, deed.amount
    if deed.kind == "doubles" or (deed.kind == "blow" and deed.detail):
        yield deed.to, "critical", 0


def odds_of(match: Match, action: Action, memo: Memo | None = None) -> Odds | None:
    """Given the rolls that the action has made so far. None if it is no attack, or cannot be worked out."""
    return all_at_once(weighing(match, action, memo))


def weighing(match: Match, action: Action, memo: Memo | None = None) -> Work[Odds | None]:
    """`odds_of`, a little at a time."""
    if not match.game.verbs[action.verb].attack or not action.words.get("target"):
        return None
    try:
        return (yield from _weigh(match, action, OddsCalculator(action.words, _mark, memo)))
    except (Unknowable, TooManyWays):
        return None


def odds_of_line(match: Match, action: Action) -> Odds:
    """For an attack as a script gives it. Raises `Refused` if any fall of the dice would refuse the line."""
    verb = match.game.verbs[action.verb]
    calculator = OddsCalculator(action.words, _mark, scripted=True)
    try:
        odds = all_at_once(_weigh(match, action, calculator))
    except Unknowable as missing:
        raise Refused(f"The {missing} is missing. Write: {verb.usage}", firm=True) from missing
    for reason in calculator.objections:
        if (firm := isinstance(reason, Impossible)) or not (action.force or isinstance(reason, NewLimit)):
            raise Refused(reason, firm=firm)
    for key in action.words:
        name = key.partition(".")[0]
        if key not in calculator.used and name not in verb.spare and f"{name}=" not in verb.usage:
            known = sorted({*calculator.used, *verb.spare} - {*verb.places})
            fault = f"{key} does not apply here" if key in verb.flags else literal(unknown("key", key, known))
            raise Refused(fault, firm=True)
    return odds


def _weigh(match: Match, action: Action, calculator: OddsCalculator) -> Work[Odds]:
    attacker, target = action.words.get("unit", "").upper(), action.words["target"].upper()
    rule = partial(match.game.verbs[action.verb].rule, match.rules, match.state)
    chances = yield from calculator.weigh(rule, list(action.rolls.values()))

    def blows(unit: str) -> dict[int, Fraction]:
        found = {amount: chance for (to, kind, amount), chance in chances.items() if (to, kind) == (unit, "blow")}
        return {amount: found[amount] for amount in sorted(found) if amount}

    damage = blows(target)
    harmless = 1 - sum(damage.values(), Fraction())
    return Odds(
        hit=chances[target, "hit", 0],
        critical=chances[target, "critical", 0],
        out=chances[target, "out", 0],
        damage=({0: harmless} if harmless else {}) | damage,
        falls=chances[target, "fall", 0],
        moved=chances[target, "moved", 0],
        own_blows=blows(attacker),
        own_out=chances[attacker, "out", 0],
        own_falls=chances[attacker, "fall", 0],
        assuming=tuple(text for _, kind, text in chances if kind == ASSUMED),
    )


def _mean(chances: dict[int, Fraction]) -> Fraction:
    # Adding fractions one by one would cancel after each, which is slow with many dice.
    out_of = lcm(*(chance.denominator for chance in chances.values()))
    return Fraction(sum(amount * c.numerator * (out_of // c.denominator) for amount, c in chances.items()), out_of)
