"""Dice as a player types them at the table: as few keys as can be read in only one way."""

import re
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.engine.dice import Dice, Rolled, take_roll

T = TypeVar("T")
Faces = tuple[int, ...]


def is_complete(text: str, wanted: Dice) -> bool:
    """Whether no further digit could follow in one die's number, so that it needs no Enter."""
    if wanted.count > 1 or not re.fullmatch("[0-9]+", text):
        return False
    return len(text) > 9 or int(text) == 0 or int(text) * 10 > wanted.sides


def typed_words(text: str) -> list[str]:
    """Each die, or `=` and a total, whatever stands between them."""
    return re.sub(r"=\s+", "=", text).replace(",", " ").replace("+", " ").split()


def read_typed(text: str, wanted: Dice, *, faces_matter: bool = False) -> Rolled | None:
    """The roll that `text` gives, or None while more dice are to come.

    A number that is a face is always one die. Any other may be the total or several faces run
    together, and is refused if it could be both.
    """
    words = typed_words(text)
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


def _hand(faces: Faces) -> Faces:
    return tuple(sorted(faces))


def _only_reading(digits: str, wanted: Dice, faces_matter: bool) -> Rolled:
    readings = [wanted.showing(faces) for faces in _splits(digits, wanted, _hand if faces_matter else sum)]
    if not faces_matter and (total := _maybe(wanted.totalling, digits)):
        readings.append(total)
    if not readings:
        raise PikeError(f"{digits} cannot be rolled on {wanted}")
    if len({_hand(reading.faces) if faces_matter else reading.pips for reading in readings}) > 1:
        raise PikeError(f"{digits} can be read two ways: type {readings[0].notation} or {readings[-1].notation}")
    return readings[0]


def _splits(digits: str, wanted: Dice, meaning: Callable[[Faces], object]) -> list[Faces]:
    """Ways to read the digits as one face for each die. Not all: just enough to show if their `meaning` differs."""
    reached: dict[int, dict[object, Faces]] = {0: {None: ()}}
    for _ in range(wanted.count):
        before, reached = reached, {}
        for at, ways in before.items():
            longest = 1 if digits.startswith("0", at) else 2
            for end in range(at + 1, min(len(digits), at + longest) + 1):
                if face := _maybe(wanted.face, digits[at:end]):
                    found = reached.setdefault(end, {})
                    for faces in islice(ways.values(), 2):
                        found.setdefault(meaning((*faces, face)), (*faces, face))
    return sorted(reached.get(len(digits), {}).values())


def _maybe(read: Callable[[str], T], word: str) -> T | None:
    try:
        return read(word)
    except PikeError:
        return None
