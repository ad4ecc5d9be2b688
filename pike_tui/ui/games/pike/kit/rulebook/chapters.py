"""The rulebook's chapters: the reference's rules in teaching order, and what else a table without the app needs."""

from collections.abc import Iterator

from pike_tui.common.text import listed
from pike_tui.engine.dice import dice
from pike_tui.engine.rulesets.reference_parts import book, house, ruling
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.reference.topics import scenario_topic
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Block, Heading, Paragraph
from pike_tui.reports.rules.reference import credit
from pike_tui.ui.games.pike.kit.rulebook import examples, pictures
from pike_tui.ui.games.pike.kit.rulebook.quoting import Reference, opens_with, section

Blocks = Iterator[Block]


def _dice_needed(rules: Rules) -> str:
    charts = (rules.criticals, rules.charts.bravery, rules.charts.focus, rules.holograms)
    rolls = [
        *(rules.tests.die, rules.turn.initiative, rules.shooting.die, rules.shooting.into_melee, rules.melee.die),
        *(chart.die for chart in charts),
        *(gun.damage for gun in rules.guns.values()),
        *(style.melee_damage for style in rules.styles.values()),
        *(size.impact for size in rules.sizes.values()),
        *(row.damage for row in rules.criticals.rows.values() if row.damage),
    ]
    return listed(f"d{sides}" for sides in sorted({dice(roll).sides for roll in rolls}))


def welcome(rules: Rules, reference: Reference) -> Blocks:
    yield Heading("Welcome to the arena")
    yield Paragraph(
        "You run a team in a televised blood sport, fought through a ruined city. Each of your pilots drives a "
        "walking war machine, a FENRIR. The two together are a unit, and a standee shows where it is."
    )
    yield Paragraph("Read chapters 1 to 7 and your scenario, then start. Look up the rest when it happens.")
    yield Heading("1. What you need")
    yield Paragraph(
        f"A table, the kit's cut-outs, a tape measure in cm, a pencil, and these dice: {_dice_needed(rules)}. "
        "A d6 has six sides, and 2d6 means two of them, added up. One of each will do, if you roll it again."
    )
    yield Paragraph(
        "Mark each unit's damage, spent ammunition and criticals on its damage sheet. Put a token by it for whatever "
        "lasts only a while, such as a sprint or being prone."
    )


def setting_up(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "2. Setting up",
        *reference.some("Scenarios and victory", "Set up"),
        *reference.some("Pilots and FENRIR", "A team is", "A pilot's"),
        house("A scenario (chapter 13) gives the forces, where they start, and how to win. Letter the sides from A."),
        book("Guns run dry, so the arena has reload stations (chapter 12)."),
        *reference.some("Reload stations", "There is one", "Stations are numbered"),
        house("Units start facing any way, with full Hits and guns unless their damage sheets say otherwise."),
    )
    yield from section(
        "The styles",
        *reference.some("Pilots and FENRIR", "Style"),
        Paragraph(
            "Move is in cm. Hits is the damage that a FENRIR can take, and a blow above Critical breaks something. "
            "Targeting helps it to shoot. Prowess, Focus and Bravado are for tests."
        ),
    )
    yield from section("Tests", *reference.whole("Tests"))


def the_turn(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "3. A turn",
        pictures.phases(),
        *reference.some("The turn", "A turn has", "In every phase", "A side does"),
        house("After Combat, take away the tokens that have run out, and see whether anyone has won."),
    )


def activation(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "4. Activation",
        *reference.some("The turn", "Activation", "Step 2", "Sides that tie", "Step 3", "Step 4"),
        *reference.some("Movement", "Option", "An option"),
        pictures.stations(),
    )


def moving(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "5. Moving and turning",
        house(
            "In Movement each unit may move once, up to its option's distance. It walks the way that it faces, and "
            "pays for turns out of the same distance. Turning on the spot is a move."
        ),
        house("Go round buildings and enemies. You may pass through friends, but not stop on one."),
        *reference.some("Movement", "A movement point", "Size", "Part of", "Rubble", "Only the distance"),
        examples.a_move(rules),
    )
    yield from section(
        "Going upstairs",
        *reference.some("Movement", "A ramp"),
        house("A roof is a building with a top to stand on. Other buildings cannot be climbed."),
        pictures.upstairs(),
    )


def sight(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "Sight and arcs",
        *reference.some("The board: range and sight", "A unit shoots within", "A target exactly"),
        house("Judge sight, arc and range along the line between the centres of the two bases."),
        pictures.arc(),
        *reference.some("The board: range and sight", "A roof blocks"),
        pictures.sight(),
    )


def shooting(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "6. Shooting",
        book("In Combat a unit may fire at an enemy that is in sight, in its front arc and in range."),
        *reference.some("Shooting", "An engaged", "A gun holds", "A gun fires", "Guns of one", "A bundle's"),
        *reference.some("Shooting", "Hit score", "A hit score"),
        *reference.some("Guns and sizes", "Gun"),
        *pictures.ranges(rules),
        *reference.some("Guns and sizes", "Size"),
    )
    if shot := examples.a_shot(rules):
        yield shot
    yield from section(
        "Walls",
        house(f"A unit on the ground is behind a wall if the shot crosses one within {CELL} cm of it."),
        *reference.some("Walls and gangways", "Damage to", "A wall is", "Judge"),
    )


def damage(rules: Rules, reference: Reference) -> Blocks:
    yield from section("7. Damage and criticals", *reference.whole("Damage and criticals"))


def nerve(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "8. Bravery and Focus",
        *reference.whole("Bravery and Focus"),
        house("A unit that must move away ends its move further from the nearest enemy, if it can."),
    )


def close_combat(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "9. Engaging",
        *reference.some("Engaging and breaking away", "Close combat needs", "Units engage"),
        house("Move until the bases touch, and say that you engage. Engaged units turn to face each other, for free."),
        pictures.engaging(),
        *reference.some("The board: close combat", "A unit tries"),
        *reference.some("Engaging and breaking away", "Taking on", "An enemy of", "A target that", "It may stand"),
        house("A target that evades is not engaged. One that is prone, engaged or unable to move cannot try."),
        *reference.some("Engaging and breaking away", "An engaged unit", "Breaking away"),
        house("A unit tries to break away in Movement, and may move only once it is free."),
        *reference.some("Engaging and breaking away", "An engagement"),
    )
    yield from section(
        "10. Close combat",
        book("In Combat an engaged unit may start an exchange of blows with its adversary."),
        *reference.some("Close combat", "In an exchange"),
        book("To slug is to trade blows. To push is to shove the enemy off a roof, so on the ground both slug."),
        *reference.whole("Close combat", but=("In an exchange",)),
        examples.an_exchange(rules),
    )
    yield from section("Shooting into a fight", *reference.some("Shooting", "Firing into", "If it has several"))


def roofs(rules: Rules, reference: Reference) -> Blocks:
    jumping = ("A jump attack", "Jump", "The jumper", "A unit that holds")
    yield from section(
        "11. Roofs: pushes and falls",
        *reference.whole("Pushes, falls and jumps", but=jumping),
        house("Impact is in chapter 6's table of sizes. Put a fallen unit on the nearest free ground."),
        *reference.some("Walls and gangways", "A gangway"),
    )
    yield from section(
        "Jumping",
        *reference.some("Pushes, falls and jumps", "A jump attack"),
        house(f"The target must be in sight and within {rules.board.jump} cm. The jumper lands beside it."),
        pictures.jump(rules),
        *reference.some("Pushes, falls and jumps", *jumping[1:]),
    )
    yield from section("Prone units", *reference.whole("Prone units"))


def reloading(rules: Rules, reference: Reference) -> Blocks:
    yield from section(
        "12. Reload stations",
        house(
            "In Movement, a unit that reaches the station with its team's marker may enter. Next turn, stand it "
            "beside that station."
        ),
        *reference.whole("Reload stations", but=("There is one", "Stations are numbered")),
    )


def holograms(rules: Rules, reference: Reference) -> Blocks:
    if any(style.holograms for style in rules.styles.values()):
        yield from section(
            "Holograms",
            ruling("A hologram is shown in step 3 of Activation, and is then used up."),
            *reference.whole("Holograms"),
            *reference.some("The board: range and sight", "A hologram is seen"),
        )


def winning(rules: Rules, reference: Reference) -> Blocks:
    yield from section("13. Winning: the scenarios", *reference.some("Scenarios and victory", "Victory"))
    for name, scenario in rules.scenarios.items():
        parts = list(scenario_topic(rules, name, brief=True).parts)
        if any(role.vehicle for role in scenario.sides.values()):
            # The brief form ends with the route, without the app's warning. The full one has the vehicle's other rules.
            route = parts[-1]
            for_the_app = ("Its route", "The attackers can be kept", "A ruleset")
            full = scenario_topic(rules, name).parts
            parts = [*(rule for rule in full if not opens_with(rule, *for_the_app)), route]
            parts.append(ruling("The vehicle drives in its side's Movement."))
            parts += reference.some("The board: range and sight", "An escort")
        if scenario.objects:
            sizes = listed(f"{thing.title} is a {thing.size} target" for thing in scenario.objects.values())
            parts.append(house(f"{sizes}. An object takes no criticals, and melee always hits it."))
        yield from section(scenario.title, *parts)


def authors(rules: Rules, reference: Reference) -> Blocks:
    yield Heading("Credits")
    yield Paragraph(credit(rules).text)
    yield Paragraph("The words and drawings here are our own. The published tables are lost, and ours stand in.")


PAGES = (
    (welcome, setting_up, the_turn),
    (activation, moving, sight),
    (shooting, damage, nerve),
    (close_combat, roofs),
    (reloading, holograms, winning, authors),
)
