"""Dice, and what they showed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from operator import sub
from random import Random

from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, quoted

MOST_DICE = 20
MOST_SIDES = 100


class Dice(Struct, frozen=True, array_like=True):
    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"

    def times(self, count: int) -> "Dice":
        return Dice(self.count * count, self.sides, self.plus * count)

    def showing(self, faces: Sequence[int]) -> "Rolled":
        return Rolled(self, sum(faces), tuple(faces))

    def roll(self, random: Random) -> "Rolled":
        return self.showing([random.randint(1, self.sides) for _ in range(self.count)])

    def face(self, word: str) -> int:
        """One die as typed. A d10's ten is printed as 0."""
        if not re.fullmatch("[0-9]{1,4}", word):
            raise PikeError(f"{quoted(word)} is not a number on a d{self.sides}")
        face = 10 if self.sides == 10 and int(word) == 0 else int(word)
        if not 1 <= face <= self.sides:
            raise PikeError(f"A d{self.sides} has no {word}")
        return face

    def totalling(self, word: str) -> "Rolled":
        """The whole roll from the sum of its faces."""
        low, high = self.count, self.count * self.sides
        if not re.fullmatch("[0-9]{1,6}", word) or not low <= int(word) <= high:
            raise PikeError(f"{Dice(self.count, self.sides)} totals {low} to {high}, not {quoted(word)}")
        return self.showing([int(word)]) if self.count == 1 else Rolled(self, int(word))


class Rolled(Struct, frozen=True, array_like=True):
    """A roll's outcome. `faces` is empty when only their sum was given."""

    dice: Dice
    pips: int
    faces: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return max(0, self.pips + self.dice.plus)

    def __str__(self) -> str:
        if len(self.faces) < 2 and not self.dice.plus:
            return f"{self.dice} {self.total}"
        shown = "+".join(map(str, self.faces or [self.pips]))
        return f"{self.dice} {shown}{f'{self.dice.plus:+}' if self.dice.plus else ''} = {self.total}"

    @property
    def notation(self) -> str:
        return " ".join(map(str, self.faces)) or f"={self.pips}"


@cache
def dice(text: str) -> Dice:
    """Dice from `d12`, `3d6` or `2d6+1`."""
    found = re.fullmatch(r"([0-9]{0,4})d([0-9]{1,4})([+-][0-9]{1,3})?", text.lower().replace(" ", ""))
    if not found:
        raise PikeError(f"{quoted(text)} is not a dice roll such as d12, 3d6 or 2d6+1")
    result = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not (1 <= result.count <= MOST_DICE and 2 <= result.sides <= MOST_SIDES):
        raise PikeError(f"A roll has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, not {quoted(text)}")
    return result


def take_roll(words: list[str], wanted: Dice, *, faces_matter: bool = False) -> Rolled:
    """Take one roll off the front of `words`: a number for each die, or `=13` for their sum."""
    if words and words[0].startswith("="):
        if faces_matter and wanted.count > 1:
            raise PikeError("The faces matter in this roll, so give each die")
        return wanted.totalling(words.pop(0)[1:])
    faces = [wanted.face(word) for word in words[: wanted.count]]
    if len(faces) < wanted.count:
        raise PikeError(f"Too few dice: {counted(wanted.count - len(faces), 'more is', 'more are')} needed")
    del words[: wanted.count]
    return wanted.showing(faces)


@cache
def outcomes(wanted: Dice, *, faces_matter: bool = False) -> tuple[tuple[Rolled, int], ...]:
    """Every distinct outcome, with the number of ways to roll it."""
    faces = range(1, wanted.sides + 1)
    if faces_matter or wanted.count == 1:
        return tuple(
            (wanted.showing(hand), factorial(wanted.count) // prod(map(factorial, Counter(hand).values())))
            for hand in combinations_with_replacement(faces, wanted.count)
        )
    # With one more die, a total's ways are the sum of those of the `sides` totals below it.
    ways = [1]
    gap = [0] * wanted.sides
    for _ in range(wanted.count):
        ways = list(accumulate(map(sub, ways + gap, gap + ways)))[:-1]
    return tuple((Rolled(wanted, pips), count) for pips, count in enumerate(ways, wanted.count))


def percentile(rolled: Rolled, worth: Callable[[int], int]) -> int:
    """The share of rolls that are worth less, with half of those worth the same, so that fair dice average 50."""
    own = worth(rolled.total)
    worse = sum(ways for other, ways in outcomes(rolled.dice) if worth(other.total) < own)
    equal = sum(ways for other, ways in outcomes(rolled.dice) if worth(other.total) == own)
    return round(Fraction(100 * worse + 50 * equal, rolled.dice.sides**rolled.dice.count))
