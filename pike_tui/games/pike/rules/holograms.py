"""A Sigourney's holograms."""

from pike_tui.engine.dice import dice
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Impossible, Option, Roll, Steps, alter, change
from pike_tui.games.pike.positions import positions_in
from pike_tui.games.pike.rules.picking import pick_known, pick_many
from pike_tui.games.pike.rules.psychology import keep_nerve
from pike_tui.games.pike.rules.restrictions import why_no_pilot
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.ruleset.shape import Hologram, Rules, spoken
from pike_tui.games.pike.state import Clock, State, Unit


def binding(rules: Rules, target: Unit, shooter: Unit) -> list[Hologram]:
    """The holograms that the target has shown this turn and that affect this shooter."""
    return [rules.holograms.rows[kind] for kind, enemy in target.showing if enemy == shooter.id]


def _why_no_hologram(rules: Rules, unit: Unit) -> str:
    if reason := why_no_pilot(unit):
        return reason
    if unit.holograms:
        return ""
    carries = rules.styles[unit.style].holograms
    return f"{unit} has no holograms left" if carries else Impossible(f"{unit} carries no holograms")


def _roll_kind(rules: Rules, unit: Unit) -> Steps[str]:
    rolled = yield from Roll("hologram", dice(rules.holograms.die), unit.id, f"{unit}'s hologram")
    kind = rules.holograms.look_up(rolled.total)
    yield Note(f"{unit}'s hologram: {rolled}, {spoken(kind).upper()}")
    return kind


def load_holograms(rules: Rules, state: State) -> Steps[State]:
    """The ruleset option that rolls them all before the match."""
    for unit in state.units.values():
        loaded = list(unit.loaded)
        while len(loaded) < unit.holograms:
            loaded.append((yield from _roll_kind(rules, unit)))
        if loaded:
            state = yield from change(state, unit.id, loaded=tuple(loaded))
    return state


def hologram(rules: Rules, state: State) -> Steps[None]:
    state, her = yield from act(rules, state, "activation", lambda unit: _why_no_hologram(rules, unit))
    yield Note(f"{her} shows a hologram", "title")
    loaded = list(her.loaded)
    if loaded:
        options = tuple(Option(kind, spoken(kind), str(n)) for n, kind in enumerate(dict.fromkeys(loaded), 1))
        loaded.remove(kind := (yield from Choice("kind", "Which hologram?", options, noun="hologram")))
        yield Note(f": {spoken(kind).upper()}", "more")
    else:
        kind = yield from _roll_kind(rules, her)
    shown = rules.holograms.rows[kind]

    def why_not(unit: Unit) -> str:
        return Impossible(f"{her} is the one showing it") if unit.id == her.id else why_no_pilot(unit)

    prompt = "Who can see it, friends included?"
    if shown.test and (positions := positions_in(rules, state)):
        others = (unit for unit in state.fenrir() if unit.id != her.id)
        in_sight = [unit for unit in others if not positions.why_unseen(her, unit)]
        viewers = yield from pick_known(state, "viewers", prompt, why_not, in_sight)
    elif shown.test:
        viewers = yield from pick_many(state, "viewers", prompt, why_not)
    else:
        viewers = [unit for unit in state.fenrir() if unit.opposes(her)]
    exposed = []
    told = set[str]()
    for viewer in viewers:
        if (kind, viewer.id) in her.shown and not shown.repeats:
            yield Note(f"{viewer} has seen it before, and ignores it")
            continue
        if viewer.opposes(her):
            exposed.append((kind, viewer.id))
        if shown.test:
            # It belongs to Activation, even when declared late.
            clock = Clock(state.turn, in_activation=True)
            yield from keep_nerve(rules, viewer, shown.test, clock, modifier=shown.modifier, told=told)
    if shown.hides and exposed:
        yield Note(f"Enemies may not shoot at {her} this turn")
    if shown.redirects and exposed:
        yield Note(f"This turn, shots at {her} go to the nearest of her enemies")
    yield from alter(
        her,
        holograms=max(0, her.holograms - 1),
        loaded=tuple(loaded),
        shown=tuple(dict.fromkeys((*her.shown, *exposed))),
        showing=(*her.showing, *(exposed if shown.hides or shown.redirects else ())),
    )


def is_hidden(rules: Rules, target: Unit, shooter: Unit) -> bool:
    return any(hologram.hides for hologram in binding(rules, target, shooter))
