"""Lays Home out to fit the terminal."""

from dataclasses import dataclass, field
from itertools import zip_longest

from textual.content import Content

from pike_tui.services.user_data import SavedMatch
from pike_tui.storage.digest import Digest
from pike_tui.ui.home.menu import RESUME, MenuItem
from pike_tui.ui.keys.showing import short_key
from pike_tui.ui.my_team.panel import team_panel
from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import clickable, rule, wrap

LOGO = ("█▀▀▄ ▀█▀ █ ▄▀ █▀▀▀", "█▄▄▀  █  █▀▄  █▀▀ ", "▀    ▀▀▀ ▀  ▀ ▀▀▀▀")
MOTTO = "A table companion for mech arena games"
WIDEST = 78
_COLUMN, _TITLE = 21, 17
_CURSOR = "bold $block-cursor-foreground on $block-cursor-background"


@dataclass
class HomeView:
    """What Home shows, from the top down."""

    unfinished: SavedMatch | None = None
    faults: list[str] = field(default_factory=list)
    team: Digest | None = None
    stale: bool = False
    """The league has changed since `team` was read."""
    team_entries: dict[MenuItem, str] = field(default_factory=dict)
    team_links: list[MenuItem] = field(default_factory=list)
    groups: dict[str, list[MenuItem]] = field(default_factory=dict)
    credits: list[str] = field(default_factory=list)

    @property
    def entries(self) -> list[MenuItem]:
        first = [RESUME] if self.unfinished else []
        return [*first, *self.team_entries, *self.team_links, *(i for items in self.groups.values() for i in items)]


class HomeDrawing:
    def __init__(self, view: HomeView, cursor: MenuItem, width: int) -> None:
        self._view, self._cursor, self._width = view, cursor, min(width, WIDEST)
        self._columns = len(view.groups) if self._width >= _COLUMN * len(view.groups) else 1

    def rows(self, height: int) -> list[Content]:
        """To fit `height`, drop the logo, and then the gaps from the bottom up. If that is not enough, scroll."""
        view = self._view
        parts = [part for part in (self._top(), self._team(), self._groups(), self._credits()) if part]
        logo = [*(self._centred(Content.styled(row, "$primary")) for row in LOGO), self._centred(_quiet(MOTTO))]
        if sum(map(len, parts)) + len(logo) + len(parts) <= height:
            parts.insert(0, logo)
        gaps = height - sum(map(len, parts))
        rows = list(parts[0])
        for at, part in enumerate(parts[1:]):
            rows += [Content(), *part] if at < gaps else part
        if len(rows) <= height:
            return rows
        at = next((at for at, row in enumerate(rows) if any(span.style == _CURSOR for span in row.spans)), 0)
        first = max(0, min(at - height + 3, len(rows) - height))
        if self._cursor == view.entries[-1]:
            first = min(at, len(rows) - height)
        shown = rows[first : first + height]
        if first + height < len(rows) and at < first + height - 1:
            shown[-1] = clickable(Content.styled(" ↓ more", "$accent"), "pagedown")
        return shown

    def _centred(self, text: Content) -> Content:
        return " " * max(0, (self._width - text.cell_length) // 2) + text

    def _entry(self, item: MenuItem, width: int, beside: Content | None = None) -> Content:
        title = item.title.ljust(_TITLE if self._columns > 1 else len(item.title) + 2)
        cell = fit(Content.assemble((f"{short_key(item.key):>3}  ", "bold $accent"), title, beside or ""), width)
        return clickable(cell.stylize_before(_CURSOR) if item == self._cursor else cell, item.key)

    def _top(self) -> list[Content]:
        rows = []
        if saved := self._view.unfinished:
            indent = " " * (5 + _TITLE if self._columns > 1 else 5)
            where = fit(indent + _quiet(f"{saved.scenario}, {saved.standing}"), self._width)
            rows += [self._entry(RESUME, self._width, Content(saved.sides)), clickable(where, RESUME.key)]
        for fault in self._view.faults:
            rows += wrap(Content.styled(f"  ! {fault}.", "$warning"), self._width)
        return rows

    def _team(self) -> list[Content]:
        view = self._view
        rows = team_panel(view.team, self._width, stale=view.stale) if view.team else []
        for item, text in view.team_entries.items():
            rows.append(self._entry(item, self._width, Content(text) if view.team else _quiet(text)))
        room = self._width // self._columns
        links = [self._entry(item, room) for item in view.team_links]
        return rows + [Content().join(links[at : at + self._columns]) for at in range(0, len(links), self._columns)]

    def _groups(self) -> list[Content]:
        room = self._width // self._columns
        columns = [
            [rule(Content.styled(title, "bold $primary"), room - 1), *(self._entry(item, room - 1) for item in items)]
            for title, items in self._view.groups.items()
        ]
        if self._columns == 1:
            return [row for column in columns for row in column]
        across = zip_longest(*columns, fillvalue=Content())
        return [Content().join(fit(cell, room) for cell in cells) for cells in across]

    def _credits(self) -> list[Content]:
        rows = [row for credit in self._view.credits for row in wrap(_quiet(credit), self._width, hang=0)]
        return [self._centred(row) for row in rows]


def _quiet(text: str) -> Content:
    return Content.styled(text, "not bold $quiet")
