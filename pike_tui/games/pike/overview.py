"""What the tracker shows of a PIKE match, and what it offers."""

from pike_tui.engine.actions import Action
from pike_tui.engine.events import mention
from pike_tui.engine.views import Offer, Overview, Score, SideRows, Tag, UnitRow
from pike_tui.games.pike.board_views.shots import blocked_target
from pike_tui.games.pike.positions import Positions, positions_in
from pike_tui.games.pike.rules.engaging import why_cannot_engage
from pike_tui.games.pike.rules.movement import speed, why_cannot_enter
from pike_tui.games.pike.rules.on_board.moving import why_cannot_walk
from pike_tui.games.pike.rules.on_board.placing import unplaced, whose_placing
from pike_tui.games.pike.rules.picking import key_of
from pike_tui.games.pike.rules.restrictions import can_attack, effects_on, option_of, why_cannot_shoot, why_held
from pike_tui.games.pike.rules.sequence import finish_go, playing, whose_go, yet_to_attack
from pike_tui.games.pike.rules.victory import judge
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import PHASES, VEHICLE, Gun, Side, State, Unit


def pips(rules: Rules, gun: Gun) -> str:
    full = rules.shooting.ammunition
    if full > 3:
        return "x" if gun.lost else str(gun.ammo)
    return "x" * full if gun.lost else "●" * gun.ammo + "○" * (full - gun.ammo)


def fate(unit: Unit) -> str:
    if unit.killed:
        return "killed"
    if unit.destroyed:
        return "ejected"
    if not unit.hits:
        return {"fenrir": "knocked out", "vehicle": "destroyed", "gangway": "fallen", "object": "destroyed"}[unit.kind]
    return "withdrew" if unit.withdrawn else ""


def tags(rules: Rules, state: State, unit: Unit) -> tuple[Tag, ...]:
    if unit.out:
        return (Tag(fate(unit), "out", bad=True),)
    if unit.arrives:
        return (Tag(f"arrives turn {unit.arrives}", f"T{unit.arrives}"),)

    def named(name: str, *, bad: bool = False) -> Tag:
        return Tag(spoken(name), name[:3], bad)

    rivals = ",".join(other.id for other in state.adversaries(unit))
    candidates = [
        (unit.kind == "vehicle", Tag(f"{unit.driven}/{state.route} cm", f"{unit.driven}/{state.route}")),
        *((True, named(name, bad=True)) for name, _ in unit.effects),
        (unit.prone, named("prone", bad=True)),
        (rivals, Tag(f"vs {rivals}", "vs")),
        (unit.roof, Tag("roof", "rf")),
        (unit.in_station, Tag("station", "stn")),
        (unit.option not in ("", rules.default_option), named(unit.option)),
        *((True, named(kind)) for kind in dict(unit.showing)),
        *((True, named(name, bad=True)) for name in unit.criticals),
    ]
    return tuple(tag for applies, tag in candidates if applies)


def _has_more_to_do(positions: Positions, unit: Unit) -> bool:
    """In Movement on the board, where a unit that has moved may still engage, or use a station that it needs."""
    rules, state = positions.rules, positions.state
    if state.adversaries(unit):
        return not unit.moved
    if not why_cannot_walk(rules, state, unit):
        return True
    if not why_cannot_engage(rules, unit) and any(positions.in_contact(unit, e) for e in positions.enemies_of(unit)):
        return True
    spent = any(gun.ammo < rules.shooting.ammunition and not gun.lost for gun in unit.guns)
    return (spent or unit.hits < unit.max_hits) and not why_cannot_enter(rules, state, unit)


def _waiting(rules: Rules, state: State, unit: Unit) -> bool:
    if state.on_board and not state.turn:
        return unit in unplaced(state)
    if unit.out or unit.arrives or state.result or not state.phase:
        return False
    if not unit.piloted:
        return unit.kind == "vehicle" and state.phase == "movement" and not unit.moved
    if unit.side in state.passed:
        return False
    if state.phase == "combat":
        return can_attack(rules, state, unit)
    if why_held(rules, unit, "no_move"):
        return False
    if state.phase == "movement" and unit.on_board and (positions := positions_in(rules, state)):
        return _has_more_to_do(positions, unit)
    return not unit.option if state.phase == "activation" else not unit.moved


def _move(rules: Rules, state: State, unit: Unit) -> str:
    if unit.out or unit.kind not in ("fenrir", "vehicle"):
        return ""
    if unit.kind == "vehicle":
        return f"drives up to {max(0, rules.vehicle.sprint - unit.drove)} cm"
    if not unit.arrives and (reason := why_held(rules, unit, "no_move")):
        return f"no move: {reason.removeprefix(f'{unit} ').removeprefix('is ')}"
    distance = speed(rules, unit) * option_of(rules, unit).moves
    if not distance:
        return f"no move: {spoken(unit.option or rules.default_option)}"
    if any(effect.retreats for _, effect in effects_on(rules, unit)):
        return f"falls back {distance} cm"
    return f"moves {distance} cm if it breaks away" if state.adversaries(unit) else f"moves {distance} cm"


def _ranges(rules: Rules, unit: Unit) -> tuple[str, ...]:
    kinds = dict.fromkeys(gun.kind for gun in unit.guns if not gun.lost and not unit.out)
    return tuple(f"{spoken(kind)} {rules.guns[kind].short}/{rules.guns[kind].maximum} cm" for kind in kinds)


def _score(rules: Rules, state: State, side: str) -> tuple[Score, ...]:
    team = [unit for unit in state.units.values() if unit.side == side and unit.piloted]
    left = state.left(side)
    scenario = rules.scenarios[state.scenario]
    score = [Score("units", len(left), len(team))]
    if scenario.at_limit == "most-on-roofs" or scenario.roles[side].aims_to("hold-roofs"):
        score.append(Score("on roofs", sum(1 for unit in state.fenrir(side) if unit.roof), len(team)))
    return (*score, Score("Hits", sum(unit.hits for unit in left), sum(unit.max_hits for unit in team)))


def _row(rules: Rules, state: State, unit: Unit) -> UnitRow:
    style = rules.styles[unit.style] if unit.piloted else None
    absence = "never arrived" if state.result else "yet to arrive"
    return UnitRow(
        id=unit.id,
        key=key_of(state, unit),
        name=unit.name,
        kind=(style.short or style.title) if style else "",
        hits=unit.hits,
        max_hits=unit.max_hits,
        supplies=" ".join([*(pips(rules, gun) for gun in unit.guns), "◊" * unit.holograms]).strip(),
        tags=tags(rules, state, unit),
        out=unit.out,
        waiting=_waiting(rules, state, unit),
        crewed=unit.piloted,
        fate=fate(unit) or (absence if unit.arrives else ""),
        move=_move(rules, state, unit),
        ranges=_ranges(rules, unit),
    )


def _alone_on_roofs(rules: Rules, state: State) -> str:
    """The side that is, if it can win by that."""
    holders = {unit.side for unit in state.fenrir() if unit.roof}
    roles = rules.scenarios[state.scenario].roles
    return next((side for side in holders if len(holders) == 1 and "hold-roofs" in roles[side].wins), "")


def _hint(rules: Rules, state: State, go: str) -> str:
    if state.result:
        return str(state.result)
    if unplaced(state):
        return f"{mention(go)} place a unit"
    if state.on_board and state.phase in ("activation", "movement") and (holder := _alone_on_roofs(rules, state)):
        return f"{mention(holder)} win if they end the turn alone on the roofs"
    if state.phase == "activation" and state.on_board:
        others = " or ".join(spoken(name) for name in rules.options if name != rules.default_option)
        return f"{mention(go)} may choose to {others} (o), or go on and move" if others else f"{mention(go)} move"
    if state.phase == "activation":
        return f"{mention(go)}: holograms, and options other than {spoken(rules.default_option)}"
    if state.phase == "movement":
        vehicle = state.units.get(VEHICLE)
        if vehicle and _waiting(rules, state, vehicle):
            return f"{mention(go)} move. {vehicle} has yet to drive"
        if state.on_board:
            waiting = any(_waiting(rules, state, unit) for unit in state.fenrir(go))
            return f"{mention(go)} move" if waiting else f"{mention(go)} have all moved"
        return f"{mention(go)} move. Record only ramps, stations, engaging"
    if state.phase == "combat":
        if not state.last_turn and (result := judge(rules, state)):
            return f"If the turn ends like this: {result}"
        waiting = any(_waiting(rules, state, unit) for unit in state.fenrir())
        return f"{mention(go)} attack" if waiting else "No attacks are left this turn"
    return f"Turn {state.turn + 1} is next"


def side_to_act(rules: Rules, state: State) -> str:
    return "" if state.result else whose_placing(state) or whose_go(rules, state)


def overview(rules: Rules, state: State) -> Overview:
    go = side_to_act(rules, state)
    rows = {unit.id: _row(rules, state, unit) for unit in state.units.values()}

    def rows_of(side: str) -> tuple[UnitRow, ...]:
        return tuple(rows[unit.id] for unit in state.units.values() if unit.side == side)

    def note(side: Side) -> str:
        if side.conceded:
            return "conceded"
        if not state.left(side.id):
            return "nobody left"
        return f"init {side.initiative}  station {side.station}" if state.turn else f"station {side.station}"

    sides = tuple(
        SideRows(s.id, s.name, s.marker, note(s), rows_of(s.id), _score(rules, state, s.id))
        for s in state.sides.values()
    )
    limit = f"/{state.turns}" if state.turns else ""
    return Overview(
        title=rules.scenarios[state.scenario].title,
        turn=f"Turn {state.turn}{limit}" if state.turn else "Setup",
        phases=tuple(phase.title() for phase in PHASES),
        phase=(state.phase or "").title(),
        go=go,
        sides=sides,
        terrain=rows_of(""),
        hint=_hint(rules, state, go),
        has_map=bool(state.layout),
    )


def due(rules: Rules, state: State) -> Action | None:
    return None if state.phase or state.result or unplaced(state) else Action("turn")


def _blocked(rules: Rules, state: State, unit: Unit) -> dict[str, str]:
    """With no enemy to shoot, `f` is refused with the reason, and does not pick a gangway as the only target left."""
    positions = positions_in(rules, state)
    enemy = blocked_target(positions, unit) if positions else None
    return {"target": enemy.id} if enemy else {}


def _going_on(rules: Rules, state: State) -> list[Offer]:
    """On the board every side's moves are recorded, so `n` never skips another side's go."""
    if not state.phase:
        side = whose_placing(state)
        found = [Offer("n", "place the rest", "Place the rest of this side's units", "deploy", {"side": side})]
        if unplaced(state) != unplaced(state, side):
            found.append(Offer("N", "place everyone", "Place the rest of every side's units", "deploy"))
        return found
    action, go = finish_go(rules, state), whose_go(rules, state)
    label = {"pass": "done", "end": "end turn"}.get(action.verb) or action.words["phase"].title()
    waiting = [unit for unit in state.units.values() if unit.side == go and _waiting(rules, state, unit)]
    # An engaged unit may break away, but it has not been forgotten if it stays.
    idle = sum(1 for unit in waiting if not (state.phase == "movement" and state.adversaries(unit)))
    if idle and state.phase != "activation":
        label += f" ({idle} yet to act)"
    found = [Offer("n", label, "Finish this side's go", action.verb, action.words)]
    if action.verb == "pass":
        found.append(Offer("p", "pass", "Pass the go to the next side", "pass", action.words, timely=False))
    return found


def offers(rules: Rules, state: State, unit_id: str) -> list[Offer]:
    unit, phase = state.units[unit_id], state.phase
    own = {"unit": unit_id}
    moving, fighting = phase == "movement", phase == "combat"
    ramp = "descend" if unit.roof else "climb"
    found = [
        Offer("o", "option", "Take a movement option", "option", own, phase == "activation"),
        Offer("h", "hologram", "Show a hologram", "hologram", own, phase == "activation"),
        Offer("c", ramp, "Climb or descend a ramp", ramp, own, moving),
        Offer("s", "station", "Enter the station, to reload or repair", "station", own, moving),
        Offer("g", "engage", "Engage an enemy", "engage", own, moving),
        Offer("b", "break away", "Break away from close combat", "disengage", own, moving),
        Offer("f", "fire", "Fire a gun", "fire", own | _blocked(rules, state, unit), fighting),
        Offer("m", "melee", "Fight in melee: slug or push", "melee", own, fighting),
        Offer("j", "jump", "Jump on an enemy from a roof", "jump", own, fighting),
        Offer("t", "test", "Call for a bravery, Focus or piloting test", "check", own, timely=False),
        Offer("X", "concede", "Concede the match", "concede", timely=False),
    ]
    if unit.shot_at and not why_cannot_shoot(rules, state, unit):
        again = own | {"target": unit.shot_at}
        found.insert(0, Offer(".", "same target", "Fire another gun at the same target", "fire", again))
    if state.on_board:
        found.append(Offer("M", "move", "Move, to a square that is typed or pointed at", "move", own, timely=False))
    if VEHICLE in state.units:
        arrived = state.on_board and state.units[VEHICLE].driven >= state.route
        found.insert(0, Offer("v", "drive", "Drive the vehicle", "drive", timely=moving and not arrived))
    if state.on_board:
        found = [offer for offer in found if offer.verb != ramp]
        if phase or unplaced(state):
            return [*found, *_going_on(rules, state)]
    if phase is None:
        return [*found, Offer("n", f"turn {state.turn + 1}", "Start the next turn", "turn")]
    sides, go = playing(state), whose_go(rules, state)
    if go in sides[:-1]:
        label = f"pass to {sides[sides.index(go) + 1]}"
        found.append(Offer("p", label, "Pass the go to the next side", "pass", {"side": go}))
    if fighting:
        idle = len(yet_to_attack(rules, state))
        return [*found, Offer("n", f"end turn ({idle} yet to act)" if idle else "end turn", "End the turn", "end")]
    following = PHASES[PHASES.index(phase) + 1]
    return [*found, Offer("n", following.title(), "Go on to the next phase", "phase", {"phase": following})]
