from contextlib import asynccontextmanager

from pike_tui.games.catalogue import load_rules
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.pike.setup import ScenarioSetup
from pike_tui.ui.games.pike.suggestions import TeamSuggestions

RULES = load_rules("pike")


@asynccontextmanager
async def setting_up(folder, *given, size=(80, 24), **options):
    app, chosen = PikeApp(UserData(folder)), []
    async with app.run_test(size=size) as pilot:
        await app.push_screen(ScenarioSetup(RULES, *given, suggest=TeamSuggestions(1), **options), chosen.append)
        yield pilot, chosen


async def test_convoy_warns_of_a_route_too_long_and_remembers_the_dice(tmp_path):
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("s", "2", "v", "4", "1", "enter")
        assert "only 40 cm" in str(pilot.app.screen.query_one("#warning").content)
        await pilot.press("t", "5", "enter", "d")
        assert not pilot.app.screen.query_one("#warning").display
        await pilot.press("enter")
    setup = chosen[0].setup
    assert (setup.scenario, setup.route, setup.turns, chosen[0].app_dice) == ("convoy", 41, 5, True)
    assert UserData(tmp_path).preferences.read().app_dice


async def test_a_third_side_and_a_roof_in_a_tiny_terminal(tmp_path):
    async with setting_up(tmp_path, (), "skirmish", generate=True, size=(40, 12)) as (pilot, chosen):
        await pilot.press("3", "2", "r", "down", "space", "enter", "w", "enter")
    assert len({team.marker for team in chosen[0].setup.teams}) == 3
    assert chosen[0].setup.roofs == ("B2",)


async def test_fixed_forces_come_named(tmp_path):
    async with setting_up(tmp_path, (), "im-invincible") as (pilot, chosen):
        await pilot.press("2", "ctrl+r", "enter", "enter")
    catchers, rats = chosen[0].setup.teams
    assert [p.style for p in catchers.pilots + rats.pilots] == ["arnie"] * 9 + ["chan"] * 3
    assert len({p.name for p in catchers.pilots + rats.pilots}) == 12


async def test_locked_teams_can_only_change_sides(tmp_path):
    home = TeamSuggestions(2).team(RULES)
    away = TeamSuggestions(3).team(RULES, [home])
    async with setting_up(tmp_path, (home, away), "convoy", locked=True) as (pilot, chosen):
        await pilot.press("n", "1", "h", "w", "enter")
    assert chosen[0].setup.teams == (away, home)


async def test_house_rules_are_listed_and_a_broken_file_is_named(tmp_path):
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets/broken.toml").write_text("extends =")
    (tmp_path / "rulesets/trios.toml").write_text('extends = "pike"\n[team]\npilots = 3')
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("h", "2")
        assert any("broken.toml" in notice.message for notice in pilot.app._notifications)
        await pilot.press("h", "3", "enter")
    assert [len(team.pilots) for team in chosen[0].setup.teams] == [3, 3]


async def test_a_built_team_can_be_picked_next_time(tmp_path):
    async with setting_up(tmp_path) as (pilot, _):
        await pilot.press("enter", "enter", *"[/red]", "enter", "enter")
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("2", "4", "enter")
    assert chosen[0].setup.teams[1].name == "[/red]"
