"""Control's prompts, transfers, reaving, shaking, the frenzy and healing."""

from fractions import Fraction

import pytest

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import read_line
from pike_tui.engine.notation.script import read_action, write_script
from pike_tui.engine.odds.forecast import odds_of_line
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.services.play.scripts import play_script
from tests.bouts import BEASTS, GRID, JACKS, beast_turn, jack_turn, set_up

ARMED = BEASTS.replace("spiral=7-10-8", 'spiral=7-10-8 weapon.1="Claw; melee pow=13" weapon.2="Bite; melee pow=16"')
# 12 + POW 18 - ARM 15 is 15 damage to Morra.
BLOW = "attack A2 B1 melee pow=18 transfer : 4 5  6 6  1"
KILL = "attack A2 B2 melee pow=18 : 4 5  3 3  1"


def due(scene):
    action = scene.match.game.due(scene.match.rules, scene.state)
    return action and f"{action.verb} {action.words['unit']}"


def in_tracker(scene, line):
    """How far a line gets with no default assumed."""
    return scene.match.attempt(read_action(scene.match.game, read_line(line)), Answers())


def frenzied(*lines):
    """Gnash has 3 fury, and has rolled 12 + 3 against THR 9."""
    return set_up(ARMED).play("first B", "turn", "set B2 pool=3", *lines, "threshold B2 : 6 6")


def replayed(scene):
    return play_script(write_script(scene.match, "arena")).match.state


def test_the_app_gives_a_warcaster_its_focus_and_a_script_does_not():
    scene = set_up(BEASTS)
    assert (scene.A1.pool, scene.B1.pool) == (0, 7)
    forces = [
        Force(side.name, tuple(m.card for m in scene.state.cast.of(side.id))) for side in scene.state.sides.values()
    ]
    scene.match = Match(scene.match.game, scene.match.rules, starting_state(scene.match.rules, forces))
    scene.play("first B", "turn", "attack B2 A1 melee pow=16 : 5 5  4 4")
    # 8 + 16 against ARM 15 + 6 focus.
    assert scene.A1.hits == 13
    assert replayed(scene) == scene.state


def test_control_prompts_in_order_and_never_goes_back():
    scene = set_up(ARMED).play("first B", "set B1 pool=6 prone=yes", "set B2 pool=3", "turn")
    steps = ["leach B1 1", "threshold B2 : 6 6", "frenzy B2 none", "shake B1"]
    for line in steps:
        assert line.startswith(due(scene))
        scene.play(line)
    assert due(scene) is None


@pytest.mark.parametrize("unit", ["B1", "B2"])
def test_a_shake_calls_for_no_leaching_or_check_after_it(unit):
    assert due(beast_turn(f"set {unit} prone=yes", f"shake {unit}")) is None


def test_an_upkeep_calls_for_no_leaching_after_it():
    script = BEASTS.replace("boxes=17", 'boxes=17 spell.1="Bark; cost=2 range=6 upkeep effect=arm+3"')
    scene = set_up(script).play("first B", "turn", "cast B1 Bark B2", "set B1 pool=7", "turn", "turn")
    assert due(scene) == "upkeep B1"
    assert (due(scene.play("upkeep B1")), scene.B1.pool) == (None, 6)


@pytest.mark.parametrize(("boxes", "left"), [(2, 4), (15, 17), (16, 17)])
def test_what_the_beast_has_no_boxes_for_goes_back_once(boxes, left):
    scene = jack_turn(f"set B2 hits={boxes} pool=2", BLOW, script=BEASTS)
    assert (scene.B1.hits, scene.B1.pool, scene.B2.hits) == (left, 6, max(0, boxes - 15))
    assert due(scene) is None


def test_the_odds_see_damage_come_back():
    scene = jack_turn("set B2 hits=2", "set B1 hits=13 prone=yes", script=BEASTS)
    odds = odds_of_line(scene.match, read_action(scene.match.game, read_line("attack A2 B1 melee pow=18 transfer")))
    # Only a 12 deals 15, which leaves 13 after the beast's 2.
    assert odds.out == Fraction(1, 36)


@pytest.mark.parametrize(("edit", "why"), [("pool=4", "full of fury"), ("frenzied=yes", "frenzied")])
def test_a_barred_transfer_is_not_asked_and_only_warns_in_a_script(edit, why):
    scene = jack_turn(f"set B2 {edit}", "set B1 prone=yes", script=BEASTS)
    words = {"unit": "A2", "target": "B1", "reach": "melee", "pow": "18"}
    sixes = Answers(roller=lambda roll: roll.dice.roll(Sixes()))
    assert scene.match.attempt(Action("attack", words), sixes).waiting is None
    with pytest.raises(Refused, match=why):
        scene.match.attempt(Action("attack", words | {"transfer": "yes"}), sixes)
    assert why in scene.play("attack A2 B1 melee pow=18 transfer : 6 6  1").warnings[0]
    assert scene.B1.hits == 17


class Sixes:
    def randint(self, low, high):
        return high


@pytest.mark.parametrize(("held", "after"), [(2, 5), (6, 7)])
def test_a_warlock_reaves_up_to_its_fury(held, after):
    scene = jack_turn("set B2 hits=1 pool=3", f"set B1 pool={held}", KILL, script=BEASTS)
    assert due(scene) == "reave B1"
    assert scene.play("reave B1").B1.pool == after
    assert (due(scene), scene.warnings) == (None, [])


def test_no_reaving_when_full_or_late_or_by_a_friend():
    assert due(jack_turn("set B2 hits=1 pool=3", KILL, script=BEASTS)) is None
    assert "no fury to reave" in jack_turn(
        "set B2 hits=1 pool=3", "set B1 pool=1", KILL, "turn", script=BEASTS
    ).refusal("reave B1")
    assert due(beast_turn("set B2 hits=1 pool=3", "set B1 pool=1", KILL.replace("A2", "B1"))) is None


@pytest.mark.parametrize(
    ("word", "pool", "prone", "stationary"),
    [("", 1, False, False), ("stationary", 2, True, False), ("knocked-down", 2, False, True), ("none", 3, True, True)],
)
def test_a_shake_costs_one_for_each(word, pool, prone, stationary):
    jack = jack_turn("set A2 prone=yes stationary=yes", f"shake A2 {word}").A2
    assert (jack.pool, jack.prone, jack.stationary) == (pool, prone, stationary)


def test_a_model_that_cannot_pay_is_not_asked_to_shake():
    scene = jack_turn("set A2 prone=yes pool=0", "allocate A2 0")
    assert due(scene) is None
    assert "has no focus" in scene.refusal("shake A2")


def frozen():
    return jack_turn("attack A1 B1 magic pow=none effect=stationary : 6 5", "turn")


def test_stationary_lasts_a_round_and_standing_does_not_end_it():
    scene = frozen()
    assert scene.B1.stationary
    with pytest.raises(Refused, match="is stationary"):
        in_tracker(scene, "stand B1 movement")
    assert not scene.play("turn").B1.stationary
    assert scene.play("attack A2 B1 melee pow=18 : 1 2").B1.hits == 17


def test_released_scripts_with_a_stationary_model_keep_playing():
    assert not frozen().play("stand B1", "attack B1 A1 melee pow=10 : 1 1").B1.stationary
    # No attack roll: 12 + 18 against ARM 15 + 6 focus.
    scene = frozen().play("turn", "attack A2 B1 melee pow=18 : 6 6")
    assert (scene.B1.hits, len(scene.warnings)) == (8, 1)
    assert replayed(scene) == scene.state
    assert frozen().play("turn", "turn", "stand B1").warnings


def test_a_frenzy_shakes_and_bites_with_both_rolls_boosted_for_nothing():
    scene = frenzied("set B2 prone=yes").play("frenzy B2 B1 remove=1 : 2 3 4  1 2 3")
    # The Bite: 6 + 16 - 15.
    assert (scene.B1.hits, scene.B2.pool, scene.B2.prone, scene.warnings) == (10, 2, False, [])
    assert replayed(scene) == scene.state


def test_a_frenzy_does_not_use_a_locked_weapon():
    scene = set_up(ARMED).play("first A", "turn", "set A2 pool=1", "lock A2 B2 2 : 4 5", "turn", "set B2 pool=3")
    # The Claw: 6 + 13 - 15.
    assert scene.play("threshold B2 : 6 6", "frenzy B2 B1 : 2 3 4  1 2 3").B1.hits == 13


def test_a_frenzied_beast_is_done_until_its_next_turn():
    scene = frenzied().play("frenzy B2 A2 : 1 1 1")
    assert scene.B2.pool == 0
    with pytest.raises(Refused, match="frenzied"):
        in_tracker(scene, "attack B2 A2 melee")
    assert "cannot be forced" in " ".join(scene.play("turn", "attack B2 A2 melee pow=9 boost=attack : 1 1 1").warnings)
    assert not scene.play("turn", "threshold B2 : 1 1", "attack B2 A2 melee pow=9 boost=attack : 1 1 1").warnings


def test_a_frenzy_written_out_by_hand_keeps_playing():
    scene = frenzied().play("attack B2 A1 melee pow=16 boost=attack : 4 4 4  3 3")
    assert (scene.A1.hits, scene.B2.pool, due(scene)) == (9, 4, None)


@pytest.mark.parametrize("dice", ["", " : 6 6"])
def test_a_beast_with_no_thr_takes_no_check(dice):
    scene = set_up(BEASTS.replace(" thr=9", "")).play("first B", "turn", "set B2 pool=3")
    assert due(scene) is None
    assert "no THR" in scene.play(f"threshold B2{dice}").warnings[0]
    assert not scene.B2.frenzied


def test_a_warcaster_heals_only_itself_and_what_it_can_pay_for():
    scene = jack_turn("set A1 hits=5", "set A2 hits=5", "heal A1 A1 4")
    assert (scene.A1.hits, scene.A1.pool) == (9, 2)
    assert "only 2 focus" in scene.refusal("heal A1 A1 3")
    assert "only itself" in scene.refusal("heal A1 A2 1")


@pytest.mark.parametrize(
    ("words", "marks"),
    [("1", (2, 0, 0, 0, 3, 4)), ("2 from=1", (0, 0, 0, 0, 4, 4)), ("2 from.2=6", (2, 0, 0, 0, 3, 3))],
)
def test_a_warlock_heals_its_beast_and_by_default_what_is_crippled(words, marks):
    scene = beast_turn("set B2 marks=2,0,0,0,4,4", f"heal B1 B2 {words}")
    assert (scene.B2.marks, scene.B2.hits, scene.B1.pool) == (marks, 25 - sum(marks), sum(marks) - 3)
    assert replayed(scene) == scene.state


def test_a_caster_with_a_grid_heals_a_system_or_its_force_field():
    scene = jack_turn("set A1 hits=30", script=JACKS.replace("boxes=16", f"grid=2-{GRID}"))
    assert scene.play("heal A1 A1 1 from=field").A1.field_left == 1
    assert scene.play("set A1 marks=4,6,0,0,0,0").A1.crippled == ["L"]
    assert scene.play("heal A1 A1").A1.crippled == []


def test_a_box_above_others_can_be_healed_and_is_the_first_to_be_marked_again():
    # Column 2 is ...LLM, so no column has an L for its lowest mark.
    grid = GRID.replace("L..R.LLM", "L..R..LM")
    script = JACKS.replace("boxes=16", f"grid={grid}")
    scene = jack_turn("set A1 marks=0,6,0,0,0,0", "heal A1 A1 1 from=L", script=script)
    assert (scene.A1.crippled, scene.A1.marked_rows(1)) == ([], [0, 1, 2, 3, 5])
    assert replayed(scene) == scene.state
    scene.play("set A1 pool=0", "attack B2 A1 melee pow=14 : 6 5  1 1  2")
    assert (scene.A1.crippled, scene.A1.marks, scene.A1.gaps) == (["L"], (0, 6, 0, 0, 0, 0), ())
