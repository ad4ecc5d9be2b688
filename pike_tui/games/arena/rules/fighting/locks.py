"""Arm and head locks: taking hold, breaking free and letting go."""

from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import Choice, Impossible, Option, Steps
from pike_tui.games.arena.rules.fighting.activation import carried, place_of
from pike_tui.games.arena.rules.fighting.attacks import pick_target
from pike_tui.games.arena.rules.fighting.power_attacks import declare, no_fist, pick_attacker, roll_strength, swing
from pike_tui.games.arena.rules.sequence import act, pick, require_turn
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Lock, Model, State

_LIMBS = {"L": "left arm", "R": "right arm", "H": "head"}


def _places(model: Model) -> dict[str, str]:
    """What can be locked, with what to call it. A card that names no place is taken to have the usual three."""
    card = model.card
    named = {*card.systems, *card.fists, *(weapon.arm for weapon in card.weapons)}
    limbs = {place: limb for place, limb in _LIMBS.items() if place in named}
    weapons = {place_of(weapon, number): weapon.name for number, weapon in carried(model, "melee").items()}
    return limbs | {place: name for place, name in weapons.items() if place not in limbs} or _LIMBS


def place_name(model: Model, place: str) -> str:
    return _places(model).get(place, place)


def _called(model: Model, place: str) -> str:
    return f"{model}'s {literal(place_name(model, place))}"


def holds_a_lock(cast: Cast, who: str) -> bool:
    return any(held.by == who for model in cast.models for held in model.locks)


def lock(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state, no_fist)
    target = yield from pick_target(state, model)

    def option(place: str, name: str) -> Option:
        why_not = Impossible(f"{_called(target, place)} is already locked") if place in target.locked else ""
        return Option(place, literal(name[0].upper() + name[1:]), place.lower() if len(place) == 1 else "", why_not)

    options = tuple(option(*own) for own in _places(target).items())
    place = yield from Choice("place", "What does it lock?", options, if_none=f"{target} has nothing left to lock")
    cast = yield from declare(rules, state, model, f"{model} grabs {_called(target, place)}")
    cast, hit = yield from swing(rules, cast, model, target)
    if hit:
        yield Note(f"{_called(target, place)} is locked")
        yield from cast.alter(target.id, locks=(*target.locks, Lock(place, model.id)))


def break_free(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if not model.locks:
            return Impossible(f"{model} is not held in a lock")
        if "run" in model.done:
            return f"{model} has run"
        return f"{model} has tried to break free" if "break" in model.done else ""

    model = yield from act(state, "activation", why_not)
    yield Note(f"{model} strains against the lock", "title")
    kept = []
    for held in model.locks:
        holder = state.units[held.by]
        free = holder.out or (yield from roll_strength(model)) > (yield from roll_strength(holder))
        yield Note(f"{_called(model, held.place)} {'is free' if free else 'stays locked'}")
        if not free:
            kept.append(held)
    cast = yield from state.cast.did(model.id, "break")
    yield from cast.alter(model.id, locks=tuple(kept))


def release(rules: Rules, state: State) -> Steps[None]:
    require_turn(state)
    cast = state.cast
    holder = yield from pick(
        state, "unit", "Who lets go?", lambda m: "" if holds_a_lock(cast, m.id) else Impossible(f"{m} holds no lock")
    )
    for model in cast.models:
        if (kept := tuple(held for held in model.locks if held.by != holder.id)) != model.locks:
            yield Note(f"{holder} lets go of {model}", "title")
            yield from cast.alter(model.id, locks=kept)
