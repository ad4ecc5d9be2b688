"""The veteran finishes off the weakest enemy first."""

from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.games.pike.positions import Positions
from pike_tui.games.pike.state import Unit


class Veteran(Rookie):
    def _targets(self, positions: Positions, unit: Unit) -> list[Unit]:
        return sorted(super()._targets(positions, unit), key=lambda other: (other.piloted, other.hits))
