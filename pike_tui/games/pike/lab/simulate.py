"""Many seeded matches, on every core. Each match's seed is its own, so the cores do not change the answer."""

import os
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random

from msgspec.structs import replace

from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.lab.battlefield import Battlefield
from pike_tui.games.pike.lab.bot import Bot
from pike_tui.games.pike.lab.ground import Ground
from pike_tui.games.pike.lab.moves import aims_of, place
from pike_tui.games.pike.lab.workers import share_out
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import VEHICLE, State

MAPS = 8
"""How many maps a trial uses. With more, most of the time would go on working out distances and sight."""
LONGEST = 30
"""Turns after which a scenario with no limit is called a draw."""
DRAW = "-"
_BATCH = 5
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
            FieldedTeam(name, tuple(FieldedPilot("", style) for style in styles))
            for name, styles in zip("AB", (self.a, self.b), strict=True)
        ][: len(self.rules.scenarios[self.scenario].sides)]
        return starting_state(self.rules, Setup(self.scenario, tuple(teams[::-1] if swapped else teams)))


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
def _ground(rules: Rules, scenario: str, seed: int) -> Ground:
    return Ground(lay_out(rules, scenario, seed, sides=min(2, len(rules.scenarios[scenario].sides))), rules)


def play_match(trial: Trial, number: int) -> Battlefield:
    ground = _ground(trial.rules, trial.scenario, trial.seed * MAPS + number // 2 % MAPS)
    start = trial.start(swapped=trial.swap and number % 2 == 1)
    field = Battlefield(trial.rules, start, ground, Random(f"{trial.seed}/{number}"))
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
    trial.start()
    batches = [range(first, min(first + _BATCH, matches)) for first in range(0, matches, _BATCH)]
    cores = cores or ((os.cpu_count() or 1) if matches >= _WORTH_MORE_CORES else 1)
    total = MatchTotals()
    with closing(share_out(partial(_play, trial), batches, min(cores, len(batches)))) as played:
        for batch in played:
            yield (total := total + batch)
