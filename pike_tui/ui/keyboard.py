"""Making keys arrive from a terminal that uses the kitty keyboard protocol just as they do from any other."""

import re
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys

_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta")
_SILENT = {
    *(f"{hand}_{modifier}" for hand in ("left", "right") for modifier in _MODIFIERS),
    *("iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock"),
    *("print_screen", "pause", "menu", "lower_volume", "raise_volume", "mute_volume"),
}
_PLAIN = {
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "divide": ("slash", "/"),
    "multiply": ("asterisk", "*"),
    "subtract": ("minus", "-"),
    "add": ("plus", "+"),
    "equal": ("equals_sign", "="),
    "space": ("space", " "),
    # Shift is often still down after a capital.
    "shift+space": ("space", " "),
    "shift+backspace": ("backspace", "\x7f"),
    "shift+enter": ("enter", "\r"),
}
_REPORT = re.compile(
    r"\x1b\[(?P<key>\d*)[\d:]*(?:;(?P<held>\d*)(?::(?P<event>\d*))?(?P<text>;[\d:]*)?)?(?P<end>[u~A-S])"
)
_RELEASE = "3"
_textuals_keys = XTermParser._sequence_to_key_events


def _keys(self: XTermParser, sequence: str, alt: bool = False) -> Iterable[events.Key]:
    report = _REPORT.fullmatch(sequence)
    if report and report["event"] == _RELEASE:
        return [events.Key(Keys.Ignore, sequence)]
    if report and ":" in sequence:
        # Textual's parser crashes on an event type or an alternate key.
        sequence = f"\x1b[{report['key']};{report['held'] or 1}{report['text'] or ''}{report['end']}"
    return [_as_elsewhere(key) for key in _textuals_keys(self, sequence, alt)]


def _as_elsewhere(key: events.Key) -> events.Key:
    name = key.key.rpartition("+")[2]
    if name in _SILENT or name.startswith("media_"):
        return events.Key(Keys.Ignore, None)
    if key.key in _PLAIN:
        name, character = _PLAIN[key.key]
        return events.Key(name, key.character or character)
    return key


def read_keys_alike() -> None:
    """Textual has no hook between the terminal and its parser, so this wraps the parser."""
    XTermParser._sequence_to_key_events = _keys  # type: ignore[method-assign]
