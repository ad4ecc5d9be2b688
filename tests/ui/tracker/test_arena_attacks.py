"""An activation's attacks, key by key."""

from tests.bouts import JACKS
from tests.ui.tracking import tracker

WEAPONS = 'weapon.1="Fist; melee pow=14 arm=L" weapon.2="Maul; melee pow=18 arm=R"'
READY = JACKS.replace('"Anvil"', f'"Anvil" {WEAPONS}') + "first A\nturn\nallocate A2 1\n"


async def test_two_initial_attacks_and_a_bought_one_take_the_same_keys(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 m 2 1 1 m 2 1 1")
        assert "m buy melee" in seat.text
        await seat.keys("m 2 1 1")
        made = [entry.action.words for entry in seat.session.match.entries[-3:]]
        assert [(words["weapon"], words.get("extra")) for words in made] == [("2", None), ("1", None), ("2", "yes")]
        assert seat.state.units["A2"].pool == 0


async def test_another_weapon_can_be_picked_and_a_free_attack_overruled(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 m 2 w 1 1 1")
        assert "with Fist" in seat.text
        await seat.keys("m 2 1 1 m 2 p n")
        assert "no initial attack left" in seat.text
        await seat.keys("! 1 1")
        assert seat.session.match.entries[-1].action.force
        assert seat.state.units["A2"].pool == 1


async def test_a_trample_goes_on_over_a_second_model(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 M 1 o 1 1 1 1")
        assert "goes on over Ysolde" in seat.text
