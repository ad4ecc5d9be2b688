"""Draws the after-match screen."""

from collections.abc import Mapping

from textual.content import Content

from pike_tui.league.model import League, Result
from pike_tui.league.pilots.careers import most_valuable
from pike_tui.ui.league.after_match.steps import TeamSteps
from pike_tui.ui.text import fit, spread
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.clickable import button, clickable, flow, rule


def draw_result(league: League, result: Result, width: int) -> list[Content]:
    # The two names share two thirds of the line, so a short one leaves more for the other.
    shorter = min(Content(league.teams[team].name).cell_length for team in result.teams)
    room = max(8, width // 3, width // 3 * 2 - shorter)
    names = {
        team: Content.styled(league.teams[team].name, side_colour(side)).truncate(room, ellipsis=True)
        for side, team in zip("AB", result.teams, strict=False)
    }
    if not result.contested:
        return [fit(Content.assemble(" ", names[result.teams[0]], f": a {result.kind}"), width)]
    first, second = sorted(result.parts, key=lambda part: part.team != result.winner)
    verb, how = " beat " if result.winner else " drew with ", ""
    if first.forfeited:
        verb, how = " and ", " forfeited"
    elif second.forfeited:
        how = " by forfeit"
    elif second.conceded:
        how = ", who conceded"
    if result.void or result.friendly:
        how += " (void)" if result.void else " (friendly)"
    if result.bot_play:
        how += " (bot play)"
    said = Content.assemble(" ", names[first.team], verb, names[second.team], how).stylize_before("bold")
    rows = [spread(said, button("c", "correct "), width)]
    if result.counts and result.kind == "match":
        best = most_valuable(league, result)
        name, why = "no one", ""
        if best:
            name, why = league.pilot(best.pilot).name if best.pilot else best.name, f", {best.figures.dealt} damage"
        if result.chosen_mvp is not None:
            why = ", chosen"
        line = Content.assemble((f" Most valuable {league.campaign.member}: ", "$quiet"), name, (why, "$quiet"))
        rows.append(spread(line, button("m", "choose  "), width))
    return rows


def draw_tabs(teams: Mapping[str, TeamSteps], shown: str, width: int, *, both: bool) -> list[Content]:
    tabs = []
    for side, (team, steps) in zip("AB", teams.items(), strict=False):
        left = sum(stop.pending for line in steps.lines for stop in line)
        state = Content.styled(f"  {left} to decide" if left else "  done", "$accent" if left else "$success")
        room = width // len(teams)
        name = Content.styled(steps.after.team.name, f"bold {side_colour(side)}")
        name = name.truncate(max(1, room - state.cell_length - 4), ellipsis=True)
        tab = fit(Content.assemble(" ▸ " if team == shown else "   ", name, state), room)
        tab = tab.stylize_before("on $panel" if both or team == shown else "on $surface")
        tabs.append(tab if team == shown else clickable(tab, "tab"))
    return [Content().join(tabs)]


def draw_team(steps: TeamSteps, width: int, cursor: str, typed: str, room: int) -> tuple[list[Content], int]:
    """The lines, spaced out if there is `room`, and the index of the one with the cursor."""
    rows, at = _team(steps, width, cursor, typed, 1)
    return (rows, at) if len(rows) <= room else _team(steps, width, cursor, typed, 0)


def _team(steps: TeamSteps, width: int, cursor: str, typed: str, gap: int) -> tuple[list[Content], int]:
    rows, at = list[Content](), 0
    for section in steps.sections:
        note = Content(section.note) if section.note else None
        rows += [Content()] * gap + [rule(Content.styled(section.title, "bold"), width, right=note)]
        for label, stops in section.lines:
            items, here = [], any(stop.id == cursor for stop in stops)
            for stop in stops:
                text = stop.text
                if stop.id == cursor:
                    text = Content.styled(f"{text.plain} ← {typed}_" if typed else text.plain, "bold reverse")
                items.append(clickable(text, f"stop:{stop.id}"))
            lead = Content.assemble((" > " if here else "   ", "$accent"), label)
            at = len(rows) if here else at
            # If there is room, stops that wrap are lined up under the second stop, and not under the first.
            if (
                items[1:]
                and lead.cell_length + items[0].cell_length + 4 + max(i.cell_length for i in items[1:]) <= width
            ):
                lead += "  " + items.pop(0)
            if items and lead.cell_length + 2 + items[0].cell_length > width:
                rows += [lead, *flow(items, width, gap=2, indent=7)]
            else:
                first, *rest = flow(items, width, gap=2, indent=lead.cell_length + 2) or [lead]
                rows += [lead + first[lead.cell_length :] if items else lead, *rest]
    return rows or [Content(), Content.styled("   Nothing to decide.", "$quiet")], at
