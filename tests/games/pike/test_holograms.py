"""Holograms. A4 and B5 are the Sigourneys, and B3 has Focus 7 and Bravado 9."""

import pytest

from tests.scripts import effects, set_up, turn_one


@pytest.mark.parametrize(
    ("kind", "limit", "effect"), [(2, 7, "distracted"), (3, 6, "distracted"), (4, 9, "shaken"), (5, 8, "shaken")]
)
def test_viewers_test(kind, limit, effect):
    assert effects(turn_one(f"hologram A4 viewers=B3 : {kind} {limit}").B3) == []
    scene = turn_one(f"hologram A4 viewers=B3 : {kind} {limit + 1} 1")
    assert effects(scene.B3) == [effect]
    assert effects(scene.next_turn().B3) == []


def test_viewers_test_in_the_order_named_and_only_enemies_become_immune():
    scene = turn_one("hologram A4 viewers=B3,A2 : 4  12 6  1")
    assert (effects(scene.B3), effects(scene.A2)) == (["frozen"], [])
    scene.next_turn().play("hologram A4 viewers=B3,A2 : 4  12 6")
    assert (effects(scene.B3), effects(scene.A2)) == ([], ["frozen"])
    assert "no holograms left" in scene.refusal("hologram A4 : 1")


def test_deceptive_hides_her_once():
    shot = "fire A2 B5 autopistol long : 7 1 1"
    scene = turn_one("hologram B5 : 1")
    assert "hidden by a hologram" in scene.refusal(shot)
    scene.next_turn().play("hologram B5 : 1", shot)
    assert (scene.B5.hits, scene.B5.holograms) == (36, 0)


def test_a_house_hologram_may_repeat():
    scene = turn_one("hologram B5 : 1", house="holograms.rows.deceptive.repeats = true").next_turn()
    assert "hidden" in scene.play("hologram B5 : 1").refusal("fire A2 B5 autopistol long : 1")


def test_other_may_send_the_shot_back_with_no_into_melee_roll_and_no_wall():
    scene = turn_one("hologram B5 : 6", "set B5 engaged=A1", "fire A2 B5 autopistol long wall redirect=A2 : 7  4 4")
    assert (scene.A2.hits, scene.B5.hits, scene.A2.guns[0].ammo) == (30, 38, 1)
    assert "no enemy of B5" in scene.refusal("fire A3 B5 autopistol long redirect=B1 : 7  4 4")


def test_holograms_rolled_before_the_match():
    scene = set_up(house="holograms.rolled-before = true").play("turn : 1 4  6 6  7 3")
    assert scene.A4.loaded == ("deceptive", "scary")
    scene.play("hologram A4 kind=scary viewers=B3 : 12 1")
    assert (effects(scene.B3), scene.A4.loaded) == (["shaken"], ("deceptive",))
