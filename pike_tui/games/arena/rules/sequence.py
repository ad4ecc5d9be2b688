"""Who acts, at whom, and in which phase."""

from collections.abc import Callable

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action
from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import Choice, Impossible, NewLimit, Option, Steps, change
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State

WhyNot = Callable[[Model], str]


def model_options(state: State, why_not: WhyNot) -> tuple[Option, ...]:
    options = []
    for model in state.units.values():
        reason = Impossible(f"{model} is destroyed") if model.out else why_not(model)
        hidden = isinstance(reason, Impossible)
        options.append(Option(model.id, str(model), model.id[1:], reason, group=model.side, hidden=hidden))
    return tuple(options)


def pick(state: State, name: str, prompt: str, why_not: WhyNot, if_none: str = "") -> Steps[Model]:
    options = model_options(state, why_not)
    return state.units[(yield from Choice(name, prompt, options, if_none=if_none or "No model fits"))]


def require_turn(state: State) -> None:
    if not state.phase:
        raise Refused(f"Turn {state.turn + 1} has not started: it needs a turn line first")


def act(state: State, phase: str, why_not: WhyNot) -> Steps[Model]:
    """Ask who acts, and move play on to that phase. Acting out of order, as in a free strike, only warns."""
    require_turn(state)

    def or_frenzied(model: Model) -> str:
        reason = why_not(model)
        spent = phase == "activation" and model.frenzied and model.side == state.active
        if spent and (not reason or isinstance(reason, NewLimit)):
            return NewLimit(f"{model} frenzied, and does not activate this turn")
        return reason

    model = yield from pick(state, "unit", "Who acts?", or_frenzied)
    if model.side != state.active:
        yield Note(f"Out of order: this is the turn of {state.sides[state.active]}", "warning")
    elif phase == "activation" and state.phase == "control":
        yield from _leave_control(state)
    elif phase != state.phase:
        yield Note("Out of order: this belongs to Control, and play is in Activation", "warning")
    return model


def is_late(state: State, action: Action) -> bool:
    """Whether the model's turn is over, or its Control phase if the action belongs there."""
    model = state.units.get(action.words.get("unit", "").upper())
    if not model or action.verb in ("set", "reave"):
        return False
    if not state.phase or model.side != state.active:
        return True
    return action.verb in ("allocate", "leach", "upkeep", "threshold", "frenzy", "shake") and state.phase != "control"


def why_out_of_turn(rules: Rules, state: State, side: str, action: Action) -> str:
    if not state.turn and any(each.allowance for each in state.sides.values()):
        return "The hazards are placed first"
    free_strike = action.verb == "attack" and action.words.get("reach") == "melee"
    free_strike = free_strike and "yes" not in (action.words.get("charge"), action.words.get("extra"))
    if state.phase and side != state.active and not free_strike:
        return f"This is the turn of {state.sides[state.active]}"
    return ""


def owes_threshold(model: Model | None) -> bool:
    if not model or model.card.kind != "warbeast" or not model.card.thr:
        return False
    return model.pool > 0 and "threshold" not in model.done


def _leave_control(state: State) -> Steps[None]:
    if owes_threshold(beast := state.follower(state.active)):
        yield Note(f"{beast} has fury left, and took no threshold check", "warning")
    yield from change(state, MATCH, phase="activation")


def next_phase(rules: Rules, state: State) -> Steps[None]:
    require_turn(state)
    why_not = Impossible("Play is already in Activation") if state.phase == "activation" else ""
    option = Option("activation", "Activation", "a", why_not)
    yield from Choice("phase", "On to which phase?", (option,), if_none=why_not)
    yield Note("Activation phase", "title")
    yield from _leave_control(state)
