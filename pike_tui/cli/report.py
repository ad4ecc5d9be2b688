"""`pike report`, and the options of every command that prints."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.cli.options import DataDir, LeagueName, open_leagues
from pike_tui.common.errors import PikeError

if TYPE_CHECKING:
    from pike_tui.league.model import League, Season
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.user_data import UserData


class PaperChoice(StrEnum):
    A4 = "a4"
    LETTER = "letter"


Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="A .pdf, .html, .md or .txt file, or a folder for a PDF."),
]
PaperOption = Annotated[PaperChoice | None, typer.Option("--paper", case_sensitive=False, help="The size of the page.")]
Log = Annotated[bool, typer.Option("--log", help="Add the full log to a match's summary.")]


def check_output(output: str | None) -> None:
    """Refuse a bad name before anything is recorded."""
    if output is not None:
        _path(output, "report")


def _path(output: str, stem: str) -> Path:
    from pike_tui.common.text import listed
    from pike_tui.services.exchange.exports import destination, unused_file_name
    from pike_tui.services.printing.output import FORMATS

    path = destination(output, Path(), f"{stem}.pdf")
    if path.suffix.lower() not in FORMATS:
        raise PikeError(f"Cannot write {path}: the name must end in {listed(FORMATS, 'or')}")
    # A name that the user did not choose never replaces a file.
    chosen = path.name != f"{stem}.pdf" or Path(output).name == path.name
    return path if chosen else path.with_name(unused_file_name(stem, ".pdf", path.parent))


def put_out(printout: "Printout", output: str | None, size: PaperChoice | None, user_data: "UserData") -> None:
    """As text on standard output, or to the file named."""
    if output is None:
        from pike_tui.reports.render.text import as_text

        print(as_text(printout.build()), end="")
        return
    from pike_tui.services.printing.output import usual_paper, write

    path, page = _path(output, printout.stem), usual_paper(user_data.preferences)
    if size:
        page = "letter" if size is PaperChoice.LETTER else "a4"
    if warning := write(printout.build(), path, page):
        print(f"pike: warning: {warning}", file=sys.stderr)
    print(f"pike: wrote {path}", file=sys.stderr)


def report(
    context: typer.Context,
    name: LeagueName,
    match: Annotated[str | None, typer.Option(metavar="ID|last", help="A match's summary.")] = None,
    log: Log = False,
    ids: Annotated[bool, typer.Option("--list", help="The matches, with their ids.")] = False,
    season: Annotated[int | None, typer.Option(metavar="N", help="An earlier season.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="TEAM", help="The match sheet of its next fixture.")] = None,
    damage: Annotated[str | None, typer.Option(metavar="TEAM", help="Its damage sheets, as they stand.")] = None,
    blank: Annotated[bool, typer.Option("--blank", help="With --damage, unmarked sheets.")] = False,
    cards: Annotated[
        bool, typer.Option("--cards", help="The style cards, or in Arena the power attack cards.")
    ] = False,
    reference: Annotated[bool, typer.Option("--reference", help="The one-page quick reference.")] = False,
    output: Output = None,
    size: PaperOption = None,
    data_dir: DataDir = None,
) -> None:
    """Print the season's report, a match's summary, or sheets for the table."""
    from pike_tui.league.pilots.teams import find_team
    from pike_tui.league.seasons import season_numbered
    from pike_tui.services.printing import printouts

    for_play = [sheet is not None, damage is not None, cards, reference]
    faults = {
        "Give only one of --match, --list, --sheet, --damage, --cards and --reference": (
            sum([match is not None, ids, *for_play]) > 1
        ),
        "--log needs --match": log and match is None,
        "--blank needs --damage": blank and damage is None,
        "Sheets, cards and the reference are for the present season, so leave out --season": (
            season is not None and any(for_play)
        ),
    }
    if fault := next((text for text, found in faults.items() if found), ""):
        raise PikeError(fault)
    leagues = open_leagues(context, data_dir)
    user_data, league = leagues.user_data, leagues.find(name)
    chosen = None if season is None else season_numbered(league, season)
    if match is not None:
        printout = _summary(user_data, league, match, chosen, log)
    elif ids:
        printout = printouts.match_list(league, chosen)
    elif sheet is not None:
        printout = _match_sheet(league, sheet)
    elif damage is not None:
        printout = printouts.damage_sheets(league, find_team(league, damage).id, blank=blank)
    elif cards or reference:
        printout = printouts.rule_cards(league.rules) if cards else printouts.quick_rules(league.rules)
    else:
        printout = printouts.whole_season(league, chosen or league.season)
    put_out(printout, output, size, user_data)


def _summary(user_data: "UserData", league: "League", wanted: str, season: "Season | None", log: bool) -> "Printout":
    from pike_tui.services.printing.printouts import find_result, recorded_summary

    result = find_result(league, wanted, season)
    if log and not result.tracked:
        print(f"pike: warning: {league.title(result)} was not tracked, so it has no log", file=sys.stderr)
    return recorded_summary(user_data, league, result, log=log)


def _match_sheet(league: "League", name: str) -> "Printout":
    from pike_tui.league.competition.schedule import open_fixtures
    from pike_tui.league.pilots.teams import find_team
    from pike_tui.services.printing.printouts import fixture_sheet

    team = find_team(league, name)
    if not (fixtures := open_fixtures(league, team.id)):
        raise PikeError(f"There is no fixture left for {team.name} to play")
    return fixture_sheet(league, fixtures[0])
