"""The tracker, while phones play."""

import pytest

from pike_tui.engine.dice import Rolled
from pike_tui.services.play import commands
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.ui.tracker import pace
from pike_tui.ui.tracker.phones import overtaken
from tests.storage.club import club, kick_off, winners
from tests.ui.tracker.phones.phone import start, tap, until
from tests.ui.tracking import COMBAT, FACE_TO_FACE, SKIRMISH, seated, tracker

SHOT = "@ escape 2 f 1 s 9"
"""A2 hits B1, and its 2d12 of damage is asked for."""


@pytest.fixture(autouse=True)
def the_player_has_time_to_look(monkeypatch):
    monkeypatch.setattr(overtaken, "TOO_SOON", 0)


def asked(seat):
    return seat.session.view().under_way.question


async def roll(seat, side, *faces):
    await tap(seat, side, commands.Answer(Rolled(asked(seat).dice, sum(faces), faces)))


async def test_a_tap_is_drawn_and_the_keyboard_answers_for_anyone(tmp_path):
    async with tracker(tmp_path, SKIRMISH) as seat:
        await seat.keys("@ escape")
        await roll(seat, "A", 7)
        assert "Initiative for Neon Saints" in seat.text
        await seat.keys("3")
        assert seat.state.phase == "activation"


async def test_the_rest_of_half_typed_dice_answers_nothing(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys(f"{SHOT} 6")
        await roll(seat, "A", 12, 12)
        critical = asked(seat)
        await seat.keys("4 u")
        assert asked(seat) == critical and "A phone got in first" in seat.text
        await seat.keys("enter")
        assert asked(seat) == critical and "A phone got in first" not in seat.text
        await seat.keys("backspace")
        assert asked(seat) != critical


async def test_a_key_straight_after_a_tap_is_not_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(overtaken, "TOO_SOON", 600)
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3\nphase movement") as seat:
        await seat.keys("@ escape")
        await tap(seat, "A", start("pass", side="A"))
        await seat.keys("n")
        assert seat.state.phase == "movement" and "that key was not taken" in seat.text
        monkeypatch.setattr(overtaken, "TOO_SOON", 0)
        await seat.keys("n")
        assert seat.state.phase == "combat"


async def test_when_the_first_die_comes_too_late_so_does_the_second(tmp_path, monkeypatch):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys(SHOT)
        monkeypatch.setattr(overtaken, "TOO_SOON", 600)
        await roll(seat, "A", 12, 12)
        critical = asked(seat)
        await seat.keys("6")
        monkeypatch.setattr(overtaken, "TOO_SOON", 0)
        await seat.keys("4")
        assert asked(seat) == critical


async def test_a_sheet_follows_and_warns_before_it_types_over_a_change(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys(f"{SHOT} d right right right right 4")
        await roll(seat, "A", 6, 4)
        assert "was 40" in seat.text
        await seat.keys("5 enter")
        assert seat.hits("B1") == 40 and "Hits is now 40" in seat.text
        await seat.keys("enter")
        assert seat.hits("B1") == 45


async def test_a_sheet_names_a_phones_action_before_undoing_it(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys(f"{SHOT} d")
        await roll(seat, "A", 6, 4)
        await seat.keys("u")
        assert seat.hits("B1") == 40 and "if you mean this: A2 fires" in seat.text
        await seat.keys("u")
        assert seat.hits("B1") == 50


async def test_the_list_to_amend_and_a_replay_outlive_a_phones_undo(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys(f"{SHOT} 6 4 a")
        await tap(seat, "A", commands.Undo())
        await seat.keys("1")
        assert not seat.session.view().amending and "was undone while the list was open" in seat.text
        await seat.keys("r S r")
        await tap(seat, "A", commands.Undo())
        await seat.keys("end")
        assert "B1 takes 10" in seat.text


async def test_the_palette_does_not_press_a_key_at_a_new_question(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("@ escape ctrl+p")
        await tap(seat, "A", start("fire", unit="A2", target="B1"))
        revision = seat.session.view().revision
        await seat.type("Fight in melee")
        await seat.keys("enter")
        await until(lambda: "The match has moved on" in seat.text)
        assert seat.session.view().revision == revision


async def test_bots_play_on_behind_the_codes(tmp_path, monkeypatch):
    monkeypatch.setattr(pace, "SECONDS_A_LINE", 0)
    match, user_data = play_script(FACE_TO_FACE + "turn : 7 3\nphase movement").match, UserData(tmp_path)
    async with seated(user_data, user_data.adopt(match, MatchInfo(app_dice=True, bots={"B": "rookie"}))) as seat:
        await seat.keys("@")
        await tap(seat, "A", start("pass", side="A"))
        await until(lambda: any(past.unit.startswith("B") for past in seat.session.view().log[-3:]))
        assert "Phones" in seat.rows[0]


async def test_a_match_that_a_phone_ends_is_recorded_and_summarised(tmp_path):
    club(user_data := UserData(tmp_path))
    async with seated(user_data, kick_off(user_data)) as seat:
        await seat.keys("escape @")
        await tap(seat, "B", start("concede", side="B"))
        await tap(seat, "B", commands.Answer("yes"))
        await until(lambda: "by concession" in seat.text and "after the match" in seat.text)
        await until(lambda: winners(user_data) == ["Ants"])
