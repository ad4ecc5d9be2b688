"""A sheet to fill in when a fixture is played with no computer. It has the columns of the result form."""

import math
from collections.abc import Iterator, Sequence

from pike_tui.common.text import listed
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called
from pike_tui.games.printouts import Briefing
from pike_tui.league.model import Fixture
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import (
    Block,
    Boxes,
    Column,
    Document,
    Frame,
    Grid,
    Heading,
    PageBreak,
    Paragraph,
    SideBySide,
    grid_of,
)
from pike_tui.reports.league import match_form
from pike_tui.reports.league.arrangements import due_text
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.pilot import kind_title
from pike_tui.reports.league.result import stage_of
from pike_tui.reports.rules.cards import marked_blocks, marks_key

_TURNS_TO_A_ROW = 20


def _starting(recruit: Recruit, column: match_form.FormColumn) -> str:
    """A cell such as `__/30`: a space for what is left after the match, and what there was before it."""
    if not (wear := recruit.wear):
        return ""
    if column.key == "gun":
        if column.gun >= len(wear.guns):
            return "-"
        gun = wear.guns[column.gun]
        return "lost" if gun.lost else f"__/{gun.ammo}"
    return {"left": f"__/{wear.hits}", "lasting": ", ".join(wear.criticals).replace("-", " ")}.get(column.key, "")


def _side(league_state: LeagueState, team: str, columns: Sequence[match_form.FormColumn]) -> Grid:
    league = league_state.league
    rows = tuple(
        (
            f"{recruit.name} ({kind_title(league, recruit.kind)})",
            *(_starting(recruit, column) for column in columns),
        )
        for _, recruit in league_state.line_up(team)
    )
    titles = (Column(c.heading, "right" if c.key in ("left", "gun") else "left") for c in columns)
    return Grid((Column(league.campaign.member.capitalize()), *titles), rows, to_write_in=True)


def _turn_track(turns: int, noted: str) -> Iterator[Block]:
    for first in range(1, turns + 1, _TURNS_TO_A_ROW):
        numbers = [str(turn) for turn in range(first, min(first + _TURNS_TO_A_ROW, turns + 1))]
        yield Grid(tuple(map(Column, ("Turn", *numbers))), ((noted, *[""] * len(numbers)),), to_write_in=True)


def _briefing(briefing: Briefing) -> Iterator[Block]:
    if places := briefing.walls + briefing.spots:
        plan = Boxes(tuple(row for _, row in places), tuple(label for label, _ in places), walls=len(briefing.walls))
        yield SideBySide((*marked_blocks(briefing.topic), plan))
    else:
        yield from marked_blocks(briefing.topic)
    yield from _turn_track(briefing.turns, briefing.noted)


def _ticks(labels: Sequence[str], boxes: str, across: int) -> Block:
    down = math.ceil(len(labels) / across)
    parts = [tuple(labels[at : at + down]) for at in range(0, len(labels), down)]
    return SideBySide(tuple(Boxes((boxes,) * len(part), part) for part in parts), across)


def _weapons_and_spells(league_state: LeagueState, fixture: Fixture) -> list[Block]:
    """For the back of the sheet, in a game whose cards list them."""
    league = league_state.league
    printouts, crests = game_called(league.game).printouts, team_crests(league)
    frames = [
        Frame(
            recruit.name,
            league.teams[team].name,
            tuple(grid_of(titles, rows) for titles, *rows in tables),
            crests[team],
        )
        for team in fixture.teams
        for _, recruit in league_state.line_up(team)
        if recruit.card and (tables := printouts.recruit_sheet(league_state.rules, recruit).tables)
    ]
    return [PageBreak(), Heading("Weapons and spells"), *frames] if frames else []


def match_sheet(league_state: LeagueState, fixture: Fixture) -> Document:
    league, rules = league_state.league, league_state.rules
    names = [league.teams[team].name for team in fixture.teams]
    scenario = next((s for s in league.campaign.scenarios(rules) if s.key == fixture.scenario), None)
    briefing = game_called(league.game).printouts.briefing(rules, scenario.key) if scenario else None
    machines = [wear for team in fixture.teams for wear in league_state.machines(team)]
    columns = match_form.columns(league.campaign, rules, machines)
    blocks: list[Block] = list(_briefing(briefing)) if briefing else []
    for at, (letter, team) in enumerate(zip("AB", fixture.teams, strict=True)):
        role = f", {scenario.roles[at]}" if scenario and at < len(scenario.roles) else ""
        player = f" ({league.teams[team].player})" if league.teams[team].player else ""
        blocks.append(Heading(f"{letter}: {names[at]}{player}{role}", letter, team_crests(league)[team]))
        blocks.append(_side(league_state, team, columns))
    if honours := list(league.campaign.possible_honours(rules)):
        blocks.append(Heading("Achievements: tick the first box for A, and the second for B"))
        blocks.append(_ticks(honours, ". .", 3))
    outcomes = _ticks(("A won", "B won", "Draw", "Conceded"), ".", 4)
    asked = ("Date played", "How it was won", "Most valuable", "Note")
    closing = Grid(tuple(map(Column, asked)), (("",) * len(asked),), to_write_in=True)
    key = f"Fate is {'in, out or killed' if league.terms.deaths else 'in or out'}. "
    key += "In __/30, 30 is what it starts with: write in what is left."
    key += " " + " ".join(f"{c.heading}: {c.title.lower()}." for c in columns if c.extra and c.heading != c.title)
    loads = {
        kind_title(league, recruit.kind): ", ".join(gun.kind.replace("-", " ") for gun in recruit.wear.guns)
        for team in fixture.teams
        for _, recruit in league_state.line_up(team)
        if recruit.wear and recruit.wear.guns
    }
    if loads and any(column.key == "gun" for column in columns):
        blocks.append(Paragraph("Guns, in order. " + " ".join(f"{k}: {guns}." for k, guns in loads.items()), "aside"))
    if late := [name for name, team in zip(names, fixture.teams, strict=True) if waiting(league, team)]:
        blocks.append(Paragraph(f"The after-match steps of {listed(late)} are not finished, and may change this."))
    blocks += [Heading("Result"), outcomes, closing]
    blocks += [Paragraph(key, "aside"), marks_key(rules), *_weapons_and_spells(league_state, fixture)]
    about = ["Match sheet", *([scenario.title] if scenario else [])]
    about.append(f"{league.name}, season {league.season.number}, {stage_of(fixture)}")
    if due := due_text(league.season, fixture):
        about.append(due)
    return Document(" v ".join(names), " · ".join(about), tuple(blocks), one_page=True)
