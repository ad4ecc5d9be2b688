"""One roll, typed a key at a time. Each die has a box, which closes as soon as no further digit could fit."""

from contextlib import suppress

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.engine.dice import Dice, Rolled, take_roll
from pike_tui.engine.notation.typed_dice import is_complete, read_typed

DIGITS = tuple("0123456789")
SEPARATORS = (" ", ",", "+")
_EACH_DIE = "The faces matter in this roll, so give each die"


class DiceBoxes:
    """`rolled` is set once the roll is whole. A key that cannot be used raises `PikeError`, and loses no die."""

    def __init__(self, dice: Dice, *, faces_matter: bool = False) -> None:
        self.dice, self.faces_matter = dice, faces_matter
        self.faces: list[int] = []
        self.digits = ""
        """The number in the open box, which could still grow."""
        self.totalling = False
        """There is one box, for the total."""
        self.rolled: Rolled | None = None
        self.understood = ""
        """How keys were read, when they could have meant something else."""
        self.spaced = False
        """The player puts a space between dice."""
        self._run: str | None = ""
        """Every digit typed, or None once something has come between them. Only a run can be a total."""
        self._total_is_a_guess = False
        self._wrong_die = ""
        """Why the last key was refused as a die."""

    @property
    def empty(self) -> bool:
        return not (self.faces or self.digits or self.totalling)

    @property
    def as_total(self) -> Rolled | None:
        """The roll, if the digits so far were meant as its total."""
        if self._run and not self._run.startswith("0") and self.dice.count > 1:
            with suppress(PikeError):
                return self.dice.totalling(self._run)
        return None

    def press(self, key: str) -> bool:
        """Returns whether the key was used. Space and backspace are not, with nothing typed."""
        after_wrong_die, self._wrong_die = self._wrong_die, ""
        self.understood = ""
        if key in DIGITS:
            self._digit(key)
        elif key == "=":
            self._start_total()
        elif key == "enter" and after_wrong_die and self.empty:
            # A habitual Enter must not wipe the reason off the panel.
            raise PikeError(after_wrong_die)
        elif key == "enter":
            self._enter()
        elif self.empty:
            return key in SEPARATORS and bool(after_wrong_die) and self.dice.count > 1
        elif key in SEPARATORS:
            self.spaced = self.spaced or bool(self.faces or len(self.faces) + 1 < self.dice.count)
            self._close_box()
        elif key == "backspace":
            self._take_back()
        elif key in ("ctrl+u", "ctrl+w"):
            self._clear()
        else:
            return False
        return True

    def put(self, word: str) -> None:
        """A whole die, or `=` and a whole total, as it is clicked or pasted."""
        if word.startswith("="):
            self.rolled = take_roll([word], self.dice, faces_matter=self.faces_matter)
            return
        self.dice.face(word)
        if self.totalling:
            self._clear()
        self._close_box()
        if not self.rolled:
            self._take(word)

    def _digit(self, digit: str) -> None:
        if self._run is not None:
            self._run += digit
        if self.totalling:
            self._digit_of_total(digit)
            return
        number, self.digits = self.digits + digit, ""
        if len(number) > 1 and int(number) > self.dice.sides and len(self.faces) + 1 < self.dice.count:
            # A d12 has no 15, so that is a 1 and then a 5.
            self._take(number[:-1])
            number = digit
        if is_complete(number, Dice(1, self.dice.sides)):
            self._take_or_guess_total(number)
        else:
            self.digits = number

    def _take_or_guess_total(self, number: str) -> None:
        try:
            self._take(number)
        except PikeError as error:
            total = self.as_total
            if not total or self.faces_matter:
                self._run = None if self.faces else ""
                self._wrong_die = f"{error}. {_EACH_DIE}" if total else str(error)
                raise PikeError(self._wrong_die) from error
            self.faces, self.digits = [], str(total.pips)
            self.totalling = self._total_is_a_guess = True
            self.understood = f"{error}. If {total.pips} is the total, press enter"

    def _take(self, number: str) -> None:
        self.faces.append(self.dice.face(number))
        if len(self.faces) == self.dice.count:
            self.rolled = self.dice.showing(self.faces)

    def _start_total(self) -> None:
        if self.faces_matter and self.dice.count > 1:
            raise PikeError(_EACH_DIE)
        self._clear()
        self.totalling, self._run = True, None

    def _digit_of_total(self, digit: str) -> None:
        self.digits += digit
        if is_complete(self.digits, Dice(1, self.dice.count * self.dice.sides)):
            self._take_total()

    def _take_total(self) -> None:
        number, self.digits = self.digits, ""
        if self._total_is_a_guess:
            self._clear()
        self.rolled = self.dice.totalling(number)

    def _close_box(self) -> None:
        if self.totalling:
            return
        number, self.digits, self._run = self.digits, "", None
        if number:
            self._take(number)

    def _enter(self) -> None:
        if self.totalling and self.digits:
            self._take_total()
            return
        if self.totalling:
            raise PikeError("Type the total, or backspace to give each die")
        if self.empty:
            raise PikeError("Type what you rolled, or press space and the app rolls")
        run, total = self._run, self.as_total
        self._close_box()
        if self.rolled:
            # A 1 that needed this Enter may still have been the end of a total, as in 21 on 2d12.
            self._run = run
            return
        # Several digits and then Enter is the whole roll, if there is just one way to read it.
        with suppress(PikeError):
            self.rolled = read_typed(run or "", self.dice, faces_matter=self.faces_matter)
        if self.rolled:
            self.understood = (
                f"Read {run} as {'the dice ' + self.rolled.notation if self.rolled.faces else 'the total'}"
            )
            return
        missing = counted(self.dice.count - len(self.faces), "more die", "more dice")
        self.understood = f"Got {', '.join(map(str, self.faces))}: {missing} to type"
        if total and self.faces_matter:
            self.understood += f". {_EACH_DIE}"
        elif total:
            self.understood += f". If {run} was the total, type ={run}"

    def _take_back(self) -> None:
        if self.digits and not self._total_is_a_guess:
            self.digits = self.digits[:-1]
        elif self.faces:
            self.faces.pop()
        else:
            self._clear()
        self._run = "" if self.empty else None

    def _clear(self) -> None:
        self.faces, self.digits, self._run = [], "", ""
        self.totalling = self._total_is_a_guess = False
