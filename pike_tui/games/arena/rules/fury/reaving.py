"""A warlock takes the fury of a beast that the enemy has destroyed."""

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Impossible, Option, Steps
from pike_tui.games.arena.rules.sequence import pick
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State


def _fallen(state: State) -> dict[str, Model]:
    """Each warlock that may reave, with its beast."""
    return {state.caster(beast.side).id: beast for beast in state.units.values() if beast.out and beast.to_reave}


def reave_due(state: State) -> Action | None:
    return next((Action("reave", {"unit": warlock}) for warlock in _fallen(state)), None)


def reave(rules: Rules, state: State) -> Steps[None]:
    fallen = _fallen(state)

    def why_not(model: Model) -> str:
        return "" if model.id in fallen else Impossible(f"{model} has no fury to reave, or no room for it")

    warlock = yield from pick(state, "unit", "Who reaves?", why_not)
    beast = fallen[warlock.id]
    most = max(0, min(beast.to_reave, warlock.card.focus - warlock.pool))
    options = tuple(
        Option(str(n), f"{n} fury", str(n) if n < 10 else "", detail=f"for {warlock.pool + n} of {warlock.card.focus}")
        for n in range(most + 1)
    )
    prompt = f"How much fury does {warlock} reave from {beast}?"
    pool = warlock.pool + int((yield from Choice("fury", prompt, options, str(most), noun="amount")))
    yield Note(f"{warlock} reaves from {beast}", "title")
    yield Note(f": fury {warlock.pool} → {pool}", "more")
    cast = yield from state.cast.alter(beast.id, to_reave=0)
    yield from cast.alter(warlock.id, pool=pool)
