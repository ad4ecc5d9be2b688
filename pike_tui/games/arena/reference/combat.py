"""The rules reference: attacks, damage, power attacks and walls."""

from pike_tui.common.text import counted
from pike_tui.engine.rulesets.reference_parts import book, core, divided, keys_of, ruling, signed, table, using, valued
from pike_tui.engine.views import Topic
from pike_tui.games.arena.ruleset import Rules


def _dice(count: int) -> str:
    return counted(count, "die", "dice")


def attacks(rules: Rules) -> Topic:
    parts = (
        valued(
            rules,
            f"To hit, reach the target's DEF with {rules.core.attack_dice}d6 + MAT, RAT or FOCUS/FURY.",
            "core.attack-dice",
        ),
        core("Nothing but 1s is a miss. Nothing but 6s, on two dice or more, is a hit."),
        core("A hit with a pair among its dice is a critical, and the log says so."),
        core("Cover helps against ranged and magic attacks. Players add any other modifier themselves."),
        valued(rules, f"Damage is {rules.core.damage_dice}d6 + POW - ARM, and at least 0.", "core.damage-dice"),
        core("A boost adds one die to either roll, besides any additional dice. A charge boosts its damage for free."),
    )
    return Topic("Attack and damage rolls", parts)


def marking(rules: Rules) -> Topic:
    fewer = f"{_dice(rules.core.crippled_dice)} fewer"
    origin = rules.origin("core.crippled-dice")
    slowed = f"base DEF {rules.core.crippled_def}; no run, charge or slam"
    systems = [
        ("L, R or H", f"its weapons roll {fewer} to attack and damage; no Open Fist there", origin),
        ("C (cortex)", "holds no focus", "core"),
        ("M (movement)", slowed, rules.origin("core.crippled-def")),
        ("Mind", f"{fewer} to attack; no power attacks", origin),
        ("Body", f"{fewer} for damage, except wall and collateral rolls", origin),
        ("Spirit", "cannot be forced", "core"),
    ]
    parts = (
        core("A caster marks damage along one row of boxes. A force field's boxes go before any others."),
        core(
            "A damaged warjack rolls a d6 for its column. Mark from the top, and run on to the right, from 6 back to 1."
        ),
        core("A damaged beast rolls for its branch in the same way: 1-2 are Mind, 3-4 Body and 5-6 Spirit."),
        core("An aspect's two branches share its boxes, and the odd-numbered one has any box left over."),
        core("A system or an aspect with no box left is crippled. A model with no box left is destroyed."),
        core("The last blow still rolls for its column."),
        table(("Crippled", "Effect"), systems),
    )
    return Topic("Marking damage", parts)


def down(rules: Rules) -> Topic:
    parts = (
        valued(
            rules,
            "A knocked-down or stationary model cannot attack. Melee hits it without a roll, and against anything "
            f"else its DEF is {rules.core.down_def}.",
            "core.down-def",
        ),
        core("Standing up, in its own turn, costs its movement or its action. It does not end stationary."),
        valued(
            rules,
            f"From a published excerpt: in Control, shaking off either costs {rules.core.shake_cost} focus or fury.",
            "core.shake-cost",
            "core.cost",
        ),
        core("From memory of Mk II: stationary otherwise lasts a round."),
        ruling("That round is the rest of the turn, and all of the next."),
        core("No one can Slam a knocked-down model, though a Body Slam is allowed."),
        core("A Serpentine model is never knocked down."),
    )
    return Topic("Knocked down and stationary", parts)


def effects(rules: Rules) -> Topic:
    own = rules.effects
    first = ", ".join(str(own.corrosion + own.wounded_growth * rounds) for rounds in range(3))
    wounded = f"as Corrosion, and {own.wounded_growth} more each round: {first}"
    rows = [
        ("Corrosion", f"{own.corrosion} damage", rules.origin("effects.corrosion")),
        ("Fire", f"a POW {own.fire_pow} damage roll", rules.origin("effects.fire-pow")),
        ("Wounded", wounded, rules.origin("effects.wounded-growth")),
    ]
    parts = (
        valued(
            rules,
            f"In its owner's Maintenance, each model rolls a d6 for each effect. {own.ends_on} or less ends it, and "
            "otherwise it strikes.",
            "effects.ends-on",
        ),
        table(("Effect", "Deals"), rows),
        ruling(
            "Spikes leave a model Wounded even if they deal no damage. A second wound neither adds to it nor resets it."
        ),
    )
    return Topic("Continuous effects", parts)


def power_attacks(rules: Rules) -> Topic:
    parts = (
        core("A warjack or a beast may make one power attack an activation, and then buy extra melee attacks."),
        core("A power attack counts as a melee attack."),
        ruling(
            "Collateral: a slammed or thrown model harms each one of its own base size or less that it meets short of "
            "a wall. They take an unboostable roll at POW = STR, and are knocked down."
        ),
        ruling("Collateral comes before wall rolls."),
    )
    return Topic("Power attacks", parts)


def each_power_attack(rules: Rules) -> list[Topic]:
    slam, throw, body, stomp = rules.slam, rules.throw, rules.body_slam, rules.stomp
    felled = "The target takes a boostable roll at POW = STR, and is knocked down."
    topics = {
        "Slam": (
            valued(rules, f"Roll to hit, at {signed(slam.larger_target)} against a larger base.", "slam.larger-target"),
            valued(rules, f"The target flies {slam.distance} inches.", "slam.distance"),
            valued(
                rules, f"For a larger target the distance is {divided(slam.larger_divisor)}.", "slam.larger-divisor"
            ),
            core(felled),
        ),
        "Throw": (
            core("It takes an Open Fist, and a target whose base is no larger. Roll to hit."),
            core("Both roll d6 + STR, the attacker first. The attacker wins a tie."),
            valued(
                rules,
                f"With two Open Fists, a double-hand throw rolls {throw.double_hand_dice}d6 + STR.",
                "throw.double-hand-dice",
            ),
            valued(
                rules,
                f'The target flies STR inches, {divided(throw.str_divisor)}. Add {throw.further}" when a '
                f"{throw.large_base} mm base throws a {throw.small_base} mm one.",
                *keys_of("throw", "str-divisor further large-base small-base"),
            ),
            core(felled),
        ),
        "Push": (
            core("It needs no roll to hit, and deals no damage itself."),
            valued(
                rules,
                f'Both roll d6 + STR. If the attacker wins or ties, the target moves {rules.push.distance}".',
                "push",
            ),
        ),
        "Head-butt": (core("The target's base must be no larger. Roll to hit."), core(felled)),
        "Body Slam": (
            valued(
                rules,
                f"It takes an Open Fist. Roll to hit at {signed(body.attack)}, with {signed(body.moved)} after moving "
                f'{body.moved_inches}" or more and {signed(body.two_fists)} for two Open Fists.',
                *keys_of("body-slam", "attack moved moved-inches two-fists"),
            ),
            book(felled),
            book('The attacker may put it down anywhere in its front arc, within 0.5".'),
            valued(
                rules,
                "A model on that spot is shoved straight back, crushed and knocked down. Its roll is at POW = STR "
                f"with {_dice(body.crush_dice)} more, and may be boosted.",
                "body-slam.crush-dice",
            ),
        ),
        "Stomp": (
            book("The target must be a knocked-down or stationary enemy. A Serpentine model cannot Stomp."),
            valued(
                rules,
                f"It always hits, for a boostable roll at POW = {stomp.str_times} x STR with {_dice(stomp.dice)} more.",
                "stomp",
            ),
        ),
        "Arm or head lock": (
            core("From memory: it takes an Open Fist and a hit, and deals no damage."),
            core("The locked arm or head cannot be used until its owner beats the holder on d6 + STR."),
            ruling("It tries once an activation. The lock ends if the holder lets go, or if either is knocked down."),
        ),
        "Trample": (
            valued(
                rules,
                f"From memory: a heavy model ({rules.attacks.heavy_base} mm) rolls to hit each small base "
                f"({rules.attacks.small_base} mm) that it passes over.",
                *keys_of("attacks", "heavy-base small-base"),
            ),
            core("Each hit is a boostable roll at POW = STR."),
        ),
    }
    return [Topic(title, parts) for title, parts in topics.items()]


def walls(rules: Rules) -> Topic:
    rows = []
    for name, wall in rules.walls.items():
        wounds = ", Wounded" if wall.spiky else ""
        rolls = (f"STR{wall.pow:+}, {dice}d6{wounds}" for dice in (wall.moved_dice, wall.crushed_dice))
        rows.append((wall.label, *rolls, rules.origin(f"walls.{name}")))
    parts = (
        book("A model forced into a wall takes another damage roll after the attack's own, using the attacker's STR."),
        ruling("Anyone between it and the wall is crushed: they roll next, and are knocked down."),
        table(("Wall", "Moved", "Crushed"), rows),
        book("These rolls cannot be boosted. A destroyed model takes none, but it still crushes."),
        using(
            rules, ruling("They replace the extra die for an obstacle, and a crushed model's collateral roll."), "walls"
        ),
        ruling("The players say which wall was reached, and who was crushed."),
    )
    return Topic("Walls", parts)
