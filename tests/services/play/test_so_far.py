"""The view shows what the action under way has done so far."""

import pytest

from pike_tui.engine.dice import Rolled
from pike_tui.services.play import commands
from pike_tui.services.play.scripts import play_script
from pike_tui.services.play.view import past_actions
from pike_tui.services.user_data import UserData
from tests.bouts import JACKS
from tests.ui.tracking import COMBAT


def send(session, command):
    session.submit(command, session.view().revision)


def roll(session, face):
    dice = session.view().under_way.question.dice
    send(session, commands.Answer(Rolled(dice, face * dice.count, (face,) * dice.count)))


def row(session, unit):
    return next(row for row in session.view().overview.rows if row.id == unit)


@pytest.fixture
def session(tmp_path):
    """20 damage is over B3's Critical of 15, so the shot waits for the critical's die."""
    session = UserData(tmp_path).adopt(play_script(COMBAT).match)
    send(session, commands.PlayLine("fire A2 B3 autopistol short"))
    roll(session, 9)
    roll(session, 10)
    assert session.view().under_way.question.kind == "roll"
    return session


def test_hits_fall_before_the_critical_is_rolled(session):
    page = session.sheet("B3")
    assert (row(session, "B3").hits, session.match.state.units["B3"].hits) == (18, 38)
    assert dict(page.sheet.lines)["Hits"].startswith("18 of 38")
    assert [deed.amount for _, deed in page.history if deed.kind == "wound"] == [20]
    assert session.view().overview.sides[1].score[-1].figure == 50 + 45 + 18 + 25 + 38


@pytest.mark.parametrize("command", [commands.Back(), commands.Cancel()])
def test_they_come_back_with_the_answer(session, command):
    assert session.sheet("B3").history
    send(session, command)
    page = session.sheet("B3")
    assert row(session, "B3").hits == 38
    assert dict(page.sheet.lines)["Hits"].startswith("38 of 38")
    assert not [deed for _, deed in page.history if deed.kind == "wound"]


def test_the_shooter_has_yet_to_act_until_its_shot_is_over(session):
    assert (row(session, "A2").waiting, row(session, "A2").supplies) == (True, "●○ ●○")


def test_an_edit_goes_in_before_the_action_and_its_field_says_so(session):
    hits = next(field for field in session.sheet("B3").sheet.fields if field.key == "hits")
    assert (hits.label, hits.value) == ("Hits, before", "38")
    send(session, commands.Edit("B3", "hits", "30"))
    assert row(session, "B3").hits == 10


def test_arena_boxes_are_marked_between_the_rolls_of_a_slam(tmp_path):
    session = UserData(tmp_path).adopt(play_script(JACKS + "first A\nturn\nallocate A2 3").match)
    send(session, commands.PlayLine("slam A2 B2 into=spikes crush=B1"))
    seen = set()
    while session.view().under_way:
        seen.add(row(session, "B2").hits)
        roll(session, 5)
    assert max(seen) == 32 > min(seen)


def test_the_log_follows_an_undo_and_another_action(session):
    send(session, commands.Cancel())
    miss, hit = commands.PlayLine("fire A1 B1 smg long : 1"), commands.PlayLine("fire A1 B2 smg short : 9 1 1")
    for command in (miss, commands.Undo(), hit, commands.Undo(), commands.Redo()):
        send(session, command)
        assert session.view().log == past_actions(session.match, 0)
    assert (session.view().log[-1].target, session.sheet("B1").history) == ("B2", [])
