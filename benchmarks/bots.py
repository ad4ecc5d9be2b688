"""How well and how quickly the bots play: python -m benchmarks.bots strength|ideas|legality [MATCHES] [FIRST SEED]

strength: the veteran against the rookie, in skirmishes.
ideas: the veteran against itself less one idea.
legality: every scenario, level and number of sides. An illegal action, a stall or a spin is listed.
"""

import sys
from collections import Counter
from dataclasses import fields
from functools import partial

from benchmarks.common import p95, plain_python
from pike_tui.common.errors import Refused
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.games.pike.bots.veteran import Veteran
from pike_tui.games.pike.bots.worth import Ideas
from pike_tui.games.pike.lab.intervals import interval
from tests.bot_play import MIXED, any_match, new_match, watch

MAPS = 8


def duel(name, other, seeds, seconds):
    """Mixed teams, and the sides change places every other match."""
    rules, results = load_rules("pike"), Counter()
    for seed in seeds:
        own, rival = "BA" if seed % 2 else "AB"
        match = new_match(rules, "skirmish", [MIXED, MIXED], seed // 2 % MAPS)
        winner = watch(match, {own: Veteran(own), rival: other(rival)}, seed, seconds).result.winner
        results[{own: "won", rival: "lost", None: "drawn"}[winner]] += 1
    decided = results["won"] + results["lost"]
    low, high = interval(results["won"], decided)
    print(f"Against {name}: {dict(results)}, {results['won'] / decided:.1%} of those decided ({low:.1%} to {high:.1%})")


def strength(seeds, seconds):
    duel("the rookie", Rookie, seeds, seconds)


def ideas(seeds, seconds):
    for idea in fields(Ideas):
        duel(f"itself without {idea.name}", partial(Veteran, ideas=Ideas(**{idea.name: 0})), seeds, seconds)


def legality(seeds, seconds):
    rulesets, played, faults = [load_rules("pike"), load_rules("pike-club")], Counter(), 0
    for seed in seeds:
        match, bots = any_match(rulesets[seed // 4 % 2], seed)
        played[f"{match.state.scenario} for {len(bots)}"] += 1
        try:
            watch(match, bots, seed, seconds)
        except (AssertionError, Refused) as fault:
            faults += 1
            print(f"Seed {seed}, {match.state.scenario}, turn {match.state.turn}: {fault}", flush=True)
    print(f"{faults} faults in {dict(played)}")


def main(what="strength", matches=400, first=0):
    baseline, seconds = plain_python(), {}
    print(f"Baseline, a million squares: {baseline * 1000:.0f} ms")
    run = {"strength": strength, "ideas": ideas, "legality": legality}[what]
    run(range(int(first), int(first) + int(matches)), seconds)
    for level, times in seconds.items():
        usual = f"95th percentile {p95(times) * 1000:.1f} ms ({p95(times) / baseline:.3f}x)"
        print(f"{level}: {len(times)} decisions, {usual}, slowest {max(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
