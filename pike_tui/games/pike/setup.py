"""From teams and a scenario to a starting state, and to the opening lines of a script."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, counted, one_of, quoted, whole_number
from pike_tui.engine.events import MATCH
from pike_tui.engine.notation.lines import Line, on_line, quote, word
from pike_tui.engine.referee import clean_marker
from pike_tui.engine.state import MARKERS
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.notation import BOARD_VERBS, read_layout, write_layout
from pike_tui.games.pike.board.pieces import completed
from pike_tui.games.pike.referee import settings
from pike_tui.games.pike.ruleset.scenarios import MOST_GANGWAYS, Role, Scenario, Thing, check_sides
from pike_tui.games.pike.ruleset.shape import Gangway, Rules, Vehicle
from pike_tui.games.pike.state import VEHICLE, Gun, Side, State, Unit, UnitKind


class FieldedPilot(Struct, frozen=True):
    name: str
    style: str


class FieldedTeam(Struct, frozen=True):
    name: str
    pilots: tuple[FieldedPilot, ...] = ()
    marker: str = ""


class Setup(Struct, frozen=True):
    """`teams` are in side order. Where the scenario fixes a side's forces, pilots only lend their names."""

    scenario: str
    teams: tuple[FieldedTeam, ...]
    turns: int | None = None
    gangways: int = 0
    route: int | None = None
    roofs: tuple[str, ...] = ()
    layout: Layout | None = None
    on_board: bool = False
    """The app holds the positions. Otherwise the `layout` is only a map of the real table."""


def new_fenrir(rules: Rules, unit_id: str, pilot: FieldedPilot, *, weapons: Collection[str] | None = None) -> Unit:
    style = rules.styles[pilot.style]
    return Unit(
        id=unit_id,
        side=unit_id[0],
        name=clean_name(pilot.name or unit_id, "A pilot's name"),
        style=pilot.style,
        size=style.size,
        hits=style.hits,
        max_hits=style.hits,
        move=style.move,
        critical=style.critical,
        targeting=style.targeting,
        prowess=style.prowess,
        focus=style.focus,
        bravado=style.bravado,
        guns=tuple(Gun(kind, rules.shooting.ammunition) for kind in style.guns if weapons is None or kind in weapons),
        holograms=style.holograms,
    )


def _line_up(rules: Rules, role: Role, team: FieldedTeam) -> list[FieldedPilot]:
    if role.forces:
        names = [pilot.name for pilot in team.pilots] + [""] * len(role.forces)
        return [FieldedPilot(name, style) for name, style in zip(names, role.forces, strict=False)]
    if len(team.pilots) != (size := role.size(rules.team.pilots)):
        who = "Here this side" if role.pilots else "A team"
        raise PikeError(f"{who} has {counted(size, 'pilot')}, and {team.name} has {len(team.pilots)}")
    return [FieldedPilot(pilot.name, one_of(pilot.style, "style", rules.styles)) for pilot in team.pilots]


def starting_state(rules: Rules, setup: Setup) -> State:
    scenario = rules.scenarios[setup.scenario]
    check_sides(scenario, len(setup.teams))
    sides: dict[str, Side] = {}
    units: list[Unit] = []
    for place, ((letter, role), team) in enumerate(zip(scenario.roles.items(), setup.teams, strict=False)):
        name = clean_name(team.name, "A team's name")
        marker = clean_marker(team.marker or MARKERS[place])
        sides[letter] = Side(id=letter, name=name, marker=marker, station=place + 1)
        turns, more = role.arrivals(rules.team.pilots)
        force = list(zip(_line_up(rules, role, team), turns, strict=True))
        force += [(FieldedPilot("", style), at) for style, at in more]
        for number, (pilot, arrives) in enumerate(force, 1):
            unit = new_fenrir(rules, f"{letter}{number}", pilot, weapons=role.weapons)
            units.append(replace(unit, roof=unit.id in setup.roofs, arrives=arrives))
        if role.vehicle:
            units.append(_unpiloted(VEHICLE, "Vehicle", "vehicle", rules.vehicle, side=letter))
    route = (setup.route or scenario.route) if scenario.route else 0
    layout, objects = setup.layout, list(_objects(scenario))
    gangways = len(layout.of("gangway")) if layout else setup.gangways
    if layout and setup.on_board:
        layout = completed(layout, route, len(objects))
        units = [replace(unit, at=layout.route[0], facing="e") if unit.id == VEHICLE else unit for unit in units]
        objects = [replace(unit, at=cell) for unit, cell in zip(objects, layout.objects, strict=False)]
    units += [_unpiloted(f"G{n}", f"Gangway {n}", "gangway", rules.gangway) for n in range(1, gangways + 1)]
    units += objects
    return State(
        scenario=setup.scenario,
        turns=scenario.turns if setup.turns is None else setup.turns,
        route=route,
        layout=layout,
        on_board=setup.on_board,
        sides=sides,
        units={unit.id: unit for unit in units},
        order=tuple(sides),
    )


def _objects(scenario: Scenario) -> Iterator[Unit]:
    each = [(key, thing, copy) for key, thing in scenario.objects.items() for copy in range(1, thing.count + 1)]
    for number, (key, thing, copy) in enumerate(each, 1):
        name = f"{thing.title} {copy}" if thing.count > 1 else thing.title
        yield replace(_unpiloted(f"O{number}", name, "object", thing), style=key)


def _unpiloted(unit_id: str, name: str, kind: UnitKind, figures: Vehicle | Gangway | Thing, side: str = "") -> Unit:
    return Unit(
        id=unit_id, side=side, name=name, kind=kind, size=figures.size, hits=figures.hits, max_hits=figures.hits
    )


def read_setup(rules: Rules, lines: Sequence[Line]) -> State:
    scenarios = [line for line in lines if line.verb == "scenario"]
    if not scenarios:
        raise PikeError("The script needs a scenario before play starts, in a line such as: scenario skirmish")
    with on_line(scenarios[-1].number):
        if len(scenarios) > 1:
            raise PikeError("The scenario is already set")
        name, numbers = _read_scenario(rules, scenarios[0])
    teams: dict[str, FieldedTeam] = {}
    roles = rules.scenarios[name].roles
    for line in lines:
        with on_line(line.number):
            if line.dice:
                raise PikeError(f"A {line.verb} line takes no dice")
            if line.verb == "side":
                letter, team = _read_side(rules, roles, line)
                if letter in teams:
                    raise PikeError(f"Side {letter} is already set")
                teams[letter] = team
    for letter, role in roles.items():
        if letter not in teams and (not role.optional or max(teams) > letter):
            raise PikeError(f'Side {letter} is missing. Before play starts, write: side {letter} "NAME" STYLES')
    in_order = tuple(team for _, team in sorted(teams.items()))
    setup = Setup(name, in_order, numbers.get("turns"), numbers.get("gangways", 0), numbers.get("route"))
    if not (layout := read_layout(rules, lines, name, sorted(teams), setup.route or 0)):
        return starting_state(rules, setup)
    board = next(line for line in lines if line.verb in BOARD_VERBS)
    with on_line(board.number):
        if (gangways := len(layout.of("gangway"))) != numbers.get("gangways", gangways):
            raise PikeError(
                f"The {board.verb} has {counted(gangways, 'gangway')}, and the scenario line says {setup.gangways}"
            )
        return starting_state(rules, replace(setup, layout=layout, on_board=board.verb == "board"))


def _read_scenario(rules: Rules, line: Line) -> tuple[str, dict[str, int]]:
    if len(line.words) != 1:
        raise PikeError("Write: scenario NAME [turns=N] [gangways=N] [route=CM]")
    name = one_of(line.words[0], "scenario", rules.scenarios)
    limits = {"turns": (0, 999), "gangways": (0, MOST_GANGWAYS), "route": (1, 999)}
    numbers = {k: whole_number(v, k, *limits[one_of(k, "scenario option", limits)]) for k, v in line.options.items()}
    if "route" in numbers and not rules.scenarios[name].route:
        raise PikeError(f"{name} has no vehicle, and so no route")
    return name, numbers


def _read_side(rules: Rules, roles: dict[str, Role], line: Line) -> tuple[str, FieldedTeam]:
    if len(line.words) < 2 or line.options:
        raise PikeError('Write: side A "NAME" STYLES')
    letter, name, *words = line.words
    letter = one_of(letter, "side", roles)
    styles = tuple(one_of(style, "style", rules.styles) for text in words for style in text.split(",") if style)
    role = roles[letter]
    if role.forces and styles not in ((), role.forces):
        raise PikeError(f"This scenario fixes the forces of {quoted(name)}, so give no styles")
    team = FieldedTeam(clean_name(name, "A team's name"), tuple(FieldedPilot("", style) for style in styles))
    _line_up(rules, role, team)
    return letter, team


def write_setup(rules: Rules, start: State) -> list[str]:
    scenario = rules.scenarios[start.scenario]

    def team(side: Side) -> FieldedTeam:
        own = [FieldedPilot("", unit.style) for unit in start.units.values() if unit.side == side.id and unit.piloted]
        return FieldedTeam(side.name, tuple(own[: scenario.roles[side.id].size(rules.team.pilots)]))

    teams = tuple(map(team, start.sides.values()))
    options = {"turns": start.turns, "gangways": start.gangways, "route": start.route}
    written = " ".join(f"{key}={value}" for key, value in options.items() if value or key == "turns")
    lines = [f"scenario {start.scenario} {written}"]
    for (letter, role), own in zip(scenario.roles.items(), teams, strict=False):
        styles = [] if role.forces else [pilot.style for pilot in own.pilots]
        lines.append(" ".join(["side", letter, quote(own.name), *styles]))
    if start.layout:
        lines += write_layout(start.layout, on_board=start.on_board)
    # Whatever else is special about the start, such as names, is written as the referee would.
    plain = starting_state(
        rules, Setup(start.scenario, teams, start.turns, start.gangways, start.route, (), start.layout, start.on_board)
    )
    for subject in (MATCH, *start.sides, *start.units):
        usual = {setting.key: setting.value for setting in settings(rules, plain, subject)}
        given = {setting.key: setting.value for setting in settings(rules, start, subject)}
        if edits := [f"{key}={word(value)}" for key, value in given.items() if value != usual.get(key)]:
            lines.append(" ".join(["set", subject, *edits]))
    return lines
