"""A caster spends focus or fury to clear damage boxes."""

from msgspec.structs import replace

from pike_tui.common.text import counted, joined, listed
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Impossible, Option, Steps
from pike_tui.games.arena.cards.card import ASPECTS
from pike_tui.games.arena.rules.marking import gaps_left
from pike_tui.games.arena.rules.pool import spend, why_cannot_pay
from pike_tui.games.arena.rules.sequence import act, pick
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State

_FIELD = "field"


def _damage(model: Model) -> int:
    return model.card.total_boxes - model.hits


def _why_not_on(healer: Model, model: Model) -> str:
    if model.id != healer.id and (model.side != healer.side or model.card.kind != "warbeast"):
        return Impossible(f"{healer} heals only itself{' or its beast' if healer.card.kind == 'warlock' else ''}")
    return "" if _damage(model) else Impossible(f"{model} has no damage")


def has_patient(state: State, healer: Model) -> bool:
    standing = (model for model in state.cast.of(state.active) if not model.out)
    return healer.card.caster and any(not _why_not_on(healer, model) for model in standing)


def heal(rules: Rules, state: State) -> Steps[None]:
    price = rules.core.heal_cost

    def why_not(model: Model) -> str:
        if not model.card.caster:
            return Impossible(f"{model} is not a warcaster or a warlock")
        if model.side != state.active:
            return f"{model} heals only in its own turn"
        if model.stationary:
            return f"{model} is stationary"
        return f"{model} has run" if "run" in model.done else why_cannot_pay(model, price)

    healer = yield from act(state, "activation", why_not)
    before = yield from pick(
        state, "target", "Heal whom?", lambda model: _why_not_on(healer, model), "There is no damage to heal"
    )

    def option(boxes: int) -> Option:
        too_dear = why_cannot_pay(healer, boxes * price)
        detail = f"leaves {healer.pool - boxes * price} {healer.card.pool_name}"
        key = str(boxes) if boxes < 10 else ""
        return Option(str(boxes), counted(boxes, "box", "boxes"), key, too_dear, detail, hidden=bool(too_dear))

    options = tuple(option(boxes) for boxes in range(1, _damage(before) + 1))
    boxes = int((yield from Choice("boxes", f"How many of {before}'s boxes?", options, "1", noun="amount")))
    yield Note(f"{healer} heals {'itself' if before.id == healer.id else before}", "title")
    after = before
    for number in range(1, boxes + 1):
        after = yield from _clear_a_box(after, number, boxes)
    yield Note(f": {before.hits} → {after.hits} boxes", "more")
    if restored := _restored(before, after):
        yield Note(f", which {restored}", "more")
    cast = yield from spend(state.cast, healer.id, boxes * price, "Healing")
    cast = yield from cast.did(healer.id, "heal")
    gaps = {"gaps": after.gaps} if after.gaps != before.gaps else {}
    yield from cast.alter(before.id, hits=after.hits, marks=after.marks, **gaps)


def _without_mark(model: Model, column: int, row: int) -> Model:
    marks = (*model.marks[:column], model.marks[column] - 1, *model.marks[column + 1 :])
    healed = replace(model, hits=model.hits + 1, marks=marks, gaps=(*model.gaps, (column, row)))
    return replace(healed, gaps=gaps_left(healed, marks))


def _clear_a_box(model: Model, number: int, boxes: int) -> Steps[Model]:
    """A column gives up its lowest mark, and a system that has none of those is offered by its letter.

    The default restores something, if any can.
    """
    columns = model.card.columns
    rows = {at: model.marked_rows(at) for at, marked in enumerate(model.marks) if marked}
    healed = {str(at + 1): _without_mark(model, at, own[-1]) for at, own in rows.items()}
    lowest = {".", *(columns[at][own[-1]] for at, own in rows.items())}
    higher = {columns[at][row]: (at, row) for at, own in rows.items() for row in own if columns[at][row] not in lowest}
    healed |= {system: _without_mark(model, *box) for system, box in sorted(higher.items())}
    if model.field_left < model.card.force_field:
        healed[_FIELD] = replace(model, hits=model.hits + 1)

    def option(place: str) -> Option:
        if place == _FIELD:
            return Option(place, "Force field", "f")
        if place in higher:
            key = "" if place == "F" and _FIELD in healed else place.lower()
            return Option(place, f"System {place}", key, detail=_restored(model, healed[place]))
        at = int(place) - 1
        label = f"{ASPECTS[at // 2]}, branch {place}" if model.card.spiral else f"Column {place}"
        marked = f"{model.marks[at]} of {len(model.card.columns[at])} marked"
        return Option(place, label, place, detail=joined(marked, _restored(model, healed[place])))

    usual = min(healed, key=lambda place: len(healed[place].crippled))
    no_choice = boxes - number + 1 == _damage(model)
    prompt = f"Box {number} of {boxes}: from where?"
    options = tuple(map(option, healed))
    return healed[
        (yield from Choice("from", prompt, options, usual, str(number), quiet=no_choice, noun="damaged column"))
    ]


def _restored(before: Model, after: Model) -> str:
    systems = [system for system in before.crippled if system not in after.crippled]
    return f"restores {listed(systems)}" if systems else ""
