"""A screen that reads each key itself, and draws itself afresh.

It is for grids in which a key's meaning depends on the cell. Textual's DataTable cannot be typed into.
"""

from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding

from pike_tui.ui.keys.keymap import key_name
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.clickable import ClickableLines

T = TypeVar("T")


class KeyedPage(Page[T], Generic[T]):
    AUTO_FOCUS = ""

    def press(self, key: str) -> bool:
        """Handle a key or a click before the bindings see it. Returns whether it was used."""
        raise NotImplementedError

    def is_typed(self, character: str) -> bool:
        """Whether the character would now be typed as text or as an answer. If so, keys.toml does not apply to it."""
        return False

    def redraw(self) -> None:
        raise NotImplementedError

    def redraw_if_shown(self) -> None:
        """For a change that no key made, such as a phone's. That may come while the page is covered, or is closing."""
        if self.app.is_running and self.is_current:
            self.redraw()

    async def handle(self, key: str) -> bool:
        """`key` is a usual key, a click's target or an action's name. Returns whether it was used."""
        # Bindings are run here so that a click reaches them too, and so that the screen is drawn after them.
        bound = (b for b in Binding.make_bindings(self.BINDINGS) if key in (key_name(b.key), b.action))
        used = self.press(key)
        if not used and (binding := next(bound, None)):
            used = True
            await self.app.run_action(binding.action, self)
        # A key that does nothing else may still have cleared a notice.
        if self.is_active:
            self.redraw()
        return used

    def _meant(self, pressed: str) -> str:
        """The usual key that `pressed` stands for, or its action's name if that key would be typed. Empty if none."""
        usual = self.pike.keymap.usual(pressed, self.key_sections)
        if usual == pressed or (len(pressed) == 1 and self.is_typed(pressed)):
            return pressed
        if len(usual) == 1 and self.is_typed(usual):
            return next((b.action for b in Binding.make_bindings(self.BINDINGS) if key_name(b.key) == usual), "")
        return usual

    async def on_key(self, event: events.Key) -> None:
        key = self._meant(event.character if event.is_printable and event.character else event.key)
        if key and await self.handle(key):
            event.stop()
            event.prevent_default()

    async def on_clickable_lines_pressed(self, event: ClickableLines.Pressed) -> None:
        if not await self.handle(event.target) and event.target == "?":
            await self.app.run_action("help")

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()
