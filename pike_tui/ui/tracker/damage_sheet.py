"""A damage sheet, edited in place. The sides and the match have sheets too."""

import re

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.engine.events import MATCH
from pike_tui.engine.views import Field, Sheet
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView, UndoStep
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.text import fit, spread
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.tracker.drawing.sheet_drawing import draw_history, draw_picture, draw_sheet
from pike_tui.ui.widgets.clickable import ClickableLines, button, clickable, key_line, rule, window, wrap
from pike_tui.ui.widgets.typing import Typing


def _texts(sheet: Sheet, width: int) -> list[Content]:
    rows = [rule(Content.styled("Texts", "$quiet"), width)] if sheet.texts else []
    for name, text in sheet.texts:
        rows += wrap(Content.assemble(" ", (name, "bold"), f"  {text}"), width, hang=3)
    return rows


class SheetScreen(KeyedPage[str]):
    """Dismisses with the id of the sheet that was last shown."""

    ABOUT = (
        "A damage sheet. Move to any value and type over it: each change is a referee's edit, "
        "logged and undoable. After the units come the sides and the match itself."
    )
    CSS_PATH = "damage_sheet.tcss"
    KEYS = "damage_sheet"
    BINDINGS = [
        Binding("up", "move(-1)", "Previous value"),
        Binding("down", "move(1)", "Next value"),
        Binding("right,tab", "turn_page(1)", "Next sheet"),
        Binding("left,shift+tab", "turn_page(-1)", "Previous sheet"),
        Binding("enter,space", "edit", "Change this value"),
        Binding("plus", "step(1)", "Add one"),
        Binding("minus", "step(-1)", "Take one off"),
        Binding("m", "show_match", "The match's own sheet"),
        Binding("pagedown", "scroll_sheet(5)", "Scroll the sheet down"),
        Binding("pageup", "scroll_sheet(-5)", "Scroll the sheet up"),
        Binding("p", "print", "Print every damage sheet"),
        Binding("u", "undo", "Undo"),
        Binding("r", "redo", "Redo"),
        Binding("escape,d,q", "close", "Back to the tracker"),
    ]

    def __init__(self, session: MatchSession, subject: str, *, quick: bool = False) -> None:
        """A `quick` edit starts typing over the first value, and closes once that is changed."""
        super().__init__()
        self.session, self.subject, self.quick = session, subject, quick
        self.row = self.scrolled = 0
        self.typing = Typing() if quick else None
        self.notice = Content()
        self._revision, self._drawn_field = session.view().revision, self.field
        self._moved_on = self._value_changed = False
        """Whether a phone or a bot has changed the match since the last key, and has changed the chosen value."""

    def on_mount(self) -> None:
        self._unsubscribe = self.session.subscribe(self._follow)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def _follow(self, view: MatchView) -> None:
        if view.revision != self._revision:
            was, keys = self._drawn_field, [field.key for field in self.sheet.fields]
            self.row = keys.index(was.key) if was.key in keys else min(self.row, len(keys) - 1)
            self._revision, self._moved_on = view.revision, True
            self._value_changed |= (self.field.key, self.field.value) != (was.key, was.value)
            self.call_next(self.redraw_if_shown)

    @property
    def sheet(self) -> Sheet:
        return self.session.sheet(self.subject).sheet

    @property
    def field(self) -> Field:
        return self.sheet.fields[self.row]

    def compose(self) -> ComposeResult:
        yield ClickableLines(id="title", classes="title-bar")
        with Horizontal():
            yield ClickableLines(id="card")
            yield ClickableLines(id="fields")
        yield ClickableLines(id="notice")
        yield ClickableLines(id="keys")

    def action_print(self) -> None:
        from pike_tui.services.printing.printouts import for_session
        from pike_tui.ui.dialogs.printing import print_documents

        *_, damage_sheets = for_session(self.pike.user_data, self.session)
        print_documents(self, [damage_sheets])

    async def handle(self, key: str) -> bool:
        used = await super().handle(key)
        self._moved_on, self._value_changed = False, self._value_changed and bool(self.typing)
        return used

    def is_typed(self, character: str) -> bool:
        return self.typing is not None

    def press(self, key: str) -> bool:
        self.notice = Content()
        if key.startswith("field:"):
            again, self.row, self.typing, self.quick = self.row == int(key[6:]), int(key[6:]), None, False
            if again:
                self.action_edit()
        elif self.typing is None:
            if not key.isdecimal() or self.field.choices:
                return False
            self.typing = Typing(key)
        elif key == "enter":
            self._set(self.typing.text or self.field.value)
        elif key == "escape" and not self.quick:
            self.typing = None
        elif (not self.typing.text and key in ("left", "right")) or not self.typing.press(key):
            self.typing, self.quick = None, False
            return False
        return True

    def _send(self, command: commands.Command) -> None:
        self.session.submit(command, self._revision)
        self._moved_on = self._value_changed = False

    def _set(self, value: str) -> None:
        field = self.field
        if self._value_changed:
            self._value_changed = False
            told = f"Play has gone on, and {field.label} is now {field.value}. Press that again to change it anyway"
            self.notice = Content.styled(told, "$warning")
            return
        try:
            if value != field.value:
                self._send(commands.Edit(self.subject, field.key, value))
        except PikeError as error:
            self.notice = named(str(error), self.session.view(), "$error")
            return
        self.typing = None
        if self.quick:
            self.action_close()

    def action_edit(self) -> None:
        field = self.field
        if field.choices:
            at = field.choices.index(field.value) if field.value in field.choices else -1
            self._set(field.choices[(at + 1) % len(field.choices)])
        else:
            self.typing = Typing(field.value if field.key == "name" else "")

    def action_step(self, step: int) -> None:
        if re.fullmatch("-?[0-9]+", self.field.value) and self.field.key != "name":
            self._set(str(int(self.field.value) + step))

    def action_move(self, step: int) -> None:
        self.row = (self.row + step) % len(self.sheet.fields)

    def action_turn_page(self, step: int) -> None:
        view = self.session.view()
        subjects = [*view.side_of, *(side.id for side in view.overview.sides), MATCH]
        self._show(subjects[(subjects.index(self.subject) + step) % len(subjects)])

    def action_show_match(self) -> None:
        self._show(MATCH)

    def _show(self, subject: str) -> None:
        key, self.subject, self.scrolled = self.field.key, subject, 0
        self.row = next((at for at, field in enumerate(self.sheet.fields) if field.key == key), 0)

    def action_scroll_sheet(self, rows: int) -> None:
        self.scrolled += rows

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
        self.redraw()

    def action_undo(self) -> None:
        self._step("Undid", self.session.view().to_undo, commands.Undo())

    def action_redo(self) -> None:
        self._step("Redid", self.session.view().to_redo, commands.Redo())

    def _step(self, did: str, step: UndoStep | None, command: commands.Command) -> None:
        if self._moved_on and step:
            self._moved_on = False
            told = f"Play has gone on. Press that again if you mean this: {step.label}"
            self.notice = named(told, self.session.view(), "$warning")
            return
        self._send(command)
        self.notice = named(f"{did}: {step.label}" if step else "Nothing more", self.session.view())

    def action_close(self) -> None:
        self.dismiss(self.subject)

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        width, height = self.app.size
        view, page = self.session.view(), self.session.sheet(self.subject)
        sheet, self._drawn_field = page.sheet, self.field
        right = width if width < 60 else min(44, width * 2 // 5 + 1)
        left = min(width - right, 70)
        notice = self.notice or Content.styled(view.unsaved, "bold $error")
        notices = wrap(" " + (notice or Content.styled(self.field.hint, "$quiet")), width)[:2]
        room = height - 2 - len(notices)
        card = draw_sheet(view, self.subject, sheet, left - 2)
        if self.subject in view.side_of:
            card += draw_history(view, page, left - 2) + _texts(sheet, left - 2)
        elif self.subject == MATCH:
            card += draw_picture(view.overview.picture, left - 2)
        self.scrolled = max(0, min(self.scrolled, len(card) - room))
        shown = card[self.scrolled : self.scrolled + room]
        if len(card) > self.scrolled + room:
            shown[-1] = Content.styled(" ↓ more: page down", "$accent")
        title = Content.styled(" Damage sheet", "bold") + Content("" if left else f"  {sheet.title}")
        arrows = clickable(Content.styled(" ← ", "bold $accent"), "left") + button("right", "other sheets ", "→")
        keys = [button("enter", "change"), button("+", "more"), button("-", "less"), button("u", "undo")]
        keys += [button("m", "match"), button("p", "print"), button("escape", "back", "esc")]
        if self.typing:
            keys = [button("enter", "set"), button("escape", "cancel", "esc"), button("down", "other values", "↑↓")]
        self.query_one("#title", ClickableLines).draw([spread(title, arrows, width)])
        self.query_one("#card", ClickableLines).styles.width = left
        self.query_one("#card", ClickableLines).draw(shown if left else [])
        self.query_one("#fields", ClickableLines).draw(self._fields(sheet, right, room))
        self.query_one("#notice", ClickableLines).draw(notices)
        self.query_one("#keys", ClickableLines).draw([key_line(keys, width)])

    def _fields(self, sheet: Sheet, width: int, room: int) -> list[Content]:
        rows, at, pad = [], 0, min(16, width // 2)
        for number, field in enumerate(sheet.fields):
            if not number or field.section != sheet.fields[number - 1].section:
                rows.append(rule(Content.styled(field.section, "$quiet"), width - 1))
            here = number == self.row
            value = Content.styled(field.value, "$quiet" if field.value in ("no", "none") else "bold")
            if here and self.typing:
                was, space = Content.styled(f" was {field.value}", "$quiet"), width - pad - 3
                value = self.typing.drawn(max(4, min(8, space - was.cell_length)), space) + was
            row = fit(
                Content.assemble((">" if here else " ", "$accent"), fit(Content(field.label), pad), " ", value),
                width - 1,
            )
            at = len(rows) if here else at
            rows.append(clickable(row.stylize_before("on $surface") if here else row, f"field:{number}"))
        return [rows[row] for row in window(len(rows), at, room)]
