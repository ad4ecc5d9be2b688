"""One rule calling another, and the words of a question."""

from fractions import Fraction

import pytest

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers, find_options, perform
from pike_tui.engine.dice import Dice
from pike_tui.engine.events import Changed, Deed
from pike_tui.engine.odds.calculator import OddsCalculator, all_at_once
from pike_tui.engine.referee import number, switch
from pike_tui.engine.steps import Choice, Option, Roll, call, do

D6 = Dice(1, 6)


def shoot(target, *, needs=6):
    rolled = yield from Roll("hit", D6, "A1", "To hit")
    if rolled.total >= needs:
        yield Deed("hit", "A1", target)


@pytest.mark.parametrize("run", [call, do])
def test_a_called_rule_gets_its_keyword_arguments(run):
    def rule():
        yield from run(shoot, "B1", needs=3)

    progress = perform(rule(), Action("shoot", rolls={"hit.a1": D6.showing([3])}), Answers())
    assert progress.events == [Deed("hit", "A1", "B1")]


@pytest.mark.parametrize("run", [call, do])
def test_the_odds_tell_calls_apart_by_their_keyword_arguments(run):
    def rule():
        yield from run(shoot, "B1", needs=3)
        yield from run(shoot, "B1", needs=5)

    calculator = OddsCalculator({}, lambda deed: [deed.to])
    assert all_at_once(calculator.weigh(rule))["B1"] == Fraction(4, 6) + Fraction(2, 6)
    assert all_at_once(calculator.weigh(rule, [D6.showing([3])]))["B1"] == 1 + Fraction(2, 6)


@pytest.mark.parametrize(("noun", "said"), [("", "lose"), ("gun", "gun")])
def test_a_wrong_answer_is_refused_in_the_questions_own_word(noun, said):
    with pytest.raises(Refused, match=f'There is no {said} called "bow"'):
        find_options(Choice("lose", "Which?", (Option("smg", "SMG"),), noun=noun), "bow")


def test_a_settings_key_is_not_the_field_that_it_changes():
    count = number("A", "points-due", "Points due", 0, "Team", to="owed")
    flag = switch("A1", "roof", "On a roof", False, "Condition", to="upstairs")
    assert (count.key, count.changes("2")) == ("points-due", [Changed("A", {"owed": 2})])
    assert (flag.key, flag.changes("yes")) == ("roof", [Changed("A1", {"upstairs": True})])
