"""What the tracker's keys do to a match, apart from any drawing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.actions import Action
from pike_tui.engine.views import Offer
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.choosing_units import choose
from pike_tui.ui.widgets.typing import Typing

_HABIT = 0.8
"""Seconds in which an Enter is taken to belong to the die that was just accepted without one."""


class Controls:
    def __init__(self, session: MatchSession) -> None:
        self.session = session
        self.view = session.view()
        self.answering: Answering | None = None
        self.line: Typing | None = None
        """The `:` prompt, when it is open."""
        self.notice, self.alarm = "", False
        self.cursor = next(iter(self.view.side_of))
        self._insist: Action | None = None
        self._typed = ""
        """The start of a unit's id, which the next key may add to."""
        self._history: list[str] = []
        self._die_taken = float("-inf")
        self._moment: tuple[str, ...] = ()
        self._move_on()
        self._follow(self.view)
        session.subscribe(self._follow)

    def send(self, command: commands.Command) -> None:
        self.session.submit(command, self.view.revision)

    def _follow(self, view: MatchView) -> None:
        """Catch up with the match, whoever changed it."""
        before, self.view = self.view, view
        if view.overview != before.overview and view.log != before.log:
            self._move_on()
        if not view.under_way:
            self.answering = None
        elif not self.answering or (view.under_way, view.log) != (before.under_way, before.log):
            self.answering = Answering(view.under_way, self.send, self.session.forecast)
            if not view.amending:
                self._point_at(view.under_way.action.words.get("unit", ""))

    def _point_at(self, unit: str) -> None:
        if unit in self.view.side_of:
            self.cursor = unit

    def _move_on(self) -> None:
        """Put the cursor on the next unit to act, unless its own still can."""
        overview = self.view.overview
        moment, before = (overview.turn, overview.phase, overview.go), self._moment
        self._moment = moment
        units = next((side.units for side in overview.sides if side.id == overview.go), ())
        ids = [unit.id for unit in units]
        # An action can move the phase on by itself, and its unit may have more to do.
        log = self.view.log
        acted = before[::2] == moment[::2] and log and log[-1].unit == self.cursor
        start = ids.index(self.cursor) if self.cursor in ids and (moment == before or acted) else 0
        waiting = [unit.id for unit in (*units[start:], *units[:start]) if unit.waiting]
        if waiting:
            self.cursor = waiting[0]
        elif units and moment != before:
            self.cursor = next((unit.id for unit in units if not unit.out), ids[0])

    def offers(self) -> list[Offer]:
        return [each.offer for each in self.session.offers(self.cursor)]

    def say(self, notice: str, *, alarm: bool = False) -> None:
        self.notice, self.alarm = notice, alarm

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PikeError as error:
            hint = ""
            if isinstance(error, Refused) and not error.firm:
                if self.line:
                    hint = ". Add the word force to overrule"
                elif self._insist or (self.answering and self.answering.refused is not None):
                    hint = ". Press ! to overrule"
            self.say(f"{error}{hint}", alarm=True)

    def press(self, key: str) -> bool:
        typed, self._typed = self._typed, ""
        taken, self._die_taken = self._die_taken, float("-inf")
        if key == "enter" and time.monotonic() - taken < _HABIT:
            return True
        insist, self._insist = self._insist, None
        self.say("")
        with self._explaining():
            if self.line:
                self._type_line(self.line, key)
            elif key == "!" and insist:
                self.send(commands.Start(insist))
            elif (answering := self.answering) and answering.press(key):
                if answering.took_a_die:
                    self._die_taken = time.monotonic()
            else:
                return self._choose_unit(key, typed) or self._take_offer(key)
        return True

    def _type_line(self, line: Typing, key: str) -> None:
        if key == "enter":
            self.send(commands.PlayLine(line.text))
            if line.text.strip():
                self._history.append(line.text)
            self.line = None
        elif key == "escape" or (key == "backspace" and not line.text):
            self.line = None
        elif key == "up" and self._history:
            earlier = self._history[: self._history.index(line.text)] if line.text in self._history else self._history
            self.line = Typing((earlier or [line.text])[-1])
        else:
            line.press(key)

    def _choose_unit(self, key: str, typed: str) -> bool:
        if self.answering and key.startswith("unit:"):
            return self.answering.press(f"option:{key[5:]}")
        if self.view.busy:
            return False
        if chosen := choose(self.view.overview, self.cursor, typed, key):
            self.cursor, self._typed = chosen
        return chosen is not None

    def _take_offer(self, key: str) -> bool:
        offer = next((offer for offer in self.offers() if offer.key == key), None)
        if offer and self.is_free():
            self._insist = Action(offer.verb, offer.words, force=True)
            self.send(commands.Start(Action(offer.verb, offer.words)))
            self._insist = None
        return offer is not None

    def is_free(self) -> bool:
        if self.view.busy:
            self.say("Answer this first, or press esc to cancel it", alarm=True)
        return not self.view.busy

    def undo(self) -> None:
        step = self.view.to_undo
        with self._explaining():
            if self.view.busy:
                self.send(commands.Back())
                return
            self.send(commands.Undo())
            self.say(f"Undid: {step.label}" if step else "Nothing to undo")
            self._point_at(step.unit if step else "")

    def redo(self) -> None:
        step = self.view.to_redo
        if self.is_free():
            self.send(commands.Redo())
            self.say(f"Redid: {step.label}" if step else "Nothing to redo")

    def amend(self, entry: int) -> None:
        with self._explaining():
            self.send(commands.Amend(entry))
