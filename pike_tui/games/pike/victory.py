"""Who has won, and conceding."""

from pike_tui.engine import ending
from pike_tui.engine.state import Result
from pike_tui.engine.steps import Confirm, Steps, alter
from pike_tui.games.pike.rules import Goal, Rules
from pike_tui.games.pike.state import VEHICLE, State

_HOW: dict[Goal, str] = {
    "eliminate": "every enemy is out",
    "hold-roofs": "alone on the roofs",
    "escort": "the vehicle has arrived",
    "destroy": "the vehicle is destroyed",
}


def roofs_decide(rules: Rules, state: State) -> bool:
    scenario = rules.scenarios[state.scenario]
    counted = scenario.at_limit == "most-on-roofs" and state.turn >= state.turns
    return counted or any(role.goal == "hold-roofs" for role in scenario.sides.values())


def _achieved(state: State, side: str, goal: Goal) -> bool:
    if goal == "eliminate":
        return all(unit.side == side for unit in state.fenrir())
    if goal == "hold-roofs":
        return {unit.side for unit in state.fenrir() if unit.roof} == {side}
    vehicle = state.units[VEHICLE]
    return vehicle.out if goal == "destroy" else not vehicle.out and vehicle.driven >= state.route


def judge(rules: Rules, state: State) -> Result | None:
    """The result, if the turn were to end like this."""
    scenario = rules.scenarios[state.scenario]
    goals = {side.id: scenario.roles[side.id].goal for side in state.sides.values() if not side.conceded}
    winners = [(side, goal) for side, goal in goals.items() if goal and _achieved(state, side, goal)]
    if len(winners) == 1:
        return Result(winners[0][0], _HOW[winners[0][1]])
    if winners:
        return Result(None, "several sides reached their goals together" if state.fenrir() else "no unit is left")
    if state.turn < state.turns:
        return None
    after = f"after turn {state.turn}"
    if scenario.at_limit in goals:
        late = "the vehicle has not arrived" if VEHICLE in state.units else "still in the fight"
        return Result(scenario.at_limit, f"{late} {after}")
    if not scenario.at_limit.startswith("most-"):
        return Result(None, f"nothing is settled {after}")
    roofs = scenario.at_limit == "most-on-roofs"
    counts = {side: sum(unit.roof or not roofs for unit in state.fenrir(side)) for side in goals}
    leaders = [side for side, count in counts.items() if count == max(counts.values())]
    what = f"units {'on the roofs' if roofs else 'still in'} {after}"
    return Result(leaders[0], f"the most {what}") if len(leaders) == 1 else Result(None, f"equal {what}")


def concede(rules: Rules, state: State) -> Steps[None]:
    before, state = state, (yield from ending.concede(state))
    for side in state.sides.values():
        if not state.result and side.conceded and not before.sides[side.id].conceded:
            yield from Confirm(f"Take every unit of {side} off the table?")
            for unit in state.fenrir(side.id):
                yield from alter(unit, withdrawn=True)
