"""Knocked down, stationary, continuous effects, and modifiers that the players name."""

import re

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, one_of, quoted
from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import NONE, Choice, Fact, NewLimit, Option, Roll, Steps, low
from pike_tui.games.arena.card_text import changes_text
from pike_tui.games.arena.rules.marking import knock_down, lose_boxes
from pike_tui.games.arena.rules.pool import pay, read_cost
from pike_tui.games.arena.rules.rolls import Blow, d6, damage_roll
from pike_tui.games.arena.rules.sequence import act, pick
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Continuous, InPlay, Model, State

STATS = ("str", "def", "arm", "attack", "damage")
"""What a modifier that the players name can change."""


def inflict(cast: Cast, who: str, what: str, by: str) -> Steps[Cast]:
    """Gaining a continuous effect again neither doubles nor resets it."""
    model = cast[who]
    if model.out or what in (effect.name for effect in model.effects):
        return cast
    if what == "knock-down":
        return (yield from knock_down(cast, who))
    if what == "stationary":
        yield Note(f"{model} is stationary")
        return (yield from cast.alter(who, stationary=True, stationary_round=""))
    yield Note(f"{model} suffers {what.title()}")
    return (yield from cast.alter(who, effects=(*model.effects, Continuous(what, by))))


def resolve_effects(rules: Rules, cast: Cast, who: str) -> Steps[Cast]:
    for effect in cast[who].effects:
        model, title = cast[who], effect.name.title()
        if model.out:
            break
        need = f"ends on {rules.effects.ends_on} or less"
        rolled = yield from Roll(effect.name, d6(1), who, f"{title} on {model}", need, worth=low)
        ends = rolled.total <= rules.effects.ends_on
        yield Note(f"{title} on {model}: {rolled}, it {'ends' if ends else 'goes on'}")
        if ends:
            cast = yield from cast.alter(who, effects=tuple(own for own in model.effects if own != effect))
            continue
        older = replace(effect, rounds=effect.rounds + 1)
        cast = yield from cast.alter(who, effects=tuple(older if own == effect else own for own in model.effects))
        if effect.name == "fire":
            burn = Blow("burn", "fire", effect.by, who, rules.effects.fire_pow, rules.core.damage_dice, attack=False)
            cast = yield from damage_roll(rules, cast, burn)
        else:
            grown = rules.effects.wounded_growth * effect.rounds if effect.name == "wounded" else 0
            cause = "a wound" if effect.name == "wounded" else effect.name
            cast = yield from lose_boxes(rules, cast, who, rules.effects.corrosion + grown, effect.by, cause)
    return cast


def read_changes(text: str) -> tuple[tuple[str, int], ...]:
    pattern = r"([a-z]+) ?([+-][0-9]{1,2})"
    if text.strip().lower() != NONE and re.sub(pattern, "", text.lower()).strip(", "):
        raise PikeError(f"Changes are written like def+2, arm-1, not {quoted(text)}")
    return tuple((one_of(stat, "stat", STATS), int(by)) for stat, by in re.findall(pattern, text.lower()))


def why_cannot_cast(model: Model) -> str:
    if model.down:
        return f"{model} is {'knocked down' if model.prone else 'stationary'}, and cannot cast"
    return f"{model} has run, and can do nothing else" if "run" in model.done else ""


def name_a_spell(rules: Rules, state: State) -> Steps[None]:
    """Any spell or ability that is not an attack, and is not on a card. It has no upkeep."""
    model = yield from act(state, "activation", lambda own: NewLimit(why_cannot_cast(own)))
    target = yield from pick(state, "target", "On whom?", lambda _: "")
    name = clean_name((yield from Fact("name", "What is it called?", clean_name, "Spell")))
    yield Note(f"{model} puts {literal(name)} on {target}", "title")
    prompt = f"What does it change? Such as def+2 ({', '.join(STATS)})"
    changes = read_changes((yield from Fact("changes", prompt, read_changes, NONE)))
    cost = int((yield from Fact("cost", "What does it cost?", read_cost, "0")))
    lasting = {"turn": state.turn, "round": state.turn + 1, "bout": 0}
    options = (
        Option("turn", "This turn", "t"),
        Option("round", "One round", "r", detail="until this side's next turn"),
        Option("bout", "Until it is ended", "u", detail="on the sheet"),
    )
    spell = InPlay(name, changes, lasting[(yield from Choice("lasts", "How long?", options, "round", noun="duration"))])
    if changes:
        yield Note(f": {changes_text(changes)}", "more")
    cast = yield from pay(state.cast, model.id, cost, literal(name))
    # With no cost it may be an ability, which does not rule out a run.
    if cost:
        cast = yield from cast.did(model.id, "spell")
    yield from cast.alter(target.id, spells=(*(own for own in target.spells if own.name != name), spell))
