"""Power attacks and walls. Anvil has STR 12 and MAT 6; Bastion DEF 12 and ARM 18; Corvin DEF 16 and ARM 15."""

import pytest

from tests.bouts import BEASTS, effects, jack_turn


@pytest.mark.parametrize(
    ("line", "jack", "caster", "down"),
    [
        ("slam A2 B2 : 2 3", 32, 17, ""),
        ("slam A2 B2 : 3 3  1  4 4  1", 30, 17, "B2"),
        ("slam A2 B2 boost=damage : 3 3  1  4 4 4  1", 26, 17, "B2"),
        ("slam A2 B2 into=cover : 3 3  1  4 4 4  1", 26, 17, "B2"),
        ("slam A2 B2 crush=B1 : 3 3  1  1 1  4 4", 32, 12, "B1 B2"),
        ("slam A2 B1 crush=B2 : 5 5  1  2 2", 32, 16, "B1"),  # a larger base takes no collateral
        ("slam A2 B2 into=wall crush=B1 : 3 3  1  1 1  4 4  1  2 2 2", 28, 12, "B1 B2"),
        ("slam A2 B2 into=spikes crush=B1 : 3 3  1  1 1  4 4 4  1  2 2 2 2", 22, 8, "B1 B2"),
        ("slam A2 B2 into=wall over=B1 : 3 3  1  1 1  2 2  4 4  1", 28, 16, "B1 B2"),
        ("throw A2 B2 : 3 3  1 2  4 4  1", 30, 17, "B2"),  # 13 ties with 13
        ("throw A2 B2 : 3 3  1 3", 32, 17, ""),
        ("throw A2 B2 double : 3 3  1 1 3  4 4  1", 30, 17, "B2"),
        ("throw A2 B2 into=cover : 3 3  1 2  4 4 4  1", 26, 17, "B2"),
        ("push A2 B2 : 1 2", 32, 17, ""),
        ("push A2 B2 into=wall : 1 3", 32, 17, ""),
        ("push A2 B2 into=wall crush=B1 : 1 2  4 4  1  2 2 2", 28, 12, "B1"),
        ("head-butt A2 B1 : 5 5  4 4", 32, 12, "B1"),
        ("body-slam A2 B2 : 3 4", 32, 17, ""),  # -2 with two fists
        ("body-slam A2 B2 : 4 4  4 4  1", 30, 17, "B2"),
        ("body-slam A2 B2 moved crush=B1 : 3 3  1 1  2 2 2", 32, 14, "B1 B2"),
        ("body-slam A2 B2 moved crush=B1 boost=crush : 3 3  1 1  2 2 2 2", 32, 12, "B1 B2"),
    ],
)
def test_a_power_attack(line, jack, caster, down):
    scene = jack_turn(line)
    assert (scene.B2.hits, scene.B1.hits) == (jack, caster)
    assert [model.id for model in scene.state.units.values() if model.prone] == down.split()
    assert scene.A2.pool == 2 - ("boost" in line)
    assert effects(scene.B1) == effects(scene.B2) == (["wounded"] if "spikes" in line else [])


@pytest.mark.parametrize(
    ("lines", "inches"),
    [
        (["slam A2 B2 : 3 3  6  1 1"], 8),
        (["slam A2 B2 : 3 3  3  1 1"], 5),
        (["set A2 base=40", "slam A2 B2 : 4 4  6  1 1"], 4),
        (["throw A2 B2 : 3 3  6 1  1 1"], 6),
        (["throw A2 B1 : 5 5  6 1  1 1"], 7),
    ],
)
def test_distances(lines, inches):
    assert f'flies {inches}"' in jack_turn(*lines).log


def test_penalties_to_hit():
    assert "a miss" in jack_turn("set A2 base=40", "slam A2 B2 : 3 4").log
    assert "a miss" in jack_turn("set A2 fists=L", "body-slam A2 B2 : 4 5").log
    assert jack_turn("set A2 fists=L", "body-slam A2 B2 : 4 6  1 1").B2.prone


def test_a_stomp_hits_by_itself_at_twice_str_with_another_die():
    scene = jack_turn("set B2 stationary=yes", "stomp A2 B2 boost=attack : 1 2 3  1")
    assert (scene.B2.hits, scene.A2.pool) == (32 - 12, 2)


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ("", "slam A1 B1", "not a warjack or a beast"),
        ("set A2 pool=0", "slam A2 B1", "no focus"),
        ("push A2 B2 : 1 6", "slam A2 B1", "made its power attack"),
        ("push A2 B2 : 1 6", "attack A2 B1 melee pow=1", "must buy"),
        ("", "attack A1 B1 magic pow=1 extra", "its own cost"),
        ("set B2 prone=yes", "slam A2 B2", "knocked down"),
        ("set A2 fists=0", "throw A2 B2", "Open Fist"),
        ("set A2 marks=4,5,0,0,5,4", "body-slam A2 B2", "Open Fist"),
        ("set A2 fists=L", "throw A2 B2 double", "two Open Fists"),
        ("set A2 base=40", "throw A2 B2", "larger base"),
        ("set A2 base=40", "head-butt A2 B2", "larger base"),
        ("", "stomp A2 B2", "standing"),
        ("set A1 prone=yes", "stomp A2 A1", "same side"),
        ("set A2 serpentine=yes\nset B2 prone=yes", "stomp A2 B2", "Serpentine"),
        ("", "slam A2 B2 into=wall crush=B1 boost=crush", "boost= takes"),
        ("", "slam A2 A2 force", "itself"),
    ],
)
def test_what_is_forbidden(before, line, why):
    assert why in jack_turn(before).refusal(line)


def test_overruling_is_logged():
    scene = jack_turn("set A2 pool=0", "head-butt A2 B1 force : 5 5  4 4")
    assert (scene.B1.hits, scene.A2.pool) == (12, 0)
    assert "Overruled: A2 has no focus" in scene.log


def test_a_body_slam_may_target_a_model_that_is_down():
    assert jack_turn("set B2 prone=yes", "body-slam A2 B2 : 4 4  1").B2.hits == 30


def test_a_serpentine_model_stays_up():
    assert not jack_turn("set B2 serpentine=yes", "head-butt A2 B2 : 3 3  1 1").B2.prone


def test_a_destroyed_model_takes_no_wall_roll_but_still_crushes():
    scene = jack_turn("set B2 boxes=1", "slam A2 B2 into=spikes crush=B1 : 3 3  1  4 4  1  1 1 1 1")
    assert (scene.B2.out, effects(scene.B2), scene.B1.hits) == (True, [], 12)


def test_spikes_wound_even_with_no_damage():
    scene = jack_turn("set B2 arm=30", "push A2 B2 into=spikes : 6 1  1 1 1")
    assert (scene.B2.hits, effects(scene.B2)) == (32, ["wounded"])


def test_a_crushed_warlock_can_transfer():
    scene = jack_turn("push A2 B2 into=wall crush=B1 transfer : 6 1  1 1  2 2 2  3", script=BEASTS)
    assert (scene.B1.hits, scene.B1.pool, scene.B2.hits) == (17, 6, 20)


def test_a_boosted_crush_spares_a_friend_when_it_also_catches_an_enemy():
    scene = jack_turn("set A1 pool=0", "body-slam A2 B2 moved crush=A1,B1 boost=crush : 3 3  1 1  2 2 2  2 2 2 2")
    assert (scene.A1.hits, scene.B1.hits, scene.A2.pool) == (16 - 3, 17 - 5, 1)


@pytest.mark.parametrize(("focus", "last", "jack"), [(3, "2 2 2 2  1", 30), (2, "2 2 2", 32)])
def test_a_boosted_crush_covers_each_enemy_that_it_can_pay_for(focus, last, jack):
    line = f"body-slam A2 A1 moved crush=B1,B2 boost=crush : 5 5  1 1  2 2 2 2  {last}"
    scene = jack_turn(f"set A2 pool={focus}", line)
    assert (scene.B1.hits, scene.B2.hits, scene.A2.pool) == (17 - 5, jack, 0)


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("slam A2 B2 into=spkies : 1 2", "spkies"),
        ("push A2 B2 into=wal : 1 6", "wal"),
        ("throw A2 B2 into=wall crush=B7 : 1 2", "B7"),
        ("slam A2 B2 over=A1,Corvin : 1 2", "Corvin"),
        ("head-butt A2 B2 transfer=maybe : 1 2", "maybe"),
        ("attack A2 B2 melee pow=9 dice=two : 1 2", "two"),
    ],
)
def test_a_slip_is_an_error_even_if_the_attack_fails(line, slip):
    assert f'"{slip}"' in jack_turn().refusal(line)


def test_sound_words_that_a_miss_leaves_unasked_are_no_error():
    assert "a miss" in jack_turn("slam A2 B2 into=Spikes crush=b1 over=none boost=damage transfer : 1 2").log
