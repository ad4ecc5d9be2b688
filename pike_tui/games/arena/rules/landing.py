"""What a spell does to those that it reaches, whichever action cast it."""

from pike_tui.common.names import same_name
from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import Steps
from pike_tui.games.arena.cards.card import Spell
from pike_tui.games.arena.cards.effects import ON_HIT
from pike_tui.games.arena.rules.conditions import inflict
from pike_tui.games.arena.rules.in_play.bearing import put_in_play, reached
from pike_tui.games.arena.state import Cast, Model


def is_immune(model: Model, spell: Spell) -> bool:
    return spell.offensive and any(same_name(own.name, spell.immunity) for own in model.card.abilities)


def land(cast: Cast, by: str, spell: Spell, target: str, turn: int) -> Steps[Cast]:
    """An offensive spell has hit, and its attack has inflicted the effect of `Spell.weapon`."""
    if is_immune(cast[target], spell):
        yield Note(f"{cast[target]} has {literal(spell.immunity)}")
        return cast
    once = [effect.what for effect in spell.effects or () if effect.what in ON_HIT]
    for who in reached(cast, by, spell, target):
        for what in once[1:] if spell.offensive else once:
            cast = yield from inflict(cast, who, what, by)
    return (yield from put_in_play(cast, by, spell, target, turn))
