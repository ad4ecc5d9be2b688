"""Playing out the fixtures between two teams that the bots run."""

import sys
from collections.abc import Iterator
from random import Random

from pike_tui.common.errors import PikeError
from pike_tui.common.progress import watched
from pike_tui.engine.match import Match
from pike_tui.games.bots import play_out
from pike_tui.games.campaign import Rival
from pike_tui.games.catalogue import game_called
from pike_tui.league.competition.rivals import bot_fixtures
from pike_tui.league.model import Fixture, League
from pike_tui.services.league.fielding import bring_up_to_date, fielded_start, roster
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.recording import keep_journal, only_if_recorded, record_match
from pike_tui.services.league.rival_teams import check_has_bots
from pike_tui.services.league.unrecorded import record_saved, unrecorded
from pike_tui.storage.matches import MatchFile, MatchInfo

LONGEST_MATCH = 30
"""Turns. It is the limit in a scenario that has none."""


def play_bots(
    leagues: Leagues, league_id: str, seed: int | None = None, last_round: int | None = None
) -> Iterator[tuple[League, Fixture]]:
    """Yields each fixture once its result is saved. Play-off ties that these results bring about are played too.

    With no seed the dice follow from the league's id, so two copies of a league play the same matches.
    """
    check_has_bots(league := leagues.read(league_id))
    _record_interrupted(leagues, league)
    while fixtures := _playable(leagues, leagues.read(league_id), last_round):
        for _ in watched("Playing the rivals' matches", fixtures):
            info = MatchInfo(app_dice=True)
            with only_if_recorded(leagues.matches.file(info.id)), leagues.change(league_id) as league:
                # Chosen under the lock, since another copy of pike may be playing them too.
                if fixture := next(iter(_playable(leagues, league, last_round)), None):
                    _play(leagues, league, fixture, info, league_id if seed is None else seed)
            if fixture:
                yield league, fixture


def _record_interrupted(leagues: Leagues, league: League) -> None:
    """A kill can leave a journal whose result the league lacks. That match counts, and is not played again."""
    still_open = {fixture.id for fixture in bot_fixtures(league)}
    for path in unrecorded(leagues.matches, league):
        link = MatchFile(path).load()[1].league
        if link and link.bot_play and link.fixture in still_open:
            record_saved(leagues, path)
            still_open.remove(link.fixture)


def _playable(leagues: Leagues, league: League, last_round: int | None) -> list[Fixture]:
    """One that is under way in the tracker is left to be finished there."""
    under_way = set()
    for match_id in leagues.matches.ids(unfinished=True):
        try:
            link = leagues.matches.file(match_id).load()[1].league
        except PikeError:
            continue
        if link and link.league == league.id:
            under_way.add(link.fixture)
    return [f for f in bot_fixtures(league) if f.id not in under_way and f.round <= (last_round or f.round)]


def _play(leagues: Leagues, league: League, fixture: Fixture, info: MatchInfo, seed: int | str) -> None:
    game, teams = game_called(league.game), [league.teams[team] for team in fixture.teams]
    if not fixture.scenario:
        raise PikeError(f"The rules of {league.name} have no scenario for two whole teams")
    # Names and not ids, which differ between two leagues made alike. A voided match is replayed with other dice.
    attempt = sum(result.fixture == fixture.id for result in league.results)
    random = Random(repr([seed, league.season.number, fixture.round, [team.name for team in teams], attempt]))
    _, league_state = bring_up_to_date(leagues, league, fixture.teams, friendly=False, wanted=fixture.id)
    fielded = [Rival(team.name, roster(league_state, team.id), team.marker) for team in teams]
    start = league.campaign.on_board(league.rules, fixture.scenario, fielded, random.randint(1, 9999), LONGEST_MATCH)
    sides = dict(zip(start.sides, fixture.teams, strict=True))
    start, link = fielded_start(league, league_state, sides, start, fixture, friendly=False)
    info.bots = {side: league.teams[team].bot for side, team in sides.items()}
    if unknown := set(info.bots.values()) - set(game.bots()):
        raise PikeError(f"There is no bot called {min(unknown)}. Choose another on the team's page")
    match = Match(game, league.rules, start)
    bots = {side: game.bots()[level](side) for side, level in info.bots.items()}
    # The start has a turn limit, so this always ends with a result.
    play_out(match, bots, random, last_turn=sys.maxsize)
    link.bot_play = link.recorded = True
    info.league = link
    record_match(league, match, info.id, link)
    keep_journal(leagues, match, info)
