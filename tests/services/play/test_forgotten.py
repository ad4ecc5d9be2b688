"""Putting in a forgotten action gives the match that playing it in time would have."""

import pytest
from msgspec.json import encode

from pike_tui.common.errors import PikeError
from pike_tui.engine.notation.script import write_script
from pike_tui.services.play.commands import Amend, Answer, Back, Cancel, PlayLine, PutIn, Undo
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.controls import Controls
from tests.bouts import JACKS, SPELLBOOK
from tests.sessions import send
from tests.ui.tracking import SKIRMISH

TURN = SKIRMISH + "turn : 7 3\n"
# 7 + Targeting 4 + Acc 1 is just a hit on a medium target, and a miss if it sprints.
HIT = "fire A2 B3 autopistol long : 7 5 4\n"
MISS = "fire A2 B3 autopistol long : 7\n"
BOUT = JACKS + "first A\nturn\n"


def open_on(folder, script):
    return UserData(folder).adopt(play_script(script).match)


def press(session, keys, unit=""):
    controls = Controls(session)
    controls.cursor = unit or controls.cursor
    for key in keys.split():
        controls.press(key)
    return controls


def told(session):
    view = session.view()
    return "\n".join(view.spell(note.text) for note in view.under_way.lines)


def assert_as_if(session, script):
    assert encode(session.match.entries) == encode(play_script(script).match.entries)
    assert play_script(write_script(session.match, session.match.game.name)).match.state == session.match.state


def test_a_late_sprint_is_offered_its_place_and_the_hit_becomes_a_miss(tmp_path):
    session = open_on(tmp_path, TURN + "phase movement\nphase combat\n" + HIT)
    press(session, "o s", "B3")
    declined = session.match.state
    assert (declined.units["B3"].hits, session.view().belongs_before) == (29, "Movement phase")
    press(session, "i")
    assert "Hits 29 → 38" in told(session)
    press(session, "y")
    assert_as_if(session, TURN + "option B3 sprint\nphase movement\nphase combat\n" + MISS)
    assert not session.view().belongs_before
    send(session, Undo())
    assert session.match.state == declined


@pytest.mark.parametrize(
    ("start", "played", "late"),
    [
        (TURN, HIT, "option A2 hold"),
        (TURN, HIT, "climb B3"),
        (TURN, HIT, "station B1 repair"),
        (TURN, HIT, "engage A5 B4"),
        (TURN, "climb B1\n", "climb A1"),
        (TURN + "fire A1 B1 smg long : 1\n", "fire B3 A1 autopistol long : 1\n", HIT.strip()),
        (BOUT, "run A1\n", "allocate A2 2"),
        (BOUT, "turn\n", "attack A2 B2 melee pow=1 : 1 2"),
    ],
)
def test_each_kind_of_late_action_goes_back(tmp_path, start, played, late):
    session = open_on(tmp_path, f"{start}{played}{late}")
    press(session, "i y")
    assert_as_if(session, f"{start}{late}\n{played}")


def test_an_action_that_is_refused_now_can_go_where_it_was_allowed(tmp_path):
    session = open_on(tmp_path, TURN + "set B3 hits=5\n" + HIT)
    controls = press(session, "o", "B3")
    assert "Press i" in controls.notice
    for key in "isy":
        controls.press(key)
    assert_as_if(session, TURN + "set B3 hits=5\noption B3 sprint\n" + MISS)


def test_an_action_under_way_goes_back_with_its_answers(tmp_path):
    session = open_on(tmp_path, TURN + HIT)
    press(session, "o i s y", "B3")
    assert_as_if(session, TURN + "option B3 sprint\n" + MISS)


def test_a_missed_allocation_has_a_key(tmp_path):
    session = open_on(tmp_path, BOUT + "run A1")
    press(session, "l 2 i y")
    assert_as_if(session, BOUT + "allocate A2 2\nrun A1")


def test_any_place_from_the_amend_list_with_a_restart_at_every_step(tmp_path):
    session = open_on(tmp_path, TURN + HIT + "turn : 2 9")
    send(session, Amend(len(session.match.entries) - 2))
    for answer in ("(add)", "B3", "o", "sprint", "(keep)"):
        asked = session.view().under_way
        session.close()
        session = UserData(tmp_path).open_match(session.info.id)
        assert session.view().under_way == asked
        send(session, Answer(answer))
    assert_as_if(session, TURN + "option B3 sprint\n" + MISS + "turn : 2 9")


def test_a_later_miss_that_now_hits_asks_for_its_damage(tmp_path):
    session = open_on(tmp_path, TURN + "fire A2 B3 autopistol long : 6\noption A2 hold")
    press(session, "i 5 4")
    press(session, "y")
    assert_as_if(session, TURN + "option A2 hold\nfire A2 B3 autopistol long : 6 5 4")


def test_an_action_that_no_longer_fits_can_go_alone(tmp_path):
    other = "fire A1 B1 smg long : 1"
    session = open_on(tmp_path, f"{TURN}{HIT}{other}\nstation B3 repair")
    press(session, "i")
    assert "2 actions will go" in told(session)
    press(session, "- y")
    assert_as_if(session, f"{TURN}station B3 repair\n{other}")


def test_a_change_of_phase_that_is_no_longer_needed_drops_out(tmp_path):
    session = open_on(tmp_path, TURN + "phase movement\n" + HIT)
    send(session, PutIn(before=len(session.match.entries) - 2))
    press(session, "1 c y")
    assert_as_if(session, TURN + "climb A1\n" + HIT)


def test_an_older_late_action_can_still_be_moved(tmp_path):
    session = open_on(tmp_path, TURN + HIT + "option B3 sprint\nend")
    send(session, Amend(len(session.match.entries) - 2))
    press(session, "< y")
    assert_as_if(session, TURN + "option B3 sprint\n" + MISS + "end")


@pytest.mark.parametrize("replies", [[Cancel()], [Back(), Back()]])
def test_backing_out_changes_nothing(tmp_path, replies):
    session = open_on(tmp_path, TURN + HIT)
    send(session, PlayLine("option B3 sprint"))
    before = list(session.match.revisions)
    for command in (PutIn(), *replies):
        send(session, command)
    assert (session.match.revisions, session.view().amending) == (before, False)


@pytest.mark.parametrize("command", [PutIn(), PutIn(before=99), PutIn(before=-1)])
def test_there_must_be_a_place(tmp_path, command):
    with pytest.raises(PikeError, match=r"No action is late|no such action"):
        send(open_on(tmp_path, TURN + HIT), command)


def test_amending_a_spell_asks_again_for_a_target_that_no_longer_fits(tmp_path):
    opening = SPELLBOOK + "first A\nturn\n"
    session = open_on(tmp_path, opening + 'cast A1 "Bolt" B1 : 1 2\n')
    for command in (Amend(len(session.match.entries) - 1), Answer("spell"), Answer("Skin"), Answer("A2")):
        send(session, command)
    send(session, Answer("(keep)"))
    assert session.match.state == play_script(opening + 'cast A1 "Skin" A2\n').match.state
