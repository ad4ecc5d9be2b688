"""Where a unit can go, and what it would do about the square under a cursor."""

from msgspec.structs import replace

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers, perform
from pike_tui.engine.board_views import Prospect, Shot, Square, UnitReach
from pike_tui.engine.steps import Impossible, Steps
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.board.squares import Spot, facing_towards, nearest, point
from pike_tui.games.pike.board_views.picture import path_trace, shot_trace
from pike_tui.games.pike.board_views.shots import blocked_target, shots_and_threats
from pike_tui.games.pike.positions import Positions, spot_of
from pike_tui.games.pike.rules.engaging import engage
from pike_tui.games.pike.rules.melee import melee
from pike_tui.games.pike.rules.on_board import moving, placing
from pike_tui.games.pike.rules.restrictions import why_cannot_shoot
from pike_tui.games.pike.rules.sequence import finish_go, whose_go
from pike_tui.games.pike.rules.shooting import fire
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit

_RULES = {"place": placing.place, "move": moving.move, "engage": engage, "fire": fire, "melee": melee}


def _is_placing(state: State, unit: Unit) -> bool:
    return not state.turn and unit.piloted and not (unit.arrives or unit.out)


def _starts_anywhere(positions: Positions, unit: Unit) -> bool:
    return not any(placing.why_not_start(positions, unit, spot) for spot in positions.floor.ground)


def _may_walk(positions: Positions, unit: Unit) -> bool:
    state = positions.state
    before_combat = state.phase in ("activation", "movement") and not state.result
    return before_combat and unit.on_board and not moving.why_cannot_walk(positions.rules, state, unit)


def reach(rules: Rules, state: State, unit_id: str) -> UnitReach:
    positions, unit = moving.the_board(rules, state), state.units[unit_id]
    if _is_placing(state, unit):
        allowed = placing.starting_squares(positions, unit)
        home = placing.home_of(positions, unit)
        upstairs = unit.roof or placing.all_start_upstairs(rules, state, placing.unplaced(state, unit.side))
        roofs = [spot for spot in allowed if spot.upstairs and upstairs]
        start = spot_of(unit) if unit.at else nearest(home, roofs or allowed) or home
        return UnitReach(Square(*start), _squares(allowed), anywhere=_starts_anywhere(positions, unit))
    middle = Spot(positions.layout.wide // 2, positions.layout.deep // 2)
    own = Square(*(spot_of(unit) if unit.at else next(iter(positions.squares_of(unit)), middle)))
    if ahead := _route_ahead(positions, unit):
        return UnitReach(Square(*ahead[-1]), _squares(ahead[1:]))
    if _may_walk(positions, unit):
        return UnitReach(own, _squares(moving.destinations(positions, unit)))
    if state.phase != "combat" or not unit.on_board or state.result:
        return UnitReach(own)
    if enemy := blocked_target(positions, unit):
        return UnitReach(Square(*spot_of(enemy)))
    marks = state.adversaries(unit) or _worth_a_shot_first(rules, state, unit)
    targets = tuple(Square(*spot_of(mark)) for mark in marks if mark.on_board)
    # Someone who fires a second gun most often wants the same target.
    again = (square for square in targets if positions.holders[Spot(*square)].id == unit.shot_at)
    return UnitReach(next(again, targets[0]) if targets else own, targets=targets)


def _worth_a_shot_first(rules: Rules, state: State, unit: Unit) -> list[Unit]:
    """Its targets, nearest first. Later come those that are fighting a friend, and last those that it cannot hit.

    So `enter` neither risks a friend nor wastes ammunition while there is a better shot.
    """

    def drawbacks(shot: Shot) -> tuple[bool, bool]:
        fighting = state.adversaries(state.units[shot.other])
        return shot.chance == "0%", any(other.side == unit.side for other in fighting)

    shots, _ = shots_and_threats(rules, state, unit)
    return [state.units[shot.other] for shot in sorted(shots, key=drawbacks)]


def _squares(spots: list[Spot]) -> frozenset[Square]:
    return frozenset(Square(*spot) for spot in spots)


def prospect(rules: Rules, state: State, unit_id: str, square: Square, facing: str) -> Prospect:
    positions, unit, spot = moving.the_board(rules, state), state.units[unit_id], Spot(*square)
    other = positions.holders.get(spot) or _gangway_to_shoot(positions, spot)
    ahead = _route_ahead(positions, unit)
    if spot in ahead[1:]:
        found = _driving(positions, unit, ahead[: ahead.index(spot) + 1])
    elif other and other.id != unit.id:
        found = _about_a_unit(positions, unit, other)
    elif _is_placing(state, unit):
        found = _placing(positions, unit, spot, facing)
    elif state.phase in ("activation", "movement") and unit.on_board and unit.piloted:
        found = _moving(positions, unit, spot, facing)
    elif other and unit.piloted and state.phase == "combat" and not state.adversaries(unit):
        found = Prospect(why_cannot_shoot(rules, state, unit) or str(unit))
    else:
        found = Prospect(str(unit) if other else _place_name(positions, spot))
    there = replace(unit, at=spot.cell, roof=spot.upstairs, facing=found.facing) if found.facing else unit
    shots, threats = shots_and_threats(rules, state, there)
    if other and found.label == "fire" and (shot := next((s for s in shots if s.other == other.id), None)):
        found = replace(found, text=f"{found.text}: {shot.chance} to hit, {shot.about}", suggests=shot.gun)
        if shot.chance == "0%" and not found.why_not:
            wasted = Impossible(f"{unit} cannot hit {other}, and would waste a shot. Press f to fire anyway")
            found = replace(found, why_not=wasted)
    firm = isinstance(found.why_not, Impossible)
    return replace(found, why_not=str(found.why_not), firm=firm, shots=shots, threats=threats)


def _gangway_to_shoot(positions: Positions, spot: Spot) -> Unit | None:
    if positions.state.phase != "combat":
        return None
    gangways = (unit for unit in positions.state.units.values() if unit.kind == "gangway")
    return next((unit for unit in gangways if spot in positions.squares_of(unit)), None)


def _place_name(positions: Positions, spot: Spot) -> str:
    kind, where = positions.layout.ground.get(spot.cell), point(spot.cell)
    if kind != "roof" and Spot(*spot.cell, True) in positions.floor.spots:
        return f"{where} {'on' if spot.upstairs else 'under'} the gangway"
    return f"{where} ({kind})" if kind else where


def _refusal(positions: Positions, action: Action) -> str:
    steps: Steps[None] = _RULES[action.verb](positions.rules, positions.state)
    try:
        perform(steps, action, Answers(unwatched=True))
    except Refused as refusal:
        return Impossible(refusal) if refusal.firm else str(refusal)
    return ""


def _out_of_turn(positions: Positions, unit: Unit, phase: str) -> str:
    """The rules let a later side act, and so skip an earlier one's go. A stray click must not."""
    state = positions.state
    if state.result:
        return Impossible("The match is over")
    if state.phase != phase:
        return f"That waits for {phase.title()}. Press n to finish this go"
    go = whose_go(positions.rules, state)
    return "" if go == unit.side else f"The go is with {state.sides[go]}"


def _going(verb: str, positions: Positions, unit: Unit, spot: Spot, facing: str) -> Action:
    words = {"unit": unit.id, "to": point(spot.cell), "face": facing}
    if spot.upstairs and positions.layout.ground.get(spot.cell) != "roof":
        words["storey"] = "roof"
    return Action(verb, words)


def _placing(positions: Positions, unit: Unit, spot: Spot, facing: str) -> Prospect:
    facing = facing or placing.starting_facing(positions, spot)
    action = _going("place", positions, unit, spot, facing)
    refusal = _refusal(positions, action)
    text = f"{unit} at {_place_name(positions, spot)}, facing {facing.upper()}"
    if _starts_anywhere(positions, unit):
        text += ". It may start anywhere"
    return Prospect(text, action, "place", refusal, facing="" if refusal else facing)


def _moving(positions: Positions, unit: Unit, spot: Spot, facing: str) -> Prospect:
    if spot == spot_of(unit) and not _may_walk(positions, unit):
        return Prospect(moving.why_cannot_walk(positions.rules, positions.state, unit))
    within = moving.reach_of(positions, unit)
    if not facing and spot in within.arrivals:
        facing = moving.usual_facing(positions, unit, spot)
    facing = facing or facing_towards(spot_of(unit), spot)
    action = _going("move", positions, unit, spot, facing)
    refusal, way = _refusal(positions, action), within.way_to(spot, facing)
    if refusal or not way:
        return Prospect(f"{unit} to {_place_name(positions, spot)}", action, "move", refusal)
    stays = spot == spot_of(unit)
    where = "stays" if stays else f"to {_place_name(positions, spot)}"
    text = f"{unit} {where}, facing {facing.upper()}: {way[0]} of {within.limit} cm"
    rules, state, trace = positions.rules, positions.state, path_trace(way[1].path)
    if state.phase == "activation" and not (stays or state.result) and whose_go(rules, state) == unit.side:
        return Prospect(text, action, "move", first=finish_go(rules, state), facing=facing, trace=trace)
    early = _out_of_turn(positions, unit, "movement")
    return Prospect(text, action, "stay" if stays else "move", early, facing=facing, trace=trace)


def _route_ahead(positions: Positions, vehicle: Unit) -> list[Spot]:
    """From its own square, as far as it could still drive this turn. Empty for any other unit."""
    if vehicle.kind != "vehicle" or positions.state.phase != "movement":
        return []
    cm = min(positions.rules.vehicle.sprint - vehicle.drove, positions.state.route - vehicle.driven)
    squares = positions.layout.route[vehicle.driven // CELL : (vehicle.driven + cm) // CELL + 1]
    return [Spot(*cell) for cell in squares] if cm > 0 and vehicle.on_board else []


def _driving(positions: Positions, vehicle: Unit, way: list[Spot]) -> Prospect:
    steps = len(way) - 1
    action, early = Action("drive", {"distance": str(steps * CELL)}), _out_of_turn(positions, vehicle, "movement")
    return Prospect(f"{vehicle} drives {steps * CELL} cm", action, "drive", early, trace=path_trace(way))


def _about_a_unit(positions: Positions, unit: Unit, other: Unit) -> Prospect:
    state, words = positions.state, {"unit": unit.id, "target": other.id}
    looking = Prospect(f"{other}, with {other.hits} of {other.max_hits} Hits", chooses=other.id)
    if other.side == unit.side or not (unit.on_board and unit.piloted) or whose_go(positions.rules, state) != unit.side:
        return looking
    if state.phase == "movement" and not _refusal(positions, Action("engage", words)):
        return Prospect(f"{unit} engages {other}", Action("engage", words), "engage")
    if state.phase != "combat" or state.result:
        return looking
    if other in state.adversaries(unit):
        action = Action("melee", words)
        return Prospect(f"{unit} fights {other}", action, "melee", _refusal(positions, action))
    action, line = Action("fire", words), shot_trace(positions, unit.id, other.id)
    text = f"{unit} at {other}, {positions.range_to(unit, other):.3g} cm"
    return Prospect(text, action, "fire", _refusal(positions, action), trace=line)
