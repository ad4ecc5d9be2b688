"""An Arena bout, key by key."""

from pike_tui.services.play import commands
from tests.bouts import BEASTS, JACKS, effects
from tests.sessions import send
from tests.ui.tracking import tracker

READY = JACKS + "first A\nturn\nallocate A2 3\n"
HUNGRY = BEASTS + "first A\nturn\nallocate A2 0\nset B1 pool=2\nset B2 pool=3\n"


def pools(seat, *units):
    return [seat.state.units[unit].pool for unit in units]


async def test_a_boost_is_chosen_in_mid_attack(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("2 h 1 5 5 enter b 2 3 4 enter")
        assert (seat.hits("B1"), pools(seat, "A2")) == (17 - 6, [1])


async def test_the_apps_dice_pause_for_a_boost(tmp_path):
    async with tracker(tmp_path, READY + "set A2 mat=20") as seat:
        send(seat.session, commands.UseAppDice(True))
        seat.session.random.seed(5)
        await seat.keys("2 h 2 space")
        assert "Boost damage" in seat.text
        await seat.keys("b space")
        assert [rolled.dice.count for rolled in seat.session.match.entries[-1].action.rolls.values()][:2] == [2, 3]
        assert pools(seat, "A2") == [1]


async def test_allocation_prompts_itself(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("n")
        assert "How much focus does Corvin give Bastion?" in seat.text
        await seat.keys("2")
        assert pools(seat, "B1", "B2") == [4, 2]


async def test_leaching_and_threshold_prompt_themselves_and_undo_goes_back_through_them(tmp_path):
    async with tracker(tmp_path, HUNGRY) as seat:
        before = seat.state
        await seat.keys("n")
        assert "How much fury from Gnash?" in seat.text
        await seat.keys("1 enter")
        assert pools(seat, "B1", "B2") == [6, 2]
        assert "needs 7 or less" in seat.text
        await seat.keys("4 4 enter")
        assert "Gnash frenzies" in seat.text
        after = seat.state
        await seat.keys("u")
        assert "needs 7 or less" in seat.text
        await seat.keys("u")
        assert "How much fury from Gnash?" in seat.text
        await seat.keys("u")
        assert seat.state == before
        await seat.keys("r r r")
        assert seat.state == after


async def test_undo_across_a_turn_brings_back_an_effect_and_a_spell(tmp_path):
    async with tracker(tmp_path, READY + 'set B1 effects=fire\nspell A1 A2 "Haste" lasts=turn') as seat:
        before = seat.state
        await seat.keys("n 2")
        assert (effects(seat.state.units["B1"]), seat.state.units["A2"].spells) == ([], ())
        await seat.keys("u")
        assert seat.state == before


async def test_a_free_form_attack(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("1 g 1 1 2 enter 2 enter h f 5 6 enter 4 4 enter")
        assert (seat.hits("B1"), pools(seat, "A1"), effects(seat.state.units["B1"])) == (17 - 5, [1], ["fire"])


async def test_a_free_form_spell(tmp_path):
    async with tracker(tmp_path, READY) as seat:
        await seat.keys("1 w 2")
        for answer in ("[/red]", "def+2", "2"):
            await seat.type(answer)
            await seat.keys("enter")
        await seat.keys("r")
        assert (seat.state.units["B2"].changes_to("def"), pools(seat, "A1")) == ([("[/red]", 2)], [1])
        assert "puts [/red] on Bastion" in seat.text


async def test_a_crippled_system_is_not_called_a_critical(tmp_path):
    # 9 damage from column 1 fills its four boxes and the next five, and so all three of L.
    script = READY + "attack A2 B2 melee pow=24 : 3 4  1 2  1"
    async with tracker(tmp_path, script, (160, 48)) as seat:
        await seat.keys("tab 2")
        assert "T1 L crippled" in seat.text


SPELLS = READY.replace(
    "focus=6 boxes=16", 'focus=6 boxes=16 weapon.1="Storm; magic pow=14 cost=4" weapon.2="Spark; magic pow=9 cost=2"'
)


async def test_a_spell_that_costs_too_much_has_its_reason_and_no_odds(tmp_path):
    async with tracker(tmp_path, SPELLS) as seat:
        await seat.keys("1 g")
        assert "odds assume Spark" in seat.text
        await seat.keys("1")
        storm, spark = (next(row for row in seat.text.splitlines() if name in row) for name in ("Storm", "Spark"))
        assert ("has only 3 focus" in storm, "%" in storm, "%" in spark) == (True, False, True)
        await seat.keys("1 ! 1 1 enter")
        assert (seat.text.count("Overruled"), pools(seat, "A1")) == (1, [0])


async def test_spells_are_listed_even_if_none_can_be_paid_for_and_a_line_may_lower_the_cost(tmp_path):
    async with tracker(tmp_path, SPELLS + "attack A1 B1 magic weapon=1 cost=3 : 1 1") as seat:
        await seat.keys("1 g 1")
        assert seat.text.count("has no focus") == 2


async def test_allocation_shows_the_armour_that_the_caster_is_left_with(tmp_path):
    async with tracker(tmp_path, JACKS + "first A\nturn") as seat:
        assert "Ysolde keeps 6, for ARM 21" in seat.text
        assert "Ysolde keeps 3, for ARM 18" in seat.text


async def test_a_transfer_shows_what_each_answer_costs(tmp_path):
    async with tracker(tmp_path, BEASTS + "first A\nturn\nallocate A2 3\nset B1 hits=5") as seat:
        await seat.keys("2 h 1 4 5 enter 4 4 enter")
        assert "Morra is destroyed" in seat.text
        assert "Gnash 25 → 20 boxes, for 1 of 7 fury" in seat.text


async def test_a_warjack_stays_chosen_while_it_can_buy_an_attack(tmp_path):
    async with tracker(tmp_path, READY + "set A2 pool=2\nphase activation") as seat:
        await seat.keys("2 h 2 1 1 enter")
        assert ">2•Anvil" in seat.text
        await seat.keys("x 2 9 enter 1 1 enter")
        assert (">1•Ysolde" in seat.text, pools(seat, "A2")) == (True, [0])


async def test_the_model_that_opens_the_activation_stays_chosen(tmp_path):
    async with tracker(tmp_path, READY + "set A2 prone=yes") as seat:
        await seat.type("2:stand A2")
        await seat.keys("enter")
        assert (seat.state.phase, seat.app.screen.controls.cursor) == ("activation", "A2")
