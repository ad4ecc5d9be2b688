"""Shots that the players work out themselves, and choosing units directly."""

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.events import Luck
from pike_tui.engine.figures import figures
from pike_tui.engine.notation.script import write_script
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.choosing_units import choose
from pike_tui.ui.tracker.controls import Controls
from tests.ui.tracking import COMBAT, SKIRMISH, tracker

GANGWAYS = COMBAT.replace("skirmish", "skirmish gangways=6")
CROWD = "ruleset pike\nscenario skirmish gangways=2\n" + "".join(f"side {s} {s}s {'woo ' * 5}\n" for s in "ABCD")


@pytest.fixture
def play(tmp_path):
    def play(keys, script=COMBAT):
        controls = Controls(UserData(tmp_path).adopt(play_script(script).match))
        press(controls, keys)
        return controls

    return play


def press(controls, keys):
    for key in keys.split():
        assert controls.press(key), key


def unit(controls, name):
    return controls.session.match.state.units[name]


def exported(controls):
    match = controls.session.match
    script = write_script(match, "pike")
    assert play_script(script).match.state == match.state
    return script.splitlines()[-1]


@pytest.mark.parametrize(
    ("keys", "line", "hits", "dealt"),
    [("f 3 m", "missed", 0, 0), ("f 3 t 7 enter", "hit takes=7", 1, 7), ("f 3 s t 1 5 enter", "hit takes=15", 1, 15)],
)
def test_it_spends_ammunition_and_credits_the_shooter_but_is_not_luck(play, keys, line, hits, dealt):
    controls = play(f"2 {keys}")
    match = controls.session.match
    own = figures(match)["A2"]
    assert (own.shots, own.hits, own.dealt, unit(controls, "B3").hits) == (1, hits, dealt, 38 - dealt)
    assert [gun.ammo for gun in unit(controls, "A2").guns] == [gun.ammo - 1 for gun in match.start.units["A2"].guns]
    assert not any(isinstance(event, Luck) for event in match.entries[-1].events)
    assert exported(controls) == f"fire A2 B3 autopistol {line}"


@pytest.mark.parametrize("keys", ["t 1 6 enter", "k 2 enter"])
def test_heavy_damage_or_a_critical_hit_score_asks_for_the_critical(play, keys):
    controls = play(f"2 f 3 {keys}")
    assert controls.answering.question.name == "critical"
    press(controls, "3 2")
    assert unit(controls, "B3").criticals == ("leg",)
    assert exported(controls).endswith(": 3  2")


def test_a_knock_out_is_credited_and_a_wall_does_not_halve_twice(play):
    controls = play("2 f 3 w t 7 enter", COMBAT + "set B3 hits=7")
    assert figures(controls.session.match)["A2"].knock_outs == 1


def test_more_than_the_guns_can_deal_must_be_overruled(play):
    controls = play("2 f 3 t 7 7 enter")
    assert "2d12 deals at most 24" in controls.notice
    press(controls, "!")
    assert unit(controls, "B3").out


def test_a_shot_into_melee_asks_whether_it_strayed(play):
    controls = play("2 f 3 t 7 enter y", SKIRMISH + "turn : 7 3\nengage A1 B3 : 1\nphase combat")
    assert (unit(controls, "A1").hits, unit(controls, "B3").hits) == (23, 38)
    assert exported(controls).endswith("takes=7 strayed adversary=A1")


def test_a_miss_is_amended_into_a_hit(play):
    controls = play("2 f 3 m")
    controls.amend(len(controls.view.log) - 1)
    press(controls, "o t 9 enter y")
    assert unit(controls, "B3").hits == 29


def test_the_notation():
    assert play_script(COMBAT + "fire A2 B3 autopistol short takes=7").match.state.units["B3"].hits == 31
    with pytest.raises(PikeError, match="takes does not apply"):
        play_script(COMBAT + "fire A2 B3 autopistol missed takes=7")


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [("B 3", "B3"), ("C 1 2", "C2"), ("ctrl+d 5", "D5"), ("G 2 A 4", "A4"), ("G 2", "G2"), ("G tab", "A1"),
     ("A tab tab tab tab", "A1"), ("A shift+tab", "D1"), ("A left", "G1")],
)  # fmt: skip
def test_any_unit_is_chosen_by_its_id_and_tab_keeps_to_the_sides(play, keys, chosen):
    assert play(keys, CROWD + "turn : 9 7 5 3").cursor == chosen


@pytest.mark.parametrize(("keys", "chosen"), [("B 1 2", "B12"), ("B 1 0", "B10"), ("B 0", "B10"), ("B 2 1", "B1")])
def test_past_the_ninth_unit_a_number_has_two_digits(play, keys, chosen):
    overview = play("").view.overview
    ours, theirs = overview.sides
    twelve = tuple(replace(theirs.units[0], id=f"B{n}", key=key) for n, key in enumerate([*"1234567890", "", ""], 1))
    overview = replace(overview, sides=(ours, replace(theirs, units=twelve)))
    cursor, typed = "A1", ""
    for key in keys.split():
        cursor, typed = choose(overview, cursor, typed, key)
    assert cursor == chosen


@pytest.mark.parametrize(("keys", "target"), [("tab 1", "B1"), ("G 1", "G1"), ("right 6", "G6"), ("G B 2", "B2")])
def test_gangways_are_targets_only_when_asked_for(play, keys, target):
    assert play(f"2 f {keys}", GANGWAYS).answering.action.words["target"] == target


async def test_the_panel_shows_the_keys_and_takes_clicks(tmp_path):
    async with tracker(tmp_path, GANGWAYS) as seat:
        assert "A B side" in seat.rows[-1]
        await seat.keys("2 f")
        assert "Gangway 1" not in seat.text
        await seat.click("Gangways (6)")
        assert "Gangway 1" in seat.text
        await seat.keys("B 3")
        assert "t it takes" in seat.text
        await seat.click("m it missed")
        assert "a miss" in seat.text


async def test_what_the_players_worked_out_is_not_given_odds(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f 3 t 1 6 enter")
        assert "Critical on" in seat.rows[-2]
        assert "knock-out" in seat.text
        assert "100%" not in seat.text
