"""A frenzy, a shake, reaving and healing, key by key."""

from tests.bouts import BEASTS
from tests.ui.tracking import tracker

HUNT = BEASTS.replace("spiral=7-10-8", 'spiral=7-10-8 weapon="Bite; melee pow=16"') + "first B\n"


async def test_a_frenzy_takes_two_keys_besides_its_dice_and_a_shake_one(tmp_path):
    async with tracker(tmp_path, HUNT + "set B2 pool=3\nset B1 prone=yes\nturn\nthreshold B2 : 6 6") as seat:
        await seat.keys("1 4 4 4 1 2 3 3 y")
        warlock, beast = seat.state.units["B1"], seat.state.units["B2"]
        assert (seat.hits("A1"), beast.pool, warlock.pool, warlock.prone) == (16 - (6 + 16 - 15), 0, 6, False)
        assert not any(entry.action.force for entry in seat.session.match.entries)


async def test_reaving_prompts_itself_in_the_enemys_turn(tmp_path):
    kill = "turn\nturn\nset B1 pool=2\nset B2 hits=1 pool=3\nattack A2 B2 melee pow=18 : 4 5  3 3  1"
    async with tracker(tmp_path, HUNT + kill) as seat:
        await seat.keys("enter")
        assert seat.state.units["B1"].pool == 5


async def test_a_crippled_spirit_is_named_once_and_healed_in_three_keys(tmp_path):
    async with tracker(tmp_path, HUNT + "set B2 marks=1,0,0,0,4,4\nturn") as seat:
        await seat.keys("2")
        assert seat.text.count("cannot be forced") == 1
        await seat.keys("1")
        await seat.keys("+ 1 enter")
        assert seat.state.units["B2"].crippled == []
