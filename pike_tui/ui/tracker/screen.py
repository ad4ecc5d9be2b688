"""The turn tracker."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.engine.board_views import Cell
from pike_tui.engine.events import literal
from pike_tui.services.card_changes import keep_card_changes
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession, OutOfDate
from pike_tui.services.play.view import MatchView, PastAction
from pike_tui.ui.dialogs.questions import Pick, Sure
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.keys.keymap import key_name
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.page import Command
from pike_tui.ui.tracker.arrangement import Arrangement
from pike_tui.ui.tracker.board.bars import BOARD_KEYS
from pike_tui.ui.tracker.board_cursor import click_key
from pike_tui.ui.tracker.choosing_units import letter_keys
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.bars import draw_title
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.tracker.drawing.odds import explain_columns
from pike_tui.ui.tracker.drawing.roster import ROSTER_LEGEND
from pike_tui.ui.tracker.late_odds import LateOdds
from pike_tui.ui.tracker.pace import Pace
from pike_tui.ui.tracker.panel import draw_keys, draw_panel
from pike_tui.ui.tracker.phones.phones import PHONES_KEY, Phones
from pike_tui.ui.tracker.recorder import Recorder
from pike_tui.ui.widgets.board import LEGEND
from pike_tui.ui.widgets.canvas import Canvas
from pike_tui.ui.widgets.typing import Typing

_RIGHT_BUTTON = 3


class Tracker(KeyedPage[None]):
    ABOUT = (
        "Choose a unit, then press an action's key. On the board, the arrows point and enter moves or attacks. "
        "Type or click each die as it falls, with no enter; or type =10 for the total; or let the app roll."
    )
    DEFAULT_CSS = "Tracker { overflow: hidden hidden; }"
    KEYS = "tracker"
    BINDINGS = [
        Binding("u,ctrl+z", "undo", "Undo", tooltip="The last answer, or the last action"),
        Binding("r,ctrl+y", "redo", "Redo"),
        Binding("a", "amend", "Amend", tooltip="Change or add an earlier action, and keep the later dice"),
        Binding("e", "sheet(True)", "Edit", tooltip="The referee's edit: Hits, or anything else"),
        Binding("d", "sheet(False)", "Damage sheet"),
        Binding("colon", "notation", "Notation", tooltip="Type a line of match notation", key_display=":"),
        Binding("slash", "reference", "Rules", tooltip="Search the rules", key_display="/"),
        Binding("D", "switch_dice", "Switch dice", tooltip="Real dice, or the app's for a whole action"),
        Binding("S", "summary", "Summary", tooltip="The match so far, to read, save or export"),
        Binding("T", "map", "The table's map", tooltip="The arena that the match was set up with, to look at or print"),
        Binding("z", "scoreboard", "Scoreboard", tooltip="Big figures in place of the roster. Play goes on"),
        Binding("at", "share", "Phones", tooltip="Share the match, with a QR code for each side", key_display="@"),
        Binding("pageup", "scroll_log(8)", "Log back"),
        Binding("pagedown", "scroll_log(-8)", "Log forward"),
        Binding("q", "leave", "Leave", tooltip="The match stays saved"),
    ]

    def __init__(self, session: MatchSession) -> None:
        super().__init__()
        self.session = session
        self.controls = Controls(session)
        self._late_odds = LateOdds(self, session)
        self.phones = Phones(self, session, lambda: self.call_next(self._show_who_is_connected))
        self._phones_screen: KeyedPage[None] | None = None
        self.pace = Pace(self, session, lambda: bool(self.controls.prompt.line), self._is_watched)
        self.arrangement = Arrangement(self.controls, partial(draw_panel, self.controls, self.pace))
        self._summary_due = False
        self._drawn = session.view()
        """The view that was last drawn."""
        self._followed = session.view()
        """The view that `_follow` last dealt with."""

    @property
    def unsaved(self) -> str:
        return self.session.unsaved

    @property
    def key_sections(self) -> tuple[str, ...]:
        return self.KEYS, self.session.match.rules.game

    def is_typed(self, character: str) -> bool:
        answering = self.controls.answering
        return bool(self.controls.prompt.line or (answering and answering.answers_with(character)))

    def compose(self) -> ComposeResult:
        yield Canvas()

    async def on_mount(self) -> None:
        self.recorder = Recorder(self.app, self.pike.user_data, self.session)
        self._unsubscribe = self.session.subscribe(lambda _: self.call_next(self._follow))
        self.set_interval(3, self._try_again)
        if self.session.seats:
            self.run_worker(self.pace.run, name="bots")  # type: ignore[arg-type]
        self.call_after_refresh(self._resume_sharing)
        await self.recorder.record()

    async def on_unmount(self) -> None:
        await self.phones.close()
        self._unsubscribe()
        self.session.close()
        self._tell_file_news(self._followed)
        self._keep_card_changes()

    async def _resume_sharing(self) -> None:
        await self.phones.resume()
        if self.phones.trouble:
            self.controls.say(f"{literal(self.phones.trouble)}. Press {key_now(PHONES_KEY)} for the codes", alarm=True)
        if self.phones.on or self.phones.trouble:
            self.redraw_if_shown()

    def _show_who_is_connected(self) -> None:
        self.redraw_if_shown()
        if self._phones_screen:
            self._phones_screen.redraw_if_shown()

    def _is_watched(self) -> bool:
        """Whether anyone can see the bots play. Phones can, whichever screen is in front here."""
        return self.is_active or self.phones.on or self.app.screen is self._phones_screen

    def _keep_card_changes(self) -> None:
        """Save effects attached in play to the cards. This waits until leaving, so that undone ones are not saved."""
        try:
            if keep_card_changes(self.pike.user_data, self.session.match, self.session.info.league):
                self.app.notify("Your cards keep the effects that you attached")
        except PikeError as error:
            fault = f"The effects that you attached are only in this match. Open it again to retry: {error}"
            self.app.notify(fault, severity="warning", markup=False)

    def _tell_file_news(self, before: MatchView) -> None:
        """Show news about the match's file as a notice, for when the tracker's own panel is out of sight."""
        if (news := self.session.view().file_news) and news != before.file_news:
            self.app.notify(news, severity="warning", markup=False, timeout=20)

    def _try_again(self) -> None:
        if self.unsaved:
            self.session.save()
        self.recorder.start()

    async def _follow(self) -> None:
        """After any change to the match, whether it came from the keyboard or from another client."""
        before, self._followed = self._followed, self.session.view()
        if self._followed is not self._drawn:
            self.redraw_if_shown()
        if self._followed.result or not self.is_active:
            self._tell_file_news(before)
        if (self._followed.revision, self._followed.unsaved) != (before.revision, before.unsaved):
            await self.recorder.record()
        if self._followed.result and not before.result:
            self._summary_due = True
            if self._phones_screen and self._phones_screen.is_active:
                self._phones_screen.dismiss()
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """A match that ends behind another screen shows its summary on coming back."""
        if self._summary_due and self.is_active:
            self._summary_due = False
            if self.session.view().result:
                self.action_summary()

    def press(self, key: str) -> bool:
        if key not in ("pageup", "pagedown"):
            self.arrangement.close_log()
        if self.controls.turns_away(key) or self.pace.press(key) or self.controls.press(key):
            return True
        if key == "enter" and self.controls.view.result:
            self.action_summary()
            return True
        bound = [key_name(binding.key) for binding in Binding.make_bindings(self.BINDINGS)]
        return key not in (*bound, "?") and self.controls.explain_unused(key)

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        """The board begins under the title bar."""
        return self.arrangement.viewport.cell_at(event.screen_x, event.screen_y - 1)

    async def on_click(self, event: events.Click) -> None:
        # The second of a double click would move the next unit.
        if event.chain == 1 and (cell := self._cell_under(event)):
            await self.handle(click_key(cell, other_storey=event.button == _RIGHT_BUTTON))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, cursor = self._cell_under(event), self.controls.board_cursor
        if cell and cursor and cell != cursor.square.cell and self.controls.points_at_board:
            cursor.point_at(cell)
            self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        if not self.controls.turns_away("paste"):
            self.controls.paste(event.text)
        self.redraw()

    def more_keys(self) -> list[tuple[str, str]]:
        offers, on_board = self.controls.offers(), self.controls.board_cursor
        return [
            *(BOARD_KEYS if on_board else [("1-9 ↑ ↓", "Choose a unit. Past the tenth, type both digits")]),
            *letter_keys(self.controls.view.overview),
            ("tab", "The other side" if on_board else "The other side. ← → reach the scenery too"),
            *((offer.key, offer.about) for offer in offers),
            ("space", "The app rolls"),
            *self.pace.keys(),
            ("backspace", "Take back the last die or answer"),
            ("esc", "Cancel the action under way"),
            ("i", "Put a late action in where it belonged"),
            ("!", "Overrule a refusal, on the record"),
        ]

    def marks(self) -> list[tuple[str, str]]:
        return [*(LEGEND if self.controls.board_cursor else ()), *ROSTER_LEGEND, *self.session.legend().marks]

    def glossary(self) -> dict[str, list[tuple[str, str]]]:
        legend = self.session.legend()
        return {"In the roster": list(legend.words), "The odds": explain_columns(legend)}

    def more_commands(self) -> list[Command]:
        view = self.controls.view
        return [
            Command(offer.about, f"Key: {key_now(offer.key)}", partial(self._take_offer, offer.key, view.revision))
            for offer in ([] if view.busy else self.controls.offers())
        ]

    async def _take_offer(self, key: str, revision: int) -> None:
        """While the palette was open, the key may have come to mean something else."""
        if revision == self.controls.view.revision:
            await self.handle(key)
        else:
            self.controls.say(str(OutOfDate()), alarm=True)
            self.redraw()

    def action_undo(self) -> None:
        self.controls.undo()

    def action_redo(self) -> None:
        self.controls.redo()

    def action_amend(self) -> None:
        view = self.controls.view
        if not self.controls.is_free():
            return
        entries = [
            (Content.styled(f"T{past.turn} ", "$quiet") + named(past.title, view), at)
            for at, past in enumerate(view.log)
        ]
        if entries:
            pick = Pick("Amend which action, or add one before it?", entries[::-1])
            self.app.push_screen(pick, partial(self._amend, view.log))
        else:
            self.controls.say("Nothing has happened yet")

    def _amend(self, listed: list[PastAction], entry: int | None) -> None:
        if entry is None:
            return
        if self.controls.view.log[: entry + 1] == listed[: entry + 1]:
            self.controls.amend(entry)
        else:
            self.controls.say("That action was undone while the list was open", alarm=True)
        self.redraw()

    def action_sheet(self, quick: bool) -> None:
        from pike_tui.ui.tracker.damage_sheet import SheetScreen

        if not self.controls.view.amending or self.controls.is_free():
            self.app.push_screen(SheetScreen(self.session, self.controls.cursor, quick=quick))

    def action_notation(self) -> None:
        if self.controls.is_free():
            self.controls.prompt.line = Typing()

    def action_reference(self) -> None:
        self.pike.open_reference(self.session.match.rules)

    def action_switch_dice(self) -> None:
        self.controls.send(commands.UseAppDice(not self.controls.view.app_dice))
        apps, real = "The app's dice: space rolls the rest of an action", "Real dice: space makes one roll for you"
        self.controls.say(apps if self.controls.view.app_dice else real)

    def action_summary(self) -> None:
        from pike_tui.ui.tracker.summary import Summary

        self.app.push_screen(Summary(self.session, self.recorder))

    def action_map(self) -> None:
        match = self.session.match
        if screen := screens_of(match.rules.game).match_map(match.rules, match.state):
            self.app.push_screen(screen)
        else:
            self.controls.say("This match was set up without a map")

    async def action_share(self) -> None:
        from pike_tui.ui.tracker.phones.screen import PhonesScreen

        if not self.phones.on:
            await self.phones.start()
        self._phones_screen = PhonesScreen(self.phones)
        self.app.push_screen(self._phones_screen)

    def action_scoreboard(self) -> None:
        self.arrangement.scoreboard = not self.arrangement.scoreboard

    def action_scroll_log(self, rows: int) -> None:
        self.arrangement.scroll_log(rows)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_log(2)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_log(-2)
        self.redraw()

    async def action_leave(self) -> None:
        if self.unsaved:
            question = f"{self.unsaved}. If you leave, what has happened since the last save is lost."
            self.app.push_screen(Sure("Not saved", question, "Leave anyway"), self._leave)
        else:
            await self._leave(True)

    async def _leave(self, sure: bool | None) -> None:
        if sure:
            await self.phones.close()
            self.session.close()
            self.dismiss()

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        view = self._drawn = self.controls.view
        width, height = self.app.size
        title = draw_title(
            view.overview, self.phones.badge(), saved=not self.unsaved, app_dice=view.app_dice, width=width
        )
        keys = draw_keys(self.controls, self.pace, width)
        self.query_one(Canvas).draw_between_bars(title, self.rows(width, height - 2), keys, width)
        self._late_odds.go_on()

    def rows(self, width: int, room: int) -> list[Content]:
        """All that is between the title and the keys."""
        return self.arrangement.rows(width, room)
