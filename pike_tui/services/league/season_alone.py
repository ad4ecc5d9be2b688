"""One player's league against rivals: starting it, the news of a round, and going on to the next season."""

from contextlib import suppress

from pike_tui.common.errors import PikeError
from pike_tui.common.names import same_name
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules, built_in
from pike_tui.games.catalogue import first_rules, load_rules
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.rivals import lone_player, round_results
from pike_tui.league.competition.schedule import draw
from pike_tui.league.merging.records import rules_key
from pike_tui.league.model import League, Result, Team
from pike_tui.league.organising import plan_play_offs
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import add_team, next_season
from pike_tui.reports.match.account import Account, account_of
from pike_tui.services.league.leagues import Leagues, new_league
from pike_tui.services.league.rival_teams import add_rivals, check_has_bots
from pike_tui.storage.preferences import MyTeam

RIVALS = 5
PLAY_OFFS = 4


def season_of(leagues: Leagues, team: Team) -> MyTeam | None:
    """The latest season alone that a team of this name has, unless it is archived."""
    for league in reversed(leagues.readable()):
        player = lone_player(league)
        if player and not league.archived and same_name(league.teams[player].name, team.name):
            return MyTeam(league.id, player)
    return None


def start_season_alone(leagues: Leagues, home: League, team: Team) -> MyTeam:
    """A new league, with a copy of the team's present pilots. Its `home` league is left as it is."""
    check_has_bots(home)
    league = new_league(leagues.numbered_name("Season alone"), _rules_for(home))
    recruits = [team.pilots[pilot].recruit for pilot in LeagueState(home).seats[team.id]]
    own = add_team(league, team.name, recruits, team.marker)
    add_rivals(league, RIVALS)
    draw(league)
    plan_play_offs(league, PLAY_OFFS)
    return MyTeam(leagues.add(league).id, own.id)


def _rules_for(home: League) -> BaseRules:
    """The ruleset that the app offers first, unless the player has house rules."""
    rules: BaseRules = home.rules
    if any(rules_key(rules) == rules_key(load_rules(name)) for name in built_in()):
        return first_rules(home.game)
    return rules


def start_next_season(leagues: Leagues, league_id: str) -> League:
    """It is drawn like the last one. Nothing happens if that has no champion."""
    with leagues.change(league_id) as league:
        if champion(league, last := league.season):
            next_season(league, leagues.random, leagues.namer)
            draw(league, last.legs or 1)
            league.season.play_offs = len(last.seeds)
    return league


def round_accounts(leagues: Leagues, league: League, number: int) -> list[Account]:
    return [account_of(league, result, _journal(leagues, result)) for result in round_results(league, number)]


def _journal(leagues: Leagues, result: Result) -> Match | None:
    if result.tracked:
        with suppress(PikeError):
            return leagues.matches.file(result.id).load()[0]
    return None
