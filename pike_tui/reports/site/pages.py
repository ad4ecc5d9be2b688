"""What is on each page of the site."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from pike_tui.common.text import counted
from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.play_offs import champion, is_over
from pike_tui.league.competition.standings import has_table
from pike_tui.league.honours import awards
from pike_tui.league.model import League, Result, Season, Team
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import undeleted_teams
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.document import Block, Document, Frame, Heading, Item, ItemList, Paragraph, SideBySide, grid_of
from pike_tui.reports.league import honours
from pike_tui.reports.league.arrangements import run_by
from pike_tui.reports.league.noted import DASH, main_totals
from pike_tui.reports.league.pilot import kind_title, pilot_report, status
from pike_tui.reports.league.season import standings_blocks
from pike_tui.reports.league.team import record_text, team_report
from pike_tui.reports.site import addresses as at
from pike_tui.reports.site.cards import Card, CardMaker, Cards
from pike_tui.reports.site.links import Links, shown_pilots
from pike_tui.reports.site.marked import link

_LATEST = 6
"""How many results the home page shows."""

Blocks = Iterable[Block | Cards]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    blocks: tuple[Block | Cards, ...]
    section: str
    """The address of the entry in the menu that it comes under."""
    crest: Crest | None = None


class Site:
    def __init__(self, league: League, match_report: Callable[[Result], Document]) -> None:
        self.league, self._match_report = league, match_report
        self._state, self._cards = LeagueState(league), CardMaker(league)
        self._members = f"{league.campaign.member.capitalize()}s"
        self._played = [result for result in league.in_order() if result.contested]
        self.menu = {
            at.HOME: "Table" if self._ranked(league.season) else "Home",
            at.FIXTURES: "Fixtures",
            at.TEAMS: "Teams",
            at.PILOTS: self._members,
            at.HONOURS: "Honours",
            at.SEASONS: "Seasons",
        }

    def pages(self) -> dict[str, Callable[[], Page]]:
        """By address. Each is built when it is called."""
        league, now = self.league, f"Season {self.league.season.number}"
        found: dict[str, Callable[[], Page]] = {
            at.HOME: partial(self._page, at.HOME, league.name, f"{now} · {league.rules.title}", self._home()),
            at.FIXTURES: partial(self._page, at.FIXTURES, "Fixtures and results", now, self._fixtures(league.season)),
            at.TEAMS: partial(self._page, at.TEAMS, "Teams", now, self._teams()),
            at.PILOTS: partial(self._page, at.PILOTS, self._members, "Careers, over every season", self._pilots()),
            at.HONOURS: partial(self._page, at.HONOURS, "Honours", now, self._honours()),
            at.SEASONS: partial(self._page, at.SEASONS, "Seasons", "", self._seasons()),
        }
        for season in league.seasons[:-1]:
            title = f"Season {season.number}"
            found[at.season_address(league, season)] = partial(self._page, at.SEASONS, title, "", self._past(season))
        for team in undeleted_teams(league):
            found[at.team_address(team.id)] = partial(self._team, team)
            found |= {at.pilot_address(one.id): partial(self._pilot, team, one.id) for one in shown_pilots(team)}
        return found | {at.match_address(result.id): partial(self._match, result) for result in self._played}

    def _page(self, section: str, title: str, subtitle: str, blocks: Blocks) -> Page:
        return Page(title, subtitle, _linked(Links(self.league, section), blocks), section)

    def _ranked(self, season: Season) -> bool:
        return has_table(self.league, season) or not self.league.personal

    def _home(self) -> Blocks:
        league, season = self.league, self.league.season
        if self._ranked(season):
            yield from standings_blocks(league, season)
        if coming := next_fixtures(league):
            yield Heading("Next")
            yield Cards(tuple(self._cards.fixture(season, one) for one in coming if one.round == coming[0].round))
        latest = [result for result in reversed(self._played) if result.season == season.number and not result.void]
        yield Heading("Latest results")
        yield (
            Cards(tuple(map(self._cards.played, latest[:_LATEST])))
            if latest
            else _none("No match has been played yet.")
        )

    def _fixtures(self, season: Season) -> Blocks:
        fixtures = sorted(season.fixtures, key=lambda fixture: (fixture.stage != "league", fixture.round))
        yield from self._cards.rounds(season, fixtures)
        decided = self.league.decided()
        listed = {decided[fixture.id].id for fixture in fixtures if fixture.id in decided}
        others = [one for one in reversed(self._played) if one.season == season.number and one.id not in listed]
        if others:
            yield Heading("Other matches" if fixtures else "Matches played")
            yield Cards(tuple(map(self._cards.played, others)))
        elif not fixtures:
            yield _none("No fixtures are drawn, and no match has been played.")

    def _teams(self) -> Blocks:
        groups: dict[str, list[Card]] = {"": [], "Not in this season": [], "Guests": []}
        for team in _by_name(self.league):
            form = [result.outcome(team.id) for result in self._played if result.counts and team.id in result.teams]
            record = f"All time: {record_text(form)}" if form else "No matches yet"
            group = "" if team.id in self.league.season.teams else "Guests" if team.guest else "Not in this season"
            groups[group].append(Card((self._cards.badge(team.id),), tuple(filter(None, (run_by(team), record)))))
        for title, cards in groups.items():
            if cards:
                yield from [Heading(title)] if title else []
                yield Cards(tuple(cards))
        if not any(groups.values()):
            yield _none("There are no teams yet.")

    def _pilots(self) -> Blocks:
        league = self.league
        titles = [
            league.campaign.member.capitalize(),
            league.terms.kind.capitalize(),
            "Played",
            "KOs",
            "Dealt",
            "Taken",
        ]
        teams = [team for team in _by_name(league) if shown_pilots(team)]
        for team in teams:
            rows = []
            for pilot in shown_pilots(team):
                career = self._state.careers[pilot.id]
                totals = [
                    "" if one == DASH or not career.outings else one for one in main_totals(career, career.outings)
                ]
                name, note = link(pilot.name, at.pilot_address(pilot.id)), status(career)
                rows.append(
                    [name, kind_title(league, pilot.kind), len(career.outings), *totals, "" if note == "fit" else note]
                )
            yield Heading(self._cards.badge(team.id).name, crest=self._cards.crests[team.id])
            yield grid_of([*titles, "Status"], rows)
        if not teams:
            yield _none(f"There are no {self._members.lower()} yet.")

    def _boards(self, title: str, season: int | None) -> Iterator[Block]:
        boards = honours.leader_boards(self._state, season)
        if frames := tuple(Frame(top.text, "", tuple(rest)) for top, *rest in boards if isinstance(top, Heading)):
            yield from (Heading(title), SideBySide(frames))

    def _honours(self) -> Blocks:
        league = self.league
        if not is_over(league, league.season):
            yield from honours.award_blocks(self._state)
        yield from honours.hall_of_fame_blocks(self._state)
        yield from self._boards("This season's leaders", league.season.number)
        if len(league.seasons) > 1:
            yield from self._boards("All-time leaders", None)
        if league.terms.deaths:
            yield from honours.memorial_blocks(self._state)

    def _seasons(self) -> Blocks:
        league = self.league
        for season in reversed(league.seasons):
            yield Heading(link(f"Season {season.number}", at.season_address(league, season)))
            if winner := champion(league, season):
                yield Paragraph(f"Champions: {league.teams[winner].name}", "lead")
            matches = sum(result.counts and result.season == season.number for result in self._played)
            so_far = " so far" if season is league.season and not is_over(league, season) else ""
            yield Paragraph(f"{counted(len(season.teams), 'team')}, {counted(matches, 'match', 'matches')}{so_far}.")

    def _past(self, season: Season) -> Blocks:
        if self._ranked(season):
            yield from standings_blocks(self.league, season)
        if won := awards(self._state, season):
            yield from (Heading("Awards"), honours.awards_grid(won))
        yield from self._fixtures(season)
        yield from self._boards("Leaders", season.number)

    def _team(self, team: Team) -> Page:
        league, report = self.league, team_report(self._state, team.id)
        links, more = Links(league, at.team_address(team.id), [team.id]), list[Block | Cards]()
        played = [result for result in reversed(self._played) if team.id in result.teams]
        links.expect_matches(team.id, played)
        if coming := next_fixtures(league, team.id):
            more += [Heading("Still to play"), Cards(tuple(self._cards.fixture(league.season, one) for one in coming))]
        earlier = [season for season in reversed(league.seasons[:-1]) if any(r.season == season.number for r in played)]
        if items := tuple(Item(link(f"Season {one.number}", at.season_address(league, one))) for one in earlier):
            more += [Heading("Earlier seasons"), ItemList(items)]
        blocks = _linked(links, [*report.blocks, *more])
        return Page(report.title, report.subtitle, blocks, at.TEAMS, self._cards.crests[team.id])

    def _pilot(self, team: Team, pilot: str) -> Page:
        report, links = pilot_report(self._state, pilot), Links(self.league, at.pilot_address(pilot), ())
        links.expect_matches(team.id, (outing.result for outing in reversed(self._state.careers[pilot].outings)))
        subtitle = links.text(report.subtitle)
        return Page(report.title, subtitle, _linked(links, report.blocks), at.PILOTS, self._cards.crests[team.id])

    def _match(self, result: Result) -> Page:
        report, links = self._match_report(result), Links(self.league, at.match_address(result.id), result.teams)
        section = at.FIXTURES if result.season == self.league.season.number else at.SEASONS
        return Page(report.title, links.text(report.subtitle), _linked(links, report.blocks), section)


def _linked(links: Links, blocks: Blocks) -> tuple[Block | Cards, ...]:
    return tuple(block if isinstance(block, Cards) else links.added_to(block) for block in blocks)


def _by_name(league: League) -> list[Team]:
    return sorted(undeleted_teams(league), key=lambda team: team.name.casefold())


def _none(text: str) -> Paragraph:
    return Paragraph(text, "aside")
