"""What every league screen shares."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Generic, TypeVar

from pike_tui.common.names import name_key
from pike_tui.league.model import League
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.suggestions import Suggestions
from pike_tui.ui.dialogs.questions import when_unlocked
from pike_tui.ui.page import Page

T = TypeVar("T")


class LeaguePage(Page[T], Generic[T]):
    """Shows a league as last read. Another copy of pike may change it, so it is read again on each return."""

    def __init__(self, league: League) -> None:
        super().__init__()
        self.league = league
        self._league_state: LeagueState | None = None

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
        # The draw ignores who is taken, so that signing someone else does not change it.
        names = (suggest.pilot_name() for _ in range(100))
        return next((name for name in names if name_key(name) not in used), "") or suggest.pilot_name(taken)

    def show(self) -> None:
        """Draw `self.league`."""
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        with self.showing_errors():
            self.league = self.leagues.read(self.league.id)
        self.show()

    def save(self, change: Callable[[League], object]) -> None:
        """Change the league as it now is on disk, and draw it. Raises `PikeError`, and then changes nothing.

        Call it only inside `when_unlocked`, which also runs the `accept` of an `Ask`. Elsewhere, use `change`.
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
