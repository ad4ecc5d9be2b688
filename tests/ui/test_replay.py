from pike_tui.services.play.replay import Replay
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from tests.ui.tracking import COMBAT, FACE_TO_FACE, SIDES, seated, tracker

SHOT = COMBAT + "fire A2 B1 autopistol short : 9 2 2\nend\nturn : 7 3\nconcede B\n"


def test_it_steps_by_turn_and_stops_at_each_end():
    replay = Replay(play_script(SHOT).match)
    places = []
    for step in [replay.next_turn] * 4 + [replay.previous_turn] * 4:
        step()
        places.append(replay.played)
    # After the edits come four actions in turn 1, and two in turn 2.
    edits = SHOT.count("\nset ")
    assert places == [edits + 1, edits + 5, edits + 6, edits + 6, edits + 5, edits + 1, 0, 0]


async def test_a_match_that_another_copy_has_open_is_shown_as_it_stood_and_left_alone(tmp_path):
    elsewhere = UserData(tmp_path).adopt(play_script(SHOT).match)
    saved = elsewhere.file.path.read_bytes()
    async with seated(UserData(tmp_path), None) as seat:
        await seat.keys("s r down right")
        assert "50 → 46" not in seat.text
        assert " 46" not in seat.text
        await seat.keys("right")
        assert "B1 takes 4: 50 → 46 Hits" in seat.text
        assert " 46" in "".join(seat.rows[1:7])
        await seat.keys("end")
        assert "Victory for Iron Wolves" in seat.text
    assert elsewhere.file.path.read_bytes() == saved


async def test_a_move_is_drawn_on_the_board(tmp_path):
    async with tracker(tmp_path, FACE_TO_FACE + "turn : 7 3\nmove A1 10,25\n") as seat:
        await seat.keys("S r end")
        assert any("A1←" in row and "○" in row.partition("│")[0] for row in seat.rows)
        await seat.keys("left")
        assert not any("○" in row.partition("│")[0] for row in seat.rows if "│" in row)


async def test_a_match_at_a_table_shows_its_map_if_it_has_one(tmp_path):
    script = f"ruleset pike\nscenario skirmish\n{SIDES}map seed=3\nturn : 7 3\n"
    async with tracker(tmp_path / "with", script) as seat:
        await seat.keys("S r end")
        assert "T map" in seat.rows[-1]
        await seat.keys("T")
        assert "Arena map" in seat.text
        await seat.keys("escape")
        assert "Action 1 of 1" in seat.text
    async with tracker(tmp_path / "without", SHOT) as seat:
        await seat.keys("S r T")
        assert "The start" in seat.text and "T map" not in seat.text
