"""The summary of a match."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.services.play.session import MatchSession
from pike_tui.services.printing import printouts
from pike_tui.ui.dialogs.exporting import export_notation
from pike_tui.ui.dialogs.printing import print_documents
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.document import DocumentView
from pike_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from pike_tui.league.model import League


class Summary(Page[None]):
    ABOUT = "The result, everyone's figures and the key moments. The arrow keys scroll."
    CSS_PATH = "summary.tcss"
    BINDINGS = [
        Binding("enter,c", "after_match", "After the match", key_display="enter", tooltip="Go on with the league"),
        Binding(
            "p", "print", "Print", tooltip="Make a PDF, web page, Markdown or text of the summary or damage sheets"
        ),
        Binding("x", "export", "Export", tooltip="Write the whole match as a script for pike play"),
        Binding("h", "home", "Home", tooltip="Leave the match, which stays saved"),
        Binding("escape", "dismiss", "Tracker", tooltip="Go back to the match"),
    ]

    def __init__(self, session: MatchSession) -> None:
        super().__init__()
        self.session = session

    def compose(self) -> ComposeResult:
        document = printouts.session_summary(self.pike.user_data, self.session)
        yield Static(
            Content.assemble((document.title, "bold"), "   ", (document.subtitle, "$quiet")), classes="title-bar"
        )
        yield Static(id="unsaved")
        with VerticalScroll():
            yield DocumentView(document.blocks)
        yield KeyBar()

    def on_mount(self) -> None:
        self._warn()
        if self.session.unsaved:
            self.set_interval(1, self._warn)

    def _warn(self) -> None:
        """This screen covers the tracker's own notice. The tracker goes on trying behind it."""
        warning = self.query_one("#unsaved", Static)
        warning.update(Content.styled(f"NOT SAVED. {self.session.unsaved}. It will be tried again", "bold $error"))
        warning.display = bool(self.session.unsaved)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "after_match" or bool(self.session.info.league and self.session.match.state.result)

    def action_after_match(self) -> None:
        from pike_tui.ui.league.after_match.screen import AfterMatchScreen

        session, link = self.session, self.session.info.league
        if not link:
            return
        with self.showing_errors():
            if session.unsaved or not link.recorded:
                session.save()
            league = self.pike.user_data.leagues.read(link.league)
            if session.unsaved or not league.result(session.info.id):
                raise PikeError(session.unsaved or f"{league.name} has no record of this match")
            self.app.push_screen(AfterMatchScreen(league, session.info.id), lambda _: self._to_league(league))

    def _to_league(self, league: "League") -> None:
        """A match resumed from Home has no league table behind it to go back to."""
        from pike_tui.ui.league.page import LeaguePage

        app = self.app
        self.action_home()
        if not any(isinstance(screen, LeaguePage) for screen in app.screen_stack[: app.screen_stack.index(self)]):
            app.call_later(self.pike.open_league, league)

    def action_print(self) -> None:
        print_documents(self, printouts.for_session(self.pike.user_data, self.session))

    def action_export(self) -> None:
        export_notation(self, self.session)

    def action_home(self) -> None:
        if self.session.unsaved:
            self.session.save()
        if self.session.unsaved:
            question = f"{self.session.unsaved}\n\nIf you leave now, whatever has not been saved is lost."
            self.app.push_screen(Sure("Leave without saving?", question, "Leave"), self._leave)
        else:
            self._leave(True)

    def _leave(self, agreed: bool | None) -> None:
        """Close every screen of this match."""
        if agreed:
            stack = self.app.screen_stack
            first = next(at for at, screen in enumerate(stack) if getattr(screen, "session", None) is self.session)
            stack[first - 1].pop_until_active()
