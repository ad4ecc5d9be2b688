"""Where a bot puts a unit: at the start, and in each Movement phase."""

from dataclasses import dataclass

from pike_tui.games.pike.lab.battlefield import Battlefield
from pike_tui.games.pike.lab.chase import net, safest
from pike_tui.games.pike.lab.ground import CONTACT, FAR
from pike_tui.games.pike.lab.judgement import brawl_value, damage_by_range, firepower, punch, usable_guns
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.rules.restrictions import effects_on
from pike_tui.games.pike.rules.victory import to_destroy
from pike_tui.games.pike.state import VEHICLE, Unit

_CAUTION = 0.25
"""How much a point of damage risked counts against a point dealt."""
_PULL = 0.12
"""What each cm nearer to the unit's goal is worth, in points of damage."""
_ROOF = 30
_PINNING = 10


@dataclass(frozen=True)
class Aims:
    """What a side is playing for. `wreck` is what it must destroy, and it `hunts` enemies who need only survive."""

    roofs: bool
    hide: bool
    wreck: tuple[str, ...]
    guard: bool
    hunts: bool

    def chases(self, unit: Unit, enemies: list[Unit]) -> bool:
        """Whether hunting is the side's only aim, and every enemy is too fast for this unit to run down."""
        only = self.hunts and not (self.hide or self.roofs or self.wreck or self.guard)
        return only and all(enemy.move > unit.move for enemy in enemies)


def aims_of(field: Battlefield, side: str) -> Aims:
    roles, state = field.scenario.roles, field.state
    hiders = {own for own in state.sides if {goal.kind for goal in roles[own].goals} == {"survive"}}
    role = roles[side]
    things = (unit for goal in role.goals if goal.kind == "destroy" for unit in to_destroy(state, goal))
    wreck = tuple(unit.id for unit in things if unit.side != side)
    return Aims(role.aims_to("hold-roofs"), side in hiders, wreck, role.aims_to("escort"), bool(hiders - {side}))


@dataclass(frozen=True)
class Move:
    to: int
    value: float = 0
    engage: Unit | None = None
    station: bool = False
    gain: float = 0
    """What its shots would be worth from there."""


def enemies_of(field: Battlefield, unit: Unit, aims: Aims) -> list[Unit]:
    state = field.state
    things = [state.units[name] for name in aims.wreck if not state.units[name].out]
    return [*things, *(other for other in state.fenrir() if other.side != unit.side)]


def priority(target: Unit, aims: Aims) -> float:
    """The objective first, and then whoever is nearest to going out."""
    if not target.piloted:
        return 3
    return (2 - target.hits / target.max_hits) * (1.5 if aims.roofs and target.roof else 1) * (0.5 if aims.wreck else 1)


def place(field: Battlefield, unit: Unit, aims: Aims) -> int:
    ground, layout = field.ground, field.ground.layout
    if areas := layout.starts[unit.side]:
        area = areas[int(unit.id[1:]) % len(areas)]
        return field.random.choice([ground.spot(cell) for cell in area.cells()])
    if aims.roofs and ground.roofs and field.scenario.roof_start:
        return field.random.choice(ground.roofs)
    spots = [spot for spot in ground.spots if not ground.up[spot]]
    if layout.route:
        # As near to the vehicle as the scenario lets it.
        start, least = ground.spot(layout.route[0]), max(field.scenario.keep_away, 15)
        allowed = [spot for spot in spots if ground.apart(start, spot) >= least] or spots
        spots = sorted(allowed, key=ground.walk(start).__getitem__)[:15]
    return field.random.choice(spots)


def plan(field: Battlefield, unit: Unit, aims: Aims, moves: int, *, shoots: bool) -> Move:
    """The best thing to do with `moves` times its Move."""
    ground, here = field.ground, field.at[unit.id]
    allowance = moves * speed(field.rules, unit)
    spots, enemies = ground.within(here, allowance), enemies_of(field, unit, aims)
    if not enemies:
        return Move(min(spots, key=ground.to_roof.__getitem__) if aims.roofs else here)
    if aims.hide:
        return Move(safest(field, unit, spots, enemies))
    if any(effect.retreats for _, effect in effects_on(field.rules, unit)):
        return _fall_back(field, spots, enemies, aims)
    goal, station = _goal(field, unit, aims, enemies)
    if station is not None and ground.walk(here)[station] <= allowance and moves:
        return Move(station, _ROOF, station=True)
    if aims.chases(unit, enemies):
        goal = net(field, unit, spots, enemies, goal)
    best = _best_spot(field, unit, aims, spots, enemies, goal, shoots=shoots)
    walk = ground.walk(here)
    for enemy in enemies if moves else ():
        there = field.at[enemy.id]
        if enemy.in_station or walk[there] > allowance + CONTACT:
            continue
        touching = [spot for spot in ground.within(there, CONTACT) if ground.up[spot] == enemy.roof]
        spot = min(touching, key=walk.__getitem__)
        # An engaged enemy cannot shoot, which is worth something too.
        silenced = firepower(field.rules, enemy) / 3
        outnumbered = bool(field.state.adversaries(enemy)) and enemy.piloted
        brawl = punch(field.rules, unit) * 0.7 if outnumbered else brawl_value(field.rules, unit, enemy) + silenced
        value = (brawl + _PINNING if aims.hunts else brawl) * priority(enemy, aims)
        value += (_ROOF if aims.roofs and enemy.roof else 0) - _PULL * goal[spot]
        if value > best.value and walk[spot] <= allowance:
            best = Move(spot, value, engage=enemy)
    return best


def _goal(field: Battlefield, unit: Unit, aims: Aims, enemies: list[Unit]) -> tuple[list[int], int | None]:
    """The cost from each spot to where the unit wants to be, and its station if it wants that now."""
    ground, state = field.ground, field.state
    walk = ground.walk(field.at[unit.id])
    if aims.roofs and not unit.roof:
        return ground.to_roof, None
    dry = not usable_guns(unit) and any(not gun.lost for gun in unit.guns)
    if dry and not (aims.roofs or aims.wreck or aims.guard or aims.chases(unit, enemies)):
        pace = 2 * speed(field.rules, unit) or 1
        nearest = min(walk[field.at[enemy.id]] for enemy in enemies)
        # The marker moves on each turn: make for the first station that it can be at in time.
        for wait in range((state.turns or FAR) - state.turn)[:3]:
            spot = field.station_spot((state.sides[unit.side].station + wait - 1) % len(state.sides) + 1)
            if walk[spot] <= pace * (wait + 1) and (not wait or nearest > pace):
                return ground.walk(spot), None if wait else spot
    if aims.guard and not state.units[VEHICLE].out:
        return ground.walk(field.at[VEHICLE]), None
    prey = min(enemies, key=lambda enemy: (walk[field.at[enemy.id]] + 20) / priority(enemy, aims))
    return ground.walk(field.at[enemies[0].id if aims.wreck else prey.id]), None


def _best_spot(
    field: Battlefield, unit: Unit, aims: Aims, spots: list[int], enemies: list[Unit], goal: list[int], *, shoots: bool
) -> Move:
    ground, rules = field.ground, field.rules
    own = damage_by_range(rules, usable_guns(unit) if shoots else (), unit.targeting)
    sights = []
    for enemy in enemies:
        there = field.at[enemy.id]
        worth = 0 if enemy.in_station else priority(enemy, aims)
        theirs = damage_by_range(rules, usable_guns(enemy), enemy.targeting)
        sights.append((ground.ranges(there), there, worth, theirs, ground.sheltered_from(there)))
    carries = len(own)
    upstairs = _ROOF if aims.roofs else 0
    gains = dict.fromkeys(spots, 0.0)
    for ranges, _, worth, _, sheltered in sights if carries else ():
        for spot in spots:
            if (cm := ranges[spot]) < carries:
                value = own[cm] * worth * (0.5 if spot in sheltered else 1)
                if value > gains[spot]:
                    gains[spot] = value
    hopes = [(gain - _PULL * goal[spot] + (upstairs if ground.up[spot] else 0), spot) for spot, gain in gains.items()]
    best, most = spots[0], float("-inf")
    # Risk only lowers a spot's value, so those that could not win even without any are never weighed.
    for hope, spot in sorted(hopes, reverse=True):
        if hope <= most:
            break
        risk = 0.0
        shelter = ground.sheltered_from(spot)
        for ranges, there, _, theirs, _ in sights:
            if (cm := ranges[spot]) < len(theirs):
                risk += theirs[cm] * (0.5 if there in shelter else 1)
        if (value := hope - _CAUTION * risk / len(sights)) > most:
            best, most = spot, value
    return Move(best, most, gain=gains[best])


def _fall_back(field: Battlefield, spots: list[int], enemies: list[Unit], aims: Aims) -> Move:
    """As far as it can from the nearest enemy, and out of sight."""
    ground = field.ground
    threats = [(ground.walk(field.at[e.id]), ground.ranges(field.at[e.id])) for e in enemies if e.piloted]

    def safety(spot: int) -> float:
        seen = sum(1 for _, ranges in threats if ranges[spot] < FAR)
        upstairs = _ROOF if aims.roofs and ground.up[spot] else 0
        return min((walk[spot] for walk, _ in threats), default=0) - 15 * seen + upstairs

    return Move(max(spots, key=safety))
