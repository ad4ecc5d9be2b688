"""Marking boxes on a row, a grid or a spiral, and falling down."""

from pike_tui.common.text import listed
from pike_tui.engine.dice import Dice
from pike_tui.engine.events import Deed, Note
from pike_tui.engine.steps import Aside, Roll, Steps, high
from pike_tui.games.arena.cards.card import COLUMNS, Card
from pike_tui.games.arena.rules.in_play.triggers import set_off
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model

TRANSFER = "a transfer"
"""The cause of damage that a warlock passed to its beast."""


def marked(card: Card, marks: tuple[int, ...], amount: int, column: int = 0) -> tuple[int, ...]:
    """Fill a column from the top, and spill into the next to the right."""
    after = list(marks)
    for step in range(len(after)):
        at = (column + step) % len(after)
        taken = min(amount, len(card.columns[at]) - after[at])
        after[at] += taken
        amount -= taken
    return tuple(after)


def gaps_left(model: Model, marks: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Its gaps once it has these `marks`. New damage fills a column's gaps first, and mending starts from below."""
    left = []
    for at, (before, after) in enumerate(zip(model.marks, marks, strict=True)):
        unfilled = sorted(row for column, row in model.gaps if column == at)[max(0, after - before) :]
        left += [(at, row) for above, row in enumerate(unfilled) if row - above < after]
    return tuple(left)


def earn(cast: Cast, who: str, feat: str) -> Aside[Cast]:
    def steps() -> Steps[Cast]:
        return cast if feat in cast[who].feats else (yield from cast.alter(who, feats=(*cast[who].feats, feat)))

    return Aside(cast, steps())


def knock_down(cast: Cast, who: str) -> Steps[Cast]:
    model = cast[who]
    if model.out or model.prone:
        return cast
    if model.card.serpentine or model.has("steady"):
        yield Note(f"{model} is {'Serpentine' if model.card.serpentine else 'Steady'}, and stays up")
        return cast
    yield Note(f"{model} is knocked down")
    cast = yield from cast.alter(who, prone=True)
    return (yield from end_locks(cast, who))


def end_locks(cast: Cast, who: str) -> Steps[Cast]:
    """End the locks that a model holds, and those that it is held in."""
    for model in cast.models:
        kept = tuple(lock for lock in model.locks if who not in (model.id, lock.by))
        if kept != model.locks:
            yield Note(f"The lock on {model} ends")
            cast = yield from cast.alter(model.id, locks=kept)
    return cast


def lose_boxes(rules: Rules, cast: Cast, who: str, amount: int, by: str, cause: str) -> Steps[Cast]:
    model = cast[who]
    lost = min(amount, model.hits)
    if not lost:
        return cast
    yield Note(f"{model} takes {amount}: {model.hits} → {model.hits - lost} boxes")
    column = yield from Aside(0, _roll_column(model))
    spared = lost == model.hits and model.has("tough") and (yield from _tough(rules, model))
    if spared:
        lost -= 1
        cast = yield from knock_down(cast, who)
    if not lost:
        return cast
    yield Deed("wound", by, who, lost, cause)
    cast = yield from Aside(cast, _mark(cast, who, lost, by, column))
    cast = yield from cast.alter(who, hits=model.hits - lost, last_hurt_by_leaching=cause == "leaching")
    if cast[by].side != model.side:
        cast = yield from earn(cast, by, "first-blood")
    if cast[who].out:
        yield Deed("out", by, who, detail="is destroyed")
        yield Note(f"{model} is destroyed", "grave")
        cast = yield from cast.alter(who, to_reave=_to_reave(cast, who, by, cause), effects=(), pool=0)
        cast = yield from end_locks(cast, who)
    return (yield from set_off(cast, who, "damaged"))


def _tough(rules: Rules, model: Model) -> Steps[bool]:
    least = rules.attacks.tough_on
    title, need = f"{model} is Tough", f"keeps a box on {least}+"
    rolled = yield from Roll("tough", Dice(1, 6), model.id, title, need, lambda total: total >= least, worth=high)
    spared = rolled.total >= least
    yield Note(f"{title}: {rolled}, {'and it keeps its last box' if spared else 'not enough'}")
    return spared


def _roll_column(model: Model) -> Steps[int]:
    if len(model.card.columns) == 1:
        return 0
    what = "branch" if model.card.spiral else "column"
    rolled = yield from Roll("column", Dice(1, COLUMNS), model.id, f"{model}'s {what}")
    yield Note(f", from {what} {rolled.total}", "more")
    return rolled.total - 1


def _to_reave(cast: Cast, who: str, by: str, cause: str) -> int:
    beast, warlock = cast[who], cast.of(cast[who].side)[0]
    if beast.card.kind != "warbeast" or cast[by].side == beast.side or cause == TRANSFER:
        return 0
    return max(0, min(beast.pool, warlock.card.focus - warlock.pool))


def _mark(cast: Cast, who: str, amount: int, by: str, column: int) -> Steps[Cast]:
    model, card = cast[who], cast[who].card
    marks = marked(card, model.marks, max(0, amount - model.field_left), column)
    cast = yield from cast.alter(who, marks=marks)
    if model.gaps:
        cast = yield from cast.alter(who, gaps=gaps_left(model, marks))
    if amount < model.hits and (lost := [system for system in cast[who].crippled if system not in model.crippled]):
        yield Note(f"{model} has {listed(lost)} crippled", "grave")
        for system in lost:
            yield Deed("critical", by, who, detail=f"{system} crippled")
        if card.cortex in lost and model.pool:
            cast = yield from cast.alter(who, pool=0)
    return cast
