"""The referee's edit, and what undo must restore."""

import pytest

from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.draft import Draft
from pike_tui.games.pike.rules.sequence import whose_go
from pike_tui.storage.matches import MatchFile, MatchInfo
from tests.scripts import ammo, effects, turn_one


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("hits=45", {"hits": 45, "max_hits": 45}),
        ("max-hits=20", {"hits": 20, "max_hits": 20}),
        ("hits=25 max-hits=60", {"hits": 25, "max_hits": 60}),
        ("move=1 critical=2 targeting=-3", {"move": 1, "critical": 2, "targeting": -3}),
        ("PROWESS=4 focus=5 bravado=6", {"prowess": 4, "focus": 5, "bravado": 6}),
        ("roof=yes prone=yes", {"roof": True, "stands_on": 3}),
        ("killed=yes", {"out": True, "hits": 38}),
        ("destroyed=yes", {"out": True, "killed": False}),
        ("holograms=0 option=hold station=yes", {"holograms": 0, "option": "hold", "in_station": True}),
        ('name="[/red] {A1} #1"', {"name": "[/red] {A1} #1"}),
    ],
)
def test_unit_keys(words, expected):
    unit = turn_one(f"set A4 {words}").A4
    assert {name: getattr(unit, name) for name in expected} == expected


def test_side_and_match_keys():
    state = turn_one("set B name=Saints marker=S station=2", "set match turn=3 turns=9 phase=combat order=B,A").state
    assert (state.sides["B"].name, state.sides["B"].marker, state.sides["B"].station) == ("Saints", "S", 2)
    assert (state.turn, state.turns, state.phase, state.order) == (3, 9, "combat", ("B", "A"))


def test_only_what_changes_is_logged():
    assert turn_one("set A1 hits=20 move=20").log == "Referee edits A1: Hits 30 → 20"


def test_an_attack_can_be_given_back():
    shot = "fire A2 B1 autopistol long : 1"
    assert ammo(turn_one(shot, "set A2 attacked=no", shot).A2) == [0, 0]


def test_a_conceded_match_can_be_reopened():
    scene = turn_one("concede A", "concede B", "set match winner=none", "set A1 withdrawn=no", sides=3)
    assert scene.play("climb A1").A1.roof


def test_undo_takes_back_only_the_second_damage():
    scene = turn_one("fire A2 B1 autopistol short : 4  5 5", "set B1 hits=33")
    scene.match.undo()
    assert scene.B1.hits == 40


def test_undo_and_redo_across_the_end_of_a_turn():
    scene = turn_one("check B1 bravery : 12 1", "fire A2 B1 autopistol long : 1", "turn : 2 9", "station A2 reload")

    def seen():
        return effects(scene.B1), ammo(scene.A2), scene.state.sides["A"].station, scene.state.order

    scene.match.undo(), scene.match.undo()
    assert seen() == (["shaken"], [1, 1], 2, ("A", "B"))
    scene.match.redo(), scene.match.redo()
    assert seen() == ([], [2, 2], 1, ("B", "A"))
    assert scene.state.sides["B"].initiative == 9


def test_a_killed_pilot_stays_out():
    scene = turn_one("fire A2 B1 autopistol short : 11  1 1  9 12").next_turn()
    for line in ("station B1 repair force", "check B1 bravery : 1", "hologram A4 viewers=B1 : 4 1"):
        assert "B1 is out" in scene.refusal(line)


def test_a_jumper_that_destroys_itself_skips_nobody():
    scene = turn_one("set A1 hits=2 roof=yes", "jump A1 B1 : 1 12  1 1 1 1 1 1  2 2 2")
    assert (scene.A1.out, scene.B1.hits, scene.state.engagements) == (True, 44, ())
    assert whose_go(scene.match.rules, scene.state) == "A"


def test_nine_arnies_resume_in_the_middle_of_an_attack(tmp_path):
    match = turn_one("set A7 hits=11", scenario="im-invincible").match
    action = Action("fire", {"unit": "A7", "target": "B2", "gun": "chaingun", "range": "short"})
    hit = match.attempt(action, Answers(roller=lambda roll: roll.dice.showing([9]) if roll.name == "hit" else None))
    file = MatchFile(tmp_path / "match.json")
    file.save(match, MatchInfo(draft=Draft(hit.action)))
    file.release()
    loaded, info = file.load()
    assert len(set(loaded.state.names().values())) == 12 + 2
    assert loaded.state == match.state
    assert loaded.attempt(info.draft.action, Answers()).waiting.key == "damage.a7"
