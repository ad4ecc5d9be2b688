from contextlib import asynccontextmanager
from datetime import date
from random import Random

from pike_tui.league.model import Injury
from pike_tui.league.pilots.teams import guest_team
from pike_tui.league.results import blank_result
from pike_tui.services.user_data import UserData
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.league.after_match.screen import AfterMatchScreen
from pike_tui.ui.league.result_form.screen import ResultForm
from tests.leagues import NAMER, new_league, pilot, play, team
from tests.ui.tracking import seated

ODD = "[/red] 鉄人"
GRID = "down down down down"


@asynccontextmanager
async def form(folder, league=None, result=None):
    league = league or new_league(ODD, "Bees")
    result = result or blank_result(league, team(league, ODD), team(league, "Bees"), Random(1), NAMER)
    user_data = UserData(folder)
    user_data.leagues.add(league)
    async with seated(user_data, None) as seat:
        await seat.app.push_screen(ResultForm(league, result))
        await seat.pilot.pause()
        yield seat, lambda: user_data.leagues.read(league.id)


async def test_a_winner_takes_two_keys_and_no_outcome_is_refused(tmp_path):
    async with form(tmp_path) as (seat, saved):
        await seat.keys("enter")
        assert "Say how it ended" in seat.text
        assert ODD in seat.text
        await seat.keys("2 enter")
        (result,) = saved().results
        assert result.winner == team(saved(), "Bees")
        assert not isinstance(seat.app.screen, ResultForm)


async def test_a_row_is_typed_straight_across_and_leads_to_the_flow(tmp_path):
    async with form(tmp_path) as (seat, saved):
        await seat.keys(f"4 down {' '.join('20200102')} {GRID[5:]} 2 space 3 1 space 7 space space space x enter")
        await seat.keys("s right right right o ctrl+s")
        (result,) = saved().results
        first, second = result.parts[0].line_up[:2]
        assert (result.played, result.parts[0].conceded) == (date(2020, 1, 2), True)
        assert (first.figures.knock_outs, first.figures.dealt, first.wear.max_hits - first.wear.hits) == (2, 31, 7)
        assert first.wear.guns[0].lost
        assert (second.pilot, second.fate, second.wear.hits) == ("", "out", 0)
        assert isinstance(seat.app.screen, AfterMatchScreen)


async def test_what_is_impossible_is_said_in_place_and_nothing_is_lost(tmp_path):
    async with form(tmp_path) as (seat, saved):
        await seat.keys(f"1 {GRID} space 4 2 space q space")
        assert "Damage taken must be a whole number" in seat.text
        await seat.keys("escape pagedown 1 space 2 ctrl+s")
        assert "more hits than shots" in seat.text
        await seat.keys("escape")
        assert isinstance(seat.app.screen, Sure)
        assert not saved().results
        await seat.keys("n 1 ctrl+s")
        assert saved().results[0].parts[0].line_up[0].figures.dealt == 42


async def test_a_correction_keeps_decisions_and_says_what_it_undermines(tmp_path):
    league = new_league(ODD, "Bees")
    result, hurt = play(league, ODD, "Bees", ODD, seats={f"{ODD} 1": {"fate": "out"}}), pilot(league, f"{ODD} 1")
    async with form(tmp_path, league, result) as (seat, saved):
        with seat.app.user_data.leagues.change(league.id) as meanwhile:
            meanwhile.results[0].parts[0].injuries[hurt] = Injury(4, 1)
        await seat.keys(f"3 {GRID} right right right i ctrl+s")
        (result,) = saved().results
        assert (result.winner, result.parts[0].injuries) == (None, {hurt: Injury(4, 1)})
        assert "no longer went out" in seat.text
        await seat.keys("enter")
        assert "no longer went out" not in seat.text


async def test_a_guest_has_unnamed_rows(tmp_path):
    league = new_league(ODD)
    guest_team(league, "Bees")
    async with form(tmp_path, league) as (seat, saved):
        await seat.keys("2 up 3 ctrl+s")
        assert [row.figures.knock_outs for row in saved().results[0].parts[1].line_up] == [0, 0, 0, 0, 3]
