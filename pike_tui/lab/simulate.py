"""Many seeded matches, on every core. Each match's seed is its own, so the cores do not change the answer."""

import os
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from multiprocessing import get_context
from random import Random

from msgspec.structs import replace

from pike_tui.games.pike.rules import Rules
from pike_tui.games.pike.setup import Pilot, Setup, Team, starting_state
from pike_tui.games.pike.state import VEHICLE, State
from pike_tui.lab.bot import Bot
from pike_tui.lab.field import Field
from pike_tui.lab.ground import Ground
from pike_tui.lab.moves import aims_of, place
from pike_tui.maps.generate import lay_out

MAPS = 8
"""Few, because most of the time would otherwise go on measuring them."""
LONGEST = 30
"""Turns after which a scenario with no limit is called a draw."""
_BATCH = 10
_WORTH_MORE_CORES = 60


@dataclass(frozen=True)
class Trial:
    """`a` and `b` are styles. With `swap` they change sides every other match, and are still counted as A and B."""

    rules: Rules
    scenario: str
    a: tuple[str, ...]
    b: tuple[str, ...]
    seed: int = 0
    swap: bool = False

    def start(self, swapped: bool = False) -> State:
        teams = [
            Team(name, tuple(Pilot("", style) for style in styles))
            for name, styles in zip("AB", (self.a, self.b), strict=True)
        ]
        return starting_state(self.rules, Setup(self.scenario, tuple(teams[::-1] if swapped else teams)))


@dataclass
class Tally:
    matches: int = 0
    turns: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    out: Counter[str] = field(default_factory=Counter)
    killed: Counter[str] = field(default_factory=Counter)

    @property
    def draws(self) -> int:
        return self.matches - self.wins.total()

    def __add__(self, other: "Tally") -> "Tally":
        counts = self.wins + other.wins, self.out + other.out, self.killed + other.killed
        return Tally(self.matches + other.matches, self.turns + other.turns, *counts)


def interval(hits: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not tries:
        return 0.0, 1.0
    z, share = 1.959964, hits / tries
    middle, scale = share + z * z / (2 * tries), 1 + z * z / tries
    spread = z * sqrt(share * (1 - share) / tries + z * z / (4 * tries * tries))
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


@lru_cache(maxsize=MAPS)
def _ground(rules: Rules, scenario: str, seed: int) -> Ground:
    return Ground(lay_out(rules, scenario, seed), rules)


def play_match(trial: Trial, number: int) -> Field:
    ground = _ground(trial.rules, trial.scenario, trial.seed * MAPS + number // 2 % MAPS)
    start = trial.start(swapped=trial.swap and number % 2 == 1)
    field = Field(trial.rules, start, ground, Random(f"{trial.seed}/{number}"))
    spots = {u.id: place(field, u, aims_of(field, u.side)) for u in start.units.values() if u.piloted}
    units = {name: replace(u, roof=ground.up[spots[name]]) if u.piloted else u for name, u in start.units.items()}
    spots |= {f"O{number}": ground.spot(cell) for number, cell in enumerate(ground.layout.objects, 1)}
    field.begin(replace(start, units=units), spots)
    if VEHICLE in units:
        field.follow(VEHICLE)
    bots = {side: Bot(field, side) for side in start.sides}
    while not field.state.result and field.state.turn < (start.turns or LONGEST):
        field.do("turn")
        for phase in (Bot.activation, Bot.movement, Bot.combat):
            for side in field.state.order:
                phase(bots[side])
        field.do("end")
    return field


def _play(trial: Trial, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        state = play_match(trial, number).state
        team = {side.id: side.name for side in state.sides.values()}
        pilots = [unit for unit in state.units.values() if unit.piloted]
        tally.matches += 1
        tally.turns += state.turn
        tally.wins.update([team[state.result.winner]] if state.result and state.result.winner else [])
        tally.out.update(team[unit.side] for unit in pilots if unit.out)
        tally.killed.update(team[unit.side] for unit in pilots if unit.killed)
    return tally


_own_trial: list[Trial] = []
"""A worker's one copy, so that what it has measured under these rules is kept from batch to batch."""


def _take_trial(trial: Trial) -> None:
    _own_trial[:] = [trial]


def _play_own(numbers: range) -> Tally:
    return _play(_own_trial[0], numbers)


def simulate(trial: Trial, matches: int, cores: int = 0) -> Generator[Tally, None, None]:
    """The tally so far, after each few matches. Closing it stops the rest."""
    trial.start()
    batches = [range(first, min(first + _BATCH, matches)) for first in range(0, matches, _BATCH)]
    cores = cores or (min(os.cpu_count() or 1, len(batches)) if matches >= _WORTH_MORE_CORES else 1)
    total = Tally()
    if cores == 1:
        for numbers in batches:
            yield (total := total + _play(trial, numbers))
        return
    # Spawned, because forking a process that has threads is not safe.
    pool = ProcessPoolExecutor(cores, get_context("spawn"), _take_trial, (trial,))
    try:
        for tally in pool.map(_play_own, batches):
            yield (total := total + tally)
    finally:
        pool.shutdown(cancel_futures=True)
