"""Keeping a key that was meant for one question from answering the next, when a phone gets in first."""

from time import monotonic

from pike_tui.ui.tracker.answering import Answering

TOO_SOON = 0.3
"""Seconds. A key that comes sooner than this after a phone's tap was chosen before its result could be read."""
_ONLY_LOOK = ("up", "down", "left", "right", "tab", "pageup", "pagedown", "f1", "f4", "?", "@")
_DROPPED = "A phone got in first, so what you were typing is dropped. Press enter to go on"
_JUST_NOW = "A phone has just played, so that key was not taken"


class Overtaken:
    def __init__(self) -> None:
        self.notice = ""
        """While this is set, every key is turned away, since it may be the rest of an answer to the old question."""
        self._when = float("-inf")
        self._takes_several_keys = False

    def note(self, left: Answering | None) -> None:
        """A phone has changed the match. `left` is the question that the keyboard was on, if that has now gone."""
        several = bool(left and left.question.kind in ("roll", "text"))
        self._takes_several_keys = several or (self._just_now and self._takes_several_keys)
        self._when = monotonic()
        if left and left.begun:
            self.notice = _DROPPED

    @property
    def _just_now(self) -> bool:
        return monotonic() - self._when < TOO_SOON

    def stops(self, key: str) -> bool:
        return bool(self.notice) or (self._just_now and key.removeprefix("shift+") not in _ONLY_LOOK)

    def turn_away(self, key: str) -> str:
        """For a key that `stops` is true of. Returns the notice to show."""
        if self.notice:
            if key in ("enter", "escape"):
                self.notice, self._when = "", float("-inf")
        elif self._takes_several_keys and (key.isdecimal() or key == "=" or key.startswith("face:")):
            self.notice = _DROPPED
        else:
            return _JUST_NOW
        return self.notice
