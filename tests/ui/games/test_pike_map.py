"""Setting up with a map, and with a home-made scenario."""

from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.setup import starting_state
from tests.home_made import EXAMPLE
from tests.ui.games.test_pike_setup import RULES, setting_up


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def test_using_a_map_sets_its_gangways(tmp_path):
    count = len(lay_out(RULES, "king-of-the-castle", 7).of("gangway"))
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("m", "r", "s", "7", "enter")
        assert all(part in screen(pilot) for part in ("150 x 90 cm, seed 7", f"G{count}", "S1", "S2", "▒▒ Roof"))
        assert "More of the table" not in screen(pilot)
        await pilot.press("enter", "m", "r", "escape", "enter")
    assert chosen[0].setup.gangways == count > 0


async def test_a_large_table_pans_and_a_map_can_be_dropped(tmp_path):
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("m", "t", *"300x300", "enter")
        assert "More of the table: ↓ →" in screen(pilot)
        await pilot.press(*["right", "down"] * 11)
        assert all(part in screen(pilot) for part in ("More of the table: ← ↑ ", "╷280", "290▔"))
        await pilot.press("enter", "m", "x", "enter")
    assert chosen[0].setup.gangways == 0


async def test_a_route_that_outgrows_the_table_drops_the_map(tmp_path):
    async with setting_up(tmp_path, (), "convoy", generate=True, size=(40, 12)) as (pilot, _):
        await pilot.press("m", "enter", "v", *"200", "enter")
        assert any("no longer fits" in notice.message for notice in pilot.app._notifications)
        await pilot.press("m", "enter")
        assert "A route of 200 cm" in str(pilot.app.screen.query_one("#about").content)


async def test_forces_of_any_size_and_no_turn_limit(tmp_path):
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets/cut.toml").write_text(EXAMPLE, encoding="utf-8")
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("h", "2", "s", "5")
        assert "no limit" in screen(pilot)
        await pilot.press("3", "1", "enter", "4", "enter", "1", "1", "ctrl+r", "up", *"Last", "enter", "enter")
    rules, setup, *_ = chosen[0]
    assert [len(team.pilots) for team in setup.teams] == [12, 2, 3, 1]
    start = starting_state(rules, setup)
    assert (start.turns, start.units["A12"].name, start.units["A12"].arrives) == (0, "Last", 2)


async def test_lifting_the_limit_warns_if_a_goal_needs_it(tmp_path):
    async with setting_up(tmp_path, (), "im-invincible") as (pilot, _):
        await pilot.press("t", "0", "enter")
        assert "won at its last turn" in screen(pilot)


async def test_gangways_asked_for_in_setup_are_on_its_map(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, chosen):
        await pilot.press("m", "s", "7", "enter", "enter", "g", "8", "enter", "ctrl+s")
    assert len(chosen[0].setup.layout.of("gangway")) == 8
