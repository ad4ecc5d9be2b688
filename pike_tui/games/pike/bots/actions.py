"""Actions and answers that every level of bot gives alike."""

from pike_tui.engine.actions import Action
from pike_tui.engine.steps import NONE, Choice
from pike_tui.games.bots import BotAction
from pike_tui.games.pike.board.squares import Spot, point
from pike_tui.games.pike.positions import Positions
from pike_tui.games.pike.rules.on_board.placing import starting_squares, unplaced, why_not_start
from pike_tui.games.pike.state import VEHICLE, State, Unit


def square_action(verb: str, unit: Unit, end: Spot, facing: str) -> Action:
    words = {"unit": unit.id, "to": point(end.cell), "face": facing}
    return Action(verb, words | {"storey": "roof"} if end.upstairs else words)


def to_place(positions: Positions, side: str) -> tuple[Unit | None, list[Spot]]:
    """The side's next unit, and where it may start."""
    unit = next(iter(unplaced(positions.state, side)), None)
    if not unit:
        return None, []
    if not (areas := positions.layout.starts.get(side)):
        return unit, starting_squares(positions, unit)
    # Asking only about the squares of its own area is much quicker.
    inside = (Spot(*cell, upstairs) for area in areas for cell in area.cells() for upstairs in (False, True))
    free = (spot for spot in inside if spot in positions.floor.spots and spot not in positions.holders)
    return unit, [spot for spot in free if not why_not_start(positions, unit, spot)]


def drive_on(state: State, side: str) -> BotAction | None:
    vehicle = state.units.get(VEHICLE)
    if vehicle and vehicle.side == side and not (vehicle.out or vehicle.moved) and vehicle.driven < state.route:
        return BotAction(Action("drive"), "on along the route")
    return None


def shielder(state: State, question: Choice) -> str:
    """The escort with the most Hits, of those who can shield the vehicle."""
    escorts = [state.units[option.value] for option in question.open if option.value != NONE]
    return max(escorts, key=lambda unit: unit.hits).id if escorts else NONE
