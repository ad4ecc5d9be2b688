"""Choosing the weapon for an attack, from the card or as the players describe it."""

from msgspec.structs import replace

from pike_tui.common.text import joined, whole_number
from pike_tui.engine.events import literal
from pike_tui.engine.steps import NONE, Choice, Fact, Foreseen, Option, Steps
from pike_tui.games.arena.card_text import qualities
from pike_tui.games.arena.cards.card import Card, Reach, Weapon
from pike_tui.games.arena.cards.effects import ON_HIT
from pike_tui.games.arena.rules.fighting.activation import OTHER, carried, why_not_with
from pike_tui.games.arena.rules.pool import read_cost, why_cannot_pay
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import NO_ATTACK, Attack, Model


def strength_gained(rules: Rules, model: Model, weapon: Weapon, attack: Attack = NO_ATTACK) -> int:
    """A melee or Thrown weapon's POW holds the card's STR, and follows any change to it."""
    gained = sum(by for _, by in model.changes_to("str", attack))
    return max(gained, -model.card.strength) if weapon.follows_strength and rules.attacks.pow_follows_str else 0


def _read_pow(text: str) -> int | None:
    return None if text.strip().lower() in (NONE, "-") else whole_number(text, "POW", 0, 99)


def _read_aoe(text: str) -> int:
    return whole_number(text, "An AOE, in inches,", 0, 99)


def pick_weapon(rules: Rules, model: Model, reach: Reach, *, bought: bool) -> Steps[str]:
    """The number of one on the card, or `OTHER`. The tracker's offer names the next weapon, so it is not asked."""

    def option(number: str, weapon: Weapon) -> Option:
        too_dear = why_cannot_pay(model, weapon.cost)
        why_not = why_not_with(model, number, weapon, bought=bought)
        if too_dear and not why_not:
            why_not = Foreseen(f"It costs {weapon.cost}, and {too_dear}")
        key = number if len(number) == 1 else ""
        return Option(number, literal(weapon.name), key, why_not, _in_brief(rules, model, weapon))

    own = carried(model, reach)
    options = (*(option(*each) for each in own.items()), Option(OTHER, "Something else", "o"))
    if own and reach != "magic":
        return (yield from Choice("weapon", "With", options, OTHER, quiet=True, key="w", guess=True))
    return (yield from Choice("weapon", "With what?", options, OTHER, guess=bool(own)))


def describe_weapon(rules: Rules, model: Model, reach: Reach, number: str) -> Steps[tuple[Weapon, bool]]:
    """The weapon, with any figure that the players give in place of the card's, and whether they gave its POW."""
    known = carried(model, reach).get(number)
    weapon = known or Weapon({"magic": "a spell", "ranged": "a shot"}.get(reach, "a blow"), reach)
    usual = _pow_now(rules, model, weapon)
    pow = _read_pow((yield from Fact("pow", "POW, or none", _read_pow, usual if known else None, quiet=bool(known))))
    systems = sorted({*model.card.systems, *"LRH", weapon.arm} - {".", ""})
    places = (Option(NONE, "None", "n"), *(Option(letter, letter, letter.lower()) for letter in systems))
    key = "l" if model.card.grid and not known else ""
    arm = yield from Choice("arm", "Arm", places, weapon.arm or NONE, quiet=True, key=key)
    effects = tuple(Option(name, name.replace("-", " ").capitalize(), name[0]) for name in (NONE, *ON_HIT))
    effect = yield from Choice("effect", "On a hit", effects, weapon.effect or NONE, quiet=True, key="h")
    asked = reach == "magic" and not known
    aoe = 0
    if reach != "melee":
        aoe = _read_aoe(
            (yield from Fact("aoe", "AOE", _read_aoe, str(weapon.aoe), quiet=True, key="" if known else "v"))
        )
    cost = yield from Fact("cost", "What does it cost?", read_cost, str(weapon.cost), quiet=not asked)
    typed = not known or pow != _read_pow(usual)
    arm, effect = ("" if answer == NONE else answer for answer in (arm, effect))
    weapon = replace(weapon, arm=arm, cost=int(cost), effect=effect, aoe=aoe)
    return (replace(weapon, pow=pow) if typed else weapon), typed


def _in_brief(rules: Rules, model: Model, weapon: Weapon) -> str:
    return joined(
        "no damage" if weapon.pow is None else f"POW {_pow_now(rules, model, weapon)}",
        f"on {weapon.arm}" if weapon.arm else "",
        f"costs {weapon.cost}" if weapon.cost else "",
        f"AOE {weapon.aoe}" if weapon.aoe else "",
        qualities(weapon),
    )


def _pow_now(rules: Rules, model: Model, weapon: Weapon) -> str:
    now = _as_it_stands(rules, model, weapon).pow
    return NONE if now is None else str(now)


def _as_it_stands(rules: Rules, model: Model, weapon: Weapon) -> Weapon:
    if weapon.pow is None:
        return weapon
    return replace(weapon, pow=max(0, weapon.pow + strength_gained(rules, model, weapon)))


def card_as_it_stands(rules: Rules, model: Model) -> Card:
    """For a sheet: each weapon's POW follows the model's present STR."""
    return replace(model.card, weapons=tuple(_as_it_stands(rules, model, own) for own in model.card.weapons))
