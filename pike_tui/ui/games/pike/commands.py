"""`pike simulate`, `pike map` and `pike kit`."""

import json
import sys
from contextlib import closing
from typing import Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, whole_number
from pike_tui.ui.command_line.listings import ListingFile, listing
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
from pike_tui.ui.command_line.printing import Output, PaperOption, check_output, put_out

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
    output: ListingFile = None,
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

    out = listing(context, form, output, "bot-play")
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
    if out.form == TextOrJson.JSON:
        out.write_lines([json.dumps(balance_json(experiment, findings))])
    else:
        out.write(as_text(balance_report(experiment, findings)))


Seed = Annotated[str | None, typer.Option("--seed", metavar="K", help="The same seed gives the same map.")]
TableSize = Annotated[str | None, typer.Option("--table", metavar="150x90", help="The table's size in cm.")]
Sides = Annotated[int | None, typer.Option("--sides", metavar="N", help="How many sides play.")]
Route = Annotated[int, typer.Option("--route", metavar="CM", min=0, show_default=False, help="The vehicle's route.")]
Gangways = Annotated[
    str | None, typer.Option("--gangways", metavar="N", help="How many, in place of the terrain's number.")
]
OwnLayout = Annotated[
    str | None, typer.Option("--layout", metavar="NAME|FILE", help="A layout that you saved, or one in a file.")
]


def print_map(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's key, such as convoy.")],
    seed: Seed = None,
    table: TableSize = None,
    sides: Sides = None,
    route: Route = 0,
    gangways: Gangways = None,
    own: OwnLayout = None,
    ruleset: RulesetName = "pike",
    output: Output = None,
    size: PaperOption = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Print an arena that suits a scenario, with its measurements."""
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.games.pike.maps.ordered import MapOrder, ordered_map, rules_for
    from pike_tui.ui.games.pike.reports.map import arena_map

    folder = chosen_folder(context, data_dir)
    rules, user_data = rules_for("Maps", ruleset, folder), UserData(folder)
    key = one_of(scenario, "scenario", rules.scenarios)
    layout, warnings = ordered_map(rules, key, MapOrder(seed, table, sides, route, gangways, own), user_data.folder)
    for warning in warnings:
        warn(warning)
    stem = f"{key}-map" if layout.seed is None or own is not None else f"{key}-map-{layout.seed}"
    put_out(
        Printout("Arena map", lambda: arena_map(rules.scenarios[key], layout, route), stem), output, size, user_data
    )


def print_kit(
    context: typer.Context,
    scenario: Annotated[
        str | None,
        typer.Argument(metavar="SCENARIO", help="A scenario's key, such as skirmish. Without one, the general set."),
    ] = None,
    seed: Seed = None,
    table: TableSize = None,
    sides: Sides = None,
    route: Route = 0,
    gangways: Gangways = None,
    own: OwnLayout = None,
    ruleset: RulesetName = "pike",
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE.pdf", help="A PDF, or a folder for one.", show_default=False)
    ] = ".",
    size: PaperOption = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Make a print-and-play kit: terrain, standees, rulers and a rulebook."""
    from pike_tui.services.user_data import UserData
    from pike_tui.ui.games.pike.kit.printouts import general_set, map_kit
    from pike_tui.ui.games.pike.maps.ordered import MapOrder, ordered_map, rules_for

    check_output(output, only_pdf=True)
    folder = chosen_folder(context, data_dir)
    rules, user_data = rules_for("Kits", ruleset, folder), UserData(folder)
    order = MapOrder(seed, table, sides, route, gangways, own)
    if scenario is None or (scenario.lower() == "general" and "general" not in rules.scenarios):
        if order != MapOrder():
            raise PikeError(
                "The general set has no map. Name a scenario, such as skirmish, or leave out the map's options"
            )
        printout = general_set(rules)
    else:
        key = one_of(scenario, "scenario", rules.scenarios)
        layout, warnings = ordered_map(rules, key, order, user_data.folder)
        for warning in warnings:
            warn(warning)
        printout = map_kit(rules, key, layout, route, sides)
    put_out(printout, output, size, user_data, only_pdf=True)


COMMANDS = (
    GameCommand("map", print_map, after="play"),
    GameCommand("kit", print_kit, after="map"),
    GameCommand("simulate", simulate, after="pilots"),
)
