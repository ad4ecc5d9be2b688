"""What every screen shares."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

from textual.app import App
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pike_tui.common.encodings import NotUnicode, reading_as
from pike_tui.common.errors import PikeError
from pike_tui.common.text import printable
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.services.user_data import UserData
from pike_tui.storage.preferences import Preferences
from pike_tui.ui.keys.keymap import Keymap, help_binding, with_ids

if TYPE_CHECKING:
    from pike_tui.league.model import League, Result
    from pike_tui.services.play.session import MatchSession

T = TypeVar("T")
A = TypeVar("A")
WATCH_EVERY = 1.0
"""Seconds between looks at a league's file."""


def show_error(app: App[Any], error: PikeError) -> None:
    app.notify(str(error), severity="error", markup=False, timeout=10)


class Command(NamedTuple):
    """An entry in the command palette, or in a menu."""

    title: str
    help: str
    run: Callable[[], Any]


class PageHost(Protocol):
    """What a page may ask of the app. A page opens through this any screen whose import would make a circle."""

    user_data: UserData
    preferences: Preferences
    keymap: Keymap
    keys_file: Path

    def remember(self, change: Callable[[Preferences], object]) -> None: ...
    def open_tracker(self, session: "MatchSession") -> None: ...
    def open_replay(self, match: Match) -> None: ...
    def open_league(self, league: "League") -> None: ...
    def open_result_form(self, league: "League", result: "Result") -> None: ...
    def open_reference(self, rules: BaseRules | None = None) -> None: ...
    def open_doctor(self, wanted: Path | None = None) -> None: ...


class Page(Screen[T], Generic[T]):
    """A full screen. Its bindings appear under `?`, after `ABOUT`, and in the command palette."""

    ABOUT: ClassVar[str] = ""
    KEYS: ClassVar[str] = ""
    """The section of keys.toml that changes its keys."""
    BINDINGS = [help_binding()]

    def __init_subclass__(cls, **options: Any) -> None:
        if "BINDINGS" in vars(cls):
            cls.BINDINGS = with_ids(cls.KEYS, cls.BINDINGS)
        super().__init_subclass__(**options)

    @property
    def key_sections(self) -> tuple[str, ...]:
        return (self.KEYS,)

    @property
    def pike(self) -> PageHost:
        return cast("PageHost", self.app)

    def show_title(self, title: str, about: str = "") -> None:
        """Fill the `.title-bar`. Textual's Header centres its text, and mounts three more widgets."""
        # A screen that is closing has lost its bar, and its worker may run a moment longer.
        for bar in self.query(".title-bar").results(Static):
            bar.update(Content.assemble((title, "bold"), "   ", (about, "$quiet")))

    def more_keys(self) -> list[tuple[str, str]]:
        """Keys for the help that are not bindings, each with what it does."""
        return []

    def marks(self) -> list[tuple[str, str]]:
        """Symbols on the screen, each with a few words, for the top of the help."""
        return []

    def glossary(self) -> dict[str, list[tuple[str, str]]]:
        """Words on the screen with their meanings, under headings, for after the keys in the help."""
        return {}

    def more_commands(self) -> list[Command]:
        """Entries for the command palette that are not bindings."""
        return []

    def ask(self, screen: Screen[A | None], then: Callable[[A], object]) -> None:
        """Open a dialog or screen, and give its answer to `then` unless it is None. Any error is shown as a notice."""
        app = self.app

        def answered(answer: A | None) -> None:
            # An answer can arrive while the app is closing, when this page has lost its widgets.
            if answer is not None and app.is_running:
                with self.showing_errors():
                    then(answer)

        app.push_screen(screen, answered)

    def open_match(self, match_id: str) -> bool:
        """Show a saved match in the tracker, or else a notice of why it cannot be opened. Returns whether it opened."""
        with self.showing_errors():
            self.pike.open_tracker(self.pike.user_data.open_match(match_id))
            return True
        return False

    def replay_match(self, match_id: str) -> None:
        with self.showing_errors():
            self.pike.open_replay(self.pike.user_data.read_match(match_id))

    def telling_of_encodings(self) -> AbstractContextManager[None]:
        """Show a notice of how each file that is not Unicode was read. The block may be on any thread."""

        def tell(read: NotUnicode) -> None:
            said = f"{replace(read, source=printable(Path(read.source).name))} If that is wrong, save it as UTF-8."
            self.notify(said, severity="warning", markup=False, timeout=20)

        return reading_as(None, tell)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show any error for players as a notice, and carry on."""
        try:
            yield
        except PikeError as error:
            show_error(self.app, error)
