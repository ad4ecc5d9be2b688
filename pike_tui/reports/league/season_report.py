"""A whole season: the table, results, leaders and awards, then each team with its members."""

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.league.competition.achievements import tallies
from pike_tui.league.competition.standings import has_table, standings
from pike_tui.league.honours import LEADER_BOARDS, awards
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.reports.document import Block, Document, Frame, Heading, Paragraph, SideBySide
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.honours import awards_grid, awards_heading, board_frames
from pike_tui.reports.league.noted import DASH, main_totals, noted_grid
from pike_tui.reports.league.pilot import career_tiles, kind_title, match_label, outing_notes, story
from pike_tui.reports.league.season import fixtures_blocks, season_document, season_tiles, standings_blocks
from pike_tui.reports.league.team import (
    achievement_blocks,
    results_blocks,
    roster_grid,
    standing_tiles,
)
from pike_tui.reports.rules.reference import credit


def _as_it_ended(league: League, season: Season) -> League:
    """The league as it was when that season ended, so that its pages show nothing that came later."""
    if season is league.season:
        return league
    results = [result for result in league.results if result.season <= season.number]
    last = max([season.rules, *(result.rules for result in results)])
    rulebooks, seasons = league.rulebooks[: last + 1], league.seasons[: season.number]
    return replace(league, rulebooks=rulebooks, seasons=seasons, results=results)


def _member(league_state: LeagueState, career: Career) -> Frame | None:
    """It has only the matches in which something was recorded of them. With none, there is no frame."""
    league, number = league_state.league, league_state.league.season.number
    pilot, rows = league.pilot(career.pilot), []
    for outing in career.played(number):
        figures, notes = main_totals(career, [outing]), ", ".join(outing_notes(outing))
        if notes or any(figure != DASH for figure in figures):
            rows.append([match_label(league, outing.result, career.team), *figures, notes])
    if not rows or pilot.shelf == "deleted":
        return None
    matches = noted_grid(["Match", "KOs", "Dealt", "Taken", "Notes"], rows)
    blocks = (*career_tiles(career, number), matches, Paragraph(story(league_state, career), "aside"))
    return Frame(pilot.name, kind_title(league, pilot.kind), blocks, team_crests(league)[career.team])


def _team_in_full(league_state: LeagueState, team: str) -> list[Block]:
    """Empty for a team of whose members nothing was recorded."""
    league = league_state.league
    careers = (career for career in league_state.careers.values() if career.team == team)
    members = tuple(filter(None, (_member(league_state, career) for career in careers)))
    if not members:
        return []
    blocks: list[Block] = [Heading(league.teams[team].name, crest=team_crests(league)[team])]
    blocks += [*standing_tiles(league_state, team), roster_grid(league_state, team)]
    blocks += [*achievement_blocks(league_state, team), *results_blocks(league_state, team)]
    # It names the team, since it may stand at the top of the next page.
    heading = Heading(f"{league.campaign.member.capitalize()}s of {league.teams[team].name}")
    return [*blocks, heading, SideBySide(members)]


def _team_in_brief(league_state: LeagueState, team: str) -> Frame:
    league = league_state.league
    blocks = standing_tiles(league_state, team)
    pilots = [league.pilot(pilot) for pilot in league_state.seats[team]]
    if names := [f"{one.name} ({kind_title(league, one.kind)})" for one in pilots if one.shelf != "deleted"]:
        blocks.append(Paragraph(f"{listed(names)}."))
    if tallies(league, league.season)[team].times:
        blocks += achievement_blocks(league_state, team)
    return Frame(league.teams[team].name, "", tuple(blocks), team_crests(league)[team])


def season_report(league: League, season: Season) -> Document:
    league_state, then = LeagueState(league), LeagueState(_as_it_ended(league, season))
    # At the top, because at the end it could be left with a page to itself.
    blocks: list[Block] = [Paragraph(f"League rules are house rules. {credit(then.rules).text}", "aside")]
    blocks += season_tiles(league, season)
    if has_table(league, season) or not league.personal:
        blocks += [Heading("Table"), *standings_blocks(league, season)]
    blocks += [Heading("Fixtures and results"), *fixtures_blocks(league, season)]
    if won := awards(league_state, season):
        blocks += [awards_heading(league_state, season, "Awards"), awards_grid(won)]
    in_full = {row.team: _team_in_full(then, row.team) for row in standings(league, season)}
    # Experience comes of turning up, so its board says nothing when nobody recorded anything else.
    wanted = [board for board in LEADER_BOARDS if board != "Experience" or any(in_full.values())]
    if boards := board_frames(league_state, season.number, wanted=wanted):
        blocks += [Heading("Leader boards"), SideBySide(boards)]
    blocks += [block for section in in_full.values() for block in section]
    if brief := tuple(_team_in_brief(then, team) for team, section in in_full.items() if not section):
        blocks += [Heading("Teams with no figures recorded" if any(in_full.values()) else "Teams"), SideBySide(brief)]
    return season_document(league, season, "report", blocks)
