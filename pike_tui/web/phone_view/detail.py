"""What a page asks for besides its view. None of it changes the match."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.engine.board_views import COMPASS
from pike_tui.services.play.session import MatchSession
from pike_tui.web.phone_view import roster
from pike_tui.web.phone_view.board import TappedSquare, tapped_square
from pike_tui.web.phone_view.menu import menu
from pike_tui.web.phone_view.sheet import damage_sheet
from pike_tui.web.phone_view.view import phone_view

_SLICES = 10
"""How many slices of work on unfinished odds one request may do. The tracker is held up meanwhile."""


class _Query(Struct, tag_field="what", tag=str.lower): ...


class Log(_Query): ...


class Odds(_Query): ...


class Sheet(_Query):
    unit: str


class Unit(_Query):
    unit: str


class Square(_Query):
    unit: str
    x: int
    y: int
    upstairs: bool | None = None
    facing: str = ""


def phone_detail(session: MatchSession, seat: str, query: Mapping[str, str]) -> object:
    """The reply to `GET detail?what=...`. Raises `PikeError` for a query that makes no sense."""
    try:
        asked = msgspec.convert(dict(query), Log | Odds | Sheet | Unit | Square, strict=False)
    except msgspec.ValidationError as error:
        raise PikeError(f"That asks for nothing known: {error}") from error
    view = session.view()
    if isinstance(asked, Log):
        return roster.log(view)
    if isinstance(asked, Odds):
        for _ in range(_SLICES):
            if session.forecasts.pending:
                session.forecasts.work()
        return phone_view(session, seat)
    if asked.unit not in view.side_of:
        raise PikeError("There is no such unit")
    if isinstance(asked, Sheet):
        return {"sheet": damage_sheet(session, asked.unit), "marks": session.legend().marks}
    if seat not in session.match.state.sides:
        raise PikeError("This link only watches")
    if isinstance(asked, Square):
        return _square(session, seat, asked)
    if view.side_of[asked.unit] != seat:
        raise PikeError("That unit is not yours")
    return menu(session, seat, asked.unit)


def _square(session: MatchSession, side: str, asked: Square) -> TappedSquare:
    board = session.board()
    if not (board and asked.x in range(board.view.wide) and asked.y in range(board.view.deep)):
        raise PikeError("That is not on the board")
    if asked.facing not in ("", *COMPASS):
        raise PikeError("There is no such facing")
    square = board.likelier_storey(asked.unit, (asked.x, asked.y))
    if asked.upstairs is not None and square.cell in board.cells_of("gangway"):
        square = square._replace(upstairs=asked.upstairs)
    return tapped_square(session, board, side, asked.unit, square, asked.facing)
