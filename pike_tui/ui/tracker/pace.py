"""The bots' goes, shown one action at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.engine.events import mention
from pike_tui.engine.steps import TABLE
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.text import spread
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import button, rule

SECONDS_A_LINE, LONGEST = 0.7, 2.5
"""How long an action stays in view before a bot's next, in seconds: for each line of log, and at most."""
_GLANCE = 0.2
_HURRY, _PAUSE = " ", "P"


class Pace:
    def __init__(
        self, page: KeyedPage[None], session: MatchSession, in_the_way: Callable[[], bool], watched: Callable[[], bool]
    ) -> None:
        """A bot plays only while the match is `watched`, and the person is doing nothing `in_the_way`."""
        self._page, self._session, self._in_the_way, self._watched = page, session, in_the_way, watched
        self._paused = self._hurrying = self._asked_for_one = False
        """`_asked_for_one` lets the bots take a single action while they are paused."""
        self._woken = asyncio.Event()
        self._go = self._present_go()

    async def run(self) -> None:
        """Play the bots for as long as the tracker is open."""
        session, client = self._session, BotClient(self._session)
        session.subscribe(lambda _: self._woken.set())
        while True:
            if not session.view().to_play:
                self._hurrying = self._asked_for_one = False
            if not self._may_play():
                await self._wait(_GLANCE)
                continue
            revision = session.view().revision
            await self._let_it_be_seen()
            if session.view().revision != revision or not self._may_play() or not (think := client.thinking()):
                continue
            decision = await asyncio.to_thread(think)
            if self._may_play():
                logged = len(session.view().log)
                try:
                    client.send(decision)
                except PikeError as error:
                    self._paused = True
                    self._page.notify(session.view().spell(str(error)), severity="error", markup=False)
                self._after_a_step(logged)

    def _after_a_step(self, logged: int) -> None:
        match = self._session.match
        if len(match.entries) > logged and not self._last_only_moved_play_on():
            self._asked_for_one = False
        go, self._go = self._go, self._present_go()
        # With a person playing, the hurry lasts until they have something to do.
        if go != self._go and len(self._session.view().bots) == len(match.state.sides):
            self._hurrying = False

    def _present_go(self) -> tuple[str, str]:
        overview = self._session.view().overview
        return overview.phase, overview.go

    def _last_only_moved_play_on(self) -> bool:
        match = self._session.match
        return not match.entries or match.game.verbs[match.entries[-1].action.verb].moves_play_on

    @property
    def _stopped(self) -> bool:
        view = self._session.view()
        return (view.held or (self._paused and not view.under_way)) and not self._asked_for_one

    def _may_play(self) -> bool:
        wanted = self._session.view().to_play
        return bool(wanted) and self._watched() and not self._stopped and not self._in_the_way()

    async def _let_it_be_seen(self) -> None:
        view = self._session.view()
        if view.under_way or not view.log or self._hurrying or self._asked_for_one:
            return
        lines = len(view.log[-1].lines)
        brief = self._last_only_moved_play_on() and lines == 1
        await self._wait(min(_GLANCE if brief else LONGEST, SECONDS_A_LINE * lines))

    async def _wait(self, seconds: float) -> None:
        self._woken.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)

    def press(self, key: str) -> bool:
        view = self._session.view()
        if not view.bots or self._in_the_way():
            return False
        if key == _PAUSE and not (view.under_way and view.under_way.question.kind == "text" and not view.to_play):
            self._asked_for_one = view.held and bool(view.to_play)
            self._paused, self._hurrying = not (self._paused or self._asked_for_one), False
            if not view.to_play:
                self._page.notify("The bots will wait for space" if self._paused else "The bots will play on")
        elif key in (_HURRY, "hurry") and view.to_play:
            if self._paused or view.held:
                self._asked_for_one = True
            else:
                self._hurrying = True
        else:
            return False
        self._woken.set()
        return True

    def keys(self) -> list[tuple[str, str]]:
        if not self._session.view().bots:
            return []
        return [
            ("space", "In a bot's go: hurry through it. When paused: its next action"),
            (_PAUSE, "Pause the bots, to copy their moves onto a table, or let them play on"),
        ]

    def heading(self, view: MatchView, width: int) -> Content:
        """The panel while play waits for a bot. The log above it says what the bot does."""
        side = view.overview.go if view.to_play == TABLE else view.to_play
        head = f"{mention(side)}, played by the {view.bots[side]}" if side in view.bots else view.overview.hint
        paused = Content("paused") if self._paused or view.held else None
        return rule(named(head, view, "bold"), width, "$accent", paused)

    def key_bar(self, view: MatchView, width: int) -> Content:
        if self._paused or view.held:
            keys = [button("hurry", "next action", "space"), button(_PAUSE, "play on")]
        else:
            keys = [button("hurry", "hurry", "space"), button(_PAUSE, "pause, and step through")]
        others = [*([button("r", "redo")] if view.to_redo else []), button("u", "undo"), button("?", "help ")]
        return spread(" " + Content("  ").join(keys), Content("  ").join(others), width)
