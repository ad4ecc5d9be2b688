"""Leader boards, awards, the hall of fame and the memorial."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.league.model import League
from pike_tui.reports.document import Block, Paragraph
from pike_tui.reports.league.honours import award_blocks, hall_of_fame_blocks, leader_boards, memorial_blocks
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.widgets.clickable import ClickableLines, button, flow
from pike_tui.ui.widgets.document import DocumentView
from pike_tui.ui.widgets.key_bar import KeyBar

_PAGES = {"Awards": award_blocks, "Hall of fame": hall_of_fame_blocks, "Memorial": memorial_blocks}
_TABS = ("This season", "All time", *_PAGES)
"""The tabs are drawn as one line of keys. Textual's Tabs takes two lines, and cuts off those that do not fit."""
_BOARD_WIDTH = 39
_MOST_COLUMNS = 3


class Honours(LeaguePage[None]):
    ABOUT = "The leader boards of this season and of all time, the awards, past champions, and any dead."
    CSS_PATH = "screen.tcss"
    BINDINGS = [
        Binding("right,tab", "step(1)", "Next page", priority=True),
        Binding("left,shift+tab", "step(-1)", "Previous page", priority=True),
        *(Binding(str(at + 1), f"open({at})", title, show=False) for at, title in enumerate(_TABS)),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self._tab, self._tabs = 0, _TABS if league.terms.deaths else _TABS[:-1]

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield ClickableLines(id="tabs")
        with VerticalScroll():
            yield Horizontal(*(DocumentView() for _ in range(_MOST_COLUMNS)), id="columns")
        yield KeyBar()

    def show(self) -> None:
        self.show_title("Honours", f"{self.league.name} · season {self.league.season.number}")
        tabs = [
            button(str(at + 1), Content.styled(title, "bold underline" if at == self._tab else "$quiet"))
            for at, title in enumerate(self._tabs)
        ]
        self.query_one(ClickableLines).draw(flow(tabs, self.app.size.width))
        columns = self._columns()
        for at, view in enumerate(self.query(DocumentView)):
            view.display = at < len(columns)
            view.show(columns[at] if view.display else ())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or parameters[0] in range(len(self._tabs))

    def _columns(self) -> list[list[Block]]:
        if (tab := self._tabs[self._tab]) in _PAGES:
            return [list(_PAGES[tab](self.league_state))]
        width, height = self.app.size
        season = self.league.season.number if tab == "This season" else None
        boards = leader_boards(self.league_state, season, 10 if height > 32 else 5)
        count = max(1, min(_MOST_COLUMNS, width // _BOARD_WIDTH, len(boards)))
        columns = [[block for board in boards[at::count] for block in board] for at in range(count)]
        return columns if boards else [[Paragraph("The leader boards fill up as matches are played.", "aside")]]

    def on_resize(self) -> None:
        self.show()

    def on_clickable_lines_pressed(self, event: ClickableLines.Pressed) -> None:
        self.action_open(int(event.target) - 1)

    def action_step(self, by: int) -> None:
        self.action_open((self._tab + by) % len(self._tabs))

    def action_open(self, tab: int) -> None:
        self._tab = tab
        self.show()
        self.query_one(VerticalScroll).scroll_home(animate=False)
