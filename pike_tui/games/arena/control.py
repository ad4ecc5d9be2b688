"""The Control phase: allocating focus, leaching fury and threshold checks."""

from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Impossible, Option, Roll, Steps
from pike_tui.games.arena.marking import lose_boxes
from pike_tui.games.arena.rolls import d6
from pike_tui.games.arena.rules import Rules
from pike_tui.games.arena.sequence import act, owes_threshold
from pike_tui.games.arena.state import Model, State


def _amounts(
    name: str, prompt: str, most: int, possible: int, why_not: str, default: int, details: dict[int, str]
) -> Steps[int]:
    """A number up to `most`, or if overruled up to `possible`."""
    options = tuple(
        Option(
            str(n),
            f"{n} {'focus' if name == 'focus' else 'fury'}",
            str(n) * (n < 10),
            why_not * (n > most),
            details.get(n, ""),
            hidden=n > most,
        )
        for n in range(max(most, possible) + 1)
    )
    return int((yield from Choice(name, prompt, options, str(default))))


def room_for_focus(rules: Rules, state: State, jack: Model) -> int:
    return (
        0 if "C" in jack.crippled else max(0, min(rules.core.allocate - jack.allocated, state.caster(jack.side).pool))
    )


def allocate(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if model.card.kind != "warjack":
            return Impossible(f"{model} is not a warjack")
        return f"{model} has a crippled cortex" * ("C" in model.crippled)

    jack = yield from act(state, "control", why_not)
    caster, most = state.caster(jack.side), room_for_focus(rules, state, jack)
    limit = f"{jack} can be given {most}: at most {rules.core.allocate} a turn, of {caster}'s {caster.pool}"
    amount = yield from _amounts("focus", f"How much focus does {caster} give {jack}?", most, 9, limit, most, {})
    yield Note(f"{caster} allocates {amount} focus to {jack}", "title")
    cast = yield from state.cast.alter(caster.id, pool=max(0, caster.pool - amount))
    cast = yield from cast.alter(jack.id, pool=jack.pool + amount, allocated=jack.allocated + amount)
    yield from cast.did(jack.id, "allocate")


def room_for_fury(warlock: Model) -> int:
    # Brutal Gladiator Points are already in the pool, and stand above the limit.
    return max(0, warlock.card.focus + warlock.bonus - warlock.pool)


def leach(rules: Rules, state: State) -> Steps[None]:
    warlock = yield from act(
        state, "control", lambda own: "" if own.card.kind == "warlock" else Impossible(f"{own} is not a warlock")
    )
    beast, room, cast = state.follower(warlock.side), room_for_fury(warlock), state.cast
    yield Note(f"{warlock} leaches", "title")
    full = f"{warlock} has room for only {room} more fury"
    held = beast.pool if beast else 0
    most = min(room, held)
    taken = yield from _amounts("beast", f"How much fury from {beast}?", most, held, full, most, {})
    if beast and taken:
        cast = yield from cast.alter(beast.id, pool=beast.pool - taken)
    free = max(0, warlock.card.focus // rules.core.free_leach_divisor - warlock.leached)
    room = max(0, room - taken)
    prices = {n: max(0, n - free) * rules.core.leach_damage for n in range(max(room, 9) + 1)}
    details = {n: f"{price} damage" if price else "free" for n, price in prices.items()}
    own = yield from _amounts("self", f"How much from {warlock}'s own life?", room, 9, full, min(room, free), details)
    pool = warlock.pool + taken + own
    yield Note(
        f": {f'{taken} from {beast} and ' * bool(beast)}{own} of its own, so fury {warlock.pool} → {pool}", "more"
    )
    cast = yield from cast.alter(warlock.id, pool=pool, leached=warlock.leached + own)
    cast = yield from cast.did(warlock.id, "leach")
    yield from lose_boxes(cast, warlock.id, prices[own], warlock.id, "leaching")


def threshold(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if model.card.kind != "warbeast":
            return Impossible(f"{model} is not a warbeast")
        return "" if owes_threshold(model) else f"{model} has {'taken its check' if model.pool else 'no fury'}"

    beast = yield from act(state, "control", why_not)
    yield Note(f"{beast} takes a threshold check", "title")
    need = f"needs {beast.card.thr - beast.pool} or less"
    rolled = yield from Roll("threshold", d6(rules.core.threshold_dice), beast.id, "Threshold", need)
    frenzies = rolled.total + beast.pool > beast.card.thr
    yield Note(f"{rolled} + fury {beast.pool} = {rolled.total + beast.pool} against THR {beast.card.thr}")
    yield Note(f"{beast} frenzies", "grave") if frenzies else Note(", passed", "more")
    yield from state.cast.did(beast.id, "threshold", *["frenzy"] * frenzies)
