"""Sharing scenarios, and the roles in them, evenly among the teams of a round robin."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from pike_tui.games.campaign import ScenarioInfo
from pike_tui.league.model import Fixture

_PASSES = 3


def spread(fixtures: list[Fixture], scenarios: list[ScenarioInfo], fixed: list[Fixture]) -> None:
    """Choose the fixtures' scenarios, so that each team gets each one, and each role in it, about equally often.

    No two of `fixtures` are between the same teams. Those that are `fixed` count, but do not change.
    """
    if not scenarios:
        return
    shares = _Shares([scenario.key for scenario in scenarios], fixed)
    for fixture in fixtures:
        shares.give(fixture, shares.least_played(fixture))
    _even_out(fixtures, shares)
    for scenario in scenarios:
        if scenario.roles:
            _take_turns([fixture for fixture in fixtures if fixture.scenario == scenario.key])


class _Shares:
    """How often each team plays each scenario."""

    def __init__(self, keys: list[str], fixed: list[Fixture]) -> None:
        self.keys = keys
        self.uneven: set[str] = set()
        """The teams that play one scenario at least twice more than another."""
        self._played: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for fixture in fixed:
            for team in fixture.teams:
                self._played[team][fixture.scenario] += 1

    def least_played(self, fixture: Fixture) -> str:
        return min(self.keys, key=lambda key: sum(self._played[team][key] for team in fixture.teams))

    def give(self, fixture: Fixture, key: str) -> None:
        for team in fixture.teams:
            played = self._played[team]
            if fixture.scenario:
                played[fixture.scenario] -= 1
            played[key] += 1
            counts = [played[one] for one in self.keys]
            if max(counts) - min(counts) > 1:
                self.uneven.add(team)
            else:
                self.uneven.discard(team)
        fixture.scenario = key

    def harm(self, fixture: Fixture, key: str) -> int:
        """How much less even this scenario would make things: half the rise in the sum of the counts' squares."""
        if key == fixture.scenario:
            return 0
        return sum(self._played[team][key] - self._played[team][fixture.scenario] + 1 for team in fixture.teams)

    def improve(self, first: Fixture, neighbours: Iterable[Fixture]) -> None:
        """Wherever it helps, give `first` another scenario and hand its old one to a fixture that shares a team."""
        harms = {key: self.harm(first, key) for key in self.keys}
        for second in neighbours:
            old, replaced = first.scenario, second.scenario
            handing_on = self.harm(second, old)
            for key, harm in harms.items():
                total = harm + handing_on
                if old not in (key, replaced):
                    # The team in both keeps its count of the old scenario, and in a plain swap, of both.
                    total -= 2 if key == replaced else 1
                if total < 0:
                    self.give(second, old)
                    self.give(first, key)
                    harms = {key: self.harm(first, key) for key in self.keys}
                    break


def _even_out(fixtures: list[Fixture], shares: _Shares) -> None:
    places: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for at, fixture in enumerate(fixtures):
        one, other = fixture.teams
        places[one][other] = places[other][one] = at
    for first in fixtures * _PASSES:
        near: set[int] = set()
        for team in first.teams:
            # No change helps unless it touches an uneven team, which spares nearly all the work in a big league.
            opponents = places[team] if shares.uneven.intersection(first.teams) else shares.uneven & places[team].keys()
            near.update(places[team][opponent] for opponent in opponents)
        shares.improve(first, (fixtures[at] for at in sorted(near)))


def _take_turns(fixtures: list[Fixture]) -> None:
    """Walk from team to team along the fixtures, so that each is at home as often as away, within one."""
    left = dict(enumerate(fixtures))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, fixture in left.items():
        for team in fixture.teams:
            places[team].append(at)
    while left:
        teams = (team for fixture in left.values() for team in fixture.teams)
        team = next((team for team in teams if len(places[team]) % 2), next(iter(left.values())).home)
        while places[team]:
            fixture = left.pop(at := places[team].pop(0))
            other = next(other for other in fixture.teams if other != team)
            places[other].remove(at)
            fixture.home, fixture.away, team = team, other, other
