"""Dice as a player types them at the table: as few keys as can be read in only one way."""

import re
from collections.abc import Callable
from typing import TypeVar

from pike_tui.engine.dice import Dice, Rolled, take_roll
from pike_tui.engine.errors import PikeError
from pike_tui.engine.text import counted

T = TypeVar("T")


def is_complete(text: str, wanted: Dice) -> bool:
    """Whether one die's number can grow no longer, so that it needs no Enter."""
    if wanted.count > 1 or not re.fullmatch("[0-9]+", text):
        return False
    return int(text) == 0 or int(text) * 10 > wanted.sides


def read_typed(text: str, wanted: Dice, *, faces_matter: bool = False) -> Rolled | None:
    """The roll that `text` gives, or None while more dice are to come.

    A number that is a face is always one die. Any other may be the total or several faces run
    together, and is refused if it could be both.
    """
    words = re.sub(r"=\s+", "=", text).replace(",", " ").replace("+", " ").split()
    if len(words) == 1 and words[0].isdecimal() and wanted.count > 1 and not _maybe(wanted.face, words[0]):
        return _only_reading(words[0], wanted, faces_matter)
    if not words or (len(words) < wanted.count and not words[0].startswith("=")):
        for word in words:
            wanted.face(word)
        return None
    rolled = take_roll(words, wanted, faces_matter=faces_matter)
    if words:
        raise PikeError(f"Too many numbers: this roll is {counted(wanted.count, 'die', 'dice')}")
    return rolled


def _only_reading(digits: str, wanted: Dice, faces_matter: bool) -> Rolled:
    readings = [wanted.showing(faces) for faces in _splits(digits, wanted, wanted.count)]
    if not faces_matter and (total := _maybe(wanted.totalling, digits)):
        readings.append(total)
    if not readings:
        raise PikeError(f"{digits} cannot be rolled on {wanted}")
    if len({tuple(sorted(reading.faces)) if faces_matter else reading.pips for reading in readings}) > 1:
        raise PikeError(f"{digits} can be read two ways: type {readings[0].notation} or {readings[-1].notation}")
    return readings[0]


def _splits(digits: str, wanted: Dice, count: int) -> list[tuple[int, ...]]:
    if not count or not count <= len(digits) <= 2 * count:
        return [] if digits or count else [()]
    heads = {digits[:1]} if digits[0] == "0" else {digits[:1], digits[:2]}
    return [
        (face, *rest)
        for head in sorted(heads)
        if (face := _maybe(wanted.face, head))
        for rest in _splits(digits[len(head) :], wanted, count - 1)
    ]


def _maybe(read: Callable[[str], T], word: str) -> T | None:
    try:
        return read(word)
    except PikeError:
        return None
