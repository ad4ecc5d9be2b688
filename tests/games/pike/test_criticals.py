"""Damage, criticals and psychology."""

import pytest

from pike_tui.games.pike.rules.movement import speed
from tests.scripts import ammo, effects, turn_one


def critical(dice, before="", words=""):
    """19 damage to B1, an Arnie with Critical 18."""
    return turn_one(before, f"fire A2 B1 autopistol short {words} : 4  10 9  {dice}")


def test_damage_equal_to_critical_is_no_critical():
    assert turn_one("fire A2 B1 autopistol short : 4  9 9").B1.hits == 32


def test_at_no_hits_nothing_is_rolled_and_the_pilot_lives():
    unit = critical("", "set B1 hits=7").B1
    assert (unit.hits, unit.out, unit.killed) == (0, True, False)


def test_concussion_tests_focus_and_then_bravery():
    assert effects(critical("1  7 4  11 1").B1) == ["confused", "shaken"]


def test_being_knocked_down_again_restarts_the_count():
    scene = critical("2 10").next_turn().play("fire A2 B1 autopistol short : 11  1 1  2 10")
    assert [scene.next_turn().B1.prone for _ in range(2)] == [True, False]


def test_legs_add_up():
    scene = critical("3 10", "set B1 criticals=leg")
    assert speed(scene.match.rules, scene.B1) == 2


@pytest.mark.parametrize(("roll", "name"), [(4, "sensors"), (7, "arm")])
def test_lasting_criticals(roll, name):
    assert critical(f"{roll} 10").next_turn().next_turn().B1.criticals == (name,)


@pytest.mark.parametrize(
    ("before", "words", "left"),
    [
        ("", "", [0, 2, 2]),
        ("", "lose=rocket-pod", [2, 0, 2]),
        ("set B1 ammo.chaingun=x", "", [0, 0, 2]),
        ("set B1 ammo.chaingun=x ammo.rocket-pod=x", "", [0, 0, 0]),
    ],
)
def test_gun_lost(before, words, left):
    assert ammo(critical("5 10", before, words).next_turn().play("station B1 reload").B1) == left


def test_magazine():
    scene = critical("6 10")
    assert ammo(scene.B1) == [0, 0, 0]
    assert ammo(scene.next_turn().play("station B1 reload").B1) == [2, 2, 2]


def test_an_internal_blast_brings_no_further_critical():
    assert critical("8 10  10", "set B1 critical=2").B1.hits == 21
    assert critical("8 10", "set B1 hits=25").B1.out


@pytest.mark.parametrize(
    ("dice", "out", "killed"), [("9 6 10", False, False), ("9 7", True, True), ("10", True, False)]
)
def test_cockpit_and_reactor_leave_hits_alone(dice, out, killed):
    unit = critical(dice).B1
    assert (unit.hits, unit.out, unit.killed) == (31, out, killed)


@pytest.mark.parametrize(
    ("test", "limit", "chart"),
    [
        ("bravery", 9, ["shaken"] * 3 + ["falls-back"] * 2 + ["frozen"]),
        ("focus", 7, ["distracted"] * 3 + ["confused"] * 2 + ["bewildered"]),
    ],
)
def test_equal_passes_and_a_failure_rolls_on_the_chart(test, limit, chart):
    assert effects(turn_one(f"check A2 {test} : {limit}").A2) == []
    for roll, effect in enumerate(chart, 1):
        assert effects(turn_one(f"check A2 {test} : {limit + 1} {roll}").A2) == [effect]


@pytest.mark.parametrize(("phase", "turns"), [("", 1), ("phase movement", 2), ("phase combat", 2)])
def test_how_long_an_effect_lasts(phase, turns):
    scene = turn_one(phase, "check A2 bravery : 12 1")
    assert sum(bool(scene.next_turn().A2.effects) for _ in range(3)) == turns - 1


def test_an_effect_is_renewed_and_not_doubled():
    again = ("phase combat", "check A2 bravery : 12 1")
    scene = turn_one(*again).next_turn().play(*again)
    assert [effects(scene.next_turn().A2) for _ in range(2)] == [["shaken"], []]


@pytest.mark.parametrize("effect", ["frozen", "bewildered"])
def test_some_effects_stop_movement(effect):
    assert effect in turn_one(f"set A2 effects={effect}").refusal("climb A2")


@pytest.mark.parametrize(
    ("dice", "meaning"),
    [
        ("3 10", "Leg: Move halved"),
        ("4 10", "Sensors: -2 Targeting"),
        ("6 10", "Magazine: all ammunition is lost"),
        ("7 10", "Arm: -2 close combat"),
        ("2 11 1", "Shaken to the end of turn 2: -2 to shots, -2 close combat"),
        ("2 11 6", "Frozen to the end of turn 2: cannot move, starts no attack"),
    ],
)
def test_the_log_says_what_a_critical_or_an_effect_does(dice, meaning):
    assert meaning in critical(dice).log


def test_a_hologram_explains_each_effect_once_and_the_turns_end_lifts_it():
    scene = turn_one("hologram A4 viewers=B1,B2,B3 : 4  12 1  12 2  12 4")
    assert scene.log.count("Shaken to the end of turn 1") == scene.log.count("Falls back to the end of turn 1") == 1
    assert "B1 recovers: no longer shaken" in scene.play("end").log
