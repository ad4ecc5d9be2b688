"""The key budgets, Enter included. Each count takes in choosing the unit."""

from random import Random

from tests.ui.tracking import COMBAT, SKIRMISH, tracker


async def test_a_hit_with_real_dice_takes_at_most_10(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        assert await seat.keys("2 f 3 s 5 6 4 enter") <= 10
        assert seat.hits("B3") == 38 - 10


async def test_a_hit_with_a_choice_of_gun_and_three_dice_takes_at_most_10(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        assert await seat.keys("5 f 1 1 s 9 3 4 5 enter") <= 10
        assert seat.hits("B1") == 50 - 12


async def test_a_miss_takes_at_most_7(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        assert await seat.keys("5 f 3 1 l 1 enter") <= 7
        assert seat.hits("B3") == 38
        assert [gun.ammo for gun in seat.state.units["A5"].guns] == [1, 2, 2]


async def test_a_shot_with_the_apps_dice_takes_at_most_6(tmp_path):
    async with tracker(tmp_path, COMBAT + "set A5 targeting=20") as seat:
        seat.table.set_app_dice(True)
        seat.table.random = Random(1)
        assert await seat.keys("5 f 1 1 s space") <= 6
        assert seat.table.progress is None
        assert {"hit.a5", "damage.a5", "critical.b1"} <= seat.table.match.entries[-1].action.rolls.keys()


async def test_a_second_gun_at_the_same_target_takes_at_most_6(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("5 f 1 1 s 2")
        assert await seat.keys(". s 9 6 4 enter") <= 6
        assert seat.hits("B1") == 50 - 10


async def test_a_slugging_match_takes_at_most_14(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3\nengage A1 B1 : 8\nphase combat") as seat:
        assert await seat.keys("1 m 5 6 4 4 4 enter 5 4 enter") <= 14
        assert (seat.hits("B1"), seat.hits("A1")) == (50 - 12, 30 - 9 // 2)


async def test_each_empty_phase_takes_1(tmp_path):
    async with tracker(tmp_path, SKIRMISH + "turn : 7 3") as seat:
        for phase in ("movement", "combat", None):
            await seat.keys("n")
            assert seat.state.phase == phase
        assert "Initiative for Iron Wolves" in seat.text


async def test_undo_takes_1(tmp_path):
    async with tracker(tmp_path, COMBAT + "fire A2 B3 autopistol short : 5 6 4") as seat:
        assert "undo: A2 fires" in seat.rows[-1]
        await seat.keys("u")
        assert seat.hits("B3") == 38
        assert "Undid: A2 fires 2 x autopistol at B3" in seat.text
