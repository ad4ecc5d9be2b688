"""What the tracker does for a match besides drawing it, for when there is no screen: bots, saves and the league."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pike_tui.common.errors import PikeError
from pike_tui.services.league.recording import record_tracked, tracked_upsets
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.saving import FinishedMatch
from pike_tui.services.play.session import MatchSession
from pike_tui.services.user_data import UserData

BOT_PAUSE = 0.5
"""Seconds before a bot's next action, so that the last can be read."""
RETRY_SECONDS = 3


class Unattended:
    def __init__(self, user_data: UserData, session: MatchSession, tell: Callable[[str], None]) -> None:
        """`tell` is given each piece of news once."""
        self._user_data, self._session, self._tell = user_data, session, tell
        self._bots = BotClient(session) if session.seats else None
        self._woken = asyncio.Event()
        self._told: set[str] = set()
        self._bot_fault = ""
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()

    async def run(self) -> None:
        """Run until `stop`. A match that has just finished is still recorded."""
        session = self._session
        unsubscribe = session.subscribe(lambda view: self._woken.set())
        try:
            while True:
                if session.unsaved:
                    session.save()
                if finished := session.to_record():
                    session.note_recording(finished, await asyncio.to_thread(self._record, finished))
                self._tell_news()
                if self._stopping:
                    return
                self._woken.clear()
                if not await self._play_a_bot():
                    await self._wait(RETRY_SECONDS)
        finally:
            unsubscribe()

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)

    async def _play_a_bot(self) -> bool:
        view = self._session.view()
        if view.to_play and not view.under_way and view.log and not view.log[-1].routine:
            await self._wait(BOT_PAUSE)
        if not (self._bots and (think := self._bots.thinking())):
            return False
        try:
            self._bots.send(await asyncio.to_thread(think))
        except PikeError as error:
            self._bot_fault = f"The bots cannot go on: {error}"
            return False
        self._bot_fault = ""
        return True

    def _record(self, finished: FinishedMatch) -> str:
        if tracked_upsets(self._user_data.leagues, finished):
            return "It would change a finished season. Open the match in the app to decide"
        return record_tracked(self._user_data.leagues, finished)

    def _tell_news(self) -> None:
        view, link = self._session.view(), self._session.info.league
        news = [self._bot_fault, view.file_news]
        if view.unsaved:
            news.append(f"NOT SAVED. {view.unsaved}")
        if view.result:
            news.append(f"{view.result}. Press Ctrl+C when everyone has seen it")
        if view.unrecorded:
            news.append(f"The league does not have the result yet. {view.unrecorded}")
        if link and link.recorded:
            news.append("The result is recorded in its league")
        for line in news:
            if line and line not in self._told:
                self._tell(view.spell(line))
        self._told = set(news)
