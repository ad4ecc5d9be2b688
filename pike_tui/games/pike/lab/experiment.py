"""The balance lab: check what is asked of the bots, and have them play it."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import counted, listed, one_of, quoted, whole_number
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.lab.figures import Findings, RunFigures, changes_between, run_figures
from pike_tui.games.pike.lab.simulate import LONGEST, USUAL_LEVELS, Trial, simulate
from pike_tui.games.pike.ruleset.scenarios import Role, read_goals
from pike_tui.games.pike.ruleset.shape import Rules

MIXED = ("chan", "woo", "woo", "sigourney", "arnie")


def read_matches(text: str) -> int:
    return whole_number(text, "The number of matches", 1, 100_000)


def read_levels(text: str) -> tuple[str, str]:
    """The bots of teams A and B. One level serves for both."""
    known = Pike().bots()
    levels = [one_of(word, "level", known) for word in text.replace(",", " ").split()]
    if len(levels) not in (1, 2):
        raise PikeError(f"Give one level for both teams, or two with a comma between: {listed(known, 'or')}")
    return levels[0], levels[-1]


class Named(NamedTuple):
    """A ruleset, and what the user calls it: a house file may keep the title of the one that it extends."""

    name: str
    rules: Rules


def lab_rules(name: str, rules: BaseRules) -> Named:
    if not isinstance(rules, Rules):
        raise PikeError(f"{quoted(name)} is a ruleset for {rules.title}. The bots play only PIKE")
    return Named(name, rules)


def roles_in(rules: Rules, scenario: str) -> dict[str, Role]:
    """The sides that bots take."""
    return dict(islice(rules.scenarios[scenario].roles.items(), 2))


def line_up(rules: Rules, role: Role, letter: str, typed: str | None) -> tuple[str, ...]:
    """The scenario's own forces, or else the styles typed, or else the mixed team at the side's size."""
    size = role.size(rules.team.pilots)
    if role.forces:
        return role.forces
    if typed is None:
        return tuple(islice(cycle([style for style in MIXED if style in rules.styles] or rules.styles), size))
    with errors_at(f"Team {letter}"):
        styles = tuple(one_of(word, "style", rules.styles) for word in typed.replace(",", " ").split())
    if len(styles) != size:
        raise PikeError(f"Team {letter} needs {counted(size, 'style')}, with commas between, and has {len(styles)}")
    return styles


def can_swap(rules: Rules, scenario: str) -> bool:
    roles = roles_in(rules, scenario).values()
    sizes = [role.size(rules.team.pilots) for role in roles if not role.forces]
    return len(sizes) == 2 and sizes[0] == sizes[1]


@dataclass(frozen=True)
class Order:
    """What is asked for, as it was typed. A second ruleset is compared with the first."""

    rulesets: tuple[Named, ...]
    scenario: str
    a: str | None = None
    b: str | None = None
    matches: int = 1000
    seed: int = 0
    swap: bool = False
    levels: tuple[str, str] = USUAL_LEVELS


def _trial(order: Order, rules: Rules) -> Trial:
    key = one_of(order.scenario, "scenario", rules.scenarios)
    scenario, roles = rules.scenarios[key], roles_in(rules, key)
    if scenario.least_sides > 2:
        raise PikeError(f"{scenario.title} needs {scenario.least_sides} sides, and the bots play two at most")
    declared = [any(g.kind == "declared" for g in read_goals(way)) for role in roles.values() for way in role.wins]
    if declared and all(declared) and not (scenario.turns and scenario.at_limit != "draw"):
        raise PikeError(f"{scenario.title} is won only by a goal that the players declare, which is beyond the bots")
    if order.swap and not can_swap(rules, key):
        raise PikeError(f"Teams cannot swap sides in {scenario.title}: that needs two free forces of one size")
    lay_out(rules, key, order.seed, sides=len(roles))  # An arena that does not fit is refused before any play.
    typed = {"A": order.a, "B": order.b}
    teams = {letter: line_up(rules, role, letter, typed[letter]) for letter, role in roles.items()}
    return Trial(rules, key, teams["A"], teams.get("B", ()), order.seed, order.swap, order.levels)


def _cautions(trial: Trial) -> Iterator[str]:
    for letter, role in roles_in(trial.rules, trial.scenario).items():
        if role.aims_to("declared"):
            yield f"Side {letter} has a goal that the players declare. It is beyond the bots, who never win by it."
    if not trial.rules.scenarios[trial.scenario].turns:
        yield f"There is no turn limit, so a match still open after turn {LONGEST} counts as a draw."


class Experiment:
    """A checked order, with a trial for each ruleset."""

    def __init__(self, order: Order) -> None:
        self.order, self.trials = order, list[Trial]()
        for name, rules in order.rulesets:
            try:
                self.trials.append(_trial(order, rules))
            except PikeError as error:
                raise PikeError(f"Under {quoted(name)}: {error}" if len(order.rulesets) > 1 else str(error)) from error
        self.total = order.matches * len(self.trials)
        self.cautions = list(dict.fromkeys(caution for trial in self.trials for caution in _cautions(trial)))

    def run(self, cores: int = 0) -> Generator[Findings, None, None]:
        """The findings so far, after each few matches. Closing it stops the rest."""
        done: list[RunFigures] = []
        first, pairs = "", Counter[tuple[str, str]]()
        for named, trial in zip(self.order.rulesets, self.trials, strict=True):
            with closing(simulate(trial, self.order.matches, cores)) as tallies:
                for tally in tallies:
                    seen, figures = pairs.total(), run_figures(named.name, roles_in(trial.rules, trial.scenario), tally)
                    pairs.update(zip(first[seen : tally.matches], tally.winners[seen:], strict=False))
                    yield Findings((*done, figures), changes_between(figures, pairs) if done else {})
            done, first = [figures], tally.winners
