"""`pike league`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import shell_word, typed_path
from pike_tui.common.text import counted, listed, printable
from pike_tui.ui.command_line.listings import ListingFile, text_listing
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
from pike_tui.ui.command_line.output_files import stream_named

if TYPE_CHECKING:
    from pike_tui.league.merging.merge import Whose
    from pike_tui.services.exchange.merging import Preview
    from pike_tui.services.league.leagues import Leagues

app = group("Start, list, schedule, export, import and merge leagues.")


class Prefer(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"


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
def list_leagues(context: typer.Context, output: ListingFile = None, data_dir: DataDir = None) -> None:
    """List your leagues."""
    from rich.cells import cell_len, set_cell_size

    out, lines = text_listing(output, "leagues"), []
    leagues = open_leagues(context, data_dir)
    entries, strays = leagues.listed(), leagues.store.stray_copies()
    found = sorted((entry.league for entry in entries if entry.league), key=lambda league: league.name.casefold())
    width = max((cell_len(league.name) for league in found), default=0)
    for league in found:
        about = f"{league.rules.title}, season {league.season.number}, {counted(len(league.season.playing), 'team')}"
        if league.archived:
            about += ", archived"
        lines.append(f"{set_cell_size(league.name, width)}  {about}")
        for path in (leagues.store.path(stem) for stem, original in strays.items() if original == league.id):
            lines.append(f"  A copy of its file waits to be merged: pike league import {shell_word(path)} --merge")
    for entry in entries:
        if entry.fault:
            warn(printable(entry.fault))
    if not entries:
        lines.append("There are no leagues yet. Start one with: pike league new NAME")
    out.write_lines(lines)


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


@app.command("play-bots")
def play_bot_fixtures(
    context: typer.Context,
    name: LeagueName,
    seed: Annotated[int | None, typer.Option("--seed", metavar="K", help="The same seed gives the same play.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Play every open fixture between two teams that the bots run, in round order."""
    from pike_tui.league.competition.play_offs import champion
    from pike_tui.league.competition.rivals import has_rivals
    from pike_tui.reports.league.result import stage_of
    from pike_tui.reports.league.season import outcome_text
    from pike_tui.services.league.bot_play import play_bots

    leagues, played = open_leagues(context, data_dir), 0
    league = found = leagues.find(name)
    for league, fixture in play_bots(leagues, found.id, seed):
        result = league.decided()[fixture.id]
        print(f"{stage_of(fixture).capitalize()}: {league.title(result)}. {outcome_text(league, result)}.", flush=True)
        played += 1
    if played:
        print(f"Played {counted(played, 'match', 'matches')} in {league.name}.")
    elif not has_rivals(league):
        print(f"The bots run no team in {league.name}. Add some with pike team rivals.")
    elif not league.season.fixtures:
        print(f"{league.name} has no fixtures. Draw them with pike league schedule.")
    else:
        print(f"{league.name} has no open fixture between two teams that the bots run.")
    if winner := champion(league, league.season):
        print(f"{league.teams[winner].name} are the champions.")


@app.command("export")
def export(
    context: typer.Context,
    name: LeagueName,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="A file, or a folder for it.")] = ".",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")] = False,
    match: Annotated[
        str | None, typer.Option("--match", metavar="ID|last", help="Only this result, to send to the organiser.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Save a league and all its matches, or one result, as one file."""
    from pike_tui.services.exchange import exports, sending, transfer
    from pike_tui.services.printing.printouts import find_result
    from pike_tui.ui.command_line.progress import showing_progress

    leagues, folder = open_leagues(context, data_dir), exports.usual_folder()
    league = leagues.find(name)
    beside = exports.destination(output, folder, "league.json").parent
    result = None if match is None else find_result(league, match)
    if result:
        usual = sending.result_file_name(league, result, beside)
    else:
        usual = transfer.export_file_name(league, "backup", ".json", beside)
    stream = stream_named(output)
    path = stream or exports.destination(output, folder, usual)
    if exports.taken(path) and not (force or stream):
        raise PikeError(f"{path} is already there. Choose another name, or add --force to replace it")
    if result:
        contents, warnings = sending.send_result(leagues, league.id, result.id, path)
    else:
        with showing_progress():
            contents, warnings = transfer.export_league(leagues, league.id, path)
    for warning in warnings:
        warn(printable(warning))
    if not stream:
        print(f"Saved {'one result' if result else league.name} to {path}: {contents}.")


@app.command("import")
def import_league(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From pike league export, or a folder to merge.")],
    more: Annotated[list[Path] | None, typer.Argument(metavar="MORE", help="With --merge, other files.")] = None,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Its name on this machine.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Move the copy that is here to the deleted.")] = False,
    merge: Annotated[bool, typer.Option("--merge", help="Add what the files have to the copy that is here.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what a merge would do, and change nothing.")] = False,
    prefer: Annotated[
        Prefer | None, typer.Option("--prefer", case_sensitive=False, help="Whose version settles a disagreement.")
    ] = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Add a league from its file, or merge other copies and results into it: all of it, or none."""
    from pike_tui.ui.command_line.progress import showing_progress

    if merge and replace:
        raise PikeError("Choose either --merge or --replace")
    if not merge and (dry_run or prefer or more):
        raise PikeError("Add --merge to give several files, --dry-run or --prefer")
    leagues, file = open_leagues(context, data_dir), typed_path(file)
    if merge:
        _merge(leagues, [file, *map(typed_path, more or [])], name, prefer.value if prefer else None, dry_run=dry_run)
        return
    with showing_progress():
        said = _import(leagues, file, name, replace=replace)
    print(said)


def _import(leagues: "Leagues", file: Path, name: str | None, *, replace: bool) -> str:
    from pike_tui.services.exchange import merging, transfer

    if merging.is_stray(leagues, file):
        if name is None:
            raise PikeError(f"{file} is a copy of a league that is here. Add --merge, or --as NAME to keep both")
        return merging.keep_stray(leagues, file, name).said
    try:
        return transfer.import_league(leagues, file, name, replace=replace).said
    except transfer.AlreadyHere as clash:
        ways = "Add --merge to combine them, --as NAME to keep both, or --replace to put the old one among the deleted"
        raise PikeError(f"{clash} (here: {clash.here}; the file: {clash.offered}). {ways}") from clash


def _merge(leagues: "Leagues", files: list[Path], name: str | None, prefer: "Whose | None", *, dry_run: bool) -> None:
    from pike_tui.services.exchange.merging import Merging, Unsettled, read_offers
    from pike_tui.ui.command_line.progress import showing_progress

    try:
        with showing_progress():
            merging = Merging(leagues, read_offers(leagues, files), name)
            if dry_run:
                preview = merging.preview({}, prefer)
                said = f"Would make {counted(len(preview.added), 'change')} to {merging.league.name}. None was made."
            else:
                preview, said = merging.apply({}, prefer)
        _print_preview(preview)
        if preview.unanswered:
            raise Unsettled(preview.unanswered)
        print(printable(said))
    except Unsettled as error:
        versions = [
            f"{one.about} (mine: {one.mine}; theirs, in {printable(path.name)}: {one.theirs})"
            for path, one in error.disputes
        ]
        how = "Nothing was changed. Add --prefer mine or --prefer theirs, or choose one by one in the app"
        raise PikeError(f"The copies disagree about {listed(versions)}. {how}") from error


def _print_preview(preview: "Preview") -> None:
    for line in preview.added:
        print(f"+ {printable(line)}")
    for path, one in preview.disputes:
        print(printable(f"! {one.about}: {f'{one.chosen} stands' if one.chosen else 'the copies disagree'}"))
        print(f"    Mine: {printable(one.mine)}")
        print(f"    Theirs, in {printable(path.name)}: {printable(one.theirs)}")
