"""Dice as they are typed, and weighed."""

from fractions import Fraction

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.dice import dice, take_roll
from pike_tui.engine.events import Deed
from pike_tui.engine.notation.typed_dice import is_complete, read_typed
from pike_tui.engine.odds.calculator import OddsCalculator, all_at_once, percent
from pike_tui.engine.steps import Roll


@pytest.mark.parametrize(
    ("text", "roll", "total"),
    [
        ("0", "d10", 10),
        ("12", "d12", 12),
        ("3 4", "2d6", 7),
        ("3+4", "2d6", 7),
        ("3,4", "2d6+1", 8),
        ("34", "2d6", 7),
        ("7", "2d6", 7),
        ("= 4", "2d6", 4),
        ("1212", "2d12", 24),
        ("100", "2d10", 20),
        ("4", "2d6", None),
        ("12", "2d12", None),
        ("", "d6", None),
    ],
)
def test_typed_dice(text, roll, total):
    rolled = read_typed(text, dice(roll))
    assert (rolled and rolled.total) == total


@pytest.mark.parametrize(
    ("text", "roll", "message"),
    [
        ("13", "d12", "A d12 has no 13"),
        ("0", "d12", "A d12 has no 0"),
        ("11", "2d6", "type 1 1 or =11"),
        ("77", "2d6", "cannot be rolled"),
        ("=13", "2d6", "totals 2 to 12"),
        ("1 2 3", "2d6", "Too many"),
        ("x", "3d6", "not a number"),
        ("²", "d6", "not a number"),
    ],
)
def test_wrong_dice(text, roll, message):
    with pytest.raises(PikeError, match=message):
        read_typed(text, dice(roll))


@pytest.mark.parametrize(
    ("text", "roll", "complete"),
    [
        ("1", "d6", True),
        ("1", "d10", False),
        ("0", "d10", True),
        ("2", "d12", True),
        ("11", "d12", True),
        ("6", "2d6", False),
    ],
)
def test_a_die_that_can_grow_no_longer_needs_no_enter(text, roll, complete):
    assert is_complete(text, dice(roll)) == complete


def test_a_total_will_not_do_where_faces_matter():
    assert read_typed("11", dice("2d6"), faces_matter=True).faces == (1, 1)
    with pytest.raises(PikeError, match="faces matter"):
        take_roll(["=7"], dice("2d6"), faces_matter=True)


def test_odds_of_a_roll_whose_faces_matter():
    def rule():
        rolled = yield from Roll("attack", dice("3d6"), "A1", "Attack", faces_matter=True)
        yield Deed("hit", "A1", "B1", len(set(rolled.faces)))

    chances = all_at_once(OddsCalculator({}, lambda deed: [deed.amount]).weigh(rule))
    assert chances == {1: Fraction(6, 216), 2: Fraction(90, 216), 3: Fraction(6 * 5 * 4, 216)}


def test_percent_calls_nothing_certain_unless_it_is():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 665, 999, 1000)] == ["0%", "<1%", "67%", ">99%", "100%"]
