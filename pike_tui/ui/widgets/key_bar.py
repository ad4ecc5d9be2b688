"""A screen's keys, on its bottom line. Textual's Footer mounts a widget for each, which doubles a screen's cost."""

from textual import events
from textual.content import Content
from textual.widget import Widget

from pike_tui.ui.text import spread
from pike_tui.ui.widgets.clickable import button


class KeyBar(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }"

    _note = ""

    def say(self, note: str) -> None:
        """Show a few words after the keys."""
        self._note = note
        self.refresh()

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh(), immediate=True)

    def render(self) -> Content:
        """Help is always at the right. Keys that do not fit are dropped from the end, but Esc is dropped last."""
        keys: dict[str, Content] = {}
        way_out = None
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled:
                label = binding.description[:1].lower() + binding.description[1:]
                keys.setdefault(binding.action, button(binding.key, label, self.app.get_key_display(binding)))
                if binding.key == "escape":
                    way_out = keys[binding.action]
        right, shown = keys.pop("app.help", Content()), list(keys.values())
        while (left := Content("  ").join(shown)).cell_length + right.cell_length + 2 > self.size.width and shown:
            shown.pop(-2 if len(shown) > 1 and shown[-1] is way_out else -1)
        if self._note:
            left += Content.styled(f"    {self._note}", "$quiet")
        return spread(left, right, self.size.width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self.app.simulate_key(key)
