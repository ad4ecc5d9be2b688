"""The rules reference: the bout, its turns and its rewards. Every number comes from the ruleset."""

from pike_tui.common.text import counted
from pike_tui.engine.rulesets.reference_parts import book, core, keys_of, ruling, signed, table, using, valued
from pike_tui.engine.views import Topic
from pike_tui.games.arena.reference import combat, weapons
from pike_tui.games.arena.reference.spells import spells
from pike_tui.games.arena.ruleset import ACHIEVEMENTS, Rules


def reference(rules: Rules) -> list[Topic]:
    return [
        *(chapter(rules) for chapter in (bout, hazards, _turn, _focus_and_fury, _frenzy)),
        *(chapter(rules) for chapter in (combat.attacks, combat.marking, combat.down, combat.effects)),
        *(chapter(rules) for chapter in (weapons.activation, weapons.qualities, weapons.blast)),
        spells(rules),
        combat.power_attacks(rules),
        *combat.each_power_attack(rules),
        combat.walls(rules),
        _points(rules),
    ]


def bout(rules: Rules) -> Topic:
    cap = "The app warns of a side over it" if rules.bout.warn_over_cap else "A ruleset can ask for a warning"
    parts = (
        book(
            "A side is a warcaster and up to one warjack, or a warlock and up to one warbeast, all of one faction. "
            "Feats and advance deployment are not used."
        ),
        valued(
            rules, f"The variant is written for Mk I cards, up to {rules.bout.points_cap} points.", "bout.points-cap"
        ),
        using(rules, ruling(f"Any card is accepted, whatever the points cap. {cap}."), "bout.warn-over-cap"),
        core("Lose your caster and you lose the bout."),
        valued(
            rules,
            f"If both casters outlast {counted(rules.bout.turns, 'turn')} each, the less damaged one wins. Equal "
            "damage is a draw.",
            "bout.turns",
        ),
        book('The arena is an octagon, about 22" from end to end. Models start against their own back wall.'),
        ruling("The two back walls face each other."),
    )
    return Topic("The bout", parts)


def hazards(rules: Rules) -> Topic:
    limits = rules.hazards
    parts = (
        valued(
            rules,
            f"Each player rolls a d6: {limits.two_on}+ allows two hazards, and less allows one.",
            "hazards.two-on",
        ),
        core("Each then rolls a d6 for initiative. Roll a tie again."),
        book("The winner picks who goes first in placing hazards, deploying and playing."),
        valued(
            rules,
            f"A hazard is a Spiky Wall ({limits.spiky_walls} at most, and never a back wall) or Deployable Cover "
            f"({limits.cover} at most, and {limits.cover_each} a player).",
            *keys_of("hazards", "spiky-walls cover cover-each"),
        ),
        ruling("There are four cover spots, one in each quarter of the arena."),
        valued(
            rules, f"Cover gives {signed(limits.cover_def)} DEF. No model walks or flies over it.", "hazards.cover-def"
        ),
        valued(
            rules,
            f"A slam or a throw into cover adds {counted(limits.cover_dice, 'die', 'dice')} to its own damage roll.",
            "hazards.cover-dice",
        ),
    )
    return Topic("Hazards and initiative", parts)


def _turn(rules: Rules) -> Topic:
    parts = (
        core("A turn belongs to one side, and runs through Maintenance, Control and Activation."),
        core("Maintenance: its warjack loses any focus, and its models roll for their continuous effects."),
        valued(
            rules,
            f"Control: a warcaster refills to its FOCUS and may hand its warjack up to {rules.core.allocate}. A "
            "warlock leaches fury instead.",
            "core.allocate",
        ),
        valued(
            rules,
            f"A beast that still has fury then rolls {rules.core.threshold_dice}d6 + fury, and frenzies "
            "on more than its THR.",
            "core.threshold-dice",
        ),
        core("From memory of Mk II, the order is: refill or leach, allocate, upkeep, threshold checks, shake."),
        core("From memory: a beast with no THR takes no check."),
        core("Activation: its models move and attack."),
        ruling("A model that acts in the other side's turn gets a warning, and is not stopped."),
    )
    return Topic("The turn", parts)


def _focus_and_fury(rules: Rules) -> Topic:
    own = rules.core
    share = "half" if own.free_leach_divisor == 2 else f"1/{own.free_leach_divisor} of"
    parts = (
        valued(
            rules,
            f"Pay {own.cost} focus or fury for a boost, an extra melee attack, a power attack, or a warjack's or "
            "beast's run or charge. A beast pays by gaining fury, up to its FURY.",
            "core.cost",
        ),
        core("From memory: a warcaster begins the bout with its FOCUS, and a warlock with its FURY."),
        core("A boost costs nothing unless its roll is made."),
        valued(rules, f"Each unspent focus gives a warcaster {signed(own.arm_per_focus)} ARM.", "core.arm-per-focus"),
        valued(rules, f"For {own.cost} fury, a warlock transfers an attack's damage to its beast.", "core.cost"),
        core("From a published excerpt: no transfer to a beast that is full of fury, or that frenzied this round."),
        valued(
            rules,
            "From memory: what the beast has no boxes for goes back to the warlock, and is not transferred again."
            if own.transfer_returns
            else "What the beast has no boxes for is lost.",
            "core.transfer-returns",
        ),
        core(
            "From memory: when an enemy destroys the beast, not by a transfer, the warlock may reave its fury, up to "
            "its own FURY."
        ),
        # A ruleset from before a key was added has no origin for it, so that of the usual cost stands in.
        valued(
            rules,
            f"From memory: in its activation a caster heals itself, or a warlock its beast, for {own.heal_cost} a box.",
            *keys_of("core", "heal-cost cost"),
        ),
        ruling("Healing clears the lowest marked box of the chosen column or branch, or a box of the chosen system."),
        valued(rules, f"A warlock leaches up to {share} its FURY from itself unharmed.", "core.free-leach-divisor"),
        ruling("That free share rounds down, and is taken in Control."),
        valued(
            rules,
            f"Each point that it takes from itself beyond that deals it {own.leach_damage} damage.",
            "core.leach-damage",
        ),
    )
    return Topic("Focus and fury", parts)


def _frenzy(rules: Rules) -> Topic:
    parts = (
        core(
            "From a published excerpt: a beast that frenzies shakes for nothing, and makes one attack on the nearest "
            "model, friend or not, with its highest-POW melee weapon. Both rolls are boosted for nothing."
        ),
        core("Any of its fury may then be removed."),
        core("It does not activate again that turn, and cannot be forced that round."),
        ruling("If it cannot reach the nearest model, it makes no attack."),
    )
    return Topic("Frenzy", parts)


def _points(rules: Rules) -> Topic:
    rows = []
    for name, feat in rules.achievements.items():
        # The usual single point is labelled in the statement above the table.
        paths = keys_of(f"achievements.{name}", "title at" if feat.points == 1 else "title at points")
        rows.append((feat.title, ACHIEVEMENTS[name].format(at=feat.at), feat.points, rules.origin(*paths)))
    parts = (
        book(
            "Achievements earn Brutal Gladiator Points. Each is one more focus or fury for the side's caster in its "
            "next turn, and its control area stays the same."
        ),
        ruling(
            "A warcaster gains them after it refills. They join a warlock's pool as its turn starts, and stand above "
            "its limit."
        ),
        book("The points add up over a season, and unlock perks."),
        ruling("We do not have the list of perks, so a league may enter its own."),
        ruling("A side earns each achievement once a bout. Each is worth a point unless the ruleset says otherwise."),
        table(("Achievement", "For", "Points"), rows),
    )
    return Topic("Brutal Gladiator Points", parts)
