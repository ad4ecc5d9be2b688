"""Many seeded matches, on every core. Each match's seed is its own, so the cores do not change the answer."""

import gc
import os
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random

from pike_tui.engine.match import Match
from pike_tui.games.bots import play_out
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.lab.workers import share_out
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import State

MAPS = 8
"""How many maps a trial uses. With more, most of the time would go on working out distances and sight."""
LONGEST = 30
"""Turns after which a scenario with no limit is called a draw."""
DRAW = "-"
USUAL_LEVELS = ("rookie", "rookie")
_BATCH = 5
_WORTH_MORE_CORES = 60


@dataclass(frozen=True)
class Trial:
    """`a` and `b` are the teams' styles, and `levels` the bots that play them.

    With `swap` the teams change sides every other match. They keep their bots, and are still counted as A and B.
    """

    rules: Rules
    scenario: str
    a: tuple[str, ...]
    b: tuple[str, ...]
    seed: int = 0
    swap: bool = False
    levels: tuple[str, str] = USUAL_LEVELS


@dataclass
class MatchTotals:
    matches: int = 0
    turns: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    out: Counter[str] = field(default_factory=Counter)
    killed: Counter[str] = field(default_factory=Counter)
    winners: str = ""
    """A letter for each match in order, or `DRAW`."""

    @property
    def draws(self) -> int:
        return self.matches - self.wins.total()

    def __add__(self, other: "MatchTotals") -> "MatchTotals":
        counts = self.wins + other.wins, self.out + other.out, self.killed + other.killed
        return MatchTotals(
            self.matches + other.matches, self.turns + other.turns, *counts, self.winners + other.winners
        )


@lru_cache(maxsize=2 * MAPS)
def _start(trial: Trial, map_number: int, swapped: bool) -> State:
    """Each side is named after the team that takes it."""
    rules, scenario = trial.rules, trial.scenario
    teams = [
        FieldedTeam(name, tuple(FieldedPilot("", style) for style in styles))
        for name, styles in zip("AB", (trial.a, trial.b), strict=True)
    ][: len(rules.scenarios[scenario].sides)]
    if swapped:
        teams.reverse()
    layout = lay_out(rules, scenario, trial.seed * MAPS + map_number, sides=len(teams))
    return starting_state(rules, Setup(scenario, tuple(teams), layout=layout, on_board=True))


def play_match(trial: Trial, number: int) -> Match:
    """Matches go in pairs, so that swapped teams meet on the same map from both sides."""
    game = Pike()
    start = _start(trial, number // 2 % MAPS, trial.swap and number % 2 == 1)
    levels = dict(zip("AB", trial.levels, strict=True))
    bots = {side.id: game.bots()[levels[side.name]](side.id) for side in start.sides.values()}
    match = Match(game, trial.rules, start)
    play_out(match, bots, Random(f"{trial.seed}/{number}"), start.turns or LONGEST)
    return match


@contextmanager
def _uncollected() -> Iterator[None]:
    """A match's journal is freed whole when it ends, so searching it for garbage as it grows is wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def _totals_of(trial: Trial, number: int) -> MatchTotals:
    state = play_match(trial, number).state
    team = {side.id: side.name for side in state.sides.values()}
    pilots = [unit for unit in state.units.values() if unit.piloted]
    winner = team[state.result.winner] if state.result and state.result.winner else ""
    out = Counter(team[unit.side] for unit in pilots if unit.out)
    killed = Counter(team[unit.side] for unit in pilots if unit.killed)
    return MatchTotals(1, state.turn, Counter(winner), out, killed, winner or DRAW)


def _play(trial: Trial, numbers: Iterable[int]) -> MatchTotals:
    return sum((_totals_of(trial, number) for number in numbers), MatchTotals())


def simulate(trial: Trial, matches: int, cores: int = 0) -> Generator[MatchTotals, None, None]:
    """The totals so far, after each few matches. Closing it stops the rest."""
    batches = [range(first, min(first + _BATCH, matches)) for first in range(0, matches, _BATCH)]
    cores = cores or ((os.cpu_count() or 1) if matches >= _WORTH_MORE_CORES else 1)
    total = MatchTotals()
    with closing(share_out(partial(_play, trial), batches, min(cores, len(batches)))) as played:
        for batch in played:
            yield (total := total + batch)
