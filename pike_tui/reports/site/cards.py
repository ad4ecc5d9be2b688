"""The site's own blocks: fixtures and teams as cards to tap."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from pike_tui.league.competition.play_offs import goes_through
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.document import Heading
from pike_tui.reports.league.arrangements import day_text, due_text
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.result import stage_of
from pike_tui.reports.league.season import outcome_text
from pike_tui.reports.site.addresses import match_address, team_address
from pike_tui.reports.site.marked import link


@dataclass(frozen=True)
class Badge:
    """A team's name and crest."""

    name: str
    crest: Crest
    won: bool = False


@dataclass(frozen=True)
class Card:
    badges: tuple[Badge, ...]
    facts: tuple[str, ...]
    outcome: str = ""
    report: str = ""
    """The address of the match's page."""


@dataclass(frozen=True)
class Cards:
    cards: tuple[Card, ...]


class CardMaker:
    def __init__(self, league: League) -> None:
        self._league, self._decided = league, league.decided()
        self.crests = team_crests(league)
        self._scenarios = [{s.key: s.title for s in league.campaign.scenarios(rules)} for rules in league.rulebooks]

    def badge(self, team_id: str, *, won: bool = False) -> Badge:
        team = self._league.teams[team_id]
        name = team.name if team.shelf == "deleted" else link(team.name, team_address(team_id))
        return Badge(name, self.crests[team.id], won)

    def played(self, result: Result, *more: str) -> Card:
        marks = [mark for mark, so in (("friendly", result.friendly), ("void", result.void)) if so]
        facts = (day_text(result.played), self._scenarios[result.rules].get(result.scenario, ""), *marks, *more)
        badges = tuple(self.badge(team, won=team == result.winner) for team in result.teams)
        return Card(badges, tuple(filter(None, facts)), outcome_text(self._league, result), match_address(result.id))

    def fixture(self, season: Season, fixture: Fixture) -> Card:
        badges, result = tuple(map(self.badge, fixture.teams)), self._decided.get(fixture.id)
        if not fixture.away:
            return Card(badges, ("Bye",))
        if not result:
            facts = (due_text(season, fixture), self._scenarios[season.rules].get(fixture.scenario, ""))
            return Card(badges, tuple(filter(None, facts)))
        if fixture.stage == "league" or result.winner:
            return self.played(result)
        team, why = goes_through(season, result)
        return self.played(result, f"{self._league.teams[team].name} won on {why}")

    def rounds(self, season: Season, fixtures: Iterable[Fixture]) -> Iterator[Heading | Cards]:
        for stage, together in groupby(fixtures, stage_of):
            yield Heading(stage.capitalize())
            yield Cards(tuple(self.fixture(season, fixture) for fixture in together))
