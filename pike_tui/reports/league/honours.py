"""Leader boards, awards, the hall of fame and the memorial."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.league.honours import LEADER_BOARDS, Leader, awards, hall_of_fame, leaders, memorial
from pike_tui.league.model import Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.document import Block, Frame, Grid, Heading, Paragraph, grid_of
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.pilot import career_text, kind_title, story


def _boards(league_state: LeagueState, season: int | None, most: int, wanted: Sequence[str]) -> dict[str, Grid]:
    """The boards that are not empty, by title. Equal scores share a place."""
    league, crests, boards = league_state.league, team_crests(league_state.league), {}
    for board in wanted:
        if rows := leaders(league_state, board, season):
            scores = [row.score for row in rows]
            cells = [[scores.index(row.score) + 1, row.name, row.team, row.score] for row in rows[:most]]
            shown: list[Crest | None] = [crests[league_state.careers[row.pilot].team] for row in rows[:most]]
            if level := scores[most:].count(scores[: len(cells)][-1]):
                cells[-1][1:3], shown[-1] = (f"+{level + 1} more", ""), None
            grid = grid_of(["#", league.campaign.member.capitalize(), "Team", "Total"], cells)
            boards[board_title(league_state, board)] = replace(grid, crests=tuple(shown))
    points = Counter[str]()
    for result in league.results:
        if result.counts and season in (None, result.season):
            points.update({part.team: sum(part.honours.values()) for part in result.parts if part.honours})
    if teams := [team for team, _ in points.most_common() if league.teams[team].shelf != "deleted"][:most]:
        grid = grid_of(["Team", "Points"], [[league.teams[team].name, points[team]] for team in teams])
        boards[league.terms.honour_points] = replace(grid, crests=tuple(crests[team] for team in teams))
    return boards


def leader_boards(league_state: LeagueState, season: int | None, most: int = 5) -> list[list[Block]]:
    """Each board that is not empty as a heading and a table, for one season or for all."""
    return [[Heading(title), grid] for title, grid in _boards(league_state, season, most, list(LEADER_BOARDS)).items()]


def board_frames(
    league_state: LeagueState, season: int | None, most: int = 5, wanted: Sequence[str] = tuple(LEADER_BOARDS)
) -> tuple[Frame, ...]:
    return tuple(Frame(title, "", (grid,)) for title, grid in _boards(league_state, season, most, wanted).items())


def board_title(league_state: LeagueState, board: str) -> str:
    return league_state.league.terms.criticals if board == "Criticals" else board


def awards_heading(league_state: LeagueState, season: Season, title: str) -> Heading:
    over = any(honours.season is season for honours in hall_of_fame(league_state))
    return Heading(title if over else f"{title}, as they stand")


def awards_grid(won: dict[str, list[Leader]]) -> Grid:
    rows = [[award, listed(f"{w.name} ({w.team})" for w in level), level[0].score] for award, level in won.items()]
    return grid_of(["Award", "Holder", "Total"], rows)


def award_blocks(league_state: LeagueState) -> Iterator[Block]:
    season = league_state.league.season
    yield awards_heading(league_state, season, f"Awards of season {season.number}")
    won = awards(league_state, season)
    yield awards_grid(won) if won else Paragraph("No one has earned an award yet.", "aside")


def hall_of_fame_blocks(league_state: LeagueState) -> Iterator[Block]:
    seasons = hall_of_fame(league_state)
    if not seasons:
        yield Heading("Hall of fame")
        yield Paragraph("Each season's champions and awards stand here once it is over.", "aside")
    for honours in seasons:
        crest = team_crests(league_state.league)[honours.champion] if honours.champion else None
        yield Heading(f"Season {honours.season.number}", crest=crest)
        champions = league_state.league.teams[honours.champion].name if honours.champion else ""
        yield Paragraph(f"Champions: {champions}", "lead") if champions else Paragraph("No champions.")
        if honours.awards:
            yield awards_grid(honours.awards)


def memorial_blocks(league_state: LeagueState) -> Iterator[Block]:
    league, dead = league_state.league, memorial(league_state)
    yield Heading("Memorial")
    if not dead:
        yield Paragraph("No one has been killed.", "aside")
    for career in dead:
        pilot = league.pilot(career.pilot)
        yield Paragraph(f"{pilot.name}, {kind_title(league, pilot.kind)} of {league.teams[career.team].name}", "lead")
        yield Paragraph(f"{story(league_state, career)} {career_text(career)}")
