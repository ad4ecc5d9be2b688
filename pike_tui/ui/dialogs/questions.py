"""Small questions that stop a screen: are you sure, type something, pick one or several, wait for a lock."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.style import Style
from textual.widgets import Button, Input, OptionList, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.storage.files import Busy, lock
from pike_tui.storage.waiting import WouldWait, without_waiting
from pike_tui.ui.page import show_error
from pike_tui.ui.text import key_hint

T = TypeVar("T")
_HINTED_KEYS = {"enter": "enter", "esc": "escape", "space": "space", "tab": "tab", "ctrl+l": "ctrl+l"}


def _clickable_hint(hint: str) -> Content:
    """In "enter picks, esc cancels", a click on either part presses its key."""
    parts = []
    for part in hint.split(", "):
        key = _HINTED_KEYS.get(part.partition(" ")[0])
        parts.append(Content(part).stylize(Style.from_meta({"hinted": key})) if key else Content(part))
    return Content(", ").join(parts)


class Dialog(ModalScreen[T | None], Generic[T]):
    """A box over the screen. Its answer is None if it is closed with Escape."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > Vertical {
        width: 70; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round $primary; background: $surface;
        border-title-style: bold; border-subtitle-color: $quiet;
    }
    Dialog Horizontal { height: 1; margin-top: 1; }
    Dialog Button { margin-right: 2; background: $panel; }
    Dialog.-narrow Button { min-width: 0; margin-right: 1; }
    Dialog.-narrow OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    /* However long the text, what answers it stays in view. */
    Dialog .answer { dock: bottom; height: auto; }
    Dialog .text { height: auto; max-height: 100%; }
    Dialog Input { margin-top: 1; background: $panel; }
    Dialog OptionList { height: auto; max-height: 70vh; background: $surface; }
    Dialog .error { color: $error; }
    """
    BINDINGS = [Binding("escape", "dismiss", "Cancel")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-usual")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def frame(self, hint: str = "esc cancels") -> Vertical:
        box = Vertical()
        box.border_title, box.border_subtitle = Content(self._title), _clickable_hint(hint)
        return box

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("hinted"):
            # Sent from here, the key would stop at this screen before its bindings were tried.
            self.app.call_next(self.app.simulate_key, key)


class Waiting(Dialog[bool]):
    """Answers True once the lock on `path` is free."""

    def __init__(self, path: Path) -> None:
        super().__init__("Waiting")
        self._path = path

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Static("Another copy of pike is saving. This goes on by itself when that has finished.")

    def on_mount(self) -> None:
        self.set_interval(0.1, self._try_lock)

    def _try_lock(self) -> None:
        try:
            lock(self._path, "").release()
        except Busy:
            return
        except PikeError:
            pass  # The job will meet the same error, and show it.
        if self.is_active:
            self.dismiss(True)


def when_unlocked(app: App[Any], job: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
    """The way for a screen to do anything that locks a league. Any error is shown as a notice.

    `job` runs at once. If it meets a held lock, `Waiting` is shown and `job` then runs again from its start, so what
    it does before locking must be safe to repeat. `otherwise` runs if it fails or the wait is cancelled.
    """

    def waited(free: bool | None) -> None:
        if free:
            when_unlocked(app, job, otherwise)
        else:
            otherwise()

    try:
        with without_waiting():
            job()
    except WouldWait as held:
        app.push_screen(Waiting(held.path), waited)
    except PikeError as error:
        show_error(app, error)
        otherwise()


class Sure(Dialog[bool]):
    """Only `y` or a click agrees, so that a doubled Enter cannot."""

    AUTO_FOCUS = "VerticalScroll"
    HINT = "esc cancels"
    BINDINGS = [Binding("y", "dismiss(True)", "Yes"), Binding("n", "dismiss", "No")]

    def __init__(self, title: str, question: str, yes: str = "Yes") -> None:
        super().__init__(title)
        self._question, self._yes = question, yes

    def compose_question(self) -> ComposeResult:
        yield VerticalScroll(Static(Content(self._question)), classes="text")

    def compose(self) -> ComposeResult:
        with self.frame(self.HINT):
            yield from self.compose_question()
            with Vertical(classes="answer"), Horizontal():
                yield Button(key_hint("n", "Cancel"), compact=True, action="screen.dismiss")
                yield Button(key_hint("y", self._yes), compact=True, action="screen.dismiss(True)")


def sure_to_replace(*paths: Path) -> Sure:
    question = f"{listed(map(str, paths))} {'is' if len(paths) == 1 else 'are'} already there."
    return Sure("Replace it?", question, "Replace")


class Ask(Dialog[T]):
    """Ask for one line of text. `accept` turns it into the answer, or raises an error that is shown in place."""

    def __init__(self, title: str, prompt: str, accept: Callable[[str], T], value: str = "") -> None:
        super().__init__(title)
        self._prompt, self._accept, self._value = prompt, accept, value

    def compose(self) -> ComposeResult:
        with self.frame("enter accepts, esc cancels"):
            yield Static(Content(self._prompt))
            with Vertical(classes="answer"):
                yield Input(self._value, compact=True, select_on_focus=False)
                yield Static(classes="error")

    def on_mount(self) -> None:
        self.query_one(Input).select_all()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        when_unlocked(self.app, lambda: self._submit(event.value))

    def _submit(self, text: str) -> None:
        try:
            answer = self._accept(text)
        except PikeError as error:
            self.query_one(".error", Static).update(Content(str(error)))
        else:
            self.dismiss(answer)


class Pick(Dialog[T]):
    """Choose one of a list. The first ten are on the digit keys."""

    OPTION_KEYS = "1234567890"
    BINDINGS = [Binding(key, f"take({at})", show=False) for at, key in enumerate(OPTION_KEYS)]

    def __init__(self, title: str, options: Sequence[tuple[str | Content, T]], start: int = 0) -> None:
        super().__init__(title)
        self._options, self._start = options, start

    def compose(self) -> ComposeResult:
        keys = self.OPTION_KEYS.ljust(len(self._options))
        labels = [key_hint(key, label) for key, (label, _) in zip(keys, self._options, strict=False)]
        with self.frame("enter picks, esc cancels"):
            options = OptionList(*labels, compact=True)
            options.highlighted = self._start if labels else None
            yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_take(event.option_index)

    def action_take(self, index: int) -> None:
        if index < len(self._options):
            self.dismiss(self._options[index][1])


class PickMany(Dialog[list[T]], Generic[T]):
    """Choose any number of a list. Textual's SelectionList would show a mark by colour alone."""

    BINDINGS = [Binding("space", "mark", "Mark"), Binding("enter", "accept", "Accept", priority=True)]

    def __init__(self, title: str, options: Sequence[tuple[str | Content, T]], marked: Collection[T] = ()) -> None:
        super().__init__(title)
        self._options = options
        self._marked = [value in marked for _, value in options]

    def compose(self) -> ComposeResult:
        with self.frame("space marks, enter accepts, esc cancels"):
            yield OptionList(*map(self._label, range(len(self._options))), compact=True)
            with Horizontal():
                yield Button(key_hint("enter", "Accept"), compact=True, action="screen.accept")

    def _label(self, index: int) -> Content:
        return key_hint("[x]" if self._marked[index] else "[ ]", self._options[index][0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_mark()

    def action_mark(self) -> None:
        options = self.query_one(OptionList)
        if (index := options.highlighted) is not None:
            self._marked[index] = not self._marked[index]
            options.replace_option_prompt_at_index(index, self._label(index))

    def action_accept(self) -> None:
        self.dismiss([value for (_, value), marked in zip(self._options, self._marked, strict=True) if marked])
