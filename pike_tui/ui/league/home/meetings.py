"""Fixtures, results and matches in play, as lines of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from textual.content import Content

from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.standings import knock_outs
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.league.seasons import undone_by_rejoining
from pike_tui.reports.league.arrangements import day_text, due_text
from pike_tui.services.user_data import SavedMatch
from pike_tui.ui.text import fit
from pike_tui.ui.theme import FORM
from pike_tui.ui.widgets.clickable import rule
from pike_tui.ui.widgets.fitted_list import ListLine

_ROUNDS_AHEAD, _LATEST = 2, 30
"""How many rounds to come and how many results a league's own screen shows. The Fixtures screen shows them all."""


@dataclass(frozen=True)
class Meeting:
    """One line of a list of matches: the teams, with their fixture, result and match in play, if any."""

    teams: tuple[str, ...]
    fixture: Fixture | None = None
    result: Result | None = None
    in_play: SavedMatch | None = None

    @property
    def key(self) -> str:
        """The line's key in its list. A result changes it, so that the highlight does not follow a played fixture."""
        return next(thing.id for thing in (self.result, self.fixture, self.in_play) if thing)

    def title(self, league: League) -> str:
        return " v ".join(league.teams[team].name for team in self.teams)


def meetings(league: League, season: Season, under_way: Sequence[SavedMatch]) -> list[Meeting]:
    """The fixtures by round, and then whatever is outside them."""
    decided, found = league.decided(), []
    links = [(m, m.league) for m in under_way if m.league and m.league.season == season.number]
    for fixture in season.fixtures:
        result = decided.get(fixture.id)
        in_play = next((match for match, link in links if link.fixture == fixture.id and not result), None)
        found.append(Meeting(fixture.teams, fixture, result, in_play))
    shown = {meeting.result.id for meeting in found if meeting.result}
    others = [r for r in league.in_order(season) if r.contested and r.id not in shown and not undone_by_rejoining(r)]
    found += [Meeting(result.teams, result=result) for result in others]
    shown = {meeting.in_play.id for meeting in found if meeting.in_play}
    return found + [
        Meeting(tuple(link.teams.values()), in_play=match)
        for match, link in links
        if match.id not in shown and all(team in league.teams for team in link.teams.values())
    ]


def round_name(fixture: Fixture | None) -> str:
    if not fixture:
        return "Outside the fixtures"
    return {"league": f"Round {fixture.round}", "semi-final": "Semi-finals", "final": "Final"}[fixture.stage]


def heading(title: str, about: str = "") -> ListLine[Meeting]:
    text = Content.assemble((title, "bold $primary"), (f"  {about}" if about else "", "$quiet"))
    return ListLine(lambda width: rule(text, width))


def by_round(league: League, season: Season, found: Sequence[Meeting]) -> list[ListLine[Meeting]]:
    listed = []
    for name, group in groupby(found, lambda meeting: round_name(meeting.fixture)):
        same = list(group)
        title = name if any(meeting.fixture for meeting in found) else "Matches"
        day = season.round_dates.get(same[0].fixture.round) if same[0].fixture else None
        listed += [heading(title, day_text(day)), *meeting_lines(league, same)]
    return listed


def coming_and_latest(league: League, found: Sequence[Meeting]) -> list[ListLine[Meeting]]:
    """What is in play, the next rounds, what is postponed, and then the results, latest first."""
    in_play = [meeting for meeting in found if meeting.in_play]
    unplayed = {m.fixture.id: m for m in found if m.fixture and not m.result and not m.in_play}
    order = next_fixtures(league)
    rounds = sorted({fixture.round for fixture in order if not fixture.postponed})[:_ROUNDS_AHEAD]
    coming = [m for m in unplayed.values() if m.fixture and m.fixture.round in rounds and not m.fixture.postponed]
    put_off = [unplayed[fixture.id] for fixture in order if fixture.postponed and fixture.id in unplayed]
    ahead = by_round(league, league.season, coming)
    if put_off:
        postponed = [heading("Postponed"), *meeting_lines(league, put_off)]
        ahead = postponed + ahead if order[0].postponed else ahead + postponed
    done = {meeting.result.id: meeting for meeting in found if meeting.result and meeting.result.contested}
    latest = [done[result.id] for result in reversed(league.in_order()) if result.id in done][:_LATEST]
    return [
        *([heading("In play"), *meeting_lines(league, in_play)] if in_play else []),
        *ahead,
        *([heading("Latest results"), *meeting_lines(league, latest)] if latest else []),
    ]


def meeting_lines(league: League, found: Sequence[Meeting]) -> list[ListLine[Meeting]]:
    longest = max((Content(team.name).cell_length for team in league.teams.values()), default=0)

    def line(meeting: Meeting) -> ListLine[Meeting]:
        idle = len(meeting.teams) == 1 and not meeting.result  # Nothing can be done with a bye still to come.
        return ListLine(lambda width: _label(league, meeting, longest, width), meeting.key, None if idle else meeting)

    lines = []
    for meeting in found:
        lines.append(line(meeting))
        if meeting.result and meeting.result.note:
            lines.append(ListLine(partial(fit, Content.styled(f"   {meeting.result.note}", "italic $quiet"))))
    return lines


def _label(league: League, meeting: Meeting, longest: int, width: int) -> Content:
    result, teams = meeting.result, meeting.teams
    winner = result.winner if result and not result.void else None
    room = max(6, min(longest, (width - 28) // 2))
    names = [Content.styled(league.teams[team].name, "bold" if team == winner else "") for team in teams]
    if len(teams) == 1:
        return fit(Content.assemble(" ", fit(names[0], room), "  bye").stylize("$quiet"), width)
    if result and not result.void:
        marks = [Content.styled(mark, FORM[mark]) for mark in map(result.outcome, teams)]
        middle = Content.assemble(marks[0], ("-", "$quiet"), marks[1])
    else:
        middle = Content.styled(" v ", "$quiet")
    parts = fit(names[0], room), middle, fit(names[1], room), _details(league, meeting, width - 2 * room - 10)
    return fit(" " + Content("  ").join(parts), width)


def _details(league: League, meeting: Meeting, width: int) -> Content:
    result = meeting.result
    if meeting.in_play:
        return Content.assemble(("in play", "bold $success"), (f", {meeting.in_play.standing}", "$quiet"))
    if meeting.fixture and meeting.fixture.postponed and not result:
        return Content.styled(due_text(league.season, meeting.fixture), "not bold $warning")
    source = result or meeting.fixture
    key = source.scenario if source else ""
    rules = league.rulebooks[result.rules] if result else league.rules
    scenarios = league.campaign.scenarios(rules)
    words = [scenario.title for scenario in scenarios if scenario.key == key and len(scenarios) > 1]
    if result:
        outs = [knock_outs(result, team) for team in meeting.teams]
        if result.kind == "forfeit":
            words = ["forfeit"]
        elif any(outs):
            words.insert(0, f"KO {outs[0]}-{outs[1]}")
        marks = {"void": result.void, "friendly": result.friendly, "bot play": result.bot_play}
        words = [*(word for word, holds in marks.items() if holds), *words, str(result.played)]
    while len(words) > 1 and len(", ".join(words)) > width:
        words.pop()
    return Content.styled(", ".join(words), "not bold $quiet")
