"""The cursor on the board, and the keys that move it."""

from pike_tui.engine.board_views import COMPASS, Cell, Prospect, UnitReach
from pike_tui.services.play.board import Board

STOREY_KEY = "c"
_STRIDE = 5
_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_STEPS = _ARROWS | {f"shift+{key}": (x * _STRIDE, y * _STRIDE) for key, (x, y) in _ARROWS.items()}
_TURNS = {"[": -1, "]": 1}


def click_key(cell: Cell, *, other_storey: bool = False) -> str:
    return f"{'other' if other_storey else 'square'}:{cell[0]},{cell[1]}"


def is_click(key: str) -> bool:
    return key.startswith(("square:", "other:"))


class BoardCursor:
    """A new cursor is made whenever the board or the chosen unit changes."""

    def __init__(self, board: Board, unit: str) -> None:
        self.board, self.unit = board, unit
        self.reach: UnitReach = board.reach(unit)
        self.square = self.reach.start
        self.facing = ""
        """Empty until a key turns the unit."""
        self.moved = False

    @property
    def prospect(self) -> Prospect:
        return self.board.prospect(self.unit, self.square, self.facing)

    @property
    def on_gangway(self) -> bool:
        return self.square.cell in self.board.cells_of("gangway")

    @property
    def is_on_unit(self) -> bool:
        """Whether the cursor is on the chosen unit."""
        return any(unit.id == self.unit and unit.at == self.square for unit in self.board.view.units)

    def unit_clicked(self, key: str) -> str:
        """The unit or gangway on the square that a key clicks, if any."""
        if not (is_click(key) and self.press(key)):
            return ""
        return self.board.unit_at(self.square)

    def point_at(self, cell: Cell) -> None:
        view = self.board.view
        cell = min(max(cell[0], 0), view.wide - 1), min(max(cell[1], 0), view.deep - 1)
        if cell != self.square.cell:
            self.square, self.facing, self.moved = self.board.likelier_storey(self.unit, cell), "", True

    def press(self, key: str) -> bool:
        """Returns whether the key was used. A click only moves the cursor: acting on the square is up to the caller."""
        if key in _STEPS:
            self.point_at((self.square.x + _STEPS[key][0], self.square.y + _STEPS[key][1]))
        elif key in _TURNS and self.reach.targets:
            targets = self.reach.targets
            at = targets.index(self.square) + _TURNS[key] if self.square in targets else 0
            self.square = targets[at % len(targets)]
        elif key in _TURNS:
            if facing := self.facing or self.prospect.facing:
                self.facing = COMPASS[(COMPASS.index(facing) + _TURNS[key]) % len(COMPASS)]
        elif key == STOREY_KEY:
            self._change_storey()
        elif is_click(key):
            x, y = key.partition(":")[2].split(",")
            self.point_at((int(x), int(y)))
            if key.startswith("other:"):
                self._change_storey()
        else:
            return False
        return True

    def _change_storey(self) -> None:
        if self.on_gangway:
            self.square = self.square._replace(upstairs=not self.square.upstairs)
