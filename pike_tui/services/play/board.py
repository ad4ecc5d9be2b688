"""A match's board at one place in its journal, as clients see it."""

from dataclasses import replace
from functools import lru_cache

from pike_tui.engine.board_views import BoardView, BoardViews, Prospect, Square, Trace, UnitReach
from pike_tui.engine.match import Match


class Board:
    """Asking changes nothing, and answers are kept."""

    def __init__(self, views: BoardViews, match: Match, played: int, view: BoardView) -> None:
        self._views, self._rules, self._state = views, match.rules, match.states[played]
        self.played = played
        self.view = replace(view, last=self._last_trace(match))
        self.reach = lru_cache(maxsize=None)(self._reach)
        self.prospect = lru_cache(maxsize=256)(self._prospect)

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
