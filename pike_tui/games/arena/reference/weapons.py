"""The rules reference: an activation's attacks, what a card adds to them, and blast."""

from pike_tui.common.text import counted
from pike_tui.engine.rulesets.reference_parts import core, divided, ruling, table, valued
from pike_tui.engine.views import Topic
from pike_tui.games.arena.ruleset import Rules


def activation(rules: Rules) -> Topic:
    parts = (
        core("From memory: one initial attack with each melee weapon, or with each gun, or one power attack."),
        valued(
            rules,
            f"More melee attacks cost {rules.core.cost} each. So does each further shot, up to the gun's ROF.",
            "core.cost",
        ),
        core("A power attack cannot follow a charge or another attack. A model that runs does nothing else."),
        valued(
            rules,
            f"A card that lists no melee weapon, or no gun, has {counted(rules.attacks.unlisted, 'initial attack')} "
            "of that kind.",
            "attacks.unlisted",
        ),
        ruling("A gun whose ROF is not on its card has no limit. An attack in the other side's turn is not counted."),
    )
    return Topic("Initial and bought attacks", parts)


def qualities(rules: Rules) -> Topic:
    own = rules.attacks
    more = f"{counted(own.weapon_master_dice, 'die', 'dice')} more for that weapon's damage"
    tough = f"at its last box, {own.tough_on}+ on a d6 leaves it one box, knocked down"
    rows = [
        ("Weapon Master", more, rules.origin("attacks.weapon-master-dice")),
        ("Shield, Buckler", "+2 or +1 ARM, but not from behind, or with that arm crippled or locked", "core"),
        ("Continuous effect", "Fire or Corrosion, on any hit", "core"),
        ("Critical effect", "Fire, Corrosion or Knockdown, on a critical", "core"),
        ("Tough", tough, rules.origin("attacks.tough-on")),
        ("Steady", "cannot be knocked down", "core"),
        ("Vector", "uses its caster's MAT and RAT; system I is its cortex", "core"),
    ]
    parts = (
        valued(
            rules,
            "From memory, like this table: a change to STR changes a melee weapon's P+S, and a Thrown weapon's POW."
            if own.pow_follows_str
            else "A change to STR changes no weapon's POW.",
            "attacks.pow-follows-str",
        ),
        table(("On the card", "Effect"), rows),
    )
    return Topic("Weapons and qualities", parts)


def blast(rules: Rules) -> Topic:
    own = rules.attacks
    parts = (
        valued(
            rules,
            "From memory: each other model under an AOE takes a boostable roll, with the POW "
            f"{divided(own.blast_divisor)} and rounded up.",
            "attacks.blast-divisor",
        ),
        valued(
            rules,
            f"A miss drifts {own.drift_dice}d6 inches in a d6 direction, and the players say who is under it.",
            "attacks.drift-dice",
        ),
    )
    return Topic("Blast", parts)
