"""A frenzy, a shake, reaving and healing, key by key."""

import pytest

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


@pytest.mark.parametrize(("boxes", "left"), [(7, (7, 25 - 7)), (8, (1, 25))])
async def test_a_transfer_starts_on_yes_only_if_the_damage_is_lethal(tmp_path, boxes, left):
    script = HUNT.replace('"Anvil"', '"Anvil" weapon="Maul; melee pow=18"')
    async with tracker(tmp_path, f"{script}turn\nturn\nallocate A2 0\nset B1 hits={boxes}") as seat:
        await seat.keys("2 m 1 5 4 2 2")
        assert "transfer 7 damage" in seat.text
        await seat.keys("enter enter 1")
        assert (seat.hits("B1"), seat.hits("B2")) == left
