"""Working out, between keys, the odds that were not ready with their question."""

from pike_tui.services.play.session import MatchSession
from pike_tui.ui.keyed_page import KeyedPage

_REST = 0.004
"""Seconds between slices of work. It is long enough for a waiting key to be handled and drawn."""


class LateOdds:
    """A thread would be simpler, but would compete with the screen for the GIL at every key."""

    def __init__(self, page: KeyedPage[None], session: MatchSession) -> None:
        self._page, self._session = page, session
        self._booked = False

    def go_on(self) -> None:
        if self._session.forecasts.pending and not self._booked:
            self._booked = True
            self._page.set_timer(_REST, self._work)

    def _work(self) -> None:
        self._booked = False
        forecasts = self._session.forecasts
        if not self._page.is_active:
            return
        # A phone may have finished them meanwhile.
        if forecasts.pending:
            forecasts.work()
        if not forecasts.pending:
            self._page.redraw()
        self.go_on()
