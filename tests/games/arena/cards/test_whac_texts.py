import pytest

from pike_tui.games.arena.cards.effects import read_effects
from pike_tui.games.arena.cards.whac.texts import read_ability_text, read_spell_text, spell_duration, spell_target

IN_AREA = "While in this model's control area,"


def effects(words):
    return words and read_effects(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Target model gains +1 STR, MAT, and ARM but suffers –2DEF.", "str+1,mat+1,arm+1,def-2"),
        ("Target friendly warjack gains +1 to melee attack and damage rolls.", "melee-attack+1,melee-damage+1"),
        ("Target gains an additional die on ranged attack rolls. Hum lasts for one turn.", "ranged-attack-die"),
        ("Target gains Pathfinder and boosted magic attack damage rolls.", "magic-boost-damage"),
        ("Target gains Tough and cannot be knocked down. (A model with Tough is hard to kill.)", "tough,steady"),
        ("Target gains +1 ARM against ranged attacks.", None),
        ("Target gains +1 ARM. (Only while wet.)", None),
        ("Target gains +1 ARM while wet.", None),
        ("While wet, target gains +1 ARM.", None),
        ("Target gains +1 ARM and cannot move.", None),
        ("Target gains an additional die on attack rolls. Drop the highest.", None),
        ("Target gains an additional die on damage rolls. Discard the lowest die of each roll.", "damage-spare"),
        ("Target gains Pathfinder.", None),
        ("This model gains +1 ARM.", None),
        ("", None),
    ],
)
def test_a_friendly_spell_has_an_effect_only_if_all_its_text_is_plain(text, words):
    read = read_spell_text(text, "Hum", "Solder", offensive=False, power="", reach="6")
    assert read == (effects(words), "")


@pytest.mark.parametrize(
    ("text", "words", "critical"),
    [
        ("A wet slap.", "none", ""),
        ("A model hit by Hum suffers the Fire continuous effect.", "fire", ""),
        ("Target enemy model suffers -1 DEF for one round.", "def-1", ""),
        ("On a critical hit, models hit become stationary for one round.", "none", "stationary"),
        ("A model damaged by Hum suffers -1 DEF.", None, ""),
        ("A warjack hit is knocked down.", None, ""),
        ("Models hit are knocked down unless they float.", None, ""),
        ("Models hit become stationary unless they have Immunity: Cold.", "stationary", ""),
        ("Target model without Immunity: Fire suffers -1 ARM.", "arm-1", ""),
        ("Models hit are knocked down. Models hit become stationary unless they have Immunity: Cold.", None, ""),
        ("On a critical hit, models hit suffer -1 DEF.", None, ""),
    ],
)
def test_an_attack_spell(text, words, critical):
    assert read_spell_text(text, "Hum", "Solder", offensive=True, power="9", reach="8") == (effects(words), critical)


@pytest.mark.parametrize(
    ("text", "lasts"),
    [
        ("Hum lasts for one turn.", "turn"),
        ("Cast it once per turn.", None),
        ("Mud remains in play for one round.", None),
    ],
)
def test_how_long_an_attack_spell_lasts(text, lasts):
    assert spell_duration(text, offensive=True) == lasts


@pytest.mark.parametrize(
    ("text", "trigger", "words"),
    [
        ("This model gains +1 ARM.", "always", "arm+1"),
        ("This model gains +1 to charge attack rolls.", "charge", "attack+1"),
        ("This model gains +1 ARM in mud.", "other", None),
        ("During your Control Phase, this model hums.", "control", None),
        ("When this model is damaged, it hums.", "damaged", None),
    ],
)
def test_an_ability(text, trigger, words):
    assert read_ability_text(text, on_weapon=False) == (trigger, effects(words))


@pytest.mark.parametrize(
    ("who", "words"),
    [("friendly models", "arm+1"), ("models in its battlegroup", "arm+1"), ("friendly wet models", None)],
)
def test_a_spell_for_a_whole_side(who, words):
    text = f"While in this model's control area, {who} gain +1 ARM."
    read = read_spell_text(text, "Hum", "Solder", offensive=False, power="", reach="SELF", whole_side=True)
    assert read.effects == effects(words)


@pytest.mark.parametrize(
    ("text", "whole_side"),
    [
        ("Target gains +2 STR for one turn. Target gains +2 ARM for one round.", False),
        ("Target gains +2 STR this turn. Target gains +2 ARM. Hum lasts for one round.", False),
        ("Target friendly model gains +2 STR. Target enemy model suffers -2 STR.", False),
        (f"{IN_AREA} friendly models gain +1 ARM. {IN_AREA} enemy models suffer -2 DEF.", True),
    ],
)
def test_a_text_with_two_durations_or_two_sides_stays_text(text, whole_side):
    read = read_spell_text(text, "Hum", "Solder", offensive=False, power="", reach="6", whole_side=whole_side)
    assert read.effects is None


@pytest.mark.parametrize(
    ("end", "lasts"),
    [("this turn", "turn"), ("this round", "round"), ("until the end of the turn", "turn"), ("for one round", "round")],
)
def test_the_ways_to_say_how_long(end, lasts):
    text = f"Target gains +1 ARM {end}."
    read = read_spell_text(text, "Hum", "Solder", offensive=False, power="", reach="6")
    assert (read.effects, spell_duration(text, offensive=False)) == (effects("arm+1"), lasts)


@pytest.mark.parametrize(
    ("text", "reach", "target"),
    [
        ("Target enemy model suffers -2 DEF.", "8", "enemy"),
        ("Target enemy warjack hums.", "CTRL", "enemy"),
        ("Enemy upkeep spells on target friendly model expire.", "6", "friend"),
        ("Target model can target enemy models twice.", "6", "friend"),
    ],
)
def test_a_spell_that_is_no_attack_may_be_for_an_enemy(text, reach, target):
    assert spell_target(text, offensive=False, reach=reach, aoe="") == target


@pytest.mark.parametrize(("gain", "words"), [("+1 MAT", "mat+1"), ("+1 DEF", None), ("Tough", None)])
def test_a_weapons_ability_has_only_effects_that_its_attack_can_use(gain, words):
    assert read_ability_text(f"This model gains {gain}.", on_weapon=True) == ("attack", effects(words))
