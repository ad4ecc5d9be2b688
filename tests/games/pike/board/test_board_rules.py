"""What the board answers in place of the players. Everyone is a Woo, unless a test says otherwise."""

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play.scripts import play_script
from tests.scripts import Scene, effects

WOOS = "woo woo woo woo woo"


def board(*lines, scenario="skirmish", a=WOOS, start=True):
    """Units that the lines do not place stand far off, along the bottom edge."""
    script = ["ruleset pike", f"scenario {scenario}", f'side A "A" {a}', f'side B "B" {WOOS}', "board 200x150"]
    script += [f"set {side}{n} at={left + 5 * n},145" for side, left in (("A", 100), ("B", 160)) for n in range(1, 6)]
    return Scene(play_script("\n".join([*script, *lines, *(["turn : 7 3"] if start else [])])).match)


def test_a_line_between_two_buildings_that_touch_at_a_corner_is_blocked():
    facing = ("piece building 5,0", "set A1 at=0,0 facing=se", "set B1 at=10,10")
    assert board(*facing).play("fire A1 B1 autopistol : 9 1 1").B1.hits == 33
    assert "behind the building" in board(*facing, "piece building 0,5").refusal("fire A1 B1 autopistol : 9 1 1")


@pytest.mark.parametrize(("target", "seen"), [("40,0", True), ("45,0", False)])
def test_a_roof_between_blocks_unless_both_are_upstairs(target, seen):
    roofs = ("piece roof 0,0", "piece roof 20,0", "piece roof 40,0")
    scene = board(*roofs, "set A1 at=0,0 facing=e", f"set B1 at={target}")
    if seen:
        assert scene.play("fire A1 B1 autopistol : 9 1 1").B1.hits == 33
    else:
        assert "behind the roof at 20,0" in scene.refusal("fire A1 B1 autopistol : 9 1 1")


def test_a_word_that_contradicts_the_board_needs_force():
    scene = board("set A1 at=0,0 facing=e", "set B1 at=20,0")
    assert "no wall protects" in scene.refusal("fire A1 B1 autopistol short wall : 9 4 5")
    assert scene.play("fire A1 B1 autopistol short wall force : 9 4 5").B1.hits == 35 - 4


def test_a_prone_unit_is_guarded_by_a_friend_within_30_cm():
    prone = ("set A1 at=0,0 facing=e", "set B1 at=20,0 prone=yes")
    assert "prone" in board(*prone, "set B2 at=50,0").refusal("fire A1 B1 autopistol : 9 1 1")
    assert board(*prone, "set B2 at=55,0").play("fire A1 B1 autopistol : 9 1 1").B1.hits == 33


def test_engaging_needs_contact_and_turns_both_to_face():
    scene = board("set A1 at=0,0 facing=n", "set B1 at=10,5 facing=e")
    assert "not next to" in scene.refusal("engage A1 B1 : 1")
    assert "The square is missing" in scene.refusal("move A1")
    scene.play("move A1 5,0", "engage A1 B1 : 1")
    assert (scene.A1.facing, scene.B1.facing) == ("se", "nw")
    assert "engaged" in scene.refusal("move B1 20,5")
    assert scene.play("disengage B1 : 8 1", "move B1 20,5").B1.at == (4, 1)


def test_a_push_is_measured_to_the_edge_and_the_fallen_land_on_the_nearest_ground():
    scene = board("piece roof 10,10 25x25", "set A1 at=20,20", "set B1 at=25,20")
    # 12 + 5 drops by 2 for the two squares to the edge, and 15 still doubles 2 + 5.
    scene.play("engage A1 B1 : 1", "melee A1 B1 push=A1 : 12 2  1  1 1 1")
    assert "10 cm from the edge" in scene.log
    assert (scene.A1.roof, scene.B1.roof, scene.B1.at) == (True, False, (7, 4))


def test_a_jump_reaches_10_cm_and_lands_beside_its_target():
    scene = board("piece roof 0,0 10x10", "set A1 at=5,0", "set B1 at=15,0", "set B2 at=20,0")
    assert "a jump reaches 10" in scene.refusal("jump A1 B2 : 1 1  1 1 1  1 1 1")
    scene.play("jump A1 B1 : 1 1  1 1 1  1 1 1")
    assert (scene.A1.at, scene.A1.roof, scene.A1.facing) == ((2, 0), False, "e")


def test_whoever_is_on_a_gangway_falls_with_it():
    pieces = ("piece roof 0,0", "piece gangway 5,0 10x5", "piece roof 15,0")
    scene = board(*pieces, "set B1 at=10,0 roof=yes", "set B2 at=10,0", "set A1 at=5,15 facing=n")
    scene.play("fire A1 G1 autopistol : 9 10 10  1  2 2 2")
    # The ground below is taken, and the topmost of the nearest squares is to its left.
    assert (scene.B1.at, scene.B1.roof, scene.B1.hits) == ((1, 0), False, 35 - 3)


def test_a_holograms_viewers_are_all_in_sight_whichever_way_they_face():
    walled_off = ("piece building 0,20 200x5", "set A1 at=0,0", "set B1 at=20,0 facing=e")
    scene = board(*walled_off, a="sigourney woo woo woo woo").play("hologram A1 : 4  12 1")
    assert (effects(scene.B1), effects(scene.B2)) == (["shaken"], [])


def test_a_station_is_entered_from_beside_it_and_left_at_the_next_turn():
    scene = board("piece station 100,0", "piece station 0,0", "set A1 at=5,5", "set A2 at=10,0", "set B1 at=0,0")
    assert "not beside station 2" in scene.refusal("station A2 reload")
    assert not scene.play("station A1 reload").A1.on_board
    assert scene.next_turn().A1.at == (1, 0)


def test_the_vehicle_keeps_to_its_route_and_pushes_a_unit_aside():
    route = [f"piece route {x},10" for x in range(0, 40, 5)]
    scene = board(*route, "set B1 at=5,10", scenario="convoy").play("drive 10")
    assert (scene.V.at, scene.B1.at) == ((2, 2), (1, 1))


def test_one_who_falls_back_must_end_further_off():
    scene = board("set A1 at=20,0 facing=e", "set B1 at=40,0").play("set A1 effects=falls-back")
    assert "fall back" in scene.refusal("move A1 25,0")
    assert scene.play("move A1 15,0").A1.at == (3, 0)


def test_a_unit_is_placed_in_its_sides_starting_area():
    scene = board("piece start 0,0 10x10 side=A", start=False)
    assert "outside the starting area" in scene.refusal("place A1 10,0")
    assert scene.play("place A1 5,5 face=e").A1.at == (1, 1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("piece roof 195,0 10x10", "runs off the board"),
        ("piece roof 0,0 7x5", "multiple of 5"),
        ("piece tower 0,0", "no piece"),
        ("piece wall 55,50", "overlaps the building at 50,50"),
        ("piece gangway 45,50 10x5", "overlaps the building"),
        ("set A1 at=50,50", "inside a building"),
        ("set A1 at=110,145", "taken by A2"),
        ("set A1 at=200,0", "off the board"),
        ("set A1 roof=yes", "no roof or gangway"),
        ("set A1 facing=up", "no facing"),
        ("place A1 left", "as in 20,10"),
    ],
)
def test_an_impossible_piece_or_square_names_its_line_and_the_reason(line, reason):
    with pytest.raises(PikeError, match=f"^line 17: .*{reason}"):
        board("piece building 50,50 10x10", line)


@pytest.mark.parametrize(("facing", "told"), [("e", "stays, facing E: 0 cm"), ("s", "turns to face S")])
def test_a_unit_that_keeps_its_square_is_said_to_turn_only_if_it_does(facing, told):
    assert told in board("set A1 at=0,0 facing=e").play(f"move A1 0,0 face={facing}").log


@pytest.mark.parametrize(
    ("empty", "told"),
    [
        ("12345", "\nA have no attack: every gun is empty"),
        ("12", "\nA have no attack: A1 and A2 must reload"),
        ("2", ""),
    ],
)
def test_a_side_that_empty_guns_leave_with_no_attack_is_told_so(empty, told):
    scene = board("set A1 at=0,0 facing=e", "set B1 at=20,0", *(f"set A{n} ammo.autopistol=0" for n in empty))
    scene.play(*(f"set A{n} facing=w" for n in "2345"), "phase combat")
    assert scene.log == f"Combat phase{told}"
