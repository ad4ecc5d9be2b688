"""From a league to the tracker and back, through the files."""

import shutil

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.catalogue import rules_from
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.league.competition.schedule import draw
from pike_tui.league.competition.standings import standings
from pike_tui.league.model import Repair
from pike_tui.league.organising import set_note
from pike_tui.league.pilots.after_match import AfterMatch
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.results import set_outcome
from pike_tui.league.seasons import change_rules
from pike_tui.reports.match.summary import summary
from pike_tui.services.league.fielding import start_match
from pike_tui.services.play import commands
from pike_tui.services.user_data import UserData
from pike_tui.storage.files import NotSaved
from pike_tui.storage.leagues import LeagueStore
from tests.leagues import RULES, STYLES, new_league, pilot, team
from tests.sessions import play_line, record, send

MATCH = """set B1 max-hits=50 hits=50 critical=18 bravado=10
turn : 7 3
fire A2 B1 autopistol short : 9 10 10 4 1
set B2 hits=2
fire A3 B2 autopistol short : 9 5 5
concede B"""


@pytest.fixture
def user_data(tmp_path):
    user_data = UserData(tmp_path)
    user_data.leagues.add(new_league("Ants", "Bees"))
    return user_data


def start(user_data, scenario="skirmish"):
    league = user_data.leagues.read("tuesday")
    teams = tuple(FieldedTeam(name, tuple(FieldedPilot("", style) for style in STYLES)) for name in ("Ants", "Bees"))
    sides = {"A": team(league, "Ants"), "B": team(league, "Bees")}
    return start_match(user_data.leagues, "tuesday", sides, starting_state(league.rules, Setup(scenario, teams)))


def play(session, script=MATCH):
    for line in script.splitlines():
        play_line(session, line)
    return session


def career(user_data, name):
    league = user_data.leagues.read("tuesday")
    return LeagueState(league).careers[pilot(league, name)]


def test_a_finished_match_becomes_the_table_the_careers_and_the_next_start(user_data):
    session = play(start(user_data), MATCH.replace("B1 max-hits=50 hits=50 critical=18", "B1 critical=18"))
    with user_data.leagues.change("tuesday") as league:
        assert [(row.name, row.points, row.knock_outs_for) for row in standings(league)] == [
            ("Ants", 3, 5),
            ("Bees", 0, 0),
        ]
        result = league.result(session.info.id)
        AfterMatch(league, result, team(league, "Ants")).set_repairs({1: Repair(refills=(0,))})
        flow = AfterMatch(league, result, team(league, "Bees"))
        flow.set_repairs({})
        flow.roll_injury(pilot(league, "Bees 2"), 4)
    # Only Hits really lost count: 2 of the 10 rolled.
    assert (career(user_data, "Ants 3").totals().dealt, career(user_data, "Ants 3").experience) == (2, 4)
    units = start(user_data).match.state.units
    assert [gun.ammo for gun in units["A2"].guns] == [2, 1]
    assert (units["B1"].name, units["B1"].criticals) == ("Bees 1", ("sensors",))
    assert (units["B2"].name, units["B2"].hits) == ("Sub for Bees 2", 18)  # At least half of 35.


def test_a_match_finished_twice_counts_once(user_data):
    session = play(start(user_data))
    send(session, commands.Undo())
    play(session, "concede A")
    league = user_data.leagues.read("tuesday")
    assert [(row.name, row.played, row.points) for row in standings(league)] == [("Bees", 1, 3), ("Ants", 1, 0)]
    assert len(career(user_data, "Ants 1").outings) == 1


def test_a_note_is_kept_when_its_match_is_finished_again(user_data):
    session = play(start(user_data))
    with user_data.leagues.change("tuesday") as league:
        set_note(league, session.info.id, "A close one")
    send(session, commands.Undo())
    play(session, "concede A")
    [result] = user_data.leagues.read("tuesday").results
    assert (result.winner, result.note) == (team(league, "Bees"), "A close one")


def test_two_meetings_on_one_day_are_two_records(user_data):
    for _ in range(2):
        play(start(user_data), "concede B").close()
    assert standings(user_data.leagues.read("tuesday"))[0].points == 6


def test_a_result_that_could_not_be_recorded_is_recorded_on_reopening(user_data, monkeypatch):
    def full(store, league):
        raise NotSaved(user_data.folder, OSError(28, "No space left on device"))

    session = start(user_data)
    with monkeypatch.context() as patch:
        patch.setattr(LeagueStore, "write", full)
        play(session, "concede B").close()
    assert "No space" in session.view().unrecorded
    [waiting] = user_data.under_way("tuesday")
    record(user_data.open_match(waiting.id))
    assert (standings(user_data.leagues.read("tuesday"))[0].points, user_data.under_way("tuesday")) == (3, [])


def test_im_invincible_is_always_a_friendly(user_data):
    with user_data.leagues.change("tuesday") as league:
        draw(league)
    play(start(user_data, "im-invincible"), "concede B")
    league = user_data.leagues.read("tuesday")
    assert (league.results[0].friendly, standings(league)[0].played, career(user_data, "Ants 1").outings) == (
        True,
        0,
        [],
    )


def test_removing_a_gun_in_mid_season_leaves_past_matches_and_other_leagues_alone(user_data):
    other = user_data.leagues.add(new_league("Cats", name="Other"))
    session = play(start(user_data))
    before = summary(session.match)
    session.close()
    edited = as_table(RULES)
    del edited["guns"]["autopistol"]
    edited["styles"]["woo"]["guns"] = ["smg"]
    with user_data.leagues.change("tuesday") as league:
        change_rules(league, rules_from(edited))
    assert summary(user_data.open_match(session.info.id).match) == before
    assert [(gun.kind, gun.ammo) for gun in start(user_data).match.state.units["A2"].guns] == [("smg", 2)]
    assert "autopistol" in user_data.leagues.read(other.id).rules.guns


def test_a_failed_change_saves_nothing(user_data):
    with pytest.raises(PikeError), user_data.leagues.change("tuesday") as league:
        league.name = "Changed"
        draw(league, 0)
    assert user_data.leagues.read("tuesday").name == "Tuesday Club"


def test_names_are_unique_and_a_deleted_league_comes_back(user_data):
    with pytest.raises(PikeError, match="already a league"):
        user_data.leagues.create("tuesday  CLUB", RULES)
    user_data.leagues.delete("tuesday")
    with pytest.raises(PikeError, match="no league"):
        user_data.leagues.find("Tuesday Club")
    user_data.leagues.restore("tuesday")
    with pytest.raises(PikeError, match="Did you mean Tuesday Club"):
        user_data.leagues.find("Tusday Club")


def test_a_match_finished_while_its_league_was_deleted_counts_once_it_is_back(user_data):
    session = start(user_data)
    user_data.leagues.delete("tuesday")
    play(session).close()
    user_data.leagues.restore("tuesday")
    (waiting,) = user_data.under_way("tuesday")
    record(user_data.open_match(waiting.id))
    assert len(user_data.leagues.read("tuesday").results) == 1


def test_looking_back_through_a_match_keeps_the_organisers_correction(user_data):
    (session := play(start(user_data))).close()
    with user_data.leagues.change("tuesday") as league:
        set_outcome(league, league.results[0], team(league, "Bees"))
    session = user_data.open_match(session.info.id)
    send(session, commands.Undo())
    send(session, commands.Redo())
    assert user_data.leagues.read("tuesday").results[0].winner == team(league, "Bees")
    assert not user_data.under_way("tuesday")


def test_a_copy_made_by_hand_leaves_its_originals_result_alone(user_data):
    (session := play(start(user_data))).close()
    shutil.copy(session.file.path, session.file.path.with_stem("what if"))
    copy = user_data.open_match("what if")
    send(copy, commands.Undo())
    play_line(copy, "concede A")
    league = user_data.leagues.read("tuesday")
    assert [result.winner for result in league.results] == [team(league, "Ants")]
