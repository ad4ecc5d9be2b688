"""A place in a match's journal, for stepping through it. Nothing here changes the match."""

from bisect import bisect_left, bisect_right

from pike_tui.engine.match import Match
from pike_tui.services.play.view import MatchView, past_actions


class Replay:
    def __init__(self, match: Match) -> None:
        # Phones may play on, or undo, while the replay is open.
        self.match, self.length = match.scratch_copy(), len(match.entries)
        self.played = 0
        """How many actions have happened."""
        self._log = past_actions(match, 0)
        states = match.states
        turns = (at for at in range(1, self.length) if states[at].turn != states[at - 1].turn)
        self._stops = [0, *turns, self.length]

    def go_to(self, played: int) -> None:
        self.played = max(0, min(played, self.length))

    def next_turn(self) -> None:
        """To the start of the next turn, or else to the end."""
        self.played = self._stops[min(bisect_right(self._stops, self.played), len(self._stops) - 1)]

    def previous_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        self.played = self._stops[max(bisect_left(self._stops, self.played) - 1, 0)]

    def view(self) -> MatchView:
        """As the tracker had it then."""
        match, state = self.match, self.match.states[self.played]
        return MatchView(
            revision=self.played,
            overview=match.game.overview(match.rules, state),
            names=state.names(),
            side_of={unit.id: unit.side for unit in state.units.values()},
            result=state.result,
            log=self._log[: self.played],
            under_way=None,
            amending=False,
            belongs_before="",
            busy=False,
            to_undo=None,
            to_redo=None,
            app_dice=False,
            unsaved="",
            unrecorded="",
            file_news="",
        )
