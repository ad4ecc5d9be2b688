"""Odds come with their question, or follow it, or are left out."""

from fractions import Fraction

import pytest

from pike_tui.engine.actions import Action
from pike_tui.services.play import forecasts
from pike_tui.services.play.commands import Cancel, Start
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.sessions import send
from tests.ui.tracking import COMBAT


def aiming(folder, script=COMBAT, verb="fire", unit="A2"):
    session = UserData(folder).adopt(play_script(script, folder).match)
    send(session, Start(Action(verb, {"unit": unit})))
    return session


@pytest.mark.parametrize(("verb", "unit"), [("fire", "A2"), ("fire", "A5"), ("jump", "A1")])
def test_ordinary_odds_come_with_the_list(tmp_path, verb, unit):
    session = aiming(tmp_path, COMBAT + "set A1 roof=yes", verb, unit)
    found = [session.forecast({"target": f"B{number}"}) for number in range(1, 6)]
    assert all(forecast.odds and not forecast.late for forecast in found)


def test_odds_that_follow_are_the_same_odds(tmp_path, monkeypatch):
    at_once = aiming(tmp_path).forecast({"target": "B3"}).odds
    monkeypatch.setattr(forecasts, "AT_ONCE", 10)
    session = aiming(tmp_path)
    assert session.forecast({"target": "B3"}).pending
    while session.forecasts.pending:
        session.forecasts.work()
    later = session.forecast({"target": "B3"})
    assert later.late and later.odds == at_once and Fraction(0) < at_once.hit < 1


def test_unfinished_odds_go_with_their_question(tmp_path, monkeypatch):
    monkeypatch.setattr(forecasts, "AT_ONCE", 10)
    session = aiming(tmp_path)
    assert session.forecast({"target": "B3"}).pending
    send(session, Cancel())
    assert not session.forecasts.pending


def test_a_roll_with_too_many_totals_has_no_odds(tmp_path):
    (tmp_path / "huge.toml").write_text('extends = "pike"\nguns.smg.damage = "20d100"')
    session = aiming(tmp_path, COMBAT.replace("ruleset pike", "ruleset huge.toml"), unit="A1")
    assert session.forecast({"target": "B3"}) == forecasts.Forecast(None)
