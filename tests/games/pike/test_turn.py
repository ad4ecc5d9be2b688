"""The turn: stations, initiative, order of play, movement."""

import pytest

from pike_tui.games.pike.rules.movement import movement_cost
from tests.scripts import ammo, set_up, turn_one


def test_markers_move_clockwise_from_turn_one():
    scene = set_up(sides=3)
    for expected in ([2, 3, 1], [3, 1, 2], [1, 2, 3]):
        assert [side.station for side in scene.next_turn().state.sides.values()] == expected


@pytest.mark.parametrize(
    ("sides", "dice", "order"),
    [
        (2, "3 7", "BA"),
        (2, "0 9", "AB"),
        (2, "5 5  4 4  1 2", "BA"),
        (3, "5 9 5  1 10", "BCA"),
        (4, "2 8 2 8  9 1 10 2", "DBCA"),
        (4, "6 6 6 1  3 3 9  1 2", "CBAD"),
    ],
)
def test_initiative_and_ties(sides, dice, order):
    assert set_up(sides=sides).play(f"turn : {dice}").state.order == tuple(order)


def test_nothing_happens_outside_a_turn():
    assert "Turn 1 has not started" in set_up().refusal("climb A1")
    assert "Turn 2 has not started" in turn_one("end").refusal("end")


def test_play_moves_on_and_never_back():
    scene = turn_one("fire A2 B1 autopistol long : 1")
    assert (scene.state.phase, scene.warnings) == ("combat", [])
    scene.play("climb A1")
    assert "belongs to Movement" in scene.warnings[0]
    assert (scene.state.phase, scene.A1.roof) == ("combat", True)


def test_acting_out_of_initiative_warns():
    assert "A have the initiative" in turn_one("fire B3 A1 autopistol long : 1").warnings[0]
    assert "A had their go" in turn_one("phase movement", "pass A", "climb A1").warnings[0]
    assert turn_one("phase combat", "pass", "fire B3 A1 autopistol long : 1").warnings == []


@pytest.mark.parametrize("line", ["climb A1", "descend A2", "engage A1 B4 : 1", "station A1 repair", "jump A2 B1"])
def test_a_unit_that_holds_stays_put(line):
    assert "chose to hold" in turn_one("set A2 roof=yes", "option A1 hold", "option A2 hold").refusal(line)


def test_an_option_lasts_one_turn():
    assert turn_one("option A1 hold").next_turn().play("climb A1").A1.roof


@pytest.mark.parametrize(("size", "turning"), [("small", 0), ("medium", 1 + 2), ("heavy", 2 + 3)])
def test_movement_cost(size, turning):
    assert movement_cost(set_up().match.rules, size, 5, 3, [90, 91], 1).total == 5 + 6 + turning + 2


def test_a_reload_fills_working_guns_only():
    assert ammo(turn_one("set A5 ammo.chaingun=0 ammo.rocket-pod=x,1", "station A5 reload").A5) == [2, 0, 2]


@pytest.mark.parametrize(("hits", "after"), [(10, 20), (25, 30)])
def test_a_repair_stops_at_the_maximum_and_mends_no_critical(hits, after):
    unit = turn_one(f"set A1 hits={hits} criticals=leg", "station A1 repair").A1
    assert (unit.hits, unit.criticals) == (after, ("leg",))


@pytest.mark.parametrize(
    "line", ["station A2 repair", "fire A2 B1 autopistol long : 1", "fire B3 A2 autopistol long : 1", "engage B1 A2"]
)
def test_a_station_keeps_a_unit_out_of_the_turn(line):
    scene = turn_one("station A2 reload")
    assert "A2 is in a station" in scene.refusal(line)
    assert scene.next_turn().play(line).log
    assert "Overruled" not in scene.log
