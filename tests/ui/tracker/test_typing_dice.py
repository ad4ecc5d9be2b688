"""Dice and lines, typed, clicked and pasted, with no screen."""

import pytest

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.controls import Controls
from tests.bouts import BEASTS
from tests.ui.tracker.test_arena_tracker import READY
from tests.ui.tracking import COMBAT, TEAMS, tracker

SHOT = "2 f 3 s"
LINES = "fire A2 B3 autopistol short : 9 6 4  # a hit\r\n\r\n# next\r\n{}\r\nset B1 hits=7\r\n"


def playing(folder, keys="", script=COMBAT):
    controls = Controls(UserData(folder).adopt(play_script(script).match))
    press(controls, keys)
    return controls


def press(controls, keys):
    for key in keys.split():
        controls.press(" " if key == "space" else key)


def hits(controls, unit="B3"):
    return controls.session.match.state.units[unit].hits


@pytest.mark.parametrize(
    "dice",
    [
        "9 6 4",
        "9 enter 6 enter 4 enter",
        "9 6 space 4 space enter",
        "face:9 face:6 face:4",
        "9 = 1 0",
        "9 6 5 backspace 4",
    ],
)
def test_ways_to_enter_a_hit(tmp_path, dice):
    controls = playing(tmp_path, f"{SHOT} {dice}")
    assert (hits(controls), controls.answering, controls.alarm) == (38 - 10, None, False)


def test_an_enter_after_the_last_die_does_not_answer_the_next_question(tmp_path):
    controls = playing(tmp_path, "2 h 1 4 5 4 4", BEASTS + "first A\nturn\nallocate A2 3")
    asked = controls.view
    press(controls, "enter")
    assert asked.under_way.question.kind == "choice" and controls.view is asked
    assert "needed no enter" in controls.notice


def test_a_space_after_spaced_dice_does_not_roll_the_critical(tmp_path):
    controls = playing(tmp_path, f"{SHOT} 9 8 space 8 space")
    assert controls.answering.question.name == "critical"
    press(controls, "space")
    assert "critical.b3" in (controls.answering or controls.session.match.entries[-1]).action.rolls


@pytest.mark.parametrize(("digits", "as_dice", "total"), [("1 4", 5, 14), ("1 3 enter", 4, 13)])
def test_digits_that_could_be_a_total_say_so_and_can_be_made_one(tmp_path, digits, as_dice, total):
    controls = playing(tmp_path, f"{SHOT} 9 {digits}")
    assert hits(controls) == 38 - as_dice and f"If {total} was the total, press !" in controls.notice
    press(controls, "!")
    assert hits(controls) == 38 - total
    controls.undo()
    assert hits(controls) == 38


def test_an_amended_roll_can_be_made_a_total_too(tmp_path):
    controls = playing(tmp_path, f"{SHOT} 9 6 4")
    controls.amend(len(controls.view.log) - 1)
    press(controls, "option:damage.a2 1 4 enter ! y")
    assert hits(controls) == 38 - 14


def test_backspace_goes_back_a_die_at_a_time_through_the_rolls(tmp_path):
    controls = playing(tmp_path, f"{SHOT} 9 8 8 3 backspace backspace")
    assert (controls.answering.question.name, controls.answering.boxes.faces) == ("damage", [8])


def test_a_wall_between_two_dice_keeps_the_first(tmp_path):
    assert hits(playing(tmp_path, f"{SHOT} 9 6 w 4")) == 38 - 10 // 2


@pytest.mark.parametrize("text", ["9 6 4", "9, 6+4\n", "9 =10", "9\n64"])
def test_pasted_dice_fill_each_roll_in_turn(tmp_path, text):
    controls = playing(tmp_path, SHOT)
    controls.paste(text)
    assert (hits(controls), controls.alarm) == (38 - 10, False)


@pytest.mark.parametrize(
    ("text", "word"), [("9 6 4 5", "No roll is waiting"), ("9 6 14", "no 14"), ("9 23", "two ways")]
)
def test_pasted_dice_that_do_not_fit_get_a_word(tmp_path, text, word):
    controls = playing(tmp_path, SHOT)
    controls.paste(text)
    assert word in controls.notice


def test_pasted_lines_are_each_played(tmp_path):
    controls = playing(tmp_path)
    controls.paste(LINES.format("set B3 hits=20"))
    assert (hits(controls), hits(controls, "B1"), controls.notice) == (20, 7, "Played 3 lines")


@pytest.mark.parametrize("detour", [False, True])
def test_a_pasted_line_that_fails_holds_the_rest(tmp_path, detour):
    controls = playing(tmp_path)
    controls.paste(LINES.format("set B3 hits=2x"))
    assert (hits(controls), hits(controls, "B1"), controls.alarm) == (28, 50, True)
    if detour:
        press(controls, "escape")
        assert "2 pasted lines set aside" in controls.notice
        controls.paste("")
        press(controls, "up")
    press(controls, "backspace enter")
    assert (hits(controls), hits(controls, "B1")) == (2, 7)


def test_a_pasted_line_with_no_dice_asks_for_them_and_the_rest_follow(tmp_path):
    controls = playing(tmp_path)
    controls.paste(LINES.format("fire A5 B3 chaingun short"))
    press(controls, "9 2 2 2")
    assert (hits(controls), controls.prompt.line.text) == (38 - 10 - 6, "set B1 hits=7")


async def test_a_key_that_a_question_cannot_use_gets_a_word(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 9")
        assert "9 does not answer “Range”. Press s or l" in seat.text
        await seat.keys("s 9 1 1")
        assert "[11][__]" in seat.text and "1 more to type" in seat.text


async def test_a_distance_can_be_clicked(tmp_path):
    async with tracker(tmp_path, "ruleset pike\nscenario convoy" + TEAMS + "turn : 7 3\nphase movement\n") as seat:
        await seat.keys("v")
        for key in (" 8   9 ", " enter "):
            await seat.click(key, last=False)
        assert seat.session.match.entries[-1].action.words["distance"] == "8"


@pytest.mark.parametrize("total", ["7", "7 enter", "1 0", "4 enter", "1 1", "1 2 enter"])
def test_a_total_for_an_arena_attack_roll_is_told_that_each_die_is_needed(tmp_path, total):
    controls = playing(tmp_path, "2 m 2 1 2 enter", READY)
    assert controls.answering.question.faces_matter
    press(controls, total)
    assert "give each die" in controls.notice
