"""One roll, typed a key at a time. In the keys here, `>` is Enter and `<` is Backspace."""

from itertools import product

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.dice import dice
from pike_tui.engine.notation.dice_boxes import DiceBoxes


def typed(keys, roll, **options):
    boxes = DiceBoxes(dice(roll), **options)
    for key in keys:
        assert not boxes.rolled, "It was taken too soon"
        assert boxes.press({">": "enter", "<": "backspace"}.get(key, key))
    return boxes


@pytest.mark.parametrize(
    ("keys", "roll", "notation"),
    [
        ("34", "2d12", "3 4"),
        ("09", "2d10", "10 9"),
        ("115", "2d12", "11 5"),
        ("15", "2d12", "1 5"),
        ("1 2", "2d12", "1 2"),
        ("51>", "2d12", "5 1"),
        ("6>4", "2d6", "6 4"),
        ("6 + 4", "2d6", "6 4"),
        ("65<4", "3d6", None),
        ("65<43", "3d6", "6 4 3"),
        ("=10", "2d6", "=10"),
        ("4= 9", "2d6", "=9"),
        ("=2>", "2d12", "=2"),
        ("7>", "2d6", "=7"),
        ("10>", "2d6", "=10"),
        ("15>", "3d6", "=15"),
        ("17>", "3d6", "=17"),
        ("20>", "2d12", "=20"),
        ("1>5>3", "3d6", "1 5 3"),
        ("7<34", "2d6", "3 4"),
        ("112>", "3d12", "1 1 2"),
    ],
)
def test_what_keys_mean(keys, roll, notation):
    rolled = typed(keys, roll).rolled
    assert (rolled and rolled.notation) == notation


@pytest.mark.parametrize("roll", ["2d6", "3d6", "2d10", "3d10", "2d12", "3d12", "2d20"])
def test_no_total_is_taken_for_dice_without_a_word(roll):
    wanted = dice(roll)
    for total in range(wanted.count, wanted.count * wanted.sides + 1):
        boxes = typed(str(total), roll)
        if not boxes.rolled:
            boxes.press("enter")
        if not boxes.rolled:
            assert f"type ={total}" in boxes.understood
        elif boxes.rolled.pips != total:
            assert boxes.as_total.pips == total


@pytest.mark.parametrize("between", [" ", ">"])
def test_every_pair_of_d12s_can_be_typed_with_a_key_between(between):
    for first, second in product(range(1, 13), repeat=2):
        boxes = typed(f"{first}{between}{second}{'>' if second == 1 else ''}", "2d12")
        assert (boxes.rolled.faces, boxes.as_total) == ((first, second), None)


def test_a_wrong_die_loses_no_other():
    boxes = typed("51", "2d12")
    with pytest.raises(PikeError, match="A d12 has no 13"):
        boxes.press("3")
    boxes.press("3")
    assert boxes.rolled.faces == (5, 3)


@pytest.mark.parametrize("key", ["=", "7"])
def test_no_total_where_faces_matter(key):
    with pytest.raises(PikeError):
        typed(key, "2d6", faces_matter=True)
