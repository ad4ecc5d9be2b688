"""Turning key presses into the answer to one question."""

from collections.abc import Callable

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.dice import Rolled
from pike_tui.engine.events import literal
from pike_tui.engine.notation.dice_boxes import SEPARATORS, DiceBoxes
from pike_tui.engine.steps import NONE, Option, picked
from pike_tui.services.play import commands
from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.view import ActionView, QuestionView
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.tracker.choosing_units import letter_key
from pike_tui.ui.widgets.typing import Typing


def unit_number(unit: str, key: str) -> str:
    """What to type to choose a unit within its side: its key, or its two digits if it comes after the tenth."""
    return key or unit[1:]


class Answering:
    """What has been typed or highlighted so far. Keys that answer may raise `PikeError`."""

    def __init__(
        self,
        under_way: ActionView,
        send: Callable[[commands.Command], None],
        forecast: Callable[[dict[str, str]], Forecast],
    ) -> None:
        self.under_way, self.action, self.question = under_way, under_way.action, under_way.question
        self._send, self._forecast = send, forecast
        self.typing = Typing()
        self.app_rolls = False
        """The match is on the board, with the app's dice. No dice pad is drawn, but real dice can still be typed."""
        self.refused: str | Rolled | None = None
        """The answer that was just refused, if `!` can overrule the refusal."""
        self.boxes = self._empty_boxes()
        self._tens = ""
        """The last key, if it may be the first digit of a unit's number."""
        self.groups: dict[str, list[Option]] = {}
        self.folded: dict[str, list[Option]] = {}
        """Groups of options that are shown as one row until they are opened."""
        self.ticked: list[str] = []
        self.group, self.row = "", 0
        if self.question.kind == "choice":
            self._lay_out(self.question)

    def _lay_out(self, choice: QuestionView) -> None:
        forced = self.action.force and not choice.open
        for option in choice.options:
            if not option.hidden or forced:
                groups = self.folded if option.folded else self.groups
                groups.setdefault(option.group, []).append(option)
        if all(option.why_not for options in self.groups.values() for option in options):
            self._unfold()
        self.ticked = picked(choice.default or "") if choice.many else []
        listed = [option for options in self.groups.values() for option in options]
        # Start on the default, or else on what is open, and on the other side rather than the actor's own.
        own = self.action.words.get("unit", " ")[0]
        usual = choice.suggested or (None if choice.guess else choice.default)
        first = min(listed, key=lambda o: (o.value != usual, bool(o.why_not), o.group == own), default=None)
        if first:
            self.highlight(first.value)

    def highlight(self, value: str) -> None:
        """Go to that option, if it is listed."""
        for group, options in self.groups.items():
            for row, option in enumerate(options):
                if option.value == value:
                    self.group, self.row = group, row

    def _unfold(self) -> None:
        self.groups, self.folded = self.groups | self.folded, {}

    @property
    def shortcuts(self) -> dict[str, tuple[str, Option]]:
        """By key, the answers that state an outcome in place of rolling for it. Each comes with its question's key."""
        if self.action.rolls:
            return {}
        return {
            option.key: (asked.question.key, option)
            for asked in self.under_way.answers
            if asked.question.shortcuts and not asked.given
            for option in asked.question.open
            if option.value != asked.question.default
        }

    @property
    def begun(self) -> bool:
        """Whether part of an answer has been typed."""
        ticked = self.question.many and self.ticked != picked(self.question.default or "")
        return bool(self.typing.text or self._tens or ticked) or not self.boxes.empty

    @property
    def waits_for_app(self) -> bool:
        return self.app_rolls and self.question.kind == "roll" and self.boxes.empty

    @property
    def highlighted(self) -> Option | None:
        return self.groups[self.group][self.row] if self.groups else None

    def forecast(self, key: str = "", answer: str = "") -> Forecast:
        """The odds as things stand, or with one more answer."""
        return self._forecast({key: answer} if key else {})

    @property
    def tick_all_key(self) -> str:
        return "*" if any(option.key == "a" for option in self.question.options) else "a"

    def number(self, option: Option) -> str:
        """What to type to choose the option, if anything."""
        on_a_side = option.group and option.value.startswith(option.group)
        return unit_number(option.value, option.key) if on_a_side else option.key

    def answers_with(self, character: str) -> bool:
        """Whether the character means something to this question, and so is not a command."""
        question = self.question
        own = {"roll": ["=", *SEPARATORS], "choice": [option.key for option in question.options], "confirm": ["y", "n"]}
        earlier = [*self.shortcuts, *(asked.question.hotkey for asked in self.under_way.answers)]
        ticks_all = question.many and character == self.tick_all_key
        return question.kind == "text" or ticks_all or character in (*own[question.kind], *earlier)

    def press(self, key: str) -> bool:
        question, tens, self._tens = self.question, self._tens, ""
        if key == "escape":
            self._send(commands.Cancel())
        elif key == "backspace" and not self.typing.text and self.boxes.empty:
            self._send(commands.Back())
        elif key == "!" and self.refused is not None:
            self._send(commands.Answer(self.refused, force=True))
        elif question.kind == "roll":
            return self._roll(key) or self._change_earlier(key)
        elif question.kind == "choice":
            return self._two_digits(question, tens, key) or self._choose(question, key) or self._change_earlier(key)
        elif question.kind == "text":
            return self._type(question, key)
        elif key == "y":
            self._give("yes")
        elif key == "n":
            self._send(commands.Cancel())
        else:
            return self._change_earlier(key)
        return True

    def _give(self, answer: str | Rolled) -> None:
        self.refused = None
        try:
            self._send(commands.Answer(answer))
        except Refused as refusal:
            self.refused = None if refusal.firm else answer
            raise

    def _change_earlier(self, key: str) -> bool:
        """Go back to an earlier question of this action, if the key or click is that question's."""
        if key in self.shortcuts:
            question, option = self.shortcuts[key]
            self._send(commands.AskAgain(question))
            self._give(option.value)
            return True
        for earlier in reversed(self.under_way.answers):
            if key in (f"again:{earlier.question.key}", earlier.question.hotkey):
                self._send(commands.AskAgain(earlier.question.key))
                return True
        return False

    def _empty_boxes(self) -> DiceBoxes:
        return DiceBoxes(self.question.dice, faces_matter=self.question.faces_matter)

    def _roll(self, key: str) -> bool:
        try:
            if key.startswith("face:"):
                self.boxes.put(key.removeprefix("face:"))
            elif key == "enter" and self.waits_for_app:
                self._send(commands.RollForMe())
            elif not self.boxes.press(key):
                if key not in ("roll", " "):
                    return False
                self._send(commands.RollForMe())
        except PikeError as error:
            if isinstance(error, Refused):
                raise
            raise PikeError(literal(str(error))) from error
        if rolled := self.boxes.rolled:
            try:
                self._give(rolled)
            except PikeError:
                self.boxes = self._empty_boxes()
                raise
        return True

    def why_not(self, key: str) -> str:
        """What to say of a key that the question cannot use."""
        question = self.question
        allowed = [option for option in self.groups.get(self.group, []) if not option.why_not]
        keys = [number for option in allowed if (number := self.number(option))]
        if question.kind == "roll":
            wanted = f"Type your {question.dice}, or press space and the app rolls"
        elif question.kind == "text":
            wanted = "Type the answer, then enter"
        elif question.kind == "confirm":
            wanted = "Press y or n"
        elif 1 < len(keys) < 7:
            wanted = f"Press {', '.join(keys[:-1])} or {keys[-1]}"
        else:
            wanted = "Choose from the list"
        return f"{'Space' if key == ' ' else literal(key_now(key))} does not answer “{question.prompt}”. {wanted}"

    def _type(self, fact: QuestionView, key: str) -> bool:
        if key == " " and not self.typing.text:
            # Pressed from habit between the app's rolls, it would fill the field with blanks.
            return False
        if key != "enter":
            return key != "?" and self.typing.press(key)
        answer, self.typing = self.typing.text.strip() or fact.default, Typing()
        if answer:
            self._give(answer)
        return bool(answer)

    def _two_digits(self, choice: QuestionView, tens: str, key: str) -> bool:
        """In a side of more than ten, a digit that could begin a longer number only moves the highlight."""
        options = self.groups.get(self.group, [])
        numbers = [self.number(option) for option in options]
        if not key.isdecimal():
            return False
        if tens and (whole := [o for o in options if o.value == f"{self.group}{tens}{key}"]):
            self._take(choice, whole[0])
        elif longer := [number for number in numbers if number[:-1] == key]:
            self._tens, self.row = key, numbers.index(key if key in numbers else longer[0])
        else:
            return False
        return True

    def _choose(self, choice: QuestionView, key: str) -> bool:
        if self._go_to_group(key):
            return True
        groups = list(self.groups)
        # A key means the option in the highlighted group, or else the one in another group if there is only one.
        keyed = [option for option in choice.options if key in (option.key, f"option:{option.value}")]
        others = [option for option in keyed if not option.hidden and (key != option.key or not option.folded)]
        meant = [option for option in keyed if option.group == self.group] or (others if len(others) == 1 else [])
        if meant:
            self._take(choice, meant[0])
        elif key in ("up", "down") and groups:
            self.row = (self.row + (1 if key == "down" else -1)) % len(self.groups[self.group])
        elif key in ("left", "right", "tab", "shift+tab") and groups:
            step = 1 if key in ("right", "tab") else -1
            if key in ("left", "right"):
                self._unfold()
                groups = list(self.groups)
            else:
                groups = [name for name in groups if name == self.group or not self.groups[name][0].folded]
            self.group = groups[(groups.index(self.group) + step) % len(groups)]
            if len(groups) == 1:
                self.row += step
            self.row %= len(self.groups[self.group])
        elif choice.many and key == self.tick_all_key and groups:
            everyone = [option.value for option in self.groups[self.group] if not option.why_not]
            missing = [value for value in everyone if value not in self.ticked]
            self.ticked = [*self.ticked, *missing] if missing else [v for v in self.ticked if v not in everyone]
        elif choice.many and key == "enter":
            self._give(",".join(self.ticked) or NONE)
        elif key == (" " if choice.many else "enter") and self.highlighted:
            self._take(choice, self.highlighted)
        else:
            return False
        return True

    def _go_to_group(self, key: str) -> bool:
        """A side's letter, or G for the gangways, highlights that group, so that digits choose within it."""
        for name, options in (self.groups | self.folded).items():
            for row, option in enumerate(options):
                if name and option.value != NONE and key == letter_key(option.value[0]):
                    if name in self.folded:
                        self._unfold()
                    self.group, self.row = name, row
                    return True
        return False

    def _take(self, choice: QuestionView, option: Option) -> None:
        if option in self.groups.get(option.group, []):
            self.group, self.row = option.group, self.groups[option.group].index(option)
        if not choice.many:
            self._give(option.value)
        elif option.value in self.ticked:
            self.ticked.remove(option.value)
        elif option.hidden:
            raise PikeError(option.why_not)
        else:
            self.ticked.append(option.value)
