"""The Control phase: allocating focus, leaching fury and threshold checks."""

from collections.abc import Callable

from msgspec.structs import replace

from pike_tui.common.errors import Refused
from pike_tui.common.text import whole_number
from pike_tui.engine.actions import Action
from pike_tui.engine.events import Note
from pike_tui.engine.modifiers import Modifiers
from pike_tui.engine.steps import NONE, Choice, Fact, Forbid, Impossible, NewLimit, Option, Roll, SpareDice, Steps, low
from pike_tui.games.arena.rules.marking import lose_boxes
from pike_tui.games.arena.rules.rolls import armour, d6
from pike_tui.games.arena.rules.sequence import act, owes_threshold
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State

_MOST = 9
"""The most that can be moved at once by overruling a limit."""


def amounts(
    what: str, most: int, possible: int, why_not: str, detail: Callable[[int], str] = lambda _: ""
) -> tuple[Option, ...]:
    """An option for each number up to `most`. Those from there to `possible` are hidden, and need overruling."""
    return tuple(
        Option(str(n), f"{n} {what}", str(n) if n < 10 else "", why_not if n > most else "", detail(n), hidden=n > most)
        for n in range(max(most, possible) + 1)
    )


def room_for_focus(rules: Rules, state: State, jack: Model) -> int:
    if jack.cortex_crippled:
        return 0
    return max(0, min(rules.core.allocate - jack.allocated, state.caster(jack.side).pool))


def allocate_due(rules: Rules, state: State) -> Action | None:
    jack = state.follower(state.active)
    if jack and jack.card.kind == "warjack" and "allocate" not in jack.done and room_for_focus(rules, state, jack):
        return Action("allocate", {"unit": jack.id})
    return None


def allocate(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if model.card.kind != "warjack":
            return Impossible(f"{model} is not a warjack")
        return f"{model} has a crippled cortex" if model.cortex_crippled else ""

    jack = yield from act(state, "control", why_not)
    caster, most = state.caster(jack.side), room_for_focus(rules, state, jack)
    limit = f"{jack} can be given {most}: at most {rules.core.allocate} a turn, of {caster}'s {caster.pool}"

    def kept(given: int) -> str:
        left = replace(caster, pool=max(0, caster.pool - given))
        return f"{caster} keeps {left.pool}, for ARM {Modifiers(armour(rules, left)).total}"

    options = amounts("focus", most, _MOST, limit, kept)
    amount = int(
        (yield from Choice("focus", f"How much focus does {caster} give {jack}?", options, str(most), noun="amount"))
    )
    yield Note(f"{caster} allocates {amount} focus to {jack}", "title")
    cast = yield from state.cast.alter(caster.id, pool=max(0, caster.pool - amount))
    cast = yield from cast.alter(jack.id, pool=jack.pool + amount, allocated=jack.allocated + amount)
    yield from cast.did(jack.id, "allocate")


def room_for_fury(warlock: Model) -> int:
    # Brutal Gladiator Points are already in the pool, and stand above the limit.
    return max(0, warlock.card.focus + warlock.bonus - warlock.pool)


def _stated(name: str) -> Steps[int | None]:
    def read(text: str) -> int | None:
        return None if text == NONE else whole_number(text, "Fury", 0, 99)

    return read((yield from Fact(name, "Fury", read, NONE, quiet=True)))


def _stated_shares(held: int) -> Steps[tuple[int, int] | None]:
    """The fury from the beast and from the warlock, if a line of notation gives any. A total drains the beast first."""
    total, beast, own = (yield from _stated("fury")), (yield from _stated("beast")), (yield from _stated("self"))
    if total is None:
        return None if beast is None and own is None else (beast or 0, own or 0)
    beast = min(held, max(0, total - (own or 0))) if beast is None else beast
    own = max(0, total - beast) if own is None else own
    if beast + own != total:
        raise Refused(f"{beast} from the beast and {own} from the warlock do not make {total}", firm=True)
    return beast, own


def leach_due(rules: Rules, state: State) -> Action | None:
    caster = state.caster(state.active)
    # Leaching comes first in Control, so fury that is spent on an upkeep or a shake cannot be leached back.
    past = {"leach", "upkeep", "shake"} & set(caster.done)
    owed = caster.card.kind == "warlock" and room_for_fury(caster) and not past
    return Action("leach", {"unit": caster.id}) if owed else None


def leach(rules: Rules, state: State) -> Steps[None]:
    warlock = yield from act(
        state, "control", lambda own: "" if own.card.kind == "warlock" else Impossible(f"{own} is not a warlock")
    )
    cast = state.cast
    beast = state.follower(warlock.side)
    held = beast.pool if beast else 0
    room = room_for_fury(warlock)
    full = f"{warlock} has room for only {room} more fury"
    free = max(0, warlock.card.focus // rules.core.free_leach_divisor - warlock.leached)

    def price(fury: int) -> int:
        return max(0, fury - free) * rules.core.leach_damage

    yield Note(f"{warlock} leaches", "title")
    if shares := (yield from _stated_shares(held)):
        taken, own = shares
        if taken > held:
            raise Refused(f"{beast} has only {held} fury" if beast else f"{warlock} has no beast", firm=True)
        yield from Forbid(full if taken + own > room else "")
    else:
        most = min(room, held)
        options = amounts("fury", most, held, full)
        taken = int(
            (yield from Choice("from-beast", f"How much fury from {beast}?", options, str(most), noun="amount"))
        )
        most = max(0, room - taken)
        options = amounts("fury", most, _MOST, full, lambda n: f"{price(n)} damage" if price(n) else "free")
        prompt = f"How much from {warlock}'s own life?"
        own = int((yield from Choice("from-self", prompt, options, str(min(most, free)), noun="amount")))
    pool = warlock.pool + taken + own
    source = f"{taken} from {beast} and " if beast else ""
    yield Note(f": {source}{own} of its own, so fury {warlock.pool} → {pool}", "more")
    if beast and taken:
        cast = yield from cast.alter(beast.id, pool=held - taken)
    cast = yield from cast.alter(warlock.id, pool=pool, leached=warlock.leached + own)
    cast = yield from cast.did(warlock.id, "leach")
    yield from lose_boxes(rules, cast, warlock.id, price(own), warlock.id, "leaching")


def threshold_due(rules: Rules, state: State) -> Action | None:
    beast = state.follower(state.active)
    return Action("threshold", {"unit": beast.id}) if beast and owes_threshold(beast) else None


def threshold(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if model.card.kind != "warbeast":
            return Impossible(f"{model} is not a warbeast")
        if not model.pool:
            return f"{model} has no fury"
        if "threshold" in model.done:
            return f"{model} has taken its check"
        return "" if model.card.thr else NewLimit(f"{model} has no THR, and takes no check")

    beast = yield from act(state, "control", why_not)
    if not beast.card.thr:
        if (yield from SpareDice("threshold", (beast.id,), left_out="unrolled")):
            yield from Roll("threshold", d6(rules.core.threshold_dice), beast.id, "Threshold")
        return
    yield Note(f"{beast} takes a threshold check", "title")
    need = f"needs {beast.card.thr - beast.pool} or less"
    rolled = yield from Roll(
        "threshold",
        d6(rules.core.threshold_dice),
        beast.id,
        "Threshold",
        need,
        worth=low,
        adds=(("fury", beast.pool),),
        against=(("THR", beast.card.thr),),
    )
    frenzies = rolled.total + beast.pool > beast.card.thr
    yield Note(f"{rolled} + fury {beast.pool} = {rolled.total + beast.pool} against THR {beast.card.thr}")
    if frenzies:
        yield Note(f"{beast} frenzies", "grave")
        cast = yield from state.cast.alter(beast.id, frenzied=True)
        yield from cast.did(beast.id, "threshold", "frenzy")
    else:
        yield Note(", passed", "more")
        yield from state.cast.did(beast.id, "threshold")
