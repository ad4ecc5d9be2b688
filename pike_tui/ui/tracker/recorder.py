"""Giving a finished match to its league, off the screen's thread."""

import asyncio
from typing import Any

from textual.app import App

from pike_tui.services.play.saving import FinishedMatch
from pike_tui.services.play.session import MatchSession
from pike_tui.services.user_data import UserData
from pike_tui.storage.waiting import BRIEFLY

_USUAL_WAIT = 0.5
"""Seconds. It is enough for a league that is not busy, so that the summary opens with the new table in it."""


class Recorder:
    def __init__(self, app: App[Any], user_data: UserData, session: MatchSession) -> None:
        self._app, self._user_data, self._session = app, user_data, session
        self._declined = False
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Begin recording, if there is a result to record and no recording is under way."""
        if not self._task and not self._declined and (finished := self._session.to_record()):
            self._task = asyncio.create_task(self._record(finished))

    async def record(self) -> None:
        """Begin recording, and wait a moment. If it takes longer, the session's subscribers hear when it is done."""
        self._declined = False
        self.start()
        if self._task:
            await asyncio.wait([self._task], timeout=_USUAL_WAIT)

    async def outwait_lock(self) -> None:
        """After `record`, wait for as long as the recording may be kept waiting by the league's lock."""
        if self._task:
            await asyncio.wait([self._task], timeout=BRIEFLY + _USUAL_WAIT)

    async def _record(self, finished: FinishedMatch) -> None:
        from pike_tui.services.league.recording import record_tracked, tracked_upsets

        upsets = await asyncio.to_thread(tracked_upsets, self._user_data.leagues, finished)
        if upsets and not await self._agreed(upsets):
            self._declined, fault = True, "You chose to leave the finished season as it is"
        else:
            fault = await asyncio.to_thread(record_tracked, self._user_data.leagues, finished)
        self._task = None
        self._session.note_recording(finished, fault)

    async def _agreed(self, upsets: list[str]) -> bool:
        from pike_tui.ui.league.problems import sure_to_upset

        answer: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        self._app.push_screen(sure_to_upset(upsets), answer.set_result)
        return bool(await answer)
