"""A warlock's transfer of damage to its beast."""

from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Impossible, NewLimit, Option, Steps
from pike_tui.games.arena.rules.marking import TRANSFER, earn, lose_boxes
from pike_tui.games.arena.rules.pool import spend, why_cannot_pay
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model


def offer_transfer(
    rules: Rules, cast: Cast, who: str, amount: int, by: str, roll: str, *, own: bool
) -> Steps[tuple[Cast, int]]:
    """The damage that is left for `who` to take. `own` marks the attack's own damage roll."""
    beast = (yield from _ask(rules, cast, cast[who], amount, roll, own=own)) if amount else None
    if not beast:
        return cast, amount
    cast = yield from spend(cast, who, rules.core.cost, f"Transfer to {beast}")
    cast = yield from lose_boxes(rules, cast, beast.id, min(amount, beast.hits), by, TRANSFER)
    if cast[beast.id].out:
        cast = yield from earn(cast, who, "transferred-to-death")
    if back := _returned(rules, beast, amount):
        yield Note(f"The other {back} go back to {cast[who]}")
    return cast, back


def _returned(rules: Rules, beast: Model, amount: int) -> int:
    return max(0, amount - beast.hits) if rules.core.transfer_returns else 0


def _ask(rules: Rules, cast: Cast, victim: Model, amount: int, roll: str, *, own: bool) -> Steps[Model | None]:
    warlock, *others = cast.of(victim.side)
    beast = next((model for model in others if not model.out and model.card.kind == "warbeast"), None)
    too_dear = why_cannot_pay(warlock, rules.core.cost)
    why_not = too_dear if beast else Impossible("Only a warlock with a beast transfers")
    # One `transfer` answers for every roll on its line, so a roll that cannot be transferred is not an error.
    if (beast and victim.id != warlock.id) or (why_not and not own):
        return None
    detail = ""
    if beast:
        why_not = why_not or _why_cannot_take(beast)
        returned = _returned(rules, beast, amount)
        back = f", {_outcome(victim, returned)}" if returned else ""
        detail = f"{_outcome(beast, amount)}{back}, for {rules.core.cost} of {warlock.pool} fury"
    answer = yield from Choice(
        "transfer",
        f"Does {victim} transfer {amount} damage to {beast}?",
        (Option("no", "No", "n", detail=_outcome(victim, amount)), Option("yes", "Yes", "y", why_not, detail)),
        "no",
        roll,
        quiet=bool(why_not),
        owner=victim.id,
        noun="answer",
        suggested="yes" if amount >= victim.hits else "",
        assumed="no damage is transferred",
    )
    if beast and why_not and answer == "no":
        yield Note(f"{why_not}, and cannot transfer" if why_not == too_dear else str(why_not))
    return beast if answer == "yes" else None


def _why_cannot_take(beast: Model) -> str:
    if beast.frenzied:
        return NewLimit(f"{beast} frenzied this round, and takes no transfer")
    return NewLimit(f"{beast} is full of fury, and takes no transfer") if beast.pool >= beast.card.focus else ""


def _outcome(model: Model, amount: int) -> str:
    return f"{model} {model.hits} → {model.hits - amount} boxes" if amount < model.hits else f"{model} is destroyed"
