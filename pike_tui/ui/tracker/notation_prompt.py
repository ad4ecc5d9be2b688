"""The `:` prompt: a line of notation being typed, and any pasted lines that wait behind it."""

from collections.abc import Callable

from pike_tui.ui.widgets.typing import Typing


class NotationPrompt:
    def __init__(self, play: Callable[[str], None], is_busy: Callable[[], bool]) -> None:
        self._play, self._is_busy = play, is_busy
        self.line: Typing | None = None
        """None while the prompt is closed."""
        self.waiting: list[str] = []
        self.set_aside: list[str] = []
        """Pasted lines that were left unplayed, which the up key brings back."""
        self.played = 0
        """How many lines the last key or paste played, comments and blank lines aside."""
        self._history: list[str] = []

    def press(self, line: Typing, key: str) -> None:
        """A line that fails raises `PikeError`, and stays in the prompt."""
        self.played = 0
        if key == "enter":
            self._play_from(line.text)
        elif key == "escape" or (key == "backspace" and not line.text):
            if self.waiting:
                self.set_aside, self.waiting = [line.text, *self.waiting], []
            self.line = None
        elif key == "up" and self.set_aside and not line.text:
            self.waiting, self.set_aside = self.set_aside, []
            self.resume()
        elif key == "up" and self._history:
            earlier = self._history[: self._history.index(line.text)] if line.text in self._history else self._history
            self.line = Typing((earlier or [line.text])[-1])
        else:
            line.press(key)

    def paste(self, text: str) -> None:
        """One line is put in the prompt. Several are played."""
        self.played = 0
        line = self.line = self.line or Typing()
        pasted = ["".join(c if c.isprintable() else " " for c in each) for each in text.strip().splitlines()]
        if len(pasted) < 2:
            line.insert("".join(pasted))
            return
        pasted[0] = line.text[: line.cursor] + pasted[0]
        pasted[-1] += line.text[line.cursor :]
        self.waiting = pasted[1:] + self.waiting
        self._play_from(pasted[0])

    def resume(self) -> None:
        """Offer the next pasted line, once the one before has had its questions answered."""
        if self.waiting and not self._is_busy():
            self.line = Typing(self.waiting.pop(0))

    def _play_from(self, text: str) -> None:
        while True:
            self.line = Typing(text)
            if text.strip() and not text.lstrip().startswith("#"):
                self._play(text)
                self._history.append(text)
                self.played += 1
            self.line = None
            if not self.waiting or self._is_busy():
                return
            text = self.waiting.pop(0)
