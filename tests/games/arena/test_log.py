"""What the log, the figures and the key moments say of a bout. The cards are in tests/bouts.py."""

import pytest

from pike_tui.engine.figures import figures
from pike_tui.reports.match.moments import key_moments
from tests.bouts import BEASTS, jack_turn


def moments(scene):
    return [moment.text for moment in key_moments(scene.match)]


@pytest.mark.parametrize(("word", "price"), [("extra", "Extra attack"), ("charge", "Charge")])
def test_an_attacks_price_is_logged_under_its_own_title(word, price):
    title, paid, *_ = jack_turn(f"attack A2 B2 melee pow=1 {word} : 1 2").log.splitlines()
    assert (title.endswith("B2 with a blow"), paid) == (True, f"{price}: A2's focus 3 → 2")


def test_each_cause_of_a_loss_has_its_share():
    # 12 + 9 - 18, then 16 + 9 - 18, and for Corvin 16 + 16 - 15.
    scene = jack_turn("slam A2 B2 into=spikes crush=B1 : 3 4  1  4 5  3  3 3 3  6  4 4 4 4")
    first, second = moments(scene)[:2]
    assert first.startswith(
        "First blood: Anvil slams Bastion, who loses 10 boxes (3 to a slam and 7 to the Spiky Wall)"
    )
    assert second.startswith("Corvin loses 17 boxes to a crush on the Spiky Wall.")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("slam A2 B2 crush=B1 : 3 4  1  1 1  4 4", "slams Gnash, and Morra loses 5 boxes to collateral damage."),
        ("head-butt A2 B1 transfer : 4 5  4 4  1", "head-butts Morra, and Gnash loses 5 boxes to a transfer."),
        ("head-butt A2 B1 : 4 5  4 4", "hits Morra with a head-butt for 5."),
    ],
)
def test_only_an_attacks_own_damage_is_a_hit_with_something(line, told):
    assert moments(jack_turn(line, script=BEASTS)) == [f"First blood: Anvil {told}"]


def test_two_continuous_effects_are_told_apart():
    burn = "attack A2 B1 melee pow=none effect={} : 5 6"
    scene = jack_turn(burn.format("fire"), burn.format("corrosion"), "turn : 3  4 4  3")
    assert moments(scene) == ["First blood: Corvin loses 6 boxes (5 to fire and 1 to corrosion)."]


@pytest.mark.parametrize(("line", "accuracy"), [("throw A2 B2 : 3 3  6 1  1 1", (1, 1)), ("push A2 B2 : 6 1", (0, 0))])
def test_moving_the_target_is_no_further_hit(line, accuracy):
    own = figures(jack_turn(line).match)["A2"]
    assert (own.hits, own.shots) == accuracy
