"""A shot's exact odds, weighed from the shooting rules themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Deed
from pike_tui.engine.odds import percent, weigh
from pike_tui.games.pike.rules import Rules
from pike_tui.games.pike.shooting import fire
from pike_tui.games.pike.state import State


@dataclass(frozen=True)
class Odds:
    """All about the named target. `mean_damage` is after walls, and not capped by the Hits left."""

    hit: Fraction
    critical: Fraction
    out: Fraction
    mean_damage: Fraction


def shot_odds(rules: Rules, state: State, words: dict[str, str]) -> Odds:
    def mark(deed: Deed) -> Iterator[str | int]:
        if deed.to != words["target"]:
            return
        if deed.kind in ("hit", "out"):
            yield deed.kind
        elif deed.kind == "blow":
            yield deed.amount
            if deed.detail:
                yield "critical"

    chances = weigh(lambda: fire(rules, state), words, mark)
    mean = sum((amount * chance for amount, chance in chances.items() if isinstance(amount, int)), Fraction())
    return Odds(chances["hit"], chances["critical"], chances["out"], mean)


def forecast(rules: Rules, state: State, action: Action) -> str:
    if action.verb != "fire" or "range" not in action.words or action.rolls:
        return ""
    odds = shot_odds(rules, state, action.words)
    chances = f"hit {percent(odds.hit)}  critical {percent(odds.critical)}  out {percent(odds.out)}"
    return f"{chances}  mean {float(odds.mean_damage):.1f}"
