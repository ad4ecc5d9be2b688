"""However a league match is played, overruled or edited, the league takes its result."""

from random import Random

import pytest

from pike_tui.engine.actions import Action
from pike_tui.games.arena.samples import SAMPLES
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.league.after_match import settle
from pike_tui.services.desk import Desk
from tests.arena.test_season import pit
from tests.leagues import NAMER
from tests.random_play import finish, play_randomly
from tests.saving.club import club, kick_off


def match(desk):
    club(desk, drawn=False)
    return lambda: kick_off(desk)


def bout(desk):
    league, ants, bees = pit()
    desk.leagues.add(league)
    start = starting_state(league.rules, [Force("Ants", SAMPLES[:2]), Force("Bees", SAMPLES[4:6])])
    return lambda: desk.leagues.start_match(league.id, {"A": ants, "B": bees}, start)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [match, bout])
def test_two_wild_matches_running_are_both_recorded(tmp_path, game, seed):
    desk, random = Desk(tmp_path), Random(seed)
    begin = game(desk)
    for played in (1, 2):
        table = begin()
        weights = {"concede": 0, "fire": 4, "attack": 4, "end": 0.3}
        play_randomly(table.match, random, weights, tries=100, forced=0.3, edits=0.4)
        if not table.match.state.result:
            finish(table.match, Action("set", {"unit": "match", "winner": "A"}), random)
        table.save()
        table.close()
        assert not table.unsaved
        with desk.leagues.change(table.info.league.league) as league:
            settle(league, league.teams, random, NAMER)
        assert len(league.results) == played
