"""The rules reference: shooting and close combat."""

from pike_tui.common.text import counted
from pike_tui.engine.rulesets.reference_parts import book, divided, house, keys_of, ruling, using, valued
from pike_tui.engine.views import Topic
from pike_tui.games.pike.ruleset.shape import Rules


def shooting(rules: Rules) -> Topic:
    shots = rules.shooting
    parts = (
        book("The players judge whether the target is in sight, in range and within the shooter's front 180 degrees."),
        valued(
            rules,
            f"A gun holds ammunition for {counted(shots.ammunition, 'turn')}. Melee weapons use none.",
            "shooting.ammunition",
        ),
        ruling(
            "A gun fires once a turn at most, and uses a turn's ammunition whether it hits or not. A unit's guns may "
            "take different targets."
        ),
        ruling("An engaged unit cannot shoot, and no unit both shoots and fights in one turn."),
        book("Guns of one type with one target are a bundle. Roll once to hit, then roll damage for every gun."),
        ruling("A bundle's damage adds up to a single attack. When a bundle is split, the fullest guns fire first."),
        book("The shooter's Targeting adds to the hit score."),
        valued(
            rules,
            f"Hit score = {shots.die} + Targeting + the gun's Acc, {shots.short_range:+} at short range, and the "
            "modifiers for the target's size, movement options and effects.",
            *keys_of("shooting", "die short-range"),
        ),
        valued(rules, f"A hit score of {shots.hits_on} or more hits.", "shooting.hits-on"),
        valued(rules, f"A hit score of {shots.critical_on} or more is a critical too.", "shooting.critical-on"),
        valued(
            rules,
            f"Firing into melee: when an engaged target is hit, roll {shots.into_melee}. Even hits the target, and "
            "odd its adversary.",
            "shooting.into-melee",
        ),
        ruling(
            "If it has several adversaries, the players pick one. The hit score is not worked out again, and a wall "
            "protects only the unit that was aimed at."
        ),
    )
    return Topic("Shooting", parts)


def cover(rules: Rules) -> Topic:
    parts = (
        valued(
            rules, f"Damage to a unit behind a wall is {divided(rules.shooting.wall_divisor)}.", "shooting.wall-divisor"
        ),
        book("A wall is no help against a critical, or against fire from a second storey. Walls cannot be destroyed."),
        ruling("Judge a critical on the damage before the wall cuts it. Walls are no cover from melee or Impact."),
        valued(rules, f"A gangway collapses after {rules.gangway.hits} damage.", "gangway.hits"),
        using(
            rules,
            ruling(f"A gangway is a {rules.gangway.size} target that takes no criticals. Units on it fall with it."),
            "gangway.size",
        ),
    )
    return Topic("Walls and gangways", parts)


def engaging(rules: Rules) -> Topic:
    parts = (
        book("Close combat needs base contact, on the same storey."),
        ruling("Units engage in the Movement phase."),
        book("Taking on a daunting enemy needs a bravery check first."),
        ruling(
            "An enemy of the unit's own size or larger is daunting. If the check makes the unit fall back or freeze, "
            "it does not engage."
        ),
        book("A target that has yet to move has a choice of how to respond."),
        house("It may stand, or try to evade by winning a contested piloting test. The evader rolls first."),
        house("An engaged unit breaks away by the same contest. Until then it cannot use a ramp or enter a station."),
        ruling(
            "Breaking away rolls against every adversary, in the order that they engaged. Each win ends that "
            "engagement."
        ),
        house(
            "An engagement also ends when either unit is out or is pushed off a roof, or they are on different storeys."
        ),
    )
    return Topic("Engaging and breaking away", parts)


def exchange(rules: Rules) -> Topic:
    melee = rules.melee
    times = "twice" if melee.double == 2 else f"{melee.double} times"
    parts = (
        book("In an exchange each unit chooses to slug or push, and both roll. The higher score gets its choice."),
        valued(
            rules,
            f"Close combat score = {melee.die} + Prowess {divided(melee.prowess_divisor)} + size + technique + "
            "effects. It is never under 1.",
            *keys_of("melee", "die prowess-divisor"),
        ),
        using(rules, ruling(f"A score doubles another if it is at least {times} as high."), "melee.double"),
        book(
            "Slugging match: the higher score deals its full melee damage. The lower deals half, or nothing if it is "
            "doubled."
        ),
        ruling(
            "A tie is always a slugging match, in which both deal half. No score is high enough to be a critical by "
            "itself."
        ),
        ruling(
            "The unit that starts the exchange rolls first, and its blow is settled first. The other's lands even if "
            "that puts it out. A blow that deals nothing rolls no dice."
        ),
        book(
            "A unit fights one exchange a turn. Any extra attacker hits it for full damage, or half if it passes a "
            "piloting test."
        ),
        ruling("An attack on a unit that has already struck or shot this turn is an extra attack."),
        ruling("A unit strikes once a turn: on either side of an exchange, as an extra attacker, or by jumping."),
    )
    return Topic("Close combat", parts)


def falls(rules: Rules) -> Topic:
    parts = (
        valued(
            rules,
            f"A push needs a second storey. The pusher's score loses 1 for each {rules.melee.edge_step} cm to the "
            "nearest edge.",
            "melee.edge-step",
        ),
        ruling("That comes off after the push is chosen, counts only full steps, and leaves at least 1."),
        book("If one score then doubles the other, the loser of the push goes over alone. If not, both fall."),
        book(
            "A unit that falls takes a piloting test, then its own Impact damage: half on a pass, all on a failure. "
            "It ends on the ground."
        ),
        ruling("A unit that goes over alone falls in the same way. If both fall, the attacker goes first."),
        book(
            "A jump attack is made in Combat, from a second storey onto a unit below. The jumper takes two piloting "
            "tests: one to hit, one to land."
        ),
        book("Jump, step 1: a target smaller than the jumper takes a bravery check."),
        book(
            "Jump, step 2: on a hit the target takes the jumper's Impact, and its sword's damage if it has one, as "
            "one attack."
        ),
        book("Jump, step 3: the jumper rolls its own Impact, and takes half."),
        book("Jump, step 4: if it failed to land, it rolls Impact again, takes it all, and is prone."),
        ruling(
            "The jumper takes its half even on a miss. It ends on the ground, engaged with the target if it hit and "
            "both are still in."
        ),
        ruling("A unit that holds or is engaged cannot jump."),
    )
    return Topic("Pushes, falls and jumps", parts)


def prone(rules: Rules) -> Topic:
    turns = rules.melee.prone_turns
    parts = (
        book("A critical from Impact also knocks the unit prone."),
        ruling("A critical from a jump attack knocks the target prone too."),
        valued(rules, f"Standing up takes {counted(turns, 'full turn')}.", "melee.prone-turns"),
        using(
            rules,
            ruling(
                f"A unit knocked prone in turn 1 stands in turn {turns + 2}. Until then it cannot move or start an "
                "attack, but it fights back in an exchange. Another knock-down starts the count again."
            ),
            "melee.prone-turns",
        ),
        valued(
            rules, f"A prone unit's close combat score is {divided(rules.melee.prone_divisor)}.", "melee.prone-divisor"
        ),
        valued(
            rules,
            f"A prone unit cannot be shot while a standing enemy is within {rules.shooting.prone_guard} cm of it.",
            "shooting.prone-guard",
        ),
        ruling("That means an enemy of the shooter."),
    )
    return Topic("Prone units", parts)
