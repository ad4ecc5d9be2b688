"""A whole season: the table, results, leaders and awards, then each team with its members."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.league.competition.standings import has_table, standings
from pike_tui.league.honours import awards
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.reports.document import Block, Document, Frame, Heading, PageBreak, Paragraph, SideBySide, grid_of
from pike_tui.reports.league.honours import awards_grid, awards_heading, leader_boards
from pike_tui.reports.league.noted import main_totals
from pike_tui.reports.league.pilot import kind_title, match_label, outing_notes, record_text, story
from pike_tui.reports.league.season import fixtures_blocks, season_document, standings_blocks
from pike_tui.reports.league.team import achievement_blocks, results_blocks, roster_grid, standing_blocks
from pike_tui.reports.rules.reference import credit


def _as_it_ended(league: League, season: Season) -> League:
    """The league as it was when that season ended, so that its pages show nothing that came later."""
    if season is league.season:
        return league
    results = [result for result in league.results if result.season <= season.number]
    last = max([season.rules, *(result.rules for result in results)])
    rulebooks, seasons = league.rulebooks[: last + 1], league.seasons[: season.number]
    return replace(league, rulebooks=rulebooks, seasons=seasons, results=results)


def _member(league_state: LeagueState, career: Career) -> Frame:
    league, number = league_state.league, league_state.league.season.number
    pilot, rows = league.pilot(career.pilot), []
    for outing in career.played(number):
        label = match_label(league, outing.result, career.team)
        rows.append([label, *main_totals(career, [outing]), ", ".join(outing_notes(outing))])
    about = f"{record_text(career, number)} {story(league_state, career)}"
    matches = [grid_of(["Match", "KOs", "Dealt", "Taken", "Notes"], rows)] if rows else []
    return Frame(pilot.name, kind_title(league, pilot.kind), (Paragraph(about, "aside"), *matches))


def _team(league_state: LeagueState, team: str) -> Iterator[Block]:
    league, number = league_state.league, league_state.league.season.number
    seats = league_state.seats[team]
    careers = [c for c in league_state.careers.values() if c.team == team and (c.pilot in seats or c.played(number))]
    careers = [career for career in careers if league.pilot(career.pilot).shelf != "deleted"]
    yield from (PageBreak(), Heading(league.teams[team].name), *standing_blocks(league_state, team))
    if careers:
        yield roster_grid(league_state, team)
    yield from achievement_blocks(league_state, team)
    yield from results_blocks(league_state, team)
    if careers:
        yield Heading(f"{league.campaign.member.capitalize()}s")
        yield SideBySide(tuple(_member(league_state, career) for career in careers))


def season_report(league: League, season: Season) -> Document:
    league_state, then = LeagueState(league), LeagueState(_as_it_ended(league, season))
    # At the top, because before a page break it could be left with a page to itself.
    blocks: list[Block] = [Paragraph(f"League rules are house rules. {credit(then.rules).text}", "aside")]
    if has_table(league, season) or not league.personal:
        blocks += [Heading("Table"), *standings_blocks(league, season)]
    blocks += [Heading("Fixtures and results"), *fixtures_blocks(league, season)]
    if won := awards(league_state, season):
        blocks += [awards_heading(league_state, season, "Awards"), awards_grid(won)]
    boards = tuple(
        Frame(title.text, "", tuple(rest))
        for title, *rest in leader_boards(league_state, season.number)
        if isinstance(title, Heading)
    )
    if boards:
        blocks += [Heading("Leader boards"), SideBySide(boards)]
    for row in standings(league, season):
        blocks += _team(then, row.team)
    return season_document(league, season, "report", blocks)
