"""Bringing a league's teams to a match, with what they carry over."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.engine.match import Match
from pike_tui.engine.state import AnyState
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import Fixture, League
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.results import fixture_for, get_ready
from pike_tui.services.league.leagues import Leagues
from pike_tui.storage.matches import LeagueLink, MatchInfo

if TYPE_CHECKING:
    from pike_tui.services.play.session import MatchSession


def start_match(
    leagues: Leagues,
    league_id: str,
    teams: Mapping[str, str],
    start: AnyState,
    *,
    friendly: bool = False,
    app_dice: bool = False,
    bots: Mapping[str, str] | None = None,
    wanted: str = "",
) -> "MatchSession":
    """Open a match between `teams`, by side. `start` has their rosters fresh, and gains what they carry over.

    Whatever after-match steps they left waiting take their defaults first.
    """
    from pike_tui.services.play.session import begin

    league = leagues.read(league_id)
    friendly, before = friendly or is_friendly(league, start), msgspec.json.encode(league)

    def take_the_field(league: League) -> tuple[AnyState, LeagueLink]:
        fixture, league_state = bring_up_to_date(
            leagues, league, list(teams.values()), friendly=friendly, wanted=wanted
        )
        return fielded_start(league, league_state, teams, start, fixture, friendly=friendly)

    fielded, link = take_the_field(league)
    # With nothing waiting there is nothing to save, and the match can start even on a full disk.
    if msgspec.json.encode(league) != before:
        with leagues.change(league_id) as league:
            fielded, link = take_the_field(league)
    link.bot_play = set(bots or ()) == set(teams)
    match = Match(game_called(league.game), league.rules, fielded)
    return begin(leagues.matches, match, MatchInfo(app_dice=app_dice, league=link, bots=dict(bots or {})))


def bring_up_to_date(
    leagues: Leagues, league: League, teams: Sequence[str], *, friendly: bool, wanted: str = ""
) -> tuple[Fixture | None, LeagueState]:
    """The two teams' fixture, and the league as it stands once they have taken the defaults of what was waiting."""
    if len(teams) != 2:
        raise PikeError("A league match has two sides")
    if friendly:
        return None, LeagueState(league)
    fixture = fixture_for(league, teams[0], teams[1], wanted)
    return fixture, get_ready(league, teams, fixture, leagues.random, leagues.namer)


def is_friendly(league: League, start: AnyState) -> bool:
    """A scenario with fixed forces never counts."""
    key = league.campaign.scenario_of(start)
    return any(scenario.friendly for scenario in league.campaign.scenarios(league.rules) if scenario.key == key)


def roster(league_state: LeagueState, team: str) -> list[Recruit]:
    return [recruit for _, recruit in league_state.line_up(team)]


def absences(league_state: LeagueState, team: str) -> str:
    """Who misses the team's next match and who stands in, as a sentence. Nothing if all are fit."""
    league, absent, stand_ins = league_state.league, [], []
    for holder, (pilot, recruit) in zip(league_state.seats[team], league_state.line_up(team), strict=True):
        if not pilot:
            absent.append(f"{league.pilot(holder).name} is {league_state.careers[holder].status}")
            stand_ins.append(recruit.name)
    if not absent:
        return ""
    verb = "stands" if len(stand_ins) == 1 else "stand"
    return f"{league.teams[team].name}: {listed(absent)}, so {listed(stand_ins)} {verb} in."


def fielded_start(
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
