"""`pike simulate`."""

import json
import sys
from contextlib import closing
from typing import Annotated

import typer

from pike_tui.cli.options import DataDir, chosen_folder
from pike_tui.cli.play import Format

_STYLES = "With commas. By default chan,woo,woo,sigourney,arnie. Ignored where the scenario fixes the forces."


def simulate(
    context: typer.Context,
    scenario: Annotated[str, typer.Option(metavar="NAME", help="A scenario of the ruleset.")] = "skirmish",
    a: Annotated[str | None, typer.Option("--a", metavar="STYLES", help=_STYLES)] = None,
    b: Annotated[str | None, typer.Option("--b", metavar="STYLES", help="The other team, likewise.")] = None,
    matches: Annotated[str, typer.Option("--matches", "-n", metavar="N", help="How many to play.")] = "1000",
    seed: Annotated[str, typer.Option(metavar="K", help="The same seed gives the same answer.")] = "0",
    swap: Annotated[bool, typer.Option("--swap", help="The teams change sides every other match.")] = False,
    cores: Annotated[str | None, typer.Option(metavar="N", help="How many to use. By default, all.")] = None,
    ruleset: Annotated[str, typer.Option(metavar="R", help="A name from pike rules list, or a file.")] = "pike",
    against: Annotated[str | None, typer.Option(metavar="R", help="Compare this ruleset, on the same seeds.")] = None,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    data_dir: DataDir = None,
) -> None:
    """Have bots play many PIKE matches, and print the win rates."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from pike_tui.common.text import whole_number
    from pike_tui.games.pike.board.typed import read_seed
    from pike_tui.reports.render.text import as_text
    from pike_tui.services.rulesets import RulesetFolder
    from pike_tui.ui.games.pike.balance import Experiment, Order, lab_rules, read_matches

    shelf = RulesetFolder(chosen_folder(context, data_dir))
    rulesets = tuple(lab_rules(shelf, name) for name in (ruleset, against) if name is not None)
    experiment = Experiment(Order(rulesets, scenario, a, b, read_matches(matches), read_seed(seed), swap))
    run = experiment.run(0 if cores is None else whole_number(cores, "The number of cores", 1, 256))
    columns = "Bot play", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # With no thread of its own to draw it, the bar cannot take a Ctrl-C that is meant to wait.
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty()
    )
    task = bar.add_task("", total=experiment.total)
    with bar, closing(run):
        for findings in run:
            bar.update(task, completed=findings.played, refresh=True)
    if form is Format.JSON:
        print(json.dumps(experiment.as_json(findings)))
    else:
        print(as_text(experiment.report(findings)), end="")
