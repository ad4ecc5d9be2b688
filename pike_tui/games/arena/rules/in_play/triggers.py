"""What a model's abilities do at their moments, besides changing a roll, which `Model.changes_to` answers."""

from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import Steps
from pike_tui.games.arena.card_text import changes_text
from pike_tui.games.arena.cards.card import Trigger
from pike_tui.games.arena.rules.in_play.bearing import bear, lasting
from pike_tui.games.arena.state import Attack, Cast, InPlay, Model


def remind_on_attack(model: Model, attack: Attack) -> Steps[None]:
    return _remind(model, ("attack", "charge") if attack.charge else ("attack",), attack.weapon)


def remind_on_hit(model: Model, attack: Attack) -> Steps[None]:
    return _remind(model, ("hit", "critical") if attack.critical else ("hit",), attack.weapon)


def _remind(model: Model, moments: tuple[Trigger, ...], weapon: str = "") -> Steps[None]:
    """Show the text of each ability of these moments that the players must apply themselves."""
    due = (own for own in model.card.abilities if own.trigger in moments and own.weapon in ("", weapon))
    for name, text in dict.fromkeys((own.name, own.text) for own in due if not own.effects):
        yield Note(f"{model} has {literal(name)}" + (f": {literal(text)}" if text else ""))


def set_off(cast: Cast, who: str, moment: Trigger) -> Steps[Cast]:
    """For a moment outside an attack of its own. The model gains the ability's effects for a round."""
    if cast[who].out:
        return cast
    yield from _remind(cast[who], (moment,))
    for ability in cast[who].card.abilities:
        if ability.trigger == moment and (changes := lasting(ability.effects)):
            yield Note(f"{cast[who]} has {literal(ability.name)}: {changes_text(changes)} for a round")
            cast = yield from bear(cast, who, InPlay(ability.name, changes, 0, who))
    return cast
