"""`pike report`."""

from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.ui.command_line.options import DataDir, LeagueName, open_user_data, warn
from pike_tui.ui.command_line.printing import Log, Output, PaperOption, put_out

if TYPE_CHECKING:
    from pike_tui.league.model import League, Season
    from pike_tui.services.printing.printouts import Printout
    from pike_tui.services.user_data import UserData


def report(
    context: typer.Context,
    name: LeagueName,
    match: Annotated[str | None, typer.Option("--match", metavar="ID|last", help="A match's summary.")] = None,
    log: Log = False,
    ids: Annotated[bool, typer.Option("--list", help="The matches, with their ids.")] = False,
    season: Annotated[int | None, typer.Option("--season", metavar="N", help="An earlier season.")] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="TEAM", help="The match sheet of its next fixture.")
    ] = None,
    damage: Annotated[
        str | None, typer.Option("--damage", metavar="TEAM", help="Its damage sheets, as they stand.")
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="With --damage, unmarked sheets.")] = False,
    cards: Annotated[
        bool, typer.Option("--cards", help="The style cards, or in Arena the power attack cards.")
    ] = False,
    reference: Annotated[bool, typer.Option("--reference", help="The one-page quick reference.")] = False,
    poster: Annotated[
        bool, typer.Option("--poster", help="One page to pin up. As text or Markdown, a message for a chat.")
    ] = False,
    output: Output = None,
    size: PaperOption = None,
    data_dir: DataDir = None,
) -> None:
    """Print the season's report or poster, a match's summary, or sheets for the table."""
    from pike_tui.league.pilots.teams import find_team
    from pike_tui.league.seasons import season_numbered
    from pike_tui.services.printing import printouts

    for_play = [sheet is not None, damage is not None, cards, reference]
    if [match is not None, ids, poster, *for_play].count(True) > 1:
        raise PikeError("Give only one of --match, --list, --poster, --sheet, --damage, --cards and --reference")
    if log and match is None:
        raise PikeError("--log needs --match")
    if blank and damage is None:
        raise PikeError("--blank needs --damage")
    if season is not None and any(for_play):
        raise PikeError("Sheets, cards and the reference are for the present season, so leave out --season")
    user_data = open_user_data(context, data_dir)
    league = user_data.leagues.find(name)
    chosen = None if season is None else season_numbered(league, season)
    if match is not None:
        printout = _summary(user_data, league, match, chosen, log)
    elif ids:
        printout = printouts.match_list(league, chosen)
    elif poster:
        printout = printouts.season_poster(league, chosen or league.season)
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
        warn(f"{league.title(result)} was not tracked, so it has no log")
    return recorded_summary(user_data, league, result, log=log)


def _match_sheet(league: "League", name: str) -> "Printout":
    from pike_tui.league.competition.calendar import next_fixtures
    from pike_tui.league.pilots.teams import find_team
    from pike_tui.services.printing.printouts import fixture_sheet

    team = find_team(league, name)
    if not (fixtures := next_fixtures(league, team.id)):
        raise PikeError(f"There is no fixture left for {team.name} to play")
    return fixture_sheet(league, fixtures[0])
