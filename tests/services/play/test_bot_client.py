"""A person and bots at one session, with no screen."""

from threading import Event

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled
from pike_tui.games.bots import BotAction
from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.commands import Amend, Answer, Back, Edit, PlayLine, Redo, Reopen, Start, Undo
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from tests.ui.tracking import FACE_TO_FACE

ON_A_ROOF = """
ruleset pike
scenario skirmish
side A Ants chan woo woo sigourney arnie
side B Bees arnie arnie woo chan sigourney
board 100x60
piece roof 20,20 20x20
set A1 at=25,25 facing=e
set B1 at=30,25 facing=w
turn : 7 3
phase movement
engage A1 B1 : 1
phase combat
"""


class Scripted(Rookie):
    """It takes one given action, and notes what it is told."""

    def __init__(self, side, action=None):
        super().__init__(side)
        self.action, self.told = action, []

    def next_action(self, match):
        return BotAction(self.action, "as told")

    def answer(self, match, action, asked):
        self.told.append(action.words)
        return super().answer(match, action, asked)


def seat(folder, script, bots="B", app_dice=True):
    info = MatchInfo(app_dice=app_dice, bots=dict.fromkeys(bots, "rookie"))
    session = UserData(folder).adopt(play_script(script).match, info)
    session.random.seed(1)
    return session, BotClient(session)


def send(session, command):
    session.submit(command, session.view().revision)


def done(session):
    offer = next(each.offer for each in session.offers("A1") if each.offer.key == "n")
    send(session, Start(Action(offer.verb, offer.words)))


def where(session):
    return session.view().overview.phase, session.view().overview.go


def question(session):
    return session.view().under_way.question


def test_bots_alone_play_to_the_end_and_say_why(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE.replace("skirmish", "skirmish turns=1"), "AB")
    client.play_on()
    assert session.view().result
    shots = [past.lines[0].text for past in session.view().log if past.target]
    assert shots and all(line.endswith(")") for line in shots)


def test_the_key_for_the_next_phase_leaves_the_bot_its_go(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 7 3")
    done(session)
    assert where(session) == ("Activation", "B")
    client.play_on()
    assert where(session) == ("Movement", "A")


@pytest.mark.parametrize("line", ["option B1 sprint", "phase movement", "phase combat", "end", "turn", "move A1 25,20"])
def test_a_person_can_neither_act_for_a_bot_nor_skip_its_go(tmp_path, line):
    session, _ = seat(tmp_path, FACE_TO_FACE + "turn : 7 3")
    with pytest.raises(PikeError, match=r"bot|finish Activation"):
        send(session, PlayLine(line))
    assert len(session.view().log) == len(play_script(FACE_TO_FACE + "turn : 7 3").match.entries)


def test_initiative_and_a_go_with_nothing_in_it_need_no_key(tmp_path):
    far_apart = FACE_TO_FACE.split("board")[0] + "board 300x300\nturn : 7 3\nphase combat"
    session, client = seat(tmp_path, far_apart)
    client.play_on()
    assert (session.view().overview.turn[:6], *where(session)) == ("Turn 2", "Activation", "A")


def test_undo_goes_back_to_the_persons_last_decision_and_redo_returns(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 3 7\npass\nphase movement\npass\nphase combat\npass")
    before = session.match.state
    done(session)
    client.play_on()
    after = session.match.state
    assert after.turn == 2
    send(session, Undo())
    assert session.match.state == before and not client.step()
    send(session, Redo())
    assert session.match.state == after


def test_the_person_chooses_to_evade_and_undo_asks_again_even_after_a_restart(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "set B1 bravado=20\nturn : 3 7\nphase movement")
    client.bots["B"][0] = Scripted("B", Action("engage", {"unit": "B1", "target": "A1"}))
    client.play_on()
    assert (question(session).name, question(session).owner) == ("evade", "A")
    with pytest.raises(PikeError, match="yours to take back"):
        send(session, Back())
    session.close()
    session = UserData(tmp_path).open_match(session.info.id)
    assert question(session).name == "evade"
    send(session, Answer("no"))
    assert "(as told)" in session.view().log[-1].lines[0].text
    BotClient(session).play_on()
    send(session, Undo())
    assert question(session).name == "evade" and not session.match.state.engagements


def test_each_side_chooses_to_push_without_seeing_the_other(tmp_path):
    session, client = seat(tmp_path, ON_A_ROOF, app_dice=False)
    client.bots["B"][0] = bot = Scripted("B")
    send(session, Start(Action("melee", {"unit": "A1", "target": "B1"})))
    assert question(session).owner == "A"
    send(session, Answer("yes"))
    with pytest.raises(PikeError, match="to answer"):
        send(session, Answer("yes"))
    client.play_on()
    assert bot.told == [{"unit": "A1", "target": "B1"}]
    assert question(session).kind == "roll"
    send(session, Back())
    assert (question(session).name, question(session).owner) == ("pushes", "A")


@pytest.mark.parametrize("words", ["push=A1", "pushes.a1=yes"])
def test_a_script_pushes_in_either_form(words):
    state = play_script(f"{ON_A_ROOF}melee A1 B1 {words} : 10 1  1 1 1  1").match.state
    assert state.units["A1"].roof and not state.units["B1"].roof


def test_with_real_dice_the_person_types_the_bots_rolls_and_can_retype_the_last(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 3 7\nphase combat", app_dice=False)
    client.play_on()
    under_way = session.view().under_way
    assert (under_way.question.kind, under_way.question.owner) == ("roll", "B")
    send(session, Answer(Rolled(under_way.question.dice, 1, (1,))))
    assert session.view().log[-1].unit == "B1"
    send(session, Reopen(under_way.action))
    assert question(session) == under_way.question and session.view().bots_action


class Broken(Rookie):
    def next_action(self, match):
        raise ZeroDivisionError


class Stuck(Rookie):
    def next_action(self, match):
        Event().wait(5)


@pytest.mark.parametrize("bot", [Broken("B"), Stuck("B"), Scripted("B", Action("move", {"unit": "B1", "to": "900,0"}))])
def test_a_bot_that_fails_loses_at_most_its_go(tmp_path, bot):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 3 7")
    client.bots["B"], client.deadline = [bot], 0.05
    client.play_on()
    assert where(session) == ("Activation", "A")


def test_a_decision_about_an_older_match_is_dropped(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 3 7")
    decision = client.thinking()()
    send(session, Edit("A1", "hits", "5"))
    revision = session.view().revision
    client.send(decision)
    assert session.view().revision == revision


def test_ending_the_match_is_put_to_the_person(tmp_path):
    script = FACE_TO_FACE.replace("skirmish", "skirmish turns=1") + "turn : 7 3\nphase combat\npass"
    session, client = seat(tmp_path, script)
    client.play_on()
    assert question(session).kind == "confirm" and not session.view().result


def test_a_bot_waits_while_its_action_is_amended_and_the_amendment_undoes_alone(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 3 7\noption B2 sprint")
    send(session, Amend(len(session.view().log) - 1))
    assert not client.step()
    send(session, Answer("(remove)"))
    send(session, Answer("(keep)"))
    assert not session.match.state.units["B2"].option
    client.play_on()
    send(session, Undo())
    assert session.match.state.units["B2"].option == "sprint" and session.view().held


def test_an_amendment_keeps_the_bots_reasons_for_the_actions_that_it_plays_again(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 7 3\noption A2 sprint")
    amended = len(session.view().log) - 1
    client.bots["B"] = [Scripted("B", Action("option", {"unit": "B2", "option": "hold"}))]
    done(session)
    client.step()
    assert session.view().log[-1].lines[0].text.endswith(" (as told)")
    told = session.view().log[-1].lines
    for command in (Amend(amended), Answer("(remove)"), Answer("(keep)")):
        send(session, command)
    assert not session.match.state.units["A2"].option
    assert session.view().log[-1].lines == told

    for command in (Amend(len(session.view().log) - 1), Answer("option"), Answer("sprint"), Answer("(keep)")):
        send(session, command)
    assert session.view().log[-1].lines[0].text == "{B2} will sprint"


ADJACENT = ON_A_ROOF.split("engage")[0]


@pytest.mark.parametrize(
    ("script", "line", "name"),
    [
        (ADJACENT, "engage A1 B1 : 1", "evade"),
        (ADJACENT, "engage A1 B1 evade=no : 1", "evade"),
        (ON_A_ROOF, "melee A1 B1 pushes.a1=no pushes.b1=no", "pushes"),
    ],
    ids=["a default", "a word", "a word for each unit"],
)
def test_a_typed_line_does_not_answer_for_a_bot(tmp_path, script, line, name):
    session, _ = seat(tmp_path, script)
    send(session, PlayLine(line))
    assert (question(session).name, session.view().to_play) == (name, "B")


def test_a_typed_line_does_not_settle_both_sides_pushes(tmp_path):
    session, _ = seat(tmp_path, ON_A_ROOF)
    with pytest.raises(PikeError, match="Each side"):
        send(session, PlayLine("melee A1 B1 push=B1"))


def test_the_end_of_a_bots_go_has_no_reason_in_the_log(tmp_path):
    session, client = seat(tmp_path, FACE_TO_FACE + "turn : 7 3")
    done(session)
    client.play_on()
    assert [line.text for line in session.view().log[-1].lines] == ["Movement phase"]
