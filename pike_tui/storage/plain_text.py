"""A saved file may have come from anyone, so its text is made fit for a terminal as it is read."""

import re
from typing import Any, TypeVar, cast

import msgspec

from pike_tui.common.text import on_one_line

T = TypeVar("T")

# How JSON in UTF-8 writes control codes, line separators and direction overrides.
_SIGNS = (rb"\\[bfnrtu]", rb"\x7f", rb"\xc2[\x80-\x9f]", rb"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])")


def plain_text(stored: T) -> T:
    """The same data, with every key and text on one line. Most files have nothing to change, and are not walked."""
    encoded = msgspec.json.encode(stored)
    return cast("T", _cleaned(stored)) if any(re.search(sign, encoded) for sign in _SIGNS) else stored


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return on_one_line(value)
    if isinstance(value, list):
        return [_cleaned(inner) for inner in value]
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(inner) for key, inner in value.items()}
    return value
