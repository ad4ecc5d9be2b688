"""A map's seed and a table's size, as players type them."""

import re
from random import randint

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted, whole_number
from pike_tui.games.pike.ruleset.scenarios import LARGEST, SMALLEST


def new_seed() -> int:
    """Short enough to read out across a table."""
    return randint(1, 9999)


def read_seed(text: str) -> int:
    return whole_number(text, "The seed", 0, 999_999_999)


def read_table_size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d+) *(?:[x×*, ]|by) *(\d+) *(?:cm)?", text.strip().lower())):
        raise PikeError(f"Give the table's size in cm, as in 150x90, not {quoted(text)}")
    across, down = (whole_number(side, "Each side of the table, in cm,", SMALLEST, LARGEST) for side in found.groups())
    return across, down
