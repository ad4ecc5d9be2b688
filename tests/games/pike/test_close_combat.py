"""Close combat. A Chan adds 7 to its score, a Woo or an Arnie 5, and a Sigourney 4."""

import pytest

from tests.scripts import effects, turn_one

ROOF = ("set A1 roof=yes", "set B1 roof=yes", "set A1 engaged=B1")


@pytest.mark.parametrize(
    ("line", "engaged"),
    [
        ("engage A5 B3", True),
        ("engage A2 B3 : 9", True),
        ("engage A2 B1 : 10 3", True),
        ("engage A2 B1 : 10 4", False),
        ("engage A2 B1 : 10 6", False),
        ("engage A5 B3 evade : 7 6", False),
        ("engage A5 B3 evade : 1 7", False),
        ("engage A5 B3 evade : 6 6", True),
        ("engage A5 B3 evade : 5 6", True),
        ("engage A5 B3 evade : 9 7", True),
    ],
)
def test_engaging(line, engaged):
    assert bool(turn_one(line).state.engagements) == engaged


def test_only_a_target_that_has_not_moved_evades():
    assert "already moved" in turn_one("set B3 roof=yes", "descend B3").refusal("engage A5 B3 evade : 7 6")


def test_engaging_needs_the_same_storey():
    assert "another storey" in turn_one("set B3 roof=yes").refusal("engage A5 B3")


def test_breaking_away_rolls_against_each_adversary_in_order():
    scene = turn_one("engage A5 B3", "engage A2 B3 : 1", "disengage B3 : 5 6  5 4")
    assert scene.state.engagements == (("A5", "B3"),)
    for line in ("climb B3", "station B3 repair"):
        assert "engaged with A5" in scene.refusal(line)


@pytest.mark.parametrize(("edit", "lasts"), [("hits=1", True), ("hits=0", False), ("roof=yes", False)])
def test_how_long_an_engagement_lasts(edit, lasts):
    assert bool(turn_one("engage A5 B3", f"set B3 {edit}").next_turn().state.engagements) == lasts


@pytest.mark.parametrize(
    ("before", "dice", "lost"),
    [
        ("", "5 6  3 3 3  4 5", (4, 9)),
        ("", "5 7  3 3 3  4 5", (4, 4)),
        ("", "5 8  3 3 3  4 5", (9, 4)),
        ("", "5 1  3 3 3", (0, 9)),
        ("", "4 1  3 3 3  4 5", (4, 9)),
        ("", "12 5  3 3 3  4 5", (4, 9)),
        ("", "1 11  4 5", (9, 0)),
        ("set B1 prone=yes", "1 4  3 3 3", (0, 9)),
        ("set A1 criticals=arm,arm effects=shaken", "6 2  3 3 3  4 5", (4, 4)),
        ("set B1 prowess=0 criticals=arm,arm,arm\nset A1 prowess=0 criticals=arm,arm", "1 1  3 3 3  4 5", (4, 4)),
        ("set B1 effects=frozen\noption A1 sprint", "5 6  3 3 3  4 5", (4, 9)),
    ],
)
def test_slugging(before, dice, lost):
    scene = turn_one("set A1 engaged=B1", before, f"melee A1 B1 : {dice}")
    assert (30 - scene.A1.hits, 50 - scene.B1.hits) == lost


def test_both_blows_land_though_the_first_puts_its_victim_out():
    scene = turn_one("set B1 hits=5 engaged=A1", "melee A1 B1 : 5 6  8 8 8  4 4")
    assert (scene.B1.out, scene.A1.hits, scene.state.engagements) == (True, 26, ())


def test_the_first_blows_critical_comes_before_the_second_blow():
    scene = turn_one("set B1 engaged=A1", "melee A1 B1 : 5 6  8 8 3  7 1  4 4")
    assert (scene.B1.criticals, scene.A1.hits) == (("arm",), 26)


@pytest.mark.parametrize(
    ("words", "dice", "hits", "roofs"),
    [
        ("push=A1 edge=4", "5 1  7 3 3 3", (30, 41), (True, False)),
        ("push=A1 edge=5", "5 1  10 3 3 3  7 3 3 3", (26, 41), (False, False)),
        ("push=A1 edge=99", "5 1  11 3 3 3", (21, 50), (False, True)),
        ("push=B1", "5 6  3 3 3  4 5", (26, 41), (True, True)),
        ("push=A1,B1", "5 7  3 3 3  4 5", (26, 46), (True, True)),
    ],
)
def test_pushes(words, dice, hits, roofs):
    scene = turn_one(*ROOF, f"melee A1 B1 {words} : {dice}")
    assert ((scene.A1.hits, scene.B1.hits), (scene.A1.roof, scene.B1.roof)) == (hits, roofs)
    assert bool(scene.state.engagements) == all(roofs)


def test_no_push_on_the_ground():
    assert "second storey" in turn_one("set A1 engaged=B1").refusal("melee A1 B1 push=A1 : 5 1")


def test_a_critical_by_impact_knocks_prone_for_one_full_turn():
    scene = turn_one(*ROOF, "melee A1 B1 push=A1 : 5 1  7 7 6 6  3 1")
    assert "prone until turn 3" in scene.next_turn().refusal("climb B1")
    assert scene.next_turn().play("climb B1").B1.roof


@pytest.mark.parametrize(("test", "lost"), [(6, 3), (7, 7)])
def test_an_extra_attacker(test, lost):
    scene = turn_one("set B1 engaged=A1,A2", "melee A1 B1 : 5 1  1 1 1", f"melee A2 B1 : {test}  3 4")
    assert (scene.B1.hits, scene.A2.hits) == (47 - lost, 38)
    assert "B1 has fought" in scene.refusal("melee B1 A2")


def test_a_unit_shoots_or_fights():
    scene = turn_one("fire B3 A1 autopistol long : 1", "set B3 engaged=A2")
    assert "has shot" in scene.refusal("melee B3 A2")
    assert "extra attack" in scene.play("melee A2 B3 : 12  3 4").log


def test_melee_needs_an_engagement():
    assert "not engaged" in turn_one().refusal("melee A1 B1 : 5 1 1 1 1")


@pytest.mark.parametrize(
    ("dice", "hits", "prone", "engaged"),
    [
        ("10 10  1 2 3  2 2 2  3 3 3", (26, 38), False, True),
        ("11 10  3 3 3", (26, 50), False, False),
        ("11 11  3 3 3  2 2 2", (20, 50), True, False),
    ],
)
def test_jumps(dice, hits, prone, engaged):
    scene = turn_one("set A1 roof=yes", f"jump A1 B1 : {dice}")
    assert (scene.A1.hits, scene.B1.hits) == hits
    assert (scene.A1.roof, scene.A1.prone, bool(scene.state.engagements)) == (False, prone, engaged)


def test_a_larger_jumper_frightens_and_its_critical_knocks_prone():
    scene = turn_one("set A5 roof=yes", "jump A5 B4 : 6 6  9 1  5 4 4  3 1  1 1 1")
    assert (scene.B4.hits, effects(scene.B4), scene.B4.prone, scene.A5.hits) == (17, ["shaken"], True, 49)


@pytest.mark.parametrize(
    ("before", "reason"), [([], "not on a roof"), (ROOF[:2], "not below"), (ROOF, "engaged with B1")]
)
def test_forbidden_jumps(before, reason):
    assert reason in turn_one(*before).refusal("jump A1 B1 : 11 10 1 1 1")
