"""Shooting. A2 at B1, short, adds 4 Targeting + 1 Acc + 2 short + 1 heavy = 8."""

import pytest

from tests.scripts import ammo, turn_one


@pytest.mark.parametrize(
    ("before", "shot", "needs", "damage"),
    [
        ("", "A2 B1 autopistol short", 4, "1 1"),
        ("", "A2 B3 autopistol long", 7, "1 1"),
        ("", "A2 B4 autopistol long", 8, "1 1"),
        ("", "A1 B3 smg short", 6, "1 1"),
        ("", "A4 B3 pulse-rifle long", 7, "1 1"),
        ("", "A5 B3 chaingun long", 9, "1 1 1"),
        ("", "A5 B3 rocket-pod long", 10, "1 1"),
        ("option A2 hold", "A2 B3 autopistol long", 6, "1 1"),
        ("option A2 sprint", "A2 B3 autopistol long", 9, "1 1"),
        ("option B3 sprint", "A2 B3 autopistol long", 9, "1 1"),
        ("set A2 effects=shaken,distracted", "A2 B3 autopistol long", 11, "1 1"),
        ("set A2 criticals=sensors,sensors", "A2 B3 autopistol long", 11, "1 1"),
        ("", "A2 G1 autopistol long", 6, "1 1"),
    ],
)
def test_hit_score(before, shot, needs, damage):
    scene = turn_one(before, f"fire {shot} : {needs - 1}", scenario="skirmish gangways=1")
    assert "= 11, a miss" in scene.log
    scene.match.undo()
    target = scene.play(f"fire {shot} : {needs} {damage}").state.units[shot.split()[1]]
    assert target.max_hits - target.hits == len(damage.split())


def test_nineteen_is_a_critical_and_eighteen_is_not():
    assert turn_one("fire A2 B1 autopistol short : 10  1 1").B1.criticals == ()
    assert turn_one("fire A2 B1 autopistol short : 11  1 1  3  1").B1.criticals == ("leg",)


def test_two_turns_of_ammunition_hit_or_miss():
    shot = "fire A2 B1 autopistol long : 1"
    scene = turn_one(shot)
    assert ammo(scene.A2) == [1, 1]
    assert "has fired this turn" in scene.refusal(shot)
    assert "out of ammunition" in scene.next_turn().play(shot).next_turn().refusal(shot)


def test_a_split_bundle_fires_the_fullest_first():
    scene = turn_one("set A2 ammo.autopistol=1,2", "fire A2 B1 autopistol short count=1 : 4 7")
    assert ammo(scene.A2) == [1, 1]
    scene.play("fire A2 B2 autopistol short : 4 5")
    assert (ammo(scene.A2), scene.B1.hits, scene.B2.hits) == ([0, 1], 43, 45)


@pytest.mark.parametrize(
    ("before", "dice", "lost"),
    [
        ("", "4  9 8", 8),
        ("", "4  9 9", 9),
        ("", "4  10 9  3 1", 19),
        ("", "11  3 2  3 1", 5),
        ("set A2 roof=yes", "4  9 8", 17),
    ],
)
def test_walls(before, dice, lost):
    assert turn_one(before, f"fire A2 B1 autopistol short wall : {dice}").B1.hits == 50 - lost


@pytest.mark.parametrize(("d6", "hits"), [(2, (45, 30)), (3, (50, 20))])
def test_into_melee_the_wall_counts_only_for_the_target(d6, hits):
    scene = turn_one("set A1 engaged=B1", f"fire A2 B1 autopistol short wall : 4 {d6} 5 5")
    assert (scene.B1.hits, scene.A1.hits) == hits


def test_the_players_say_which_adversary_and_the_hit_score_stands():
    scene = turn_one("set B1 engaged=A1,A5")
    assert "adversary (A1 or A5) is missing" in scene.refusal("fire A2 B1 autopistol short : 11 1 1 1 3 1")
    scene.play("fire A2 B1 autopistol short adversary=A5 : 11  1  1 1  3 1")
    assert (scene.A5.hits, scene.A5.criticals) == (48, ("leg",))


@pytest.mark.parametrize(
    ("before", "words", "reason"),
    [
        ("option A4 sprint", "B1", "cannot shoot"),
        ("set A4 engaged=B2", "B1", "engaged with B2"),
        ("set A4 prone=yes", "B1", "prone"),
        ("set A4 effects=confused", "B1", "confused"),
        ("set A4 effects=bewildered", "B1", "bewildered"),
        ("set A4 effects=frozen", "B1", "frozen"),
        ("set A4 effects=falls-back", "B1", "fall back"),
        ("set A4 attacked=yes", "B1", "has fought"),
        ("set A4 ammo.pulse-rifle=0", "B1", "out of ammunition"),
        ("set B1 prone=yes", "B1 guarded", "within 30 cm"),
        ("", "A5", "same side"),
    ],
)
def test_a_forbidden_shot_can_be_overruled_on_the_record(before, words, reason):
    scene = turn_one(before)
    refusal = scene.refusal(f"fire A4 {words} pulse-rifle long : 1")
    assert reason in refusal
    assert "Add the word force" in refusal
    scene.play(f"fire A4 {words} pulse-rifle long force : 1")
    assert "Overruled" in scene.log
    assert scene.match.entries[-1].action.force


def test_force_cannot_shoot_a_unit_that_is_out():
    assert turn_one("set B1 hits=0").refusal("fire A2 B1 autopistol long force : 1") == "line 1: B1 is out"


def test_a_gangway_falls_after_twenty_with_its_riders():
    scene = turn_one("set B3 roof=yes", "set B4 roof=yes", scenario="skirmish gangways=1")
    assert scene.play("fire A2 G1 autopistol short : 12  12 7").G1.hits == 1
    scene.play("fire A1 G1 smg short riders=B4,B3 : 9  1 1  10 3 3 3  9 4 4 4")
    assert (scene.G1.out, scene.B4.hits, scene.B3.hits) == (True, 30 - 4, 38 - 12)
    assert not (scene.B3.roof or scene.B4.roof)
