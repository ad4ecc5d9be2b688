"""Spells in play: who bears one, what it replaces, and when it ends."""

from collections.abc import Callable

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.engine.events import Note, Tone, literal
from pike_tui.engine.steps import Steps
from pike_tui.games.arena.card_text import changes_text
from pike_tui.games.arena.cards.card import Duration, Spell
from pike_tui.games.arena.cards.effects import ON_HIT, Effects
from pike_tui.games.arena.state import Cast, Changes, InPlay, Model, State, as_changes


def lasting(effects: Effects) -> Changes:
    """The effects that stay on a model, without those that happen once as the spell lands."""
    return as_changes(effect for effect in effects or () if effect.what not in ON_HIT)


def last_turn(duration: Duration, turn: int) -> int:
    return {"turn": turn, "round": turn + 1}.get(duration, 0)


def bear(cast: Cast, who: str, new: InPlay) -> Steps[Cast]:
    """It takes the place of any of the same name, but not the other side's: both may have the same card."""
    side = cast[new.by].side
    kept = (own for own in cast[who].spells if own.name != new.name or (own.by and cast[own.by].side != side))
    return cast.alter(who, spells=(*kept, new))


def end_spell(cast: Cast, spell: InPlay, why: str = "", tone: Tone = "plain") -> Steps[Cast]:
    """End an upkeep spell, on every model that it reaches."""
    yield Note(f"{literal(spell.name)} on {bearers(cast, spell)} ends{why}", tone)
    return (yield from _without(cast, lambda own: (own.name, own.by) == (spell.name, spell.by)))


def bearers(cast: Cast, spell: InPlay) -> str:
    same = (spell.name, spell.by)
    return listed(str(model) for model in cast.models if any((own.name, own.by) == same for own in model.spells))


def _without(cast: Cast, ends: Callable[[InPlay], bool]) -> Steps[Cast]:
    for model in cast.models:
        if any(map(ends, model.spells)):
            cast = yield from cast.alter(model.id, spells=tuple(own for own in model.spells if not ends(own)))
    return cast


def upkeeps(cast: Cast, by: str) -> list[InPlay]:
    """The upkeep spells that this model has in play, by name."""
    found = {own.name: own for model in cast.models for own in model.spells if own.upkeep and own.by == by}
    return [found[name] for name in sorted(found)]


def end_earlier_casting(cast: Cast, by: str, spell: Spell) -> Steps[Cast]:
    """An upkeep spell is in play once. The old casting ends even if the new one misses."""
    for old in upkeeps(cast, by):
        if old.name == spell.name:
            cast = yield from end_spell(cast, old, ", as it is cast again")
    return cast


def replaced_by(cast: Cast, by: str, spell: Spell, bearer: Model) -> list[InPlay]:
    """A model bears one upkeep spell from each side, and one friendly animus."""
    side = cast[by].side
    rivals = [own for own in bearer.spells if own.by and cast[own.by].side == side and own.name != spell.name]
    animus = spell.animus and bearer.side == side
    return [own for own in rivals if not own.area and ((spell.upkeep and own.upkeep) or (animus and own.animus))]


def reached(cast: Cast, by: str, spell: Spell, target: str) -> list[str]:
    """Who takes the spell's effects."""
    if spell.target in ("friends", "enemies"):
        friendly = spell.target == "friends"
        return [model.id for model in cast.models if not model.out and (model.side == cast[by].side) == friendly]
    return [by if spell.target == "self" else target]


def put_in_play(cast: Cast, by: str, spell: Spell, target: str, turn: int) -> Steps[Cast]:
    """A spell on a whole side counts towards its caster's limits, and nobody else's."""
    holder = by if spell.target in ("self", "friends", "enemies") else target
    if spell.duration == "instant" or cast[holder].out:
        return cast
    for old in replaced_by(cast, by, spell, cast[holder]):
        cast = yield from end_spell(cast, old, f", replaced by {literal(spell.name)}")
    new = InPlay(spell.name, lasting(spell.effects), last_turn(spell.duration, turn), by, spell.upkeep, spell.animus)
    models = reached(cast, by, spell, target)
    if holder not in models:
        cast = yield from bear(cast, holder, replace(new, changes=()))
    for model in models:
        cast = yield from bear(cast, model, replace(new, area=model != holder))
    if new.changes:
        yield Note(f"{listed(str(cast[model]) for model in models)}: {changes_text(new.changes)}")
    return cast


def settle_spells(state: State) -> Steps[None]:
    """After every action, end the spells that went unpaid, or whose bearer or upkeeping caster is destroyed."""
    cast = state.cast
    for model in cast.models:
        in_control = state.phase == "control" and model.side == state.active
        for spell in upkeeps(cast, model.id):
            if model.out:
                cast = yield from end_spell(cast, spell, " with its caster")
            elif spell.unpaid and not in_control:
                cast = yield from end_spell(cast, spell, ": its upkeep was not paid", "warning")
    for model in cast.models:
        kept = tuple(_dated(own, state.turn) for own in model.spells if not (model.out and own.by))
        if kept != model.spells:
            cast = yield from cast.alter(model.id, spells=kept)


def _dated(own: InPlay, turn: int) -> InPlay:
    """An ability that was set off in mid-action, where the turn is not known, lasts a round."""
    return replace(own, until=last_turn("round", turn)) if own.by and not own.upkeep and not own.until else own
