"""Whether a scenario makes sense, with errors that name the place."""

from collections.abc import Iterable

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import clean_name, counted, unknown, whole_number
from pike_tui.games.pike.ruleset.scenarios import MOST_UNITS, SIDES, Goal, Role, Scenario
from pike_tui.games.pike.ruleset.shape import Rules


def check_known(path: str, what: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise PikeError(f"{path}: {unknown(what, name, known)}")


def check_scenario(rules: Rules, path: str, scenario: Scenario) -> None:
    roles = scenario.roles
    if not roles or "".join(roles) != SIDES[: len(roles)]:
        raise PikeError(f"{path}.sides: a scenario has a side a, and may add b, c and d in that order")
    optional = [role.optional for role in roles.values()]
    if optional[0] or optional != sorted(optional):
        raise PikeError(f"{path}.sides: only the last sides can be optional, and never side a")
    letters = [letter for letter, role in roles.items() if not role.optional]
    ending = scenario.at_limit.upper() if len(scenario.at_limit) == 1 else scenario.at_limit
    check_known(f"{path}.at-limit", "ending", [ending], ["draw", "most-units", "most-on-roofs", *letters])
    check_known(f"{path}.terrain", "terrain", [scenario.terrain], rules.terrain)
    vehicles = [role for role in roles.values() if role.vehicle]
    if len(vehicles) > 1 or any(role.optional for role in vehicles):
        raise PikeError(f"{path}.sides: only one side can have the vehicle, and not an optional one")
    if bool(vehicles) != bool(scenario.route):
        raise PikeError(f"{path}.route: a route, in cm, goes with a side that has vehicle = true")
    if not scenario.turns and not any(role.wins for role in roles.values()):
        raise PikeError(f"{path}: with no turn limit and no side's wins, it could never end")
    for name, thing in scenario.objects.items():
        if name in ("vehicle", "gangway", "and"):
            raise PikeError(f"{path}.objects.{name}: that word means something else in a goal, so choose another key")
        # Copies are numbered, so the title must leave room for that.
        longest = f"{thing.title} 9" if thing.count > 1 and thing.title.strip() else thing.title
        clean_name(longest, f"{path}.objects.{name}.title")
        check_known(f"{path}.objects.{name}.size", "size", [thing.size], rules.sizes)
    for letter, role in scenario.sides.items():
        _check_forces(rules, f"{path}.sides.{letter}", scenario, role)
        with errors_at(f"{path}.sides.{letter}.wins"):
            for goal in role.goals:
                _check_goal(scenario, letter, role, goal)


def _check_forces(rules: Rules, path: str, scenario: Scenario, role: Role) -> None:
    check_known(f"{path}.forces", "style", role.forces, rules.styles)
    check_known(f"{path}.weapons", "gun", role.weapons or (), rules.guns)
    if role.role:
        clean_name(role.role, f"{path}.role")
    if role.starts == "route" and not scenario.route:
        raise PikeError(f"{path}.starts: the scenario has no route to start on")
    if role.forces and role.pilots:
        raise PikeError(f"{path}: give fixed forces or a number of pilots, not both")
    for name, wave in role.reinforcements.items():
        at = f"{path}.reinforcements.{name}"
        check_known(f"{at}.forces", "style", wave.forces, rules.styles)
        if not wave.forces and not wave.pilots:
            raise PikeError(f"{at}: it needs forces, or a number of pilots to hold back")
        if 0 < scenario.turns < wave.turn:
            raise PikeError(f"{at}.turn: the match is over after turn {scenario.turns}")
    size = role.size(rules.team.pilots)
    if (held := sum(wave.pilots for wave in role.reinforcements.values())) > size:
        raise PikeError(f"{path}.reinforcements: they hold back {counted(held, 'pilot')}, and the side has {size}")
    if size + len(role.arrivals(rules.team.pilots)[1]) > MOST_UNITS:
        raise PikeError(f"{path}: a side has at most {MOST_UNITS} FENRIR")


def _check_goal(scenario: Scenario, letter: str, role: Role, goal: Goal) -> None:
    vehicle = ["vehicle"] if scenario.route else []
    if goal.kind == "destroy" and goal.of not in (*vehicle, *scenario.objects):
        raise PikeError(unknown("object or vehicle", goal.of, [*vehicle, *scenario.objects]))
    if goal.kind == "escort" and not vehicle:
        raise PikeError("escort needs a side with vehicle = true")
    enemies = [other for other in scenario.sides if other != letter]
    if goal.kind == "eliminate" and (goal.of not in ("", *enemies) or not enemies):
        raise PikeError(unknown("other side", goal.of, enemies) if goal.of else "there is no other side to eliminate")
    if goal.kind == "survive" and goal.of:
        whole_number(goal.of, "The turn to survive", 1, scenario.turns or 999)
    elif goal.kind == "survive" and not scenario.turns:
        raise PikeError('with no turn limit, say until which turn, as in "survive 6"')
    if goal.kind == "declared" and not role.task:
        raise PikeError('declared needs a task = "..." that says what the players are to judge')
