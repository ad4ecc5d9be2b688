"""A layout while it is edited: the cursor, the piece in hand, and the steps to undo."""

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.pike.board.editing import pieces_at, replaced, without
from pike_tui.games.pike.board.layout import Area, Cell, Layout
from pike_tui.games.pike.board.pieces import ONE_SQUARE, ListedPiece, with_piece
from pike_tui.games.pike.board.squares import point

_FIRST_SIZES = {"building": (2, 2), "roof": (3, 3), "wall": (2, 1), "start": (3, 2)}


class LayoutDraft:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.cursor: Cell = (layout.wide // 2, layout.deep // 2)
        self.held: ListedPiece | None = None
        self.lifted: ListedPiece | None = None
        """The piece in hand as it lay on the table, unless it is a new one."""
        self._depth = 0
        self._undone: list[Layout] = []
        self._done: list[Layout] = []

    @property
    def chosen(self) -> ListedPiece | None:
        """The piece under the cursor."""
        here = pieces_at(self.layout, self.cursor)
        return here[self._depth % len(here)] if here else None

    def choose_next(self) -> None:
        """Where pieces lie over one another."""
        self._depth += 1

    def go_to(self, cell: Cell) -> None:
        """The piece in hand comes along, as far as the table's edge."""
        area = self.held.area if self.held else Area(*self.cursor)
        x = max(0, min(area.x + cell[0] - self.cursor[0], self.layout.wide - area.wide))
        y = max(0, min(area.y + cell[1] - self.cursor[1], self.layout.deep - area.deep))
        if (x, y) != (area.x, area.y):
            self.cursor, self._depth = (self.cursor[0] + x - area.x, self.cursor[1] + y - area.y), 0
        if self.held:
            self.held = self.held._replace(area=replace(area, x=x, y=y))

    def take_new(self, kind: str, side: str = "") -> None:
        self.lifted, self.held = None, ListedPiece(kind, Area(*self.cursor), side)
        if kind in _FIRST_SIZES:
            self.resize(*_FIRST_SIZES[kind])

    def lift(self) -> ListedPiece:
        """Take the chosen piece in hand, unless one is there already."""
        if not self.held:
            self.held = self.lifted = self._needed()
        return self.held

    def _needed(self) -> ListedPiece:
        if not (piece := self.chosen):
            raise PikeError(f"There is no piece at {point(self.cursor)}. A digit adds one")
        return piece

    def resize(self, wide: int, deep: int) -> None:
        """Its top left corner stays where it is."""
        if (kind := (self.held or self._needed()).kind) in ONE_SQUARE:
            raise PikeError(f"Each {kind} piece is one square")
        piece = self.lift()
        x, y = self.cursor = piece.area.x, piece.area.y
        wide, deep = max(1, min(wide, self.layout.wide - x)), max(1, min(deep, self.layout.deep - y))
        self.held = piece._replace(area=Area(x, y, wide, deep))

    def stretch(self, across: int, down: int) -> None:
        area = (self.held or self._needed()).area
        self.resize(area.wide + across, area.deep + down)

    def _with_held(self) -> Layout:
        if not self.held or self.held == self.lifted:
            return self.layout
        return replaced(self.layout, self.lifted, self.held) if self.lifted else with_piece(self.layout, self.held)

    @property
    def objection(self) -> str:
        """Why the piece in hand cannot go where it is."""
        try:
            self._with_held()
        except PikeError as error:
            return str(error)
        return ""

    def put_down(self) -> None:
        self.change_to(self._with_held())

    def let_go(self) -> None:
        self.held = self.lifted = None

    def delete(self) -> None:
        if self.held and not self.lifted:
            self.let_go()
        else:
            self.change_to(without(self.layout, self.lifted or self._needed()))

    def change_to(self, layout: Layout) -> None:
        if layout != self.layout:
            self._done.append(self.layout)
            self._undone.clear()
        self._show(layout)

    def undo(self) -> None:
        if self.held:
            self.let_go()
        elif self._done:
            self._undone.append(self.layout)
            self._show(self._done.pop())
        else:
            raise PikeError("There is nothing to undo")

    def redo(self) -> None:
        if not self._undone:
            raise PikeError("There is nothing to redo")
        self._done.append(self.layout)
        self._show(self._undone.pop())

    def _show(self, layout: Layout) -> None:
        self.layout, self._depth = layout, 0
        self.let_go()
        self.cursor = (min(self.cursor[0], layout.wide - 1), min(self.cursor[1], layout.deep - 1))
