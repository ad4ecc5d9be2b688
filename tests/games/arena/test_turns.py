"""Maintenance, Control, victory and achievements."""

import pytest

from tests.bouts import BEASTS, beast_turn, effects, jack_turn, set_up


def test_allocation_is_up_to_three_and_is_cleared_in_maintenance():
    scene = set_up().play("first A", "turn")
    assert (scene.A1.pool, scene.A2.pool, scene.B1.pool) == (6, 0, 0)
    assert "at most 3" in scene.refusal("allocate A2 4")
    scene.play("allocate A2 2").refusal("allocate A2 2")
    assert (scene.play("turn").A1.pool, scene.A2.pool) == (4, 2)
    assert (scene.play("turn").A1.pool, scene.A2.pool) == (6, 0)
    assert "crippled cortex" in scene.play("set A2 marks=0,0,0,6,6,0").refusal("allocate A2 1")


@pytest.mark.parametrize(
    ("words", "warlock", "beast", "boxes"),
    [
        ("2", 2, 1, 17),
        ("5", 5, 0, 17),
        ("beast=2", 2, 1, 17),
        ("beast=2 self=1", 3, 1, 17),
        ("self=3", 3, 3, 17),  # half of FURY 7, rounded down, is free
        ("self=5", 5, 3, 15),
        ("4 self=3", 4, 2, 17),
        ("", 6, 0, 17),
    ],
)
def test_leaching(words, warlock, beast, boxes):
    scene = beast_turn("set B1 pool=0", "set B2 pool=3", f"leach B1 {words}")
    assert (scene.B1.pool, scene.B2.pool, scene.B1.hits) == (warlock, beast, boxes)


def test_the_limits_of_leaching():
    scene = beast_turn("set B2 pool=1")
    assert "room for only 0" in scene.refusal("leach B1 1")
    scene.play("set B1 pool=0")
    assert "only 1 fury" in scene.refusal("leach B1 beast=2 force")
    assert "do not make 3" in scene.refusal("leach B1 3 beast=1 self=1")
    assert scene.play("leach B1 self=2", "leach B1 self=2").B1.hits == 16


def test_a_beast_frenzies_above_its_threshold():
    assert "frenzies" not in beast_turn("set B2 pool=2", "threshold B2 : 3 4").log
    assert "frenzies" in beast_turn("set B2 pool=3", "threshold B2 : 3 4").log
    assert "no fury" in beast_turn().refusal("threshold B2 : 3 4")
    assert "no threshold check" in beast_turn("set B2 pool=1", "run B2").warnings[0]


def test_acting_out_of_order_only_warns():
    assert "Out of order" in jack_turn("run A1", "allocate A2 1").warnings[0]
    assert "Out of order" in jack_turn("push A2 B2 : 1 6", "turn", "attack A2 B2 melee pow=1 : 1 2").warnings[0]


@pytest.mark.parametrize(("effect", "dice", "left"), [("corrosion", "3", 16), ("fire", "3  4 4", 12)])
def test_a_continuous_effect_goes_on_until_a_one_or_two(effect, dice, left):
    scene = jack_turn(f"set B1 effects={effect}", f"turn : {dice}")
    assert (scene.B1.hits, effects(scene.B1)) == (left, [effect])
    scene.play("turn", "turn : 2")
    assert (scene.B1.hits, effects(scene.B1)) == (left, [])


def test_wounded_grows_and_is_neither_doubled_nor_reset():
    push = "push A2 B1 into=spikes : 6 1  1 1 1"
    scene = jack_turn("set B1 arm=30", push, "turn : 3")
    assert scene.B1.hits == 16
    assert scene.play("turn", "allocate A2 1", push, "turn : 3").B1.hits == 14
    assert scene.play("turn", "turn : 3").B1.hits == 11


def test_nothing_more_happens_to_a_destroyed_model():
    scene = jack_turn("set B2 hits=1 effects=corrosion,fire", "turn : 3  1")
    assert (scene.B2.out, effects(scene.B2)) == (True, [])
    assert scene.play("set B2 effects=fire", "turn", "turn").B2.out
    assert "destroyed" in scene.refusal("attack A2 B2 melee pow=1 force : 1 2")
    assert effects(jack_turn("set B2 effects=fire", "set B2 boxes=0", "turn").B2) == []


def test_a_side_loses_with_its_caster():
    assert jack_turn("set B1 hits=1 effects=corrosion", "turn : 3").state.result.winner == "A"
    assert jack_turn("set B2 hits=0").state.result is None
    assert "over" in jack_turn("concede A").refusal("turn")


@pytest.mark.parametrize(
    ("edit", "winner"), [("set A2 hits=1", None), ("set B1 hits=16", "A"), ("set A1 hits=15", "B")]
)
def test_after_six_turns_each_less_damage_wins(edit, winner):
    scene = jack_turn(edit, *["turn"] * 11)
    assert (scene.state.turn, scene.state.active, scene.state.result) == (12, "B", None)
    assert scene.play("end").state.result.winner == winner


HIT = "attack A2 B2 melee pow={} : 3 4  1 2  1"
KILL = "attack B1 A1 melee pow=15 : 5 6  1 2"


@pytest.mark.parametrize(
    ("lines", "earned"),
    [
        ([HIT.format(34)], ""),
        ([HIT.format(35)], "brutal-damage"),
        (["attack A2 B1 melee pow=29 : 5 6  1 2"], "brutal-slayer"),
        (["set B1 hits=16", "attack A2 B1 melee pow=29 : 5 6  1 2"], ""),
        (["set B1 hits=2", "push A2 B1 into=spikes : 6 1  1 1 1"], "impaler"),
        (["set B1 hits=2", "push A2 B2 into=spikes crush=B1 : 6 1  1 1 1  1  1 1 1 1"], "impaler"),
        (["set B1 hits=2", "push A2 B1 into=wall : 6 1  4 4"], ""),
        (["set B1 hits=2", "slam A2 B1 into=spikes : 5 5  1  4 4"], ""),
        (["set B1 hits=2 prone=yes", "stomp A2 B1 : 1 1 1"], "curb-stomper"),
        (["set B2 hits=2 prone=yes", "stomp A2 B2 : 1 1 1  1"], ""),
        (["throw A2 B1 crush=B2 : 5 5  6 1  4 4"], "long-distance-thrower"),
        (["throw A2 B1 crush=B2 far=no : 5 5  6 1  4 4"], ""),
        (["throw A2 B1 over=B2 : 5 5  6 1  4 4"], ""),
        (["throw A2 B2 crush=B1 : 5 5  6 1  1 1  4 4"], ""),  # exactly 6"
        (["attack A2 B1 melee pow=15 boost=attack : 6 6 6  1 2"], "number-of-the-beast"),
        (["attack A2 B1 melee pow=1 boost=damage : 5 6  =18"], "number-of-the-beast"),
        (["attack A2 B1 melee pow=1 dice=2 sixes=yes : 5 6  =19"], "number-of-the-beast"),
        (["attack A2 B1 melee pow=1 dice=2 : 5 6  =19"], ""),
        (["attack A2 B1 melee pow=5 : 6 6  6 6"], ""),
        (["set A1 hits=1", "set B1 hits=1", "attack A2 B1 melee pow=15 : 5 6  1 2"], "sudden-death"),
        (["set A1 hits=2", "set B1 hits=1", "attack A2 B1 melee pow=15 : 5 6  1 2"], ""),
    ],
)
def test_achievements(lines, earned):
    assert set(jack_turn(*lines).state.sides["A"].achievements) == {"first-blood", *earned.split()}


def test_first_blood_is_once_a_bout_and_gives_focus_for_one_turn():
    scene = jack_turn("attack A2 A1 melee pow=21 : 5 6  1 2")
    assert scene.state.sides["A"].achievements == ()
    scene.play(HIT.format(18), HIT.format(18), "turn", KILL.replace("15", "21"), "turn")
    assert (scene.A1.pool, scene.state.sides["B"].achievements) == (7, ())
    assert scene.play("turn", "turn").A1.pool == 6


def test_a_warlocks_points_stand_above_its_limit():
    scene = beast_turn("attack B2 A2 melee pow=20 : 3 4  1 2  1", "set B1 pool=5", "turn", "turn")
    assert (scene.B1.pool, scene.play("leach B1 2").B1.pool) == (6, 8)
    assert scene.play("turn", "turn").B1.pool == 7


def test_a_sacrificial_lamb_needs_the_win_and_the_referee_can_deny_it():
    scene = jack_turn("set B2 hits=1", "attack A2 B1 melee pow=15 transfer : 5 6  1 2  1", script=BEASTS)
    assert scene.state.sides["B"].achievements == ()
    assert scene.play("set A1 hits=1 pool=0", KILL).state.sides["B"].achievements == ("sacrificial-lamb",)
    assert scene.play("set B achievements=none").state.sides["B"].achievements == ()


def test_leaching_down_to_one_box_is_no_sudden_death():
    scene = beast_turn("set B1 hits=2 pool=0", "leach B1 4", "set A1 hits=1", KILL)
    assert (scene.B1.hits, scene.state.result.winner) == (1, "B")
    assert scene.state.sides["B"].achievements == ("first-blood",)
