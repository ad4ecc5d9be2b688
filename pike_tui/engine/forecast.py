"""An attack's odds, in any game, from the deeds that its own rule reports."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Deed
from pike_tui.engine.match import Match
from pike_tui.engine.odds import Memo, Scales, Unknowable, percent


@dataclass(frozen=True)
class Odds:
    """About the named target. Its `damage` is the attack's own: after walls, before criticals, and not capped."""

    hit: Fraction
    critical: Fraction
    out: Fraction
    damage: dict[int, Fraction]
    own_mean_damage: Fraction
    own_out: Fraction
    assuming: tuple[str, ...] = ()
    """What was guessed, where the players have yet to choose."""

    @property
    def mean_damage(self) -> Fraction:
        return _mean(self.damage)

    def __str__(self) -> str:
        risk = f"  takes {float(self.own_mean_damage):.1f}" if self.own_mean_damage else ""
        chances = f"hit {percent(self.hit)}  critical {percent(self.critical)}  out {percent(self.out)}"
        return f"{chances}  mean {float(self.mean_damage):.1f}{risk}"


def _mark(deed: Deed) -> Iterator[Hashable]:
    if deed.kind in ("hit", "out", "blow"):
        yield deed.to, deed.kind, deed.amount
    if deed.kind == "doubles" or (deed.kind == "blow" and deed.detail):
        yield deed.to, "critical", 0


def odds_of(match: Match, action: Action, memo: Memo | None = None) -> Odds | None:
    """Given the rolls that the action has made so far. None if it is no attack, or too little is known."""
    verb, attacker, target = match.game.verbs[action.verb], action.words.get("unit"), action.words.get("target")
    if not verb.attack or not target:
        return None
    scales = Scales(action.words, _mark, memo)
    try:
        chances = scales.weigh(partial(verb.rule, match.rules, match.state), list(action.rolls.values()))
    except Unknowable:
        return None

    def blows(unit: str | None) -> dict[int, Fraction]:
        found = {amount: chance for (to, kind, amount), chance in chances.items() if (to, kind) == (unit, "blow")}
        return {amount: found[amount] for amount in sorted(found) if amount}

    damage = blows(target)
    harmless = 1 - sum(damage.values(), Fraction())
    return Odds(
        hit=chances[target, "hit", 0],
        critical=chances[target, "critical", 0],
        out=chances[target, "out", 0],
        damage=({0: harmless} if harmless else {}) | damage,
        own_mean_damage=_mean(blows(attacker)),
        own_out=chances[attacker, "out", 0],
        assuming=tuple(option.label for option in scales.guessed.values()),
    )


def _mean(chances: dict[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in chances.items()), Fraction())
