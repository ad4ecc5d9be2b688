"""Every saved match, to open or delete."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.text import counted
from pike_tui.services.user_data import SavedMatch
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.key_bar import KeyBar
from pike_tui.ui.widgets.long_list import LongList


class SavedMatches(Page[None]):
    ABOUT = """
    The match played last comes first. A finished match can be opened too, to read it or to correct it.
    A deleted match goes to the folder "deleted" beside the others, from where you can move it back.
    """
    DEFAULT_CSS = "SavedMatches LongList { margin: 1 1 0 1; }"
    KEYS = "saved_matches"
    BINDINGS = [
        Binding("enter", "open", "Open", priority=True, tooltip="Go to this match"),
        Binding("r", "replay", "Replay", tooltip="Step through this match, action by action"),
        Binding("d,delete", "delete", "Delete", tooltip="Asks first"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._ids: list[str] = []
        self._read: dict[str, SavedMatch] = {}
        self._list = LongList(lambda at: _label(self._saved(at)))
        self._stale = True
        """Whether the list must be read again when this screen next comes to the front."""

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield self._list
        yield KeyBar()

    def on_screen_resume(self) -> None:
        if self._stale:
            self._stale = False
            self._ids, self._read = self.pike.user_data.matches.ids(), {}
            self._show()

    def _show(self, chosen: int = 0) -> None:
        self._list.show(len(self._ids), chosen)
        self.show_title("Saved matches", counted(len(self._ids), "match", "matches") if self._ids else "none")
        self.refresh_bindings()

    def _saved(self, at: int) -> SavedMatch:
        """Reading a match is slow, so each is read when it first comes into view."""
        match_id = self._ids[at]
        if match_id not in self._read:
            self._read[match_id] = self.pike.user_data.saved_match(match_id)
        return self._read[match_id]

    @property
    def _chosen(self) -> SavedMatch | None:
        return self._saved(self._list.chosen) if self._ids else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("open", "replay", "delete") or bool(self._ids)

    def on_long_list_clicked(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if not (saved := self._chosen):
            return
        if saved.fault:
            self.pike.open_doctor(self.pike.user_data.matches.folder / f"{saved.id}.json")
            self._stale = True
        elif self.open_match(saved.id):
            self._stale = True

    def action_replay(self) -> None:
        if saved := self._chosen:
            self.replay_match(saved.id)

    def action_delete(self) -> None:
        if not (saved := self._chosen):
            return

        def delete(_: bool) -> None:
            moved_to = self.pike.user_data.matches.file(saved.id).discard()
            self._ids.remove(saved.id)
            self._show(self._list.chosen)
            self.notify(f"Moved to {moved_to}", markup=False)

        what = f"{saved.id}.json" if saved.fault else f"{saved.sides}\n{saved.scenario}, {saved.standing}"
        self.ask(Sure("Delete this match?", what, "Delete"), delete)


def _label(saved: SavedMatch) -> tuple[Content, Content]:
    if saved.fault:
        heading = Content.assemble(("unreadable  ", "bold $error"), f"{saved.id}.json")
        return heading, Content.styled(saved.fault, "not bold $quiet")
    state = ("finished    ", "$quiet") if saved.finished else ("in play     ", "bold $success")
    where = f"{saved.started:%Y-%m-%d}  {saved.scenario}, {saved.standing}"
    return Content.assemble(state, (saved.sides, "bold")), Content.styled(where, "not bold $quiet")
