"""However a league match is played, overruled or edited, the league takes its result."""

from random import Random

import pytest

from pike_tui.engine.actions import Action
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.league.pilots.after_match import settle
from pike_tui.services.league.fielding import start_match
from pike_tui.services.user_data import UserData
from tests.games.arena.test_season import pit
from tests.leagues import NAMER
from tests.random_play import finish, play_randomly
from tests.sessions import record
from tests.storage.club import club, kick_off


def match(user_data):
    club(user_data, drawn=False)
    return lambda: kick_off(user_data)


def bout(user_data):
    league, ants, bees = pit()
    user_data.leagues.add(league)
    start = starting_state(league.rules, [Force("Ants", SAMPLES[:2]), Force("Bees", SAMPLES[4:6])])
    return lambda: start_match(user_data.leagues, league.id, {"A": ants, "B": bees}, start)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [match, bout])
def test_two_wild_matches_running_are_both_recorded(tmp_path, game, seed):
    user_data, random = UserData(tmp_path), Random(seed)
    begin = game(user_data)
    for played in (1, 2):
        session = begin()
        weights = {"concede": 0, "fire": 4, "attack": 4, "end": 0.3}
        play_randomly(session.match, random, weights, tries=100, forced=0.3, edits=0.4)
        if not session.match.state.result:
            finish(session.match, Action("set", {"unit": "match", "winner": "A"}), random)
        session.save()
        record(session)
        session.close()
        assert not session.unsaved
        with user_data.leagues.change(session.info.league.league) as league:
            settle(league, league.teams, random, NAMER)
        assert len(league.results) == played
