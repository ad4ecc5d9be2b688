"""`pike simulate` and `pike map`."""

import json
import sys
from contextlib import closing
from typing import Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, quoted, whole_number
from pike_tui.ui.command_line.options import (
    DataDir,
    Encoding,
    Form,
    GameCommand,
    RulesetName,
    TextOrJson,
    chosen_folder,
    warn,
)
from pike_tui.ui.command_line.printing import Output, PaperOption, put_out

_STYLES = "With commas. By default chan,woo,woo,sigourney,arnie. Ignored where the scenario fixes the forces."
_LEVELS = "The bot of each team, or one for both: rookie (the default, and quicker) or veteran."


def simulate(
    context: typer.Context,
    scenario: Annotated[
        str, typer.Option("--scenario", metavar="NAME", help="A scenario of the ruleset.")
    ] = "skirmish",
    a: Annotated[str | None, typer.Option("--a", metavar="STYLES", help=_STYLES)] = None,
    b: Annotated[str | None, typer.Option("--b", metavar="STYLES", help="The other team, likewise.")] = None,
    levels: Annotated[str | None, typer.Option("--levels", metavar="A,B", help=_LEVELS)] = None,
    matches: Annotated[str, typer.Option("--matches", "-n", metavar="N", help="How many to play.")] = "1000",
    seed: Annotated[str, typer.Option("--seed", metavar="K", help="The same seed gives the same answer.")] = "0",
    swap: Annotated[bool, typer.Option("--swap", help="The teams change sides every other match.")] = False,
    cores: Annotated[str | None, typer.Option("--cores", metavar="N", help="How many to use. By default, all.")] = None,
    ruleset: Annotated[
        str, typer.Option("--ruleset", metavar="R", help="A name from pike rules list, or a file.")
    ] = "pike",
    against: Annotated[
        str | None, typer.Option("--against", metavar="R", help="Compare this ruleset, on the same seeds.")
    ] = None,
    form: Form = TextOrJson.TEXT,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Have bots play many PIKE matches, and print the win rates."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from pike_tui.games.pike.board.typed import read_seed
    from pike_tui.games.pike.lab.experiment import Experiment, Order, lab_rules, read_levels, read_matches
    from pike_tui.games.pike.lab.simulate import USUAL_LEVELS
    from pike_tui.reports.render.text import as_text
    from pike_tui.services.rulesets import RulesetFolder
    from pike_tui.ui.games.pike.reports.balance import balance_json, balance_report

    folder = RulesetFolder(chosen_folder(context, data_dir))
    rulesets = tuple(lab_rules(name, folder.load(name)) for name in (ruleset, against) if name is not None)
    bots = USUAL_LEVELS if levels is None else read_levels(levels)
    experiment = Experiment(Order(rulesets, scenario, a, b, read_matches(matches), read_seed(seed), swap, bots))
    run = experiment.run(0 if cores is None else whole_number(cores, "The number of cores", 1, 256))
    columns = "Bot play", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No refresh thread: it could receive a Ctrl-C that the main thread is holding back.
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty()
    )
    task = bar.add_task("", total=experiment.total)
    with bar, closing(run):
        for findings in run:
            bar.update(task, completed=findings.played, refresh=True)
    if form is TextOrJson.JSON:
        print(json.dumps(balance_json(experiment, findings)))
    else:
        print(as_text(balance_report(experiment, findings)), end="")


def print_map(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's key, such as convoy.")],
    seed: Annotated[str | None, typer.Option("--seed", metavar="K", help="The same seed gives the same map.")] = None,
    table: Annotated[str | None, typer.Option("--table", metavar="150x90", help="The table's size in cm.")] = None,
    sides: Annotated[int | None, typer.Option("--sides", metavar="N", help="How many sides play.")] = None,
    route: Annotated[
        int, typer.Option("--route", metavar="CM", min=0, show_default=False, help="The vehicle's route.")
    ] = 0,
    gangways: Annotated[
        str | None, typer.Option("--gangways", metavar="N", help="How many, in place of the terrain's number.")
    ] = None,
    own: Annotated[
        str | None, typer.Option("--layout", metavar="NAME|FILE", help="A layout that you saved, or one in a file.")
    ] = None,
    ruleset: RulesetName = "pike",
    output: Output = None,
    size: PaperOption = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Print an arena that suits a scenario, with its measurements."""
    from pike_tui.games.pike.board.fixed import fitted, shortcomings
    from pike_tui.games.pike.board.generate import lay_out, why_few_gangways
    from pike_tui.games.pike.board.typed import new_seed, read_seed, read_table_size
    from pike_tui.games.pike.ruleset.scenarios import MOST_GANGWAYS, check_sides
    from pike_tui.games.pike.ruleset.shape import Rules
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.rulesets import RulesetFolder
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.games.pike.maps.kept import find_layout
    from pike_tui.ui.games.pike.reports.map import arena_map

    folder = chosen_folder(context, data_dir)
    rules = RulesetFolder(folder).load(ruleset)
    if not isinstance(rules, Rules):
        raise PikeError(f"Maps are for PIKE, and {quoted(ruleset)} is a ruleset for {rules.game}")
    key = one_of(scenario, "scenario", rules.scenarios)
    user_data, chosen = UserData(folder), rules.scenarios[key]
    if own is not None or chosen.pieces:
        if (seed, table, gangways) != (None, None, None):
            raise PikeError("This layout is fixed, so leave out --seed, --table and --gangways")
        sides = chosen.usual_sides if sides is None else sides
        check_sides(chosen, sides)
        if own is None:
            layout = lay_out(rules, key, 0, sides=sides, route=route)
        else:
            layout = fitted(find_layout(user_data.folder, own), chosen, sides, route)
        stem, warnings = f"{key}-map", list(shortcomings(layout, chosen, sides, rules.team.pilots))
    else:
        number = new_seed() if seed is None else read_seed(seed)
        asked = None if gangways is None else whole_number(gangways, "The number of gangways", 0, MOST_GANGWAYS)
        cm = None if table is None else read_table_size(table)
        layout = lay_out(rules, key, number, cm, sides=sides, route=route, gangways=asked)
        why = why_few_gangways(rules.terrain[chosen.terrain], layout, asked)
        stem, warnings = f"{key}-map-{number}", [why] if why else []
        if why and asked is None:
            warnings = [f"{why} Set their number with --gangways."]
    for warning in warnings:
        warn(warning)
    put_out(Printout("Arena map", lambda: arena_map(chosen, layout, route), stem), output, size, user_data)


COMMANDS = (GameCommand("map", print_map, after="play"), GameCommand("simulate", simulate, after="pilots"))
