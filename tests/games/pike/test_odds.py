"""Shot odds against icepool, which knows nothing of our rules but what is written here."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from pike_tui.engine.actions import Action
from pike_tui.engine.odds.forecast import odds_of
from tests.scripts import turn_one


def expected(bonus, damage, hits, critical, prowess, *, wall=False, engaged=False):
    """`critical` is None for a target that takes none."""

    def shot(roll, aim, amount):
        if roll + bonus < 12 or (engaged and aim % 2):
            return False, False, 0
        is_critical = critical is not None and (roll + bonus >= 19 or amount > critical)
        return True, is_critical, amount // 2 if wall and not is_critical else amount

    def put_out(_, is_critical, dealt):
        if dealt >= hits or not is_critical:
            return dealt >= hits
        return d(10).map(lambda row: {8: d(10) + dealt >= hits, 9: d(12) > prowess, 10: True}.get(row, False))

    shots = icepool.map(shot, d(12), d(6), damage)
    hit, crit, dealt = (shots.marginals[place] for place in range(3))
    out = shots.map(put_out, star=True)
    return hit.probability(True), crit.probability(True), out.probability(True), Fraction(dealt.mean())


@pytest.mark.parametrize(
    ("before", "shot", "more", "figures", "table"),
    [
        ("", "A2 B1 autopistol short", {}, (8, 2 @ d(12), 50, 18, 6), {}),
        ("", "A2 B1 autopistol short", {"count": "1"}, (8, d(12), 50, 18, 6), {}),
        ("set B4 hits=14", "A5 B4 chaingun long", {}, (2, 3 @ d(6), 14, 12, 10), {}),
        ("set B1 hits=9", "A2 B1 autopistol short", {"wall": "yes"}, (8, 2 @ d(12), 9, 18, 6), {"wall": True}),
        ("set A2 roof=yes", "A2 B1 autopistol short", {"wall": "yes"}, (8, 2 @ d(12), 50, 18, 6), {}),
        ("set B3 hits=20 engaged=A1", "A4 B3 pulse-rifle short", {}, (7, 2 @ d(10), 20, 15, 8), {"engaged": True}),
        ("", "A2 G1 autopistol short", {}, (8, 2 @ d(12), 20, None, 0), {}),
        ("", "B3 V autopistol short", {"shield": "A5"}, (8, 2 @ d(12), 80, None, 0), {"engaged": True}),
        ("set A2 targeting=-9", "A2 B1 autopistol short", {}, (-5, 2 @ d(12), 50, 18, 6), {}),
    ],
)
def test_shot_odds(before, shot, more, figures, table):
    scene = turn_one(before, scenario="convoy gangways=1")
    words = dict(zip(("unit", "target", "gun", "range"), shot.split(), strict=True)) | more
    odds = odds_of(scene.match, Action("fire", words))
    assert (odds.hit, odds.critical, odds.out, odds.mean_damage) == expected(*figures, **table)
