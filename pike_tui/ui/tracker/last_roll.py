"""The roll that was just entered. It needed no Enter, so the next key may still belong to it."""

from collections.abc import Callable

from pike_tui.common.errors import PikeError
from pike_tui.engine.dice import Rolled
from pike_tui.engine.notation.dice_boxes import DiceBoxes
from pike_tui.services.play import commands
from pike_tui.services.play.view import ActionView, MatchView
from pike_tui.ui.keys.showing import key_now


class LastRoll:
    def __init__(self, asked: ActionView, boxes: DiceBoxes, key: str, before: MatchView, after: MatchView) -> None:
        """`key` is the one that completed the roll."""
        assert boxes.rolled
        self.asked, self.rolled, self.revision = asked, boxes.rolled, after.revision
        self._ended_the_action = len(after.log) > len(before.log) and not before.amending
        self._amending = before.amending
        self._understood = boxes.understood
        total = boxes.as_total
        self.other_reading = total if total and total.pips != self.rolled.pips else None
        """The total that the same digits spell, such as 12 for a 1 and a 2."""
        self.can_be_total = bool(self.other_reading) and not boxes.faces_matter
        self._habits = set()
        if key != "enter" and not key.startswith("face:"):
            self._habits.add("enter")
        if boxes.spaced and key not in (" ", "enter"):
            self._habits.add(" ")

    @property
    def notice(self) -> str:
        if not self.other_reading:
            return self._understood
        faces = " + ".join(map(str, self.rolled.faces))
        remedy = f"press {key_now('!')}" if self.can_be_total else "backspace and give each die"
        return f"Took the dice {faces} = {self.rolled.pips}. If {self.other_reading.pips} was the total, {remedy}"

    def is_habit(self, key: str) -> bool:
        """Whether the key is an Enter or a space pressed from habit after the dice. Each is ignored only once."""
        if key not in self._habits:
            return False
        self._habits = self._habits - {key, " "}
        return True

    def take_back(self, send: Callable[[commands.Command], None]) -> None:
        """Have the roll asked for again."""
        if self._amending:
            send(commands.Answer(self.asked.question.key))
        elif self._ended_the_action:
            send(commands.Reopen(self.asked.action))
        else:
            send(commands.Back())

    def can_take_back(self, view: MatchView) -> bool:
        """An amendment offers its answers again only once it has all that it needs."""
        options = view.under_way.question.options if view.under_way else ()
        return not self._amending or any(option.value == self.asked.question.key for option in options)

    def total_instead(self, view: MatchView) -> Rolled:
        assert self.other_reading
        if not self.can_take_back(view):
            raise PikeError(f"Press esc and amend it again, with {self.other_reading.notation} for the total")
        return self.other_reading
