"""From a league to the tracker and back, through the files."""

import shutil

import pytest

from pike_tui.engine.errors import PikeError
from pike_tui.engine.rulesets import as_table
from pike_tui.games import rules_from
from pike_tui.games.pike.setup import Pilot, Setup, Team, starting_state
from pike_tui.league.after_match import AfterMatch
from pike_tui.league.careers import Books
from pike_tui.league.model import Repair
from pike_tui.league.results import set_outcome
from pike_tui.league.schedule import draw
from pike_tui.league.seasons import change_rules
from pike_tui.league.standings import standings
from pike_tui.reports.summary import summary
from pike_tui.services.desk import Desk
from pike_tui.storage.files import NotSaved
from tests.leagues import RULES, STYLES, new_league, pilot, team

MATCH = """set B1 max-hits=50 hits=50 critical=18 bravado=10
turn : 7 3
fire A2 B1 autopistol short : 9 10 10 4 1
set B2 hits=2
fire A3 B2 autopistol short : 9 5 5
concede B"""


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.leagues.add(new_league("Ants", "Bees"))
    return desk


def start(desk, scenario="skirmish"):
    league = desk.leagues.read("tuesday")
    teams = tuple(Team(name, tuple(Pilot("", style) for style in STYLES)) for name in ("Ants", "Bees"))
    sides = {"A": team(league, "Ants"), "B": team(league, "Bees")}
    return desk.leagues.start_match("tuesday", sides, starting_state(league.rules, Setup(scenario, teams)))


def play(table, script=MATCH):
    for line in script.splitlines():
        table.play_line(line)
    return table


def career(desk, name):
    league = desk.leagues.read("tuesday")
    return Books(league).careers[pilot(league, name)]


def test_a_finished_match_becomes_the_table_the_careers_and_the_next_start(desk):
    table = play(start(desk), MATCH.replace("B1 max-hits=50 hits=50 critical=18", "B1 critical=18"))
    with desk.leagues.change("tuesday") as league:
        assert [(row.name, row.points, row.knock_outs_for) for row in standings(league)] == [
            ("Ants", 3, 5),
            ("Bees", 0, 0),
        ]
        result = league.result(table.info.id)
        AfterMatch(league, result, team(league, "Ants")).set_repairs({1: Repair(refills=(0,))})
        flow = AfterMatch(league, result, team(league, "Bees"))
        flow.set_repairs({})
        flow.roll_injury(pilot(league, "Bees 2"), 4)
    # Only Hits really lost count: 2 of the 10 rolled.
    assert (career(desk, "Ants 3").totals().dealt, career(desk, "Ants 3").experience) == (2, 4)
    units = start(desk).match.state.units
    assert [gun.ammo for gun in units["A2"].guns] == [2, 1]
    assert (units["B1"].name, units["B1"].criticals) == ("Bees 1", ("sensors",))
    assert (units["B2"].name, units["B2"].hits) == ("Sub for Bees 2", 18)  # At least half of 35.


def test_a_match_finished_twice_counts_once(desk):
    table = play(start(desk))
    table.undo()
    play(table, "concede A")
    league = desk.leagues.read("tuesday")
    assert [(row.name, row.played, row.points) for row in standings(league)] == [("Bees", 1, 3), ("Ants", 1, 0)]
    assert len(career(desk, "Ants 1").outings) == 1


def test_two_meetings_on_one_day_are_two_records(desk):
    for _ in range(2):
        play(start(desk), "concede B").close()
    assert standings(desk.leagues.read("tuesday"))[0].points == 6


def test_a_result_that_could_not_be_recorded_is_recorded_on_reopening(desk, monkeypatch):
    def full(league):
        raise NotSaved(desk.folder, OSError(28, "No space left on device"))

    table = start(desk)
    with monkeypatch.context() as patch:
        patch.setattr(desk.leagues.store, "write", full)
        play(table, "concede B").close()
    assert "No space" in table.unsaved
    [waiting] = desk.leagues.under_way("tuesday")
    desk.open_match(waiting.id)
    assert (standings(desk.leagues.read("tuesday"))[0].points, desk.leagues.under_way("tuesday")) == (3, [])


def test_im_invincible_is_always_a_friendly(desk):
    with desk.leagues.change("tuesday") as league:
        draw(league)
    play(start(desk, "im-invincible"), "concede B")
    league = desk.leagues.read("tuesday")
    assert (league.results[0].friendly, standings(league)[0].played, career(desk, "Ants 1").outings) == (True, 0, [])


def test_removing_a_gun_in_mid_season_leaves_past_matches_and_other_leagues_alone(desk):
    other = desk.leagues.add(new_league("Cats", name="Other"))
    table = play(start(desk))
    before = summary(table.match)
    table.close()
    edited = as_table(RULES)
    del edited["guns"]["autopistol"]
    edited["styles"]["woo"]["guns"] = ["smg"]
    with desk.leagues.change("tuesday") as league:
        change_rules(league, rules_from(edited))
    assert summary(desk.open_match(table.info.id).match) == before
    assert [(gun.kind, gun.ammo) for gun in start(desk).match.state.units["A2"].guns] == [("smg", 2)]
    assert "autopistol" in desk.leagues.read(other.id).rules.guns


def test_a_failed_change_saves_nothing(desk):
    with pytest.raises(PikeError), desk.leagues.change("tuesday") as league:
        league.name = "Changed"
        draw(league, 0)
    assert desk.leagues.read("tuesday").name == "Tuesday Club"


def test_names_are_unique_and_a_deleted_league_comes_back(desk):
    with pytest.raises(PikeError, match="already a league"):
        desk.leagues.create("tuesday  CLUB", RULES)
    desk.leagues.delete("tuesday")
    with pytest.raises(PikeError, match="no league"):
        desk.leagues.find("Tuesday Club")
    desk.leagues.restore("tuesday")
    with pytest.raises(PikeError, match="Did you mean Tuesday Club"):
        desk.leagues.find("Tusday Club")


def test_a_match_finished_while_its_league_was_deleted_counts_once_it_is_back(desk):
    table = start(desk)
    desk.leagues.delete("tuesday")
    play(table).close()
    desk.leagues.restore("tuesday")
    (waiting,) = desk.leagues.under_way("tuesday")
    desk.open_match(waiting.id)
    assert len(desk.leagues.read("tuesday").results) == 1


def test_looking_back_through_a_match_keeps_the_organisers_correction(desk):
    (table := play(start(desk))).close()
    with desk.leagues.change("tuesday") as league:
        set_outcome(league, league.results[0], team(league, "Bees"))
    table = desk.open_match(table.info.id)
    table.undo()
    table.redo()
    assert desk.leagues.read("tuesday").results[0].winner == team(league, "Bees")
    assert not desk.leagues.under_way("tuesday")


def test_a_copy_made_by_hand_leaves_its_originals_result_alone(desk):
    (table := play(start(desk))).close()
    shutil.copy(table.file.path, table.file.path.with_stem("what if"))
    copy = desk.open_match("what if")
    copy.undo()
    copy.play_line("concede A")
    league = desk.leagues.read("tuesday")
    assert [result.winner for result in league.results] == [team(league, "Ants")]
