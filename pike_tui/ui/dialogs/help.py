"""Help for the screen in view: what it is for, and its keys."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from inspect import cleandoc
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pike_tui.common.text import printable
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.keys.keymap import PLAIN, help_binding
from pike_tui.ui.keys.showing import with_keys_now
from pike_tui.ui.page import Page

_TEXTUALS_OWN = {binding.action for binding in Binding.make_bindings(Screen.BINDINGS)}


class Shortcut(NamedTuple):
    keys: str
    title: str
    about: str = ""
    action: str = ""


def _shortcuts(bindings: Iterable[Binding], page: Page[Any]) -> list[Shortcut]:
    """A shortcut for each action, with all of that action's keys."""
    by_action: dict[str, list[Binding]] = {}
    for binding in bindings:
        if binding.description and not binding.system and binding.action not in _TEXTUALS_OWN:
            by_action.setdefault(binding.action, []).append(binding)

    def keys(same: list[Binding]) -> str:
        shown = (b.key if b.key.startswith("ctrl+") else page.app.get_key_display(b) for b in same)
        return " ".join(dict.fromkeys(shown))

    return [Shortcut(keys(same), same[0].description, same[0].tooltip, action) for action, same in by_action.items()]


def page_shortcuts(page: Page[Any]) -> list[Shortcut]:
    """The page's own keys that work now. Help comes last."""
    active = (found.binding for found in page.active_bindings.values() if found.node is page)
    return sorted(_shortcuts(active, page), key=lambda shortcut: shortcut.action == "app.help")


def app_shortcuts(page: Page[Any]) -> list[Shortcut]:
    bindings = Binding.make_bindings(page.app.BINDINGS)
    return _shortcuts((b.with_key(key) for b in bindings for key in page.pike.keymap.now(b.key)), page)


def _more_keys(page: Page[Any]) -> list[Shortcut]:
    now = partial(page.pike.keymap.now, sections=page.key_sections)
    return [
        Shortcut(" ".join(key for usual in keys.split() for key in now(usual)), does) for keys, does in page.more_keys()
    ]


def _stand_ins(page: Page[Any]) -> list[Shortcut]:
    """The keys that the player has added for the arrows, Enter and the like."""
    given = ((usual, page.pike.keymap.now(usual)[1:]) for usual in sorted(PLAIN))
    return [Shortcut(" ".join(keys), f"The same as {usual}") for usual, keys in given if keys]


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help > Vertical { width: 96; }
    Help VerticalScroll { height: auto; max-height: 100%; padding-right: 1; }
    Help VerticalScroll > Horizontal { height: auto; margin-top: 0; }
    Help Grid { grid-size: 2; grid-gutter: 0 2; grid-rows: auto; height: auto; margin-top: 1; }
    Help.-narrow Grid { grid-size: 1; }
    Help .heading { margin-top: 1; color: $primary; text-style: bold; }
    Help .keys { max-width: 40%; color: $accent; text-style: bold; }
    Help .title { max-width: 35%; }
    Help .about { color: $quiet; }
    Help .does { width: 1fr; }
    Help.-narrow .title { max-width: 60%; }
    Help.-narrow .about { display: none; }
    """
    BINDINGS = [replace(help_binding(), action="dismiss"), Binding("q,enter", "dismiss", "Close")]

    def __init__(self, page: Page[Any]) -> None:
        super().__init__("Help")
        self._about = "\n\n".join(" ".join(part.split()) for part in cleandoc(with_keys_now(page.ABOUT)).split("\n\n"))
        self._marks = page.marks()
        self._sections = {
            "On this screen": [*_more_keys(page), *page_shortcuts(page)],
            **{heading: [Shortcut(*entry) for entry in entries] for heading, entries in page.glossary().items()},
            "Everywhere": [*app_shortcuts(page), *_stand_ins(page)],
        }
        self._keys_file = printable(str(page.pike.keys_file))

    def compose(self) -> ComposeResult:
        width = 2 + max(len(shortcut.keys) for section in self._sections.values() for shortcut in section)
        titles = 2 + max(len(shortcut.title) for s in self._sections.values() for shortcut in s if shortcut.about)
        with self.frame("↑↓ scroll, esc closes"), VerticalScroll():
            yield Static(Content(self._about))
            if self._marks:
                widest = max(len(mark) for mark, _ in self._marks)
                cells = (
                    Content.assemble((mark.ljust(widest), "bold $accent"), " ", text) for mark, text in self._marks
                )
                yield Grid(*map(Static, cells))
            for heading, section in self._sections.items():
                yield Static(heading, classes="heading")
                for keys, title, about, _ in section:
                    label = Static(Content(keys), classes="keys")
                    label.styles.width = width
                    name = Static(Content(title), classes="title" if about else "does")
                    if about:
                        name.styles.width = titles
                    yield Horizontal(label, name, *([Static(Content(about), classes="does about")] if about else []))
            yield Static("Changing keys", classes="heading")
            yield Static(Content(f"The command pike keys lists their names. Your own go in {self._keys_file}"))
