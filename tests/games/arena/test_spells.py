"""Casting from a card, upkeep, animi and abilities."""

from fractions import Fraction

import pytest

from pike_tui.engine.notation.script import write_script
from pike_tui.services.play.odds import weigh_script
from pike_tui.services.play.scripts import play_script
from tests.bouts import SPELLBOOK, effects, set_up


def casters_turn(*lines, script=SPELLBOOK):
    return set_up(script).play("first A", "turn", *lines)


def borne(model):
    return [spell.name for spell in model.spells]


def with_ability(words):
    return SPELLBOOK.replace('"Anvil"', f'"Anvil" ability.1="Knack; {words}" ability.1.text="Read me."')


def test_a_spell_costs_its_cost_and_changes_the_roll():
    scene = casters_turn("cast A1 skin A2", "turn", "attack B2 A2 melee pow=20 : 3 3  4 4  1")
    assert (scene.A1.pool, scene.A2.hits) == (4, 32 - (8 + 20 - 23))


def test_upkeep_comes_after_allocation_and_costs_one():
    scene = casters_turn("cast A1 Skin A2", "turn", "turn")
    due = scene.match.game.due
    assert due(scene.match.rules, scene.state).verb == "allocate"
    assert due(scene.match.rules, scene.play("allocate A2 3").state).verb == "upkeep"
    assert (scene.play("upkeep A1", "phase activation").A1.pool, scene.A2.changes_to("arm")) == (2, [("Skin", 3)])
    assert "no spell to upkeep" in scene.refusal("upkeep A1")


@pytest.mark.parametrize(
    ("lines", "kept", "focus"),
    [
        (["upkeep A1 keep=no"], [], 6),
        (["upkeep A1 keep.1=no"], ["Skin"], 5),
        (["set A1 pool=1", "upkeep A1"], ["Edge"], 0),
    ],
)
def test_an_upkeep_that_is_not_kept_ends(lines, kept, focus):
    scene = casters_turn("cast A1 Skin A2", "cast A1 Edge A1", "turn", "turn", *lines)
    assert (borne(scene.A1) + borne(scene.A2), scene.A1.pool) == (kept, focus)


@pytest.mark.parametrize("line", ["attack A2 B2 melee pow=18 : 3 3  1 1  1", "turn"])
def test_a_script_that_skips_upkeep_gets_nothing_from_the_spell(line):
    scene = casters_turn("cast A1 Edge A2", "turn", "turn", line)
    assert (borne(scene.A2), scene.warnings[0].endswith("its upkeep was not paid")) == ([], True)
    assert scene.B2.hits == (25 if line == "turn" else 23)


def test_a_spell_that_the_players_name_needs_no_upkeep():
    scene = casters_turn('spell A1 A2 "Old" changes=arm+1 lasts=bout', "turn", "turn", "phase activation")
    assert (borne(scene.A2), scene.A1.pool, scene.warnings) == (["Old"], 6, [])


def test_an_upkeep_is_in_play_once_and_a_model_bears_one_from_each_side():
    scene = casters_turn("cast A1 Skin A1", "cast A1 Skin A2")
    assert (borne(scene.A1), borne(scene.A2)) == ([], ["Skin"])
    assert borne(scene.play("turn", "cast B1 Rot A2 : 3 4").A2) == ["Skin", "Rot"]
    assert borne(scene.play("turn", "upkeep A1", "cast A1 Edge A2").A2) == ["Rot", "Edge"]


def test_a_miss_is_paid_for_and_ends_the_earlier_casting():
    scene = casters_turn("turn", "cast B1 Rot A2 : 3 4", "cast B1 Rot A1 : 1 2")
    assert (borne(scene.A1), borne(scene.A2), scene.B1.pool) == ([], [], 3)


def test_a_spell_on_a_whole_side_is_its_casters():
    scene = casters_turn("cast A1 Skin A2", "cast A1 Dome")
    assert (borne(scene.A1), borne(scene.A2)) == (["Dome"], ["Skin", "Dome"])
    assert borne(scene.play("cast A1 Edge A1").A2) == ["Skin"]


@pytest.mark.parametrize("unit", ["A1", "A2"])
def test_an_upkeep_ends_with_its_caster_or_its_bearer(unit):
    assert borne(casters_turn("cast A1 Skin A2", f"set {unit} hits=0").A2) == []


def test_an_attack_spell_rolls_to_hit_with_focus():
    scene = casters_turn("cast A1 Bolt B1 boost=damage : 3 5  1 2 3")
    assert (scene.B1.hits, effects(scene.B1), scene.A1.pool) == (17 - (6 + 12 - 15), ["fire"], 3)


def test_an_animus():
    scene = casters_turn("turn", "cast B2 Hide B1")
    assert (scene.B2.pool, borne(scene.B1)) == (2, ["Hide"])
    assert "has used its animus" in scene.refusal("cast B2 Hide B2")
    assert (scene.play("cast B1 Hide B2", "cast B1 Hide B2").B1.pool, scene.B2.changes_to("def")) == (3, [("Hide", 2)])
    assert borne(scene.play("cast B1 Fang B2").B2) == ["Fang"]
    assert borne(scene.play("turn").B1) == ["Hide"]
    assert borne(scene.play("turn").B1) == []


@pytest.mark.parametrize(
    ("line", "why"),
    [("run A1", "has run"), ("set A1 prone=yes", "knocked down"), ("set A1 stationary=yes", "stationary")],
)
def test_who_cannot_cast(line, why):
    scene = casters_turn(line)
    assert why in scene.refusal("cast A1 Skin A2")
    assert why in scene.play('spell A1 A2 "Old"').warnings[0]


def test_other_limits():
    scene = casters_turn("set A1 pool=3")
    assert "is for a friend" in scene.refusal("cast A1 Skin B2")
    assert "has cast a spell" in scene.play("cast A1 Skin A2", "run A1").warnings[0]
    assert "only 1 focus" in casters_turn("set A1 pool=1").refusal("cast A1 Skin A2")


def test_text_is_shown_and_tracked_and_an_attached_effect_stays_on_the_card():
    scene = casters_turn("cast A1 Riddle A2")
    assert ("Ask the {smith}." in scene.log, scene.A1.pool, borne(scene.A2)) == (True, 5, ["Riddle"])
    scene.play("cast A1 Riddle A2 effect=def+2", "cast A1 Riddle A1")
    assert scene.A1.changes_to("def") == [("Riddle", 2)]
    script = write_script(scene.match, "arena")
    assert play_script(script).match.state == scene.state


@pytest.mark.parametrize(
    ("words", "attack", "damage"),
    [
        ("effect=melee-damage+2", ": 3 4  1 1  1", 4),
        ("effect=ranged-damage+2", ": 3 4  1 1  1", 2),
        ("on=charge effect=damage+2", ": 3 4  1 1  1", 2),
        ("on=charge effect=damage+2", "charge : 3 4  1 1 1  1", 5),
        ("on=critical effect=damage-die", ": 3 4  1 1  1", 2),
        ("on=critical effect=damage-die", ": 3 3  1 1 1  1", 3),
        ("on=attack effect=boost-attack,boost-damage", ": 1 2 3  1 1 1  1", 3),
        ("effect=mat+2", ": 1 3  1 1  1", 2),
    ],
)
def test_an_ability_changes_an_attack_at_its_moment(words, attack, damage):
    scene = casters_turn("allocate A2 1", f"attack A2 B2 melee pow=18 {attack}", script=with_ability(words))
    assert scene.B2.hits == 25 - damage


def test_an_ability_inflicts_on_a_critical_alone():
    script = with_ability("on=critical effect=knock-down")
    assert not casters_turn("attack A2 B2 melee pow=1 : 3 4  1 1", script=script).B2.prone
    assert casters_turn("attack A2 B2 melee pow=1 : 4 4  1 1", script=script).B2.prone


def test_an_ability_with_only_text_is_shown_at_its_moment_until_it_has_an_effect():
    scene = casters_turn("attack A2 B2 melee pow=1 : 1 2", script=with_ability("on=hit"))
    assert "Read me." not in scene.log
    assert "Read me." in scene.play("attack A2 B2 melee pow=1 : 3 4  1 1").log
    scene.play("ability A2 Knack effect=fire", "attack A2 B2 melee pow=1 : 3 4  1 1")
    assert ("Read me." in scene.log, effects(scene.B2)) == (False, ["fire"])


def test_what_damage_sets_off_lasts_a_round():
    scene = casters_turn(
        "turn", "attack B2 A2 melee pow=20 : 3 4  1 1  1", script=with_ability("on=damaged effect=str+2")
    )
    assert [scene.A2.strength, scene.play("turn").A2.strength, scene.play("turn").A2.strength] == [14, 14, 12]


def test_the_odds_see_spells_and_abilities():
    # FOCUS 6 against DEF 12 needs 6 on two dice, and 8 with Hide.
    assert weigh_script(SPELLBOOK + "first A\nturn\ncast A1 Bolt B2").odds.hit == Fraction(26, 36)
    hidden = SPELLBOOK + "first B\nturn\ncast B2 Hide B2\nturn\ncast A1 Bolt B2"
    assert weigh_script(hidden).odds.hit == Fraction(15, 36)
    # Ten of the 216 rolls of three dice are under 6.
    skilled = with_ability("effect=attack-die") + "first A\nturn\nattack A2 B2 melee pow=18"
    assert weigh_script(skilled).odds.hit == Fraction(206, 216)


def test_a_cost_that_varies_is_asked():
    script = SPELLBOOK.replace('"Riddle; cost=1 upkeep" spell.5.text="', '"Riddle; upkeep" spell.5.text="COST *. ')
    assert casters_turn("cast A1 Riddle A2 cost=3", script=script).A1.pool == 3


@pytest.mark.parametrize(("lasts", "strength"), [("turn", 12), ("always", 14)])
def test_an_ability_of_no_known_moment_is_used_or_holds_always(lasts, strength):
    scene = casters_turn(f"ability A2 Knack effect=str+2 lasts={lasts}", script=with_ability("on=other"))
    assert (scene.A2.strength, scene.play("turn").A2.strength) == (14, strength)


def with_spell(words, text=""):
    return SPELLBOOK.replace('"Ysolde"', f'"Ysolde" spell.6="Chill; {words}" spell.6.text="{text}"')


@pytest.mark.parametrize("line", ["cast A1 Chill {} : 6 5", "attack A1 {} magic weapon=1 : 6 5"])
def test_an_attack_spell_lands_by_either_line_and_spares_the_immune(line):
    script = with_spell("cost=2 offensive upkeep effect=stationary,def-2", "It slows unless it has Immunity: Cold.")
    script = script.replace('"Gnash"', '"Gnash" ability.1="Immunity: Cold; on=other"')
    hit, immune = (casters_turn(line.format(who), script=script).state.units[who] for who in ("B1", "B2"))
    assert [(model.stationary, borne(model)) for model in (hit, immune)] == [(True, ["Chill"]), (False, [])]


def test_a_spare_die_is_rolled_and_the_lowest_discarded():
    script = with_spell("cost=2 upkeep effect=attack-spare,damage-spare")
    scene = casters_turn("cast A1 Chill A2", "attack A2 B1 melee pow=15 : 1 4 4  2 1 3", script=script)
    assert (scene.B1.hits, "a critical hit" in scene.log) == (17 - (2 + 3 + 15 - 15), True)
    assert "a miss" in scene.play("attack A2 B1 melee pow=15 : 3 4 3").log
    odds = weigh_script(f"{script}first A\nturn\ncast A1 Chill A2\nattack A2 B1 melee pow=15").odds
    # The best two of three dice make 8 or more in 147 ways of 216, and average 203/24.
    assert (odds.hit, odds.mean_damage) == (Fraction(147, 216), Fraction(147, 216) * Fraction(203, 24))


@pytest.mark.parametrize(
    ("words", "line", "burns"),
    [
        ("on=hit effect=fire", "head-butt A2 B1 : 4 5  1 1", True),
        ("on=hit effect=fire", "head-butt A2 B1 : 1 2", False),
        ("on=hit effect=fire", "push A2 B1 : 6 1", True),
        ("on=critical effect=fire", "head-butt A2 B1 : 4 5  1 1", False),
        ("on=critical effect=fire,damage-die", "slam A2 B1 : 5 5  3  1 1 1", True),
    ],
)
def test_a_power_attack_has_the_models_own_abilities(words, line, burns):
    assert (effects(casters_turn("allocate A2 1", line, script=with_ability(words)).B1) == ["fire"]) == burns


def test_a_sheet_shows_each_weapon_at_the_present_strength():
    script = with_spell("cost=2 upkeep effect=str+2").replace('"Anvil"', '"Anvil" weapon="Maul; melee pow=18"')
    match = casters_turn("cast A1 Chill A2", script=script).match
    assert ("Maul", "melee, P+S 20") in match.game.sheet(match.rules, match.state, "A2").lines


def test_a_model_that_paid_for_any_spell_or_for_healing_does_not_run():
    assert "has cast a spell" in casters_turn("spell A1 A1 Haze cost=1", "run A1").warnings[0]
    assert "has healed" in casters_turn("set A1 hits=9", "heal A1 A1 1").refusal("run A1")


def test_both_sides_can_have_a_spell_of_one_name_in_play():
    chill = 'spell.9="Chill; cost=1 upkeep for=enemies effect=def-2"'
    script = SPELLBOOK.replace('"Ysolde"', f'"Ysolde" {chill}').replace('"Morra"', f'"Morra" {chill}')
    scene = casters_turn("cast A1 Chill", "turn", "cast B1 Chill", script=script)
    assert [model.changes_to("def") for model in scene.state.cast.models] == [[("Chill", -2)]] * 4
    scene.play("turn", "upkeep A1 keep=no")
    assert [model.has("def") for model in scene.state.cast.models] == [True, True, False, False]


def test_the_text_of_a_spell_with_an_aoe_is_shown_though_its_effect_is_known():
    gale = 'spell.9="Gale; offensive aoe=4 pow=12 effect=knock-down" spell.9.text="All fall down."'
    scene = casters_turn("cast A1 Gale B1 : 1 1  2 2", script=SPELLBOOK.replace('"Ysolde"', f'"Ysolde" {gale}'))
    assert "All fall down." in scene.log
