from contextlib import asynccontextmanager

from textual.events import Paste

from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.pike.team_builder import TeamBuilder

TEAM = FieldedTeam("Moths", tuple(FieldedPilot(name, "chan") for name in "VWXYZ"), "◆")


@asynccontextmanager
async def building(folder, size=(80, 24)):
    app, built = PikeApp(UserData(folder)), []
    async with app.run_test(size=size) as pilot:
        await app.push_screen(TeamBuilder(load_rules("pike"), TEAM), built.append)
        await pilot.pause()
        yield pilot, built


async def test_one_key_accepts(tmp_path):
    async with building(tmp_path, (40, 12)) as (pilot, built):
        await pilot.press("enter")
    assert built == [TEAM]


async def test_awkward_names_stay_as_typed_and_the_card_follows_the_style(tmp_path):
    names = ['Åsa & "Bo" <b>', "[/red]", "鉄人", "=1+1"]
    async with building(tmp_path) as (pilot, built):
        for name in names:
            pilot.app.post_message(Paste(name))
            await pilot.pause()
            await pilot.press("enter")
        await pilot.press("tab", "a")
        card = pilot.app.screen.query_one("#card")
        assert "chaingun" in str(card.content)
        assert "house" in card.border_subtitle
        await pilot.press("enter")
    assert [built[0].name, *(p.name for p in built[0].pilots[:3])] == names
    assert built[0].pilots[3].style == "arnie"


async def test_empty_and_repeated_names_are_refused(tmp_path):
    async with building(tmp_path) as (pilot, built):
        error = pilot.app.screen.query_one("#warning")
        await pilot.press("up", "backspace", "enter")
        assert "Pilot 5's name cannot be empty" in str(error.content)
        await pilot.press("v", "enter")
        assert "Pilots 1 and 5 are both called" in str(error.content)
        assert not built
        await pilot.press("ctrl+n", "enter")
    assert len({p.name.casefold() for p in built[0].pilots}) == 5
