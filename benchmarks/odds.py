"""Exact odds for a whole list of targets, from cold: python -m benchmarks.odds"""

from functools import partial

from benchmarks.common import best, plain_python
from pike_tui.engine.actions import Action
from pike_tui.engine.odds.forecast import odds_of
from pike_tui.services.play.scripts import play_script

PIKE = """ruleset pike
scenario skirmish
side A "A" chan woo woo sigourney arnie
side B "B" arnie arnie woo chan sigourney
set A1 roof=yes
set A3 engaged=B1,B2
turn : 7 3
"""
WOUNDED = PIKE + "".join(f"set B{n} hits={10 + 4 * n}\n" for n in range(1, 6))
ARENA = """ruleset arena
side A "A"
side B "B"
model A1 warcaster "C" mat=6 def=15 arm=15 focus=6 boxes=16
model A2 warjack "J" str=12 mat=6 def=10 arm=20 grid=x....x.............L..R.LLMCRRxMMCCx
model B1 warlock "W" def=15 arm=15 fury=6 boxes=17
model B2 warbeast "B" str=11 def=12 arm=18 fury=4 thr=9 spiral=8-10-8
turn
set A2 pool=3
"""
FIVE = ("B1", "B2", "B3", "B4", "B5")
LISTS = {
    "Twin pistols, five fresh targets": (PIKE, "fire", "A2", FIVE),
    "Twin pistols, five wounded targets": (WOUNDED, "fire", "A2", FIVE),
    "Chaingun, five fresh targets": (PIKE, "fire", "A5", FIVE),
    "Slugging, two adversaries": (PIKE, "melee", "A3", FIVE[:2]),
    "A Chan's jump, five targets": (PIKE, "jump", "A1", FIVE),
    "Arena slam, three targets": (ARENA, "slam", "A2", ("A1", "B1", "B2")),
}


def target_list(match, verb, unit, targets):
    memo = {}
    assert all(odds_of(match, Action(verb, {"unit": unit, "target": target}), memo) for target in targets)


def main():
    baseline = plain_python()
    print(f"Baseline, a million squares: {baseline * 1000:.0f} ms")
    for title, (script, *attack) in LISTS.items():
        seconds = best(partial(target_list, play_script(script).match, *attack))
        print(f"{title}: {seconds * 1000:.1f} ms, {seconds / baseline:.2f}x")


if __name__ == "__main__":
    main()
