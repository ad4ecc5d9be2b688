"""The veteran's ideas, one position each. It plays side A, and whoever is not placed stands far off."""

from random import Random

import pytest
from msgspec.structs import replace

from pike_tui.games.bots import play_action
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.squares import in_arc
from pike_tui.games.pike.bots.chances import as_fighter, as_target, exchange, shot, slips_away
from pike_tui.games.pike.bots.rookie import Rookie
from pike_tui.games.pike.bots.veteran import Veteran
from pike_tui.games.pike.positions import spot_of
from pike_tui.games.pike.setup import FieldedPilot, new_fenrir
from pike_tui.services.play.scripts import play_script

RULES = load_rules("pike")
WOO = new_fenrir(RULES, "B1", FieldedPilot("", "woo"))
FIRST, SECOND = "turn : 7 3", "turn : 3 7"


def position(*lines, a="woo", b="woo", scenario="skirmish"):
    script = ["ruleset pike", f"scenario {scenario}", f'side A "A" {a}' + " woo" * 4, f'side B "B" {b}' + " woo" * 4]
    script += ["board 300x200", *(line for line in lines if line.startswith("piece"))]
    script += [f"set {side}{n} at={left + 5 * n},195" for side, left in (("A", 0), ("B", 260)) for n in range(1, 6)]
    return play_script("\n".join([*script, *(line for line in lines if not line.startswith("piece"))])).match


def go(match, level=Veteran):
    """What A1 does in the rest of this go: each finished action by its verb."""
    bots, done = {side: level(side) for side in "AB"}, {}
    while (action := bots["A"].next_action(match).action).verb not in ("pass", "phase", "end"):
        played = play_action(match, action, bots, Random(1)).action
        if action.words.get("unit") == "A1":
            done.setdefault(action.verb, played.words)
    return done


def test_the_odds_of_a_shot_are_the_rules():
    # +5 hits on 7 or more, and each face of one pistol's d12 is as likely as the next.
    hurt = shot(RULES, "autopistol", 1, 5, as_target(RULES, WOO), False)
    assert dict(hurt.damage) == pytest.approx(dict.fromkeys(range(1, 13), 1 / 24))
    assert hurt.chance_out(10) == pytest.approx(1 / 8)
    assert max(dict(shot(RULES, "autopistol", 1, 5, as_target(RULES, WOO), True).damage)) == 6


def test_the_odds_of_a_critical_are_the_targets_own_whoever_was_weighed_before():
    # Half of the shots hit, each a critical. One in ten is the reactor, and one the cockpit, with a piloting test.
    for prowess in (4, 10):
        target = as_target(RULES, replace(WOO, critical=0, prowess=prowess))
        assert shot(RULES, "autopistol", 1, 5, target, False).wrecked == pytest.approx((1 + (12 - prowess) / 12) / 20)


def test_the_odds_of_close_combat_are_the_rules():
    dealt, taken = exchange(RULES, as_fighter(RULES, WOO), as_fighter(RULES, WOO))
    assert dealt.damage == taken.damage
    # Each roll of 1 to 8 beats the four failures and every lower roll.
    assert slips_away(RULES, WOO, WOO) == pytest.approx(sum(4 + roll - 1 for roll in range(1, 9)) / 144)


def test_it_finishes_off_the_hurt_where_the_rookie_takes_the_nearest():
    lines = ("set A1 at=0,0 facing=e", "set B1 at=10,0", "set B2 at=20,5 hits=6", FIRST, "phase combat")
    assert go(position(*lines))["fire"]["target"] == "B2"
    assert go(position(*lines), Rookie)["fire"]["target"] == "B1"


def test_the_rookie_waits_behind_its_wall_for_an_enemy_who_has_yet_to_move_and_never_stands_on_it():
    lines = ("piece wall 5,50", "set A1 at=0,50 facing=e", "set B1 at=GAP,50 facing=w")
    lines = [line.replace("GAP", str(RULES.guns["autopistol"].maximum + 5)) for line in lines]
    assert "move" not in go(position(*lines, FIRST, "phase movement"), Rookie)
    assert go(position(*lines, SECOND, "phase movement", "pass B"), Rookie)["move"]["to"] != "5,50"


def test_it_takes_the_target_with_no_wall():
    lines = ("piece wall 15,50", "set A1 at=0,50 facing=e", "set B1 at=20,50", "set B2 at=0,70", FIRST, "phase combat")
    assert go(position(*lines))["fire"]["target"] == "B2"


@pytest.mark.parametrize(("turns", "fires"), [(6, False), (1, True)])
def test_it_keeps_its_ammunition_from_a_poor_shot_until_time_is_short(turns, fires):
    lines = (f"set match turns={turns}", "set A1 at=0,0 facing=e targeting=0", "set B1 at=50,0", FIRST, "phase combat")
    assert ("fire" in go(position(*lines))) == fires


@pytest.mark.parametrize("level", [Rookie, Veteran])
def test_no_bot_fires_into_an_even_melee(level):
    places = ("set A1 at=0,0 facing=e", "set B1 at=20,0", "set A2 at=25,0")
    assert "fire" not in go(position(*places, FIRST, "engage A2 B1 : 1", "phase combat"), level)


def test_moving_second_it_gets_behind_the_enemy_and_faces_it():
    match = position("set A1 at=55,60 facing=n", "set B1 at=50,50 facing=e", SECOND, "phase movement", "pass B")
    go(match)
    own, enemy = match.state.units["A1"], match.state.units["B1"]
    assert not in_arc(spot_of(enemy), enemy.facing, spot_of(own))
    assert in_arc(spot_of(own), own.facing, spot_of(enemy))


def test_it_sprints_when_nothing_is_in_range():
    assert go(position("set A1 at=0,0", FIRST))["option"]["option"] == "sprint"


def test_a_chan_charges():
    match = position("set A1 at=0,0", "set B1 at=20,0", SECOND, "phase movement", "pass B", a="chan")
    assert go(match)["engage"]["target"] == "B1"


def test_it_enters_its_station_when_hurt():
    match = position("piece station 200,0", "piece station 10,0", "set A1 at=20,5 hits=8", FIRST, "phase movement")
    assert go(match)["station"]["service"] == "repair"


@pytest.mark.parametrize(("watcher", "shows"), [("B", True), ("A", False)])
def test_a_hologram_is_for_enemies_to_see(watcher, shows):
    walled_in = ("piece building 0,30 40x5", "piece building 35,0 5x30", "set A1 at=0,0")
    watchers = [f"set {watcher}{n} at={5 * n},20" for n in (2, 3, 4)]
    assert ("hologram" in go(position(*walled_in, *watchers, FIRST, a="sigourney"))) == shows


def test_it_jumps_on_an_enemy_that_it_would_crush():
    lines = ("piece roof 0,0 10x10", "set A1 at=5,5 facing=w", "set B1 at=10,5 hits=9", FIRST, "phase combat")
    assert go(position(*lines, a="chan"))["jump"]["target"] == "B1"


def test_it_pushes_the_last_enemy_off_the_roofs():
    places = ("piece roof 0,0 20x5", "set A1 at=5,0", "set A2 at=15,0", "set B1 at=0,0")
    match = position(*places, SECOND, "engage A1 B1 : 1", "phase combat", scenario="king-of-the-castle")
    assert go(match)["melee"]["pushes.a1"] == "yes"


def test_a_gunner_evades_a_chan():
    match = position("set A1 at=0,0", "set B1 at=5,0", SECOND, "phase movement", b="chan")
    charge = Veteran("B").next_action(match).action
    while charge.verb != "engage":
        play_action(match, charge, {"B": Veteran("B")}, Random(1))
        charge = Veteran("B").next_action(match).action
    assert play_action(match, charge, {side: Veteran(side) for side in "AB"}, Random(1)).action.words["evade"] == "yes"


def test_a_rookie_that_must_stay_upstairs_does_not_walk_off_to_a_ramp():
    pieces = ("piece roof 5,0 30x5", "piece ramp 0,0", "piece roof 150,0 10x10", "piece ramp 160,0")
    lines = (*pieces, "set A1 at=20,0 facing=e", "set B1 at=150,0", FIRST, "phase movement")
    assert go(position(*lines, scenario="king-of-the-castle"), Rookie)["move"]["to"] == "30,0"
