"""The rules reference: teams, the turn and the scenarios. Every number comes from the ruleset."""

from pike_tui.common.text import counted, listed
from pike_tui.engine.rulesets.reference_parts import book, house, keys_of, ruling, signed, table, using, valued
from pike_tui.engine.views import Statement, Topic
from pike_tui.games.pike.reference import board, charts, combat
from pike_tui.games.pike.reference.wording import (
    forces_text,
    goals_text,
    limit_text,
    option_effects,
    technique,
    with_counts,
)
from pike_tui.games.pike.ruleset.shape import Rules, spoken


def reference(rules: Rules) -> list[Topic]:
    chapters = (
        *(_turn, _tests, _pilots, _guns, _movement, _stations),
        *(combat.shooting, combat.cover, combat.engaging, combat.exchange, combat.falls, combat.prone),
        *(charts.criticals, charts.psychology, charts.holograms),
        *(board.squares, board.moving, board.sight, board.contact, _scenarios),
    )
    return [*(chapter(rules) for chapter in chapters), *(scenario_topic(rules, name) for name in rules.scenarios)]


def _turn(rules: Rules) -> Topic:
    parts = (
        book("A turn has three phases: Activation, Movement and Combat. Each action belongs to one of them."),
        book("In every phase the sides act in order of initiative."),
        ruling("A side does all of its acting in one go, and damage takes effect at once."),
        book(
            "Activation, step 1: the station markers move one place clockwise, even on turn 1. Units in a station "
            "leave it."
        ),
        valued(
            rules, f"Step 2: each side rolls {rules.turn.initiative} for initiative. The highest goes first.", "turn"
        ),
        ruling("Sides that tie for initiative roll off between themselves."),
        book("Step 3: declare holograms, and take the tests that they cause."),
        book("Step 4: choose a movement option for each unit."),
    )
    return Topic("The turn", parts)


def _tests(rules: Rules) -> Topic:
    parts = (
        valued(rules, f"To pass a test, roll the attribute or less on {rules.tests.die}.", "tests"),
        book("Piloting tests use Prowess, bravery checks use Bravado, and Focus tests use Focus."),
        book("In a contested test both roll, and the highest roll that passes wins."),
        ruling("If a contest is tied, or both fail, things stay as they were."),
        ruling("Whenever a number is halved, round down."),
    )
    return Topic("Tests", parts)


def _pilots(rules: Rules) -> Topic:
    def origin(name: str, keys: str) -> str:
        return rules.origin(*keys_of(f"styles.{name}", keys))

    figures = [
        (s.title, s.move, s.hits, s.critical, s.targeting, s.prowess, s.focus, s.bravado,
         origin(name, "move hits critical targeting prowess focus bravado"))
        for name, s in rules.styles.items()
    ]  # fmt: skip
    arms = [
        (s.title, s.size, with_counts(s.guns) or "none", f"{s.melee} {s.melee_damage}", technique(s),
         origin(name, "size guns melee melee-damage close-combat sprint-shots holograms"))
        for name, s in rules.styles.items()
    ]  # fmt: skip
    parts = (
        valued(rules, f"A team is {counted(rules.team.pilots, 'pilot')}, with a name and a marker.", "team"),
        book("A pilot's fighting style sets their attributes, their FENRIR and their technique. Styles may repeat."),
        book(
            "As published, Chans fight up close, Arnies drive heavy FENRIR with many guns, Woos carry twin 30mm "
            "pistols, and only Sigourneys have holograms."
        ),
        table(("Style", "Move", "Hits", "Critical", "Targeting", "Prowess", "Focus", "Bravado"), figures),
        table(("Style", "Size", "Guns", "Melee", "Technique"), arms),
    )
    return Topic("Pilots and FENRIR", parts)


def _guns(rules: Rules) -> Topic:
    guns = [
        (spoken(name), gun.short, gun.maximum, signed(gun.acc), gun.damage, rules.origin(f"guns.{name}"))
        for name, gun in rules.guns.items()
    ]
    sizes = [
        (name, signed(size.target), signed(size.close_combat), size.impact,
         rules.origin(*keys_of(f"sizes.{name}", "target close-combat impact")))
        for name, size in rules.sizes.items()
    ]  # fmt: skip
    parts = (
        table(("Gun", "Short range (cm)", "Maximum (cm)", "Acc", "Damage"), guns),
        table(("Size", "Shots at it", "Close combat", "Impact"), sizes),
    )
    return Topic("Guns and sizes", parts)


def _movement(rules: Rules) -> Topic:
    options = []
    for name, option in rules.options.items():
        label = f"{spoken(name)} (default)" if name == rules.default_option else spoken(name)
        distance = {0: "0", 1: "Move"}.get(option.moves, f"{option.moves} x Move")
        effects = option_effects(option)
        if not option.moves:
            effects.append("cannot use a ramp, engage or enter a station")
        options.append((label, distance, ", ".join(effects) or "none", rules.origin(f"options.{name}")))
    turning = []
    for name, size in rules.sizes.items():
        cost = f"1 cm for each {size.turn_step} degrees" if size.turn_step else "free"
        turning.append((name, cost, rules.origin(f"sizes.{name}.turn-step")))
    rubble, ramp = rules.movement.rubble, rules.movement.ramp
    parts = (
        table(("Option", "Distance", "Effect"), options),
        house("An option that forbids shooting still allows melee."),
        book("A movement point is 1 cm. Crossing a wall costs nothing."),
        table(("Size", "Turning costs"), turning),
        ruling("Part of a turning step costs as much as the whole step."),
        valued(rules, f"Rubble cuts movement to {'half' if rubble == 2 else f'1/{rubble}'}.", "movement.rubble"),
        using(
            rules,
            ruling(f"Only the distance inside rubble is slowed: each cm there costs {rubble}."),
            "movement.rubble",
        ),
        valued(
            rules,
            f"A ramp costs {ramp} cm, and is the only way up to a second storey: a grey roof, or a gangway between "
            "roofs.",
            "movement.ramp",
        ),
        book("Buildings block sight."),
    )
    return Topic("Movement", parts)


def _stations(rules: Rules) -> Topic:
    parts = (
        book(
            "There is one station for each team, each on a different side of the table. A FENRIR may enter only the "
            "one that shows its team's marker."
        ),
        valued(rules, f"Inside, it either reloads or repairs {rules.stations.repair} Hits.", "stations"),
        book("Neither a station nor a unit inside it can be attacked."),
        ruling(
            "Reloading fills every gun that works. A repair cannot pass the unit's full Hits, and leaves criticals "
            "as they are."
        ),
        ruling("A unit does not attack in the turn that it enters. Entering brings it down from a roof."),
        ruling("Stations are numbered clockwise. Before turn 1, side A's marker is on 1, side B's on 2, and so on."),
    )
    return Topic("Reload stations", parts)


def _scenarios(rules: Rules) -> Topic:
    parts = (
        book("Set up in this order: teams, scenario, arena, placement. Lay out any terrain that suits the scenario."),
        book("Victory is judged when a turn ends."),
        house("The players first confirm the facts that the result rests on."),
    )
    return Topic("Scenarios and victory", parts)


def scenario_topic(rules: Rules, name: str, *, brief: bool = False) -> Topic:
    scenario, at = rules.scenarios[name], f"scenarios.{name}"
    sides = [f"{at}.sides.{letter}" for letter in scenario.sides]
    forces = [
        path for side in sides for path in keys_of(side, "role forces pilots weapons reinforcements vehicle optional")
    ]
    parts = [valued(rules, f"Forces: {forces_text(rules, scenario)}", f"{at}.title", *forces)]
    for key, text in (("arena", scenario.arena), ("start", scenario.start)):
        if text:
            parts.append(valued(rules, f"{key.title()}: {text}", f"{at}.{key}"))
    lasts = f"It lasts {counted(scenario.turns, 'turn')} at most." if scenario.turns else "It has no turn limit."
    parts.append(valued(rules, lasts, f"{at}.turns"))
    if goals := goals_text(scenario):
        parts.append(valued(rules, goals, *(f"{side}.wins" for side in sides)))
    if f"{at}.at-limit" in rules.origins and scenario.turns:
        parts.append(valued(rules, f"If no one has won by then, {limit_text(scenario)}.", f"{at}.at-limit"))
    if scenario.at_limit.startswith("most-"):
        parts.append(house("If the leading sides are level, it is a draw."))
    if any(role.aims_to("hold-roofs") for role in scenario.sides.values()):
        parts.append(ruling("Prone units and those on gangways count as on the roofs. Empty roofs win for no one."))
        if scenario.at_limit == "draw" and not brief:
            parts.append(
                house(
                    'A ruleset can avoid draws with at-limit = "most-on-roofs": after the last turn, the side with '
                    "more units up there wins."
                )
            )
    if any(role.vehicle for role in scenario.sides.values()):
        vehicle = _vehicle(rules, name)
        route = using(rules, ruling(f"Its route is {scenario.route} cm."), f"{at}.route")
        parts += [vehicle[0], route] if brief else vehicle
    return Topic(f"Scenario: {scenario.title}", tuple(parts))


def _vehicle(rules: Rules, name: str) -> list[Statement]:
    vehicle, scenario, at = rules.vehicle, rules.scenarios[name], f"scenarios.{name}"
    speeds = listed([f"{vehicle.move} cm", f"{vehicle.sprint} cm"], "or")
    away = (
        f"start at least {scenario.keep_away} cm from the vehicle"
        if scenario.keep_away
        else "can be kept away from the vehicle at the start, with keep-away in a ruleset"
    )
    return [
        valued(
            rules,
            f"The vehicle has {vehicle.hits} Hits and no weapons. It drives {speeds} a turn.",
            *keys_of("vehicle", "hits move sprint"),
        ),
        ruling("The longer distance is its sprint, which does not make it harder to hit."),
        using(
            rules,
            ruling(
                f"Its route is {scenario.route} cm unless the players set another. The app warns of one too long to "
                "drive in time."
            ),
            f"{at}.route",
        ),
        using(rules, ruling(f"It is a {vehicle.size} target, and takes no criticals and no tests."), "vehicle.size"),
        valued(
            rules,
            f"An escort may shield it from a shot. Roll {rules.shooting.into_melee}: even hits the vehicle, and odd "
            "the escort.",
            "shooting.into-melee",
        ),
        ruling("That roll is made only if an escort shields it."),
        ruling(
            "Engaging it needs no bravery check, and does not stop it. Melee always hits it, for full damage, and an "
            "escort may shield it from that too."
        ),
        valued(rules, f"The attackers {away}.", f"{at}.keep-away"),
    ]
