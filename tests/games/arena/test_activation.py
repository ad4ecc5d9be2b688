"""Initial and bought attacks, as the tracker offers them and as a script plays them."""

import pytest

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.dice import Rolled
from tests.bouts import JACKS, jack_turn

WEAPONS = ("Fist; melee pow=14 arm=L", "Maul; melee pow=18 arm=R", "Gun; ranged pow=12 rof=2")
ARMED = JACKS.replace('"Anvil"', '"Anvil" ' + " ".join(f'weapon.{n}="{w}"' for n, w in enumerate(WEAPONS, 1)))
MISS = " : 1 1"


def press(scene, key, unit="A2"):
    """Take the tracker's offer on that key, at B1, and miss."""
    match = scene.match
    offer = next(offer for offer in match.game.offers(match.rules, match.state, unit) if offer.key == key)
    ones = Answers(roller=lambda roll: Rolled(roll.dice, roll.dice.count, (1,) * roll.dice.count))
    match.commit(match.attempt(Action(offer.verb, offer.words | {"target": "B1"}), ones))
    return scene.log


def waits(scene, unit):
    sides = scene.match.game.overview(scene.match.rules, scene.state).sides
    return next(row.waiting for side in sides for row in side.units if row.id == unit)


def test_melee_takes_each_weapon_strongest_first_and_then_buys():
    scene = jack_turn("set A2 pool=1", script=ARMED)
    assert "with Maul" in press(scene, "m")
    assert "with Fist" in press(scene, "m")
    assert scene.A2.pool == 1
    assert "with Maul" in press(scene, "m")
    assert scene.A2.pool == 0
    with pytest.raises(Refused, match="no focus"):
        press(scene, "m")


def test_shots_are_bought_up_to_the_rate_of_fire():
    scene = jack_turn(script=ARMED)
    press(scene, "f")
    assert (scene.A2.pool, waits(scene, "A2")) == (3, True)
    press(scene, "f")
    assert (scene.A2.pool, waits(scene, "A2")) == (2, False)
    with pytest.raises(Refused, match="only 2 shots"):
        press(scene, "f")


def test_a_model_is_waiting_until_its_initial_attacks_are_made():
    scene = jack_turn("set A2 pool=0", script=ARMED)
    press(scene, "m")
    assert waits(scene, "A2")
    press(scene, "m")
    assert not waits(scene, "A2")


def test_an_attack_after_a_power_attack_is_bought():
    scene = jack_turn("head-butt A2 B1" + MISS, script=ARMED)
    press(scene, "m")
    assert scene.A2.pool == 1


@pytest.mark.parametrize(
    ("first", "key", "then", "why"),
    [
        ("attack A2 B1 melee weapon=1", "h", "head-butt A2 B1", "already attacked"),
        ("attack A2 B1 ranged weapon=1", "s", "slam A2 B1", "already attacked"),
        ("attack A2 B1 melee weapon=1 charge", "h", "head-butt A2 B1", "has charged"),
        ("attack A2 B1 melee weapon=1", "c", "attack A2 B1 melee weapon=2 charge", "already attacked"),
        ("attack A2 B1 melee weapon=1", "f", "attack A2 B1 ranged weapon=1", "fought in melee"),
        ("attack A2 B1 ranged weapon=1", "m", "attack A2 B1 melee weapon=1", "has fired"),
    ],
)
def test_the_tracker_refuses_what_a_script_is_only_warned_of(first, key, then, why):
    scene = jack_turn(first + MISS, script=ARMED)
    with pytest.raises(Refused, match=why):
        press(scene, key)
    assert why in scene.play(then + MISS).warnings[0]


def test_a_script_pays_only_for_an_attack_that_says_extra():
    scene = jack_turn(*["attack A2 B1 melee weapon=1" + MISS] * 2, script=ARMED)
    assert "Fist has made its initial attack" in scene.warnings[0]
    assert scene.A2.pool == 3


def test_a_card_with_no_weapons_has_two_initial_attacks():
    blow = "attack A2 B1 melee pow=15" + MISS
    scene = jack_turn(blow, blow)
    assert not scene.warnings
    assert "no initial attack left" in scene.play(blow).warnings[0]


def test_free_strikes_are_free_and_leave_the_next_activation_whole():
    scene = jack_turn("turn", script=ARMED)
    for _ in range(3):
        assert "with Maul" in press(scene, "m")
    assert scene.A2.pool == 3
    assert not scene.play("turn", "attack A2 B1 melee weapon=2" + MISS).warnings


def test_a_caster_may_charge_after_a_spell():
    assert not jack_turn("attack A1 B1 magic pow=9" + MISS, "attack A1 B1 melee pow=9 charge" + MISS).warnings
