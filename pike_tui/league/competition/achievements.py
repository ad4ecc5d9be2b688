"""What a team's achievements add up to in a season."""

from collections import Counter, defaultdict

from msgspec import Struct, field

from pike_tui.league.model import League, Season


class Achievements(Struct):
    times: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        return ", ".join(f"{name} x{times}" if times > 1 else name for name, times in self.times.most_common())


def has_achievements(league: League) -> bool:
    return any(league.campaign.possible_honours(rules) for rules in league.rulebooks)


def tallies(league: League, season: Season) -> defaultdict[str, Achievements]:
    """By team. Play-offs count, and friendlies do not."""
    found: defaultdict[str, Achievements] = defaultdict(Achievements)
    for result in league.in_order(season):
        for part in result.parts if result.counts else ():
            if part.honours:
                found[part.team].times.update(part.honours.keys())
                found[part.team].points.update(part.honours)
    return found
