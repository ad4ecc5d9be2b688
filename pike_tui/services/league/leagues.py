"""A user's leagues, and their matches on the way to the tracker and back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.text import unknown
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import same_name, unused_name
from pike_tui.league.results import fixture_for, get_ready, keep_decisions, new_result, record
from pike_tui.league.seasons import tidy
from pike_tui.league.tracked import fill_in
from pike_tui.services.play.session import MatchSession
from pike_tui.services.suggestions import Suggestions
from pike_tui.storage.checks import check_link
from pike_tui.storage.files import new_id
from pike_tui.storage.matches import LeagueLink, MatchInfo

if TYPE_CHECKING:
    from pike_tui.services.user_data import SavedMatch, UserData

NAMES_LOCK = "names"
"""The lock that keeps two leagues from taking one name."""


@dataclass(frozen=True)
class Listed:
    """A line in a list of leagues. One that cannot be read has a `fault`."""

    id: str
    league: League | None = None
    fault: str = ""


class Leagues:
    def __init__(self, user_data: "UserData") -> None:
        self.user_data = user_data
        self.store = user_data.league_store
        self.random = Random()
        self.namer = Suggestions().pilot_name

    def listed(self, *, deleted: bool = False) -> list[Listed]:
        store, found = self.store.deleted if deleted else self.store, []
        for league_id in store.ids():
            try:
                found.append(Listed(league_id, store.read(league_id)))
            except PikeError as error:
                found.append(Listed(league_id, fault=str(error)))
        return found

    def find(self, name: str) -> League:
        listed = self.listed()
        leagues = [entry.league for entry in listed if entry.league]
        for league in leagues:
            if same_name(league.name, name) or league.id == name:
                return league
        faults = [entry.fault for entry in listed if entry.fault]
        what = "readable league" if faults else "league"
        raise PikeError(" ".join([unknown(what, name, [league.name for league in leagues]), *faults[:1]]))

    def read(self, league_id: str) -> League:
        return self.store.read(league_id)

    @contextmanager
    def change(self, league_id: str) -> Iterator[League]:
        """The one way to change a league: all of the block is saved, or if it raises, none."""
        with self.store.locked(league_id):
            league = self.store.read(league_id)
            yield league
            tidy(league)
            self.store.save(league)

    def _free_name(self, name: str, own: str = "") -> str:
        return unused_name(name, "league", [e.league.name for e in self.listed() if e.league and e.id != own])

    def create(self, name: str, rules: BaseRules) -> League:
        seasons = [Season(number=1, rules=0)]
        return self.add(League(id=new_id(), name=name, game=rules.game, rulebooks=[rules], seasons=seasons))

    def add(self, league: League) -> League:
        with self.store.locked(NAMES_LOCK):
            league.name = self._free_name(league.name)
            self.store.save(league)
        return league

    def rename(self, league_id: str, name: str) -> None:
        with self.store.locked(NAMES_LOCK), self.change(league_id) as league:
            league.name = self._free_name(name, league_id)

    def delete(self, league_id: str) -> None:
        """It is only moved aside, and `restore` brings it back."""
        with self.store.locked(league_id):
            self.store.move(league_id, self.store.deleted)

    def restore(self, league_id: str) -> None:
        with self.store.locked(NAMES_LOCK):
            self._free_name(self.store.deleted.read(league_id).name)
            self.store.deleted.move(league_id, self.store)

    def under_way(self, league_id: str) -> list["SavedMatch"]:
        """This league's matches that are started and not yet recorded."""
        return [m for m in self.user_data.saved_matches(unfinished=True) if m.league and m.league.league == league_id]

    def start_match(
        self,
        league_id: str,
        teams: Mapping[str, str],
        start: AnyState,
        *,
        friendly: bool = False,
        app_dice: bool = False,
        wanted: str = "",
    ) -> MatchSession:
        """Open a match between `teams`, by side. `start` has their rosters fresh, and gains what they carry over.

        Whatever after-match flow they left waiting takes its defaults first.
        """
        league = self.read(league_id)
        friendly, before = friendly or is_friendly(league, start), msgspec.json.encode(league)

        def take_the_field(league: League) -> tuple[AnyState, LeagueLink]:
            fixture, league_state = self.get_ready(league, list(teams.values()), friendly=friendly, wanted=wanted)
            return field(league, league_state, teams, start, fixture, friendly=friendly)

        fielded, link = take_the_field(league)
        # With nothing waiting there is nothing to save, and the match can start even on a full disk.
        if msgspec.json.encode(league) != before:
            with self.change(league_id) as league:
                fielded, link = take_the_field(league)
        match = Match(game_called(league.game), league.rules, fielded)
        return self.user_data.adopt(match, MatchInfo(app_dice=app_dice, league=link))

    def get_ready(
        self, league: League, teams: Sequence[str], *, friendly: bool, wanted: str = ""
    ) -> tuple[Fixture | None, LeagueState]:
        if len(teams) != 2:
            raise PikeError("A league match has two sides")
        if friendly:
            return None, LeagueState(league)
        fixture = fixture_for(league, teams[0], teams[1], wanted)
        return fixture, get_ready(league, teams, fixture, self.random, self.namer)

    def report(self, session: MatchSession) -> bool:
        link = session.info.league
        # A deleted league takes no results until it is restored, and that must not stop the match being saved.
        if not link or link.league in self.store.deleted.ids():
            return False
        with self.change(link.league) as league:
            record_match(league, session.match, session.info.id, link)
        return True


def is_friendly(league: League, start: AnyState) -> bool:
    """A scenario with fixed forces never counts."""
    key = league.campaign.scenario_of(start)
    return any(scenario.friendly for scenario in league.campaign.scenarios(league.rules) if scenario.key == key)


def roster(league_state: LeagueState, team: str) -> list[Recruit]:
    return [recruit for _, recruit in league_state.line_up(team)]


def field(
    league: League,
    league_state: LeagueState,
    teams: Mapping[str, str],
    start: AnyState,
    fixture: Fixture | None,
    *,
    friendly: bool,
) -> tuple[AnyState, LeagueLink]:
    """The starting state with what each team carries over, and the link that leads back to the league."""
    pilots: dict[str, str] = {}
    for side in game_called(league.game).overview(league.rules, start).sides:
        if (line_up := league_state.line_up(teams[side.id])) and not is_friendly(league, start):
            start = league.campaign.carry_over(league.rules, start, side.id, [recruit for _, recruit in line_up])
            units = [unit.id for unit in side.units if unit.crewed]
            pilots |= {unit: pilot for unit, (pilot, _) in zip(units, line_up, strict=True)}
    link = LeagueLink(
        league=league.id,
        season=league.season.number,
        rules=len(league.rulebooks) - 1,
        teams=dict(teams),
        pilots=pilots,
        fixture=fixture.id if fixture else "",
        friendly=friendly,
    )
    return start, link


def record_match(league: League, match: Match, match_id: str, link: LeagueLink) -> Result:
    check_link(league, match, match_id, link)
    teams = list(link.teams.values())
    season = league.seasons[min(link.season, len(league.seasons)) - 1]
    result = new_result(league, teams)
    result.id, result.season, result.rules, result.friendly = match_id, season.number, link.rules, link.friendly
    # The fixtures may have been drawn again since it began.
    fits = [f.id for f in season.fixtures if set(f.teams) == set(teams) and not link.friendly]
    still_open = [fixture for fixture in fits if fixture not in league.decided()]
    result.fixture = link.fixture if link.fixture in fits else next(iter(still_open), "")
    known = {unit: pilot for unit, pilot in link.pilots.items() if pilot in league.teams[link.teams[unit[0]]].pilots}
    fill_in(league, result, match, link.teams, known)
    if earlier := league.result(match_id):
        keep_decisions(earlier, result)
        result.fixture = earlier.fixture
    elif holder := league.decided().get(result.fixture):
        # It was given some other result while this was being played. That one is kept, void.
        holder.void = True
    record(league, result)
    return result
