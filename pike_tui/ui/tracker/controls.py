"""What the tracker's keys do to a match, apart from any drawing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.common.text import counted, quoted
from pike_tui.engine.actions import Action
from pike_tui.engine.board_views import WHERE
from pike_tui.engine.events import literal, mention
from pike_tui.engine.notation.typed_dice import read_typed, typed_words
from pike_tui.engine.views import Offer
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.ui.keys.showing import key_now, with_keys_now
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.board_cursor import BoardCursor, is_click
from pike_tui.ui.tracker.choosing_units import choose, next_to_act
from pike_tui.ui.tracker.last_roll import LastRoll
from pike_tui.ui.tracker.notation_prompt import NotationPrompt
from pike_tui.ui.tracker.phones.overtaken import Overtaken


class Controls:
    def __init__(self, session: MatchSession) -> None:
        self.session = session
        self.view = session.view()
        self.answering: Answering | None = None
        self.prompt = NotationPrompt(lambda text: self.send(commands.PlayLine(text)), lambda: self.view.busy)
        self.notice, self.alarm = "", False
        self.overtaken = Overtaken()
        self.cursor = next(iter(self.view.side_of))
        self._insist: Action | None = None
        """The action that was just refused, for `!` to overrule."""
        self._typed = ""
        """The start of a unit's id, which the next key may add to."""
        self._last_roll: LastRoll | None = None
        self._just_pasted = False
        self._board_cursor: BoardCursor | None = None
        self._plan: BoardCursor | None = None
        """A move that was chosen before its phase began. The cursor goes back to that square when the unit may move."""
        self._refused_square: dict[str, str] = {}
        """The answers about a square that were just refused, for `!` to overrule."""
        self._moment: tuple[str, ...] = ()
        """The turn, phase and go when `_move_on` last ran."""
        self._move_on()
        self._follow(self.view)
        session.subscribe(self._follow)

    def send(self, command: commands.Command) -> None:
        self.session.submit(command, self.view.revision)

    def _follow(self, view: MatchView) -> None:
        """Catch up with the match, whoever changed it."""
        before, self.view, answering = self.view, view, self.answering
        if view.overview != before.overview and view.log != before.log:
            self._move_on()
        if before.to_play and not view.to_play and self.alarm:
            # The alarm was about a key pressed in the bot's go, which is now over.
            self.say("")
        if by_phone := view.revision != before.revision and self.session.from_phone:
            self._insist, self._refused_square, self._typed, self._board_cursor = None, {}, "", None
            self.say("")
        if self._plan:
            self._resume_plan(self._plan)
        if not view.under_way or view.to_play:
            self.answering = None
        elif not self.answering or (view.under_way, view.log) != (before.under_way, before.log):
            self.answering = Answering(view.under_way, self.send, self.session.forecast)
            if not view.amending:
                self._point_at(view.under_way.action.words.get("unit", ""))
        if self.answering:
            self.answering.app_rolls = view.app_dice and not view.amending and bool(self.session.board())
        if by_phone:
            self.overtaken.note(None if answering is self.answering else answering)
        if self.overtaken.notice:
            self.say(self.overtaken.notice, alarm=True)

    def turns_away(self, key: str) -> bool:
        """Whether a key was meant for the match as it stood before a phone changed it."""
        # Typing a line of notation is safe whatever a phone does, because nothing is sent until Enter.
        if (self.prompt.line and key != "enter") or not self.overtaken.stops(key):
            return False
        self.say(self.overtaken.turn_away(key), alarm=True)
        return True

    def _resume_plan(self, plan: BoardCursor) -> None:
        view = self.view
        if view.to_redo or view.result:
            self._plan = None
        elif view.overview.go == view.side_of[plan.unit] and not (view.to_play or view.busy):
            self._plan, self.cursor = None, plan.unit
            if cursor := self.board_cursor:
                cursor.square, cursor.facing, cursor.moved = plan.square, plan.facing, True
                self.say(f"Now for {mention(plan.unit)}'s move: enter makes it, or choose another square")

    def _point_at(self, unit: str) -> None:
        if unit in self.view.side_of:
            self.cursor = unit

    def _move_on(self) -> None:
        """Put the cursor on the next unit to act, unless the chosen one still can."""
        overview = self.view.overview
        moment, before = (overview.turn, overview.phase, overview.go), self._moment
        self._moment = moment
        units = next((side.units for side in overview.sides if side.id == overview.go), ())
        ids = [unit.id for unit in units]
        # An action can move the phase on by itself, and its unit may have more to do.
        log, same_go = self.view.log, before[::2] == moment[::2]
        acted = same_go and log and log[-1].unit == self.cursor
        start = ids.index(self.cursor) if self.cursor in ids and (moment == before or acted) else 0
        waiting = [unit.id for unit in (*units[start:], *units[:start]) if unit.waiting]
        if waiting:
            self.cursor = waiting[0]
        elif units and moment != before:
            self.cursor = next((unit.id for unit in units if not unit.out), ids[0])

    @property
    def board_cursor(self) -> BoardCursor | None:
        """None unless the match is on a board."""
        board, kept, unit = self.session.board(), self._board_cursor, self.cursor
        if self.view.amending and self.answering:
            unit = self.answering.action.words.get("unit", "").upper()
            unit = unit if unit in self.view.side_of else self.cursor
        if board and not (kept and kept.board is board and kept.unit == unit):
            self._board_cursor = BoardCursor(board, unit)
        return self._board_cursor

    @property
    def asks_for_square(self) -> bool:
        return bool(self.answering and self.answering.question.name == WHERE and self.board_cursor)

    @property
    def points_at_board(self) -> bool:
        """Whether the arrow keys and the mouse belong to the board."""
        if self.prompt.line or self.view.to_play or not self.board_cursor:
            return False
        return self.asks_for_square or not self.view.busy

    def offers(self) -> list[Offer]:
        return [each.offer for each in self.session.offers(self.cursor)]

    def say(self, notice: str, *, alarm: bool = False) -> None:
        self.notice, self.alarm = notice, alarm

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Show any error as the notice, with how to overrule it if that is possible."""
        try:
            yield
        except PikeError as error:
            hint = ""
            if isinstance(error, Refused) and not error.firm:
                if self.prompt.line:
                    hint = ". Add the word force to overrule"
                elif self._insist or self._refused_square or (self.answering and self.answering.refused is not None):
                    hint = ". Press ! to overrule"
            if self._if_late(self._insist):
                hint += ". Press i to put it in where it belonged"
            self.say(with_keys_now(f"{error}{hint}"), alarm=True)

    def _if_late(self, refused: Action | None) -> Action | None:
        """The action that was just refused, if the rules would have allowed it in its proper place."""
        action = refused and replace(refused, force=False)
        return action if action and self.session.is_late(action) else None

    def press(self, key: str) -> bool:
        typed, self._typed = self._typed, ""
        pasted, self._just_pasted = self._just_pasted, False
        last = self._last_roll if self._last_roll and self._last_roll.revision == self.view.revision else None
        if (last and last.is_habit(key)) or (pasted and key == "enter"):
            if key == "enter" and (self.answering or self.prompt.line) and not self.notice:
                self.say("That was taken already: it needed no enter")
            return True
        self._last_roll = None
        insist, self._insist = self._insist, None
        refused_square, self._refused_square = self._refused_square, {}
        self.say("")
        with self._explaining():
            if key == "!" and last and last.can_be_total:
                total = last.total_instead(self.view)
                last.take_back(self.send)
                self.send(commands.Answer(total))
                self.say(f"Took {total.pips} as the total")
            elif self.prompt.line:
                self.prompt.press(self.prompt.line, key)
                self._tell_of_lines()
            elif key == "backspace" and last and last.can_take_back(self.view):
                last.take_back(self.send)
                self._refill(last.asked.question.key, last.rolled.faces[:-1])
            elif key == "!" and insist:
                self.send(commands.Start(insist))
            elif key == "i" and (late := self._if_late(insist)):
                self.send(commands.PutIn(late))
            elif self._answer_on_board(key, refused_square) or (self.answering and self._answer(self.answering, key)):
                self.prompt.resume()
            elif key == "i" and self.view.belongs_before:
                self.send(commands.PutIn())
            else:
                return self._use_board(key) or self._choose_unit(key, typed) or self._take_offer(key)
        return True

    def _use_board(self, key: str) -> bool:
        if not (cursor := self.board_cursor) or self.view.busy or self.view.to_play:
            return False
        if key == " ":
            self._choose_next()
        elif key == "escape":
            self._board_cursor = None
        elif key == "enter" and not self.view.result:
            self._act_at(cursor)
        elif not cursor.press(key):
            return False
        elif is_click(key) and (cursor.facing or not cursor.is_on_unit):
            # A click on the chosen unit is most often meant to choose it, so it does not spend its move.
            self._act_at(cursor)
        return True

    def _choose_next(self) -> None:
        side = self.view.overview.go or self.view.side_of[self.cursor]
        self.cursor = next_to_act(self.view.overview, side, self.cursor)

    def _act_at(self, cursor: BoardCursor) -> None:
        prospect = cursor.prospect
        if prospect.chooses:
            self.cursor = prospect.chooses
        elif prospect.first:
            self._plan = cursor
            self.send(commands.Start(prospect.first))
        elif prospect.action:
            self._insist = replace(prospect.action, force=True)
            if prospect.why_not:
                raise Refused(prospect.why_not, firm=prospect.firm)
            self.send(commands.Start(prospect.action))
            self._insist = None
            if self.answering:
                self.answering.highlight(prospect.suggests)
        elif cursor.is_on_unit:
            self._choose_next()

    def _answer_on_board(self, key: str, refused: dict[str, str]) -> bool:
        """The cursor answers a question about a square, and a click on a unit one about a target."""
        if not (self.answering and self.view.busy and (cursor := self.board_cursor)):
            return False
        if not self.asks_for_square:
            clicked = cursor.unit_clicked(key)
            return bool(clicked) and self._answer(self.answering, f"option:{clicked}")
        if key == "!" and refused:
            self.send(commands.AnswerTogether(refused, force=True))
        elif self.answering.typing.text or not (key == "enter" or cursor.press(key)):
            return False
        elif key == "enter" or is_click(key):
            action = cursor.prospect.action
            if not action or WHERE not in action.words:
                raise PikeError("Choose a free square")
            self._refused_square = action.words
            self.send(commands.AnswerTogether(action.words))
            self._refused_square = {}
        return True

    def _answer(self, answering: Answering, key: str) -> bool:
        before, boxes = self.view, answering.boxes
        if not answering.press(key):
            return False
        if boxes.rolled:
            self._last_roll = LastRoll(answering.under_way, boxes, key, before, self.view)
            self.say(self._last_roll.notice, alarm=bool(self._last_roll.other_reading))
        elif self.answering is answering:
            self.say(boxes.understood)
        elif self.answering and self.view.log == before.log:
            asked = self.answering.question
            if key == "backspace" and not self.view.amending and (rolled := answering.action.rolls.get(asked.key)):
                self._refill(asked.key, rolled.faces[:-1])
            elif key not in ("roll", "escape") and asked.dice == answering.question.dice:
                # The same roll is asked for again, as after changing an answer about a wall, so keep the dice typed.
                self._refill(answering.question.key, boxes.faces)
        return True

    def _refill(self, roll: str, faces: Sequence[int]) -> None:
        if self.answering and self.answering.question.key == roll:
            for face in faces:
                self.answering.boxes.put(str(face))

    def paste(self, text: str) -> None:
        self.say("")
        self._last_roll = None
        answering = self.answering
        is_dice = not any(character.isalpha() for character in text)
        with self._explaining():
            if self.prompt.line or not (self.view.busy or (answering and is_dice)):
                self._just_pasted = len(text.strip().splitlines()) > 1
                self.prompt.paste(text)
                self._tell_of_lines()
            elif answering and answering.question.kind == "text":
                answering.typing.insert(text.strip())
            else:
                self._paste_dice(typed_words(text))

    def _paste_dice(self, words: list[str]) -> None:
        """Give the dice to each roll in turn, so that a whole shot can be pasted at once."""
        self._just_pasted = True
        logged = len(self.view.log)
        while words and (answering := self.answering) and answering.question.kind == "roll":
            roll = answering.question
            try:
                if len(words) == 1 and answering.boxes.empty:
                    rolled = read_typed(words[0], roll.dice, faces_matter=roll.faces_matter)
                    words = rolled.notation.split() if rolled else words
            except PikeError as error:
                raise PikeError(literal(str(error))) from error
            self._answer(answering, f"face:{words.pop(0)}")
            if len(self.view.log) != logged:
                break
        if words:
            self.say(f"No roll is waiting for the pasted {literal(quoted(' '.join(words)))}", alarm=True)

    def _tell_of_lines(self) -> None:
        prompt = self.prompt
        if prompt.waiting and not prompt.line:
            self.say(f"Answer this, and {counted(len(prompt.waiting), 'pasted line')} will follow")
        elif prompt.played > 1:
            self.say(f"Played {prompt.played} lines")
        elif prompt.set_aside and not prompt.line:
            lines = counted(len(prompt.set_aside), "pasted line")
            self.say(f"{lines} set aside: press {key_now(':')} and then ↑ to go on")

    def explain_unused(self, key: str) -> bool:
        """Say why a waiting question has no use for a key. Returns whether there was anything to say."""
        if not self.answering or not (len(key) == 1 or key in ("enter", "tab", "up", "down", "left", "right")):
            return False
        self.say(self.answering.why_not(key), alarm=True)
        return True

    def _choose_unit(self, key: str, typed: str) -> bool:
        if self.answering and key.startswith("unit:"):
            return self.answering.press(f"option:{key[5:]}")
        if self.view.busy:
            return False
        if chosen := choose(self.view.overview, self.cursor, typed, key):
            self.cursor, self._typed = chosen
            self._board_cursor = None
        return chosen is not None

    def _take_offer(self, key: str) -> bool:
        offer = next((offer for offer in self.offers() if offer.key == key), None)
        if offer and self.is_free():
            self._insist = Action(offer.verb, offer.words, force=True)
            self.send(commands.Start(Action(offer.verb, offer.words)))
            self._insist = None
        return offer is not None

    def is_free(self) -> bool:
        """Whether something new can be begun. If not, the notice says why."""
        if self.view.busy and self.view.to_play:
            self.say("A bot is in the middle of an action", alarm=True)
        elif self.view.busy:
            self.say("Answer this first, or press esc to cancel it", alarm=True)
        return not self.view.busy

    def undo(self) -> None:
        step = self.view.to_undo
        with self._explaining():
            if self.view.busy and not self.view.bots_action:
                self.send(commands.Back())
                return
            self.send(commands.Undo())
            if self.view.bots:
                # The bots' later actions were undone too, so name the player's own, which is the next to redo.
                step = self.view.to_redo
            self.say(f"Undid: {step.label}" if step else "Nothing to undo")
            self._point_at(step.unit if step else "")

    def redo(self) -> None:
        step = self.view.to_redo
        if self.view.bots_action or self.is_free():
            self.send(commands.Redo())
            self.say(f"Redid: {step.label}" if step else "Nothing to redo")

    def amend(self, entry: int) -> None:
        with self._explaining():
            self.send(commands.Amend(entry))
