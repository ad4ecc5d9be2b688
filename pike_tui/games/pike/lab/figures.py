"""The figures of many matches of bot play, with their confidence intervals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pike_tui.games.pike.lab.intervals import interval, paired_interval
from pike_tui.games.pike.lab.simulate import DRAW, MatchTotals


class Share(NamedTuple):
    """From 0 to 1, with its 95% interval. A change in a share may be negative."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class TeamFigures:
    """`out` and `killed` are means for a match."""

    letter: str
    wins: int
    of_all: Share
    of_decided: Share | None
    out: float
    killed: float


@dataclass(frozen=True)
class RunFigures:
    ruleset: str
    matches: int
    teams: tuple[TeamFigures, ...]
    draws: int
    drawn: Share
    turns: float


@dataclass(frozen=True)
class Findings:
    """One ruleset's figures, or two. `changes` go from the first to the second, by a team's letter or `draws`."""

    runs: tuple[RunFigures, ...]
    changes: dict[str, Share]

    @property
    def played(self) -> int:
        return sum(run.matches for run in self.runs)


def _share(hits: int, tries: int) -> Share:
    return Share(hits / tries, *interval(hits, tries))


def run_figures(name: str, letters: Iterable[str], tally: MatchTotals) -> RunFigures:
    matches, decided = tally.matches, tally.wins.total()
    teams = tuple(
        TeamFigures(
            letter,
            tally.wins[letter],
            _share(tally.wins[letter], matches),
            _share(tally.wins[letter], decided) if decided else None,
            tally.out[letter] / matches,
            tally.killed[letter] / matches,
        )
        for letter in letters
    )
    return RunFigures(name, matches, teams, tally.draws, _share(tally.draws, matches), tally.turns / matches)


def changes_between(second: RunFigures, pairs: Counter[tuple[str, str]]) -> dict[str, Share]:
    """`pairs` counts the matches by who won them under each ruleset."""
    changes = {}
    for winner in [*(team.letter for team in second.teams), DRAW]:
        gained = sum(count for (was, now), count in pairs.items() if was != now == winner)
        lost = sum(count for (was, now), count in pairs.items() if now != was == winner)
        change = Share((gained - lost) / second.matches, *paired_interval(gained, lost, second.matches))
        changes["draws" if winner == DRAW else winner] = change
    return changes
