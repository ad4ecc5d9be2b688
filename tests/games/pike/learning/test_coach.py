from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from pike_tui.common.wrapping import line_slices
from pike_tui.engine.match import Match
from pike_tui.games.bots import BotAction, play_out
from pike_tui.games.catalogue import first_rules, game_called
from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.games.pike.learning.advice import advise
from pike_tui.games.pike.learning.coach import Coach
from pike_tui.games.pike.learning.first_game import first_game
from pike_tui.games.pike.learning.lessons import LESSONS, Moment, hit_roll, options
from pike_tui.games.pike.rules.on_board.moving import the_board
from pike_tui.games.pike.rules.sequence import finish_go
from pike_tui.services.play.scripts import export_script, play_file
from tests.scripts import Scene

GAME = game_called("pike")
RULES = first_rules("pike")


class Obedient(Rookie):
    """Does what the coach says. Advice that the rules refuse raises an error."""

    def next_action(self, match):
        advice = advise(the_board(match.rules, match.state))
        return BotAction(advice.action if advice else finish_go(match.rules, match.state))


def played(seed, pupil=Obedient):
    match = Match(GAME, *first_game(RULES))
    play_out(match, {"A": pupil("A"), "B": Rookie("B")}, Random(seed))
    return match


def lessons_of(finished):
    """After each action, from one coach who watches the whole match."""
    match = Match(GAME, finished.rules, finished.start)
    coach = Coach(match)
    lessons = [coach.lesson()]
    for revision in finished.revisions:
        match.revise(revision)
        lessons.append(coach.lesson())
    return lessons


@pytest.fixture(scope="module")
def matches():
    return [played(seed) for seed in range(20)]


def test_following_the_coach_usually_wins(matches):
    assert sum(match.state.result.winner == "A" for match in matches) >= 14


def test_most_games_teach_each_of_the_main_rules(matches):
    told = Counter(title for match in matches for title in {lesson.title for lesson in lessons_of(match) if lesson})
    titles = ["Initiative", "Moving", "Facing and turning", "Sight", "Range", "Walls", "Ammunition", "Stations"]
    titles += ["Criticals", "Bravery", "Close combat", "Roofs", "Victory"]
    assert [title for title in titles if told[title] < 14] == []


def test_every_lesson_fits_two_lines_of_a_small_terminal(matches):
    lessons = {
        options(RULES),
        hit_roll(RULES),
        *(lesson for match in matches for lesson in lessons_of(match) if lesson),
    }
    texts = [" " + matches[0].spell(lesson.text).replace("`", "") for lesson in lessons]
    assert [text for text in texts if len(list(line_slices(text, 80, 1, fill=True))) > 2] == []


@pytest.mark.parametrize("pupil", [Obedient, Rookie])
def test_undoing_and_resuming_give_the_lesson_that_was_given_there(pupil):
    match = played(3, pupil)
    coach = Coach(match)
    for lesson in reversed(lessons_of(match)):
        assert coach.lesson() == Coach(match).lesson() == lesson
        match.undo()


def test_an_export_of_it_plays_again(matches, tmp_path):
    export_script(matches[0], tmp_path / "first.pike")
    assert play_file(tmp_path / "first.pike").match.state.units == matches[0].state.units


def test_a_lesson_has_the_rulesets_numbers_and_owns_up_to_house_values():
    lesson = hit_roll(replace(RULES, shooting=replace(RULES.shooting, hits_on=14)))
    assert "14 or more hits" in lesson.text
    assert lesson.origin == options(RULES).origin == "house"


def test_the_pupil_closes_in_while_the_last_enemy_is_in_a_station():
    rules, start = first_game(RULES)
    units = start.units | {"B2": replace(start.units["B2"], at=(12, 9), in_station=True)}
    del units["B1"]
    state = replace(start, units=units, turn=1, phase="movement", order=("A", "B"), go="A")
    advice = advise(the_board(rules, state), "A2")
    assert (advice.unit, advice.action.verb) == ("A2", "move")
    assert advice.square.x > start.units["A2"].at[0]


def test_the_warning_against_shooting_into_a_fight_names_the_enemy_that_is_in_it():
    rules, start = first_game(RULES)
    match = Match(GAME, rules, start)
    places = ["set A1 at=45,0 facing=e", "set B1 at=60,0", "set A2 at=55,15", "set B2 at=60,15"]
    state = Scene(match).play(*places, "turn : 7 3", "engage A2 B2 : 1").state
    moment = Moment(the_board(rules, replace(state, phase="combat", go="A")), None, [])
    lessons = {lesson.title: lesson.text for tell in LESSONS if (lesson := tell(moment))}
    assert match.spell(lessons["Shooting into a fight"]).startswith("Do not shoot at Lump:")
