"""What a page is sent, and that its buttons are enough to play with."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

from pike_tui import games
from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled
from pike_tui.services.play import commands, forecasts
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.permissions import submit_for, why_not
from pike_tui.services.play.scripts import play_script
from pike_tui.services.play.session import begin
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.web.phone_view import phone_view
from pike_tui.web.phone_view.text import advice
from tests.bouts import BEASTS
from tests.sessions import play_line, send
from tests.ui.tracking import COMBAT, SKIRMISH
from tests.web.boards import MOVING
from tests.web.tapping import MATCHES, detail, options, something_to_send


@pytest.fixture
def opened(tmp_path):
    return lambda script, **info: begin(UserData(tmp_path).matches, play_script(script).match, MatchInfo(**info))


def words(text):
    return "".join(run for run, _ in text)


def labelled(buttons, start):
    return next(button for button in buttons if words(button.label).startswith(start))


def tap(session, side, *labels):
    for label in labels:
        view = phone_view(session, side)
        buttons = [*options(view), *view.answering.earlier] if view.answering else view.menu.actions
        submit_for(session, side, labelled(buttons, label).command)


def test_a_shot_shows_its_odds_and_its_sum_to_all_and_its_pad_to_the_shooter(opened):
    session = opened(COMBAT)
    tap(session, "A", "Fire")
    # d12 + Targeting 3 + Acc 1 + short 2 + heavy 1 reaches 12 on a 5 or more: 8 faces of 12.
    assert ("hit", "67%") in labelled(options(phone_view(session, "A")), "B1").odds
    tap(session, "A", "B1", "Short")
    own, other, watcher = (phone_view(session, seat) for seat in ("A", "B", "watch"))
    assert str(own.answering.pad.dice) == "d12"
    assert words(own.question.sum) == "d12 + Targeting 3 + Acc 1 + short 2 + heavy 1 against hit score 12"
    for view in (other, watcher):
        assert view.question == own.question
        assert words(view.headline) == "Waiting for Iron Wolves"
        assert not (view.answering or view.menu or view.undo or view.ways_out)


def test_late_odds_keep_their_place_and_come_for_the_asking(opened, monkeypatch):
    monkeypatch.setattr(forecasts, "AT_ONCE", 10)
    session = opened(COMBAT)
    tap(session, "A", "Fire")
    view = phone_view(session, "A")
    assert labelled(options(view), "B1").odds == [("hit", "…")]
    while view.odds_pending:
        view = detail(session, "A", what="odds")
    assert ("hit", "67%") in labelled(options(view), "B1").odds


def test_a_barred_action_has_its_reason_and_no_command(opened):
    melee = labelled(phone_view(opened(COMBAT), "A").menu.barred, "Melee")
    assert (melee.command, words(melee.why_not)) == (None, "not engaged")


def test_only_its_own_side_is_offered_the_undo_of_a_shot(opened):
    session = opened(COMBAT + "fire A1 B1 short : 9 3 4\n")
    assert words(phone_view(session, "A").undo.detail) == "A1 fires smg at B1"
    assert phone_view(session, "B").undo is None
    assert "3+4 = 7" in " ".join(words(line.text) for line in phone_view(session, "B").story)


def test_the_next_unit_is_chosen_after_a_shot_and_the_shooter_after_its_undo(opened):
    session = opened(COMBAT + "fire A1 B1 short : 9 3 4\nfire A3 B1 short : 1\n")
    assert phone_view(session, "A").menu.unit == "A4"
    submit_for(session, "A", commands.Undo())
    submit_for(session, "A", commands.Undo())
    assert phone_view(session, "A").menu.unit == "A1"


def test_a_roll_that_can_be_boosted_has_the_odds_both_ways(opened):
    session = opened(BEASTS + "first A\nturn\nset A2 pool=3\n")
    session.submit(commands.PlayLine("attack A2 B2 pow=16 reach=melee"), session.view().revision)
    view = phone_view(session, "A")
    # MAT 6 against DEF 12 needs a 6: 26 of 36 on two dice, and 206 of 216 on three.
    hits = [(words(line.when), dict(line.figures)["hit"]) for line in view.question.odds]
    assert hits == [("", "72%"), ("with boost attack", "95%")]
    assert not view.answering.pad.total
    tap(session, "A", "Boost attack")
    assert str(phone_view(session, "A").answering.pad.dice) == "3d6"


def test_an_amendment_at_the_laptop_leaves_a_phone_nothing_to_tap(opened):
    session = opened(COMBAT + "fire A1 B1 short : 9 3 4\n")
    session.submit(commands.Amend(len(session.match.entries) - 1), session.view().revision)
    view = phone_view(session, "A")
    assert "laptop" in words(view.headline)
    assert not (view.question or view.answering or view.menu or view.undo)


def test_a_grid_and_a_spiral_have_every_box_at_a_place_of_its_own(opened):
    session = opened(BEASTS)
    grid, spiral = (detail(session, "watch", what="sheet", unit=unit)["sheet"] for unit in ("A2", "B2"))
    for sheet, count in ((grid, 32), (spiral, 7 + 10 + 8)):
        assert len({(box.x, box.y) for box in sheet.boxes if not box.mark.isdecimal()}) == count
    assert grid.in_words[:2] == ["Column 1: 4 of 4 boxes left", "Column 2: 6 of 6 boxes left"]
    assert spiral.key[0] == "Mind (1 and 2): 7 of 7"


def test_a_square_shows_its_path_and_changes_nothing(opened):
    session = opened(MOVING)
    before = session.view()
    square = detail(session, "A", what="square", unit="A1", x=5, y=6)
    assert square.trace.cells == ((5, 5), (5, 6))
    assert square.button.command.action.words["to"] == "25,30"
    far = detail(session, "A", what="square", unit="A1", x=19, y=11).button
    assert far.why_not and not far.command
    assert session.view() is before


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"what": "file"},
        {"what": "sheet", "unit": "Z9"},
        {"what": "unit", "unit": "B1"},
        {"what": "square", "unit": "A1", "x": "one", "y": 0},
        {"what": "square", "unit": "A1", "x": -1, "y": 0},
        {"what": "square", "unit": "A1", "x": 0, "y": 12},
        {"what": "square", "unit": "A1", "x": 0, "y": 0, "facing": "up"},
    ],
)
def test_a_query_that_makes_no_sense_is_refused(opened, query):
    with pytest.raises(PikeError):
        detail(opened(MOVING), "A", **query)


def test_the_whole_log_is_there_for_the_asking(opened):
    session = opened(SKIRMISH)
    for hits in range(1, 31):
        play_line(session, f"set A1 hits={hits}")
    whole, recent = detail(session, "watch", what="log"), phone_view(session, "watch").log
    assert len(recent) < len(whole) == len(session.match.entries)
    assert whole[-len(recent) :] == recent


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("They may choose to hold or sprint (o), or go on", "They may choose to hold or sprint, or go on"),
        ("That waits for Movement. Press n to finish this go", "That waits for Movement"),
        ("It would waste a shot. Press f to fire anyway", "It would waste a shot"),
        ("That is for Combat. Press n to finish Movement first", "That is for Combat"),
        ("Critical: a gun is lost", "Critical: a gun is lost"),
    ],
)
def test_a_phone_is_not_told_to_press_keys(opened, said, shown):
    assert words(advice(said, opened(SKIRMISH).view())) == shown


def texts_in(path):
    """Every string but the docstrings, with each gap of an f-string filled."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            skipped.update(node.values)
            yield "".join(part.value if isinstance(part, ast.Constant) else "GAP" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in skipped:
            yield node.value


def test_no_game_names_a_key_in_a_way_that_would_reach_a_phone(opened):
    names_a_key = re.compile(r"\b[Pp]ress\b|\([a-z]\)|[:.] [b-z] [a-z]+s\b")
    # Lessons and the reference are shown only at the laptop.
    paths = [
        path for path in Path(games.__file__).parent.rglob("*.py") if not {"learning", "reference"} & {*path.parts}
    ]
    texts = [text for path in paths for text in texts_in(path) if names_a_key.search(text)]
    view = opened(SKIRMISH).view()
    assert texts
    assert [text for text in texts if names_a_key.search(words(advice(text, view)))] == []


@pytest.mark.parametrize(("boxes", "usual"), [(17, "No"), (5, "Yes")])
def test_a_transfer_is_the_usual_answer_when_the_damage_would_end_the_warlock(opened, boxes, usual):
    session = opened(BEASTS.replace("boxes=17", f"boxes={boxes}") + "first A\nturn\nphase activation\n")
    send(session, commands.Edit("B1", "pool", "2"))
    # 5 + 5 + POW 16 is 11 over ARM 15.
    send(session, commands.Start(Action("attack", {"unit": "A2", "target": "B1", "pow": "16", "reach": "melee"})))
    for faces in ((5, 6), (5, 5)):
        submit_for(session, "A", commands.Answer(Rolled(session.view().under_way.question.dice, sum(faces), faces)))
    assert [words(button.label) for button in options(phone_view(session, "B")) if button.usual] == [usual]


@pytest.mark.parametrize("third", ["", "side C Cats chan woo woo sigourney arnie\n"])
def test_conceding_is_for_ones_own_side_and_is_confirmed(opened, third):
    session = opened(SKIRMISH + third + ("turn : 7 3 1\n" if third else "turn : 7 3\n"))
    submit_for(session, "B", labelled(phone_view(session, "B").menu.others, "Concede").command)
    assert [words(button.label) for button in options(phone_view(session, "B"))] == ["Yes", "No"]
    assert not phone_view(session, "A").answering
    assert not session.match.state.sides["B"].conceded
    tap(session, "B", "Yes")
    assert session.match.state.sides["B"].conceded


def test_an_action_under_more_says_why_it_is_barred_before_it_is_tapped(opened):
    menu = phone_view(opened(BEASTS + "first A\nturn\nphase activation\n"), "A").menu
    assert not [button for button in menu.others if button.command.action.verb == "stand"]
    assert words(labelled(menu.others_barred, "Stand").why_not).endswith(" is standing")


def test_a_unit_that_stood_still_in_its_go_may_evade(opened):
    session = opened(SKIRMISH + "turn : 7 3\nphase movement\npass A\n")
    tap(session, "B", "Engage", "A1")
    if session.view().under_way.question.kind == "roll":
        submit_for(session, "B", commands.Answer(Rolled(session.view().under_way.question.dice, 1, (1,))))
    assert words(labelled(options(phone_view(session, "A")), "Yes").detail) == "only if it has not moved this turn"


@pytest.mark.parametrize("name", MATCHES)
def test_a_whole_match_can_be_played_from_the_buttons_alone(opened, name):
    script, bots = MATCHES[name]
    session, random = opened(script, bots=bots), Random(1)
    session.random.seed(1)
    for _ in range(2000):
        if bots:
            BotClient(session).play_on()
        if session.view().result:
            break
        sent = [(side, command) for side in "AB" if (command := something_to_send(session, side, random))]
        assert sent, f"no phone can go on after {session.match.entries[-1].title}"
        side, command = random.choice(sent)
        assert why_not(session, side, command) == ""
        try:
            submit_for(session, side, command)
        except PikeError:
            submit_for(session, side, phone_view(session, side).ways_out[-1].command)
    view = phone_view(session, "watch")
    assert view.over
    assert words(view.headline).startswith(("Victory for", "A draw"))
