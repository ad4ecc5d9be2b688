"""Editing a league's rules."""

from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.achievements import has_achievements
from pike_tui.league.competition.play_offs import is_over
from pike_tui.league.model import League
from pike_tui.league.seasons import change_rules, changes_points, rescores
from pike_tui.reports.rules.reference import legend
from pike_tui.services.exchange import exports
from pike_tui.services.league.house_rules import RulesDraft
from pike_tui.services.league.rule_values import RuleValue
from pike_tui.ui.dialogs.questions import Ask, Pick, Sure, sure_to_replace, when_unlocked
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.league.house_rules.lines import path_title, section_lines, value_lines
from pike_tui.ui.league.menus import action_menu
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.text import fit, spread
from pike_tui.ui.widgets.clickable import ClickableLines, button, wrap
from pike_tui.ui.widgets.key_bar import KeyBar
from pike_tui.ui.widgets.typing import Typing

_MORE = {
    "origin": "Mark this value as book, ruling or house",
    "put_back": "Put this value back to the built-in one",
    "copy": "Add an entry, as a copy of this one",
    "rename": "Rename this entry",
    "remove": "Remove this entry",
    "perk": "Add a perk",
    "load": "Load all from a ruleset file",
    "write": "Save to a ruleset file",
}
_STATUS_LINES = 3
_SECTION_WIDTHS = {100: 20, 60: 14, 0: 0}
"""The width of the list of sections, by the least width of the screen."""


class HouseRules(LeaguePage[None], KeyedPage[None]):
    ABOUT = """
    Every value of this league's rules. Changes wait in a draft until you save. Past matches keep their rules, but
    new points for a win or a draw rescore this season's table, unless it has its champions.
    Type a value and press Enter to go on to the next. Enter alone skips one, and the word none empties one.
    What you type is marked as house. To copy from the original cards, press b first, and it is marked as book.
    """
    CSS_PATH = "screen.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]
    KEYS = "house_rules"
    BINDINGS = [
        Binding("enter", "edit", "Edit", tooltip="Type this value and those after it. A digit starts too"),
        Binding("slash", "search", "Search", tooltip="By name or value, or for book, house, unset or changed"),
        Binding("b", "book", "From the book", tooltip="Mark the values that you type as book, or as house again"),
        Binding("m", "more", "More", tooltip="Origins, entries, perks and files"),
        Binding("s", "save", "Save", tooltip="Check the draft, and play by it from now on"),
        Binding("o", "origin", _MORE["origin"], show=False),
        Binding("u", "put_back", _MORE["put_back"], show=False),
        Binding("a", "copy", _MORE["copy"], show=False),
        Binding("n", "rename", _MORE["rename"], show=False),
        Binding("d", "remove", _MORE["remove"], show=False),
        Binding("p", "perk", _MORE["perk"], show=False),
        Binding("l", "load", _MORE["load"], show=False),
        Binding("x", "write", _MORE["write"], show=False),
        Binding("escape", "leave", "Back"),
    ]

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self.draft, self._drafted_from = RulesDraft(league.rules), league.rules
        self._settings, self._at = self.draft.settings(), 0
        self._query, self._searching = Typing(), False
        self._typing: Typing | None = None
        self._from_book = False
        self._error = self._fault = ""
        """`_error` is why the last key was refused. `_fault` is why the draft as a whole cannot be saved."""

    @property
    def unsaved(self) -> bool:
        return self.draft.changed

    @property
    def _setting(self) -> RuleValue:
        return self._settings[self._at]

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield Horizontal(ClickableLines(id="sections"), ClickableLines(id="values"), id="body")
        yield ClickableLines(id="status")
        yield KeyBar()

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", "Another value"), ("← →", "Another section"), ("tab", "The next entry or row")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "perk":
            return has_achievements(self.league)
        if action in ("copy", "rename", "remove"):
            return bool(self._settings and self._setting.entry)
        if action in ("edit", "search", "book", "more", "save", "leave") and (self._typing or self._searching):
            return False
        return bool(self._settings) or action not in ("edit", "origin", "put_back")

    def show(self) -> None:
        if self.league.rules != self._drafted_from:
            self._take_up_new_rules()
        self.redraw()

    def _take_up_new_rules(self) -> None:
        self._drafted_from = self.league.rules
        if self.unsaved or self._typing:
            self.notify("The rules were changed elsewhere. Saving this draft replaces that change", severity="warning")
        else:
            self.draft = RulesDraft(self.league.rules)
            self._list_again()

    def redraw(self) -> None:
        width, room = self.app.size.width, max(1, self.app.size.height - 2 - _STATUS_LINES)
        side = next(side for least, side in _SECTION_WIDTHS.items() if width >= least)
        self.query_one("#sections").display = bool(side)
        title = Content.assemble(("House rules", "bold"), "   ", (self.league.name, "$quiet"))
        state = Content.styled("Draft, not saved" if self.unsaved else "", "$warning")
        self.query_one(".title-bar", Static).update(spread(title, state, width - 2))
        self.query_one("#sections", ClickableLines).draw(section_lines(self._settings, self._at, side, room))
        lines = [Content("No value fits. Try fewer words.")]
        if self._settings:
            size = min(86, width - side - 2), room
            lines = value_lines(self._settings, self._at, self._typing, self.draft.is_changed, size)
        self.query_one("#values", ClickableLines).draw(lines)
        self.query_one("#status", ClickableLines).draw([fit(line, width) for line in self._status(width)])
        self.refresh_bindings()

    def _status(self, width: int) -> list[Content]:
        about = Content()
        if self._settings:
            usual = self.draft.built_in_text(self._setting)
            about = Content(f" {path_title(self._setting.path)}: {self._setting.takes}.")
            about += Content.styled(f" Built in: {usual}" if usual else "", "$quiet")
        marked = ("book", "bold $success") if self._from_book else ("house", "bold $warning")
        mode = Content.assemble(" What you type is marked ", marked, ". Finished seasons do not change.")
        keys = Content.styled(" ↑↓ value   ←→ section   tab next entry", "$quiet")
        if self._typing:
            hints = [button("enter", "Next value"), button("right", "Amend it", "→"), button("escape", "Stop", "esc")]
            keys = Content(" ") + Content("   ").join(hints)
        elif self._searching:
            keys = Content.assemble(" Search ", self._query.drawn(20, 40), "  ", button("enter", "Done"))
        elif self._query.text:
            keys = Content.assemble(f" Only those with: {self._query.text}   ", button("escape", "Show all", "esc"))
        if self._error:
            return [*[*wrap(Content.styled(f" {self._error}", "$error"), width, 1), about][:2], keys]
        if self._fault:
            about = Content.styled(f" To mend before saving: {self._fault}", "$warning")
        return [about, mode, keys]

    def is_typed(self, character: str) -> bool:
        return bool(self._typing or self._searching) or character in "+-"

    def press(self, key: str) -> bool:
        self._error = ""
        if self._searching:
            return self._press_searching(key)
        if not self._settings:
            return False
        if self._typing:
            return self._press_typing(self._typing, key)
        if len(key) == 1 and key in "0123456789+-":
            self._typing = Typing(key)
            return True
        return self._move(key)

    def _press_searching(self, key: str) -> bool:
        if key in ("enter", "down", "tab", "escape") or (key.startswith("@") and key != "@"):
            self._searching = False
            if key == "escape":
                self._query = Typing()
                self._list_again()
        elif self._query.press(key):
            self._settings, self._at = self.draft.settings(self._query.text), 0
        else:
            return False
        return True

    def _press_typing(self, typing: Typing, key: str) -> bool:
        if key == "escape":
            self._typing = None
        elif key == "right" and not typing.text:
            typing.insert(self._setting.text)
        elif not typing.press(key):
            if key not in ("enter", "up", "down", "tab", "shift+tab") and not key.startswith("@"):
                return False
            here = self._at
            try:
                if typing.text.strip():
                    self.draft.enter(self._setting, typing.text, from_book=self._from_book)
                    self._edited()
            except PikeError as error:
                self._error = str(error)
                return True
            self._move("down" if key == "enter" else key)
            # Typing stops at the last value, and at the end of a perk.
            done = self._at == here or (
                self._settings[here].is_perk and self._setting.entry != self._settings[here].entry
            )
            self._typing = None if done else Typing()
        return True

    def _move(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -9999, "end": 9999}
        if key in steps:
            self._at = max(0, min(self._at + steps[key], len(self._settings) - 1))
        elif key in ("left", "right", "tab", "shift+tab"):
            names = [setting.group if "tab" in key else setting.section for setting in self._settings]
            starts = [at for at, name in enumerate(names) if not at or name != names[at - 1]]
            here = bisect(starts, self._at) - 1
            self._at = starts[(here + (1 if key in ("right", "tab") else -1)) % len(starts)]
        elif key[:1] == "@" and key[1:].isdigit():
            self._at = min(int(key[1:]), len(self._settings) - 1)
        else:
            return False
        return True

    async def on_mouse_scroll_down(self) -> None:
        await self.handle("down")

    async def on_mouse_scroll_up(self) -> None:
        await self.handle("up")

    def on_paste(self, event: events.Paste) -> None:
        if self._typing:
            self._typing.insert(event.text)
            self.redraw()

    def _list_again(self, path: str = "") -> None:
        """List the values again, with the cursor at or under `path`, or where it was."""
        path = path or (self._setting.path if self._settings else "")
        self._settings = self.draft.settings(self._query.text)
        found = (at for at, setting in enumerate(self._settings) if f"{setting.path}.".startswith(f"{path}."))
        self._at = next(found, max(0, min(self._at, len(self._settings) - 1)))

    def _edited(self, entry: str = "") -> None:
        """Refresh the listed values, even those that no longer fit the search. A new `entry` ends the search."""
        if entry:
            self._query = Typing()
            self._list_again(entry)
        now = {setting.path: setting for setting in self.draft.settings()}
        self._settings = [now[setting.path] for setting in self._settings if setting.path in now]
        self._at = max(0, min(self._at, len(self._settings) - 1))
        try:
            self.draft.checked()
            self._fault = ""
        except PikeError as error:
            self._fault = str(error)

    def _edit(self, change: Callable[[], object]) -> None:
        try:
            change()
        except PikeError as error:
            self._error = str(error)
        self._edited()
        self.redraw()

    def action_edit(self) -> None:
        self._typing = Typing()

    def action_search(self) -> None:
        self._searching, self._query = True, Typing()
        self._list_again()

    def action_book(self) -> None:
        self._from_book = not self._from_book

    def action_more(self) -> None:
        action_menu(self, "More", _MORE)

    def action_origin(self) -> None:
        setting = self._setting
        options = [(f"{origin}: {about}", origin) for origin, about in legend(self.rules).items()]
        pick = Pick(f"{path_title(setting.path)} is", options)
        self.ask(pick, lambda origin: self._edit(lambda: self.draft.mark(setting, origin)))

    def action_put_back(self) -> None:
        self._edit(lambda: self.draft.put_back(self._setting))

    def _ask_name(self, title: str, prompt: str, change: Callable[[str, str], str]) -> None:
        entry = self._setting.entry
        self.app.push_screen(
            Ask(title, f"{prompt} {path_title(entry)}", lambda name: self._edited(change(entry, name)))
        )

    def action_copy(self) -> None:
        self._ask_name("Add an entry", "A name for the copy of", self.draft.copy_entry)

    def action_perk(self) -> None:
        def add(name: str) -> None:
            self._edited(f"{self.draft.add_perk(name)}.at")
            self._typing = Typing()

        prompt = f"Its name. Then type the {self.league.terms.honour_points} that unlock it, and its text"
        self.app.push_screen(Ask("Add a perk", prompt, add))

    def action_rename(self) -> None:
        self._ask_name("Rename", "A new name for", self.draft.rename_entry)

    def action_remove(self) -> None:
        entry = self._setting.entry
        sure = Sure("Remove this entry?", f"{path_title(entry)} leaves the draft, with all its values.", "Remove")
        self.ask(sure, lambda _: self._edit(lambda: self.draft.remove_entry(entry)))

    def action_load(self) -> None:
        def load(name: str) -> None:
            self.draft.load(name, folder)
            self._query, self._fault = Typing(), ""
            self._list_again()

        folder = exports.usual_folder()
        prompt = f"It replaces the whole draft. Type {self.league.game} for the built-in rules, a whole path, "
        self.app.push_screen(Ask("Load a ruleset", f"{prompt}or the name of a file in {folder}", load))

    def action_write(self) -> None:
        def destination(typed: str) -> Path:
            self.draft.checked()
            return exports.destination(typed, folder, usual)

        def write(path: Path) -> None:
            self.draft.write(path)
            self.notify(str(path), title="Saved", markup=False)

        def check(path: Path) -> None:
            if exports.taken(path):
                self.ask(sure_to_replace(path), lambda _: write(path))
            else:
                write(path)

        folder, usual = exports.usual_folder(), f"{exports.file_stem(self.league.name) or 'house'}-rules.toml"
        prompt = f"Type a whole path, or a name for a file in {folder}"
        self.ask(Ask("Save to a ruleset file", prompt, destination, usual), check)

    def action_save(self) -> None:
        rules = None
        with suppress(PikeError):  # Saving reports it.
            rules = self.draft.checked()
        if rules and rescores(self.league, rules):
            old, new = self.league.rules.season, rules.season
            question = (
                f"This rescores the table of season {self.league.season.number}, with the matches already played: "
                f"{new.win} for a win and {new.draw} for a draw, in place of {old.win} and {old.draw}."
            )
            sure = Sure("Rescore the table?", question, "Rescore")
            self.ask(sure, lambda _: when_unlocked(self.app, self._save_draft))
        else:
            when_unlocked(self.app, self._save_draft)

    def _save_draft(self) -> None:
        effect = "They apply from the next match. Past matches keep their rules."
        try:
            if self.unsaved:
                rules = self.draft.checked()
                if rescores(self.league, rules):
                    effect = "The table is rescored. Other changes apply from the next match."
                elif changes_points(self.league, rules) and is_over(self.league, self.league.season):
                    effect = "This season is finished, and keeps its points. The new ones start next season."
                with self.leagues.change(self.league.id) as league:
                    change_rules(league, rules)
                self.league, self.draft, self._drafted_from = league, RulesDraft(rules), league.rules
        except PikeError as error:
            self._error = f"Not saved. {error}"
            if (path := self._fault.partition(":")[0]) and " " not in path:
                self._edited(path)
        else:
            self.notify(effect, title="The rules are saved")
        self.redraw()

    def action_leave(self) -> None:
        if self._query.text:
            self._query = Typing()
            self._list_again()
        elif self.unsaved:
            sure = Sure(
                "Leave without saving?",
                f"Your changes are lost. To keep them, cancel and press {key_now('s')}.",
                "Leave",
            )
            self.ask(sure, lambda _: self.dismiss())
        else:
            self.dismiss()
