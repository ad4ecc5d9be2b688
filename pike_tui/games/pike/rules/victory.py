"""Who has won, and conceding."""

from collections.abc import Collection

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.engine import ending
from pike_tui.engine.ending import side_options
from pike_tui.engine.events import literal
from pike_tui.engine.state import Verdict
from pike_tui.engine.steps import NONE, Choice, Confirm, Steps, alter, picked
from pike_tui.games.pike.ruleset.scenarios import Goal, Scenario, read_goals
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import VEHICLE, State, Unit

_HOW = {"hold-roofs": "alone on the roofs", "escort": "the vehicle has arrived", "declared": "their task is done"}


def roofs_decide(rules: Rules, state: State) -> bool:
    scenario = rules.scenarios[state.scenario]
    counted = scenario.at_limit == "most-on-roofs" and state.last_turn
    return counted or any(scenario.roles[side].aims_to("hold-roofs") for side in state.sides)


def limit_warning(scenario: Scenario, turns: int) -> str:
    """A warning if this turn limit would put a goal or reinforcements out of reach, or else nothing."""
    roles = scenario.sides.values()
    survivals = [int(goal.of or 0) for role in roles for goal in role.goals if goal.kind == "survive"]
    if not turns:
        endless = 0 in survivals or not any(role.wins for role in roles)
        return "This scenario is won at its last turn, and with no limit there is none" if endless else ""
    needed = max([*survivals, *(wave.turn for role in roles for wave in role.reinforcements.values())], default=0)
    if needed <= turns:
        return ""
    return f"A goal or reinforcements need turn {needed}, and the match ends after turn {turns}"


def to_destroy(state: State, goal: Goal) -> list[Unit]:
    return [u for u in state.units.values() if goal.of == (u.style if u.kind == "object" else u.kind) and not u.piloted]


def _achieved(state: State, side: str, goal: Goal, declared: Collection[str]) -> str:
    """How the goal is met, or nothing."""
    met = side in declared
    how = _HOW.get(goal.kind, "")
    if goal.kind == "eliminate":
        enemies = [other for other in state.sides if other != side and goal.of in ("", other.lower())]
        met = bool(enemies) and not any(map(state.left, enemies))
        how = f"side {goal.of.upper()} has no one left" if goal.of else "every enemy is out"
    elif goal.kind == "survive":
        met = bool(state.left(side)) and (state.turn >= int(goal.of) if goal.of else state.last_turn)
        how = f"still in the fight after turn {state.turn}"
    elif goal.kind == "hold-roofs":
        met = {unit.side for unit in state.fenrir() if unit.roof} == {side}
    elif goal.kind == "escort":
        met = not state.units[VEHICLE].out and state.units[VEHICLE].driven >= state.route
    elif goal.kind == "destroy":
        things = to_destroy(state, goal)
        met = all(thing.out for thing in things)
        how = f"{'every' if things[1:] else 'the'} {spoken(goal.of)} is destroyed"
    return how if met else ""


def ask_declarations(rules: Rules, state: State) -> Steps[list[str]]:
    """The sides whose task the players say is done."""
    roles = rules.scenarios[state.scenario].roles
    options = tuple(
        replace(option, detail=literal(roles[option.value].task))
        for option in side_options(state)
        if roles[option.value].aims_to("declared")
    )
    if not options:
        return []
    return picked((yield from Choice("declare", "Whose task is done?", options, NONE, many=True, noun="side")))


def judge(rules: Rules, state: State, declared: Collection[str] = ()) -> Verdict | None:
    """The result, if the turn were to end like this."""
    scenario = rules.scenarios[state.scenario]
    sides = [side.id for side in state.sides.values() if not side.conceded]
    winners: dict[str, str] = {}
    for side in sides:
        for way in scenario.roles[side].wins:
            if all(hows := [_achieved(state, side, goal, declared) for goal in read_goals(way)]):
                winners.setdefault(side, listed(hows))
    if len(winners) == 1:
        return Verdict(*winners.popitem())
    anyone = any(state.left(side) for side in sides)
    driving = VEHICLE in state.units and not state.units[VEHICLE].out
    awaits_the_limit = state.turns > 0 and scenario.at_limit.upper() in sides
    if winners or not (anyone or driving or awaits_the_limit):
        return Verdict(None, "several sides reached their goals together" if anyone else "no unit is left")
    if not state.last_turn:
        return None
    after = f"after turn {state.turn}"
    if scenario.at_limit.upper() in sides:
        late = "the vehicle has not arrived" if driving and state.units[VEHICLE].driven < state.route else "time is up"
        return Verdict(scenario.at_limit.upper(), f"{late} {after}")
    if not scenario.at_limit.startswith("most-"):
        return Verdict(None, f"nothing is settled {after}")
    roofs = scenario.at_limit == "most-on-roofs"
    counts = {side: sum(1 for unit in state.fenrir(side) if unit.roof or not roofs) for side in sides}
    leaders = [side for side, count in counts.items() if count == max(counts.values())]
    what = f"units {'on the roofs' if roofs else 'still in'} {after}"
    return Verdict(leaders[0], f"the most {what}") if len(leaders) == 1 else Verdict(None, f"equal {what}")


def concede(rules: Rules, state: State) -> Steps[None]:
    before = state
    state = yield from ending.concede(state)
    for side in state.sides.values():
        if not state.result and side.conceded and not before.sides[side.id].conceded:
            yield from Confirm(f"Take every unit of {side} off the table?")
            for unit in state.left(side.id):
                yield from alter(unit, withdrawn=True)
