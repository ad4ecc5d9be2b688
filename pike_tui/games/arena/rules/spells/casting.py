"""Casting a spell or an animus from a card."""

from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.common.text import joined
from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import NONE, Choice, Fact, Forbid, Foreseen, Impossible, Option, Steps
from pike_tui.games.arena.card_text import DURATION_WORDS, changes_text, entry_of
from pike_tui.games.arena.cards.card import Spell, Weapon
from pike_tui.games.arena.cards.effects import Effect
from pike_tui.games.arena.rules.conditions import why_cannot_cast
from pike_tui.games.arena.rules.fighting.attacks import pick_target, strike_with_spell
from pike_tui.games.arena.rules.in_play.bearing import end_earlier_casting, lasting, replaced_by
from pike_tui.games.arena.rules.landing import land
from pike_tui.games.arena.rules.pool import spend, why_cannot_pay
from pike_tui.games.arena.rules.sequence import act
from pike_tui.games.arena.rules.spells.attaching import ask_effects
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model, State, as_changes

_KEYS = "1234567890"


class Known(NamedTuple):
    """A spell that a model can cast, and the model on whose card it is."""

    spell: Spell
    owner: str


def known_spells(state: State, model: Model) -> dict[str, Known]:
    """By name: its own, and then for a warlock its beast's animus."""
    found = [Known(_as_spell(weapon), model.id) for weapon in model.card.weapons if weapon.reach == "magic"]
    found += [Known(spell, model.id) for spell in model.card.spells]
    if model.card.kind == "warlock" and (beast := state.follower(model.side)):
        found += [Known(spell, beast.id) for spell in beast.card.spells if spell.animus]
    named: dict[str, Known] = {}
    for known in found:
        named.setdefault(known.spell.name, known)
    return named


def _as_spell(weapon: Weapon) -> Spell:
    return Spell(
        name=weapon.name,
        cost=weapon.cost,
        range=weapon.range,
        aoe=str(weapon.aoe or ""),
        pow=weapon.pow,
        offensive=True,
        target="enemy",
        effects=(Effect(weapon.effect),) if weapon.effect else (),
        critical=weapon.critical,
    )


def cast_spell(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        return why_cannot_cast(model) if known_spells(state, model) else Impossible(f"{model} has no spells")

    model = yield from act(state, "activation", why_not)
    spell, owner = yield from _pick_spell(state, model)
    target = yield from (pick_target(state, model) if spell.offensive else _pick_bearer(state, model, spell))
    name, cast = literal(spell.name), state.cast
    whom = "" if target.id == model.id else f" {'at' if spell.offensive else 'on'} {target}"
    yield Note(f"{model} casts {name}{whom}", "title")
    # Only the players can see whether a whole side is as near as the text asks, and what it does under an AOE.
    if spell.text and (not spell.effects or spell.aoe or spell.target in ("friends", "enemies")):
        yield Note(literal(spell.text))
    # An attack spell with no text has nothing more to it.
    if spell.effects is None and (spell.text or not spell.offensive or spell.duration != "instant"):
        cast, spell = yield from _attach(cast, owner, spell)
    cast = yield from spend(cast, model.id, (yield from _cost(model, spell)), name)
    cast = yield from cast.did(model.id, "animus" if spell.animus and not model.card.caster else "spell")
    if spell.offensive:
        yield from strike_with_spell(rules, cast, model.id, target.id, spell, spell.weapon, state.turn)
    else:
        cast = yield from end_earlier_casting(cast, model.id, spell)
        yield from land(cast, model.id, spell, target.id, state.turn)


def _pick_spell(state: State, model: Model) -> Steps[Known]:
    known = known_spells(state, model)

    def why_not(spell: Spell) -> str:
        if spell.animus and "animus" in model.done:
            return f"{model} has used its animus in this activation"
        return why_cannot_pay(model, spell.cost)

    reasons = {name: why_not(own.spell) for name, own in known.items()}
    # A foreseen reason has the list shown, so that the one spell still affordable is not cast unasked.
    reason = str if all(reasons.values()) else Foreseen
    options = tuple(
        Option(name, literal(name), _KEYS[at : at + 1], reasons[name] and reason(reasons[name]), _in_brief(own.spell))
        for at, (name, own) in enumerate(known.items())
    )
    cheapest = min(known, key=lambda name: known[name].spell.cost)
    name = yield from Choice("spell", "Which spell?", options, if_none=reasons[cheapest])
    if reason is Foreseen:
        yield from Forbid(reasons[name])
    return known[name]


def _varies(spell: Spell) -> bool:
    """Where the printed COST is no number, the card holds none, and the spell's text starts with what was printed."""
    return not spell.cost and spell.text.startswith("COST ")


def _cost(model: Model, spell: Spell) -> Steps[int]:
    if not _varies(spell):
        return spell.cost
    pool, refusals = model.card.pool_name, [why_cannot_pay(model, n) for n in range(len(_KEYS))]
    options = tuple(Option(str(n), f"{n} {pool}", str(n), why, hidden=bool(why)) for n, why in enumerate(refusals))
    return int((yield from Choice("cost", "What does it cost?", options, "0", noun="cost")))


def _in_brief(spell: Spell) -> str:
    """What decides the choice comes first, since a narrow screen cuts the end off."""
    return joined(
        "COST varies" if _varies(spell) else f"COST {spell.cost}",
        "" if spell.pow is None else f"POW {spell.pow}",
        entry_of(spell).effect,
        "" if spell.duration == "instant" else DURATION_WORDS[spell.duration],
        f"RNG {spell.range}" if spell.range else "",
        f"AOE {spell.aoe}" if spell.aoe else "",
        "animus" if spell.animus else "",
    )


def _pick_bearer(state: State, model: Model, spell: Spell) -> Steps[Model]:
    """Only an attack has a `target` in the tracker, because that is what brings up the odds. A line may give either."""
    stated = yield from Fact("target", "Target", str, NONE, quiet=True)
    chosen = spell.target in ("friend", "enemy")

    def option(other: Model) -> Option:
        why_not = ""
        if other.out:
            why_not = Impossible(f"{other} is destroyed")
        elif not chosen and other.id != model.id:
            why_not = Impossible(f"{literal(spell.name)} is cast on no other model")
        elif chosen and (other.side == model.side) != (spell.target == "friend"):
            why_not = f"It is for {'a friend' if spell.target == 'friend' else 'an enemy'}"
        replaced = ", ".join(literal(old.name) for old in replaced_by(state.cast, model.id, spell, other))
        detail = f"replaces {replaced}" if replaced else ""
        return Option(other.id, str(other), other.id[1:], why_not, detail, other.side, isinstance(why_not, Impossible))

    options = tuple(map(option, state.units.values()))
    default = None if stated == NONE else stated
    prompt = f"{literal(spell.name)} on whom?"
    return state.units[(yield from Choice("on", prompt, options, default, quiet=bool(default), noun="model"))]


def _attach(cast: Cast, owner: str, spell: Spell) -> Steps[tuple[Cast, Spell]]:
    """Ask what it does, and write that on its card. Before dice or a COST, it is offered on a key and not asked."""
    harmful = spell.target in ("enemy", "enemies")
    effects = yield from ask_effects(spell.name, harmful=harmful, quiet=spell.offensive or _varies(spell))
    if effects is None:
        return cast, spell
    known = replace(spell, effects=effects)
    if lasting(effects) and spell.duration == "instant":
        options = (Option("turn", "This turn", "t"), Option("round", "One round", "r"))
        lasts = yield from Choice("lasts", "How long?", options, "round", noun="duration")
        known = replace(known, duration="turn" if lasts == "turn" else "round")
    card = cast[owner].card
    card = replace(card, spells=tuple(known if own == spell else own for own in card.spells))
    yield Note(f"The card now has {literal(spell.name)}: {changes_text(as_changes(effects)) or 'nothing to track'}")
    return (yield from cast.alter(owner, card=card)), known
