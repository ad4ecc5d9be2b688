"""The board for a page: what is on it, where a unit can go, and what it would do about a tapped square."""

from msgspec import Struct

from pike_tui.engine.board_views import COMPASS, WHERE, BoardView, Cell, Prospect, Shot, Square, Trace
from pike_tui.engine.events import mention
from pike_tui.services.play import commands
from pike_tui.services.play.board import Board
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.web.phone_view.buttons import Button, allowed
from pike_tui.web.phone_view.text import Text, advice, capital, named


class BoardPicture(Struct, frozen=True):
    view: BoardView
    aim: Trace | None
    """The line of the attack under way."""


class Reach(Struct, frozen=True):
    squares: list[Cell]
    targets: list[Cell]
    start: Cell


class TappedSquare(Struct, frozen=True):
    """What a square offers. Nothing happens until `button` is tapped too, so tapping the wrong square is harmless."""

    square: Square
    text: Text
    button: Button | None = None
    comes_first: bool = False
    """The button only finishes an earlier phase, so the square is still wanted afterwards."""
    chooses: str = ""
    """The side's own unit there, which the tap chooses."""
    trace: Trace | None = None
    facing: str = ""
    turns: tuple[str, ...] = ()
    """The facings to its left and to its right."""
    other_storey: str = ""
    shots: list[Text] = []
    threats: list[Text] = []


def board_picture(session: MatchSession) -> BoardPicture | None:
    view = session.view()
    if not (board := session.board()):
        return None
    words = view.under_way.action.words if view.under_way and not view.amending else {}
    unit, target = (words.get(word, "").upper() for word in ("unit", "target"))
    return BoardPicture(board.view, board.aim(unit, target) if {unit, target} <= view.side_of.keys() else None)


def reach_of(board: Board, unit: str) -> Reach:
    reach = board.reach(unit)
    squares = [] if reach.anywhere else sorted({square.cell for square in reach.squares})
    return Reach(squares, [square.cell for square in reach.targets], reach.start.cell)


def tapped_square(
    session: MatchSession, board: Board, side: str, unit: str, square: Square, facing: str = ""
) -> TappedSquare:
    view, prospect = session.view(), board.prospect(unit, square, facing)
    if view.busy and view.under_way and view.under_way.question.name != WHERE:
        return _as_a_target(session, board, side, square)
    at = COMPASS.index(facing or prospect.facing) if facing or prospect.facing else None
    other_storey = ""
    if square.cell in board.cells_of("gangway"):
        other_storey = "Go under the gangway" if square.upstairs else "Go on the gangway"
    return TappedSquare(
        square=square,
        text=named(prospect.text, view),
        button=_button(session, side, prospect),
        comes_first=bool(prospect.first) and not view.busy,
        chooses=prospect.chooses if view.side_of.get(prospect.chooses) == side and not view.busy else "",
        trace=prospect.trace,
        facing=prospect.facing,
        turns=() if at is None else (COMPASS[at - 1], COMPASS[(at + 1) % len(COMPASS)]),
        other_storey=other_storey,
        shots=_chances(prospect.shots, view) if prospect.facing else [],
        threats=_chances(prospect.threats, view) if prospect.facing else [],
    )


def _button(session: MatchSession, side: str, prospect: Prospect) -> Button | None:
    view, action = session.view(), prospect.action
    if not action:
        return None
    target = action.words.get("target")
    label = named(capital(prospect.label) + (f": {mention(target)}" if target else ""), view)
    if view.busy:
        if WHERE not in action.words:
            return None
        if not prospect.facing:
            return Button(label, why_not=advice(prospect.why_not, view))
        return allowed(session, side, Button(label, commands.AnswerTogether(action.words), usual=True))
    if prospect.first:
        label = [(f"Finish {view.overview.phase}, to {prospect.label}", "")]
    elif prospect.why_not:
        return Button(label, why_not=advice(prospect.why_not, view))
    return allowed(session, side, Button(label, commands.Start(prospect.first or action), usual=True))


def _as_a_target(session: MatchSession, board: Board, side: str, square: Square) -> TappedSquare:
    """While a question lists units, a tap on one of them is that answer."""
    view = session.view()
    assert view.under_way
    there = board.unit_at(square)
    option = next((each for each in view.under_way.question.options if there and each.value == there), None)
    if not option or view.under_way.question.many:
        return TappedSquare(square, [])
    label = named(option.label, view)
    if option.why_not:
        return TappedSquare(square, [], Button(label, why_not=advice(option.why_not, view)))
    button = allowed(session, side, Button(label, commands.Answer(option.value), usual=True))
    attacker = view.under_way.action.words.get("unit", "").upper()
    return TappedSquare(square, [], button, trace=board.aim(attacker, there) if attacker in view.side_of else None)


def _chances(shots: tuple[Shot, ...], view: MatchView) -> list[Text]:
    return [named(f"{mention(shot.other)} {shot.chance}{' (wall)' if shot.cover else ''}", view) for shot in shots]
