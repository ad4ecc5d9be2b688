"""Actions and answers that every level of bot gives alike."""

from pike_tui.engine.actions import Action
from pike_tui.engine.steps import NONE, Choice, Confirm, Question
from pike_tui.games.bots import BotAction
from pike_tui.games.pike.board.squares import Spot, point
from pike_tui.games.pike.positions import Positions
from pike_tui.games.pike.rules.on_board.placing import starting_squares, unplaced
from pike_tui.games.pike.state import VEHICLE, State, Unit


def square_action(verb: str, unit: Unit, end: Spot, facing: str) -> Action:
    words = {"unit": unit.id, "to": point(end.cell), "face": facing}
    return Action(verb, words | {"storey": "roof"} if end.upstairs else words)


def to_place(positions: Positions, side: str) -> tuple[Unit | None, list[Spot]]:
    """The side's next unit, and where it may start."""
    unit = next(iter(unplaced(positions.state, side)), None)
    return unit, starting_squares(positions, unit) if unit else []


def drive_on(state: State, side: str) -> BotAction | None:
    vehicle = state.units.get(VEHICLE)
    if vehicle and vehicle.side == side and not (vehicle.out or vehicle.moved) and vehicle.driven < state.route:
        return BotAction(Action("drive"), "on along the route")
    return None


def shielder(state: State, question: Choice) -> str:
    """The escort with the most Hits, of those who can shield the vehicle."""
    escorts = [state.units[option.value] for option in question.open if option.value != NONE]
    return max(escorts, key=lambda unit: unit.hits).id if escorts else NONE


def plain_answer(question: Question) -> str:
    if isinstance(question, Confirm):
        return "yes"
    default = getattr(question, "default", None)
    return question.open[0].value if default is None and isinstance(question, Choice) else str(default)
