"""Bot matches a second of CPU time, on one core: python -m benchmarks.lab"""

from time import process_time

from benchmarks.common import plain_python
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.lab.simulate import Trial, simulate

MIXED = ("chan", "woo", "woo", "sigourney", "arnie")
MATCHES = 1000


def main():
    baseline, rules = plain_python(), load_rules("pike")
    print(f"Baseline, a million squares: {baseline * 1000:.0f} ms")
    for scenario in rules.scenarios:
        start = process_time()
        list(simulate(Trial(rules, scenario, MIXED, MIXED), MATCHES, cores=1))
        each = (process_time() - start) / MATCHES
        print(f"{scenario}: {1 / each:.0f} a second, measuring the maps included; a match is {each / baseline:.2f}x")


if __name__ == "__main__":
    main()
