"""The map that a command's options ask for."""

from pathlib import Path
from typing import NamedTuple

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted, whole_number
from pike_tui.games.pike.board.fixed import fitted, shortcomings
from pike_tui.games.pike.board.generate import lay_out, why_few_gangways
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.typed import new_seed, read_seed, read_table_size
from pike_tui.games.pike.ruleset.scenarios import MOST_GANGWAYS, check_sides
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.services.rulesets import RulesetFolder
from pike_tui.ui.games.pike.maps.kept import find_layout


class MapOrder(NamedTuple):
    """The options as they were typed. `own` is a saved layout's name, or a file."""

    seed: str | None = None
    table: str | None = None
    sides: int | None = None
    route: int = 0
    gangways: str | None = None
    own: str | None = None


def rules_for(what: str, ruleset: str, folder: Path | None) -> Rules:
    rules = RulesetFolder(folder).load(ruleset)
    if not isinstance(rules, Rules):
        raise PikeError(f"{what} are for PIKE, and {quoted(ruleset)} is a ruleset for {rules.game}")
    return rules


def ordered_map(rules: Rules, key: str, order: MapOrder, folder: Path) -> tuple[Layout, list[str]]:
    """The layout, and any warnings about it."""
    scenario, (seed, table, sides, route, gangways, own) = rules.scenarios[key], order
    if own is not None or scenario.pieces:
        if (seed, table, gangways) != (None, None, None):
            raise PikeError("This layout is fixed, so leave out --seed, --table and --gangways")
        sides = scenario.usual_sides if sides is None else sides
        check_sides(scenario, sides)
        if own is None:
            layout = lay_out(rules, key, 0, sides=sides, route=route)
        else:
            layout = fitted(find_layout(folder, own), scenario, sides, route)
        return layout, list(shortcomings(layout, scenario, sides, rules.team.pilots))
    number = new_seed() if seed is None else read_seed(seed)
    asked = None if gangways is None else whole_number(gangways, "The number of gangways", 0, MOST_GANGWAYS)
    cm = None if table is None else read_table_size(table)
    layout = lay_out(rules, key, number, cm, sides=sides, route=route, gangways=asked)
    why = why_few_gangways(rules.terrain[scenario.terrain], layout, asked)
    if why and asked is None:
        why += " Set their number with --gangways."
    return layout, [why] if why else []
