"""What a team's achievements add up to in a season, and the perks that they unlock."""

from collections import Counter
from dataclasses import dataclass, field

from pike_tui.league.model import League, Season


@dataclass
class Tally:
    times: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)

    @property
    def told(self) -> str:
        return ", ".join(name + f" x{times}" * (times > 1) for name, times in self.times.most_common())


def has_achievements(league: League) -> bool:
    return any(league.campaign.possible_honours(rules) for rules in league.rulebooks)


def tally(league: League, season: Season, team: str) -> Tally:
    """Play-offs count, and friendlies do not."""
    found = Tally()
    for result in league.in_order(season):
        if result.counts and team in result.teams:
            found.times.update(result.part(team).honours.keys())
            found.points.update(result.part(team).honours)
    return found
