"""`pike map`."""

from typing import Annotated

import typer

from pike_tui.cli.options import DataDir, chosen_folder
from pike_tui.cli.report import Output, PaperSize, put_out
from pike_tui.engine.errors import PikeError


def arena(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's key, such as convoy.")],
    seed: Annotated[str | None, typer.Option(metavar="K", help="The same seed gives the same map.")] = None,
    table: Annotated[str | None, typer.Option(metavar="150x90", help="The table's size in cm.")] = None,
    sides: Annotated[int | None, typer.Option(metavar="N", help="How many sides play.")] = None,
    route: Annotated[int, typer.Option(metavar="CM", min=0, show_default=False, help="The vehicle's route.")] = 0,
    ruleset: Annotated[str, typer.Option(metavar="R", help="A name from pike rules list, or a .toml file.")] = "pike",
    output: Output = None,
    size: PaperSize = None,
    data_dir: DataDir = None,
) -> None:
    """Print an arena that suits a scenario, with its measurements."""
    from pike_tui.engine.text import one_of, quoted
    from pike_tui.games.pike.rules import Rules
    from pike_tui.maps.generate import lay_out
    from pike_tui.maps.typed import new_seed, read_seed, read_table_size
    from pike_tui.reports.arena_map import arena_map
    from pike_tui.services.desk import Desk
    from pike_tui.services.papers import Paper
    from pike_tui.services.rulesets import Shelf

    folder = chosen_folder(context, data_dir)
    rules = Shelf(folder).load(ruleset)
    if not isinstance(rules, Rules):
        raise PikeError(f"Maps are for PIKE, and {quoted(ruleset)} is a ruleset for {rules.game}")
    key = one_of(scenario, "scenario", rules.scenarios)
    number = new_seed() if seed is None else read_seed(seed)
    layout = lay_out(rules, key, number, None if table is None else read_table_size(table), sides=sides, route=route)
    paper = Paper("Arena map", lambda: arena_map(rules.scenarios[key], layout, route), f"{key}-map-{number}")
    put_out(paper, output, size, Desk(folder))
