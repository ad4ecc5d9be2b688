"""Every league, to open, start, rename, put away or bring back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.games.catalogue import GAMES
from pike_tui.league.model import League
from pike_tui.services.league.leagues import Leagues, Listed
from pike_tui.services.rulesets import ListedRuleset, RulesetFolder
from pike_tui.storage.files import Stamp, stamp
from pike_tui.storage.ours import visible
from pike_tui.ui.dialogs.questions import Ask, Sure, when_unlocked
from pike_tui.ui.league.menus import menu
from pike_tui.ui.page import WATCH_EVERY, Command, Page
from pike_tui.ui.text import fit, lines, spread
from pike_tui.ui.widgets.clickable import button, wrap
from pike_tui.ui.widgets.fitted_list import FittedList, ListLine
from pike_tui.ui.widgets.key_bar import KeyBar


class _Entry(NamedTuple):
    listed: Listed
    deleted: bool
    strays: int
    """How many copies of its file wait to be merged."""

    @property
    def name(self) -> str:
        return self.listed.league.name if self.listed.league else f"{self.listed.id}.json"

    @property
    def put_away(self) -> str:
        if self.deleted:
            return "deleted"
        return "archived" if self.listed.league and self.listed.league.archived else ""


class LeagueList(Page[None]):
    ABOUT = """
    A league keeps teams, results and careers from season to season, under its own copy of the rules.
    Archiving or deleting one only puts it away: show those put away, and restore it.
    """
    DEFAULT_CSS = "LeagueList FittedList { height: 1fr; margin: 1 0 0 1; }"
    KEYS = "leagues"
    BINDINGS = [
        Binding("enter", "open", "Open", priority=True, tooltip="Go to this league"),
        Binding("n", "new", "New", tooltip="Start a league"),
        Binding("m", "merge", "Merge copy", tooltip="The copy of its file that a sync tool left"),
        Binding("i", "import", "Import", tooltip="A whole league, another copy to merge, or players' results"),
        Binding("x,X", "export", "Export", show=False, tooltip="Figures as CSV or JSON, or the whole league"),
        Binding("r", "rename", "Rename"),
        Binding("a", "archive", "Archive", tooltip="Take it off this list"),
        Binding("u", "restore", "Restore", tooltip="Bring it back"),
        Binding("d,delete", "delete", "Delete", tooltip="Asks first"),
        Binding("v", "show_all", "Show all", tooltip="Show or hide archived and deleted leagues"),
        Binding("escape", "dismiss", "Back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list = FittedList[_Entry]("leagues")
        self._all = False
        self._put_away = 0
        self._stamps: dict[Path, Stamp | None] = {}

    @property
    def leagues(self) -> Leagues:
        return self.pike.user_data.leagues

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield self._list
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(WATCH_EVERY, self._watch_files)

    def on_screen_resume(self) -> None:
        self._show()

    def _file_stamps(self) -> dict[Path, Stamp | None]:
        return {path: stamp(path) for path in visible(self.leagues.store.folder, "*.json")}

    def _watch_files(self) -> None:
        if self.is_active and self._file_stamps() != self._stamps:
            self._show()

    def _show(self, start: str = "") -> None:
        self._stamps = self._file_stamps()
        copied = list(self.leagues.store.stray_copies().values())
        found = [_Entry(one, False, copied.count(one.id)) for one in self.leagues.listed()]
        found += [_Entry(one, True, 0) for one in self.leagues.listed(deleted=True)]
        found.sort(key=lambda entry: (entry.put_away, not entry.listed.league, entry.name.casefold()))
        self._put_away = sum(1 for entry in found if entry.put_away)
        self.show_title("Leagues", f"{self._put_away} archived or deleted" if self._put_away else "")
        listed: list[ListLine[_Entry]] = []
        for entry in found:
            if self._all or not entry.put_away:
                listed += [ListLine(partial(_label, entry), entry.listed.id, entry), ListLine(lambda _: Content())]
        self._list.show(listed or [ListLine(_invitation)], start)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._list.chosen
        usable = bool(entry and entry.listed.league and not entry.deleted)
        return {
            "open": bool(entry and not entry.deleted),
            "rename": usable,
            "export": usable,
            "merge": bool(entry and entry.strays),
            "archive": bool(usable and entry and not entry.put_away),
            "restore": bool(entry and entry.listed.league and entry.put_away),
            "delete": bool(entry and not entry.deleted),
            "show_all": bool(self._put_away),
        }.get(action, True)

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if (entry := self._list.chosen) and self.check_action("open", ()):
            with self.showing_errors():
                if entry.listed.league:
                    self.pike.open_league(entry.listed.league)
                else:
                    self.pike.open_doctor(self.leagues.store.folder / f"{entry.listed.id}.json")

    def action_show_all(self) -> None:
        self._all = not self._all
        self._show()

    def action_new(self) -> None:
        self.ask(Ask("New league", "What is it called?", self.leagues.free_name), self._choose_rules)

    def _choose_rules(self, name: str) -> None:
        def create(ruleset: ListedRuleset) -> None:
            if not ruleset.rules:
                self._choose_rules(name)
                raise PikeError(ruleset.fault)
            league = self.leagues.create(name, ruleset.rules)
            self._show(league.id)
            self.pike.open_league(league)

        def choose(ruleset: ListedRuleset) -> None:
            when_unlocked(self.app, partial(create, ruleset))

        # The built-in rulesets come before the user's own.
        built_in = [*(game.first_ruleset for game in GAMES.values()), *GAMES]
        rulesets = RulesetFolder(self.pike.user_data.folder).rulesets()
        commands = [
            Command(one.name, one.rules.title if one.rules else "! cannot be read", partial(choose, one))
            for one in sorted(rulesets, key=lambda one: [*built_in, one.name].index(one.name))
        ]
        menu(self, "Which rules? The league keeps its own copy", commands)

    def action_import(self) -> None:
        from pike_tui.ui.league.transfer import import_league

        import_league(self, self._show)

    def action_merge(self) -> None:
        from pike_tui.ui.league.transfer import merge_strays

        if entry := self._list.chosen:
            merge_strays(self, entry.listed.id)

    def action_export(self) -> None:
        from pike_tui.ui.league.transfer import export_menu

        if (entry := self._list.chosen) and entry.listed.league:
            export_menu(self, entry.listed.league)

    def action_rename(self) -> None:
        if entry := self._list.chosen:
            rename = partial(self.leagues.rename, entry.listed.id)
            self.app.push_screen(Ask("Rename the league", "What is it called now?", rename, entry.name))

    def _change(self, change: Callable[[], object]) -> None:
        def job() -> None:
            change()
            self._show()

        when_unlocked(self.app, job, otherwise=self._show)

    def _set_archived(self, entry: _Entry, archived: bool) -> None:
        with self.leagues.change(entry.listed.id) as league:
            league.archived = archived

    def action_archive(self) -> None:
        if entry := self._list.chosen:
            self._change(partial(self._set_archived, entry, True))

    def action_restore(self) -> None:
        def restore(entry: _Entry) -> None:
            if entry.deleted:
                self.leagues.restore(entry.listed.id)
            # A job of its own, so that a wait here does not restore the league twice.
            self._change(partial(self._set_archived, entry, False))

        if entry := self._list.chosen:
            when_unlocked(self.app, partial(restore, entry))

    def action_delete(self) -> None:
        if entry := self._list.chosen:
            question = f"{entry.name}\n\nIt is only moved aside. Show all lists it again."
            delete = partial(self.leagues.delete, entry.listed.id)
            self.ask(Sure("Delete this league?", question, "Delete"), lambda _: self._change(delete))


def _invitation(width: int) -> Content:
    text = Content("A league follows one team, or a whole club, through its seasons.")
    return lines([*wrap(text, width, hang=0), Content(), button("n", "Start a league")])


def _about(league: League) -> str:
    played = sum(1 for result in league.in_order(league.season) if result.counts and result.contested)
    return f"Season {league.season.number}, {counted(len(league.season.playing), 'team')}, {counted(played, 'result')}"


def _label(entry: _Entry, width: int) -> Content:
    league = entry.listed.league
    copies = f"{counted(entry.strays, 'copy', 'copies')} to merge" if entry.strays else ""
    state = ", ".join(filter(None, ["" if league else "unreadable", copies, entry.put_away]))
    tag = Content.styled(f"{state} ", "$warning" if league else "bold $error")
    top = spread(Content.styled(f" {entry.name}", "bold"), tag, width)
    if not league:
        return lines([top, *wrap(Content.styled(f" {entry.listed.fault}", "not bold $quiet"), width, hang=1)])
    return lines([top, fit(Content.styled(f" {_about(league)}   {league.rules.title}", "not bold $quiet"), width)])
