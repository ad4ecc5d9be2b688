"""The key that now works, for whatever is being drawn or said."""

import re

from textual._context import active_message_pump
from textual.dom import NoScreen

from pike_tui.ui.keys.keymap import Keymap

_NAMED = re.compile(r"(?<=[Pp]ress )\S(?!\w)|(?<=\()[a-z](?=\))")


def keys_now(usual: str, section: str = "") -> list[str]:
    """The keys that now do a usual key's work: in `section`, or else on the screen that is handling a message."""
    node = active_message_pump.get(None)
    keymap: Keymap | None = getattr(node.app, "keymap", None) if node else None
    if not (keymap and keymap.sections):
        return [usual]
    try:
        sections = [section] if section else getattr(getattr(node, "screen", None), "key_sections", ())
    except NoScreen:
        sections = ()
    return keymap.now(usual, sections)


def key_now(usual: str, section: str = "") -> str:
    keys = keys_now(usual, section)
    return usual if usual in keys else keys[0]


def short_key(usual: str) -> str:
    """For a bar or a menu, where ctrl+s is ^s."""
    return key_now(usual).replace("ctrl+", "^")


def with_keys_now(message: str) -> str:
    """Put the player's own key wherever a message says "press m" or "(m)". The rules know only the usual keys."""
    return _NAMED.sub(lambda named: key_now(named[0]), message)
