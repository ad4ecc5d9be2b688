"""An attack's odds, in any game, from the deeds that its own rule reports."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Deed
from pike_tui.engine.match import Match
from pike_tui.engine.odds import Scales, Unknowable, percent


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
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())

    def __str__(self) -> str:
        risk = f"  takes {float(self.own_mean_damage):.1f}" if self.own_mean_damage else ""
        chances = f"hit {percent(self.hit)}  critical {percent(self.critical)}  out {percent(self.out)}"
        return f"{chances}  mean {float(self.mean_damage):.1f}{risk}"


def odds_of(match: Match, action: Action) -> Odds | None:
    """Given the rolls that the action has made so far. None if it is no attack, or too little is known."""
    verb, attacker, target = match.game.verbs[action.verb], action.words.get("unit"), action.words.get("target")
    if not verb.attack or not target:
        return None

    def mark(deed: Deed) -> Iterator[Hashable]:
        if deed.to == target:
            if deed.kind == "blow":
                yield deed.amount
            if deed.kind == "doubles" or (deed.kind == "blow" and deed.detail):
                yield "critical"
            elif deed.kind in ("hit", "out"):
                yield deed.kind
        elif deed.to == attacker and deed.kind in ("blow", "out"):
            yield deed.kind, deed.amount

    scales = Scales(action.words, mark)
    try:
        chances = scales.weigh(partial(verb.rule, match.rules, match.state), list(action.rolls.values()))
    except Unknowable:
        return None
    damage = {amount: chances[amount] for amount in sorted(mark for mark in chances if isinstance(mark, int) and mark)}
    if harmless := 1 - sum(damage.values(), Fraction()):
        damage = {0: harmless} | damage
    taken = sum((mark[1] * chance for mark, chance in chances.items() if isinstance(mark, tuple)), Fraction())
    assuming = tuple(option.label for option in scales.guessed.values())
    return Odds(chances["hit"], chances["critical"], chances["out"], damage, taken, chances["out", 0], assuming)
