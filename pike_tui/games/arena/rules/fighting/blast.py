"""What an AOE does to the models under it."""

from pike_tui.engine.events import Note
from pike_tui.engine.steps import NONE, Aside, Choice, Option, Roll, Steps, call, picked
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.rules.pool import offer_boost
from pike_tui.games.arena.rules.rolls import (
    Blow,
    bystander_damage,
    d6,
    damage_roll,
    dice_lost,
    granted_dice,
    spare_dice,
    spell_terms,
)
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Attack, Cast


def blast(rules: Rules, cast: Cast, by: str, target: str, weapon: Weapon, *, hit: bool) -> Steps[Cast]:
    """`weapon` has the attack's full POW. A target that was hit has had its own roll, and takes no other."""
    aoe, attack = weapon.aoe, Attack(weapon.reach, weapon.name)
    drifted = "" if hit else (yield from Aside("", _drift(rules, by)))
    spared = target if hit else ""
    enemies_first = sorted(cast.models, key=lambda model: model.side == cast[by].side)
    # A script's line may name the target, in case of a miss.
    options = tuple(
        Option(model.id, str(model), str(n), hidden=model.id == spared)
        for n, model in enumerate(enemies_first, 1)
        if not model.out or model.id == spared
    )
    prompt = f'Who else is under the {aoe}" AOE?' if hit else f'It drifts {drifted}. Who is under the {aoe}" AOE?'
    answer = yield from Choice("blast", prompt, options, NONE, many=True, noun="unit", assumed="nobody is in the blast")
    under = [model.id for model in cast.models if model.id in picked(answer) and model.id != spared]
    reduced, boost = -(-(weapon.pow or 0) // rules.attacks.blast_divisor), 0
    for who in under:
        more, boosted = yield from granted_dice(cast[by], "damage", attack)
        if not boosted and cast[who].side != cast[by].side:
            cast, boost = yield from offer_boost(rules, cast, by, "blast", again=bool(boost))
            more += boost
        count = rules.core.damage_dice + more - dice_lost(rules, cast[by], "Body", weapon.arm)
        spares = yield from spare_dice(cast[by], "damage", attack)
        bonuses = spell_terms(cast[by], "damage", attack)
        blow = Blow("blast", "blast", by, who, reduced, count, more_pow=bonuses, spares=spares)
        if who == target:
            cast = yield from call(damage_roll, rules, cast, blow)
        else:
            cast = yield from bystander_damage(rules, cast, blow)
    return cast


def _drift(rules: Rules, by: str) -> Steps[str]:
    inches = yield from Roll("drift", d6(rules.attacks.drift_dice), by, "Inches of drift")
    direction = yield from Roll("direction", d6(1), by, "Direction of drift", "1 is straight on, then clockwise")
    drifted = f'{inches.total}" in direction {direction.total}'
    yield Note(f"The AOE drifts {drifted}")
    return drifted
