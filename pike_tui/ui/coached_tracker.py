"""Learn to play: the tracker, with a coach under it."""

from textual.content import Content

from pike_tui.engine.events import mention
from pike_tui.games.coaching import Advice, Coaching, Lesson
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import ActionView
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.text import filled, fit
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.tracker.screen import Tracker
from pike_tui.ui.widgets.clickable import clickable, rule, wrap

_SOURCES = {"book": "by the book", "ruling": "our reading of the book", "house": "with house rules, not official"}
_KEYS = {"space": " ", "esc": "escape", "→": "right", "←": "left", "↑": "up", "↓": "down"}
_AT_EASE = (
    "Follow the hint below, or try a plan of your own: `u` undoes anything. "
    "`d` shows a unit's figures, and `?` explains every symbol and key."
)
_SIDEBAR_ROWS, _LESSON_ROWS, _WIDEST, _LEAST_TRACKER = 11, 2, 110, 9


class CoachedTracker(Tracker):
    """The coach is drawn afresh from each view of the match, so it also keeps up with the bot and with undo."""

    def __init__(self, session: MatchSession, coach: Coaching) -> None:
        super().__init__(session)
        self._coach = coach
        self.arrangement.sidebar_rows = _SIDEBAR_ROWS

    def on_screen_resume(self) -> None:
        """The summary does not open by itself when the match ends, because it would hide the coach's last advice."""
        self._summary_due = False

    def rows(self, width: int, room: int) -> list[Content]:
        coach = self._draw_coach(width)
        if room - len(coach) < _LEAST_TRACKER:
            coach = coach[-1:]
        return [*super().rows(width, room - len(coach)), *coach]

    def _draw_coach(self, width: int) -> list[Content]:
        title, source, text = "Over to you", "", _AT_EASE
        if result := self.controls.view.result:
            verdict = {self._coach.pupil: "You win!", None: "A draw."}.get(result.winner, "Bad luck.")
            title = f"{verdict} What next?"
            text = self._coach.what_next
        elif lesson := self._lesson():
            title, source, text = lesson.title, _SOURCES[lesson.origin], lesson.text
        head = rule(Content.styled(title, "bold $success"), width, "$success", Content.styled(source, "$quiet"))
        told = wrap(" " + self._styled(text), min(width, _WIDEST), hang=1)
        step = wrap(Content.styled(" ▶ ", "$success") + self._styled(self._step(), pressable=True), width, hang=3)
        rows = [head, *filled(told, max(len(told), _LESSON_ROWS)), *(row.stylize_before("bold") for row in step)]
        return [fit(row, width).stylize_before("on $surface") for row in rows]

    def _styled(self, text: str, *, pressable: bool = False) -> Content:
        """Text between backticks names a key. A section of keys.toml may come before it, as in `home m`."""
        parts, is_answer = [], pressable and self.controls.answering
        for at, part in enumerate(text.split("`")):
            if at % 2 == 0:
                parts.append(named(part, self.controls.view))
            else:
                section, _, usual = part.rpartition(" ")
                key = Content.styled(usual if is_answer else key_now(usual, section), "bold $accent")
                parts.append(clickable(key, _KEYS.get(part, part)) if pressable else key)
        return Content().join(parts)

    def _lesson(self) -> Lesson | None:
        view = self.controls.view
        own = view.under_way and not (view.bots_action or view.amending)
        return self._coach.lesson(view.under_way.action if view.under_way and own else None)

    def _step(self) -> str:
        """What to press now, and why."""
        controls, view = self.controls, self.controls.view
        if view.result:
            return "Press `enter` for the summary and a replay, or `q` for Home."
        if controls.prompt.line or view.amending:
            return "That is for correcting a match. Press `esc` to go back to the game."
        if view.to_play:
            if view.held:
                return "Press `r` to redo, or `P` to play on from here."
            return "Watch the rookie's go, or press `space` to hurry it."
        if view.under_way:
            return self._answer(view.under_way)
        if not (advice := self._coach.advice(controls.cursor)):
            return self._coach.finishing()
        if advice.unit != controls.cursor:
            pupil = self._coach.pupil
            side = "" if view.side_of[controls.cursor] == pupil else f"`{pupil}` "
            return f"Press {side}`{advice.unit[1:]}` to choose {mention(advice.unit)}, who should {advice.why}."
        return f"{mention(advice.unit)}: press {self._keys_for(advice)} to {advice.why}."

    def _keys_for(self, advice: Advice) -> str:
        cursor = self.controls.board_cursor
        if not (advice.square and cursor):
            return next(f"`{offer.key}`" for offer in self.controls.offers() if offer.verb == advice.action.verb)
        if advice.square.cell != cursor.square.cell and advice.square in cursor.reach.targets:
            return "`]`, `enter`"
        across, down = advice.square.x - cursor.square.x, advice.square.y - cursor.square.y
        presses = {"→": across, "←": -across, "↓": down, "↑": -down, "enter": 1}
        return ", ".join(f"`{key}` x {n}" if n > 1 else f"`{key}`" for key, n in presses.items() if n > 0)

    def _answer(self, under_way: ActionView) -> str:
        question, action = under_way.question, under_way.action
        if question.kind == "confirm":
            return "Press `y` to agree, or `n` to go back."
        if question.kind == "text":
            return "Type your answer and press `enter`, or press `esc` to cancel."
        if question.kind == "roll":
            return "Press `space` to roll the dice." if self.controls.view.app_dice else "Roll, and type what you get."
        if question.key in self._coach.answers:
            return self._coach.answers[question.key]
        advice = self._coach.advice(self.controls.cursor)
        if advice and (advice.action.verb, advice.unit) == (action.verb, action.words.get("unit")):
            for option in question.open:
                if option.value == advice.action.words.get(question.key):
                    return f"Press `{option.key}` for {option.label}."
        return "Your choice: press one of the keys above. `esc` cancels."
