"""Marking boxes on a row, a grid or a spiral."""

from pike_tui.common.text import listed
from pike_tui.engine.dice import Dice
from pike_tui.engine.events import Deed, Note
from pike_tui.engine.steps import Aside, Roll, Steps
from pike_tui.games.arena.cards.card import COLUMNS, Card
from pike_tui.games.arena.state import Cast


def marked(card: Card, marks: tuple[int, ...], amount: int, column: int = 0) -> tuple[int, ...]:
    """Fill a column from the top, and spill into the next to the right."""
    after = list(marks)
    for step in range(len(after)):
        at = (column + step) % len(after)
        taken = min(amount, len(card.columns[at]) - after[at])
        after[at] += taken
        amount -= taken
    return tuple(after)


def earn(cast: Cast, who: str, feat: str) -> Aside[Cast]:
    def steps() -> Steps[Cast]:
        return cast if feat in cast[who].feats else (yield from cast.alter(who, feats=(*cast[who].feats, feat)))

    return Aside(cast, steps())


def lose_boxes(cast: Cast, who: str, amount: int, by: str, cause: str) -> Steps[Cast]:
    model = cast[who]
    lost = min(amount, model.hits)
    if not lost:
        return cast
    yield Deed("wound", by, who, lost, cause)
    yield Note(f"{model} takes {amount}: {model.hits} → {model.hits - lost} boxes")
    cast = yield from Aside(cast, _mark(cast, who, lost, by))
    cast = yield from cast.alter(who, hits=model.hits - lost, last_hurt_by_leaching=cause == "leaching")
    if cast[by].side != model.side:
        cast = yield from earn(cast, by, "first-blood")
    if cast[who].out:
        yield Deed("out", by, who, detail="is destroyed")
        yield Note(f"{model} is destroyed", "grave")
        cast = yield from cast.alter(who, effects=(), pool=0)
    return cast


def _mark(cast: Cast, who: str, amount: int, by: str) -> Steps[Cast]:
    model, card = cast[who], cast[who].card
    column = 0
    if len(card.columns) > 1:
        what = "branch" if card.spiral else "column"
        rolled = yield from Roll("column", Dice(1, COLUMNS), who, f"{model}'s {what}")
        column = rolled.total - 1
        yield Note(f", from {what} {rolled.total}", "more")
    cast = yield from cast.alter(who, marks=marked(card, model.marks, max(0, amount - model.field_left), column))
    if amount < model.hits and (lost := [system for system in cast[who].crippled if system not in model.crippled]):
        yield Note(f"{model} has {listed(lost)} crippled", "grave")
        for system in lost:
            yield Deed("critical", by, who, detail=f"{system} crippled")
        if "C" in lost and model.pool:
            cast = yield from cast.alter(who, pool=0)
    return cast
