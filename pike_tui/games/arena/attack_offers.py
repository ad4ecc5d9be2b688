"""The attacks that the tracker offers, each with the weapon and the payment that the activation calls for."""

from pike_tui.engine.views import Offer
from pike_tui.games.arena.cards.card import Reach
from pike_tui.games.arena.rules.fighting.activation import OTHER, carried, has_fought, has_used, next_weapon
from pike_tui.games.arena.rules.fighting.locks import holds_a_lock
from pike_tui.games.arena.rules.fighting.power_attacks import is_heavy
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State

_POWER_ATTACKS = {
    "s": "slam",
    "t": "throw",
    "p": "push",
    "h": "head-butt",
    "b": "body-slam",
    "o": "stomp",
    "L": "lock",
    "M": "trample",
}


def _words(rules: Rules, model: Model, reach: Reach, *, bought: bool) -> dict[str, str]:
    words = {"unit": model.id, "reach": reach} | ({"extra": "yes"} if bought else {})
    # With no weapon ready, the first is named, so that the refusal says why.
    number = next_weapon(rules, model, reach, bought=bought) or next(iter(carried(model, reach)), OTHER)
    return words if number == OTHER else words | {"weapon": number}


def _must_buy(rules: Rules, model: Model, reach: Reach) -> bool:
    return has_fought(model) and not next_weapon(rules, model, reach, bought=False)


def weapon_offers(rules: Rules, model: Model) -> list[Offer]:
    standing, fought, fired = not model.down, has_fought(model), has_used(model, "ranged")
    buys_blow, buys_shot = _must_buy(rules, model, "melee"), _must_buy(rules, model, "ranged")
    melee, shot = _words(rules, model, "melee", bought=buys_blow), _words(rules, model, "ranged", bought=buys_shot)
    charge = _words(rules, model, "melee", bought=False) | {"charge": "yes"}
    extra = _words(rules, model, "melee", bought=True)
    fights = standing and not fired
    shoots = standing and bool(carried(model, "ranged")) and (fired or not fought)
    # Only the players know when a card that lists no weapon has made its initial attacks.
    may_buy = fights and fought and not buys_blow and not carried(model, "melee")
    return [
        Offer("m", "buy melee" if buys_blow else "melee", "Make the next melee attack", "attack", melee, fights),
        Offer("c", "charge", "Charge", "attack", charge, standing and not fought),
        Offer("x", "extra attack", "Buy a melee attack", "attack", extra, may_buy),
        Offer("f", "buy shot" if buys_shot else "fire", "Make the next ranged attack", "attack", shot, shoots),
    ]


def power_offers(rules: Rules, state: State, model: Model) -> list[Offer]:
    own, found = {"unit": model.id}, []
    fresh = not (model.down or model.card.caster or has_fought(model))
    for key, verb in _POWER_ATTACKS.items():
        words = own | ({"double": "yes"} if verb == "throw" and model.open_fists > 1 else {})
        timely = fresh and (verb != "trample" or is_heavy(rules, model))
        found.append(Offer(key, verb.replace("body-", "body "), f"Power attack: {verb}", verb, words, timely))
    return [
        *found,
        Offer("F", "break free", "Try to break free of a lock", "break", own, bool(model.locks)),
        Offer("R", "release", "Let go of a lock", "release", own, holds_a_lock(state.cast, model.id)),
    ]
