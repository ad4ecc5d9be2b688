"""What every screen shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from textual.binding import Binding
from textual.screen import Screen

from pike_tui.common.errors import PikeError

if TYPE_CHECKING:
    from pike_tui.ui.app import PikeApp

T = TypeVar("T")
A = TypeVar("A")


class Command(NamedTuple):
    """An entry in the command palette."""

    title: str
    help: str
    run: Callable[[], Any]


class Page(Screen[T], Generic[T]):
    """A full screen. Its bindings appear under `?`, after `ABOUT`, and in the command palette."""

    ABOUT: ClassVar[str] = ""
    BINDINGS = [Binding("question_mark,f1", "app.help", "Help", key_display="?")]

    @property
    def pike(self) -> "PikeApp":
        return cast("PikeApp", self.app)

    def more_keys(self) -> list[tuple[str, str]]:
        """Keys for the help that are not bindings, each with what it does."""
        return []

    def more_commands(self) -> list[Command]:
        """Entries for the command palette that are not bindings."""
        return []

    def ask(self, screen: Screen[A | None], then: Callable[[A], object]) -> None:
        """Go on only if there is an answer, and show any error as a notice."""

        def answered(answer: A | None) -> None:
            if answer is not None:
                with self.showing_errors():
                    then(answer)

        self.app.push_screen(screen, answered)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show any error for players as a notice, and carry on."""
        try:
            yield
        except PikeError as error:
            self.notify(str(error), severity="error", markup=False, timeout=10)
