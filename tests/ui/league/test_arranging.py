import re
from datetime import date

from pike_tui.league.competition.schedule import open_fixtures
from tests.leagues import new_league, play
from tests.ui.league.test_league_home import choose, drawn, opened, saved, shown

FOUR = ("Ants", "Bees", "Cats", "Dogs")


async def test_the_draw_asks_about_play_offs_and_the_plan_can_be_changed(tmp_path):
    async with opened(tmp_path, new_league(*FOUR)) as (app, pilot):
        await pilot.press("d")
        await choose(pilot, "enter", "The top 4")
        assert (saved(app).season.play_offs, saved(app).season.seeds) == (4, [])
        await choose(pilot, "o", "No:")
        assert saved(app).season.play_offs == 0


async def test_rounds_are_dated_and_a_fixture_is_postponed_and_put_back(tmp_path):
    league = drawn(*FOUR)
    first, second, *_ = open_fixtures(league)
    async with opened(tmp_path, league) as (app, pilot):
        await choose(pilot, "s", "Round dates")
        await pilot.press("1", "x", "enter")
        assert '"x" is not a date' in shown(app)
        await pilot.press("backspace", *"2028-01-04", "enter", "enter")
        assert saved(app).season.round_dates == {1: date(2028, 1, 4), 2: date(2028, 1, 11), 3: date(2028, 1, 18)}
        assert "Round 2  Tue 2028-01-11" in shown(app)
        await choose(pilot, "m", "Postpone")
        await pilot.press("enter")
        assert "1 postponed" in shown(app)
        assert app.screen.meeting.fixture.id == second.id
        await pilot.press("end")
        await choose(pilot, "m", "Undo the postponement")
        assert app.screen.meeting.fixture == first


async def test_an_adjustment_is_shown_with_its_reason_until_it_is_removed(tmp_path):
    async with opened(tmp_path, drawn(*FOUR)) as (app, pilot):
        await choose(pilot, "s", "Adjust points")
        await pilot.press("2", *"-3", "enter", *"[/b]", "enter")
        assert "* Bees -3 points: [/b]" in shown(app)
        assert re.search(r"4 +Bees\* .* -3\b", shown(app))
        await choose(pilot, "s", "Adjust points")
        await pilot.press("2", "y")
        assert saved(app).season.adjustments == []


async def test_a_note_is_written_from_the_list_or_the_form_and_a_player_is_named(tmp_path):
    league = drawn("Ants", "Bees")
    play(league, "Ants", "Bees", "Ants")
    async with opened(tmp_path, league) as (app, pilot):
        await choose(pilot, "m", "Add a note")
        await pilot.press(*"[/i]", "enter")
        assert "[/i]" in shown(app)
        await pilot.press("r", "n", *"Fog", "enter", "enter")
        assert saved(app).results[0].note == "Fog"
        await pilot.press("t", "1")
        await choose(pilot, "m", "Name its player")
        await pilot.press(*"Jo", "enter")
        assert "Player: Jo." in shown(app)
