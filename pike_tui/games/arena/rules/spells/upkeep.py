"""Paying for upkeep spells in Control."""

from msgspec.structs import replace

from pike_tui.engine.actions import Action
from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import Choice, Foreseen, Impossible, Option, Steps
from pike_tui.games.arena.card_text import changes_text
from pike_tui.games.arena.rules.in_play.bearing import bearers, end_spell, upkeeps
from pike_tui.games.arena.rules.pool import pay, why_cannot_pay
from pike_tui.games.arena.rules.sequence import act
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, InPlay, Model, State


def _unpaid(cast: Cast, by: str) -> list[InPlay]:
    return [spell for spell in upkeeps(cast, by) if spell.unpaid]


def _mark(cast: Cast, spell: InPlay, *, unpaid: bool) -> Steps[Cast]:
    same = (spell.name, spell.by)
    for model in cast.models:
        spells = tuple(replace(own, unpaid=unpaid) if (own.name, own.by) == same else own for own in model.spells)
        if spells != model.spells:
            cast = yield from cast.alter(model.id, spells=spells)
    return cast


def upkeep_falls_due(cast: Cast, side: str) -> Steps[Cast]:
    for model in cast.of(side):
        for spell in upkeeps(cast, model.id):
            cast = yield from _mark(cast, spell, unpaid=True)
    return cast


def upkeep_due(rules: Rules, state: State) -> Action | None:
    owing = (model for model in state.cast.of(state.active) if _unpaid(state.cast, model.id))
    return next((Action("upkeep", {"unit": model.id}) for model in owing), None)


def upkeep(rules: Rules, state: State) -> Steps[None]:
    cast, cost = state.cast, rules.spells.upkeep

    def why_not(model: Model) -> str:
        return "" if _unpaid(state.cast, model.id) else Impossible(f"{model} has no spell to upkeep")

    who = (yield from act(state, "control", why_not)).id
    yield Note(f"{cast[who]} upkeeps", "title")
    cast = yield from cast.did(who, "upkeep")
    for number, spell in enumerate(_unpaid(cast, who), 1):
        model, name = cast[who], literal(spell.name)
        # A foreseen reason still puts the question, so Control does not stall on a spell that must end.
        cannot = Foreseen(why_cannot_pay(model, cost))
        options = (
            Option(
                "yes", f"Keep it, for {cost} {model.card.pool_name}", "y", cannot or "", changes_text(spell.changes)
            ),
            Option("no", "End it", "n"),
        )
        prompt = f"Upkeep {name} on {bearers(cast, spell)}?"
        if (yield from Choice("keep", prompt, options, "no" if cannot else "yes", str(number), noun="answer")) == "yes":
            cast = yield from pay(cast, who, cost, name)
            cast = yield from _mark(cast, spell, unpaid=False)
        else:
            cast = yield from end_spell(cast, spell)
