"""A match's board at one place in its journal, as clients see it."""

from functools import lru_cache

from msgspec.structs import replace

from pike_tui.engine.board_views import BoardView, BoardViews, Cell, Prospect, Square, Trace, UnitReach
from pike_tui.engine.match import Match


class Board:
    """Asking changes nothing, and answers are kept."""

    def __init__(self, views: BoardViews, match: Match, played: int, view: BoardView) -> None:
        self._views, self._rules, self._state = views, match.rules, match.states[played]
        self.played = played
        self.view = replace(view, last=self._last_trace(match))
        self.cells_of = lru_cache(maxsize=None)(self._cells_of)
        self.reach = lru_cache(maxsize=None)(self._reach)
        self.prospect = lru_cache(maxsize=256)(self._prospect)

    def _cells_of(self, kind: str) -> set[Cell]:
        return {cell for piece in self.view.pieces if piece.kind == kind for cell in piece.cells}

    def unit_at(self, square: Square) -> str:
        """The unit or gangway there, if any."""
        view = self.view
        gangways = (piece.label for piece in view.pieces if piece.kind == "gangway" and square.cell in piece.cells)
        return next((unit.id for unit in view.units if unit.at == square), "") or next(gangways, "")

    def likelier_storey(self, unit: str, cell: Cell) -> Square:
        """On a gangway: the one that has a unit, or that `unit` can reach, or else its own."""
        if cell not in self.cells_of("gangway"):
            return Square(*cell, cell in self.cells_of("roof"))
        taken = {each.at for each in self.view.units}
        upstairs = any(each.at.upstairs for each in self.view.units if each.id == unit)
        both = Square(*cell, upstairs), Square(*cell, not upstairs)
        return max(both, key=lambda square: (square in self.reach(unit).squares, square in taken))

    def _reach(self, unit: str) -> UnitReach:
        return self._views.reach(self._rules, self._state, unit)

    def _prospect(self, unit: str, square: Square, facing: str = "") -> Prospect:
        return self._views.prospect(self._rules, self._state, unit, square, facing)

    def aim(self, unit: str, target: str) -> Trace | None:
        return self._views.aim(self._rules, self._state, unit, target)

    def _last_trace(self, match: Match) -> Trace | None:
        """Passing the go leaves it in view for the next side."""
        for at in reversed(range(self.played)):
            action = match.entries[at].action
            if match.states[at].turn != self._state.turn:
                break
            if not match.game.verbs[action.verb].moves_play_on:
                return self._views.trace(self._rules, match.states[at], action, match.states[at + 1])
        return None


def board_after(match: Match, played: int) -> Board | None:
    """After the first `played` actions. None if the match is not on a board."""
    views = match.game.board_views
    view = views.board(match.rules, match.states[played]) if views else None
    return Board(views, match, played, view) if views and view else None
