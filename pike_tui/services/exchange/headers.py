"""Which of a sheet's columns are the wanted ones, by their titles."""

import re
from collections.abc import Container, Mapping, Sequence

from pike_tui.services.exchange.workbooks import MOST_COLUMNS

Headers = Mapping[str, Sequence[str]]
"""Each wanted column, and the titles that mean it, best match first, in lower case without spaces.

The first is the team, and the second its member. A column whose name ends with `?` may be left out.
"""
Columns = dict[str, list[int]]
"""Where each wanted column is."""

_NUMBER_WORDS = (
    ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
    ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
)
_NUMBERS = {word: number for words in _NUMBER_WORDS for number, word in enumerate(words, 1)}
_NUMBER = re.compile(rf"(?:\bno\b\W*|\bnumber\W*)?(?:([0-9]+)(?:(?:st|nd|rd|th)\b)?|\b({'|'.join(_NUMBERS)})\b)")


def needed(headers: Headers, found: Container[str] = ()) -> list[str]:
    return [column for column in headers if column not in found and not column.endswith("?")]


def member_columns(titles: Sequence[object], headers: Headers) -> list[Columns]:
    """The columns of each member in a row. A sign-up form has a whole team in one: Pilot 1, Style 1, Pilot 2..."""
    team, member, *_ = headers
    texts = {at: str(title)[:100].casefold() for at, title in enumerate(titles[:MOST_COLUMNS]) if title}
    single = _columns(texts, headers)
    if team not in single:
        return [single]
    several = [columns for columns in _numbered(texts, headers) if member in columns]
    complete = [columns for columns in several if not needed(headers, {team, *columns})]
    if len(complete) > 1 or (complete and needed(headers, single)):
        shared = {column: places for column, places in single.items() if column.endswith("?")}
        return [shared | columns | {team: single[team]} for columns in several]
    # The same titles over and over: Pilot, Style, Pilot, Style.
    repeats = len(single.get(member, ()))
    own = {column: places for column, places in single.items() if column != team and len(places) == repeats}
    if repeats > 1 and not needed(headers, {team, *own}):
        return [
            single | {column: [at] for column, at in zip(own, places, strict=True)}
            for places in zip(*own.values(), strict=True)
        ]
    return [single]


def _numbered(texts: dict[int, str], headers: Headers) -> list[Columns]:
    by_number: dict[int, dict[int, str]] = {}
    for at, text in texts.items():
        if found := _NUMBER.search(text):
            number = int(found[1]) if found[1] else _NUMBERS[found[2]]
            by_number.setdefault(number, {})[at] = text[: found.start()] + text[found.end() :]
    return [_columns(by_number[number], headers) for number in sorted(by_number)]


def _columns(texts: dict[int, str], headers: Headers) -> Columns:
    """Each wanted column by its best matching title. Notes in brackets are no part of a title."""
    places: dict[str, list[int]] = {}
    for at, text in texts.items():
        places.setdefault(re.sub(r"\([^()]*\)|['’]s\b|[\W_]", "", text).removesuffix("s"), []).append(at)
    best = {column: next((name for name in names if name in places), None) for column, names in headers.items()}
    return {column: places[name] for column, name in best.items() if name}
