"""What every league screen shares."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Generic, TypeVar

from pike_tui.common.errors import PikeError
from pike_tui.common.names import name_key
from pike_tui.league.model import League
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.suggestions import Suggestions
from pike_tui.storage.files import Stamp, stamp
from pike_tui.ui.dialogs.questions import when_unlocked
from pike_tui.ui.page import WATCH_EVERY, Page

T = TypeVar("T")


class LeaguePage(Page[T], Generic[T]):
    """Shows a league as last read. It is read again on each return, and whenever its file changes."""

    def __init__(self, league: League) -> None:
        super().__init__()
        self.league = league
        self._league_state: LeagueState | None = None
        self._stamp: Stamp | None = None

    @property
    def leagues(self) -> Leagues:
        return self.pike.user_data.leagues

    @property
    def rules(self) -> Any:
        return self.league.rules

    @property
    def league_state(self) -> LeagueState:
        if not self._league_state or self._league_state.league is not self.league:
            self._league_state = LeagueState(self.league)
        return self._league_state

    def rookie_name(self, replaced: str, also_taken: Iterable[str] = ()) -> str:
        """Suggest a name for a pilot's replacement: the same one each time, until someone else takes it."""
        taken = [*also_taken, *(pilot.name for team in self.league.teams.values() for pilot in team.pilots.values())]
        suggest, used = Suggestions(Random(replaced).getrandbits(32)), {name_key(name) for name in taken}
        # The sequence of names does not depend on which are taken, so signing someone else does not change it.
        names = (suggest.pilot_name() for _ in range(100))
        return next((name for name in names if name_key(name) not in used), "") or suggest.pilot_name(taken)

    def show(self) -> None:
        """Draw `self.league`."""
        raise NotImplementedError

    def follow(self) -> None:
        """Draw `self.league`, which someone else has changed. The cursor and anything being typed must stay."""
        self.show()

    def can_show(self, league: League) -> bool:
        """Whether what this page is about is still there. Going back to a backup can take it away."""
        return True

    def on_mount(self) -> None:
        self.set_interval(WATCH_EVERY, self._watch_file)

    def on_screen_resume(self) -> None:
        self._read_again()
        self.show()

    def _file_stamp(self) -> Stamp | None:
        return stamp(self.leagues.store.path(self.league.id))

    def _read_again(self) -> None:
        self._stamp = self._file_stamp()
        with self.showing_errors():
            if not self._stamp:
                raise PikeError(f"{self.league.name} has been deleted or moved. This is how it last stood")
            league = self.leagues.read(self.league.id)
            if not self.can_show(league):
                raise PikeError(f"{league.name} was changed elsewhere, and no longer has what this screen shows")
            # Keeping the same object keeps its `league_state`, which is slow to work out.
            if league != self.league:
                self.league = league

    def _watch_file(self) -> None:
        if self.is_active and self._file_stamp() != self._stamp:
            before = self.league
            self._read_again()
            if self.league is not before:
                self.follow()

    def save(self, change: Callable[[League], object]) -> None:
        """Change the league as it now is on disk, and draw it. Raises `PikeError`, and then changes nothing.

        Call it only inside `when_unlocked`, or in the `accept` of an `Ask`, which runs there. Elsewhere, use `change`.
        """
        with self.leagues.change(self.league.id) as league:
            change(league)
        self.league = league
        self.show()

    def change(self, change: Callable[[League], object], then: Callable[[], object] = lambda: None) -> None:
        """Save once the league's lock is free, and go on to `then`. Any error is shown as a notice."""

        def job() -> None:
            self.save(change)
            then()

        when_unlocked(self.app, job)
