"""Weapon qualities, Tough and Steady, vectors, blast, locks and trample."""

from fractions import Fraction

import msgspec
import pytest

from pike_tui.engine.notation.script import write_script
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.arena.ruleset import Rules
from pike_tui.services.play.odds import weigh_script
from pike_tui.services.play.scripts import play_script
from tests.bouts import GRID, JACKS, effects, jack_turn

TOUGH, STEADY = 'ability="Tough; effect=tough"', 'ability="Steady; effect=steady"'
SWELL = 'spell A1 A2 "Swell" changes=str+3'


def cards(**words):
    """The usual four models, with more words for those named."""
    script = JACKS
    for name, more in words.items():
        script = script.replace(f'"{name}"', f'"{name}" {more}')
    return script


def armed(weapon, *lines, **words):
    return jack_turn(*lines, script=cards(Anvil=f'weapon="Arm; {weapon}"', **words))


def odds(script, *lines):
    return weigh_script("\n".join([script, "first A", "turn", "set A2 pool=3", *lines])).odds


@pytest.mark.parametrize(
    ("weapon", "before", "attack", "damage"),
    [
        ("melee pow=15", SWELL, "melee weapon=1", 6),  # 3 + 15 + 3 - ARM 15
        ("melee pow=15", "set A2 str=14", "melee weapon=1", 5),
        ("melee pow=15", SWELL, "melee weapon=1 pow=16", 4),
        ("melee pow=15", SWELL, "melee pow=15", 3),
        ("ranged pow=15 thrown", SWELL, "ranged weapon=1", 6),
        ("ranged pow=15", SWELL, "ranged weapon=1", 3),
    ],
)
def test_pow_follows_strength_unless_it_is_typed(weapon, before, attack, damage):
    assert armed(weapon, before, f"attack A2 B1 {attack} : 6 6  1 2").B1.hits == 17 - damage


def test_a_weapon_master_rolls_another_die():
    assert armed("melee pow=15 weapon-master", "attack A2 B1 melee weapon=1 : 5 6  1 2 3").B1.hits == 11


@pytest.mark.parametrize(
    ("before", "word", "damage"),
    [([], "", 5), ([], "behind", 7), (["set B2 marks=4,5,0,0,0,0"], "", 7)],
)
def test_a_shield_adds_armour_from_the_front_while_its_arm_works(before, word, damage):
    scene = jack_turn(*before, script=cards(Bastion='weapon="Targe; melee pow=12 arm=L shield=2"'))
    hits = scene.B2.hits
    assert scene.play(f"attack A2 B2 melee pow=18 {word} : 4 5  3 4  4").B2.hits == hits - damage


@pytest.mark.parametrize(("dice", "critical"), [("5 5  1 1", True), ("4 6  1 1", False), ("2 2", False)])
def test_a_critical_effect_needs_a_hit_with_a_double(dice, critical):
    line = f"attack A2 B1 melee weapon=1 : {dice}"
    assert armed("melee pow=9 critical=knock-down", line).B1.prone == critical
    assert effects(armed("melee pow=9 critical=fire", line).B1) == (["fire"] if critical else [])


@pytest.mark.parametrize(("die", "left"), [(4, 0), (5, 1)])
def test_tough_keeps_the_last_box_on_a_five(die, left):
    scene = jack_turn(f"attack A2 B1 melee pow=30 : 5 6  1 2  {die}", script=cards(Corvin=TOUGH))
    assert (scene.B1.hits, scene.B1.prone, bool(scene.state.result)) == (left, bool(left), not left)


def test_tough_holds_against_corrosion_and_on_a_grid():
    scene = jack_turn("set B2 hits=1 effects=corrosion", "turn : 6  2  5", script=cards(Bastion=TOUGH))
    assert (scene.B2.hits, scene.B2.prone, scene.B2.field_left) == (1, True, 0)


def test_the_odds_see_tough():
    assert odds(cards(Corvin=TOUGH), "set B1 prone=yes", "attack A2 B1 melee pow=40").out == Fraction(2, 3)


def test_a_steady_model_stays_up():
    assert not jack_turn("head-butt A2 B1 : 5 6  1 2", script=cards(Corvin=STEADY)).B1.prone


def test_a_vector_uses_its_casters_skill_and_has_its_cortex_at_i():
    script = cards(Anvil="vector=yes").replace("mat=6 rat=4", "").replace(GRID, GRID.replace("C", "I"), 1)
    assert odds(script, "attack A2 B1 melee pow=9").hit == Fraction(6, 36)  # MAT 6 needs 10 for DEF 16
    assert odds(script, "attack A2 B1 ranged pow=9").hit == Fraction(3, 36)
    scene = jack_turn("set A2 marks=0,0,0,6,6,0", script=script)
    assert (scene.A2.cortex_crippled, scene.A2.pool) == (True, 0)


def test_others_under_an_aoe_take_half_pow_rounded_up():
    scene = armed("ranged pow=15 aoe=3", "attack A2 B2 ranged weapon=1 blast=B1 : 5 6  1 2  5 6")
    assert scene.B1.hits == 13  # 11 + 8 - 15


def test_a_missed_aoe_drifts_and_may_still_catch_its_target():
    scene = jack_turn("attack A2 B1 ranged pow=14 aoe=4 blast=B1 boost=blast : 1 2  3  5  4 4 4")
    assert 'drifts 3" in direction 5' in scene.log
    assert (scene.B1.hits, scene.A2.pool) == (13, 2)


def test_the_odds_see_a_blast_after_a_miss():
    # Whether it hits or misses, 2 + POW 14 beats ARM 15.
    assert odds(JACKS, "set B1 hits=1", "attack A2 B1 ranged pow=28 aoe=3 blast=B1").out == 1


@pytest.mark.parametrize(
    ("effect", "dice", "damage"),
    [
        ("ranged-damage+2", "6 5", 11 + 7 + 2 - 15),
        ("melee-damage+2", "6 5", 11 + 7 - 15),
        ("damage-die", "6 5 1", 12 + 7 - 15),
        ("boost-damage", "6 5 1", 12 + 7 - 15),
        ("damage-spare", "6 1 5", 11 + 7 - 15),
    ],
)
def test_what_changes_damage_rolls_changes_a_blast(effect, dice, damage):
    script = cards(Anvil=f'ability.1="Knack; effect={effect}"')
    scene = jack_turn(f"attack A2 B2 ranged pow=13 aoe=3 blast=B1 : 1 1  2 2  {dice}", script=script)
    assert (scene.B1.hits, scene.A2.pool) == (17 - damage, 3)


def locked():
    script = cards(Bastion='weapon="Maul; melee pow=18 arm=R"')
    return jack_turn("lock A2 B2 R : 3 3", "turn", script=script)


def test_a_lock_deals_no_damage_and_stops_the_arm():
    scene = locked()
    assert (scene.B2.hits, scene.B2.open_fists, scene.A2.pool) == (scene.B2.card.total_boxes, 1, 2)
    assert "held in a lock" in scene.refusal("attack B2 A2 melee weapon=1 : 1 1")
    assert "held in a lock" in scene.refusal("attack B2 A2 melee pow=18 arm=R : 1 1")


@pytest.mark.parametrize(
    ("line", "still"),
    [
        ("break B2 : 4 3", ["R"]),  # 4 + STR 11 ties with 3 + STR 12
        ("break B2 : 5 3", []),
        ("release A2", []),
        ("attack B1 A2 magic pow=none effect=knock-down : 5 6", []),
    ],
)
def test_how_a_lock_ends(line, still):
    assert locked().play(line).B2.locked == still


def test_a_model_does_not_both_run_and_try_to_break_free():
    assert "break free" in locked().play("set B2 pool=1", "break B2 : 5 3").refusal("run B2")
    assert "has run" in locked().play("set B2 pool=1", "run B2").refusal("break B2 : 5 3")


def test_a_lock_needs_an_open_fist_and_a_hit():
    assert "Open Fist" in jack_turn("set A2 fists=0").refusal("lock A2 B2 R : 3 3")
    assert not jack_turn("lock A2 B2 R : 2 3").B2.locks


def test_a_trample_rolls_against_each_small_base():
    scene = jack_turn("set A1 pool=0", "trample A2 B1 over=A1 : 4 6  3 3  4 5  2 2")
    assert (scene.B1.hits, scene.A1.hits, scene.A2.pool) == (14, 15, 2)


def test_only_a_heavy_model_tramples_and_only_small_bases():
    assert "small base" in jack_turn().refusal("trample A2 B2 : 1 1")
    assert "not heavy" in jack_turn("set A2 base=40").refusal("trample A2 B1 : 1 1")


def test_the_new_lines_export_and_replay():
    scene = locked().play(
        "break B2 : 6 1",
        "attack B1 A1 ranged pow=10 aoe=3 blast=A1,A2 : 1 1  2 2  1 1  1 1",
        "set B2 pool=3",
        "trample B2 A1 over=B1 boost=attack : 1 1 1  1 1",
    )
    assert play_script(write_script(scene.match, "arena")).match.state == scene.state


def test_a_ruleset_stored_without_these_rules_takes_them_with_their_origins():
    table = as_table(jack_turn().match.rules)
    del table["attacks"]
    table["origins"] = {path: origin for path, origin in table["origins"].items() if not path.startswith("attacks.")}
    older = msgspec.convert(table, Rules)
    assert older.attacks.tough_on == 5
    assert (older.origin("attacks.tough-on"), older.origin("attacks.unlisted")) == ("core", "ruling")
