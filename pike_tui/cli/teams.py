"""`pike team`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pike_tui.common.shells import typed_path
from pike_tui.common.text import counted
from pike_tui.ui.command_line.listings import ListingFile, listing
from pike_tui.ui.command_line.options import (
    DataDir,
    Encoding,
    LeagueName,
    chosen_folder,
    group,
    open_leagues,
    warn,
)

app = group("Import and export a league's rosters, and add rivals.")


class CsvOrJson(StrEnum):
    CSV = "csv"
    JSON = "json"


@app.callback()
def teams(context: typer.Context, data_dir: DataDir = None) -> None:
    chosen_folder(context, data_dir)


@app.command("import")
def import_teams(
    context: typer.Context,
    name: LeagueName,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="CSV, TSV, xlsx or JSON: team, pilot and style, or for Arena team and model."
        ),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would be added, and add nothing.")] = False,
    as_new: Annotated[bool, typer.Option("--as-new", help="Also add teams that seem to have been renamed.")] = False,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Add the teams in a file: all of them, or none."""
    from pike_tui.league.seasons import why_teams_wait
    from pike_tui.services.exchange.rosters import import_rosters, plan_import

    leagues = open_leagues(context, data_dir)
    league, file = leagues.find(name), typed_path(file)
    if dry_run:
        entries = plan_import(league, file, leagues.folder, as_new=as_new)
    else:
        entries = import_rosters(leagues, league.id, file, as_new=as_new)
    for entry in entries:
        pilots = ", ".join(f"{recruit.name} ({recruit.kind})" for recruit in entry.recruits)
        print(f"{entry.name}: {pilots if entry.new else entry.verdict}")
        if entry.new and entry.likeness:
            warn(f"{entry.name} count as a new team, though {entry.likeness}")
    added = len([entry for entry in entries if entry.new])
    print(f"{'Would add' if dry_run else 'Added'} {counted(added, 'team')} to {league.name}.")
    if any(entry.likeness and not entry.new for entry in entries):
        print("If a team that was left alone as renamed is a different team, add --as-new.")
    if added and (why := why_teams_wait(league)):
        print(f"{why}, so new teams start next season.")


@app.command("export")
def export(
    context: typer.Context,
    name: LeagueName,
    form: Annotated[CsvOrJson, typer.Option("--format", case_sensitive=False)] = CsvOrJson.CSV,
    output: ListingFile = None,
    data_dir: DataDir = None,
) -> None:
    """Print every team's present roster."""
    from pike_tui.services.exchange.rosters import rosters_data
    from pike_tui.services.exchange.transfer import dated_stem

    league = open_leagues(context, data_dir).find(name)
    listing(context, form, output, dated_stem(league, "rosters")).write_data(rosters_data(league))


@app.command("rivals")
def rivals(
    context: typer.Context,
    name: LeagueName,
    count: Annotated[int, typer.Argument(metavar="N", help="How many.")],
    seed: Annotated[int | None, typer.Option("--seed", metavar="K", help="The same seed gives the same teams.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Add generated teams that the bots run."""
    from pike_tui.league.seasons import why_teams_wait
    from pike_tui.services.league.rival_teams import add_rivals

    leagues = open_leagues(context, data_dir)
    with leagues.change(leagues.find(name).id) as league:
        added = add_rivals(league, count, seed)
    for team in added:
        pilots = ", ".join(f"{pilot.name} ({pilot.kind})" for pilot in team.pilots.values())
        print(f"{team.name}, run by the {team.bot} bot: {pilots}")
    print(f"Added {counted(len(added), 'rival')} to {league.name}.")
    if why := why_teams_wait(league):
        print(f"{why}, so new teams start next season.")
