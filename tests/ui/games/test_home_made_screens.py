"""What only a home-made scenario brings to the screens: large sides, objects, tasks and barred guns."""

from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.pike.plan import Plan
from pike_tui.ui.games.pike.setup import ScenarioSetup
from pike_tui.ui.games.pike.suggestions import TeamSuggestions
from tests.home_made import home_made, opened
from tests.leagues import STYLES
from tests.ui.bursts import burst
from tests.ui.league.test_league_home import shown
from tests.ui.tracking import seated


def power_cut(folder, *lines):
    user_data = UserData(folder)
    return seated(user_data, user_data.adopt(opened(folder).play(*lines).match), (100, 40))


async def test_units_past_the_tenth_are_chosen_by_both_digits(tmp_path):
    lines = ["turn : 9 5 3", "end", "turn : 1 9 5", "phase combat"]
    async with power_cut(tmp_path, *lines) as seat:
        assert all(text in seat.text for text in ("11•A11", "12•A12", "Generator O1 20   O2 20"))
        controls = seat.app.screen.controls
        await seat.keys("left")
        for keys, unit in (("1 2", "A12"), ("2", "A2"), ("1 0", "A10"), ("1 3", "A3"), ("1", "A1")):
            await seat.keys(keys)
            assert controls.cursor == unit
        await seat.keys("right 1 f")
        assert "12 A12" in seat.text
        await seat.keys("1 2")
        assert seat.session.view().under_way.action.words["target"] == "A12"
        await seat.keys("escape f 1 enter")
        assert seat.session.view().under_way.action.words["target"] == "A1"


async def test_a_list_of_sides_does_not_offer_a_whole_side(tmp_path):
    async with power_cut(tmp_path, "turn : 9 5 3", "phase combat") as seat:
        await seat.keys("n")
        assert "Whose task is done?" in seat.text
        assert "a all " in seat.rows[-1]


async def test_a_style_card_shows_only_the_guns_that_the_side_may_carry(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test(size=(120, 40)) as pilot:
        await app.push_screen(ScenarioSetup(home_made(tmp_path), scenario="power-cut", generate=True))
        for side, guns in (("1", ["autopistol"]), ("3", ["autopistol", "smg", "chaingun"])):
            await burst(app, side, "1")
            await pilot.pause()
            assert [gun for gun in ("autopistol", "smg", "chaingun") if gun in shown(app)] == guns
            await burst(app, "escape")


def test_a_small_generated_side_can_have_any_style_and_a_built_one_keeps_its_first_pilots(tmp_path):
    plan, styles = Plan(home_made(tmp_path), [], "power-cut", TeamSuggestions(1)), set()
    for _ in range(10):
        plan.generate("C")
        styles |= {pilot.style for pilot in plan.side("C").pilots}
        assert len(plan.side("C").pilots) == 3
    assert styles == {"chan", "woo", "sigourney", "arnie"}
    built = tuple(FieldedPilot(f"Own {n}", style) for n, style in enumerate(STYLES))
    plan.seat("C", FieldedTeam("Own", built))
    assert plan.side("C").pilots == built[:3]
    assert "arnie" in {p.style for seed in range(10) for p in TeamSuggestions(seed).team(plan.rules, size=3).pilots}
