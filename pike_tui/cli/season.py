"""`pike fixtures`, `pike result`, `pike standings` and `pike pilots`."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.ui.command_line.listings import Listing, ListingFile, ListingForm, TextCsvOrJson, listing
from pike_tui.ui.command_line.options import DataDir, LeagueName, open_leagues, say_waiting, warn

if TYPE_CHECKING:
    from pike_tui.league.model import League


SeasonNumber = Annotated[int | None, typer.Option("--season", metavar="N", help="An earlier season.")]
TeamName = Annotated[str, typer.Argument(metavar="TEAM")]


def fixtures(
    context: typer.Context,
    name: LeagueName,
    form: ListingForm = TextCsvOrJson.TEXT,
    output: ListingFile = None,
    season: SeasonNumber = None,
    data_dir: DataDir = None,
) -> None:
    """Print a season's fixtures and their results."""
    _print(context, "fixtures", open_leagues(context, data_dir).find(name), season, form, output)


def standings(
    context: typer.Context,
    name: LeagueName,
    form: ListingForm = TextCsvOrJson.TEXT,
    output: ListingFile = None,
    season: SeasonNumber = None,
    data_dir: DataDir = None,
) -> None:
    """Print a season's table."""
    _print(context, "standings", open_leagues(context, data_dir).find(name), season, form, output)


def pilots(
    context: typer.Context,
    name: LeagueName,
    form: ListingForm = TextCsvOrJson.TEXT,
    output: ListingFile = None,
    season: SeasonNumber = None,
    careers: Annotated[bool, typer.Option("--careers", help="All seasons together.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Print every pilot's figures for a season."""
    from pike_tui.league.seasons import season_numbered
    from pike_tui.reports.league.pilot_figures import pilots_data, pilots_document
    from pike_tui.reports.render.text import as_text

    if careers and season is not None:
        raise PikeError("Give --season or --careers, not both")
    league = open_leagues(context, data_dir).find(name)
    chosen = None if careers else season_numbered(league, season)
    out = _listing(context, "careers" if careers else f"{league.campaign.member}s", league, form, output)
    if out.form == TextCsvOrJson.TEXT:
        out.write(as_text(pilots_document(league, chosen)))
    else:
        out.write_data(pilots_data(league, chosen))


def _listing(context: typer.Context, what: str, league: "League", form: TextCsvOrJson, output: str | None) -> Listing:
    from pike_tui.services.exchange.transfer import dated_stem

    return listing(context, form, output, dated_stem(league, what))


def _print(
    context: typer.Context, what: str, league: "League", number: int | None, form: TextCsvOrJson, output: str | None
) -> None:
    from pike_tui.league.seasons import season_numbered
    from pike_tui.reports.league.season import (
        fixtures_blocks,
        fixtures_data,
        season_document,
        standings_blocks,
        standings_data,
    )
    from pike_tui.reports.render.text import as_text

    season = season_numbered(league, number)
    blocks, data = (fixtures_blocks, fixtures_data) if what == "fixtures" else (standings_blocks, standings_data)
    out = _listing(context, what, league, form, output)
    if out.form == TextCsvOrJson.TEXT:
        out.write(as_text(season_document(league, season, what, blocks(league, season))))
    else:
        out.write_data(data(league, season))


def result(
    context: typer.Context,
    name: LeagueName,
    first: TeamName,
    second: TeamName,
    winner: Annotated[list[str] | None, typer.Option("--winner", metavar="TEAM", help="Who won.")] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Neither won.")] = False,
    forfeit: Annotated[
        list[str] | None, typer.Option("--forfeit", metavar="TEAM", help="Who forfeited. Twice for both.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Correct their latest result.")] = False,
    guest: Annotated[
        str | None, typer.Option("--guest", metavar="NAME", help="The one of the two that has no roster.")
    ] = None,
    day: Annotated[str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="When it was played.")] = None,
    note: Annotated[str | None, typer.Option("--note", metavar="TEXT", help="A line to keep with it.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Record two teams' next fixture, or an extra match in an open season."""
    from pike_tui.league.finishing import upsets, verdicts
    from pike_tui.league.pilots.after_match import left_waiting
    from pike_tui.league.pilots.careers import LeagueState
    from pike_tui.league.results import date_doubt
    from pike_tui.league.seasons import problems
    from pike_tui.reports.league.season import outcome_text
    from pike_tui.services.league.recording import record_typed

    if [bool(winner), draw, bool(forfeit)].count(True) != 1 or len(winner or ()) > 1:
        raise PikeError("Give exactly one of --winner TEAM, --draw and --forfeit TEAM")
    leagues = open_leagues(context, data_dir)
    before = leagues.find(name)
    league, recorded = record_typed(
        leagues,
        before.id,
        (first, second),
        winner=winner[0] if winner else None,
        forfeits=forfeit or (),
        replace=replace,
        guest=guest,
        note=note,
        played=None if day is None else _date(day),
    )
    for upset in upsets(verdicts(before), league):
        warn(upset)
    if day and (doubt := date_doubt(recorded.played)):
        warn(f"{doubt} If that is a slip, give the result again with --replace and the right --date.")
    if recorded.friendly and not replace:
        warn("The season has its champions, so this match is kept as a friendly.")
    done = "Corrected" if replace else "Recorded"
    print(f"{done} {league.title(recorded)}, {recorded.played}: {outcome_text(league, recorded)}.")
    say_waiting(left_waiting(league, recorded))
    if replace or day:
        for problem in problems(league, LeagueState(league)):
            warn(problem)


def _date(text: str) -> date:

    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise PikeError(f"--date takes a day as year-month-day, such as 2026-03-31, not {quoted(text)}") from error
