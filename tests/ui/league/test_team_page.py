from contextlib import asynccontextmanager

from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import guest_team
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.league.honours.screen import Honours
from pike_tui.ui.league.team.screen import TeamPage
from pike_tui.ui.widgets.document import DocumentView
from tests.leagues import new_league, play, team

ODD = "[/red] 鉄人"


@asynccontextmanager
async def opened(folder, page=lambda league: TeamPage(league, team(league, ODD))):
    league, user_data = new_league(ODD, "Bees"), UserData(folder)
    play(league, ODD, "Bees", ODD, seats={f"{ODD} 2": {"dealt": 9}})
    guest_team(league, "Guests")
    user_data.leagues.add(league)
    app = PikeApp(user_data)
    async with app.run_test() as user:
        await app.push_screen(page(league))
        await user.pause()
        yield user, lambda: user_data.leagues.read(league.id), team(league, ODD)


def shown(user):
    return " ".join(" ".join(view.render().plain for view in user.app.screen.query(DocumentView)).split())


async def test_a_pilot_is_retired_deleted_and_restored(tmp_path):
    async with opened(tmp_path) as (user, saved, own):
        old = LeagueState(saved()).seats[own][1]
        await user.press("down", "r", "4", *"=1+1", "enter")
        rookie = LeagueState(saved()).recruit(own, 1)
        assert (rookie.name, rookie.kind) == ("=1+1", "arnie")
        assert f"{ODD} 2 Woo 1 Retired" in shown(user)
        await user.press("f", "1", "d", "enter")
        assert saved().pilot(old).shelf == "active"
        await user.press("y")
        assert saved().pilot(old).shelf == "deleted"
        await user.press("u", "n", *"[b]", "enter")
        assert (saved().pilot(old).name, saved().pilot(old).shelf) == ("[b]", "active")


async def test_a_team_is_renamed_edited_deleted_and_restored(tmp_path):
    async with opened(tmp_path) as (user, saved, own):
        await user.press("n", *"bees", "enter")
        assert saved().teams[own].name == ODD
        await user.press("2", "enter", "e", "down", "Z", "enter", "enter")
        assert (saved().teams[own].name, LeagueState(saved()).recruit(own, 0).name) == ("bees2", "Z")
        await user.press("m", "3", "y")
        assert (saved().teams[own].shelf, saved().season.withdrawn) == ("deleted", [own])
        await user.press("u")
        assert (saved().teams[own].shelf, saved().season.withdrawn) == ("active", [])


async def test_a_guest_has_no_roster_to_open(tmp_path):
    async with opened(tmp_path, lambda league: TeamPage(league, team(league, "Guests"))) as (user, _, _):
        await user.press("enter", "r", "e", "f")
        assert "A guest team" in shown(user)


async def test_every_page_of_the_honours(tmp_path):
    async with opened(tmp_path, Honours) as (user, _, _):
        for expected in (f"{ODD} 2", f"{ODD} 2", "Most damage", "once it is over", "No one has been killed"):
            assert expected in shown(user)
            await user.press("right")
