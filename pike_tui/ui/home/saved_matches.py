"""Every saved match, to open or delete."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from pike_tui.common.text import counted
from pike_tui.services.user_data import SavedMatch
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.page import Page
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.key_bar import KeyBar


class SavedMatches(Page[None]):
    ABOUT = """
    The match played last comes first. A finished match can be opened too, to read it or to correct it.
    A deleted match goes to the folder "deleted" beside the others, from where you can move it back.
    """
    CSS_PATH = "saved_matches.tcss"
    BINDINGS = [
        Binding("enter", "open", "Open", priority=True, tooltip="Go to this match"),
        Binding("d,delete", "delete", "Delete", tooltip="Asks first"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._saved: list[SavedMatch] = []
        self._stale = True

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield OptionList(compact=True)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        if self._stale:
            self._stale = False
            self._list()

    @work(exclusive=True)
    async def _list(self) -> None:
        """Reading a match is slow, so this lets key presses through after each."""
        options = self.query_one(OptionList).clear_options()
        self._saved = []
        for saved in self.pike.user_data.saved_matches():
            self._saved.append(saved)
            options.add_options([_label(saved), None])
            options.highlighted = options.highlighted or 0
            await asyncio.sleep(0)
        self._count()

    def _count(self) -> None:
        count = counted(len(self._saved), "match", "matches") if self._saved else "none"
        self.show_title("Saved matches", count)
        self.refresh_bindings()

    @property
    def _chosen(self) -> SavedMatch | None:
        at = self.query_one(OptionList).highlighted if self._saved else None
        return None if at is None else self._saved[at]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("open", "delete") or bool(self._saved)

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if saved := self._chosen:
            with self.showing_errors():
                if saved.fault:
                    self.pike.open_doctor(self.pike.user_data.matches.folder / f"{saved.id}.json")
                else:
                    self.pike.open_tracker(self.pike.user_data.open_match(saved.id))
                self._stale = True

    def action_delete(self) -> None:
        if not (saved := self._chosen):
            return

        def delete(_: bool) -> None:
            moved_to = self.pike.user_data.matches.file(saved.id).discard()
            self.query_one(OptionList).remove_option_at_index(self._saved.index(saved))
            self._saved.remove(saved)
            self._count()
            self.notify(f"Moved to {moved_to}", markup=False)

        what = f"{saved.id}.json" if saved.fault else f"{saved.sides}\n{saved.scenario}, {saved.standing}"
        self.ask(Sure("Delete this match?", what, "Delete"), delete)


def _label(saved: SavedMatch) -> Content:
    if saved.fault:
        heading = Content.assemble(("unreadable  ", "bold $error"), f"{saved.id}.json")
        return lines([heading, Content.styled(saved.fault, "not bold $quiet")])
    state = ("finished    ", "$quiet") if saved.finished else ("in play     ", "bold $success")
    where = f"{saved.started:%Y-%m-%d}  {saved.scenario}, {saved.standing}"
    return lines([Content.assemble(state, (saved.sides, "bold")), Content.styled(where, "not bold $quiet")])
