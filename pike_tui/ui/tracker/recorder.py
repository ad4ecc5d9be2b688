"""Giving a finished match to its league, off the screen's thread."""

import asyncio

from pike_tui.services.play.session import FinishedMatch, MatchSession
from pike_tui.services.user_data import UserData

_USUAL_WAIT = 0.5
"""Seconds. It is enough for a league that is not busy, so that the summary opens with the new table in it."""


class Recorder:
    def __init__(self, user_data: UserData, session: MatchSession) -> None:
        self._user_data, self._session = user_data, session
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Begin, if there is a result to record and that is not under way already."""
        if not self._task and (finished := self._session.to_record()):
            self._task = asyncio.create_task(self._record(finished))

    async def record(self) -> None:
        """Begin, and wait a moment for it. If it takes longer, the session's subscribers hear when it is done."""
        self.start()
        if self._task:
            await asyncio.wait([self._task], timeout=_USUAL_WAIT)

    async def _record(self, finished: FinishedMatch) -> None:
        from pike_tui.services.league.recording import record_tracked

        fault = await asyncio.to_thread(record_tracked, self._user_data.leagues, finished)
        self._task = None
        self._session.note_recording(finished, fault)
