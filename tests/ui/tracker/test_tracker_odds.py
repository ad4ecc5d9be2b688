"""The odds on an 80x24 screen."""

from tests.bouts import BEASTS
from tests.ui.tracking import COMBAT, tracker

READY = BEASTS + "first A\nturn\nallocate A2 3\n"


def after(seat, label):
    return next(row for row in reversed(seat.rows) if label in row).partition(label)[2].split()


async def test_two_columns_of_targets_keep_every_figure(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 h")
        # MAT 6 against DEF 12 needs 6+, and four of the doubles hit. POW 12 against ARM 18 averages 56/36.
        assert after(seat, "2 Gnash") == ["72%", "11%", "0%", "1.1"]
        assert "odds assume no damage is transferred" in seat.text


async def test_a_long_name_gives_way_to_no_figure(tmp_path):
    async with tracker(tmp_path, READY + 'set B2 name="Gnash the Very Hungry"') as seat:
        await seat.keys("2 h")
        assert after(seat, "2 Gnash the Very Hungry") == ["72%", "11%", "0%", "1.1"]


async def test_a_boost_is_weighed_both_ways_and_settled_odds_go(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 h 2")
        assert "hit 72%" in seat.text and after(seat, "hit 95%")[-3:] == ["with", "boost", "attack"]
        await seat.keys("3 4 enter 6 5 enter")
        assert "branch" in seat.text and "average" not in seat.text


async def test_a_question_that_changes_nothing_has_no_odds(tmp_path):
    async with tracker(tmp_path, COMBAT + "set B3 prone=yes") as seat:
        await seat.keys("2 f 3")
        assert "standing enemy" in seat.text and "%" not in seat.text
