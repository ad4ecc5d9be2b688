"""Scenarios that a user writes."""

from random import Random

import pytest

from pike_tui.cli.main import run
from pike_tui.engine.amend import rerun
from pike_tui.engine.draft import Amendment
from pike_tui.reports.match.damage_sheets import match_sheets
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.text import as_text
from tests.games.pike.test_random_matches import WEIGHTS, check_files, check_states, check_undo
from tests.games.pike.test_scenarios import winner
from tests.home_made import EXAMPLE, SIDES, opened
from tests.random_play import play_randomly

WRECKED = ["set O1 hits=0", "set O2 hits=0"]


def other(body):
    return f'extends = "pike"\n[scenarios.x]\ntitle = "X"\n{body}'


def test_the_forces(tmp_path):
    scene = opened(tmp_path, sides=SIDES)
    assert [len(scene.state.left(side)) for side in "ABCD"] == [12, 4, 3, 1]
    assert {gun.kind for gun in scene.A12.guns} == {"autopistol"}
    assert (scene.D1.guns, scene.O2.name, scene.O2.hits, scene.V.side) == ((), "Generator 2", 20, "C")
    rows = scene.match.game.overview(scene.match.rules, scene.state).sides[0].units
    assert [row.key for row in rows] == [*"1234567890", "", ""]


def test_reinforcements_come_on_in_their_turn(tmp_path):
    scene, present = opened(tmp_path), []
    assert "arrives in turn 2" in scene.next_turn().refusal("fire B1 A12 chaingun short : 9")
    for _ in range(3):
        present.append([len(scene.state.fenrir(side)) for side in "AB"])
        scene.next_turn()
    assert present == [[10, 2], [12, 2], [12, 4]]


def test_objects_take_full_damage_and_no_criticals(tmp_path):
    scene = opened(tmp_path).next_turn().play("fire A10 O1 autopistol short : 12  9 9")
    scene.play("engage C1 O2", "melee C1 O2 : 8 8 8")
    assert (scene.O1.hits, scene.O1.criticals, scene.O2.hits) == (2, (), 0)


@pytest.mark.parametrize(
    ("turn", "lines", "expected"),
    [
        (1, [*WRECKED, "end"], None),
        (2, [*WRECKED, "end"], "A"),
        (2, [WRECKED[0], "end"], None),
        (1, ["set B1 hits=0", "set B2 hits=0", "end"], None),
        (3, [*(f"set B{n} hits=0" for n in (1, 2, 3, 4)), "end"], "A"),
        (7, ["end"], None),
        (8, ["end"], "B"),
        (1, ["set V hits=0", "end"], "B"),
        (2, [*WRECKED, "set V hits=0", "end"], "draw"),
        (1, ["set V driven=30", "end"], None),
        (1, ["set V driven=29", "end declare=C"], None),
        (1, ["set V driven=30", "end declare=C"], "C"),
        (3, ["end roofs=D1"], None),
        (4, ["end roofs=D1"], "D"),
        (4, ["end roofs=D1,A12"], None),
    ],
)
def test_who_wins(tmp_path, turn, lines, expected):
    scene = opened(tmp_path, sides=SIDES)
    for _ in range(turn):
        scene.next_turn()
    assert winner(scene.play(*lines)) == expected


@pytest.mark.parametrize(("line", "expected"), [("set O1 hits=0", "A"), ("set A1 hits=0", "draw"), ("pass", None)])
def test_a_side_that_plays_alone(tmp_path, line, expected):
    toml = other("""turns = 5
        objects.mast = { title = "Mast", hits = 9 }
        sides.a = { forces = ["woo"], wins = ["destroy mast", "eliminate b"] }
        sides.b = { optional = true }""")
    scene = opened(tmp_path, "x", ['side A "Solo"'], toml).next_turn()
    assert winner(scene.play(*[line] * (line != "pass"), "end")) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"eliminate b"', '"elimnate b"', 'sides.a.wins: There is no goal "elimnate". Did you mean eliminate?'),
        ('"eliminate b"', '"eliminate a"', 'sides.a.wins: There is no other side "a"'),
        ("destroy generator", "destroy generators", 'sides.a.wins: There is no object or vehicle "generators"'),
        ('"survive 8"', '"survive"', "sides.b.wins: with no turn limit, say until which turn"),
        ("task =", "# ", "sides.c.wins: declared needs a task"),
        ('["autopistol"]', '["bow"]', 'sides.a.weapons: There is no gun "bow"'),
        ('["chan", "chan"]', '["chen"]', 'sides.b.reinforcements.relief.forces: There is no style "chen"'),
        ("pilots = 12", "pilots = 1", "sides.a.reinforcements: they hold back 2 pilots, and the side has 1"),
        ("pilots = 12", "pilots = 31", "sides.a.pilots: it must be a whole number of at most 30"),
        ("pilots = 12", "pilot = 12", 'sides.a: There is no key "pilot"'),
        ("route = 30", "route = 30\nturns = 2", "sides.b.reinforcements.relief.turn: the match is over after turn 2"),
        ("route = 30", "", "route: a route, in cm, goes with"),
        ("route = 30", 'route = 30\nat-limit = "D"', 'at-limit: There is no ending "D"'),
        ("sides.d", "sides.e", "sides: a scenario has a side a"),
        ('"ruins"', '"runes"', 'terrain: There is no terrain "runes"'),
        ("[120, 90]", "[20, 90]", "table: it must be a whole number of at least 60"),
        ("hits = 20, ", "", "objects.generator: hits is missing"),
        ('"Generator"', '""', "objects.generator.title"),
        ("objects.generator", "objects.gangway", "objects.gangway: that word means something else"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, capsys, old, new, message):
    (tmp_path / "bad.toml").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    assert run(["rules", "check", str(tmp_path / "bad.toml"), "--data-dir", str(tmp_path)]) == 1
    assert f"scenarios.power-cut.{message}" in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(6))
def test_the_random_player_from_toml_to_summary(tmp_path, seed):
    match = opened(tmp_path, "power-cut gangways=2", SIDES[: 3 + seed % 2]).match
    play_randomly(match, Random(seed), WEIGHTS, **({"forced": 0.3, "edits": 0.15} if seed > 2 else {}))
    assert match.state.turn
    check_states(match)
    check_undo(match)
    assert rerun(match, Amendment(0)).entries == match.entries
    check_files(match, tmp_path)
    assert "Power Cut" in as_text(summary(match))


def test_a_goal_of_a_side_that_is_not_playing_asks_nothing(tmp_path):
    assert "roofs" not in opened(tmp_path).next_turn().play("end").log
    assert "On the roofs" in opened(tmp_path, sides=SIDES).next_turn().play("end").log


def test_the_printed_sheets(tmp_path):
    match = opened(tmp_path).match
    briefing = match.game.printouts.briefing(match.rules, "power-cut")
    assert briefing.turns == 20
    assert "It has no turn limit." in [part.text for part in briefing.topic.parts]
    assert all(name in as_text(match_sheets(match)) for name in ("A12", "B4", "Generator 2"))
