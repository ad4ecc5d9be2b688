"""The standings, the bracket and the leaders, as lines of text."""

from collections.abc import Callable
from functools import cache, partial

from rich.cells import cell_len
from textual.content import Content

from pike_tui.league.competition.achievements import has_achievements
from pike_tui.league.competition.play_offs import bracket, champion, goes_through
from pike_tui.league.competition.standings import Standing, standings
from pike_tui.league.honours import LEADER_BOARDS, leaders
from pike_tui.league.model import League, Season, Stage
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.league.arrangements import adjustment_text, run_by
from pike_tui.reports.league.honours import board_title
from pike_tui.reports.league.noted import table_damage, table_knock_outs
from pike_tui.ui.text import fit, spread
from pike_tui.ui.theme import FORM
from pike_tui.ui.widgets.clickable import rule
from pike_tui.ui.widgets.fitted_list import ListLine

_COLUMNS: tuple[tuple[str, int, int, Callable[[Standing], object]], ...] = (
    # The heading, the width, and the narrowest table that has room for it.
    ("P", 3, 0, lambda row: row.played),
    ("W", 3, 40, lambda row: row.won),
    ("D", 3, 40, lambda row: row.drawn),
    ("L", 3, 40, lambda row: row.lost),
    ("KO", 7, 70, lambda row: table_knock_outs(row, f"{row.knock_outs_for}-{row.knock_outs_against}")),
    ("Dmg", 6, 74, table_damage),
    ("Pts", 5, 0, lambda row: row.points),
)
_FORM_FROM, _FORM_LENGTH, _NOTE_WIDTH = 56, 5, 12


def _players(league: League, names: dict[str, Content], room: int) -> dict[str, str]:
    """Who runs each team, where that fits beside its name. Bots are marked all or none, so none seems a person."""

    def fits(team: str, player: str) -> bool:
        return names[team].cell_length + 2 + cell_len(player) <= room

    players = {team: run_by(league.teams[team]) for team in names}
    bots = [team for team in names if league.teams[team].bot]
    if not all(fits(team, players[team]) for team in bots):
        players |= dict.fromkeys(bots, "bot" if all(fits(team, "bot") for team in bots) else "")
    return {team: player for team, player in players.items() if fits(team, player)}


def table_lines(league: League, season: Season) -> list[ListLine[str]]:
    rows = standings(league, season)
    columns, notes_heading = list(_COLUMNS), "Tie-break" if any(row.decided_by for row in rows) else ""
    if has_achievements(league):
        columns.insert(-1, (league.terms.honour_initials, 5, 48, lambda row: row.honour_points))

    def figures_of(row: Standing | None, width: int) -> Content:
        cells = [
            Content.styled(str(value(row) if row else title).rjust(room), "bold" if row and title == "Pts" else "")
            for title, room, least, value in columns
            if width >= least
        ]
        if width >= _FORM_FROM:
            form = Content.assemble(*((m, FORM[m]) for m in row.form[-_FORM_LENGTH:])) if row else Content("Form")
            note = ("withdrawn" if row.withdrawn else row.decided_by) if row else notes_heading
            cells += [Content("  "), fit(form, _FORM_LENGTH + 2), fit(Content.styled(note, "$quiet"), _NOTE_WIDTH)]
        return Content.assemble(*cells)

    def heading(width: int) -> Content:
        return spread(Content("     Team"), figures_of(None, width), width).stylize("$quiet")

    def laid_out(row: Standing, width: int) -> Content:
        left, figures = names[row.team], figures_of(row, width)
        if player := players(width - figures.cell_length - 1).get(row.team):
            left += Content.styled(f"  {player}", "not bold $quiet")
        return spread(left, figures, width)

    names: dict[str, Content] = {}
    # Every row asks, and with the same room.
    players = cache(partial(_players, league, names))
    for place, row in enumerate(rows, 1):
        marker = league.teams[row.team].marker or " "
        names[row.team] = Content.assemble((f"{place:>2} ", "$quiet"), (marker, "$primary"), " ", row.name)
        if any(adjustment.team == row.team for adjustment in season.adjustments):
            names[row.team] += Content.styled("*", "$warning")
    listed: list[ListLine[str]] = [ListLine(heading)]
    listed += [ListLine(partial(laid_out, row), row.team, row.team) for row in rows]
    for adjustment in season.adjustments:
        footnote = Content.assemble(("   * ", "$warning"), (adjustment_text(league, adjustment), "$quiet"))
        listed.append(ListLine(partial(fit, footnote)))
    return listed if rows else []


def bracket_lines(league: League, season: Season, width: int) -> list[Content]:
    """Each tie takes two lines, and a tick marks who went through."""
    if not season.seeds:
        return []
    room, decided, notes = min(28, (width - 8) // 3), league.decided(), []

    def ties(stage: Stage) -> list[Content]:
        names = []
        for tie in bracket(season, stage):
            through, why = goes_through(season, decided[tie.id]) if tie.id in decided else ("", "")
            if why:
                notes.append(Content.styled(f" {league.teams[through].name} won a level {stage} on {why}", "$quiet"))
            for team in tie.teams:
                seed = season.seeds.index(team) + 1 if team in season.seeds else " "
                style, tick = ("bold", "✓") if team == through else ("", " ")
                name = Content.assemble((f"{seed} ", "$quiet"), (league.teams[team].name, style))
                names.append(spread(name, Content.styled(tick, "$success"), room))
        return names

    def joined(left: list[Content], joints: list[str], right: list[Content]) -> list[Content]:
        return [a + Content.styled(joint, "$faint") + b for a, joint, b in zip(left, joints, right, strict=True)]

    semis, blank = ties("semi-final"), Content()
    finalists = ties("final") or [fit(Content.styled("  to be decided", "$quiet"), room)] * 2
    if semis and (finals := bracket(season, "final")) and finals[0].home not in bracket(season)[0].teams:
        finalists.reverse()
    winner = champion(league, season)
    cup = Content.styled(f"★ {league.teams[winner].name}", "bold $accent") if winner else Content.styled("?", "$quiet")
    rows = joined(finalists, [" ┬ ", " ┘ "], [cup, blank])
    if len(semis) == 4:
        rows = joined(semis, [" ┐ ", " ┴ ", " ┬ ", " ┘ "], [blank, *rows, blank])
    return [rule(Content.styled("Play-offs", "bold $primary"), width), *(fit(" " + r, width) for r in rows), *notes]


def champions_line(team_name: str, season: Season) -> Content:
    return Content.assemble((f"★ {team_name}", "bold $accent"), f" are the champions of season {season.number}.")


def leader_lines(league_state: LeagueState, width: int, height: int) -> list[Content]:
    """This season's leader boards: as many, with as many rows each, as there is room for."""
    boards = {
        board: rows
        for board in LEADER_BOARDS
        if (rows := leaders(league_state, board, league_state.league.season.number))
    }
    shown, listed = list(boards)[: min(4, height // 5)], []
    for board in shown:
        listed.append(rule(Content.styled(board_title(league_state, board), "bold $primary"), width))
        for row in boards[board][: min(8, height // len(shown) - 2)]:
            name = Content.assemble(f" {row.name}", (f"  {row.team}", "$quiet"))
            listed.append(spread(name, Content(str(row.score)), width))
        listed.append(Content())
    return listed
