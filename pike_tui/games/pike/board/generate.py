"""Laying out an arena to suit a scenario.

Buildings never touch each other or the table's edge, and drains are cut as a maze with loops. So all
open ground is connected, and with a ramp for every group of joined roofs, so is everything else.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil, dist, sqrt
from random import Random

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.games.pike.board.fixed import fitted, scenario_layout
from pike_tui.games.pike.board.layout import CELL, Area, Cell, Layout, Piece, PieceKind, beside
from pike_tui.games.pike.ruleset.scenarios import LARGEST, MOST_GANGWAYS, SMALLEST, TABLE, Terrain, check_sides
from pike_tui.games.pike.ruleset.shape import Rules

_USUAL_SQUARES = TABLE[0] * TABLE[1] // CELL**2
_TRIES = 60
_HUDDLES = 200
_LONGEST_GANGWAY = 5
_RELEASED = (
    Terrain(buildings=5, roofs=3, gangways=1, walls=8, rubble=5),
    Terrain(buildings=4, roofs=8, gangways=5, walls=4, rubble=4),
    Terrain(buildings=12, roofs=3, gangways=1, walls=10, rubble=10),
)
"""Players have noted these terrains' seeds, so their roofs are not moved to make room for gangways."""


def lay_out(
    rules: Rules,
    key: str,
    seed: int,
    table: tuple[int, int] | None = None,
    *,
    sides: int | None = None,
    route: int = 0,
    gangways: int | None = None,
) -> Layout:
    """The same arguments always give the same arena, and a scenario with a fixed layout always has that.

    `table` and `route` are in cm. `gangways` takes the place of the terrain's number.
    """
    scenario = rules.scenarios[key]
    table = table or scenario.table
    if sides is None:
        sides = scenario.usual_sides
    check_sides(scenario, sides)
    if scenario.pieces:
        return fitted(scenario_layout(scenario), scenario, sides, route)
    if not all(SMALLEST <= length <= LARGEST for length in table):
        raise PikeError(f"Each side of the table is {SMALLEST} to {LARGEST} cm, not {table[0]} x {table[1]}")
    site = _Site(table[0] // CELL, table[1] // CELL, Random(seed), rules.terrain[scenario.terrain])
    stations = site.stations(sides)
    path = site.route(route or scenario.route, stations) if scenario.route else ()
    roles = list(scenario.roles.items())[:sides]
    starts = {
        side: site.start(role.starts, station, path, role.size(rules.team.pilots))
        for (side, role), station in zip(roles, stations, strict=True)
    }
    started = {cell for areas in starts.values() for area in areas for cell in area.cells()}
    site.keep_clear(started)
    objects = site.objects(sum(thing.count for thing in scenario.objects.values()), {*started, *path, *stations})
    wanted = _gangways_for(site.terrain, site.wide * site.deep) if gangways is None else gangways
    clear = set(site.taken)
    site.build(wanted)
    if gangways is not None or site.terrain not in _RELEASED:
        site = _with_gangways(site, clear, wanted)
    return Layout(site.wide, site.deep, seed, tuple(site.pieces), stations, starts, path, objects)


def _scaled(count: int, squares: int) -> int:
    """The ruleset's counts are for the usual table."""
    return ceil(count * squares / _USUAL_SQUARES)


def _gangways_for(terrain: Terrain, squares: int) -> int:
    return min(MOST_GANGWAYS, _scaled(terrain.gangways, squares))


def _with_gangways(site: "_Site", clear: set[Cell], wanted: int) -> "_Site":
    """The site if it has enough gangways, or else one that is built around the best of many huddles of roofs."""
    roofs = min(wanted + 1, _scaled(site.terrain.roofs, site.wide * site.deep))
    best = site
    for attempt in range(_HUDDLES):
        hopeless = roofs < 2 or (attempt >= _HUDDLES // 10 and not best.gangways)
        if best.gangways >= wanted or hopeless:
            break
        other = _Site(site.wide, site.deep, site.random, site.terrain)
        other.keep_clear(clear)
        other.huddle(roofs, wanted)
        if other.gangways > best.gangways:
            best = other
    if best is not site:
        best.build(0)
    return best


def why_few_gangways(terrain: Terrain, layout: Layout, asked: int | None = None) -> str:
    """Why a generated map has fewer gangways than were `asked` for, by the players or else by the terrain."""
    laid, roofs, squares = len(layout.of("gangway")), len(layout.of("roof")), layout.wide * layout.deep
    wanted = _gangways_for(terrain, squares) if asked is None else asked
    if laid >= wanted:
        if asked is not None or laid >= terrain.gangways:
            return ""
        wanted = terrain.gangways
        why = f"the number is for {TABLE[0]} x {TABLE[1]} cm, and this table is smaller"
        if laid == MOST_GANGWAYS:
            why = f"a map has at most {MOST_GANGWAYS}"
    elif roofs < 2:
        why = f"each joins two roofs, and this map has {counted(roofs, 'roof')}"
    elif asked is None and terrain in _RELEASED:
        why = f"no more unjoined roofs face each other within {_LONGEST_GANGWAY * CELL} cm"
    else:
        why = f"there is no room for more between {roofs} roofs on this table"
    return f"{counted(laid, 'gangway')}, not {wanted}: {why}."


class _Site:
    def __init__(self, wide: int, deep: int, random: Random, terrain: Terrain) -> None:
        self.wide, self.deep, self.random, self.terrain = wide, deep, random, terrain
        self.pieces: list[Piece] = []
        self.taken: set[Cell] = set()
        self.solid: set[Cell] = set()
        self.leads_from: dict[Area, Area] = {}
        """For each gangway, one of its roofs."""

    @property
    def gangways(self) -> int:
        return sum(1 for piece in self.pieces if piece.kind == "gangway")

    @property
    def roofs(self) -> list[Area]:
        return [piece.area for piece in self.pieces if piece.kind == "roof"]

    def keep_clear(self, cells: Iterable[Cell]) -> None:
        self.taken.update(cells)

    def stations(self, count: int) -> tuple[Cell, ...]:
        """Two face each other across the table's depth, and any more stand at its ends."""
        top, bottom = (self.wide // 2, 0), (self.wide - 1 - self.wide // 2, self.deep - 1)
        right, left = (self.wide - 1, self.deep // 2), (0, self.deep - 1 - self.deep // 2)
        stations = (top, right, bottom, left)[:count] if count > 2 else (top, bottom)[:count]
        self.keep_clear(cell for station in stations for cell in Area(*station).cells(margin=1))
        return stations

    def route(self, length: int, stations: tuple[Cell, ...]) -> tuple[Cell, ...]:
        """In from the left end, along a street with a bend in it."""
        x, y = 0, self.random.randint(self.deep // 3, self.deep * 2 // 3)
        if any(across == 0 for across, _ in stations):
            y = 2  # Away from the side that starts at this end.
        bend = self.random.randint(2, 4)
        way = 1 if y < self.deep // 2 else -1
        path = [(x, y)]
        for step in range(ceil(length / CELL)):
            x, y = (x, y + way) if bend <= step < bend + 2 else (x + 1, y)
            path.append((x, y))
        while not set(stations).isdisjoint(path):
            path = [(across, down - way) for across, down in path]
        if x >= self.wide:
            raise PikeError(f"A route of {length} cm does not fit on a table {self.wide * CELL} cm long")
        self.keep_clear(cell for square in path for cell in Area(*square).cells(margin=1))
        return tuple(path)

    def objects(self, count: int, used: set[Cell]) -> tuple[Cell, ...]:
        """Spaced along the middle of the table, each on the nearest square that nothing else uses."""
        free = [cell for cell in Area(1, 1, self.wide - 2, self.deep - 2).cells() if cell not in used]
        cells = []
        if count > len(free):
            raise PikeError(f"{count} objects do not fit on this table")
        for number in range(1, count + 1):
            cells.append(min(free, key=partial(dist, (self.wide * number // (count + 1), self.deep // 2))))
            free.remove(cells[-1])
        self.keep_clear(near for cell in cells for near in Area(*cell).cells(margin=1))
        return tuple(cells)

    def start(self, where: str, station: Cell, route: tuple[Cell, ...], units: int) -> tuple[Area, ...]:
        """The areas in which a side starts, with at least a square for each of its units."""
        if where == "corners":
            side = max(2, ceil(sqrt(units / 4)))
            return tuple(Area(x, y, side, side) for x in (0, self.wide - side) for y in (0, self.deep - side))
        if where == "centre":
            side = max(2, ceil(sqrt(units)))
            return (Area(self.wide // 2 - side // 2, self.deep // 2 - side // 2, side, side),)
        if where == "anywhere":
            return ()
        x, y = route[0] if where == "route" and route else station
        wide, deep = (max(2, ceil(units / 5)), 5) if x in (0, self.wide - 1) else (9, max(2, ceil(units / 9)))
        left = max(0, min(x - wide // 2, self.wide - wide))
        top = max(0, min(y - deep // 2, self.deep - deep))
        return (Area(left, top, wide, deep),)

    def build(self, gangways: int) -> None:
        """Around any roofs that are there already."""
        terrain, roll = self.terrain, self.random.randint
        there = len(self.roofs)
        if terrain.maze:
            self._drains()
        for _ in range(self._scaled(terrain.roofs) - there):
            self._scatter("roof", roll(3, 4), roll(2, 4), alone=True)
        for _ in range(self._scaled(terrain.buildings)):
            self._scatter("building", roll(2, 4), roll(2, 4), alone=True)
        for group in self._join_roofs(self.roofs[there:], gangways):
            self._ramp(group)
        for _ in range(self._scaled(terrain.walls)):
            self._scatter("wall", *self.random.sample((1, roll(2, 3)), 2))
        for _ in range(self._scaled(terrain.rubble)):
            self._scatter("rubble", roll(1, 3), roll(1, 2))

    def _scaled(self, count: int) -> int:
        return _scaled(count, self.wide * self.deep)

    def _add(self, kind: PieceKind, area: Area) -> None:
        self.pieces.append(Piece(kind, area))
        self.taken.update(area.cells())
        if kind in ("building", "roof"):
            self.solid.update(area.cells())

    def _scatter(self, kind: PieceKind, wide: int, deep: int, *, alone: bool = False) -> None:
        """Put a piece anywhere that it fits, or leave it out. One that stands `alone` touches no building."""
        for _ in range(_TRIES):
            x, y = self.random.randint(1, self.wide - wide - 1), self.random.randint(1, self.deep - deep - 1)
            area = Area(x, y, wide, deep)
            if self.taken.isdisjoint(area.cells()) and not (alone and not self.solid.isdisjoint(area.cells(margin=1))):
                self._add(kind, area)
                return

    def _roof_near_another(self, wide: int, deep: int) -> None:
        roll = self.random.randint
        for _ in range(_TRIES):
            other, gap, shift = self.random.choice(self.roofs), roll(2, _LONGEST_GANGWAY - 1), roll(-1, 1)
            in_line = [(x, other.y + shift) for x in (other.x - gap - wide, other.x + other.wide + gap)]
            in_line += [(other.x + shift, y) for y in (other.y - gap - deep, other.y + other.deep + gap)]
            area = Area(*self.random.choice(in_line), wide, deep)
            inside = 0 < area.x < self.wide - wide and 0 < area.y < self.deep - deep
            if inside and self.taken.isdisjoint(area.cells()) and self.solid.isdisjoint(area.cells(margin=1)):
                self._add("roof", area)
                return
        self._scatter("roof", wide, deep, alone=True)

    def huddle(self, roofs: int, gangways: int) -> None:
        """Roofs in line with one another, and their gangways and ramps. Two roofs may be joined more than once."""
        roll = self.random.randint
        for _ in range(roofs):
            if self.roofs:
                self._roof_near_another(roll(3, 4), roll(3, 4))
            else:
                self._scatter("roof", roll(3, 4), roll(3, 4), alone=True)
        groups = self._join_roofs(self.roofs, gangways)
        for group in groups:
            for span, roof in [(span, a) for a in group for b in group for span in _spans(a, b)]:
                apart = not any(other.holds(cell) for other in self.leads_from for cell in span.cells(margin=1))
                if self.gangways < gangways and apart and self.taken.isdisjoint(span.cells()):
                    self._add("gangway", span)
                    self.leads_from[span] = roof
        for group in groups:
            self._ramp(group)

    def _join_roofs(self, roofs: list[Area], gangways: int) -> list[list[Area]]:
        """Lay the shortest straight gangways. Returns the groups of roofs that they join."""
        groups = [[roof] for roof in roofs]
        spans = [(ways[len(ways) // 2], a, b) for a in roofs for b in roofs if (ways := list(_spans(a, b)))]
        for span, a, b in sorted(spans, key=lambda found: found[0].wide * found[0].deep):
            first, second = (next(group for group in groups if roof in group) for roof in (a, b))
            if len(roofs) - len(groups) < gangways and first is not second and self.taken.isdisjoint(span.cells()):
                self._add("gangway", span)
                self.leads_from[span] = a
                first += second
                groups.remove(second)
        return groups

    def _ramp(self, group: list[Area]) -> None:
        feet = [foot for roof in group for cell in roof.cells() for foot in beside(cell) if foot not in self.solid]
        if free := [foot for foot in feet if foot not in self.taken]:
            self._add("ramp", Area(*self.random.choice(free)))
            return
        # With no room for a ramp, these are plain buildings, and nothing joins them.
        self.pieces = [
            Piece("building", piece.area) if piece.area in group else piece
            for piece in self.pieces
            if piece.kind != "gangway" or self.leads_from[piece.area] not in group
        ]

    def _drains(self) -> None:
        """Chambers two squares across, most of them joined, with blocks between those that are not."""
        across, down = (self.wide + 1) // 3, (self.deep + 1) // 3
        seen, trail = {(0, 0)}, [(0, 0)]
        doors = set[frozenset[Cell]]()
        while trail:
            ahead = [c for c in beside(trail[-1]) if c not in seen and 0 <= c[0] < across and 0 <= c[1] < down]
            if not ahead:
                trail.pop()
                continue
            trail.append(self.random.choice(ahead))
            seen.add(trail[-1])
            doors.add(frozenset(trail[-2:]))
        blocked = set[Cell]()
        for x, y in sorted(seen):
            for other, block in (
                ((x + 1, y), Area(3 * x + 2, 3 * y - 1, 1, 4)),
                ((x, y + 1), Area(3 * x - 1, 3 * y + 2, 4, 1)),
            ):
                closed = other in seen and frozenset({(x, y), other}) not in doors
                if closed and self.random.randrange(100) >= self.terrain.loops_percent:
                    blocked.update(c for c in block.cells() if 0 <= c[0] < self.wide and 0 <= c[1] < self.deep)
        streets = {cell for roof in self.roofs for cell in roof.cells(margin=1)}
        for area in _runs(blocked - self.taken - streets):
            self._add("building", area)


def _spans(left: Area, right: Area) -> Iterator[Area]:
    """Each place for a gangway from one roof to another that is to its right or below it, and near."""
    rows = range(max(left.y, right.y), min(left.y + left.deep, right.y + right.deep))
    columns = range(max(left.x, right.x), min(left.x + left.wide, right.x + right.wide))
    if 0 < (gap := right.x - left.x - left.wide) <= _LONGEST_GANGWAY:
        yield from (Area(left.x + left.wide, row, gap, 1) for row in rows)
    if 0 < (gap := right.y - left.y - left.deep) <= _LONGEST_GANGWAY:
        yield from (Area(column, left.y + left.deep, 1, gap) for column in columns)


def _runs(cells: set[Cell]) -> list[Area]:
    """The squares as straight pieces, for measuring."""
    left, areas = set(cells), []
    for x, y in sorted(cells):
        if (x, y) in left:
            wide = next(n for n in range(len(cells) + 1) if (x + n, y) not in left)
            deep = next(n for n in range(len(cells) + 1) if (x, y + n) not in left)
            areas.append(Area(x, y, wide, 1) if wide >= deep else Area(x, y, 1, deep))
            left.difference_update(areas[-1].cells())
    return areas
