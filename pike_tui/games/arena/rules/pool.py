"""Paying with focus, or being forced with fury."""

from pike_tui.common.text import whole_number
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Forbid, NewLimit, Option, Steps
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model


def read_cost(text: str) -> int:
    return whole_number(text, "A cost", 0, 99)


def why_cannot_pay(model: Model, cost: int) -> str:
    if not cost:
        return ""
    if model.card.kind != "warbeast":
        held = f"only {model.pool}" if model.pool else "no"
        return "" if model.pool >= cost else f"{model} has {held} {model.card.pool_name}"
    if "Spirit" in model.crippled:
        return f"{model} has a crippled Spirit, and cannot be forced"
    if model.pool + cost > model.card.focus:
        return f"{model} can take no more fury"
    return NewLimit(f"{model} frenzied, and cannot be forced this round") if model.frenzied else ""


def pay(cast: Cast, who: str, cost: int, what: str) -> Steps[Cast]:
    yield from Forbid(why_cannot_pay(cast[who], cost))
    return (yield from spend(cast, who, cost, what))


def spend(cast: Cast, who: str, cost: int, what: str) -> Steps[Cast]:
    """Like `pay`, with no check that the model can afford it. The caller has checked, or been overruled."""
    model = cast[who]
    if not cost:
        return cast
    pool = model.pool + cost if model.card.kind == "warbeast" else max(0, model.pool - cost)
    yield Note(f"{what}: {model}'s {model.card.pool_name} {model.pool} → {pool}")
    return (yield from cast.alter(who, pool=pool))


def offer_boost(rules: Rules, cast: Cast, who: str, roll: str, *, again: bool = False) -> Steps[tuple[Cast, int]]:
    """The dice that a boost adds. It is asked just before its roll, and so is paid only if that is made.

    With `again`, for a second roll of the same kind, the default is yes as long as the model can pay.
    """
    options = (Option("no", "No", "n"), Option("yes", "Yes", "y", why_cannot_pay(cast[who], rules.core.cost)))
    usual = "yes" if again and not options[1].why_not else "no"
    answer = yield from Choice(
        "boost", f"Boost {roll}", options, usual, roll, quiet=True, key="b", compare=True, noun="answer"
    )
    if answer == "no":
        return cast, 0
    return (yield from spend(cast, who, rules.core.cost, "Boost")), 1
