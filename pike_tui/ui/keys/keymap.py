"""Which keys stand in for the usual ones.

A usual key is one that pike comes with, as listed in usual.toml, and the code knows no others. A key is written as its
character if it has one, and otherwise as Textual names it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from textual.binding import Binding, BindingType
from textual.keys import REPLACED_KEYS, key_to_character

EVERYWHERE = "everywhere"
PLAIN = {
    *("up", "down", "left", "right", "pageup", "pagedown", "home", "end"),
    *("enter", "escape", "space", "tab", "shift+tab", "backspace", "delete"),
}
"""Textual's lists and fields read these keys directly. So a player can add keys for them, but not take them away."""


def key_name(key: str) -> str:
    """A key's character, if it has one."""
    character = key_to_character(REPLACED_KEYS.get(key, key))
    return character if character and character.isprintable() else key


def with_ids(section: str, bindings: Iterable[BindingType]) -> list[BindingType]:
    """Give each binding that has no id one for Textual's keymap: its section and its usual key."""
    return [
        replace(binding, id=binding.id or f"{section}.{key_name(binding.key)}")
        for binding in Binding.make_bindings(bindings)
    ]


def help_binding(*, priority: bool = False) -> Binding:
    """F4 comes before F1, which VS Code takes, because in a text field the key bar shows the first key after `?`."""
    return Binding("question_mark,f4,f1", "app.help", "Help", priority=priority, id=f"{EVERYWHERE}.?")


@dataclass(frozen=True)
class Keymap:
    sections: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """For each section with a change, all its usual keys, each with the keys that now do its work."""

    def _among(self, sections: Iterable[str]) -> dict[str, list[str]]:
        return {usual: now for name in (EVERYWHERE, *sections) for usual, now in self.sections.get(name, {}).items()}

    def now(self, usual: str, sections: Iterable[str] = ()) -> list[str]:
        """The keys that now do the work of a usual key."""
        return self._among(sections).get(usual, [usual])

    def usual(self, pressed: str, sections: Iterable[str] = ()) -> str:
        """The key that `pressed` stands in for. It is empty for a usual key that the player has replaced."""
        keys = self._among(sections)
        if pressed in keys.get(pressed, ()):
            return pressed
        return next((usual for usual, now in keys.items() if pressed in now), "" if pressed in keys else pressed)

    def for_textual(self) -> dict[str, str]:
        """By binding id. Textual moves whatever it maps to the end, so a section is mapped whole to keep its order."""
        return {
            f"{section}.{key_name(usual)}": ",".join("comma" if key == "," else key for key in now)
            for section, keys in self.sections.items()
            for usual, now in (keys | {key: [key] for key in PLAIN}).items()
        }
