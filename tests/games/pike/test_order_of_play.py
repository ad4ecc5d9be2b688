"""Whose go it is, who has yet to act, and who rolls for initiative."""

import pytest

from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.notation.script import write_action
from tests.scripts import turn_one

SHOT = {"A": "fire A2 B1 autopistol long : 1", "B": "fire B3 A1 autopistol long : 1"}


def overview(scene):
    return scene.match.game.overview(scene.match.rules, scene.state)


def waiting(scene, side):
    return [row.id for row in overview(scene).rows if row.waiting and row.id[0] == side]


def beaten(side, sides):
    return turn_one(*(f"set {side}{n} hits=0" for n in range(1, 6)), sides=sides)


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("line", ["option {}3 hold", "climb {}3", "fire {}3 A1 {} long : 1"])
def test_one_action_out_of_order_marks_one_unit(sides, line):
    last = "ABCD"[sides - 1]
    scene = turn_one(line.format(last, "smg" if last == "D" else "autopistol"), sides=sides)
    assert [len(waiting(scene, side)) for side in "ABCD"[:sides]] == [5] * (sides - 1) + [4]
    scene.play(line.format("A", "autopistol").replace("A1", "B1"))
    assert "Out of order" not in scene.log
    assert overview(scene).go == "A"


def test_the_go_stays_after_one_early_shot_and_moves_with_a_second_unit():
    scene = turn_one(SHOT["B"])
    assert overview(scene).go == "A"
    scene.play("fire B4 A1 smg long : 1")
    assert (overview(scene).go, len(waiting(scene, "A"))) == ("B", 5)
    assert scene.play(SHOT["A"]).warnings == []


def test_a_shot_in_the_middle_of_the_other_sides_go_is_the_early_one():
    scene = turn_one(SHOT["A"], SHOT["B"])
    assert waiting(scene, "A") == ["A1", "A3", "A4", "A5"]
    assert scene.play("fire A1 B1 smg long : 1").warnings == ["line 1: B went early: A had not finished their go"]


def test_passing_clears_a_sides_marks_for_that_phase_only():
    scene = turn_one("pass A")
    assert waiting(scene, "A") == []
    assert len(waiting(scene.play("phase movement"), "A")) == 5


def test_ending_a_turn_names_those_who_could_have_attacked():
    out = [f"set {unit} hits=0" for unit in ("A3", "A4", "A5", "B2", "B4", "B5")]
    assert "Did not attack: A1 and B1" in turn_one(*out, *SHOT.values(), "end").log
    rest = ("fire A1 B1 smg long : 1", "fire B1 A1 chaingun long : 1")
    assert "Did not" not in turn_one(*out, *SHOT.values(), *rest, "end").log


@pytest.mark.parametrize(
    ("dice", "order"),
    [("3 7", "CAB"), ("3 9 7", "BCA"), ("5 5 2 6", "CAB"), ("5 5 1 2 6", "BAC"), ("5 1 5 6 2", "ACB")],
)
def test_a_beaten_sides_die_may_be_given_or_left_out(dice, order):
    scene = beaten("B", 3).play(f"turn : {dice}")
    assert "".join(scene.state.order) == order
    # As in an amendment, which plays it again.
    entry = scene.match.entries[-1]
    assert tuple(scene.match.attempt(entry.action, Answers(assume=True), scene.match.states[-2]).events) == entry.events


def test_dice_that_fit_both_ways_are_exported_to_fit_one():
    dice = "5 5 3 4 4 2 2 6 1"
    assert beaten("A", 4).play(f"turn survivors : {dice}").state.order == ("B", "C", "D", "A")
    dice = "5 5 5 4 4 3 2 1"
    scene = beaten("D", 4).play(f"turn survivors : {dice}")
    line = write_action(scene.match.game, scene.match.entries[-1].action)
    assert line.startswith("turn survivors :")
    assert beaten("D", 4).play(line).state == scene.state


def test_a_beaten_side_is_not_asked_to_roll_or_offered_the_go():
    scene = beaten("A", 3)
    assert scene.match.attempt(Action("turn"), Answers(assume=True)).waiting.key == "initiative.b"
    scene.play("turn : 9 5 1")
    assert overview(scene).go == "B"
    scene.play("turn : 5 1", "pass B")
    assert "pass" not in [offer.verb for offer in scene.match.game.offers(scene.match.rules, scene.state, "C1")]


def test_a_script_may_still_pass_for_a_beaten_side():
    assert overview(beaten("B", 3).play("turn : 9 5 1", "pass", "pass")).go == "C"
