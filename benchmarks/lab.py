"""Bot matches a second of CPU time, on one core: python -m benchmarks.lab [MATCHES]"""

import sys
from statistics import mean
from time import process_time

from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.lab.experiment import Experiment, Named, Order


def cpu_baseline() -> float:
    """Summing a million squares, by CPU time as the matches are."""
    start = process_time()
    sum(n * n for n in range(1_000_000))
    return process_time() - start


def measure(order: Order) -> tuple[float, float]:
    """Mean seconds for a match and for the baseline. They take turns, so that a busy moment slows them alike."""
    baselines = []
    start = process_time()
    for _ in Experiment(order).run(cores=1):
        baselines.append(cpu_baseline())
    return (process_time() - start - sum(baselines)) / order.matches, mean(baselines)


def main():
    matches = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    rules = load_rules("pike")
    for level in Pike().bots():
        for scenario in rules.scenarios:
            each, baseline = measure(Order((Named("pike", rules),), scenario, matches=matches, levels=(level, level)))
            ratio = f"a match is {each / baseline:.2f}x a baseline of {baseline * 1000:.0f} ms"
            print(f"{level}, {scenario}: {1 / each:.1f} a second; {ratio}", flush=True)


if __name__ == "__main__":
    main()
