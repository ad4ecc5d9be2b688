import re
from contextlib import asynccontextmanager

import pytest

from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.competition.standings import standings
from pike_tui.league.model import Fixture
from pike_tui.league.seasons import shelve_team
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.league.home.meetings import Meeting, meeting_lines
from pike_tui.ui.league.home.screen import LeagueHome
from pike_tui.ui.league.home.standings import table_lines
from pike_tui.ui.tracker.screen import Tracker
from tests.leagues import new_league, play, team
from tests.ui.bursts import burst

AWKWARD = ('Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1")


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def saved(app):
    return app.user_data.leagues.listed()[0].league


@asynccontextmanager
async def opened(folder, league, size=(80, 24)):
    user_data = UserData(folder)
    app = PikeApp(user_data, league=user_data.leagues.add(league))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield app, pilot


async def choose(pilot, key, words):
    await pilot.press(key)
    labels = [str(option.prompt) for option in pilot.app.screen.query_one("OptionList").options]
    await pilot.press(next(label[0] for label in labels if words in label))
    await pilot.pause()


def drawn(*teams, legs=1):
    league = new_league(*teams)
    draw(league, legs)
    return league


async def test_a_league_is_created_filled_drawn_put_away_and_brought_back(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("l", "n", *"[/b]", "enter")
        await pilot.press("enter")
        assert "Start with the teams" in shown(app)
        await pilot.press("g", "n", "enter", "d", "2", "enter")
        assert len(open_fixtures(saved(app))) == 2
        await pilot.press("escape", "r", "C", "enter", "a")
        assert (saved(app).name, saved(app).archived) == ("C", True)
        await pilot.press("v", "d", "enter")
        assert saved(app)
        await pilot.press("y")
        assert app.user_data.leagues.listed() == []
        await pilot.press("u")
        assert not saved(app).archived


async def test_an_unreadable_league_is_named_with_its_fault(tmp_path):
    (tmp_path / "leagues").mkdir()
    (tmp_path / "leagues/torn.json").touch()
    app = PikeApp(UserData(tmp_path))
    async with app.run_test(size=(200, 24)) as pilot:
        await pilot.press("l", "enter")
        assert "torn.json: it is empty" in shown(app)


async def test_a_fixture_is_played_on_the_sides_chosen_and_then_resumed(tmp_path):
    league = drawn(*AWKWARD)
    first = open_fixtures(league)[0]
    async with opened(tmp_path, league) as (app, pilot):
        assert all(name in shown(app) for name in AWKWARD)
        await pilot.press("p", "w", "enter")
        assert isinstance(app.screen, Tracker)
        session = app.screen.session
        assert (session.info.league.fixture, session.info.league.teams) == (
            first.id,
            {"A": first.away, "B": first.home},
        )
        assert session.match.state.sides["A"].name == league.teams[first.away].name
        await app.pop_screen()
        await pilot.pause()
        assert "in play" in shown(app)
        await pilot.press("p")
        assert app.screen.session.info.id == session.info.id


async def test_a_typed_result_goes_to_the_highlighted_fixture(tmp_path):
    league = drawn(*AWKWARD)
    second = open_fixtures(league)[1]
    async with opened(tmp_path, league) as (app, pilot):
        await pilot.press("down", "r", "2", "enter")
        assert saved(app).decided()[second.id].winner == second.away


async def test_a_guest_borrows_a_roster_for_one_match(tmp_path):
    async with opened(tmp_path, new_league("Ants")) as (app, pilot):
        await pilot.press("x", *"ants", "enter")
        assert "cannot play themselves" in shown(app)
        await pilot.press("ctrl+u", *"[/i]", "enter", "1", "2", "enter")
        assert app.screen.session.match.state.sides["B"].name == "[/i]"
        assert saved(app).teams[team(saved(app), "[/i]")].guest


async def test_forfeits_lead_to_play_offs_a_champion_and_the_next_season(tmp_path):
    async with opened(tmp_path, drawn(*AWKWARD[:2]), size=(130, 40)) as (app, pilot):
        await choose(pilot, "m", "Forfeit by [/red]")
        assert [(row.name, row.points) for row in standings(saved(app))] == [(AWKWARD[0], 3), ("[/red]", 0)]
        await choose(pilot, "m", "Void")
        await pilot.press("y")
        assert len(open_fixtures(saved(app))) == 1
        await choose(pilot, "m", "Restore")
        await pilot.press("o", "1", "home", "e")
        assert "These stay unplayed" in shown(app)
        await pilot.press("n")
        await choose(pilot, "m", "Forfeit by Åsa")
        assert "[/red] are the champions" in shown(app)
        await pilot.press("e", "y", "f", "left")
        assert "season 1 of 2, won by [/red]" in shown(app)


async def test_teams_withdraw_rejoin_and_are_restored(tmp_path):
    league = drawn("Ants", "Bees", "Cats")
    shelve_team(league, team(league, "Cats"), "deleted")
    async with opened(tmp_path, league) as (app, pilot):
        await choose(pilot, "t", "Restore")
        await pilot.press("1")
        await choose(pilot, "t", "Withdraw")
        await pilot.press("1", "y")
        assert len(open_fixtures(saved(app))) == 1
        await choose(pilot, "t", "Rejoin")
        await pilot.press("1")
        assert len(open_fixtures(saved(app))) == 3
        assert "void" not in shown(app)


async def test_waiting_steps_and_undermined_decisions_are_announced(tmp_path):
    league = new_league("Ants", "Bees")
    first = play(league, "Ants", "Bees", "Ants")
    play(league, "Ants", "Bees", "Bees", seats={"Bees 2": {"fate": "out"}})
    first.parts[0].line_up[0].fate = "killed"
    async with opened(tmp_path, league) as (app, pilot):
        assert "a After-match steps wait: Ants v Bees" in shown(app)
        assert "Tie-break" in shown(app)
        await pilot.press("w")
        assert "Ants 1 played after dying" in shown(app)
        await pilot.press("escape", "x", "1", "1", "1")
        assert "After-match steps wait for Bees" in shown(app)


async def test_one_key_reaches_each_of_the_leagues_other_screens(tmp_path):
    league = drawn(*AWKWARD)
    play(league, *AWKWARD[:2], seats={"[/red] 2": {"fate": "out"}})
    routes = {"a": "AfterMatchScreen", "h": "Honours", "t 1": "TeamPage", "end c": "ResultForm", "s 3": "HouseRules"}
    async with opened(tmp_path, league) as (app, pilot):
        for keys, screen in routes.items():
            await pilot.press(*keys.split())
            assert type(app.screen).__name__ == screen
            await app.pop_screen()
            await pilot.pause()
            assert isinstance(app.screen, LeagueHome)


async def test_a_new_guest_is_saved_only_with_its_match(tmp_path):
    async with opened(tmp_path, new_league("Ants")) as (app, _):
        for way_out in (["escape"], ["1", "escape"], ["1", "2", "escape"], ["2", "escape"]):
            await burst(app, "x", *"Owls", "enter", *way_out)
            assert isinstance(app.screen, LeagueHome)
            assert [team.name for team in saved(app).teams.values()] == ["Ants"]
        await burst(app, "x", *"Owls", "enter", "2", "2", "enter")
        assert saved(app).results[0].winner == team(saved(app), "Owls")


async def test_a_suggested_rookie_keeps_their_name(tmp_path):
    league = new_league("Ants", "Bees")
    play(league, "Ants", "Bees", "Ants", seats={"Bees 2": {"fate": "killed"}})
    async with opened(tmp_path, league) as (app, _):
        for keys in (["a", "n"], ["t", "1", "r", "enter"]):
            names = []
            for _ in range(3):
                await burst(app, *keys)
                names.append(app.screen.query_one("Input").value)
                await burst(app, "escape", "escape")
            assert names == [names[0]] * 3


def test_long_team_names_leave_room_for_the_scenario():
    league = new_league("Royal Tunbridge Wrecking Crew", "Bees")
    home, away = league.teams
    fixture = Fixture(round=1, home=home, away=away, scenario="king-of-the-castle")
    (line,) = meeting_lines(league, [Meeting(fixture.teams, fixture)])
    assert "King of the Castle" in line.draw(78).plain


async def test_every_entry_of_a_long_menu_has_a_key(tmp_path):
    async with opened(tmp_path, drawn("Ants", "Bees", "Crows")) as (app, pilot):
        await pilot.press("s")
        assert "0 Adjust points" in shown(app) and "a Merge" in shown(app)
        await pilot.press("a")
        assert "─ Merge" in shown(app)
        await pilot.press("escape", "t", "t")
        assert "Import rosters" in shown(app)


@pytest.mark.parametrize(("width", "after_names"), [(100, "rookie bot"), (78, "bot"), (75, "")])
def test_the_table_marks_all_the_bots_teams_alike(width, after_names):
    league = drawn("Ants", "Bees", "Hammer and Tongs")
    for name in ("Bees", "Hammer and Tongs"):
        league.teams[team(league, name)].bot = "rookie"
    rows = [line.draw(width).plain for line in table_lines(league, league.season)[1:]]
    assert [re.search(r"(?:Ants|Bees|Tongs)(\D*)", row)[1].strip() for row in rows] == ["", after_names, after_names]
