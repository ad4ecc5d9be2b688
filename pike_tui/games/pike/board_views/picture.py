"""The pieces and units on the board, and the lines that actions draw across it."""

from pike_tui.engine.actions import Action
from pike_tui.engine.board_views import BoardPiece, BoardUnit, BoardView, Square, Trace
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.board.sight import line_to
from pike_tui.games.pike.board.squares import Spot
from pike_tui.games.pike.positions import Positions, positions_in, spot_of
from pike_tui.games.pike.rules.on_board.moving import reach_of, the_board
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import VEHICLE, State


def board(rules: Rules, state: State) -> BoardView | None:
    if not (positions := positions_in(rules, state)):
        return None
    layout = positions.layout
    fallen = {unit.id for unit in state.units.values() if unit.kind == "gangway" and unit.out}
    pieces = [p for p in _pieces(layout, {s.id: s.station for s in state.sides.values()}) if p.label not in fallen]
    units = tuple(
        BoardUnit(
            unit.id,
            unit.side,
            Square(*spot),
            "" if unit.kind == "object" else unit.facing,
            unit.hits,
            unit.max_hits,
            unit.prone,
            bool(state.adversaries(unit)),
        )
        for spot, unit in positions.holders.items()
    )
    return BoardView(layout.wide, layout.deep, (*([] if state.turn else _starts(layout)), *pieces), units)


def _starts(layout: Layout) -> list[BoardPiece]:
    return [
        BoardPiece("start", tuple(cell for area in areas for cell in area.cells()), sides=side)
        for side, areas in layout.starts.items()
    ]


def _pieces(layout: Layout, markers: dict[str, int]) -> list[BoardPiece]:
    """Each lies over those before it."""
    pieces = [BoardPiece("route", layout.route)]
    pieces += [BoardPiece(piece.kind, tuple(piece.area.cells())) for piece in layout.pieces if piece.kind != "gangway"]
    pieces += [BoardPiece("gangway", tuple(area.cells()), f"G{n}") for n, area in enumerate(layout.of("gangway"), 1)]
    for number, cell in enumerate(layout.stations, 1):
        sides = "".join(side for side, station in markers.items() if station == number)
        pieces.append(BoardPiece("station", (cell,), str(number), sides))
    return pieces


def path_trace(path: list[Spot]) -> Trace:
    return Trace("path", tuple(spot.cell for spot in path))


def shot_trace(positions: Positions, unit: str, target: str) -> Trace | None:
    shooter = positions.state.units[unit]
    end = positions.aim_point(shooter, positions.state.units[target]) if shooter.on_board else None
    if not end:
        return None
    start = spot_of(shooter)
    between = ((start.x + x, start.y + y) for x, y in line_to(end.x - start.x, end.y - start.y).through)
    blocker = positions.sight.blocker(start, end)
    return Trace("shot", (start.cell, *between, end.cell), blocker[1] if blocker else None)


def aim(rules: Rules, state: State, unit: str, target: str) -> Trace | None:
    return shot_trace(the_board(rules, state), unit, target)


def trace(rules: Rules, before: State, action: Action, after: State) -> Trace | None:
    unit, target = (action.words.get(word, "").upper() for word in ("unit", "target"))
    if unit in before.units and target in before.units:
        return aim(rules, before, unit, target)
    if action.verb == "drive" and before.layout:
        start, end = (state.units[VEHICLE].driven // CELL for state in (before, after))
        return Trace("path", before.layout.route[start : end + 1])
    if action.verb != "move" or not (before.units[unit].on_board and after.units[unit].on_board):
        return None
    was, now = before.units[unit], after.units[unit]
    way = reach_of(the_board(rules, before), was).way_to(spot_of(now), now.facing)
    # A move that was overruled has no path.
    return path_trace(way[1].path if way else [spot_of(was), spot_of(now)])
