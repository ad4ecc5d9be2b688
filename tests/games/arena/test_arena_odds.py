"""Arena odds against icepool, which knows nothing of our rules but what is written here."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6

from pike_tui.engine.actions import Action
from pike_tui.engine.dice import dice
from pike_tui.engine.odds.forecast import odds_of
from pike_tui.services.play.odds import weigh_script
from tests.bouts import BEASTS, JACKS, jack_turn

BOOSTS = pytest.mark.parametrize("boost", ["none", "attack", "damage", "attack,damage"])


def weigh(*lines, script=JACKS):
    return weigh_script("\n".join([script, "first A", "turn", "set A2 pool=3", *lines])).odds


def to_hit(count, needs):
    """The dice of a hit and of a critical."""

    def hits(*faces):
        return max(faces) > 1 and (sum(faces) >= needs or min(faces) == 6)

    critical = icepool.map(lambda *faces: hits(*faces) and len(set(faces)) < count, *[d6] * count)
    return icepool.map(hits, *[d6] * count), critical


def damage(count, over):
    return (count @ d6 + over).map(lambda total: max(0, total))


def check(odds, hit, critical, own, all_told, boxes):
    dealt = hit.if_else(own, 0)
    assert (odds.hit, odds.critical) == (hit.probability(True), critical.probability(True))
    assert odds.damage == {amount: dealt.probability(amount) for amount in dealt}
    assert odds.out == (hit.if_else(all_told, 0) >= boxes).probability(True)


@BOOSTS
@pytest.mark.parametrize("mod", [0, 20, -20], ids=["plain", "all 1s miss", "all 6s hit"])
def test_an_attack(boost, mod):
    odds = weigh("set B1 hits=9 pool=2", f"attack A2 B1 melee pow=18 mod={mod} boost={boost}")
    own = damage(2 + ("damage" in boost), 18 - 15 - 2)
    check(odds, *to_hit(2 + ("attack" in boost), 16 - 6 - mod), own, own, 9)


@BOOSTS
def test_a_slam_into_spikes(boost):
    odds = weigh("set B1 hits=16 pool=0", f"slam A2 B1 into=spikes crush=B2 boost={boost}")
    own = damage(2 + ("damage" in boost), 12 - 15)
    check(odds, *to_hit(2 + ("attack" in boost), 16 - 6), own, own + damage(3, 16 - 15), 16)


def test_a_throw_and_a_push_must_win_the_contest():
    wins = (d6 + 12 >= d6 + 11).probability(True)
    lands = to_hit(2, 12 - 6)[0].probability(True) * wins
    throw = weigh("throw A2 B2")
    assert (throw.moved, throw.mean_damage) == (lands, lands * damage(2, 12 - 18).mean())
    assert weigh("push A2 B2").moved == wins


def test_a_transfer_spares_the_warlock_and_is_not_assumed():
    line = "attack A2 B1 melee pow=40"
    taken = weigh(line, script=BEASTS)
    assert (taken.out, taken.assuming) == (to_hit(2, 14 - 6)[0].probability(True), ("no damage is transferred",))
    assert weigh(f"{line} transfer", script=BEASTS).out == 0


def test_after_a_hit_only_the_damage_is_in_doubt():
    words = {"unit": "A2", "target": "B2", "boost.damage": "yes"}
    odds = odds_of(jack_turn().match, Action("head-butt", words, {"attack.a2": dice("2d6").showing([4, 4])}))
    assert (odds.hit, odds.critical, odds.mean_damage) == (1, 1, Fraction(damage(3, 12 - 18).mean()))
    assert list(odds.figures(in_doubt=True)) == ["mean"]


def test_an_attack_of_unknown_pow_has_no_odds():
    assert odds_of(jack_turn().match, Action("attack", {"unit": "A2", "target": "B2", "reach": "melee"})) is None


def test_a_crushed_warlock_can_transfer_to_the_slammed_beast():
    line, hit = "slam A2 B2 into=wall crush=B1", to_hit(2, 12 - 6)[0]
    taken = damage(2, 12 - 18) + damage(2, 14 - 18)
    for word, total in (("", taken), ("transfer", taken + damage(3, 14 - 15))):
        assert weigh(f"{line} {word}", script=BEASTS).out == (hit.if_else(total, 0) >= 25).probability(True)
