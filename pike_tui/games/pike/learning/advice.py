"""What the coach would do next. It is worked out from the board as it stands, whatever the pupil has done."""

from msgspec.structs import replace

from pike_tui.engine.actions import Action
from pike_tui.engine.board_views import Square
from pike_tui.games.coaching import Advice
from pike_tui.games.pike.board.squares import Spot, cm_apart, nearest, point
from pike_tui.games.pike.bots.walking import NO_WAY, walk_to
from pike_tui.games.pike.learning.first_game import PUPIL
from pike_tui.games.pike.positions import Positions, spot_of
from pike_tui.games.pike.rules.engaging import why_cannot_engage
from pike_tui.games.pike.rules.movement import speed, station_of, why_cannot_enter
from pike_tui.games.pike.rules.on_board.moving import destinations, usual_facing, why_cannot_walk
from pike_tui.games.pike.rules.restrictions import (
    effects_on,
    longest_range,
    why_cannot_shoot,
    why_cannot_strike,
    why_held,
)
from pike_tui.games.pike.state import Unit


def advise(positions: Positions, chosen: str = "") -> Advice | None:
    """For the `chosen` unit if there is any, or else for the first that has. None means that the go is finished."""
    phase = positions.state.phase
    if not phase:
        return None
    about = {"activation": _option, "movement": _movement, "combat": _attack}[phase]
    units = sorted(positions.state.fenrir(PUPIL), key=lambda unit: unit.id != chosen)
    ideas = (about(positions, unit) for unit in units if unit.on_board and _enemies(positions, unit))
    return next(filter(None, ideas), None)


def _enemies(positions: Positions, unit: Unit) -> list[Unit]:
    """One in a station counts, as it will come out there."""
    return [other for other in positions.state.fenrir() if other.opposes(unit) and other.at]


def is_empty(unit: Unit) -> bool:
    return not any(gun.ammo for gun in unit.guns)


def targets_of(positions: Positions, unit: Unit) -> list[Unit]:
    """The enemies that it could shoot, weakest first."""
    rules, state = positions.rules, positions.state
    if why_cannot_shoot(rules, state, unit):
        return []
    longest = longest_range(rules, unit)
    found = [enemy for enemy in positions.enemies_of(unit) if not positions.why_no_shot(unit, enemy, longest)]
    return sorted(found, key=lambda enemy: enemy.hits)


def _safe_targets(positions: Positions, unit: Unit) -> list[Unit]:
    """A shot into close combat may hit a friend."""
    return [enemy for enemy in targets_of(positions, unit) if not positions.state.adversaries(enemy)]


def _fights(positions: Positions, unit: Unit) -> bool:
    """A gunner with nothing to fire takes to its fists unless it can reload in time."""
    rules, state = positions.rules, positions.state
    if rules.styles[unit.style].blade or all(gun.lost for gun in unit.guns):
        return True
    station = station_of(state, PUPIL)
    fastest = speed(rules, unit) * max(option.moves for option in rules.options.values())
    return is_empty(unit) and (state.last_turn or not station or cm_apart(spot_of(unit), station) > fastest)


def _option(positions: Positions, unit: Unit) -> Advice | None:
    rules, state = positions.rules, positions.state
    if unit.option or state.adversaries(unit) or why_held(rules, unit, "no_move") or "sprint" not in rules.options:
        return None
    goal: Spot | None = None
    if _fights(positions, unit):
        goal, why = nearest(spot_of(unit), map(spot_of, _enemies(positions, unit))), "sprint into the fight"
    elif is_empty(unit):
        goal, why = station_of(state, PUPIL), "sprint for the station"
    if goal and cm_apart(spot_of(unit), goal) > speed(rules, unit):
        return Advice(Action("option", {"unit": unit.id, "option": "sprint"}), why)
    return None


def _movement(positions: Positions, unit: Unit) -> Advice | None:
    rules, state = positions.rules, positions.state
    if state.adversaries(unit):
        return None
    if _fights(positions, unit) and not why_cannot_engage(rules, unit):
        for enemy in positions.enemies_of(unit):
            if positions.in_contact(unit, enemy):
                return Advice(Action("engage", {"unit": unit.id, "target": enemy.id}), f"engage {enemy}")
    if is_empty(unit) and not _fights(positions, unit) and not why_cannot_enter(rules, state, unit):
        return Advice(Action("station", {"unit": unit.id, "service": "reload"}), "enter the station and reload")
    if why_cannot_walk(rules, state, unit):
        return None
    end, why = _destination(positions, unit)
    facing = usual_facing(positions, unit, end)
    if end == spot_of(unit) and (facing == unit.facing or _safe_targets(positions, unit)):
        return None
    words = {"unit": unit.id, "to": point(end.cell), "face": facing}
    return Advice(Action("move", words), "turn on the spot" if end == spot_of(unit) else why, Square(*end))


def _destination(positions: Positions, unit: Unit) -> tuple[Spot, str]:
    ends, enemies = destinations(positions, unit), _enemies(positions, unit)

    def towards(goals: list[Spot]) -> Spot:
        walks = [walk_to(positions.floor, goal) for goal in goals]
        return min(ends, key=lambda end: min(walk.get(end, NO_WAY) for walk in walks))

    def worth(end: Spot) -> tuple[bool, bool, bool]:
        moved = replace(unit, at=end.cell, roof=end.upstairs, facing=usual_facing(positions, unit, end))
        covered = any(positions.behind_wall(moved, enemy) for enemy in enemies)
        return bool(_safe_targets(positions, moved)), end.upstairs, covered

    if any(effect.retreats for _, effect in effects_on(positions.rules, unit)):
        return ends[0], "fall back"
    if _fights(positions, unit):
        return towards([spot_of(enemy) for enemy in enemies]), "close in"
    if is_empty(unit) and (station := station_of(positions.state, PUPIL)):
        return towards([station]), "make for the station"
    best = max(ends, key=worth)
    has_a_shot, upstairs, covered = worth(best)
    if not has_a_shot:
        return towards([spot_of(enemy) for enemy in enemies]), "get closer"
    if upstairs and not unit.roof:
        return best, "climb the ramp to the roof"
    return best, "get behind the wall" if covered else "line up a shot"


def _attack(positions: Positions, unit: Unit) -> Advice | None:
    rivals = positions.state.adversaries(unit)
    if rivals and not why_cannot_strike(positions.rules, unit):
        words = {"unit": unit.id, "target": rivals[0].id}
        return Advice(Action("melee", words), f"strike {rivals[0]}", Square(*spot_of(rivals[0])))
    if targets := _safe_targets(positions, unit):
        words = {"unit": unit.id, "target": targets[0].id}
        return Advice(Action("fire", words), f"fire at {targets[0]}", Square(*spot_of(targets[0])))
    return None
