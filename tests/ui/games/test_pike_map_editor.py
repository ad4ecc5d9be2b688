"""Editing a map on screen, and using it again."""

from pike_tui.games.pike.board.pieces import pieces_of
from tests.ui.games.test_pike_map import screen
from tests.ui.games.test_pike_setup import setting_up


def scenery(pilot):
    return [str(piece) for piece in pieces_of(pilot.app.screen.draft.layout) if piece.kind != "station"]


async def test_pieces_by_keys_with_a_refusal_and_undo(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, _):
        await pilot.press("m", "e", "c", "2", "shift+right", "enter", "5", "enter")
        assert "The wall at 75,45 overlaps the roof at 75,45" in screen(pilot)
        await pilot.press("up", "enter", "down", "enter", "right", "enter")
        assert scenery(pilot) == ["roof 80,45 20x15", "wall 75,40 10x5"]
        await pilot.press("x")
        assert scenery(pilot) == ["wall 75,40 10x5"]
        await pilot.press("u", "u", "r")
        assert scenery(pilot) == ["roof 80,45 20x15", "wall 75,40 10x5"]
        assert "No ramp leads to the roof at 80,45" in screen(pilot)


async def test_pieces_by_mouse(tmp_path):
    async def drag(start, end):
        # At 80x24 the table's top left square is at column 4 of row 2.
        start, end = ((4 + 2 * x, 2 + y) for x, y in (start, end))
        await pilot.mouse_down(offset=start)
        await pilot.hover(offset=end)
        await pilot.mouse_up(offset=end)

    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True, size=(80, 24)) as (pilot, _):
        await pilot.press("m", "e", "c")
        await pilot.click(offset=(72, 3))
        await drag((2, 2), (5, 4))
        assert scenery(pilot) == ["building 10,10 20x15"]
        await drag((3, 3), (13, 8))
        assert scenery(pilot) == ["building 60,35 20x15"]
        await drag((13, 8), (15, 0))
        assert "overlaps the station at 75,0" in screen(pilot)
        assert scenery(pilot) == ["building 60,35 20x15"]


async def test_a_saved_layout_is_opened_for_another_match(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, _):
        await pilot.press("m", "e", "c", "4", "enter", "s", *"yard", "enter")
    assert "piece gangway 75,45" in (tmp_path / "layouts/yard.pike").read_text(encoding="utf-8").splitlines()
    async with setting_up(tmp_path, (), "convoy", generate=True) as (pilot, chosen):
        await pilot.press("m", "o", "1")
        assert all(part in screen(pilot) for part in ("150 x 90 cm, yard", "G1", "»» Route"))
        await pilot.press("enter", "ctrl+s")
    assert chosen[0].setup.gangways == 1


async def test_a_saved_layout_is_deleted_only_when_that_is_confirmed(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, _):
        await pilot.press("m", "e", "s", *"yard", "enter", "d", "o", "3", "1", "n")
        assert (tmp_path / "layouts/yard.pike").exists()
        await pilot.press("o", "3", "1", "y")
        assert not (tmp_path / "layouts/yard.pike").exists()
        await pilot.press("r")
        assert "Discard the edited map?" in screen(pilot)
        await pilot.press("n", "o")
        assert "Delete a saved layout" not in screen(pilot)


async def test_an_edited_map_is_not_lost_to_one_key(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, _):
        await pilot.press("m", "e", "c", "escape")
        assert "Discard the changes?" in screen(pilot)
        await pilot.press("n", "d", "r")
        assert "Discard the edited map?" in screen(pilot)
