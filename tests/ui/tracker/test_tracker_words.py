"""The tracker speaks the players' words, and shows each sum before its dice are thrown."""

import re

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.games.pike.reference.wording import forces_text
from pike_tui.services.play import forecasts
from pike_tui.services.play.commands import Amend, Start
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.question import answer_keys, draw_action
from tests.bouts import BEASTS
from tests.sessions import play_line, send
from tests.ui.tracking import COMBAT, SKIRMISH, tracker

BOUT = BEASTS + "first A\nturn\nallocate A2 3\n"


def session_of(folder, script):
    return UserData(folder).adopt(play_script(script, folder).match)


def panel(session):
    return "\n".join(row.plain for row in draw_action(Controls(session).answering, session.view(), "", 80, 14))


@pytest.mark.parametrize(
    ("script", "line", "shown"),
    [
        (COMBAT, "fire A2 B3 autopistol short", ["d12 + Targeting 4", "+ short ", "against hit score 12", "needs "]),
        (COMBAT + "set A1 engaged=B1", "melee A1 B1", ["+ half Prowess 5"]),
        (COMBAT, "check A1 bravery", ["against Bravado 8", "needs 8 or less"]),
        (BOUT, "attack A2 B2 melee pow=18 mod=-2", ["2d6 + MAT 6 - modifier 2 against DEF 12", "needs 8+"]),
        (BOUT + "set B2 prone=yes", "attack A2 B2 melee pow=16", ["2d6 + POW 16 against ARM 18", "deals the dice -2"]),
    ],
)
def test_modifiers_are_shown_before_the_roll(tmp_path, script, line, shown):
    session = session_of(tmp_path, script)
    play_line(session, line)
    text = panel(session)
    assert [part for part in shown if part not in text] == []


def test_the_amend_list_uses_the_questions_that_were_asked(tmp_path):
    session = session_of(tmp_path, COMBAT + "set B3 prone=yes\nfire A2 B3 autopistol long : 1")
    send(session, Amend(len(session.match.entries) - 1))
    text = panel(session)
    assert "who is prone? No" in text and "Guarded" not in text


def test_a_wrong_answer_names_what_was_wanted():
    with pytest.raises(PikeError, match="There is no unit called"):
        play_script(COMBAT.replace("skirmish", "king-of-the-castle") + "end roofs=Z9")


def test_a_late_arrival_reads_as_words_and_takes_a_number(tmp_path):
    session = session_of(tmp_path, SKIRMISH + "set A1 arrives=3\nset A2 arrives=2\nset A2 arrives=no")
    shown = [{field.key: field.value for field in session.sheet(unit).sheet.fields}["arrives"] for unit in ("A1", "A2")]
    assert shown == ["turn 3", "no"]


HOUSE = """extends = "pike"
[scenarios.waves]
title = "Waves"
turns = 6
sides.a = { wins = ["declared"], task = "Hold", pilots = 9, reinforcements = { late = { turn = 4, pilots = 1 }, early = { turn = 2, pilots = 3 } } }
sides.b = { wins = ["declared"], task = "Break through" }
"""  # noqa: E501
WAVES = f'ruleset house.toml\nscenario waves\nside A "A" {"woo " * 9}\nside B "B" {"woo " * 5}\nturn : 7 3\n'


def test_a_briefing_names_the_pilots_of_each_wave(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    match = play_script(WAVES, tmp_path).match
    text = forces_text(match.rules, match.rules.scenarios["waves"])
    assert "turn 2 brings pilots 6 to 8; turn 4 brings pilot 9" in text
    assert [match.state.units[f"A{number}"].arrives for number in range(5, 10)] == [0, 2, 2, 2, 4]


def test_the_key_for_all_is_not_side_as_own(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    session = session_of(tmp_path, WAVES)
    send(session, Start(Action("end")))
    answering = Controls(session).answering
    assert "* all" in answer_keys(answering, 80).plain
    answering.press("a")
    assert answering.ticked == ["A"]
    answering.press("*")
    assert answering.ticked == ["A", "B"]


async def test_late_odds_arrive_and_nothing_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(forecasts, "AT_ONCE", 0)
    session = session_of(tmp_path, COMBAT)
    send(session, Start(Action("fire", {"unit": "A2"})))
    before = panel(session).splitlines()
    while session.forecasts.pending:
        session.forecasts.work()
    after = panel(session).splitlines()
    assert before[-1].rstrip().endswith("…") and "%" in after[-1]
    assert [len(row.rstrip()) for row in before[-6:]] == [len(row.rstrip()) for row in after[-6:]]
    assert len(before) == len(after)
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f")
        while "%" not in seat.text:
            await seat.pilot.pause(0.05)


def test_late_odds_do_not_move_a_roll(tmp_path, monkeypatch):
    monkeypatch.setattr(forecasts, "AT_ONCE", 0)
    session = session_of(tmp_path, BOUT)
    play_line(session, "head-butt A2 B2")
    before = panel(session)
    while session.forecasts.pending:
        session.forecasts.work()
    assert "working out" in before and "hit 72%" in panel(session)
    assert before.count("\n") == panel(session).count("\n")


async def test_help_opens_on_the_marks(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("question_mark")
        assert all(entry in seat.text for entry in ("●○ a gun with one turn", "xx a destroyed gun", "◊  a hologram"))


async def test_help_lists_only_this_matchs_sides_and_keeps_its_columns_apart(tmp_path):
    async with tracker(tmp_path, BEASTS + "first A\nturn\n", size=(120, 60)) as seat:
        await seat.keys("question_mark")
        assert re.search(r" A B +Go to a side", seat.text) and "scenery with" not in seat.text
        assert not re.search(r"\Sno L ", seat.text) and "no L " in seat.text


async def test_a_late_action_is_named_once_another_has_been_put_in(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("f 1 m B 3 f 1 m A 2 f 1 m")
        assert "Put it in where it belonged" in seat.text
        await seat.keys("B 4 o s i y")
        assert "Put “A2 fires" in seat.text
