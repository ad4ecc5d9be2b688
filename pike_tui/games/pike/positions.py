"""What the board knows of a match at one moment. The rules ask this in place of the players."""

from functools import lru_cache

from pike_tui.games.pike.board.floor import Reach, floor_of
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.board.sight import sight_on
from pike_tui.games.pike.board.squares import Spot, cm_apart, in_arc, nearest, point
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit


@lru_cache(maxsize=256)
def spot_of(unit: Unit) -> Spot:
    assert unit.at
    return Spot(*unit.at, unit.roof)


class Positions:
    def __init__(self, rules: Rules, state: State, layout: Layout) -> None:
        self.rules, self.state, self.layout = rules, state, layout
        fallen = frozenset([int(unit.id[1:]) for unit in state.units.values() if unit.kind == "gangway" and unit.out])
        self.floor, self.sight = floor_of(rules, layout, fallen), sight_on(layout)
        self._reaches: dict[tuple[Unit, int], Reach] = {}
        self.standing = [unit for unit in state.units.values() if unit.on_board]
        self.holders = {spot_of(unit): unit for unit in self.standing if not unit.displaced}

    def nearest_free_ground(self, to: Spot) -> Spot | None:
        return nearest(to, (spot for spot in self.floor.ground if spot not in self.holders))

    def why_no_room(self, unit: Unit, spot: Spot) -> str:
        """Why the unit could not stand there, whatever was overruled."""
        where = point(spot.cell)
        if not self.layout.holds(spot.cell):
            return f"{where} is off the board, which is {self.layout.wide * CELL} x {self.layout.deep * CELL} cm"
        if spot not in self.floor.spots:
            return f"There is no roof or gangway at {where}" if spot.upstairs else f"{where} is inside a building"
        holder = self.holders.get(spot, unit)
        return "" if holder.id == unit.id else f"{where} is taken by {holder}"

    def squares_of(self, unit: Unit) -> list[Spot]:
        """A gangway has several, and a unit that is off the board has none."""
        if unit.kind == "gangway" and not unit.out:
            return [Spot(*cell, True) for cell in self.layout.of("gangway")[int(unit.id[1:]) - 1].cells()]
        return [spot_of(unit)] if unit.on_board else []

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return [other for other in self.holders.values() if other.opposes(unit)]

    def nearest_enemy(self, unit: Unit, start: Spot | None = None) -> Unit | None:
        spot = nearest(start or spot_of(unit), [spot for spot, other in self.holders.items() if other.opposes(unit)])
        return self.holders[spot] if spot else None

    def cm_between(self, first: Unit, second: Unit) -> float:
        return cm_apart(spot_of(first), spot_of(second))

    def reach(self, unit: Unit, limit: int) -> Reach:
        if (unit, limit) not in self._reaches:
            self._reaches[unit, limit] = self._find_reach(unit, limit)
        return self._reaches[unit, limit]

    def _find_reach(self, unit: Unit, limit: int) -> Reach:
        start = spot_of(unit)
        # Leaving out those too far away to matter lets the floor reuse its answer.
        enemies, squares = [spot for spot, other in self.holders.items() if other.side != unit.side], limit // CELL
        blocked = [spot for spot in enemies if abs(spot.x - start.x) <= squares and abs(spot.y - start.y) <= squares]
        return self.floor.reach(unit.size, start, unit.facing, limit, frozenset(blocked))

    # Shooting. To ask about a square that a unit might move to, pass a copy of the unit that stands there.

    def aim_point(self, shooter: Unit, target: Unit) -> Spot | None:
        """The target's nearest square that is in sight, or else its nearest."""
        if target.on_board:
            return spot_of(target)
        start, squares = spot_of(shooter), self.squares_of(target)
        return nearest(start, [square for square in squares if self.sight.sees(start, square)] or squares)

    def range_to(self, shooter: Unit, target: Unit) -> float:
        aim = self.aim_point(shooter, target)
        return cm_apart(spot_of(shooter), aim) if aim else 0

    def sees(self, viewer: Unit, target: Unit) -> bool:
        aim = self.aim_point(viewer, target)
        return aim is not None and self.sight.sees(spot_of(viewer), aim)

    def why_unseen(self, viewer: Unit, target: Unit) -> str:
        aim = self.aim_point(viewer, target)
        if not aim:
            return f"{target} is not on the board"
        if self.sight.sees(spot_of(viewer), aim) or not (blocker := self.sight.blocker(spot_of(viewer), aim)):
            return ""
        return f"{target} is behind the {blocker[0]} at {point(blocker[1])}"

    def why_no_shot(self, shooter: Unit, target: Unit, longest: int) -> str:
        """`longest` is the range of the shooter's gun, or of its best."""
        aim = self.aim_point(shooter, target)
        if not (aim and self.sight.sees(start := spot_of(shooter), aim)):
            return self.why_unseen(shooter, target)
        if not in_arc(start, shooter.facing, aim):
            return f"{target} is behind {shooter}, who faces {shooter.facing.upper()}"
        if (cm := cm_apart(start, aim)) > longest:
            return f"{target} is {cm:.3g} cm away, beyond {longest}"
        if guard := self.guard_of(target, shooter):
            return f"{target} is prone, with {guard} standing within {self.rules.shooting.prone_guard} cm"
        return ""

    def guard_of(self, target: Unit, shooter: Unit) -> Unit | None:
        """A standing enemy of the shooter that is near enough to a prone target to keep it from being shot."""
        if not target.prone:
            return None
        standing = (unit for unit in self.enemies_of(shooter) if unit.piloted and not unit.prone)
        return next((u for u in standing if self.cm_between(u, target) <= self.rules.shooting.prone_guard), None)

    def behind_wall(self, target: Unit, shooter: Unit) -> bool:
        return target.on_board and self.sight.behind_wall(spot_of(target), spot_of(shooter))

    # Close combat

    def in_contact(self, first: Unit, second: Unit) -> bool:
        return second.on_board and spot_of(second) in self.floor.touching(spot_of(first))

    def landing_by(self, jumper: Unit, target: Unit) -> Spot | None:
        beside = self.floor.touching(spot_of(target)) if target.on_board and not target.roof else []
        return nearest(spot_of(jumper), (spot for spot in beside if spot not in self.holders))

    def why_no_jump(self, jumper: Unit, target: Unit) -> str:
        if reason := self.why_unseen(jumper, target):
            return reason
        if (cm := self.range_to(jumper, target)) > self.rules.board.jump:
            return f"{target} is {cm:.3g} cm away, and a jump reaches {self.rules.board.jump}"
        return "" if self.landing_by(jumper, target) else f"There is no free square beside {target}"


_latest: Positions | None = None
"""A bot, the rules and the screen all ask about the same state, many times over."""


def positions_in(rules: Rules, state: State) -> Positions | None:
    """None if the match is played on a real table, where the players answer."""
    global _latest
    if not (state.on_board and state.layout):
        return None
    # Read once, as another thread may replace it.
    positions = _latest
    if not (positions and positions.state is state and positions.rules is rules):
        positions = _latest = Positions(rules, state, state.layout)
    return positions
