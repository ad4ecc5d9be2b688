"""Changing a layout a piece at a time. Each change gives a new layout, or raises `PikeError` with the reason."""

from msgspec.structs import replace

from pike_tui.games.pike.board.layout import Cell, Layout
from pike_tui.games.pike.board.pieces import ListedPiece, check_layout, from_pieces, pieces_of, with_piece

_FROM_THE_TOP = ("station", "object", "route", "gangway", "ramp", "wall", "rubble", "roof", "building", "start")


def pieces_at(layout: Layout, cell: Cell) -> list[ListedPiece]:
    here = (piece for piece in pieces_of(layout) if piece.area.holds(cell))
    return sorted(here, key=lambda piece: _FROM_THE_TOP.index(piece.kind))


def without(layout: Layout, piece: ListedPiece) -> Layout:
    """A route is cut short at that square, since it can have no gap."""
    if piece.kind == "route":
        return replace(layout, seed=None, route=layout.route[: layout.route.index((piece.area.x, piece.area.y))])
    pieces = pieces_of(layout)
    pieces.remove(piece)
    return from_pieces(layout.wide, layout.deep, pieces)


def replaced(layout: Layout, old: ListedPiece, new: ListedPiece) -> Layout:
    """A gangway or a station keeps its number. A route moves as a whole."""
    if old.kind != new.kind:
        return with_piece(without(layout, old), new)
    pieces = pieces_of(layout)
    if old.kind == "route":
        across, down = new.area.x - old.area.x, new.area.y - old.area.y
        layout = replace(layout, route=())
        for step in (piece for piece in pieces if piece.kind == "route"):
            area = replace(step.area, x=step.area.x + across, y=step.area.y + down)
            layout = with_piece(layout, step._replace(area=area))
        return layout
    with_piece(without(layout, old), new)
    pieces[pieces.index(old)] = new
    return from_pieces(layout.wide, layout.deep, pieces)


def on_table(layout: Layout, wide: int, deep: int) -> Layout:
    """The same pieces on a table of another size, in squares."""
    resized = from_pieces(wide, deep, pieces_of(layout))
    check_layout(resized)
    return resized


def cleared(layout: Layout) -> Layout:
    """Without its scenery. Stations and the other marks stay."""
    return replace(layout, seed=None, pieces=())
