"""Bot matches a second on one core: python -m benchmarks.lab"""

from benchmarks.common import plain_python, timed
from pike_tui.games import load_rules
from pike_tui.lab.simulate import Trial, simulate

MIXED = ("chan", "woo", "woo", "sigourney", "arnie")
MATCHES = 300


def main():
    baseline, rules = plain_python(), load_rules("pike")
    print(f"Baseline, a million squares: {baseline * 1000:.0f} ms")
    for scenario in rules.scenarios:
        trial = Trial(rules, scenario, MIXED, MIXED)
        each = timed(lambda trial=trial: list(simulate(trial, MATCHES, cores=1))) / MATCHES
        print(f"{scenario}: {1 / each:.0f} a second, measuring the maps included; a match is {each / baseline:.2f}x")


if __name__ == "__main__":
    main()
