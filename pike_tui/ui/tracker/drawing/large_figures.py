"""Numbers in block figures of any size. Textual's Digits is three rows high, too small to read across a table."""

from functools import lru_cache
from itertools import zip_longest

_FONT = """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
"""
_ROWS = [row.split() for row in _FONT.strip().splitlines()]
_BLOCKS = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def figure_width(digits: int, scale: int) -> int:
    return (4 * digits - 1) * scale if scale else digits


def figure_height(scale: int) -> int:
    return (5 * scale + 1) // 2 if scale else 1


@lru_cache(maxsize=256)
def large(number: int, scale: int) -> tuple[str, ...]:
    """Each dot of the font is `scale` cells wide and `scale` half-cells high. A scale of 0 is ordinary text."""
    if not scale:
        return (str(number),)
    dots = [".".join(row[int(digit)] for digit in str(number)) for row in _ROWS]
    scaled = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    pairs = zip_longest(scaled[::2], scaled[1::2], fillvalue="." * len(scaled[0]))
    return tuple("".join(_BLOCKS[a + b] for a, b in zip(upper, lower, strict=True)) for upper, lower in pairs)
