"""Which attacks a model has left in its activation.

Each attack adds an entry to the model's `done`, such as "melee 2" or "bought ranged 1", which names its weapon.
"""

from pike_tui.common.text import counted
from pike_tui.engine.events import literal
from pike_tui.engine.steps import NewLimit, Steps
from pike_tui.games.arena.cards.card import Reach, Weapon
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model

OTHER = "other"
"""In place of a number: a weapon that is not on the card."""


def carried(model: Model, reach: Reach) -> dict[str, Weapon]:
    """The card's weapons of one kind, under their numbers in notation."""
    return {str(n): weapon for n, weapon in enumerate((w for w in model.card.attacks if w.reach == reach), 1)}


def place_of(weapon: Weapon, number: str) -> str:
    """What a lock must hold to stop this weapon: its arm, or a melee weapon itself if it has none."""
    return weapon.arm or (number if weapon.reach == "melee" else "")


def record_attack(cast: Cast, who: str, reach: Reach, number: str, *, bought: bool) -> Steps[Cast]:
    return cast.alter(who, done=(*cast[who].done, f"{'bought ' if bought else ''}{reach} {number}"))


def has_used(model: Model, reach: Reach) -> bool:
    return any(entry.removeprefix("bought ").startswith(f"{reach} ") for entry in model.done)


def has_fought(model: Model) -> bool:
    """Whether it has begun its attacks. A spell is not one of them."""
    return "power attack" in model.done or has_used(model, "melee") or has_used(model, "ranged")


def why_cannot_open(model: Model) -> str:
    """A charge or a power attack must be the first attack of an activation."""
    if "charge" in model.done:
        return NewLimit(f"{model} has charged")
    return NewLimit(f"{model} has already attacked") if has_fought(model) else ""


def why_no_attack(rules: Rules, model: Model, reach: Reach, *, bought: bool) -> str:
    """Why it has no melee or ranged attack left to make, whichever the weapon."""
    if reach == "melee" and has_used(model, "ranged"):
        return NewLimit(f"{model} has fired")
    if reach == "ranged" and ("power attack" in model.done or has_used(model, "melee")):
        return NewLimit(f"{model} has fought in melee")
    made = sum(entry.startswith(f"{reach} ") for entry in model.done)
    spent = "power attack" in model.done or made >= (len(carried(model, reach)) or rules.attacks.unlisted)
    return NewLimit(f"{model} has no initial attack left, and must buy one") if spent and not bought else ""


def why_not_with(model: Model, number: str, weapon: Weapon, *, bought: bool) -> str:
    name, entry = literal(weapon.name), f"{weapon.reach} {number}"
    if place_of(weapon, number) in model.locked:
        return f"{name} is held in a lock"
    if number == OTHER or weapon.reach == "magic":
        return ""
    if not bought:
        return NewLimit(f"{name} has made its initial attack") if entry in model.done else ""
    # A gun's initial shot is one of its ROF even while it is still to come.
    if weapon.reach == "ranged" and weapon.rof and 1 + model.done.count(f"bought {entry}") >= weapon.rof:
        return f"{name} fires only {counted(weapon.rof, 'shot')} an activation"
    return ""


def next_weapon(rules: Rules, model: Model, reach: Reach, *, bought: bool) -> str:
    """The number of the strongest weapon that it can attack with, `OTHER` if its card lists none, or else nothing."""
    if why_no_attack(rules, model, reach, bought=bought):
        return ""
    weapons = carried(model, reach)
    ready = [number for number, weapon in weapons.items() if not why_not_with(model, number, weapon, bought=bought)]
    return max(ready, key=lambda number: weapons[number].pow or 0, default="" if weapons else OTHER)


def has_initial_attack(rules: Rules, model: Model) -> bool:
    """Whether a weapon on its card has yet to make its initial attack, and still may."""
    return any(next_weapon(rules, model, reach, bought=False) not in ("", OTHER) for reach in ("melee", "ranged"))


def has_attack_to_buy(rules: Rules, model: Model) -> bool:
    return bool(next_weapon(rules, model, "ranged" if has_used(model, "ranged") else "melee", bought=True))
