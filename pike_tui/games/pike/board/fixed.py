"""A layout that a scenario or a player supplies: reading it, fitting it to a match, and what it lacks."""

from collections.abc import Iterator

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import counted, quoted
from pike_tui.engine.notation.lines import on_line, read_line
from pike_tui.games.pike.board.layout import CELL, Cell, Layout, beside
from pike_tui.games.pike.board.pieces import (
    SMALLEST_BOARD,
    ListedPiece,
    completed,
    from_pieces,
    pieces_of,
    read_piece,
    read_size,
    with_piece,
)
from pike_tui.games.pike.board.squares import point
from pike_tui.games.pike.ruleset.scenarios import SIDES, Scenario
from pike_tui.games.pike.ruleset.shape import Rules


def typed_piece(text: str, sides: str = SIDES) -> ListedPiece:
    """The words of a `piece` line, with or without the first."""
    line = read_line(f"piece {text.strip().lower().removeprefix('piece ')}")
    assert line
    return read_piece(line, list(sides))


def scenario_layout(scenario: Scenario) -> Layout:
    layout = from_pieces(scenario.table[0] // CELL, scenario.table[1] // CELL, [])
    for number, text in enumerate(scenario.pieces, 1):
        with errors_at(f"piece {number}, {quoted(text)}"):
            layout = with_piece(layout, typed_piece(text, "".join(scenario.roles)))
    return layout


def check_fixed_layouts(rules: Rules) -> None:
    for name, scenario in rules.scenarios.items():
        if scenario.pieces:
            with errors_at(f"scenarios.{name}.pieces"):
                fitted(scenario_layout(scenario), scenario, len(scenario.sides))


def layout_in(text: str) -> Layout:
    """From a file of `board` and `piece` lines. Other lines are passed over, so an exported match will do."""
    layout = None
    for number, written in enumerate(text.splitlines(), 1):
        with on_line(number):
            if not (line := read_line(written, number)):
                continue
            if line.verb in ("board", "map"):
                if layout or len(line.words) != 1 or line.options:
                    raise PikeError("A layout has one line such as board 150x90, with no seed, and then its pieces")
                layout = from_pieces(*read_size(line.words[0], "the board", SMALLEST_BOARD), [])
            elif line.verb == "piece":
                if not layout:
                    raise PikeError("A piece comes after a line such as: board 150x90")
                layout = with_piece(layout, read_piece(line, list(SIDES)))
    if not layout:
        raise PikeError("It has no layout, which starts with a line such as: board 150x90")
    return layout


def fitted(layout: Layout, scenario: Scenario, sides: int, route: int = 0) -> Layout:
    """Without the marks that this match has no use for, and with a route and objects if it needs them."""
    route = (route or scenario.route) if scenario.route else 0
    objects = sum(thing.count for thing in scenario.objects.values())
    room = {"station": sides, "object": objects, "route": len(layout.route) if route else 0}
    kept: list[ListedPiece] = []
    for piece in pieces_of(layout):
        if piece.kind in room:
            room[piece.kind] -= 1
        if room.get(piece.kind, 0) >= 0 and piece.side in ("", *SIDES[:sides]):
            kept.append(piece)
    return completed(from_pieces(layout.wide, layout.deep, kept), route, objects)


def shortcomings(layout: Layout, scenario: Scenario, sides: int, team: int) -> Iterator[str]:
    """What would spoil a match without stopping it. `team` is the size of a whole team."""
    if len(layout.stations) < sides:
        yield f"There is no station S{len(layout.stations) + 1}: each of {counted(sides, 'side')} needs one."
    roofs = {cell for roof in layout.of("roof") for cell in roof.cells()}
    tops = {near for ramp in layout.of("ramp") for cell in ramp.cells() for near in beside(cell)} & roofs
    reached = _joined(tops, layout.upstairs)
    for piece in layout.pieces:
        corner = piece.area.x, piece.area.y
        if piece.kind in ("roof", "gangway") and corner not in reached:
            yield f"No ramp leads to the {piece.kind} at {point(corner)}."
        if piece.kind == "ramp" and roofs.isdisjoint(near for cell in piece.area.cells() for near in beside(cell)):
            yield f"The ramp at {point(corner)} is beside no roof."
    for side, role in list(scenario.roles.items())[:sides]:
        if not roofs and role.aims_to("hold-roofs"):
            yield f"Side {side} wins on the roofs, and there are none."
        start = {cell for area in layout.starts.get(side, ()) for cell in area.cells()}
        room = sum(1 for cell in start if layout.walkable(cell) or (scenario.roof_start and cell in roofs))
        if start and room < role.size(team):
            yield f"Side {side} has {counted(room, 'square')} to start on, for {role.size(team)} units."


def _joined(starts: set[Cell], floor: frozenset[Cell]) -> set[Cell]:
    reached, edge = set(starts), starts
    while edge:
        edge = {near for cell in edge for near in beside(cell) if near in floor} - reached
        reached |= edge
    return reached
