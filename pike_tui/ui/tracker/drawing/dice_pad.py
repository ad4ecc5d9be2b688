"""Drawing a roll's boxes, and the pad that fills them by mouse."""

from textual.content import Content

from pike_tui.engine.notation.dice_boxes import DIGITS, DiceBoxes
from pike_tui.ui.widgets.clickable import clickable, flow, window

_MOST_BOXES = 9
_MOST_FACES = 12
"""A bigger die is entered by its digits, since its faces would not fit on one row."""


def draw_boxes(boxes: DiceBoxes) -> Content:
    dice = boxes.dice
    if boxes.totalling:
        return Content.styled("total ", "bold") + _box(boxes.digits, dice.count * dice.sides, is_open=True)
    at = len(boxes.faces)
    numbers = [*map(str, boxes.faces), boxes.digits, *[""] * dice.count]
    shown = window(dice.count, at, _MOST_BOXES)
    drawn = Content().join(_box(numbers[die], dice.sides, is_open=die == at) for die in shown)
    if len(shown) < dice.count:
        return drawn + Content.styled(f" die {at + 1} of {dice.count}", "$quiet")
    return drawn


def _box(number: str, most: int, *, is_open: bool) -> Content:
    width = len(str(most))
    if is_open:
        return Content.assemble(("[", "$accent"), (number.ljust(width, "_"), "bold on $panel"), ("]", "$accent"))
    return Content.assemble(("[", "$quiet"), (number.rjust(width), "bold"), ("]", "$quiet"))


def draw_dice_pad(boxes: DiceBoxes, width: int) -> list[Content]:
    if boxes.totalling or boxes.dice.sides > _MOST_FACES:
        keys = _digit_keys()
    else:
        keys = [_key(str(face), f"face:{face}") for face in range(1, boxes.dice.sides + 1)]
    return flow([*keys, Content.styled(f" {_advice(boxes)}", "$quiet")], width, gap=1, indent=3)


def draw_number_pad(width: int) -> list[Content]:
    return flow(_digit_keys(), width, gap=1, indent=3)


def _digit_keys() -> list[Content]:
    return [*(_key(digit, digit) for digit in (*DIGITS[1:], "0")), _key("enter", "enter")]


def _key(label: str, target: str) -> Content:
    return clickable(Content.styled(f" {label} ", "bold $accent on $panel"), target)


def _advice(boxes: DiceBoxes) -> str:
    """What to type next."""
    if boxes.digits:
        return f"enter if it is just {boxes.digits}"
    if boxes.totalling:
        return "the dice added up"
    if boxes.faces:
        return f"{boxes.dice.count - len(boxes.faces)} more to type"
    return "a box a die, no enter"
