"""Lines of fire between squares, kept for each layout so that weighing a square is a few look-ups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from typing import TypeVar

from pike_tui.engine.match_caches import until_match_closes
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.board.sight import Sight
from pike_tui.games.pike.board.squares import Spot, cm_apart

K = TypeVar("K")
V = TypeVar("V")


class LazyTable(dict[K, V]):
    """Works each entry out when it is first wanted."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


@dataclass(frozen=True, eq=False, slots=True)
class LineOfFire:
    """Between an enemy and a square on which a bot's unit might stand."""

    cm: int
    """Rounded up to whole squares."""
    seen: bool
    own_wall: bool
    enemy_wall: bool


_line = cache(LineOfFire)


@until_match_closes
@lru_cache(maxsize=1024)
def lines_from(sight: Sight, enemy: Spot) -> LazyTable[Spot, LineOfFire]:
    def line(spot: Spot) -> LineOfFire:
        cm = ceil(cm_apart(enemy, spot) / CELL) * CELL
        if not sight.sees(enemy, spot):
            return _line(cm, False, False, False)
        return _line(cm, True, sight.behind_wall(spot, enemy), sight.behind_wall(enemy, spot))

    return LazyTable(line)
