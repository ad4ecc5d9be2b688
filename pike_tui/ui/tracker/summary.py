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
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.page import Page
from pike_tui.ui.tracker.recorder import Recorder
from pike_tui.ui.widgets.document import DocumentView
from pike_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from pike_tui.league.model import League, Result


class Summary(Page[None]):
    ABOUT = "The result, everyone's figures and the key moments. The arrow keys scroll."
    CSS_PATH = "summary.tcss"
    KEYS = "summary"
    BINDINGS = [
        Binding("enter,c", "after_match", "After the match", key_display="enter", tooltip="Go on with the league"),
        Binding("s", "send", "Send result", tooltip="One small file, for the organiser to merge"),
        Binding(
            "p", "print", "Print", tooltip="Make a PDF, web page, Markdown or text of the summary or damage sheets"
        ),
        Binding("r", "replay", "Replay", tooltip="Step through the match, action by action"),
        Binding("x", "export", "Export", tooltip="Write the whole match as a script for pike play"),
        Binding("q,h", "home", "Leave", tooltip="The match stays saved"),
        Binding("escape", "dismiss", "Tracker", tooltip="Go back to the match"),
    ]

    def __init__(self, session: MatchSession, recorder: Recorder) -> None:
        super().__init__()
        self.session, self._recorder = session, recorder

    def compose(self) -> ComposeResult:
        document = printouts.session_summary(self.pike.user_data, self.session)
        yield Static(
            Content.assemble((document.title, "bold"), "   ", (document.subtitle, "$quiet")), classes="title-bar"
        )
        warning = Static(Content.styled(self._warning, "bold $error"), id="unsaved")
        warning.display = bool(self._warning)
        yield warning
        with VerticalScroll():
            yield DocumentView(document.blocks)
        yield KeyBar()

    @property
    def _warning(self) -> str:
        """The tracker's notice of a failed save is repeated here, where it can be seen. The tracker keeps retrying."""
        view = self.session.view()
        if view.unsaved:
            return f"NOT SAVED. {view.unsaved}. It will be tried again"
        return f"Saved, but not yet in the league. {view.unrecorded}. It will be tried again" if view.unrecorded else ""

    def on_mount(self) -> None:
        self._unsubscribe = self.session.subscribe(lambda _: self.refresh(recompose=True))

    def on_unmount(self) -> None:
        self._unsubscribe()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_league_result = bool(self.session.info.league and self.session.match.state.result)
        return has_league_result or action not in ("after_match", "send")

    async def _league_with_result(self) -> "League | None":
        """The league, once it has this result. None if a question about a finished season has opened meanwhile."""
        session, link = self.session, self.session.info.league
        if session.unsaved:
            session.save()
        await self._recorder.record()
        if self.is_active:
            await self._recorder.outwait_lock()
        if not self.is_active:
            return None
        if not link or not link.recorded:
            raise PikeError(session.unsaved or session.view().unrecorded or "The league is busy. Try again")
        return self.pike.user_data.leagues.read(link.league)

    async def action_after_match(self) -> None:
        from pike_tui.services.exchange.sending import sent_result
        from pike_tui.ui.league.after_match.screen import AfterMatchScreen

        with self.showing_errors():
            if league := await self._league_with_result():
                result = sent_result(league, self.session.info.id)
                self.app.push_screen(AfterMatchScreen(league, result.id), lambda _: self._to_league(league, result))

    async def action_send(self) -> None:
        from pike_tui.ui.league.transfer import send_result

        with self.showing_errors():
            if league := await self._league_with_result():
                send_result(self, league, self.session.info.id)

    def _to_league(self, league: "League", result: "Result") -> None:
        """Leave the match. Open its league, unless that is already open or the player's own team played."""
        from pike_tui.services.league.my_team import my_team_in
        from pike_tui.ui.league.page import LeaguePage

        app = self.app
        self.action_home()
        if (mine := my_team_in(league, self.pike.preferences.my_team)) and mine.id in result.teams:
            return
        if not any(isinstance(screen, LeaguePage) for screen in app.screen_stack[: app.screen_stack.index(self)]):
            app.call_later(self.pike.open_league, league)

    def action_print(self) -> None:
        match = self.session.match
        own = screens_of(match.rules.game).match_printouts(match)
        print_documents(self, [*printouts.for_session(self.pike.user_data, self.session), *own])

    def action_replay(self) -> None:
        self.pike.open_replay(self.session.match)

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
