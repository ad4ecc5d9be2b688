"""What the tracker's keys do to a table, apart from any drawing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.actions import Action
from pike_tui.engine.draft import Amendment
from pike_tui.engine.views import Offer, Overview
from pike_tui.services.play.amending import Amending
from pike_tui.services.play.session import MatchSession
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.widgets.typing import Typing

_HABIT = 0.8
"""Seconds in which an Enter is taken to belong to the die that was just accepted without one."""


class Controls:
    def __init__(self, session: MatchSession) -> None:
        self.session = session
        self.amending: Amending | None = None
        self.answering: Answering | None = None
        self.line: Typing | None = None
        """The `:` prompt, when it is open."""
        self.notice, self.alarm = "", False
        self.cursor = next(iter(session.match.state.units))
        self._insist: Action | None = None
        self._tens = ""
        """The digit that just chose a unit, which the next may make a longer number."""
        self._history: list[str] = []
        self._die_taken = float("-inf")
        self._state = None
        self._moment: tuple[str, ...] = ()
        if amendment := session.info.amendment:
            session.info.amendment = None
            with suppress(PikeError, IndexError):
                self.amending = Amending(session, amendment)
        self.follow()

    def follow(self) -> None:
        """Catch up with the table: a new state, or a new question."""
        session, match = self.session, self.session.match
        if self.amending and not self.amending.progress:
            self.amending = None
        if match.state is not self._state:
            self._state = match.state
            self.overview: Overview = match.game.overview(match.rules, match.state)
            self._move_on()
            if not self.amending:
                session.prompt_what_is_due()
        conversation = self.amending or session
        if not conversation.progress:
            self.answering = None
        elif not self.answering or self.answering.progress is not conversation.progress:
            self.answering = Answering(conversation)
            if not self.amending:
                self.cursor = conversation.progress.action.words.get("unit", self.cursor)
                self.cursor = self.cursor if self.cursor in match.state.units else self.overview.rows[0].id

    def _move_on(self) -> None:
        """Put the cursor on the next unit to act, unless its own still can."""
        overview = self.overview
        moment, before = (overview.turn, overview.phase, overview.go), self._moment
        self._moment = moment
        units = next((side.units for side in overview.sides if side.id == overview.go), ())
        ids = [unit.id for unit in units]
        # An action can move the phase on by itself, and its unit may have more to do.
        entries = self.session.match.entries
        acted = before[::2] == moment[::2] and entries and entries[-1].action.words.get("unit") == self.cursor
        start = ids.index(self.cursor) if self.cursor in ids and (moment == before or acted) else 0
        waiting = [unit.id for unit in (*units[start:], *units[:start]) if unit.waiting]
        if waiting:
            self.cursor = waiting[0]
        elif units and moment != before:
            self.cursor = next((unit.id for unit in units if not unit.out), ids[0])

    def offers(self) -> list[Offer]:
        match = self.session.match
        return [] if match.state.result else match.game.offers(match.rules, match.state, self.cursor)

    @property
    def busy(self) -> bool:
        """Whether the players have begun something that another action would throw away."""
        session = self.session
        if self.amending or not session.progress:
            return bool(self.amending)
        return bool(session.info.draft and session.info.draft.action != session.due)

    def say(self, notice: str, *, alarm: bool = False) -> None:
        self.notice, self.alarm = notice, alarm

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PikeError as error:
            hint = ""
            if isinstance(error, Refused) and not error.firm:
                can = self._insist or (self.answering and self.answering.refused is not None)
                hint = ". Add the word force to overrule" if self.line else ". Press ! to overrule" if can else ""
            self.say(f"{error}{hint}", alarm=True)
        self.follow()

    def press(self, key: str) -> bool:
        tens, self._tens = self._tens, ""
        taken, self._die_taken = self._die_taken, float("-inf")
        if key == "enter" and time.monotonic() - taken < _HABIT:
            return True
        insist, self._insist = self._insist, None
        self.say("")
        with self._explaining():
            if self.line:
                self._type_line(self.line, key)
            elif key == "!" and insist:
                self.session.start(insist)
            elif self.answering and self.answering.press(key):
                if self.answering.took_a_die:
                    self._die_taken = time.monotonic()
            else:
                return self._choose_unit(key, tens) or self._take_offer(key)
        return True

    def _type_line(self, line: Typing, key: str) -> None:
        if key == "enter":
            self.session.play_line(line.text)
            self._history += [line.text] * bool(line.text.strip())
            self.line = None
        elif key == "escape" or (key == "backspace" and not line.text):
            self.line = None
        elif key == "up" and self._history:
            earlier = self._history[: self._history.index(line.text)] if line.text in self._history else self._history
            self.line = Typing((earlier or [line.text])[-1])
        else:
            line.press(key)

    def _choose_unit(self, key: str, tens: str) -> bool:
        if self.answering and key.startswith("unit:"):
            return self.answering.press(f"option:{key[5:]}")
        if self.busy:
            return False
        groups = [units for units in (*(side.units for side in self.overview.sides), self.overview.terrain) if units]
        group = next(units for units in groups if any(unit.id == self.cursor for unit in units))
        row = [unit.id for unit in group].index(self.cursor)
        if key.startswith("unit:"):
            self.cursor = key[5:]
        elif key in ("up", "down"):
            self.cursor = group[(row + (1 if key == "down" else -1)) % len(group)].id
        elif key in ("left", "right", "tab", "shift+tab"):
            group = groups[(groups.index(group) + (1 if key in ("right", "tab") else -1)) % len(groups)]
            self.cursor = min(group, key=lambda unit: (not unit.waiting, unit.out)).id
        elif tens and (keyed := [unit.id for unit in group if unit.id[1:] == tens + key]):
            self.cursor = keyed[0]
        elif key.isdecimal() and (keyed := [unit.id for unit in group if unit.key == key]):
            self.cursor, self._tens = keyed[0], key
        else:
            return False
        return True

    def _take_offer(self, key: str) -> bool:
        offer = next((offer for offer in self.offers() if offer.key == key), None)
        if offer and self.is_free():
            self._insist = Action(offer.verb, offer.words, force=True)
            self.session.start(Action(offer.verb, offer.words))
            self._insist = None
        return offer is not None

    def is_free(self) -> bool:
        if self.busy:
            self.say("Answer this first, or press esc to cancel it", alarm=True)
        return not self.busy

    def undo(self) -> None:
        with self._explaining():
            if self.busy:
                (self.amending or self.session).back()
            else:
                self._stepped("Undid", "undo", self.session.undo())

    def redo(self) -> None:
        if self.is_free():
            with self._explaining():
                self._stepped("Redid", "redo", self.session.redo())

    def _stepped(self, did: str, do: str, label: str) -> None:
        self.say(f"{did}: {label}" if label else f"Nothing to {do}")
        self._state = None
        self.follow()
        if (revision := self.session.match.to_redo) and do == "undo" and revision.entries:
            unit = revision.entries[0].action.words.get("unit")
            self.cursor = unit if unit and unit in self.session.match.state.units else self.cursor

    def amend(self, entry: int) -> None:
        with self._explaining():
            self.session.cancel()
            self.amending = Amending(self.session, Amendment(entry))
