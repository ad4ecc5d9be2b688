"""The attack roll and the damage roll."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.engine.dice import Dice, Rolled
from pike_tui.engine.events import Deed, Note, literal
from pike_tui.engine.modifiers import Modifiers, Terms
from pike_tui.engine.steps import Aside, Peek, Roll, Steps, call, high, low, yes_no
from pike_tui.games.arena.rules.marking import earn, lose_boxes
from pike_tui.games.arena.rules.pool import offer_boost
from pike_tui.games.arena.rules.transfer import offer_transfer
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import NO_ATTACK, UNARMED, Attack, Cast, Model


class Hit(IntEnum):
    """What an attack roll gave. Only a miss is false."""

    MISS = 0
    PLAIN = 1
    CRITICAL = 2


def d6(count: int) -> Dice:
    return Dice(max(1, count), 6)


def spell_terms(model: Model, stat: str, attack: Attack = NO_ATTACK) -> Terms:
    return tuple((literal(name), by) for name, by in model.changes_to(stat, attack))


def granted_dice(model: Model, roll: str, attack: Attack, *, free: bool = False) -> Steps[tuple[int, bool]]:
    """The dice that its spells and abilities add to a roll, with any `free` boost, and whether it is boosted."""
    more, boosts = model.changes_to(f"{roll}-die", attack), model.changes_to(f"boost-{roll}", attack)
    for name, _ in more:
        yield Note(f"{literal(name)}: an additional {roll} die")
    if boosts and not free:
        yield Note(f"{literal(boosts[0][0])}: the {roll} roll is boosted")
    boosted = free or bool(boosts)
    return len(more) + (1 if boosted else 0), boosted


def _more_dice(rules: Rules, cast: Cast, by: str, roll: str, attack: Attack, *, free: bool) -> Steps[tuple[Cast, int]]:
    """The granted dice, and a bought boost."""
    more, boosted = yield from granted_dice(cast[by], roll, attack, free=free)
    cast, boost = (cast, 0) if boosted else (yield from offer_boost(rules, cast, by, roll))
    return cast, more + boost


def spare_dice(model: Model, roll: str, attack: Attack) -> Steps[int]:
    spares = model.changes_to(f"{roll}-spare", attack)
    for name, _ in spares:
        yield Note(f"{literal(name)}: an additional {roll} die, and the lowest is discarded")
    return len(spares)


def _roll_with_spares(roll: Roll, spares: int) -> Steps[Rolled]:
    """Roll `spares` more dice than it asks for, and keep the highest."""
    if not spares:
        return (yield from roll)
    need = f"{roll.need}, with the best {roll.dice.count}"
    rolled = yield from replace(roll, dice=d6(roll.dice.count + spares), need=need, reads=None, faces_matter=True)
    return roll.dice.showing(sorted(rolled.faces)[spares:])


def defence(rules: Rules, model: Model, *, cover: bool = False) -> Modifiers:
    base = ("DEF", model.card.defence)
    if model.down:
        base = ("DEF when down", rules.core.down_def)
    elif "M" in model.crippled:
        base = ("DEF with crippled movement", rules.core.crippled_def)
    return Modifiers((base, ("cover", rules.hazards.cover_def if cover else 0), *spell_terms(model, "def")))


def skill(cast: Cast, who: str, reach: str) -> tuple[str, int]:
    """The figure that a model adds to its attack rolls. A vector uses its caster's MAT and RAT."""
    model = cast[who]
    if reach == "magic":
        return model.card.pool_name.upper(), model.card.focus
    card = cast.of(model.side)[0].card if model.card.vector else model.card
    whose = "caster's " if model.card.vector else ""
    return (f"{whose}MAT", card.mat) if reach == "melee" else (f"{whose}RAT", card.rat)


def shields(model: Model) -> Terms:
    """The ARM from each Shield and Buckler whose arm is neither crippled nor locked."""
    held = (weapon for weapon in model.card.weapons if weapon.shield)
    working = (weapon for weapon in held if weapon.arm not in (*model.crippled, *model.locked))
    return tuple(("shield", weapon.shield) for weapon in working)


def armour(rules: Rules, model: Model, *, behind: bool = False) -> Terms:
    unspent = model.pool * rules.core.arm_per_focus if model.card.kind == "warcaster" else 0
    return (
        ("ARM", model.card.arm),
        ("focus", unspent),
        *(() if behind else shields(model)),
        *spell_terms(model, "arm"),
    )


def dice_lost(rules: Rules, model: Model, aspect: str, arm: str = "") -> int:
    return rules.core.crippled_dice * sum(1 for system in (aspect, arm) if system in model.crippled)


def attack_roll(
    rules: Rules,
    cast: Cast,
    by: str,
    target: str,
    terms: Terms,
    *,
    melee: bool = True,
    arm: str = "",
    cover: bool = False,
    free_boost: bool = False,
    attack: Attack = UNARMED,
) -> Steps[tuple[Cast, Hit]]:
    if melee and cast[target].down:
        yield Note(f"{cast[target]} is down, and is hit with no roll")
        hit = Hit.PLAIN
    else:
        cast, boost = yield from _more_dice(rules, cast, by, "attack", attack, free=free_boost)
        dice = d6(rules.core.attack_dice + boost - dice_lost(rules, cast[by], "Mind", arm))
        figure = spell_terms(cast[by], {"melee": "mat", "ranged": "rat"}.get(attack.reach, ""), attack)
        modifiers = Modifiers((*terms, *figure, *spell_terms(cast[by], "attack", attack)))
        against = defence(rules, cast[target], cover=cover)
        spares = yield from spare_dice(cast[by], "attack", attack)
        cast, hit = yield from call(_to_hit, rules, cast, by, target, dice, modifiers, against, spares)
    yield Deed("shot", by, target, 1 if hit else 0)
    if hit:
        yield Deed("hit", by, target)
    return cast, hit


def _to_hit(
    rules: Rules, cast: Cast, by: str, target: str, dice: Dice, modifiers: Modifiers, against: Modifiers, spares: int
) -> Steps[tuple[Cast, Hit]]:
    needed = against.total
    least = max(needed - modifiers.total, dice.count + 1)
    need = "needs all 6s" if dice.count > 1 and least >= 6 * dice.count else f"needs {least}+"
    roll = Roll(
        "attack", dice, by, "To hit", need, faces_matter=True, worth=high, adds=modifiers.terms, against=against.terms
    )
    rolled = yield from _roll_with_spares(roll, spares)
    faces = set(rolled.faces)
    hit = faces != {1} and (rolled.total + modifiers.total >= needed or (faces == {6} and dice.count > 1))
    critical = hit and len(faces) < dice.count
    verdict = "a hit" if hit else "a miss"
    yield Note(f"{modifiers.added_to(rolled)} against DEF {needed}, {'a critical hit' if critical else verdict}")
    if critical:
        yield Deed("doubles", by, target)
    cast = yield from Aside(cast, _count_sixes(rules, cast, by, rolled))
    return cast, Hit.CRITICAL if critical else Hit(hit)


def _count_sixes(rules: Rules, cast: Cast, by: str, rolled: Rolled) -> Steps[Cast]:
    feat, count = "number-of-the-beast", rolled.dice.count
    wanted = rules.threshold_of(feat)
    if any(feat in model.feats for model in cast.of(cast[by].side)):
        return cast
    if rolled.faces:
        enough = rolled.faces.count(6) >= wanted
    elif count < wanted or rolled.pips < 5 * wanted + count:
        enough = False
    else:
        # Only the total was typed. Ask how many 6s there were, unless the total proves that there were enough.
        enough = rolled.pips - 5 * count >= wanted
        enough = enough or (yield from yes_no("sixes", f"Were {wanted} or more of those dice 6s?")) == "yes"
    return (yield from earn(cast, by, feat)) if enough else cast


class Blow(Struct, frozen=True):
    """One damage roll. `name` keeps it apart from the action's others, and `own` marks the attack's own."""

    name: str
    cause: str
    by: str
    to: str
    pow: int
    dice: int
    own: bool = False
    feat: str = ""
    """Earned if it destroys the enemy caster."""
    attack: bool = True
    more_pow: Terms = ()
    behind: bool = False
    spares: int = 0


def own_damage(
    rules: Rules,
    cast: Cast,
    by: str,
    to: str,
    cause: str,
    pow: int,
    *,
    more: int = 0,
    arm: str = "",
    free_boost: bool = False,
    feat: str = "",
    more_pow: Terms = (),
    attack: Attack = UNARMED,
) -> Steps[Cast]:
    """An attack's own damage roll, which can be boosted. `more` is its additional dice."""
    behind = bool(shields(cast[to])) and (yield from yes_no("behind", "From behind", quiet=True, key="k")) == "yes"
    cast, boost = yield from _more_dice(rules, cast, by, "damage", attack, free=free_boost)
    dice = rules.core.damage_dice + more + boost - dice_lost(rules, cast[by], "Body", arm)
    more_pow += spell_terms(cast[by], "damage", attack)
    spares = yield from spare_dice(cast[by], "damage", attack)
    blow = Blow(
        "damage", cause, by, to, pow, dice, own=True, feat=feat, more_pow=more_pow, behind=behind, spares=spares
    )
    return (yield from call(damage_roll, rules, cast, blow))


def bystander_damage(rules: Rules, cast: Cast, blow: Blow) -> Steps[Cast]:
    """A roll against a third model. It bears on the odds only if it is transferred to the attacker or the target."""
    transfers = (yield from Peek("transfer")) or (yield from Peek(f"transfer.{blow.name}"))
    if transfers and cast[blow.to].card.kind == "warlock":
        return (yield from call(damage_roll, rules, cast, blow))
    return (yield from Aside(cast, damage_roll(rules, cast, blow)))


def damage_roll(rules: Rules, cast: Cast, blow: Blow) -> Steps[Cast]:
    attacker, victim = cast[blow.by], cast[blow.to]
    if victim.out:
        return cast
    adds = (("POW", blow.pow), *blow.more_pow)
    against = armour(rules, victim, behind=blow.behind)
    modifiers = Modifiers((*adds, *((name, -value) for name, value in against)))
    title = "Damage" if blow.own else f"{victim}, {blow.cause}"
    need = f"deals the dice {modifiers.total:+}"
    enemies = attacker.side != victim.side

    def damage(total: int) -> int:
        return max(0, total + modifiers.total)

    # The dice are the attacker's, who hopes for low ones against a friend.
    name = blow.name if blow.own else f"{blow.name}.{blow.to}"
    roll = Roll(
        name, d6(blow.dice), blow.by, title, need, damage, worth=high if enemies else low, adds=adds, against=against
    )
    rolled = yield from _roll_with_spares(roll, blow.spares)
    amount = damage(rolled.total)
    yield Note(f"{title}: {modifiers.added_to(rolled)}{'' if amount else ', no damage'}")
    if blow.own:
        yield Deed("blow", blow.by, blow.to, amount)
    if blow.attack:
        cast = yield from Aside(cast, _count_sixes(rules, cast, blow.by, rolled))
        if enemies and amount >= rules.threshold_of("brutal-damage"):
            cast = yield from earn(cast, blow.by, "brutal-damage")
        cast, amount = yield from offer_transfer(rules, cast, blow.to, amount, blow.by, blow.name, own=blow.own)
    cast = yield from lose_boxes(rules, cast, blow.to, amount, blow.by, blow.cause)
    if blow.feat and enemies and victim.card.caster and cast[blow.to].out:
        cast = yield from earn(cast, blow.by, blow.feat)
    return cast
