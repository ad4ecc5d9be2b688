from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from textual.content import Content

from pike_tui.games.campaign import Recruit
from pike_tui.league.model import Injury
from pike_tui.league.pilots.after_match import waiting
from pike_tui.services.league.fielding import start_match
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.home.screen import Home
from pike_tui.ui.league.after_match.drawing import draw_team
from pike_tui.ui.league.after_match.screen import AfterMatchScreen
from pike_tui.ui.league.after_match.steps import StepGroup, Stop
from pike_tui.ui.league.home.screen import LeagueHome
from tests.leagues import RULES, STYLES, new_league, pilot, play, team
from tests.ui.tracking import seated

ODD = "[/red] 鉄人"
LONG = "Royal Tunbridge Wrecking Crew"


def bruising():
    """A casualty with an advance due, and a death on the other side."""
    league = new_league(ODD, "Bees")
    wreck = replace(league.campaign.unworn(RULES, Recruit("", "chan")), hits=0)
    seats = {f"{ODD} 1": {"fate": "out", "wear": wreck, "knock_outs": 2, "dealt": 40}, "Bees 2": {"fate": "killed"}}
    play(league, ODD, "Bees", ODD, seats=seats)
    return league


@asynccontextmanager
async def flow(folder):
    user_data, league = UserData(folder), bruising()
    user_data.leagues.add(league)
    async with seated(user_data, None) as seat:
        await seat.app.push_screen(AfterMatchScreen(league, league.results[0].id))
        await seat.pilot.pause()
        yield seat, lambda: user_data.leagues.read(league.id)


async def test_every_default_takes_two_keys_and_enter_never_rolls(tmp_path):
    async with flow(tmp_path) as (seat, saved):
        await seat.keys("enter enter enter")
        assert not saved().results[0].parts[0].injuries
        assert "1 played + 1 won + 4 for 2 KO + 2 MVP = 8" in seat.text
        assert "0 → 13 + 12 = 25/25" in seat.text
        await seat.keys("a enter")
        ours, theirs = saved().results[0].parts
        assert ours.injuries and ours.advances and ours.repairs and theirs.rookies
        assert not waiting(saved())
        assert isinstance(seat.app.screen, Home)


async def test_taking_the_defaults_names_the_injured(tmp_path):
    async with flow(tmp_path) as (seat, _):
        await seat.keys("4 tab a")
        assert f"Injured: {ODD} 1." in seat.text


async def test_each_answer_is_saved_and_can_be_changed(tmp_path):
    async with flow(tmp_path) as (seat, saved):
        hurt = pilot(saved(), f"{ODD} 1")
        await seat.keys("7")
        assert "1 to 6" in seat.text
        await seat.keys("4 up backspace 6 2")
        assert saved().results[0].parts[0].injuries == {hurt: Injury(6, 1, 1, "focus")}
        await seat.keys("enter 5 enter minus")
        assert saved().results[0].parts[0].repairs[0].hits == 4
        assert "4 of 80 spent, 76 left" in seat.text
        await seat.keys("enter n")
        await seat.type("[b]Åsa")
        await seat.keys("enter s 1")
        rookie = saved().pilot(saved().results[0].parts[1].rookies[1])
        assert (rookie.name, rookie.kind) == ("[b]Åsa", next(iter(RULES.styles)))
        assert not waiting(saved())
        await seat.keys("backspace m 3")
        assert saved().results[0].chosen_mvp == pilot(saved(), f"{ODD} 2")
        assert not saved().results[0].parts[1].rookies
        await seat.keys("c 2 enter")
        assert f"{ODD} 1 has an advance that is no longer earned" in seat.text
        await seat.keys("escape")
        assert f"Bees beat {ODD}" in seat.text


async def test_a_tracked_match_goes_on_to_the_flow_and_then_to_the_league_table(tmp_path):
    user_data, league, styles = UserData(tmp_path), new_league("Ants", "Bees"), " ".join(STYLES)
    user_data.leagues.add(league)
    start = play_script(f"ruleset pike\nscenario skirmish\nside A Ants {styles}\nside B Bees {styles}\n").match.state
    session = start_match(user_data.leagues, league.id, {"A": team(league, "Ants"), "B": team(league, "Bees")}, start)
    async with seated(user_data, session) as seat:
        await seat.type(":concede B")
        await seat.keys("enter")
        await seat.pilot.pause()
        await seat.keys("enter")
        assert "Ants beat Bees, who conceded" in seat.text
        await seat.keys("enter")
        await seat.pilot.pause()
        assert [type(screen) for screen in seat.app.screen_stack[1:]] == [Home, LeagueHome]


async def test_a_long_name_takes_the_room_that_a_short_one_leaves(tmp_path):
    user_data, league = UserData(tmp_path), new_league(LONG, "Bees")
    result = play(league, LONG, "Bees", LONG)
    user_data.leagues.add(league)
    async with seated(user_data, None) as seat:
        await seat.app.push_screen(AfterMatchScreen(league, result.id))
        await seat.pilot.pause()
        assert f"{LONG} beat Bees" in seat.text


async def test_a_forfeit_brings_repairs_and_nothing_else(tmp_path):
    user_data, league = UserData(tmp_path), bruising()
    league.results[0].parts[0].repairs = {}
    forfeit = play(league, ODD, "Bees", forfeits=["Bees"])
    user_data.leagues.add(league)
    async with seated(user_data, None) as seat:
        await seat.app.push_screen(AfterMatchScreen(league, forfeit.id))
        await seat.keys("enter")
        assert "by forfeit" in seat.text
        assert "Experience" not in seat.text
        assert user_data.leagues.read(league.id).results[1].parts[0].repairs[0].hits == 12


@pytest.mark.parametrize("decided", [False, True])
@pytest.mark.parametrize(
    ("lost_hits", "line", "hint"), [(5, "> Ants 3", "Type the Hits to repair"), (0, "> Ants 1", "Refilling the")]
)
async def test_the_pit_crew_starts_where_there_is_work(tmp_path, lost_hits, line, hint, decided):
    """The first machine has all its Hits, and needs only ammunition."""
    user_data, league = UserData(tmp_path), new_league("Ants", "Bees")
    first, third = (league.campaign.unworn(RULES, Recruit("", STYLES[seat])) for seat in (0, 2))
    seats = {
        "Ants 1": {"wear": replace(first, guns=tuple(replace(gun, ammo=0) for gun in first.guns))},
        "Ants 3": {"wear": replace(third, hits=third.hits - lost_hits)},
    }
    result = play(league, "Ants", "Bees", "Bees", seats=seats)
    if decided:
        result.parts[0].repairs = {}
    user_data.leagues.add(league)
    async with seated(user_data, None) as seat:
        await seat.app.push_screen(AfterMatchScreen(league, result.id))
        await seat.pilot.pause()
        assert line in seat.text and hint in seat.text
        await seat.keys("tab tab")
        assert line in seat.text and hint in seat.text


def test_a_refill_that_wraps_lines_up_under_the_other():
    stops = [Stop(text, Content(text)) for text in ("26 + 9 = 35/35", "[x] refill smg", "[x] refill rifle")]
    steps = SimpleNamespace(sections=[StepGroup("Pit crew", [(Content("Port"), stops)])])
    rows, _ = draw_team(steps, 45, "", "", 9)
    first, second = (row.plain for row in rows[-2:])
    assert first.index("[x] refill smg") == second.index("[x] refill rifle")
