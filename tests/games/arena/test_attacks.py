"""Attack and damage rolls, their costs, and marking damage."""

import pytest

from pike_tui.engine.events import Luck
from tests.bouts import BEASTS, GRID, JACKS, beast_turn, effects, jack_turn


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("A2 B1 melee pow=15 : 4 6  1 2", 14),  # MAT 6 + 10 meets DEF 16
        ("A2 B1 melee pow=15 : 4 5", 17),
        ("A2 B1 melee pow=15 mod=20 : 1 1", 17),
        ("A2 B1 melee pow=15 mod=-20 : 6 6  1 2", 14),
        ("A2 B1 melee pow=15 cover : 4 6  1 2", 14),
        ("A1 B1 ranged pow=15 : 5 6  1 2", 14),  # RAT 5
        ("A1 B1 ranged pow=15 : 4 6", 17),
        ("A1 B1 ranged pow=15 cover mod=3 : 5 6", 17),
        ("A1 B1 ranged pow=15 cover mod=4 : 5 6  1 2", 14),
        ("A1 B1 magic pow=15 : 4 6  =3", 14),  # FOCUS 6
        ("A1 B1 magic pow=15 cover : 5 6", 17),
        ("A2 B1 melee pow=5 : 4 6  1 2", 17),
        ("A2 B1 melee pow=15 dice=1 boost=damage : 4 6  1 1 1 1", 13),
    ],
)
def test_an_attack_leaves(line, left):
    assert jack_turn(f"attack {line}").B1.hits == left


def test_a_hit_with_two_dice_alike_is_a_critical():
    assert "critical" in jack_turn("attack A2 B1 melee pow=1 boost=attack : 4 2 4  1 2").log
    assert "critical" not in jack_turn("attack A2 B1 melee pow=1 : 4 4").log
    assert "critical" not in jack_turn("attack A2 B1 melee pow=1 : 4 6  1 2").log


@pytest.mark.parametrize(
    ("lines", "pool"),
    [
        (["attack A2 B1 melee pow=1 boost=attack,damage : 4 5 6  1 2 3"], 1),
        (["attack A2 B1 melee pow=1 boost=attack,damage : 1 2 3"], 2),
        (["set B1 prone=yes", "attack A2 B1 melee pow=1 boost=attack : 1 2"], 3),
        (["attack A2 B1 melee pow=1 charge : 4 6  1 2 3"], 2),
        (["attack A2 B1 melee pow=1 charge boost=damage : 4 6  1 2 3"], 2),
        (["attack A2 B1 melee pow=1 extra : 1 2"], 2),
        (["run A2"], 2),
    ],
)
def test_focus_is_paid_only_for_what_happens(lines, pool):
    assert jack_turn(*lines).A2.pool == pool


def test_a_caster_charges_for_free_and_pays_for_a_spell():
    assert jack_turn("attack A1 B1 melee pow=1 charge : 1 2", "attack A1 B1 magic pow=1 cost=2 : 1 2").A1.pool == 4


def test_a_beast_is_forced_up_to_its_fury():
    scene = beast_turn("set B2 pool=2", "attack B2 A1 melee pow=1 charge boost=attack : 1 2 3")
    assert scene.B2.pool == 4
    assert "no more fury" in scene.refusal("attack B2 A1 melee pow=1 extra : 1 2")


def test_unspent_focus_is_armour_and_fury_is_not():
    blow = "attack A2 B1 melee pow=15 : 5 6  3 4"
    assert jack_turn("set B1 pool=4", blow).B1.hits == 17 - 3
    assert jack_turn(blow, script=BEASTS).B1.hits == 17 - 7


def test_a_transfer_moves_all_the_damage_for_one_fury():
    scene = jack_turn("attack A2 B1 melee pow=15 transfer : 5 6  3 4  1", script=BEASTS)
    assert (scene.B1.hits, scene.B1.pool, scene.B2.marks, scene.B2.crippled) == (17, 6, (4, 3, 0, 0, 0, 0), ["Mind"])
    assert scene.play("attack A2 B1 melee pow=1 transfer : 5 6  3 4").B1.pool == 6
    assert "no fury" in scene.play("set B1 pool=0").refusal("attack A2 B1 melee pow=15 transfer : 5 6  3 4  1")
    assert "Only a warlock" in jack_turn().refusal("attack A2 B1 melee pow=15 transfer : 5 6  3 4")


@pytest.mark.parametrize(
    ("pow", "column", "marks", "crippled"),
    [
        (18, 2, (0, 3, 0, 0, 0, 0), []),
        (24, 1, (4, 5, 0, 0, 0, 0), ["L"]),
        (21, 6, (2, 0, 0, 0, 0, 4), []),
        (27, 2, (0, 6, 6, 0, 0, 0), ["M"]),
        (27, 4, (0, 0, 0, 6, 6, 0), ["C"]),
        (60, 3, (4, 6, 6, 6, 6, 4), ["C", "L", "M", "R"]),
    ],
)
def test_a_grid_fills_down_and_to_the_right(pow, column, marks, crippled):
    jack = jack_turn("set B2 pool=2", f"attack A2 B2 melee pow={pow} : 3 4  1 2  {column}").B2
    assert (jack.marks, jack.hits, jack.crippled) == (marks, 32 - sum(marks), crippled)
    assert jack.pool == (0 if "C" in crippled else 2)


def test_a_force_field_is_marked_first():
    jack = jack_turn("attack A2 B2 melee pow=27 : 3 4  1 2  3", script=JACKS.replace(GRID, f"10-{GRID}")).B2
    assert (jack.hits, jack.marks) == (30, (0, 0, 2, 0, 0, 0))


def test_a_crippled_arm_rolls_a_die_fewer_and_one_six_is_no_sure_hit():
    scene = jack_turn("set A2 marks=4,5,0,0,0,0")
    assert scene.play("attack A2 B1 melee pow=15 arm=L : 6").B1.hits == 17
    assert scene.play("attack A2 B1 melee pow=15 arm=L mod=4 : 6  2").B1.hits == 15
    assert scene.play("attack A2 B1 melee pow=15 arm=R : 4 6  1 2").B1.hits == 12
    assert scene.A2.open_fists == 1


def test_crippled_movement():
    scene = jack_turn("set A2 marks=0,6,6,0,0,0", "attack B1 A2 melee pow=1 : 1 2  1 2")
    assert "against DEF 7" in scene.log
    for line in ("run A2", "attack A2 B1 melee pow=1 charge : 1 2", "slam A2 B2 : 1 2"):
        assert "crippled movement" in scene.refusal(line)


def test_crippled_aspects():
    mind = beast_turn("set B2 marks=4,3,0,0,0,0", "attack B2 A2 melee pow=20 : 4  1 2  1")
    assert mind.A2.hits == 29
    assert "crippled Mind" in mind.refusal("head-butt B2 A2 : 1")
    # The slam rolls one die, the wall still two: 11 + 6 - 20, then 13 + 9 - 20.
    assert beast_turn("set B2 marks=0,0,5,5,0,0", "slam B2 A2 into=wall : 3 4  1  6  4 5  1").A2.hits == 30
    assert beast_turn("set B2 marks=0,0,5,5,0,0", "slam B2 A2 crush=A1 : 3 4  1  6  4 5").A1.hits == 11
    assert beast_turn("set B2 marks=0,0,5,5,0,0", "body-slam B2 A2 crush=A1 : 3 4  6  4 5").A1.hits == 11
    assert "cannot be forced" in beast_turn("set B2 marks=0,0,0,0,4,4").refusal("run B2")


@pytest.mark.parametrize("down", ["prone", "stationary"])
def test_a_model_that_is_down(down):
    scene = jack_turn(f"set B2 {down}=yes", "attack A2 B2 melee pow=18 : 1 2  1")
    assert scene.B2.hits == 29
    assert "against DEF 5" in scene.play("attack A1 B2 ranged pow=1 : 1 2  1 2").log
    assert "own turn" in scene.refusal("stand B2")
    scene.play("turn", "set B2 pool=3").refusal("attack B2 A1 melee pow=1 : 1 2")
    assert not scene.play("stand B2").B2.down
    assert "gave up its movement" in scene.refusal("slam B2 A2 : 1 2")
    scene.play(f"set B2 {down}=yes", "stand B2 action")
    assert "gave up its action" in scene.refusal("attack B2 A1 melee pow=1 : 1 2")


def test_a_free_form_spell_changes_figures_until_it_ends():
    scene = jack_turn('spell A1 A2 "Iron Skin" changes=arm+3 cost=2', "turn")
    blow = "attack B1 A2 melee pow=21 : 3 4  1 2  1"
    assert (scene.A1.pool, scene.play(blow).A2.hits) == (4, 31)
    assert scene.play("turn", blow).A2.hits == 27


def test_a_free_form_attack_can_have_an_effect_and_no_damage():
    scene = jack_turn("attack A1 B2 magic pow=none effect=fire : 3 4")
    assert (scene.B2.hits, effects(scene.B2)) == (32, ["fire"])


def luck(scene):
    return [(event.by, event.percentile) for event in scene.match.entries[-1].events if isinstance(event, Luck)]


def test_luck_goes_to_the_side_that_the_roll_served():
    # Of 36 rolls, 35 are below 12 and 1 is equal: 99%. A column has no good end.
    assert luck(jack_turn("attack A2 B2 melee pow=18 : 6 6  6 6  1")) == [("A2", 99), ("A2", 99)]
    assert luck(jack_turn("attack A2 A1 melee pow=1 : 6 6  6 6")) == [("A2", 99), ("A2", 1)]
    assert luck(beast_turn("set B2 pool=1", "threshold B2 : 1 1")) == [("B2", 99)]
    burning = jack_turn("attack A1 B1 magic pow=none effect=fire : 5 6", "turn : 6  6 6")
    assert luck(burning) == [("B1", 8), ("A1", 99)]
