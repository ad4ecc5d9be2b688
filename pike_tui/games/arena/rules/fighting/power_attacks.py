"""Slam, Throw, Push, Head-butt, Body Slam, Stomp and Trample."""

from msgspec.structs import replace

from pike_tui.engine.dice import dice
from pike_tui.engine.events import MOVED, Deed, Note
from pike_tui.engine.steps import Choice, Option, Roll, Steps, call, high, yes_no
from pike_tui.games.arena.cards.effects import ON_HIT
from pike_tui.games.arena.rules.conditions import inflict
from pike_tui.games.arena.rules.fighting.activation import why_cannot_open
from pike_tui.games.arena.rules.fighting.attacks import (
    ask_modifier,
    note_slaying,
    pick_target,
    why_cannot_attack,
    why_cannot_rush,
)
from pike_tui.games.arena.rules.fighting.collisions import COVER, ask_obstacle, ask_others, collateral, hit_wall
from pike_tui.games.arena.rules.in_play.triggers import remind_on_attack, remind_on_hit
from pike_tui.games.arena.rules.marking import earn
from pike_tui.games.arena.rules.pool import offer_boost, spend, why_cannot_pay
from pike_tui.games.arena.rules.rolls import Blow, Hit, attack_roll, bystander_damage, d6, dice_lost, own_damage, skill
from pike_tui.games.arena.rules.sequence import WhyNot, act
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import UNARMED, Attack, Cast, Model, State


def pick_attacker(rules: Rules, state: State, also: WhyNot = lambda _: "") -> Steps[Model]:
    def why_not(model: Model) -> str:
        if model.card.caster:
            return f"{model} is not a warjack or a beast"
        if "power attack" in model.done:
            return f"{model} has made its power attack"
        if "Mind" in model.crippled:
            return f"{model} has a crippled Mind"
        unable = why_cannot_attack(model) or also(model) or why_cannot_pay(model, rules.core.cost)
        return unable or why_cannot_open(model)

    return act(state, "activation", why_not)


def declare(rules: Rules, state: State, model: Model, title: str) -> Steps[Cast]:
    yield Note(title, "title")
    cast = yield from spend(state.cast, model.id, rules.core.cost, "Power attack")
    return (yield from cast.did(model.id, "attack", "power attack"))


def swing(rules: Rules, cast: Cast, model: Model, target: Model, *terms: tuple[str, int]) -> Steps[tuple[Cast, Hit]]:
    terms = (skill(cast, model.id, "melee"), *terms, *(yield from ask_modifier()))
    yield from remind_on_attack(model, UNARMED)
    cast, hit = yield from attack_roll(rules, cast, model.id, target.id, terms)
    return (yield from _on_hit(cast, model, target, hit)) if hit else cast, hit


def _unarmed(hit: Hit) -> Attack:
    return replace(UNARMED, critical=hit is Hit.CRITICAL)


def _on_hit(cast: Cast, model: Model, target: Model, hit: Hit) -> Steps[Cast]:
    """A power attack is a melee attack with no weapon, so it has the model's own abilities and no weapon's."""
    yield from remind_on_hit(model, _unarmed(hit))
    for effect in ON_HIT:
        if model.has(effect, _unarmed(hit)):
            cast = yield from inflict(cast, target.id, effect, model.id)
    return cast


def no_fist(model: Model) -> str:
    return "" if model.open_fists else f"{model} has no working Open Fist"


def _no_larger_than(model: Model) -> WhyNot:
    return lambda target: f"{target} has a larger base" if target.card.base > model.card.base else ""


def roll_strength(model: Model, count: int = 1) -> Steps[int]:
    need = f"adds STR {model.strength}"
    rolled = yield from Roll("strength", d6(count), model.id, f"{model}'s strength", need, worth=high)
    total = rolled.total + model.strength
    yield Note(f"{model}: {rolled} + STR {model.strength} = {total}")
    return total


def _contest(model: Model, target: Model, count: int) -> Steps[bool]:
    """The attacker rolls first, and wins a tie."""
    won = (yield from roll_strength(model, count)) >= (yield from roll_strength(target))
    if not won:
        yield Note(f"{target} holds its ground")
    return won


def _fly(
    rules: Rules, state: State, cast: Cast, model: Model, target: Model, cause: str, hit: Hit
) -> Steps[tuple[Cast, list[str]]]:
    """A slammed or thrown model's damage, and all that it runs into. Returns those that it came down on."""
    into = yield from ask_obstacle(rules, state, f"What does {target} fly into?")
    wall = rules.walls.get(into)
    prompt = "Is anyone caught between it and the wall?" if wall else "Does it hit anyone?"
    crushed = yield from ask_others(cast, "crush", prompt, model.id, target.id)
    passed = yield from ask_others(cast, "over", "Passes over", model.id, target.id, *crushed, quiet=True)
    more = rules.hazards.cover_dice if into == COVER else 0
    cast = yield from own_damage(
        rules, cast, model.id, target.id, cause, model.strength, more=more, attack=_unarmed(hit)
    )
    cast = yield from inflict(cast, target.id, "knock-down", model.id)
    cast = yield from collateral(rules, cast, model.id, target.id, passed if wall else [*crushed, *passed])
    if wall:
        cast = yield from hit_wall(rules, cast, wall, model.id, target.id, crushed)
    return (yield from note_slaying(state.cast, cast, model.id)), crushed


def slam(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state, why_cannot_rush)
    target = yield from pick_target(state, model, lambda other: f"{other} is knocked down" if other.prone else "")
    cast = yield from declare(rules, state, model, f"{model} slams {target}")
    larger = target.card.base > model.card.base
    penalty = rules.slam.larger_target if larger else 0
    cast, hit = yield from swing(rules, cast, model, target, ("larger base", penalty))
    if hit:
        rolled = yield from Roll(
            "distance", dice(rules.slam.distance), model.id, "Inches", reads=lambda _: None, worth=high
        )
        inches = rolled.total / (rules.slam.larger_divisor if larger else 1)
        less = ", less for a larger base" if larger else ""
        yield Note(f'Distance: {rolled}{less}. {target} flies {inches:g}"')
        yield from _fly(rules, state, cast, model, target, "a slam", hit)


def throw(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state, no_fist)
    target = yield from pick_target(state, model, _no_larger_than(model))
    cast = yield from declare(rules, state, model, f"{model} throws {target}")
    one_fist = f"{model} needs two Open Fists for that" if model.open_fists < 2 else ""
    double = yield from yes_no("double", "Both hands", quiet=True, key="" if one_fist else "w", why_not=one_fist)
    cast, hit = yield from swing(rules, cast, model, target)
    hands = rules.throw.double_hand_dice if double == "yes" else 1
    if not hit or not (yield from call(_contest, model, target, hands)):
        return
    further = model.card.base >= rules.throw.large_base and target.card.base <= rules.throw.small_base
    inches = model.strength / rules.throw.str_divisor + (rules.throw.further if further else 0)
    yield Deed("hit", model.id, target.id, detail=MOVED)
    yield Note(f'{target} flies {inches:g}"')
    cast, others = yield from _fly(rules, state, cast, model, target, "a throw", hit)
    far = rules.threshold_of("long-distance-thrower")
    if inches > far and target.side != model.side and any(cast[other].side != model.side for other in others):
        options = (Option("yes", "Yes", "y"), Option("no", "No", "n"))
        prompt = f'Had it flown more than {far}" when it hit?'
        if (yield from Choice("far", prompt, options, "yes", noun="answer", assumed="a long flight")) == "yes":
            yield from earn(cast, model.id, "long-distance-thrower")


def push(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state)
    target = yield from pick_target(state, model)
    cast = yield from declare(rules, state, model, f"{model} pushes {target}")
    yield Deed("hit", model.id, target.id)
    cast = yield from _on_hit(cast, model, target, Hit.PLAIN)
    if not (yield from call(_contest, model, target, 1)):
        return
    yield Deed("hit", model.id, target.id, detail=MOVED)
    yield Note(f'{target} is moved {rules.push.distance}"')
    if wall := rules.walls.get((yield from ask_obstacle(rules, state, f"What is {target} pushed into?"))):
        crushed = yield from ask_others(cast, "crush", "Is anyone caught between it and the wall?", model.id, target.id)
        cast = yield from hit_wall(rules, cast, wall, model.id, target.id, crushed)
        yield from note_slaying(state.cast, cast, model.id)


def head_butt(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state)
    target = yield from pick_target(state, model, _no_larger_than(model))
    cast = yield from declare(rules, state, model, f"{model} head-butts {target}")
    cast, hit = yield from swing(rules, cast, model, target)
    if hit:
        cast = yield from own_damage(
            rules, cast, model.id, target.id, "a head-butt", model.strength, attack=_unarmed(hit)
        )
        cast = yield from inflict(cast, target.id, "knock-down", model.id)
        yield from note_slaying(state.cast, cast, model.id)


def body_slam(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state, no_fist)
    table = rules.body_slam
    target = yield from pick_target(state, model)
    cast = yield from declare(rules, state, model, f"{model} body slams {target}")
    stayed = f"{model} gave up its movement" if "no movement" in model.done else ""
    prompt = f'Has {model} moved {table.moved_inches}" or more?'
    quiet = target.down or bool(stayed)
    moved = (yield from yes_no("moved", prompt, quiet=quiet, why_not=stayed, assumed="no run-up")) == "yes"
    terms = (
        ("body slam", table.attack),
        ("moved", table.moved if moved else 0),
        ("two fists", table.two_fists if model.open_fists > 1 else 0),
    )
    cast, hit = yield from swing(rules, cast, model, target, *terms)
    if not hit:
        return
    cast = yield from own_damage(rules, cast, model.id, target.id, "a body slam", model.strength, attack=_unarmed(hit))
    cast = yield from inflict(cast, target.id, "knock-down", model.id)
    crushed = yield from ask_others(cast, "crush", f"Is {target} set down on anyone?", model.id, target.id)
    # If both a friend and an enemy are crushed, only the enemy's roll can be boosted.
    meant = [other for other in crushed if cast[other].side != model.side] or crushed
    boost = 0
    for other in crushed:
        if other in meant:
            cast, boost = yield from offer_boost(rules, cast, model.id, "crush", again=bool(boost))
        else:
            boost = 0
        count = rules.core.damage_dice + table.crush_dice + boost - dice_lost(rules, model, "Body")
        blow = Blow("crush", "a crush", model.id, other, model.strength, count)
        cast = yield from bystander_damage(rules, cast, blow)
        cast = yield from inflict(cast, other, "knock-down", model.id)
    yield from note_slaying(state.cast, cast, model.id)


def stomp(rules: Rules, state: State) -> Steps[None]:
    model = yield from pick_attacker(rules, state, lambda own: f"{own} is Serpentine" if own.card.serpentine else "")

    def why_not(other: Model) -> str:
        if other.side == model.side:
            return f"{other} is on the same side"
        return "" if other.down else f"{other} is standing"

    target = yield from pick_target(state, model, why_not, if_none="No enemy is down")
    cast = yield from declare(rules, state, model, f"{model} stomps on {target}")
    yield Deed("shot", model.id, target.id, 1)
    yield Deed("hit", model.id, target.id)
    cast = yield from _on_hit(cast, model, target, Hit.PLAIN)
    pow = rules.stomp.str_times * model.strength
    cast = yield from own_damage(
        rules, cast, model.id, target.id, "a stomp", pow, more=rules.stomp.dice, feat="curb-stomper"
    )
    yield from note_slaying(state.cast, cast, model.id)


def is_heavy(rules: Rules, model: Model) -> bool:
    return model.card.base >= rules.attacks.heavy_base


def trample(rules: Rules, state: State) -> Steps[None]:
    def why_cannot(model: Model) -> str:
        if not is_heavy(rules, model):
            return f"{model} is not heavy"
        return f"{model} gave up its movement" if "no movement" in model.done else ""

    def why_not(other: Model) -> str:
        return "" if other.card.base <= rules.attacks.small_base else f"{other} does not have a small base"

    model = yield from pick_attacker(rules, state, why_cannot)
    first = yield from pick_target(state, model, why_not, if_none="No model has a small base")
    too_big = [other.id for other in state.cast.models if why_not(other)]
    others = yield from ask_others(state.cast, "over", "Also over", model.id, first.id, *too_big, quiet=True)
    cast = yield from declare(rules, state, model, f"{model} tramples {first}")
    for who in (first.id, *others):
        if who != first.id:
            yield Note(f"{model} goes on over {cast[who]}")
        cast, hit = yield from swing(rules, cast, model, cast[who])
        if hit:
            cast = yield from own_damage(rules, cast, model.id, who, "a trample", model.strength, attack=_unarmed(hit))
    yield from note_slaying(state.cast, cast, model.id)
