"""When two spellings are one name."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from pike_tui.common.text import printable

T = TypeVar("T")

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′´`｀", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−﹘", "-")
    # The soft hyphen and the word joiner are never seen.
    | dict.fromkeys("\u00ad\u2060", "")
)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, character width, spacing, or the style of their quotes and dashes."""
    return printable(unicodedata.normalize("NFKC", name.translate(_PLAIN_MARKS))).casefold()


def same_name(first: str, second: str) -> bool:
    return name_key(first) == name_key(second)


def clashes(name: str, other: str, *, kept: bool) -> bool:
    """Whether `other` rules a name out. One that is `kept` from an older save may stay beside another spelling."""
    return name.casefold() == other.casefold() if kept else same_name(name, other)


def find_named(name: str, things: Iterable[T], name_of: Callable[[T], str]) -> T | None:
    """The thing of that name. Older saves can hold two spellings of one name, and then the exact spelling wins."""
    key, spelling = name_key(name), printable(name).casefold()
    found = [thing for thing in things if name_key(name_of(thing)) == key]
    exact = [thing for thing in found if name_of(thing).casefold() == spelling]
    return next(iter(exact or found), None)


# Unicode does not take these letters apart into a plain one and an accent. Apostrophes are seldom typed.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "'": ""}
)


@lru_cache(4096)
def plain_key(text: str) -> str:
    """Like `name_key`, with no accents. For searching and sorting."""
    apart = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in apart if not unicodedata.combining(letter)).translate(_PLAIN_LETTERS)
