"""Damage sheets to mark in pencil, for a league's team or the sides of a match."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.views import Sheet
from pike_tui.games.catalogue import game_called
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.art.crest import crests_for
from pike_tui.reports.document import (
    Block,
    Boxes,
    Document,
    Frame,
    Heading,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Picture,
    SideBySide,
    Tile,
    Tiles,
    grid_of,
)
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.match.damage_strip import draw_slim_strip, draw_strip
from pike_tui.reports.rules.reference import credit

_TO_A_PAGE = 5


def _framed(sheet: Sheet) -> Frame:
    blocks: list[Block] = [Tiles(tuple(Tile(*figure) for figure in sheet.figures))]
    if sheet.lines:
        blocks.append(ItemList(tuple(Item(value, label) for label, value in sheet.lines)))
    groups = tuple(Boxes(tuple(row for _, row in group), tuple(label for label, _ in group)) for group in sheet.ticks)
    if sheet.shape == "grid":  # It is narrow, and leaves room for the ticks beside it.
        groups = (Boxes(sheet.boxes, sheet.labels, sheet.shape), *groups)
    elif sheet.boxes:
        blocks.append(Boxes(sheet.boxes, sheet.labels, sheet.shape))
    if groups:
        blocks.append(SideBySide(groups, len(groups)))
    blocks += [grid_of(titles, rows) for titles, *rows in sheet.tables]
    return Frame(sheet.title, sheet.subtitle, tuple(blocks))


def _drawn(sheet: Sheet, colour: str = "black") -> Block:
    frame = _framed(sheet)
    if sheet.build:
        return Picture(draw_strip(sheet, sheet.build, colour), stand_in=(frame,))
    if sheet.shape == "row" and not (sheet.lines or sheet.ticks or sheet.labels):
        return Picture(draw_slim_strip(sheet, colour), stand_in=(frame,))
    return frame


def _small_print(rules: BaseRules) -> Paragraph:
    advice = "Mark a box for each point of damage, and for anything spent or suffered."
    return Paragraph(f"{advice} {credit(rules).text}", "aside")


def team_sheets(league_state: LeagueState, team_id: str, *, blank: bool = False) -> Document:
    """Blank sheets are for the whole roster. The others are for whoever would play next, stand-ins included."""
    league, team = league_state.league, league_state.league.teams[team_id]
    if team.guest:
        raise PikeError(f"{team.name} is a guest team, with no roster to print")
    recruits = [recruit for _, recruit in league_state.line_up(team_id)]
    if blank:
        recruits = [replace(league_state.recruit(team_id, seat), wear=None) for seat in range(len(recruits))]
    printouts = game_called(league.game).printouts
    crest = team_crests(league)[team_id]
    sheets = (_drawn(printouts.recruit_sheet(league_state.rules, recruit), crest.colour) for recruit in recruits)
    about = "Blank damage sheets" if blank else "Damage sheets for the next match"
    return Document(
        team.name,
        f"{about} · {league.name}",
        (*sheets, _small_print(league_state.rules)),
        crest,
        one_page=len(recruits) <= _TO_A_PAGE,
    )


def match_sheets(match: Match) -> Document:
    overview = match.game.overview(match.rules, match.state)
    printouts = game_called(match.rules.game).printouts
    crests = crests_for(side.name for side in overview.sides)

    def blocks() -> Iterator[Block]:
        for at, side in enumerate(overview.sides):
            if at > 0:
                yield PageBreak()
            yield Heading(side.name, side.id, crests[side.name])
            yield from (
                _drawn(printouts.unit_sheet(match.rules, match.state, row.id), crests[side.name].colour)
                for row in side.units
            )
        yield from (_drawn(printouts.unit_sheet(match.rules, match.state, row.id)) for row in overview.terrain)
        yield _small_print(match.rules)

    sides = overview.versus
    return Document(sides, f"Damage sheets · {overview.title}, {overview.turn.lower()}", tuple(blocks()))
