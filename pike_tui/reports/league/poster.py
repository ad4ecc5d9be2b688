"""One page to pin up: the table, the last round, the next, and the leaders."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.common.text import counted, listed
from pike_tui.league.competition.play_offs import champion, planned_play_offs
from pike_tui.league.competition.standings import standings
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.art.crest import Crest, draw_crest
from pike_tui.reports.art.shapes import Drawing, Stroke
from pike_tui.reports.document import (
    Block,
    Document,
    Frame,
    Grid,
    Heading,
    Paragraph,
    Picture,
    Score,
    Scoreline,
    SideBySide,
    grid_of,
)
from pike_tui.reports.league.arrangements import adjustment_text, run_by
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.honours import board_frames
from pike_tui.reports.league.news import LEADING, Bulletin, Pairing, bulletins, how_far
from pike_tui.reports.league.pilot import kind_title
from pike_tui.reports.league.result import knock_outs_tell
from pike_tui.reports.league.season import season_tiles, table_grid, table_key
from pike_tui.reports.rules.reference import credit

_FEW_TEAMS = 4
_FEW_MATCHES = 4
"""With up to this many matches, there is room to give each a scoreline."""
_ROOMY = 9
"""Up to this many teams leave room for line-ups before the first match, and the champions' crest after the last."""
_ONE_COLUMN = 20
_MOST_OVERDUE = 6


def poster(league: League, season: Season) -> Document:
    blocks = [*_banner(league, season), *_table(league, season), *_matches(league, season)]
    if boards := board_frames(LeagueState(league), season.number, 3, LEADING):
        blocks += [Heading("Leaders"), SideBySide(tuple(map(_narrowed, boards)), len(boards))]
    if len(season.teams) <= _ONE_COLUMN:
        blocks += season_tiles(league, season)
    blocks.append(credit(league.rulebooks[season.rules]))
    return Document(league.name, how_far(league, season), tuple(blocks), one_page=True, fills_page=True)


def _narrowed(board: Frame) -> Frame:
    """Only the names and totals, since a crest tells the team."""
    grids = (grid for grid in board.blocks if isinstance(grid, Grid))
    return replace(board, blocks=tuple(_only(g, g.titles[g.crest_column or 0], g.titles[-1]) for g in grids))


def _line_ups(league: League, teams: list[str]) -> Block:
    league_state, crests, frames = LeagueState(league), team_crests(league), []
    for team in (league.teams[team] for team in teams):
        rows = [[one.name, kind_title(league, one.kind)] for _, one in league_state.line_up(team.id)]
        grid = grid_of([league.campaign.member.capitalize(), league.terms.kind.capitalize()], rows)
        frames.append(Frame(team.name, run_by(team), (grid,) if rows else (), crests[team.id]))
    return SideBySide(tuple(frames), 2 if len(frames) <= _FEW_TEAMS else 3)


def _between_stripes(crest: Crest) -> Picture:
    """The crest, large, with slanted bars in its colour on each side."""
    drawing = Drawing(180, 40)
    drawing.place(draw_crest(crest), 70, 0, zoom=4)
    for x in (*range(6, 60, 11), *range(118, 172, 11)):
        drawing.lines.append(Stroke(((x + 6, 14), (x + 11, 14), (x + 5, 26), (x, 26)), 0, fill=crest.colour))
    return Picture(drawing)


def _banner(league: League, season: Season) -> Iterator[Block]:
    crests, table = team_crests(league), [row for row in standings(league, season) if not row.withdrawn]
    if team := champion(league, season):
        if len(table) <= _ROOMY:
            yield _between_stripes(crests[team])
        yield Scoreline((Score(league.teams[team].name, "", "Champions", crests[team], won=True),))
    elif table and table[0].played and not season.seeds:
        top = table[0]
        gap = top.points - table[1].points if len(table) > 1 else 0
        note = f"Top of the table, by {counted(gap, 'point')}" if gap else "Top of the table"
        if top.decided_by and not gap:
            note += ", on a tie-break"
        yield Scoreline((Score(top.name, counted(top.points, "pt"), note, crests[top.team]),))


def _table(league: League, season: Season) -> Iterator[Block]:
    if not (table := standings(league, season)):
        yield Paragraph("There are no teams yet.")
        return
    grid = table_grid(league, season)
    started = any(row.played or row.points for row in table)
    yield Heading("Table" if started else "The teams")
    grid = _only(grid, *(title for title in grid.titles if title != "Tie-break"))
    if not started and len(table) <= _ROOMY and season is league.season:
        yield _line_ups(league, [row.team for row in table])
        return
    if not started:
        grid = _only(grid, "Team", "Player")
    elif len(table) > _ONE_COLUMN:
        grid = _only(grid, "#", "Team", "P", "W", "D", "L", "Pts")
    yield _in_columns(grid, 1 if len(table) <= _ONE_COLUMN else 2 if len(table) <= 2 * _ONE_COLUMN else 3)
    notes = [table_key(league, grid)]
    if season.adjustments:
        notes.append(f"Adjusted: {'; '.join(adjustment_text(league, one) for one in season.adjustments)}.")
    if season is league.season and (planned := planned_play_offs(league)):
        notes.append(f"The top {planned} go into the play-offs.")
    if any(notes):
        yield Paragraph(" ".join(filter(None, notes)), "aside")


def _only(grid: Grid, *titles: str) -> Grid:
    kept = [at for at, title in enumerate(grid.titles) if title in titles]
    rows = tuple(tuple(row[at] for at in kept) for row in grid.rows)
    return replace(grid, columns=tuple(grid.columns[at] for at in kept), rows=rows)


def _in_columns(grid: Grid, across: int) -> Block:
    if across == 1:
        return grid
    tall = -(-len(grid.rows) // across)
    parts = (slice(at, at + tall) for at in range(0, len(grid.rows), tall))
    return SideBySide(tuple(replace(grid, rows=grid.rows[part], crests=grid.crests[part]) for part in parts), across)


def _matches(league: League, season: Season) -> Iterator[Block]:
    news = bulletins(league, season)
    late = news.pop().pairings if news and news[-1].overdue else []
    few = sum(len(bulletin.pairings) for bulletin in news) <= _FEW_MATCHES and len(season.teams) <= _ROOMY
    if few and season.fixtures:
        for bulletin in news:
            yield Heading(" · ".join(filter(None, [bulletin.title, bulletin.note])))
            for pairing in bulletin.pairings:
                yield _large(league, pairing)
    elif len(season.teams) > 2 * _ONE_COLUMN:
        for bulletin in news:
            yield Heading(" · ".join(filter(None, [bulletin.title, bulletin.note])))
            yield _in_columns(_only(_grid(league, bulletin), "Match", "KOs"), min(3, len(bulletin.pairings)))
    elif news:
        yield SideBySide(tuple(Frame(one.title, one.note, tuple(_listing(league, one))) for one in news), len(news))
    if late:
        more = [f"{len(late) - _MOST_OVERDUE} more"] if len(late) > _MOST_OVERDUE else []
        yield Paragraph(f"Still to play: {listed([*(one.text for one in late[:_MOST_OVERDUE]), *more])}.", "aside")


def _listing(league: League, bulletin: Bulletin) -> Iterator[Block]:
    """A scenario that the whole round shares is named once."""
    grid, scenarios = _grid(league, bulletin), {one.scenario for one in bulletin.pairings if one.scenario}
    if len(scenarios) == 1 and not bulletin.played:
        yield from (_only(grid, "Match", "KOs"), Paragraph(f"Scenario: {scenarios.pop()}"))
    else:
        yield grid


def _grid(league: League, bulletin: Bulletin) -> Grid:
    rows = [[one.text, one.score, "" if bulletin.played else one.scenario] for one in bulletin.pairings]
    crests = team_crests(league)
    winners = tuple(crests[one.teams[0]] for one in bulletin.pairings) if bulletin.played else ()
    return replace(grid_of(["Match", "KOs", "Scenario"], rows), crests=winners)


def _large(league: League, pairing: Pairing) -> Block:
    if len(pairing.teams) == 1:
        return Paragraph(pairing.text)
    crests, result = team_crests(league), pairing.result
    sides, scored = [], result and knock_outs_tell(result)
    for at, team in enumerate(pairing.teams):
        score = str(pairing.knock_outs[at]) if scored else result.outcome(team) if result else ""
        note = "" if result else ("Home", "Away")[at]
        sides.append(Score(league.teams[team].name, score, note, crests[team], pairing.won and not at))
    about = [pairing.scenario, pairing.remark]
    if pairing.knock_outs:
        about.append("knock-outs" if scored else f"knock-outs {pairing.score}")
    return Scoreline(tuple(sides), " · ".join(filter(None, about)))
