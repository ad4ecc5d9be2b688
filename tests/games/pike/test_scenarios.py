"""Who wins, and the convoy vehicle."""

import pytest

from pike_tui.engine.events import log_lines
from tests.scripts import set_up, turn_one

CASTLE = "king-of-the-castle"


def winner(scene):
    result = scene.state.result
    return result and (result.winner or "draw")


def out(side, count=5):
    return [f"set {side}{number} hits=0" for number in range(1, count + 1)]


@pytest.mark.parametrize(
    ("scenario", "turns", "expected"),
    [(CASTLE, 5, "draw"), ("convoy", 4, "B"), ("im-invincible", 8, "B"), ("skirmish", 6, "draw")],
)
def test_the_turn_limit(scenario, turns, expected):
    scene = set_up(scenario)
    assert [winner(scene.next_turn().play("end")) for _ in range(turns)] == [None] * (turns - 1) + [expected]
    assert "match is over" in scene.refusal("turn : 7 3")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["climb A1"], "A"),
        (["set B1 roof=yes prone=yes"], "B"),
        (["climb A1", "climb B1"], None),
        (["climb A1", "climb B1", "set A1 killed=yes"], "B"),
    ],
)
def test_alone_on_the_roofs_at_the_end_of_a_turn(lines, expected):
    scene = turn_one(*lines, scenario=CASTLE)
    assert winner(scene) is None
    assert winner(scene.play("end")) == expected


def test_the_players_correct_who_is_on_the_roofs():
    assert winner(turn_one("climb A1", "end roofs=B2", scenario=CASTLE)) == "B"


def test_a_turn_line_that_ends_the_match_says_why_its_dice_are_spare():
    assert "the match ends" in turn_one("climb A1", scenario=CASTLE).refusal("turn : 7 3")


@pytest.mark.parametrize(("roofs", "expected"), [("A1,B1,B2", "B"), ("A1,B1", "draw"), ("none", "draw")])
def test_the_house_option_for_most_on_the_roofs(roofs, expected):
    house = f'scenarios.{CASTLE}.at-limit = "most-on-roofs"'
    assert winner(turn_one(f"end roofs={roofs}", scenario=f"{CASTLE} turns=1", house=house)) == expected


def test_catchers_and_rats():
    scene = turn_one(scenario="im-invincible")
    assert [(unit.style, len(unit.guns)) for unit in scene.state.fenrir()] == [("arnie", 3)] * 9 + [("chan", 0)] * 3
    assert winner(scene.play(*out("B", 2), "end")) is None
    assert winner(scene.next_turn().play(*out("B", 3), "end")) == "A"


@pytest.mark.parametrize(
    ("turns", "lines", "expected"),
    [
        (6, out("A") + out("B"), "C"),
        (6, out("A"), None),
        (6, out("A") + out("B") + out("C"), "draw"),
        (1, out("A", 2) + out("C", 1), "B"),
        (1, out("A", 2), "draw"),
    ],
)
def test_a_skirmish_of_three(turns, lines, expected):
    assert winner(turn_one(*lines, "end", scenario=f"skirmish turns={turns}", sides=3)) == expected


def test_conceding():
    scene = turn_one("concede A", sides=3)
    assert (winner(scene), scene.state.fenrir("A")) == (None, [])
    assert scene.play("turn : 2 5").state.order[:2] == ("C", "B")
    assert winner(scene.play("concede C")) == "B"


@pytest.mark.parametrize(
    ("lines", "expected"), [(["drive 10"], "A"), (["drive 9"], None), (["drive 10", "set V hits=0"], "B")]
)
def test_the_vehicle_must_arrive_intact(lines, expected):
    assert winner(turn_one(*lines, "end", scenario="convoy route=10")) == expected


def test_the_vehicle_drives_ten_a_turn_engaged_or_not():
    scene = turn_one("engage B4 V", "drive 6", scenario="convoy")
    assert (scene.state.route, scene.V.driven) == (35, 6)
    assert "at most 10" in scene.refusal("drive 5")


@pytest.mark.parametrize(("route", "warned"), [(40, False), (41, True)])
def test_a_route_too_long_warns(route, warned):
    assert bool(set_up(f"convoy route={route}").next_turn().warnings) == warned


@pytest.mark.parametrize(
    ("line", "hits"),
    [
        ("fire B3 V autopistol short : 12  12 12", (56, 50)),
        ("fire B3 V autopistol short shield=A5 : 4  2  3 3", (74, 50)),
        ("fire B3 V autopistol short shield=A5 : 4  1  3 3", (80, 44)),
        ("melee B4 V : 8 8 8", (56, 50)),
        ("melee B4 V shield=A5 : 1  3 3 3", (80, 41)),
    ],
)
def test_attacks_on_the_vehicle(line, hits):
    scene = turn_one("engage B4 V", line, scenario="convoy")
    assert (scene.V.hits, scene.A5.hits) == hits


def test_the_vehicle_is_destroyed_where_a_fenrir_is_knocked_out():
    scene = turn_one("set V hits=1", "fire B3 V autopistol short : 12  1 1", scenario="convoy")
    assert "{V} is destroyed" in [line.text for line in log_lines(scene.match.entries[-1].events)]


def test_an_escort_cannot_shield_the_vehicle_from_itself():
    scene = turn_one("set A1 roof=yes", scenario="convoy")
    assert "A1 is the one attacking" in scene.refusal("jump A1 V shield=A1 force : 1 1 1")
