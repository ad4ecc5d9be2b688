"""`pike map`."""

from typing import Annotated

import typer

from pike_tui.cli.options import DataDir, chosen_folder
from pike_tui.cli.report import Output, PaperOption, put_out
from pike_tui.common.errors import PikeError


def arena(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's key, such as convoy.")],
    seed: Annotated[str | None, typer.Option(metavar="K", help="The same seed gives the same map.")] = None,
    table: Annotated[str | None, typer.Option(metavar="150x90", help="The table's size in cm.")] = None,
    sides: Annotated[int | None, typer.Option(metavar="N", help="How many sides play.")] = None,
    route: Annotated[int, typer.Option(metavar="CM", min=0, show_default=False, help="The vehicle's route.")] = 0,
    ruleset: Annotated[str, typer.Option(metavar="R", help="A name from pike rules list, or a .toml file.")] = "pike",
    output: Output = None,
    size: PaperOption = None,
    data_dir: DataDir = None,
) -> None:
    """Print an arena that suits a scenario, with its measurements."""
    from pike_tui.common.text import one_of, quoted
    from pike_tui.games.pike.board.generate import lay_out
    from pike_tui.games.pike.board.typed import new_seed, read_seed, read_table_size
    from pike_tui.games.pike.ruleset.shape import Rules
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.rulesets import RulesetFolder
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.games.pike.reports.map import arena_map

    folder = chosen_folder(context, data_dir)
    rules = RulesetFolder(folder).load(ruleset)
    if not isinstance(rules, Rules):
        raise PikeError(f"Maps are for PIKE, and {quoted(ruleset)} is a ruleset for {rules.game}")
    key = one_of(scenario, "scenario", rules.scenarios)
    number = new_seed() if seed is None else read_seed(seed)
    layout = lay_out(rules, key, number, None if table is None else read_table_size(table), sides=sides, route=route)
    paper = Printout("Arena map", lambda: arena_map(rules.scenarios[key], layout, route), f"{key}-map-{number}")
    put_out(paper, output, size, UserData(folder))
