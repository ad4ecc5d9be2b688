"""A kit's pages, in order: what to do, the map, the rulebook, cards and damage sheets, and the sheets to cut up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pike_tui.common.text import counted, listed
from pike_tui.engine.match import Match
from pike_tui.games.catalogue import game_called
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit
from pike_tui.reports.art.crest import crests_for
from pike_tui.reports.art.shapes import Drawing
from pike_tui.reports.document import (
    Block,
    Cutouts,
    Document,
    Heading,
    Item,
    ItemList,
    Map,
    PageBreak,
    Paragraph,
    Picture,
    Tile,
    Tiles,
    grid_of,
)
from pike_tui.reports.match.damage_sheets import match_sheets
from pike_tui.reports.rules.cards import style_cards
from pike_tui.ui.games.pike.kit.forces import nameless_start
from pike_tui.ui.games.pike.kit.general import general_pieces, has_one_map, needs, set_map
from pike_tui.ui.games.pike.kit.measures import draw_ruler, draw_turning_template
from pike_tui.ui.games.pike.kit.rulebook import rulebook
from pike_tui.ui.games.pike.kit.sheets import packed
from pike_tui.ui.games.pike.kit.standees import draw_folding, draw_standee
from pike_tui.ui.games.pike.kit.terrain import draw_piece
from pike_tui.ui.games.pike.kit.tokens import draw_route_marks, draw_station_marker, draw_tokens
from pike_tui.ui.games.pike.reports.map import arena_map, map_of


def scenario_kit(rules: Rules, state: State, layout: Layout) -> Document:
    scenario = rules.scenarios[state.scenario]
    pieces = [piece for piece in map_of(layout, numbered=True).features if piece.kind not in ("start", "route")]
    names = {unit.id: unit.name for unit in state.units.values() if unit.kind == "object"}
    terrain = [part for piece in pieces for part in draw_piece(rules, piece, names.get(piece.label, ""))]
    sheets = _sheets(rules, terrain, [state], scenario.title)
    plan = arena_map(scenario, layout, state.route, numbered=True)
    lay = f"Lay the pieces on {layout.wide * CELL} x {layout.deep * CELL} cm of table or floor, as on this map."
    blocks = (
        _contents(state, len(pieces), len(sheets)),
        *_steps(len(sheets), lay),
        *(replace(block, states_scale=False) if isinstance(block, Map) else block for block in plan.blocks),
        *_papers(rules, state),
        *sheets,
    )
    return Document(scenario.title, plan.subtitle.replace("Arena map", "Print-and-play kit"), blocks, one_page=True)


def general_kit(rules: Rules) -> Document:
    states = [nameless_start(rules, key) for key in rules.scenarios]
    terrain = [part for piece in general_pieces(rules) for part in draw_piece(rules, piece)]
    sheets = _sheets(rules, terrain, states, "General set")
    rows = [(s.title, f"{s.table[0]}x{s.table[1]}", _takes(rules, key), s.arena) for key, s in rules.scenarios.items()]
    advice = (
        "Take turns to lay a piece. Leave a street between buildings, lay each gangway from roof to roof, and give "
        "every roof a ramp or a gangway that leads to one. Put each station on its own edge of the table. "
        "The numbers of pieces are our suggestion: PIKE publishes no maps. "
        f"The damage sheets are for {rules.scenarios[states[0].scenario].title}. Copy them for other forces."
    )
    blocks = (
        *_steps(len(sheets), "Choose a scenario below, and lay out its pieces as you like."),
        Heading("Scenarios"),
        grid_of(("Scenario", "Cm", "Takes", "Arena"), rows),
        Paragraph(advice),
        *_set_maps(rules),
        *_papers(rules, states[0]),
        *sheets,
    )
    return Document("General set", f"Print-and-play kit · {rules.title}", blocks, one_page=True)


def standee_sheets(rules: Rules, state: State) -> Document:
    """For players who have their own terrain."""
    sides = " v ".join(side.name for side in state.sides.values())
    sheets = _sheets(rules, [], [state], sides)
    return Document(sides, "Standees, rulers and tokens", (*_steps(len(sheets), ""), *sheets))


def _contents(state: State, pieces: int, sheets: int) -> Tiles:
    figures = {
        "Players": len(state.sides),
        "Turns": state.turns or "No limit",
        "Standees": len(_standing(state.units.values())),
        "Pieces": pieces,
        "Sheets to cut": sheets,
    }
    return Tiles(tuple(Tile(label, str(figure)) for label, figure in figures.items()))


def _takes(rules: Rules, key: str) -> str:
    kinds = Counter(kind for kind, *_ in needs(rules, key).elements() if kind != "station")
    return listed([f"{number} rubble" if kind == "rubble" else counted(number, kind) for kind, number in kinds.items()])


def _set_maps(rules: Rules) -> Iterator[Block]:
    """The maps that the general set has the very pieces for."""
    for key, scenario in rules.scenarios.items():
        if has_one_map(rules, scenario):
            layout = set_map(rules, key)
            yield Heading(f"A map for {scenario.title}" + ("" if layout.seed is None else f", seed {layout.seed}"))
            yield replace(map_of(layout), states_scale=False)


def _steps(sheets: int, lay: str) -> list[Block]:
    steps = [
        f"Print on one side, at actual size and not to fit. The last {counted(sheets, 'sheet')} are to cut up. "
        "Each has a 10 cm line to check.",
        "Cut along the solid outlines. Tape parts edge to edge at matching joins, and ruler strips over their tabs.",
        "Fold each standee on its dashed lines. A coin taped under the base steadies it.",
    ]
    if lay:
        steps += [lay, "Take a damage sheet for each pilot, pencils and dice, and follow the rulebook."]
    return [ItemList(tuple(Item(step, str(number)) for number, step in enumerate(steps, 1))), Picture(draw_folding())]


def _papers(rules: Rules, state: State) -> list[Block]:
    damage = match_sheets(Match(game_called(rules.game), rules, state))
    return [
        PageBreak(),
        *rulebook(rules),
        PageBreak(),
        Heading("Style cards"),
        *style_cards(rules).blocks,
        PageBreak(),
        *damage.blocks,
    ]


def _sheets(rules: Rules, terrain: Sequence[Drawing], states: Sequence[State], title: str) -> list[Cutouts]:
    """With what any one of these matches needs."""
    sides = {side.id: side for state in states for side in state.sides.values()}
    crests = crests_for(side.name for side in sides.values())
    colours = {side.id: crests[side.name].colour for side in sides.values()}
    units = _standing(unit for state in states for unit in state.units.values())
    guns = dict.fromkeys(gun.kind for unit in units for gun in unit.guns)
    rest = [
        *(draw_standee(rules, unit, sides[unit.side], colours[unit.side]) for unit in units),
        *(draw_station_marker(side, colours[side.id]) for side in sides.values()),
        draw_turning_template(rules),
    ]
    rulers = [strip for gun in guns for strip in draw_ruler(rules, gun)]
    tokens = [*draw_tokens(rules), *draw_route_marks(max(state.route for state in states))]
    return [Cutouts(sheet) for sheet in packed([terrain, rest, rulers, tokens], title)]


def _standing(units: Iterable[Unit]) -> list[Unit]:
    """Those that need a standee. One does for a unit that has the same number and style in two scenarios."""
    standing = dict[tuple[str, str], Unit]()
    for unit in units:
        if unit.kind in ("fenrir", "vehicle"):
            standing.setdefault((unit.id, unit.style), unit)
    return list(standing.values())
