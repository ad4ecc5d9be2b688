"""Reading a card's ability, saying what it does, and using one whose moment only the players know."""

from msgspec.structs import replace

from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import Choice, Impossible, Option, Steps
from pike_tui.games.arena.card_text import changes_text, entry_of
from pike_tui.games.arena.cards.card import Ability
from pike_tui.games.arena.cards.effects import Effects
from pike_tui.games.arena.rules.in_play.bearing import bear, last_turn, lasting
from pike_tui.games.arena.rules.sequence import pick, require_turn
from pike_tui.games.arena.rules.spells.attaching import ask_effects
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import InPlay, Model, State, as_changes

_KEYS = "1234567890"


def open_abilities(model: Model) -> dict[str, Ability]:
    """By name, those that the app cannot set off by itself. Feats are left out, as the variant has none."""
    own = (ability for ability in model.card.abilities if ability.trigger != "feat")
    return {ability.name: ability for ability in own if ability.effects is None or ability.trigger == "other"}


def use_ability(rules: Rules, state: State) -> Steps[None]:
    """It can be done at any time, and does not move play on."""

    def why_not(model: Model) -> str:
        return "" if open_abilities(model) else Impossible(f"{model} has no ability to use or to work out")

    require_turn(state)
    model = yield from pick(state, "unit", "Whose?", why_not)
    known, cast = open_abilities(model), state.cast
    options = tuple(
        Option(name, literal(name), _KEYS[at : at + 1], detail=literal(entry_of(ability).effect or ability.text))
        for at, (name, ability) in enumerate(known.items())
    )
    ability = known[(yield from Choice("ability", "Which ability?", options, options[0].value))]
    name, effects, lasts = literal(ability.name), ability.effects, ""
    yield Note(f"{model} {'uses' if effects else 'has'} {name}", "title")
    if ability.text and not effects:
        yield Note(literal(ability.text))
    if effects is None:
        effects = yield from ask_effects(ability.name)
    if ability.trigger == "other" and effects:
        lasts = yield from _ask_how_long(effects, new=ability.effects is None)
    if effects != ability.effects:
        taught = replace(ability, effects=effects, trigger="always" if lasts == "always" else ability.trigger)
        # One rule may be printed under each of two weapons.
        abilities = tuple(
            replace(taught, weapon=own.weapon) if replace(own, weapon=ability.weapon) == ability else own
            for own in model.card.abilities
        )
        yield Note(f"The card now has {name}: {changes_text(as_changes(effects or ())) or 'nothing to track'}")
        cast = yield from cast.alter(model.id, card=replace(model.card, abilities=abilities))
    if lasts in ("turn", "round"):
        until = last_turn("turn" if lasts == "turn" else "round", state.turn)
        yield Note(f"{model}: {changes_text(lasting(effects))}")
        yield from bear(cast, model.id, InPlay(ability.name, lasting(effects), until, model.id))


def _ask_how_long(effects: Effects, *, new: bool) -> Steps[str]:
    """ "Always" is offered only for `new` effects, just attached. If all of them happen on a hit, it is not asked."""
    options = [Option("turn", "This turn", "t"), Option("round", "One round", "r")] if lasting(effects) else []
    if new:
        options.append(Option("always", "Always", "a"))
    if len(options) < 2:
        return "always" if new else ""
    return (yield from Choice("lasts", "How long?", tuple(options), "turn", noun="duration"))
