"""Close combat odds against icepool, which knows nothing of our rules but what is written here."""

from fractions import Fraction
from typing import NamedTuple

import icepool
import pytest
from icepool import Die, d

from pike_tui.engine.actions import Action
from pike_tui.engine.dice import dice
from pike_tui.engine.odds.forecast import odds_of
from tests.scripts import turn_one

HOUSE = """
[styles.chan]
melee-damage = "3d8"
close-combat = 2
[styles.woo]
melee-damage = "2d6"
"""


class Fighter(NamedTuple):
    hits: int
    critical: int
    prowess: int
    adds: int
    blow: Die
    impact: Die


CHAN = Fighter(14, 12, 10, 5 + 0 + 2, 3 @ d(8), 3 @ d(6))
WOO = Fighter(20, 15, 8, 4 + 1, 2 @ d(6), 3 @ d(8))
NOTHING = Die([0])


def left_after(fighter, hits, amount):
    """Hits left, with 0 for a unit that is out by any cause."""
    left = max(0, hits - amount)
    if not left or amount <= fighter.critical:
        return left
    blast = d(10).map(lambda more: max(0, left - more))
    cockpit = d(12).map(lambda roll: left if roll <= fighter.prowess else 0)
    return d(10).map(lambda row: {8: blast, 9: cockpit, 10: 0}.get(row, left))


def suffering(fighter, damage):
    out = damage.map(lambda amount: left_after(fighter, fighter.hits, amount)).probability(0)
    return (damage > 0).probability(True), (damage > fighter.critical).probability(True), out, Fraction(damage.mean())


def braced(fighter, damage):
    return (d(12) <= fighter.prowess).if_else(damage // 2, damage)


def exchange(pushers, edge, chans_roll):
    """What Woo takes, what Chan takes, and whether each of them falls."""

    def slug(striker, own, other):
        return NOTHING if other >= 2 * own else striker.blow if own > other else striker.blow // 2

    def outcome(a, b, place):
        if not ((a > b and "A1" in pushers) or (b > a and "B3" in pushers)):
            return (slug(CHAN, a, b), slug(WOO, b, a), False, False)[place]
        a, b = (max(1, a - edge // 5), b) if a > b else (a, max(1, b - edge // 5))
        woo, chan = b < 2 * a, a < 2 * b
        falls = [braced(unit, unit.impact) if fell else NOTHING for unit, fell in ((WOO, woo), (CHAN, chan))]
        return (*falls, woo, chan)[place]

    return [icepool.map(outcome, chans_roll + CHAN.adds, d(12) + WOO.adds, place) for place in range(4)]


def weigh(verb, *before, rolls=(), **words):
    scene = turn_one("set A1 hits=14 roof=yes", "set B3 hits=20", *before, house=HOUSE)
    rolled = {str(at): dice("d12").showing([face]) for at, face in enumerate(rolls)}
    return odds_of(scene.match, Action(verb, {"unit": "A1", "target": "B3", **words}, rolled))


def about_target(odds):
    return odds.hit, odds.critical, odds.out, odds.mean_damage


@pytest.mark.parametrize("rolls", [(), (2,), (11,)])
@pytest.mark.parametrize(("push", "edge"), [("none", 0), ("A1", 0), ("A1", 27), ("B3", 12), ("A1,B3", 90)])
def test_slugging_and_pushing(push, edge, rolls):
    odds = weigh("melee", "set B3 roof=yes engaged=A1", push=push, edge=str(edge), rolls=rolls)
    woo, chan, *falls = exchange(push, edge, Die(rolls) if rolls else d(12))
    assert about_target(odds) == suffering(WOO, woo)
    assert odds.damage == {amount: woo.probability(amount) for amount in woo}
    assert (odds.own_out, odds.own_mean_damage) == suffering(CHAN, chan)[2:]
    assert [odds.falls, odds.own_falls] == [fall.probability(True) for fall in falls]


def test_an_extra_attack():
    fought = ("set A1 roof=no", "set B3 engaged=A1,A2", "melee A2 B3 : 5 5 1 1 1 1", "set B3 hits=20")
    odds = weigh("melee", *fought)
    assert about_target(odds) == suffering(WOO, braced(WOO, CHAN.blow))
    assert (odds.own_out, odds.own_mean_damage) == (0, 0)


@pytest.mark.parametrize("rolls", [(), (3,), (11,), (3, 12)])
def test_a_jump(rolls):
    hit, landed = ((Die([rolls[at]]) if at < len(rolls) else d(12)) <= CHAN.prowess for at in range(2))
    odds = weigh("jump", rolls=rolls)
    assert about_target(odds) == suffering(WOO, hit.if_else(CHAN.impact + CHAN.blow, 0))
    after = (CHAN.impact // 2).map(lambda amount: left_after(CHAN, CHAN.hits, amount))
    badly = icepool.map(lambda hits, amount: left_after(CHAN, hits, amount), after, CHAN.impact)
    assert odds.own_out == landed.if_else(after, badly).probability(0)
    assert odds.own_mean_damage == (CHAN.impact // 2 + landed.if_else(0, CHAN.impact)).mean()
