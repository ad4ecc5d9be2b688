"""Importing rosters: choose the file, see what it will add, and agree."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from pike_tui.common.encodings import COMMON, NotUnicode, WrongEncoding, affected_names, reading_as
from pike_tui.common.errors import PikeError
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import counted, printable
from pike_tui.league.model import League
from pike_tui.league.seasons import why_teams_wait
from pike_tui.services.exchange.rosters import RosterTeam, add_entries, plan_import
from pike_tui.ui.dialogs.files import ChooseFile
from pike_tui.ui.dialogs.questions import Pick, Sure
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.text import key_hint

_ROSTERS = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl")


@dataclass(frozen=True)
class _Reading:
    """A file, and the user's choices about how to read it."""

    path: Path
    encoding: str | None = None
    as_new: bool = False


class RosterPreview(Sure):
    """What an import will do. `choose_encoding` and `add_renamed` are called after the dialog has closed."""

    HINT = "↑↓ scroll, esc cancels"
    DEFAULT_CSS = """
    RosterPreview VerticalScroll { height: auto; max-height: 55vh; margin-top: 1; }
    RosterPreview .pilots { padding-left: 2; }
    RosterPreview .assumed { color: $warning; }
    RosterPreview .other-way { margin-bottom: 1; }
    """
    BINDINGS = [Binding("e", "encoding", "Encoding"), Binding("a", "add_renamed", "Add renamed teams")]

    def __init__(
        self,
        league: League,
        entries: list[RosterTeam],
        read: NotUnicode | None,
        choose_encoding: Callable[[], None],
        add_renamed: Callable[[], None],
    ) -> None:
        added = counted(sum(entry.new for entry in entries), "team")
        question = f"This adds {added} to {league.name}."
        if why := why_teams_wait(league):
            question += f" {why}, so they start next season."
        elif league.season.legs:
            question += " They join this season's round robin."
        super().__init__("Import these rosters?", question, f"Add {added}")
        self._entries, self._read = entries, read
        self._choose_encoding, self._add_renamed = choose_encoding, add_renamed
        self._has_renamed = any(entry.likeness and not entry.new for entry in entries)

    def compose_question(self) -> ComposeResult:
        yield Static(Content(self._question))
        with VerticalScroll():
            if self._read:
                yield Static(Content(str(replace(self._read, source="The file"))), classes="assumed")
                yield _other_way("e", "Choose another encoding", "encoding")
            if self._has_renamed:
                yield _other_way("a", "Add the renamed ones as new teams", "add_renamed")
            for entry in self._entries:
                colour = "$success" if entry.new else "$quiet"
                verdict = entry.verdict if entry.new or entry.likeness else "already here, and left alone"
                yield Static(Content.assemble((entry.name, "bold"), (f"  {verdict}", colour)))
                pilots = [Content.assemble(one.name, (f" ({one.kind})", "$quiet")) for one in entry.recruits]
                if entry.new:
                    yield Static(Content(", ").join(pilots), classes="pilots")

    def action_encoding(self) -> None:
        if self._read:
            self.dismiss()
            self._choose_encoding()

    def action_add_renamed(self) -> None:
        if self._has_renamed:
            self.dismiss()
            self._add_renamed()


def _other_way(key: str, label: str, action: str) -> Button:
    return Button(key_hint(key, label), compact=True, action=f"screen.{action}", classes="other-way")


class PickEncoding(Pick[str]):
    """Each encoding that can read the file is shown with the names that it gives."""

    DEFAULT_CSS = "PickEncoding OptionList { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, data: bytes) -> None:
        options = []
        for encoding, title in COMMON.items():
            with suppress(UnicodeError):
                names = printable(", ".join(affected_names(data.decode(encoding)))[:100])
                options.append((Content.assemble((f"{title:<21}", "$quiet"), names), encoding))
        super().__init__("Which spelling is right?", options)


def import_rosters(page: LeaguePage[Any]) -> None:
    def plan(reading: _Reading) -> Callable[[], None]:
        """Reads the file, and returns the next step."""
        told: list[NotUnicode] = []
        try:
            with reading_as(reading.encoding, told.append):
                entries = plan_import(page.league, reading.path, page.pike.user_data.folder, as_new=reading.as_new)
        except WrongEncoding:
            return partial(choose_encoding, reading)
        except PikeError as error:
            if not told or reading.encoding:
                raise
            # The fault may be the encoding's, as when a card's name is misread.
            page.notify(f"{error}\n{told[0]}", severity="warning", markup=False, timeout=10)
            return partial(choose_encoding, reading)
        return partial(preview, reading, entries, told[0] if told else None)

    def read_again(reading: _Reading) -> None:
        with page.showing_errors():
            plan(reading)()

    def choose_encoding(reading: _Reading) -> None:
        with page.showing_errors():
            pick = PickEncoding(read_bytes(reading.path))
            page.ask(pick, lambda encoding: read_again(replace(reading, encoding=encoding)))

    def preview(reading: _Reading, entries: list[RosterTeam], read: NotUnicode | None) -> None:
        if read or any(entry.new or entry.likeness for entry in entries):
            add_renamed = partial(read_again, replace(reading, as_new=True))
            dialog = RosterPreview(page.league, entries, read, partial(choose_encoding, reading), add_renamed)
            page.ask(dialog, lambda _: add(entries))
        else:
            page.notify("Every team in that file is already here. Nothing was added.")

    def add(entries: list[RosterTeam]) -> None:
        added = counted(sum(entry.new for entry in entries), "team")
        page.change(lambda league: add_entries(league, entries), lambda: page.notify(f"Added {added}."))

    league, columns = page.league, "team, pilot and style"
    if league.terms.cards:
        columns = f"team and {league.campaign.member}. A row with no card column takes its card from the library"
    prompt = f"CSV, TSV, xlsx or JSON, with the columns {columns}."
    page.ask(ChooseFile("Import rosters", prompt, lambda path: plan(_Reading(path)), _ROSTERS), lambda go_on: go_on())
