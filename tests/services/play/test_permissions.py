"""What a side may do from its phone."""

from contextlib import suppress
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled
from pike_tui.services.play import commands as ask
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.permissions import submit_for, why_not
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import LeagueLink, MatchInfo
from tests.bouts import BEASTS, JACKS, SPELLBOOK
from tests.sessions import play_line, send

SIDES = "side A Ants chan woo woo sigourney arnie\nside B Bees arnie arnie woo chan sigourney\n"
SKIRMISH = f"ruleset pike\nscenario skirmish\n{SIDES}"
COMBAT = SKIRMISH + "turn : 7 3\nphase combat\n"
BOARD = SKIRMISH + "board 100x60\n"
FACE_TO_FACE = BOARD + "piece roof 20,20 20x20\nset A1 at=25,25 facing=e\nset B1 at=30,25 facing=w\nturn : 7 3\n"
ROOF_FIGHT = FACE_TO_FACE + "phase movement\nengage A1 B1 : 1\nphase combat\n"
CASTLE = f"ruleset pike\nscenario king-of-the-castle turns=2\n{SIDES}"
ANVILS_TURN = BEASTS + "first A\nturn\nphase activation\n"


@pytest.fixture
def opened(tmp_path):
    return lambda script, **info: UserData(tmp_path).adopt(play_script(script).match, MatchInfo(**info))


def start(verb, **words):
    return ask.Start(Action(verb, words))


def who_may(session, command):
    return "".join(side for side in session.match.state.sides if not why_not(session, side, command))


def roll(session, side, *faces):
    submit_for(session, side, ask.Answer(Rolled(session.view().under_way.question.dice, sum(faces), faces)))


SHOT = start("fire", unit="A2", target="B1", gun="autopistol")


@pytest.mark.parametrize(
    ("script", "command", "sides"),
    [
        (COMBAT, SHOT, "A"),
        (COMBAT, start("fire", unit="a2"), "A"),
        (COMBAT, start("fire", unit="B1"), ""),
        (COMBAT + "pass A\n", start("fire", unit="B1"), "B"),
        (COMBAT, start("fire"), ""),
        (COMBAT, start("fire", unit="B1,"), ""),
        (COMBAT, start("fire", unit="table"), ""),
        (COMBAT, start("check", unit="B1"), "B"),
        (COMBAT, start("pass", side="A"), "A"),
        (COMBAT, start("pass", side="B"), ""),
        (COMBAT, start("end"), ""),
        (COMBAT, start("turn"), ""),
        (COMBAT + "pass A\n", start("end"), "B"),
        (COMBAT, start("concede"), "AB"),
        (COMBAT, start("concede", side="B"), "B"),
        (COMBAT, start("concede", side="B", unit="A1"), ""),
        (COMBAT, start("concede", side="A", confirmed="yes"), ""),
        (COMBAT, start("set", unit="A1", hits="99"), ""),
        (COMBAT, start("dance", unit="A1"), ""),
        (COMBAT, ask.Start(Action("fire", {"unit": "A2"}, force=True)), ""),
        (COMBAT, start("fire", unit="A2", target="B1", shield="none"), ""),
        (COMBAT, start("fire", unit="A2", target="B1\x1b[2J"), ""),
        (SKIRMISH + "turn : 7 3\n", start("fire", unit="A2"), ""),
        (SKIRMISH + "turn : 7 3\n", start("phase", phase="movement"), ""),
        (SKIRMISH + "turn : 7 3\npass A\n", start("phase", phase="movement"), "B"),
        (SKIRMISH + "turn : 7 3\npass A\n", start("phase", phase="combat"), ""),
        (SKIRMISH + "turn : 7 3\nphase movement\n", start("engage", unit="A1", target="B1"), "A"),
        (SKIRMISH + "turn : 7 3\nphase movement\n", start("engage", unit="A1", target="B1", evade="no"), ""),
        (BOARD, start("place", unit="A1", to="5,5", face="e"), "A"),
        (BOARD, start("place", unit="B1", to="95,5", face="w"), ""),
        (BOARD, start("deploy", side="A"), "A"),
        (BOARD, start("deploy"), ""),
        (BOARD, start("turn"), ""),
        (ROOF_FIGHT, start("melee", unit="A1", target="B1"), "A"),
        (ROOF_FIGHT, start("melee", unit="A1", target="B1", push="none"), ""),
        (ROOF_FIGHT, start("melee", unit="A1", target="B1", pushes="no"), ""),
        (JACKS, start("first", side="A"), ""),
        (JACKS, start("turn"), ""),
        (JACKS, start("hazards", choice="second"), ""),
        (JACKS + "hazards first : 1 1 6 1\n", start("turn"), ""),
        (JACKS + "first A\n", start("turn"), "AB"),
        (ANVILS_TURN, start("turn"), "A"),
        (ANVILS_TURN, start("run", unit="B2"), ""),
        (ANVILS_TURN, start("attack", unit="B2", reach="melee"), "B"),
        (ANVILS_TURN, start("attack", unit="A2", reach="melee", target="B1"), "A"),
        (ANVILS_TURN, start("attack", unit="A2", reach="melee", target="B1", transfer="no"), ""),
        (COMBAT, ask.PlayLine("pass A"), ""),
        (COMBAT, ask.Edit("A1", "hits", "99"), ""),
        (COMBAT, ask.Amend(0), ""),
        (COMBAT, ask.PutIn(), ""),
        (COMBAT, ask.Reopen(Action("pass")), ""),
        (COMBAT, ask.Redo(), ""),
        (COMBAT, ask.UseAppDice(True), ""),
        (COMBAT + "pass A\n", ask.Undo(), "A"),
        (COMBAT + "pass A\nend\n", ask.Undo(), "B"),
        (COMBAT + "set A1 hits=3\n", ask.Undo(), ""),
        (SKIRMISH + "turn : 7 3\n", ask.Undo(), "B"),
        (SKIRMISH, ask.Undo(), ""),
    ],
)
def test_who_may_send_a_command(opened, script, command, sides):
    assert who_may(opened(script), command) == sides


def test_a_refusal_changes_nothing_and_a_watcher_is_no_side(opened):
    session = opened(COMBAT)
    for seat in ("B", "watch", "table", ""):
        with pytest.raises(PikeError):
            submit_for(session, seat, SHOT)
    assert session.view().revision == 0


def test_dice_cannot_be_brought_along(opened):
    session = opened(SKIRMISH)
    low = Rolled(session.view().under_way.question.dice, 1, (1,))
    assert who_may(session, ask.Start(Action("turn", rolls={"initiative.b": low}))) == ""


def test_each_side_rolls_its_own_initiative_and_cannot_take_back_the_others(opened):
    session = opened(SKIRMISH)
    assert (who_may(session, ask.RollForMe()), who_may(session, ask.Cancel())) == ("A", "")
    roll(session, "A", 7)
    assert who_may(session, ask.RollForMe()) == "B"
    assert {who_may(session, each) for each in (ask.Back(), ask.Cancel(), ask.AskAgain("initiative.a"))} == {"A"}
    submit_for(session, "A", ask.Back())
    assert session.view().under_way.question.owner == "A"


def test_the_other_side_answers_its_question_and_cannot_drop_the_action(opened):
    session = opened(SKIRMISH + "turn : 7 3\nphase movement\n")
    submit_for(session, "A", start("engage", unit="A1", target="B1"))
    roll(session, "A", 1)
    assert who_may(session, ask.Answer("no")) == "B"
    assert who_may(session, ask.Answer("no", force=True)) == ""
    assert who_may(session, ask.AnswerTogether({"unit": "A1", "target": "B2", "evade": "no"})) == ""
    assert who_may(session, ask.Back()) == who_may(session, ask.Cancel()) == "A"
    assert who_may(session, ask.Undo()) == who_may(session, start("concede")) == ""
    submit_for(session, "B", ask.Answer("yes"))
    assert who_may(session, ask.AskAgain("evade")) == "B"


def test_neither_side_can_push_for_both(opened):
    session = opened(ROOF_FIGHT)
    submit_for(session, "A", start("melee", unit="A1", target="B1"))
    assert who_may(session, ask.AskAgain("push")) == ""
    both = {"unit": "A1", "target": "B1", "pushes.a1": "yes", "pushes.b1": "no"}
    assert who_may(session, ask.AnswerTogether(both)) == ""


def test_a_square_is_answered_with_its_facing(opened):
    session = opened(FACE_TO_FACE + "phase movement\n")
    submit_for(session, "A", start("move", unit="A1"))
    submit_for(session, "A", ask.AnswerTogether({"unit": "A1", "to": "25,30", "face": "n"}))
    assert session.match.entries[-1].action.verb == "move"


def test_only_the_vehicles_side_drives_it(opened):
    script = f"ruleset pike\nscenario convoy\n{SIDES}turn : 7 3\nphase movement\n"
    first, second = opened(script), opened(script + "pass A\n")
    owner = first.match.state.units["V"].side
    assert who_may(first, start("drive", distance="5")) + who_may(second, start("drive")) == owner


def test_a_side_concedes_only_for_itself(opened):
    session = opened(COMBAT)
    send(session, start("concede"))
    assert who_may(session, ask.Answer("B")) == "B"
    send(session, ask.Cancel())
    submit_for(session, "B", start("concede", side="B"))
    assert who_may(session, ask.Answer("yes")) == who_may(session, ask.Cancel()) == "B"
    assert who_may(session, ask.AskAgain("side")) == who_may(session, ask.Back()) == ""
    submit_for(session, "B", ask.Answer("yes"))
    assert session.match.state.result.winner == "A"
    assert who_may(session, ask.Undo()) == "B"
    session.info.league = LeagueLink(league="club", season=1, rules=0, teams={}, pilots={})
    assert who_may(session, ask.Undo()) == ""


def test_either_side_may_say_no_to_ending_the_match(opened):
    session = opened(JACKS + "first A\n" + "turn\n" * 12 + "phase activation\n")
    submit_for(session, "B", start("turn"))
    assert session.view().under_way.question.kind == "confirm"
    assert who_may(session, ask.Answer("yes")) == who_may(session, ask.Cancel()) == "AB"


def test_a_free_strike_cannot_be_turned_into_a_shot(opened):
    session = opened(ANVILS_TURN)
    submit_for(session, "B", start("attack", unit="B1", reach="melee", target="A2"))
    for command in (ask.AskAgain("reach"), ask.AnswerTogether({"unit": "B1", "reach": "ranged"})):
        assert who_may(session, command) == ""
    while who_may(session, ask.Back()):
        submit_for(session, "B", ask.Back())
    assert session.info.draft.action.words["reach"] == "melee"


@pytest.mark.parametrize("word", ["charge", "extra"])
def test_a_free_strike_is_no_charge_and_cannot_be_bought(opened, word):
    session = opened(ANVILS_TURN)
    assert who_may(session, start("attack", unit="B1", reach="melee", **{word: "yes"})) == ""
    submit_for(session, "B", start("attack", unit="B1", reach="melee", target="A2"))
    assert word in [asked.key for asked in session.progress.trail]
    assert who_may(session, ask.AskAgain(word)) == ""


def test_phones_wait_for_an_amendment(opened):
    session = opened(COMBAT)
    send(session, ask.Amend(0))
    assert {who_may(session, each) for each in (ask.Cancel(), ask.Answer("initiative.a"), SHOT, ask.Undo())} == {""}


def test_typed_text_loses_its_control_codes(opened):
    session = opened(ANVILS_TURN)
    submit_for(session, "A", start("spell", unit="A1", target="A2"))
    submit_for(session, "A", ask.Answer("Iron\x1b Skin "))
    assert session.info.draft.action.words["name"] == "Iron Skin"


def test_a_person_rolls_a_bots_dice_and_undoes_through_its_go_but_does_not_play_it(opened):
    session = opened(BOARD + "deploy\n", bots={"B": "rookie"})
    roll(session, "A", 7)
    assert who_may(session, ask.RollForMe()) == "A"
    roll(session, "A", 3)
    submit_for(session, "A", start("option", unit="A1", option="hold"))
    submit_for(session, "A", start("pass", side="A"))
    assert who_may(session, start("option", unit="B1")) == who_may(session, start("option", unit="A2")) == ""
    BotClient(session).play_on()
    submit_for(session, "A", ask.Undo())
    assert session.match.entries[-1].action.words["unit"] == "A1"
    play_line(session, "set A1 hits=3")
    assert who_may(session, ask.Undo()) == ""


def taps(session, random):
    """Commands that a phone might send now, likeliest first."""
    view = session.view()
    found = []
    if view.under_way:
        question = view.under_way.question
        values = [option.value for option in question.open] or ["yes", question.default or "12"]
        found = [ask.RollForMe()] if question.kind == "roll" else [ask.Answer(value) for value in values]
        random.shuffle(found)
        found += [ask.Answer("none"), ask.Cancel()]
    offers = [each for unit in view.side_of for each in session.offers(unit) if each.offer.timely and not each.why_not]
    random.shuffle(offers)
    return found + [ask.Start(Action(each.offer.verb, each.offer.words)) for each in offers]


@pytest.mark.parametrize(
    "script", [CASTLE, CASTLE + "board 100x60\n", SPELLBOOK], ids=["at a table", "on the board", "arena"]
)
def test_two_phones_can_play_a_whole_match(opened, script):
    session, random = opened(script), Random(1)
    session.random.seed(1)
    while not session.match.state.result:
        revision = session.view().revision
        for side, command in ((side, command) for command in taps(session, random) for side in "AB"):
            with suppress(PikeError):
                submit_for(session, side, command)
                break
        assert revision < session.view().revision < 2000, "neither phone can go on"
    assert not [line for past in session.view().log for line in past.lines if "went early" in line.text]
