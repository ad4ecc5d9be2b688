"""Typing in a result from paper, or correcting one."""

from textual.binding import Binding
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.league.model import League, Result
from pike_tui.league.organising import clean_note
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.seasons import would_upset
from pike_tui.reports.league.match_form import FormColumn
from pike_tui.services.league.recording import record_form
from pike_tui.services.league.result_draft import ResultDraft
from pike_tui.ui.dialogs.questions import Ask, PickMany, Sure, when_unlocked
from pike_tui.ui.league.after_match.screen import AfterMatchScreen
from pike_tui.ui.league.form_page import FormPage
from pike_tui.ui.league.problems import Problems, sure_to_upset
from pike_tui.ui.league.result_form.drawing import (
    DATE,
    FRIENDLY,
    OUTCOME,
    SCENARIO,
    draw_heading,
    draw_honours,
    heading_rows,
    hint_for,
)
from pike_tui.ui.league.result_form.grid import draw_grid, pages
from pike_tui.ui.widgets.clickable import button, window, wrap
from pike_tui.ui.widgets.typing import Typing


class ResultForm(FormPage):
    ABOUT = (
        "A result from paper. Only the outcome is needed: press its number, then Enter. In the grid, type over a "
        "cell; Space goes to the next and Enter to the next row. What is left follows the damage until you type it."
    )
    KEYS = "result"
    BINDINGS = [
        Binding("ctrl+s", "save", "Save"),
        Binding("tab", "along(1)", "Next cell"),
        Binding("shift+tab", "along(-1)", "Previous cell"),
        Binding("down", "move(1)", "Next row"),
        Binding("up", "move(-1)", "Previous row"),
        Binding("pagedown,pageup", "turn_page", "The other columns"),
        Binding("s", "stand_in", "Who played: the seat's holder or a stand-in"),
        Binding("n", "note", "A note on the match"),
        Binding("a", "honours(0)", "The first team's achievements"),
        Binding("b", "honours(1)", "The second team's achievements"),
        Binding("escape", "leave", "Leave"),
    ]

    def __init__(self, league: League, result: Result) -> None:
        super().__init__(league)
        self.draft = ResultDraft(league, result)
        self.row, self.column = OUTCOME, 0
        self.typing: Typing | None = None
        self.error = ""

    @property
    def unsaved(self) -> bool:
        return self.draft.edited or self.typing is not None

    @property
    def _has_grid(self) -> bool:
        return bool(self.draft.places) and not (self.draft.outcome and self.draft.outcome.forfeits)

    @property
    def _rows(self) -> list[int]:
        """Those that the cursor can be on."""
        return [*heading_rows(self.draft), *range(len(self.draft.places) if self._has_grid else 0)]

    def can_show(self, league: League) -> bool:
        return all(team in league.teams for team in self.draft.result.teams if team in self.league.teams)

    @property
    def _n_is_free(self) -> bool:
        """Whether `n` opens the note. On the Friendly row it means no, and among lasting damage it is a letter."""
        return self.draft.columns[self.column].key != "lasting" if self.row >= 0 else self.row != FRIENDLY

    def is_typed(self, character: str) -> bool:
        if self.typing or self.row < 0:
            return bool(self.typing) or (self.row == FRIENDLY and character in "yn")
        column = self.draft.columns[self.column]
        fate = column.key == "fate" and any(fate.startswith(character) for fate in self.draft.fates)
        return fate or column.key == "lasting" or character == "x"

    def more_keys(self) -> list[tuple[str, str]]:
        return [("1-8", "The outcome"), ("enter", "Save; in the grid, the next row"), ("delete", "Clear this cell")]

    # Keys

    def press(self, key: str) -> bool:
        self.error = ""
        try:
            return self._press(key)
        except PikeError as error:
            self.error = str(error)
            return True

    def _press(self, key: str) -> bool:
        if typing := self.typing:
            if key == "escape":
                self.typing = None
                return True
            if key == " " and typing.text.endswith(","):
                return True
            if key not in (" ", "left", "right") and typing.press(key):
                return True
            self._commit()
            if key == "enter" and self.row == DATE:
                return True
        if ":" in key[1:]:
            self._click(*key.split(":"))
        elif key == "enter" and self.row < 0:
            self.action_save()
        elif key == "enter":
            self.column = self.draft.columns.index(self._pages()[0][0])
            self.action_move(1)
        elif key in ("a", "b") and self.check_action("honours", ()):
            self.action_honours("ab".index(key))
        elif key == "n" and self._n_is_free:
            self.action_note()
        elif key == "?" or (key == "s" and self.draft.columns[self.column].key != "lasting"):
            return False
        else:
            return self._in_heading(key) if self.row < 0 else self._in_grid(key)
        return True

    def _commit(self) -> None:
        if self.typing and self.row >= 0:
            self._enter(self.typing.text)
        elif self.typing and self.typing.text:
            self.draft.set_date(self.typing.text)
        self.typing = None

    def _enter(self, text: str) -> None:
        self.draft.enter(self.draft.places[self.row], self.draft.columns[self.column], text)

    def _in_heading(self, key: str) -> bool:
        draft, step = self.draft, {"left": -1, "right": 1, " ": 1}.get(key, 0)
        if self.row == OUTCOME and key in [str(number + 1) for number in range(len(draft.outcomes))]:
            draft.outcome = draft.outcomes[int(key) - 1]
        elif self.row == OUTCOME and step:
            at = draft.outcomes.index(draft.outcome) + step if draft.outcome else 0
            draft.outcome = draft.outcomes[at % len(draft.outcomes)]
        elif self.row == DATE and key.isdecimal():
            self.typing = Typing(key)
        elif self.row == DATE and key == "backspace":
            self.typing = Typing(str(draft.result.played)[:-1])
        elif self.row == DATE and step:
            day = draft.result.played
            draft.set_date(str(day.fromordinal(max(1, min(day.toordinal() + step, day.max.toordinal())))))
        elif self.row == SCENARIO and step:
            keys = ["", *draft.scenarios]
            at = keys.index(draft.result.scenario) if draft.result.scenario in keys else 0
            draft.result.scenario = keys[(at + step) % len(keys)]
        elif self.row == FRIENDLY and (step or key in ("y", "n")):
            draft.result.friendly = not draft.result.friendly if step else key == "y"
        else:
            return False
        return True

    def _in_grid(self, key: str) -> bool:
        column = self.draft.columns[self.column]
        if key in (" ", "right", "left"):
            self.action_along(-1 if key == "left" else 1)
        elif key in ("backspace", "delete"):
            self._enter("")
        elif len(key) > 1:
            return False
        elif column.key == "fate":
            self._enter(key)
        else:
            self.typing = Typing(key)
        return True

    def _click(self, what: str, first: str, second: str = "0") -> None:
        draft, was = self.draft, (self.row, self.column)
        if what == "outcome":
            self.row, draft.outcome = OUTCOME, draft.outcomes[int(first)]
        elif int(first) not in self._rows:
            return
        elif what == "who":
            self.row, self.column = int(first), 0
            if was[0] == self.row:
                self.action_stand_in()
        elif what == "field":
            self.row = int(first)
            if self.row != DATE:
                self._in_heading(" ")
        elif draft.has(draft.places[int(first)], draft.columns[int(second)]):
            self.row, self.column = int(first), int(second)
            if was == (self.row, self.column) and draft.columns[self.column].key == "fate":
                fates = draft.fates
                self._enter(fates[(fates.index(draft.seat(draft.places[self.row]).fate) + 1) % len(fates)])

    def _pages(self) -> list[list[FormColumn]]:
        """The pages of columns, starting with the one that has the cursor."""
        found = pages(self.draft.columns, self.app.size.width)
        at = next(at for at, page in enumerate(found) if self.draft.columns[self.column] in page)
        return found[at:] + found[:at]

    def action_move(self, step: int) -> None:
        self.row = self._rows[(self._rows.index(self.row) + step) % len(self._rows)]
        while self.row >= 0 and not self.draft.has(self.draft.places[self.row], self.draft.columns[self.column]):
            self.column -= 1

    def action_along(self, step: int) -> None:
        """Move to the next or previous cell of this page, row by row."""
        draft, page = self.draft, [self.draft.columns.index(column) for column in self._pages()[0]]
        stops = [
            (row, at)
            for row in self._rows
            for at in (page if row >= 0 else page[:1])
            if row < 0 or draft.has(draft.places[row], draft.columns[at])
        ]
        here = (self.row, self.column if self.row >= 0 else page[0])
        self.row, self.column = stops[(stops.index(here) + step) % len(stops)]

    def action_turn_page(self) -> None:
        found = self._pages()
        self.column = self.draft.columns.index(found[1 % len(found)][0])
        self.action_move(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"honours": bool(self.draft.honours and self._has_grid), "stand_in": self.draft.stand_ins}.get(
            action, True
        )

    def action_honours(self, side: int) -> None:
        def marked(earned: list[str]) -> None:
            self.draft.set_honours(part.team, earned)
            self.redraw()

        part = self.draft.result.parts[side]
        options = [(Content(name), name) for name in self.draft.possible_honours(part.team)]
        self.ask(PickMany(f"Achievements of {self.draft.league.teams[part.team].name}", options, part.honours), marked)

    def action_note(self) -> None:
        def noted(note: str) -> None:
            self.draft.result.note = note
            self.redraw()

        self.ask(Ask("Note", "A line to keep with this match.", clean_note, self.draft.result.note), noted)

    def action_stand_in(self) -> None:
        if self.row >= 0 and self.draft.stand_ins:
            with self.showing_errors():
                self.draft.swap_pilot(self.draft.places[self.row])

    def action_leave(self) -> None:
        if self.unsaved:
            question = Sure("Leave without saving?", "What you typed here will be lost.", "Leave")
            self.ask(question, lambda _: self.dismiss())
        else:
            self.dismiss()

    def action_save(self) -> None:
        """Before saving, ask about a date in the future, and then about a change to a finished season."""
        try:
            self._commit()
            upsets = would_upset(self.leagues.read(self.league.id), lambda league: record_form(league, self.draft))
        except PikeError as error:
            self._show_fault(error)
            return
        questions = [sure_to_upset(upsets)] if upsets else []
        if doubt := self.draft.date_doubt:
            questions.insert(0, Sure("Is the date right?", doubt, "Keep that date"))
        self._save_after(questions)

    def _save_after(self, questions: list[Sure]) -> None:
        if questions:
            self.ask(questions[0], lambda _: self._save_after(questions[1:]))
        else:
            when_unlocked(self.app, self._save_draft)

    def _show_fault(self, error: PikeError) -> None:
        self.error = str(error)
        self._go_to_fault()
        self.redraw()

    def _save_draft(self) -> None:
        draft, caused = self.draft, list[str]()
        try:
            self.save(lambda league: caused.extend(record_form(league, draft)))
        except PikeError as error:
            self._show_fault(error)
            return
        from_after_match = isinstance(self.app.screen_stack[-2], AfterMatchScreen)
        self.dismiss()
        if not from_after_match and any(result.id == draft.result.id for result in waiting(self.league)):
            self.app.push_screen(AfterMatchScreen(self.league, draft.result.id))
        if caused:
            self.app.push_screen(Problems(caused, "Saved, with warnings"))

    def _go_to_fault(self) -> None:
        draft = self.draft
        if not draft.outcome and not self.typing:
            self.row = OUTCOME
        for row, place in enumerate(draft.places):
            if self.error.startswith(f"{draft.seat(place).name} of {self.draft.league.teams[place.team].name}:"):
                self.row = row
                self.action_move(0)

    # Drawing

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        (width, height), draft = self.app.size, self.draft
        hint = hint_for(draft, self.row, draft.columns[self.column])
        notice = Content.styled(self.error, "bold $error") if self.error else Content.styled(hint, "$quiet")
        notices = wrap(" " + notice, width, 1)[:3]
        body = draw_heading(draft, width, self.row, self.typing)
        if height > 26:
            body.insert(0, Content())
        at = 0 if self.row == OUTCOME else len(body) - 1
        if self._has_grid:
            grid, line = draw_grid(draft, width, self.row, self.column, self.typing, airy=height > 22)
            if self.row >= 0:
                at = len(body) + line
            body += grid
            if self.check_action("honours", ()):
                body += draw_honours(draft, width)
        else:
            body += [Content(), Content.styled(" A forfeit has no figures.", "$quiet")]
        title = Content.assemble((" New result" if draft.new else " Correct a result", "bold"), "   ")
        keys = [button("enter", "save"), button("down", "details", "↓")]
        if self.row >= 0:
            keys = [button("ctrl+s", "save"), button(" ", "next", "space"), button("s", "stand-in")]
            keys = keys[:2] if draft.columns[self.column].key == "lasting" or not draft.stand_ins else keys
        if len(self._pages()) > 1 and self._has_grid:
            keys.append(button("pagedown", "more columns", "pgdn"))
        if self.row < 0 and self._n_is_free and not self.typing:
            keys.append(button("n", "note"))
        keys += [button("escape", "cancel" if self.typing else "leave", "esc")]
        title += Content(draft.league.title(draft.result))
        shown = window(len(body), at, height - 2 - len(notices))
        self.draw_form(title, [body[row] for row in shown], notices, keys)
