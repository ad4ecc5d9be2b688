"""The ways out of being knocked down or stationary: a shake, standing up, and time."""

from msgspec.structs import replace

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Note
from pike_tui.engine.steps import NONE, Choice, Impossible, NewLimit, Option, Steps, change
from pike_tui.games.arena.rules.pool import spend, why_cannot_pay
from pike_tui.games.arena.rules.sequence import act
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model, State

_KNOCKED_DOWN, _STATIONARY, _BOTH = "knocked-down", "stationary", "both"


def _held_by(model: Model) -> list[str]:
    return [name for name, holds in ((_STATIONARY, model.stationary), (_KNOCKED_DOWN, model.prone)) if holds]


def shake_due(rules: Rules, state: State) -> Action | None:
    for model in state.cast.of(state.active):
        able = not model.out and not why_cannot_pay(model, rules.core.shake_cost)
        if model.down and able and "shake" not in model.done:
            return Action("shake", {"unit": model.id})
    return None


def shake(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if not model.down:
            return Impossible(f"{model} has nothing to shake")
        if model.side != state.active:
            return f"{model} shakes only in its own turn"
        return why_cannot_pay(model, rules.core.shake_cost)

    model = yield from act(state, "control", why_not)
    held = _held_by(model)
    ways = ({_BOTH: held} if len(held) > 1 else {}) | {name: [name] for name in held}

    def option(way: str) -> Option:
        cost = rules.core.shake_cost * len(ways[way])
        price = f"forced for {cost}" if model.card.kind == "warbeast" else f"for {cost} of {model.pool}"
        label, key = ("Yes", "y") if len(ways[way]) == len(held) else (f"Only {_spoken([way])}", way[0])
        too_dear = why_cannot_pay(model, cost) if way == _BOTH else ""
        return Option(way, label, key, too_dear, f"{price} {model.card.pool_name}")

    otherwise = "it loses this activation" if model.stationary else "to stand, it gives up its movement or action"
    options = (*map(option, ways), Option(NONE, "No", "n", detail=otherwise))
    usual = next(own.value for own in options if not own.why_not)
    way = yield from Choice("off", f"Does {model} shake off {_spoken(held)}?", options, usual, noun="thing to shake")
    # Threshold checks are over, so the fury that a beast gains here calls for none.
    cast = yield from state.cast.did(model.id, "shake", *([] if model.pool else ["threshold"]))
    if way == NONE:
        yield Note(f"{model} does not shake", "title")
        return
    yield Note(f"{model} shakes off {_spoken(ways[way])}", "title")
    cast = yield from spend(cast, model.id, rules.core.shake_cost * len(ways[way]), "Shake")
    yield from _end(cast, model.id, ways[way])


def shake_for_nothing(cast: Cast, who: str) -> Steps[Cast]:
    if held := _held_by(cast[who]):
        yield Note(f"{cast[who]} shakes off {_spoken(held)} for nothing")
    return (yield from _end(cast, who, held))


def _spoken(names: list[str]) -> str:
    return "being " + " and ".join(name.replace("-", " ") for name in names)


def _end(cast: Cast, who: str, names: list[str]) -> Steps[Cast]:
    if _KNOCKED_DOWN in names:
        cast = yield from cast.alter(who, prone=False)
    if _STATIONARY in names:
        cast = yield from cast.alter(who, stationary=False, stationary_round="")
    return cast


def stand(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        if not model.down:
            return Impossible(f"{model} is standing")
        if model.side != state.active:
            return f"{model} stands up only in its own turn"
        return NewLimit(f"{model} is stationary, which only a shake or a round ends") if model.stationary else ""

    model = yield from act(state, "activation", why_not)
    options = (
        Option("movement", "Its movement", "m", detail="no run, charge or slam"),
        Option("action", "Its action", "a", detail="no attack"),
    )
    given_up = yield from Choice("forfeit", f"What does {model} give up?", options, "movement", noun="thing to give up")
    yield Note(f"{model} stands up, and gives up its {given_up}", "title")
    cast = yield from state.cast.did(model.id, f"no {given_up}")
    yield from cast.alter(model.id, prone=False, stationary=False, stationary_round="")


def wear_off(state: State, model: Model) -> Steps[State]:
    """As a turn ends. A round is the rest of one turn, and all of the next."""
    if not model.stationary or model.out:
        return state
    if model.stationary_round != "ending":
        return (yield from change(state, model.id, stationary_round="ending"))
    yield Note(f"{model} is no longer stationary")
    return (yield from change(state, model.id, stationary=False, stationary_round="over"))


def still_stationary(state: State) -> State | None:
    """The bout as the first release saw it, when a model stayed stationary until it stood. None if that is the same."""
    kept = {m.id: replace(m, stationary=True) for m in state.units.values() if m.stationary_round == "over"}
    return replace(state, units=state.units | kept) if kept else None
