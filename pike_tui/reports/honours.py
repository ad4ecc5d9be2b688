"""Leader boards, awards, the hall of fame and the memorial."""

from collections import Counter
from collections.abc import Iterator

from pike_tui.engine.text import counted, listed
from pike_tui.league.careers import Books
from pike_tui.league.honours import BOARDS, Leader, awards, hall_of_fame, leaders, memorial
from pike_tui.reports.document import Block, Grid, Heading, Paragraph, grid_of
from pike_tui.reports.pilot import kind_title, story


def leader_boards(books: Books, season: int | None, most: int = 5) -> list[list[Block]]:
    """Each board that anyone is on, for one season or for all. Those level share a place."""
    boards: list[list[Block]] = []
    for board in BOARDS:
        if rows := leaders(books, board, season):
            scores = [row.score for row in rows]
            cells = [[scores.index(row.score) + 1, row.name, row.team, row.score] for row in rows[:most]]
            if level := scores[most:].count(scores[: len(cells)][-1]):
                cells[-1][1:3] = f"+{level + 1} more", ""
            boards.append([Heading(board_title(books, board)), grid_of(["#", _member(books), "Team", "Total"], cells)])
    points = Counter[str]()
    for result in books.league.results:
        if result.counts and season in (None, result.season):
            points.update({part.team: sum(part.honours.values()) for part in result.parts if part.honours})
    teams = [(books.league.teams[team], total) for team, total in points.most_common()]
    if totals := [[team.name, total] for team, total in teams if team.shelf != "deleted"]:
        boards.append([Heading(books.league.terms.honour_points), grid_of(["Team", "Points"], totals[:most])])
    return boards


def board_title(books: Books, board: str) -> str:
    return books.league.terms.criticals if board == "Criticals" else board


def _member(books: Books) -> str:
    return books.league.campaign.member.capitalize()


def awards_grid(won: dict[str, list[Leader]]) -> Grid:
    rows = [[award, listed(f"{w.name} ({w.team})" for w in level), level[0].score] for award, level in won.items()]
    return grid_of(["Award", "Holder", "Total"], rows)


def award_blocks(books: Books) -> Iterator[Block]:
    season = books.league.season
    over = any(roll.season is season for roll in hall_of_fame(books))
    yield Heading(f"Awards of season {season.number}" + ", as they stand" * (not over))
    won = awards(books, season)
    yield awards_grid(won) if won else Paragraph("No one has earned an award yet.", "aside")


def hall_of_fame_blocks(books: Books) -> Iterator[Block]:
    rolls = hall_of_fame(books)
    if not rolls:
        yield Heading("Hall of fame")
        yield Paragraph("Each season's champions and awards stand here once it is over.", "aside")
    for roll in rolls:
        yield Heading(f"Season {roll.season.number}")
        champions = books.league.teams[roll.champion].name if roll.champion else ""
        yield Paragraph(f"Champions: {champions}", "lead") if champions else Paragraph("No champions.")
        if roll.awards:
            yield awards_grid(roll.awards)


def memorial_blocks(books: Books) -> Iterator[Block]:
    league, dead = books.league, memorial(books)
    yield Heading("Memorial")
    if not dead:
        yield Paragraph("No one has been killed.", "aside")
    for career in dead:
        pilot, total = league.pilot(career.pilot), career.totals()
        yield Paragraph(f"{pilot.name}, {kind_title(league, pilot.kind)} of {league.teams[career.team].name}", "lead")
        played = counted(len(career.outings), "match", "matches")
        yield Paragraph(
            f"{story(books, career)} {played}, {counted(total.knock_outs, 'knock-out')}, {total.dealt} damage dealt."
        )
