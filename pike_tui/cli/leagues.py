"""`pike league`."""

from pathlib import Path
from typing import Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, printable
from pike_tui.ui.command_line.options import (
    DEFAULT_RULESET,
    DataDir,
    Encoding,
    LeagueName,
    RulesetName,
    chosen_folder,
    group,
    open_leagues,
    warn,
)

app = group("Start, list, schedule, export and import leagues.")


@app.callback(invoke_without_command=True)
def leagues(context: typer.Context, data_dir: DataDir = None) -> None:
    chosen_folder(context, data_dir)
    if not context.invoked_subcommand:
        list_leagues(context)


@app.command("new")
def new(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    ruleset: RulesetName = DEFAULT_RULESET,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Start a league, with its own copy of the rules."""
    from pike_tui.services.rulesets import RulesetFolder

    league = open_leagues(context, data_dir).create(name, RulesetFolder(chosen_folder(context, data_dir)).load(ruleset))
    print(f"Started {league.name}, playing {league.rules.title}. Add its teams with pike team import, or in the app.")


@app.command("list")
def list_leagues(context: typer.Context, data_dir: DataDir = None) -> None:
    """List your leagues."""
    from rich.cells import cell_len, set_cell_size

    listed = open_leagues(context, data_dir).listed()
    found = sorted((entry.league for entry in listed if entry.league), key=lambda league: league.name.casefold())
    width = max((cell_len(league.name) for league in found), default=0)
    for league in found:
        about = f"{league.rules.title}, season {league.season.number}, {counted(len(league.season.playing), 'team')}"
        if league.archived:
            about += ", archived"
        print(f"{set_cell_size(league.name, width)}  {about}")
    for entry in listed:
        if entry.fault:
            warn(printable(entry.fault))
    if not listed:
        print("There are no leagues yet. Start one with: pike league new NAME")


@app.command("schedule")
def schedule(
    context: typer.Context,
    name: LeagueName,
    legs: Annotated[int, typer.Option("--legs", metavar="N", help="How many times each pair meets.")] = 1,
    play_offs: Annotated[
        int | None, typer.Option("--play-offs", metavar="N", help="End with play-offs for the top 2 or 4. 0 for none.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Draw this season's round robin."""
    from pike_tui.league.competition.schedule import draw
    from pike_tui.league.organising import plan_play_offs

    leagues = open_leagues(context, data_dir)
    with leagues.change(leagues.find(name).id) as league:
        draw(league, legs)
        if play_offs is not None:
            plan_play_offs(league, play_offs)
    matches = [fixture for fixture in league.season.fixtures if fixture.away]
    rounds = counted(max(fixture.round for fixture in matches), "round")
    print(f"Drew {counted(len(matches), 'match', 'matches')} in {rounds} for {league.name}.")
    if league.season.play_offs:
        print(f"The top {league.season.play_offs} then go into the play-offs.")


@app.command("export")
def export(
    context: typer.Context,
    name: LeagueName,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="A file, or a folder for it.")] = ".",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Save a league and all its matches as one file."""
    from pike_tui.services.exchange import exports, transfer
    from pike_tui.ui.command_line.progress import showing_progress

    leagues, folder = open_leagues(context, data_dir), exports.usual_folder()
    league = leagues.find(name)
    beside = exports.destination(output, folder, "league.json").parent
    path = exports.destination(output, folder, transfer.free_name(league, "backup", ".json", beside))
    if exports.taken(path) and not force:
        raise PikeError(f"{path} is already there. Choose another name, or add --force to replace it")
    with showing_progress():
        contents, warnings = transfer.export_league(leagues, league.id, path)
    for warning in warnings:
        warn(printable(warning))
    print(f"Saved {league.name} to {path}: {contents}.")


@app.command("import")
def import_league(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From pike league export.")],
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Give it another name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Move the copy that is here to the deleted.")] = False,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Add a league from its file: all of it, or none."""
    from pike_tui.services.exchange import transfer
    from pike_tui.ui.command_line.progress import showing_progress

    try:
        with showing_progress():
            imported = transfer.import_league(open_leagues(context, data_dir), file, name, replace=replace)
        print(imported.said)
    except transfer.AlreadyHere as clash:
        ways = "Add --as NAME to keep both, or --replace, which keeps the old one among the deleted"
        raise PikeError(f"{clash} (here: {clash.here}; the file: {clash.offered}). {ways}") from clash
