"""Every saved file that needs a look, and its backups."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.progress import watched_by
from pike_tui.common.text import counted, printable
from pike_tui.services.doctor import Backup, Finding, check_up, give_up, mend, restore, sound_backups, verdict
from pike_tui.ui.dialogs.questions import Pick, Sure
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.page import Page
from pike_tui.ui.text import lines, spread
from pike_tui.ui.widgets.clickable import wrap
from pike_tui.ui.widgets.fitted_list import FittedList, ListLine
from pike_tui.ui.widgets.key_bar import KeyBar


class Doctor(Page[None]):
    ABOUT = """
    Every saved file is checked, and those that need a look come first: one that cannot be opened, a sync's conflicted
    copy, or a finished match that its league lacks. A sound league can be taken back to an earlier backup too.
    Nothing is deleted: a file that is replaced goes to the folder "set-aside" beside it.
    """
    DEFAULT_CSS = "Doctor FittedList { height: 1fr; margin: 1 0 0 1; }"
    KEYS = "doctor"
    BINDINGS = [
        Binding("enter", "restore", "Restore a backup", priority=True, tooltip="Choose which. Asks first"),
        Binding("enter", "merge", "Merge", priority=True, tooltip="Take in what only this copy has"),
        Binding("enter", "record", "Record", priority=True, tooltip="Put its result in its league. Asks first"),
        Binding("x", "set_aside", "Set aside", tooltip="Move a file that is past saving out of the way"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, wanted: Path | None = None) -> None:
        """The highlight starts on the file that is `wanted`."""
        super().__init__()
        self._list = FittedList[Finding]("files")
        self._wanted = str(wanted or "")

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield self._list
        yield KeyBar()

    def on_mount(self) -> None:
        self._check()

    @work(exclusive=True)
    async def _check(self) -> None:
        """Reading a match is slow, so each file is read on another thread."""
        findings = check_up(self.pike.user_data)
        shown: list[Finding] = []
        checked, about = 0, "checking"

        def report(doing: str, done: int, total: int) -> None:
            nonlocal about
            about = f"{doing.lower()}, {done:,} of {total:,}"

        def next_finding() -> Finding | None:
            with watched_by(report):
                return next(findings, None)

        self.show_title("Doctor", about)
        while finding := await asyncio.to_thread(next_finding):
            checked += 1
            if not finding.sound or finding.kind != "match":
                shown.append(finding)
                self._show(shown)
            self.show_title("Doctor", about)
        self._show(shown)
        self.show_title("Doctor", f"{counted(checked, 'file')} checked, {verdict(shown)}")

    def _show(self, findings: list[Finding]) -> None:
        listed: list[ListLine[Finding]] = []
        ordered = sorted(findings, key=lambda finding: finding.sound)
        for finding in ordered:
            listed += [ListLine(partial(_label, finding), str(finding.path), finding), ListLine(lambda _: Content())]
        self._list.show(listed, self._wanted or (str(ordered[0].path) if ordered and not ordered[0].sound else ""))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        finding = self._list.chosen
        allowed = {
            "restore": finding and (finding.backups or finding.sound),
            "merge": finding and finding.concern and finding.copy_of,
            "record": finding and finding.concern and not finding.copy_of,
            "set_aside": finding and not finding.sound,
        }
        return bool(allowed.get(action, True))

    def on_option_list_option_selected(self) -> None:
        if self.check_action("merge", ()):
            self.action_merge()
        elif self.check_action("record", ()):
            self.action_record()
        else:
            self.action_restore()

    def action_merge(self) -> None:
        from pike_tui.ui.league.transfer import merge_stray

        finding = self._list.chosen
        if finding and finding.to_merge:
            merge_stray(self, finding.path, lambda _: self._check())
        elif finding:
            self._do(partial(mend, self.pike.user_data, finding))

    def action_record(self) -> None:
        if finding := self._list.chosen:
            question = f"{finding.title}\n\nIf its fixture has another result by now, that one is kept, void."
            sure = Sure("Record this match?", question, "Record")
            self.ask(sure, lambda _: self._do(partial(mend, self.pike.user_data, finding)))

    def action_restore(self) -> None:
        if not (finding := self._list.chosen):
            return
        if backups := [(str(backup), backup) for backup in sound_backups(finding.kind, finding.path)]:
            self.ask(Pick("Restore which backup?", backups), partial(self._confirm, finding))
        else:
            self.notify("It has no sound backup")

    def _confirm(self, finding: Finding, backup: Backup) -> None:
        question = f"{finding.title}\n{backup}\n\nThe present file is set aside, not deleted."
        sure = Sure("Restore this backup?", question, "Restore")
        self.ask(sure, lambda _: self._do(partial(restore, self.pike.user_data, finding, backup)))

    def action_set_aside(self) -> None:
        if finding := self._list.chosen:
            question = f'{finding.title}\n\nIt goes to the folder "set-aside" with its backups, and pike forgets it.'
            sure = Sure("Set this file aside?", question, "Set aside")
            self.ask(sure, lambda _: self._do(partial(give_up, finding)))

    def _do(self, repair: Callable[[], str]) -> None:
        with_progress(self.app, "Doctor", repair, self._done)

    def _done(self, said: str) -> None:
        self.notify(said, markup=False, timeout=10)
        with suppress(PikeError):
            self.pike.preferences = self.pike.user_data.preferences.read()
        self._check()


def _label(finding: Finding, width: int) -> Content:
    state, about = Content.styled("sound ", "$success"), [finding.contents.holds] if finding.contents else []
    if finding.fault:
        state = (
            Content.styled("newer ", "$warning") if finding.too_new else Content.styled("unreadable ", "bold $error")
        )
        latest = f"Latest backup: {finding.backups[0]}" if finding.backups else "It has no sound backup"
        about = [f"{finding.path.name}: {finding.fault}", "A newer pike will open it" if finding.too_new else latest]
    elif finding.concern:
        state = Content.styled("copy " if finding.copy_of else "unrecorded ", "bold $warning")
        about.insert(0, f"{finding.path.name}: {finding.concern}")
    rows = [
        row for text in about for row in wrap(Content.styled(f" {printable(text)}", "not bold $quiet"), width, hang=1)
    ]
    return lines([spread(Content.styled(f" {finding.title}", "bold"), state, width), *rows])
