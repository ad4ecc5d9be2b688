"""How lucky each side's dice were."""

from math import sqrt
from statistics import fmean

from pike_tui.engine.events import Luck
from pike_tui.engine.match import Match
from pike_tui.reports.document import Tile
from pike_tui.reports.render.layout import wrap

METHOD = "Dice: the mean percentile of a side's rolls, each ranked by what its roller wanted; 50 is par."

_FEWEST = 5
_SPREAD = 100 / sqrt(12)
"""The standard deviation of one fair roll's percentile, near enough."""


def percentiles(match: Match) -> dict[str, list[int]]:
    """Each side's rolls as percentiles. Only a roll that can go well or badly for its roller has one."""
    state, found = match.state, dict[str, list[int]]()
    for _, event in match.events():
        if isinstance(event, Luck):
            side = state.units[event.by].side if event.by in state.units else event.by
            found.setdefault(side, []).append(event.percentile)
    return {side: found[side] for side in state.sides if side in found}


def verdict(rolls: list[int]) -> str:
    """Lucky is over one standard error from par, and very lucky over two, so a short run needs more to count."""
    if len(rolls) < _FEWEST:
        return "too few to judge"
    errors = (fmean(rolls) - 50) * sqrt(len(rolls)) / _SPREAD
    if abs(errors) <= 1:
        return "about par"
    luck = "lucky" if errors > 0 else "unlucky"
    return f"very {luck}" if abs(errors) > 2 else luck


def dice_tiles(match: Match) -> list[Tile]:
    tiles = []
    for side, rolls in percentiles(match).items():
        name, *rest = wrap(match.state.sides[side].name, 24)
        tiles.append(Tile(f"Dice: {name}{'…' if rest else ''}", f"{fmean(rolls):.0f}%, {verdict(rolls)}"))
    return tiles
