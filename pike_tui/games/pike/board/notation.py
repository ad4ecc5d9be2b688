"""The `board`, `map` and `piece` lines of a script."""

from collections.abc import Sequence

from pike_tui.common.errors import PikeError
from pike_tui.engine.notation.lines import Line, on_line
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.board.pieces import (
    SMALLEST_BOARD,
    from_pieces,
    pieces_of,
    read_piece,
    read_size,
    with_piece,
)
from pike_tui.games.pike.board.typed import read_seed
from pike_tui.games.pike.ruleset.shape import Rules

BOARD_VERBS = ("board", "map")
"""`board` plays on the layout. `map` only keeps it, for a match at a real table."""


def read_layout(rules: Rules, lines: Sequence[Line], scenario: str, sides: Sequence[str], route: int) -> Layout | None:
    layout = None
    for line in lines:
        with on_line(line.number):
            if line.verb in BOARD_VERBS:
                if layout:
                    raise PikeError("The board is already set")
                layout = _read_board(rules, line, scenario, len(sides), route)
            elif line.verb == "piece":
                if not layout:
                    raise PikeError("A piece comes after a line such as: board 150x90")
                layout = with_piece(layout, read_piece(line, sides))
    return layout


def _read_board(rules: Rules, line: Line, scenario: str, sides: int, route: int) -> Layout:
    if len(line.words) > 1 or set(line.options) - {"seed"} or not (line.words or line.options):
        raise PikeError(f"Write: {line.verb} ACROSSxDOWN, in cm, or {line.verb} seed=N for a generated map")
    size = read_size(line.words[0], "the board", SMALLEST_BOARD) if line.words else None
    if size and not line.options:
        return from_pieces(*size, [])
    table = (size[0] * CELL, size[1] * CELL) if size else None
    return lay_out(rules, scenario, read_seed(line.options["seed"]), table, sides=sides, route=route)


def write_layout(layout: Layout, *, on_board: bool) -> list[str]:
    """Every piece and never a seed, so that a script outlives any change to how maps are generated."""
    first = f"{'board' if on_board else 'map'} {layout.wide * CELL}x{layout.deep * CELL}"
    return [first, *(f"piece {piece}" for piece in pieces_of(layout))]
