"""Ordinary attacks, charges and runs."""

from msgspec.structs import replace

from pike_tui.common.text import whole_number
from pike_tui.engine.events import Note, literal
from pike_tui.engine.modifiers import Terms
from pike_tui.engine.steps import (
    Aside,
    Choice,
    Fact,
    Forbid,
    Impossible,
    NewLimit,
    Option,
    Steps,
    yes_no,
)
from pike_tui.games.arena.cards.card import REACHES, Reach, Spell, Weapon
from pike_tui.games.arena.cards.effects import ON_HIT
from pike_tui.games.arena.rules.conditions import inflict
from pike_tui.games.arena.rules.fighting.activation import (
    OTHER,
    has_fought,
    record_attack,
    why_cannot_open,
    why_no_attack,
    why_not_with,
)
from pike_tui.games.arena.rules.fighting.blast import blast
from pike_tui.games.arena.rules.fighting.weapons import describe_weapon, pick_weapon, strength_gained
from pike_tui.games.arena.rules.in_play.bearing import end_earlier_casting
from pike_tui.games.arena.rules.in_play.triggers import remind_on_attack, remind_on_hit
from pike_tui.games.arena.rules.landing import is_immune, land
from pike_tui.games.arena.rules.marking import earn
from pike_tui.games.arena.rules.pool import pay, spend, why_cannot_pay
from pike_tui.games.arena.rules.rolls import Hit, attack_roll, own_damage, skill
from pike_tui.games.arena.rules.sequence import WhyNot, act, pick
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Attack, Cast, Model, State


def why_down(model: Model) -> str:
    if model.prone:
        return f"{model} is knocked down"
    return f"{model} is stationary" if model.stationary else ""


def why_cannot_attack(model: Model) -> str:
    if "no action" in model.done:
        return f"{model} gave up its action"
    return f"{model} has run" if "run" in model.done else why_down(model)


def why_cannot_rush(model: Model) -> str:
    """To rush is to run, charge or slam."""
    if "M" in model.crippled:
        return f"{model} has crippled movement"
    if "no movement" in model.done:
        return f"{model} gave up its movement"
    return f"{model} has already moved at speed" if {"run", "charge"} & set(model.done) else why_down(model)


def _rush_cost(rules: Rules, model: Model) -> int:
    return 0 if model.card.caster else rules.core.cost


def pick_target(state: State, attacker: Model, why_not: WhyNot = lambda _: "", if_none: str = "") -> Steps[Model]:
    itself = Impossible(f"{attacker} cannot attack itself")
    return pick(
        state, "target", "At whom?", lambda model: itself if model.id == attacker.id else why_not(model), if_none
    )


def ask_modifier() -> Steps[Terms]:
    text = yield from Fact(
        "mod", "To hit", lambda text: whole_number(text, "A modifier", -99, 99), "+0", quiet=True, key="m"
    )
    return (("modifier", int(text)),)


def note_slaying(before: Cast, after: Cast, by: str) -> Aside[Cast]:
    """After a whole attack, award Brutal Slayer if it destroyed an enemy that was undamaged."""

    def steps() -> Steps[Cast]:
        fresh = (m for m in before.models if m.side != before[by].side and m.hits == m.card.total_boxes)
        return (yield from earn(after, by, "brutal-slayer")) if any(after[m.id].out for m in fresh) else after

    return Aside(after, steps())


def run(rules: Rules, state: State) -> Steps[None]:
    def why_not(model: Model) -> str:
        attacked = f"{model} has attacked" if "attack" in model.done else ""
        cast = NewLimit(f"{model} has cast a spell") if {"spell", "animus"} & set(model.done) else ""
        healed = f"{model} has healed" if "heal" in model.done else ""
        strained = f"{model} has tried to break free" if "break" in model.done else ""
        acted = attacked or healed or strained
        return why_cannot_rush(model) or acted or why_cannot_pay(model, _rush_cost(rules, model)) or cast

    model = yield from act(state, "activation", why_not)
    yield Note(f"{model} runs", "title")
    cast = yield from spend(state.cast, model.id, _rush_cost(rules, model), "Run")
    yield from cast.did(model.id, "run")


def attack(rules: Rules, state: State) -> Steps[None]:
    model = yield from act(state, "activation", why_cannot_attack)
    no_magic = "" if model.card.caster or model.card.focus else f"{model} has no magic"
    options = (Option("melee", "Melee", "m"), Option("ranged", "Ranged", "r"), Option("magic", "Magic", "s", no_magic))
    answer = yield from Choice("reach", f"How does {model} attack?", options, noun="kind of attack")
    reach = next(reach for reach in REACHES if reach == answer)
    extra, charge = yield from _extra_or_charge(rules, model, reach)
    target = yield from pick_target(state, model)
    number = yield from pick_weapon(rules, model, reach, bought=extra)
    weapon, typed = yield from describe_weapon(rules, model, reach, number)
    if number == OTHER:
        yield from Forbid(why_not_with(model, number, weapon, bought=extra))
    name = literal(weapon.name)
    yield Note(f"{model} {'charges' if charge else 'attacks'} {target} with {name}", "title")
    cast = yield from spend(state.cast, model.id, rules.core.cost if extra else 0, "Extra attack")
    cast = yield from spend(cast, model.id, _rush_cost(rules, model) if charge else 0, "Charge")
    cast = yield from pay(cast, model.id, weapon.cost, name)
    cast = yield from cast.did(model.id, "attack", *(["charge"] if charge else []))
    # A free strike is no part of an activation.
    if reach != "magic" and model.side == state.active:
        cast = yield from record_attack(cast, model.id, reach, number, bought=extra)
    if reach == "magic" and (spell := _attack_spell(model, number)):
        yield from strike_with_spell(rules, cast, model.id, target.id, spell, weapon, state.turn)
        return
    boosts = ("damage",) if charge else ()
    yield from strike(
        rules, cast, model.id, target.id, weapon, free_boosts=boosts, follows_strength=not typed, charge=charge
    )


def _attack_spell(model: Model, number: str) -> Spell | None:
    """A card's offensive spells are numbered after its bare `magic` weapons."""
    bare = sum(weapon.reach == "magic" for weapon in model.card.weapons)
    spells = (spell for spell in model.card.spells if spell.offensive)
    return next((spell for n, spell in enumerate(spells, bare + 1) if str(n) == number), None)


def strike_with_spell(
    rules: Rules, cast: Cast, by: str, target: str, spell: Spell, weapon: Weapon, turn: int
) -> Steps[None]:
    """`weapon` is the spell's attack, with any figure that the players changed."""
    cast = yield from end_earlier_casting(cast, by, spell)
    if is_immune(cast[target], spell):
        weapon = replace(weapon, effect="", critical="")
    cast, hit = yield from strike(rules, cast, by, target, weapon)
    if hit:
        yield from land(cast, by, spell, target, turn)


def strike(
    rules: Rules,
    cast: Cast,
    by: str,
    target: str,
    weapon: Weapon,
    *,
    free_boosts: tuple[str, ...] = (),
    follows_strength: bool = True,
    charge: bool = False,
) -> Steps[tuple[Cast, bool]]:
    """One attack with a weapon or an attack spell, already declared and paid for. Returns whether it hit.

    `free_boosts` names the rolls that are boosted for nothing: "attack", "damage" or both.
    A POW that the players typed is final, and so not one that `follows_strength`.
    """
    before, model, melee = cast, cast[by], weapon.reach == "melee"
    cover = not melee and (yield from yes_no("cover", "Cover", quiet=True, key="c")) == "yes"
    terms = (skill(cast, by, weapon.reach), *(yield from ask_modifier()))
    attack = Attack(weapon.reach, weapon.name, charge)
    yield from remind_on_attack(model, attack)
    cast, hit = yield from attack_roll(
        rules,
        cast,
        by,
        target,
        terms,
        melee=melee,
        arm=weapon.arm,
        cover=cover,
        free_boost="attack" in free_boosts,
        attack=attack,
    )
    attack = replace(attack, critical=hit is Hit.CRITICAL)
    if hit:
        yield from remind_on_hit(model, attack)
    gained = strength_gained(rules, model, weapon, attack) if follows_strength else 0
    if hit and weapon.pow is not None:
        more = int((yield from Fact("dice", "More dice", read_more_dice, "0", quiet=True, key="x")))
        more += rules.attacks.weapon_master_dice if weapon.weapon_master else 0
        name, free = literal(weapon.name), "damage" in free_boosts
        stronger = (("STR", gained),)
        cast = yield from own_damage(
            rules,
            cast,
            by,
            target,
            name,
            weapon.pow,
            more=more,
            arm=weapon.arm,
            free_boost=free,
            more_pow=stronger,
            attack=attack,
        )
    own = (effect for effect in ON_HIT if model.has(effect, attack))
    effects = (weapon.effect, weapon.critical if attack.critical else "", *own) if hit else ()
    for effect in filter(None, dict.fromkeys(effects)):
        cast = yield from inflict(cast, target, effect, by)
    if weapon.aoe and weapon.pow is not None:
        cast = yield from blast(rules, cast, by, target, replace(weapon, pow=weapon.pow + gained), hit=bool(hit))
    return (yield from note_slaying(before, cast, by)), bool(hit)


def read_more_dice(text: str) -> int:
    return whole_number(text, "More dice", -3, 5)


def _extra_or_charge(rules: Rules, model: Model, reach: Reach) -> Steps[tuple[bool, bool]]:
    not_free, not_bought = "", "A spell has its own cost"
    if reach != "magic":
        not_free = why_no_attack(rules, model, reach, bought=False)
        not_bought = why_cannot_pay(model, rules.core.cost) or why_no_attack(rules, model, reach, bought=True)
    if reach == "melee" and "power attack" in model.done:
        not_free = f"{model} made a power attack, so it must buy an extra attack"
    options = (Option("no", "No", "n", not_free), Option("yes", "Yes", "y", not_bought))
    key = "p" if has_fought(model) and not not_bought else ""
    bought = (yield from Choice("extra", "Bought", options, "no", quiet=True, key=key, noun="answer")) == "yes"
    if bought or reach != "melee":
        return bought, False
    why_not = why_cannot_rush(model) or why_cannot_pay(model, _rush_cost(rules, model)) or why_cannot_open(model)
    return False, (yield from yes_no("charge", "Charge", quiet=True, why_not=why_not)) == "yes"
