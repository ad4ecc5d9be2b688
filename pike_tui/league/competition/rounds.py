"""Where a season stands: the round just played, the next, and what was left behind."""

from typing import NamedTuple

from pike_tui.league.competition.calendar import rounds_of
from pike_tui.league.model import Fixture, League, Season


class RoundsSoFar(NamedTuple):
    """`last` and `next` are whole rounds, with their byes. Any of the three may be empty."""

    last: list[Fixture]
    next: list[Fixture]
    overdue: list[Fixture]
    """Unplayed, from before the last round."""


def rounds_so_far(league: League, season: Season) -> RoundsSoFar:
    """The last round is the latest that is at least half played.

    So a match that is played early or late does not move it, nor do the forfeits of a team that has withdrawn.
    """
    decided = league.decided()
    rounds = [[fixture for fixture in season.fixtures if fixture.round == n] for n in rounds_of(season)]
    unplayed = [[f for f in fixtures if f.away and f.id not in decided] for fixtures in rounds]
    last = -1
    for at, fixtures in enumerate(rounds):
        results = [decided[f.id] for f in fixtures if f.away and f.id in decided]
        played = sum(result.kind == "match" for result in results)
        half_played = played >= max(1, len(unplayed[at])) or (played and not at)
        if half_played or (results and not unplayed[at] and not any(unplayed[last + 1 : at])):
            last = at
    if season is not league.season:
        return RoundsSoFar(rounds[last] if last >= 0 else [], [], [])
    coming = next((rounds[at] for at in range(last + 1, len(rounds)) if unplayed[at]), [])
    overdue = [fixture for fixtures in unplayed[: max(last, 0)] for fixture in fixtures]
    return RoundsSoFar(rounds[last] if last >= 0 else [], coming, overdue)
