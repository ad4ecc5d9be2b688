"""Users' text: names, numbers and near misses."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from pike_tui.common.errors import PikeError

NAME_LIMIT = 60

# Colour codes, and direction overrides, which would reorder the text around a name.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u202a-\u202e\u2066-\u2069\ufeff\u200b]")
_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def on_one_line(text: str) -> str:
    """As safe as `printable`, but it keeps the spacing, which matters in a piece of a sentence."""
    return _BREAKS.sub(" ", _INVISIBLE.sub("", text))


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def limited(text: str, what: str, limit: int) -> str:
    """One printable line, which may be empty."""
    line = printable(text)
    if len(line) > limit:
        raise PikeError(f"{what} can have at most {limit} characters, and this one has {len(line)}")
    return line


def clean_name(text: str, what: str = "A name") -> str:
    name = limited(text, what, NAME_LIMIT)
    if not name:
        raise PikeError(f"{what} cannot be empty")
    return name


def whole_number(text: str, what: str, low: int = 0, high: int = 999) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        raise PikeError(f"{what} must be a whole number from {low} to {high}, not {quoted(text)}")
    return int(text)


def read_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise PikeError(f"{quoted(text)} is not a date. Type it like {date.today()}") from error


def yes_or_no(text: str, what: str) -> bool:
    word = text.strip().lower()
    if word not in ("yes", "no", "y", "n", "true", "false"):
        raise PikeError(f"{what} must be yes or no, not {quoted(text)}")
    return word in ("yes", "y", "true")


def quoted(text: str) -> str:
    shown = printable(text)
    return f'"{shown[:NAME_LIMIT]}…"' if len(shown) > NAME_LIMIT else f'"{shown}"'


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def joined(*parts: str) -> str:
    """The parts that are not empty, with commas between them."""
    return ", ".join(filter(None, parts))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is no `what`, and offer the nearest one, or all of them."""
    names = {name.casefold(): name for name in known}
    message = f"There is no {what} {quoted(word)}."
    if near := difflib.get_close_matches(word.casefold()[:NAME_LIMIT], names, n=1):
        return f"{message} Did you mean {names[near[0]]}?"
    return f"{message} Choose from {listed(names.values(), 'or')}." if 0 < len(names) <= 30 else message


def one_of(word: str, what: str, known: Iterable[str]) -> str:
    """The spelling in `known` of a word typed in any letter case."""
    names = {name.casefold(): name for name in known}
    if word.strip().casefold() not in names:
        raise PikeError(unknown(what, word, names.values()))
    return names[word.strip().casefold()]
