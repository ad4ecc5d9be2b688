"""The player's own team, by the keys."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from pike_tui.games.campaign import Supply, Wear
from pike_tui.league.competition.schedule import draw
from pike_tui.league.model import Injury
from pike_tui.league.pilots.teams import rename_team
from pike_tui.league.seasons import add_team, shelve_team
from pike_tui.services.league.my_team import start_my_team
from pike_tui.services.league.recording import record_typed
from pike_tui.services.user_data import UserData
from pike_tui.storage.leagues import LeagueStore
from pike_tui.storage.preferences import MyTeam
from pike_tui.ui.app import PikeApp
from pike_tui.ui.home.screen import Home
from tests.leagues import RULES, new_league, pilot, play, recruits, team
from tests.ui.bursts import burst
from tests.ui.league.test_league_home import shown

FIRST_SHOT = "7 3 f 1 s 2"
"""Initiative, and then a shot at short range with its die."""


@asynccontextmanager
async def launched(folder, size=(80, 24)):
    app = PikeApp(UserData(folder))
    async with app.run_test(size=size):
        yield app


async def sees(app, text):
    for _ in range(500):
        if text in shown(app) and "updating" not in shown(app):
            return
        await asyncio.sleep(0.02)
    pytest.fail(f"No {text!r} in:\n{shown(app)}")


async def press(app, keys):
    """Returns how many there were."""
    await burst(app, *keys.split())
    return len(keys.split())


def shots(app):
    entries = app.screen.session.match.entries
    return [entry for entry in entries if entry.action.verb == "fire"]


def choose(user_data, mine):
    user_data.preferences.update(lambda preferences: setattr(preferences, "my_team", mine))
    return mine


def ants(folder):
    """They beat the Bees, lost to the Crows, and are the worse for it."""
    user_data = UserData(folder)
    mine = choose(user_data, start_my_team(user_data.leagues, RULES, "Ants", "▲", recruits("Ants")))
    with user_data.leagues.change(mine.league) as league:
        for name in ("Bees", "Crows"):
            add_team(league, name, recruits(name))
        play(league, "Ants", "Bees", "Ants")
        worn = Wear(20, 25, (Supply("autopistol", 1, 2), Supply("autopistol", 0, 2)))
        last = play(league, "Ants", "Crows", "Crows", seats={"Ants 1": {"fate": "out"}, "Ants 2": {"wear": worn}})
        last.parts[0].injuries[pilot(league, "Ants 1")] = Injury(2, misses=2)
        for part in last.parts:
            part.repairs, part.settled = {}, True
    return user_data, mine


async def test_the_first_shot_takes_19_keys_and_8_on_a_later_evening(tmp_path):
    async with launched(tmp_path) as app:
        await sees(app, "Start my team")
        keys = await press(app, "enter enter")
        for name in ("Ants", "Ada", "Bo", "Cy", "Di", "Ed"):
            await burst(app, *name)
            keys += await press(app, "enter")
        keys += await press(app, "enter n")
        await burst(app, *"Bees")
        keys += await press(app, "enter enter enter " + FIRST_SHOT)
        assert len(shots(app)) == 1
        assert app.screen.session.match.state.units["A1"].name == "Ada"
        assert keys == 19

        await press(app, "X b y")
        await sees(app, "Ants against Bees: won 1, drawn 0, lost 0")
        await press(app, "enter")
        await sees(app, "After the match")
        await press(app, "a enter")
        await sees(app, "Against Bees: won 1, drawn 0, lost 0")
        assert isinstance(app.screen, Home)
        await press(app, "t")
        await sees(app, "Played 1: won 1")
        assert "Place" not in shown(app)

    async with launched(tmp_path) as app:
        keys = await press(app, "enter enter " + FIRST_SHOT)
        assert len(shots(app)) == 1
        assert [side.name for side in app.screen.session.match.state.sides.values()] == ["Ants", "Bees"]
        assert keys == 8


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_home_shows_the_team_and_setup_says_who_stands_in(tmp_path, size):
    ants(tmp_path)
    async with launched(tmp_path, size) as app:
        await sees(app, "Against Crows")
        rows = {name: row for row in shown(app).splitlines() for name in ("Ants 1", "Ants 2") if name in row}
        assert "injured" in rows["Ants 1"]
        assert "●○ ○○" in rows["Ants 2"]
        assert "W L" in shown(app)
        await press(app, "end")
        await sees(app, "Doctor")
        await press(app, "p")
        await sees(app, "Ants 1 is injured")
        assert "so Sub for Ants 1 stands in" in " ".join(shown(app).split())


async def test_an_old_opponent_is_one_key_and_its_match_is_not_started_twice(tmp_path):
    user_data, _ = ants(tmp_path)
    async with launched(tmp_path) as app:
        await press(app, "o")
        await sees(app, "Bees 5")
        assert "won 1, drawn 0, lost 0" in next(row for row in shown(app).splitlines() if " 2 " in row and "won" in row)
        await press(app, "2 enter")
        assert app.screen.session.match.state.sides["B"].name == "Bees"
    async with launched(tmp_path) as app:
        await sees(app, "Ants v Bees")
        assert app.screen.chosen.title == "Resume"
        assert "not official" in " ".join(shown(app).split())
        await press(app, "o 2")
        assert [app.screen.session.info.id] == user_data.matches.ids()


async def test_a_launch_reads_the_league_only_once_it_has_changed(tmp_path, monkeypatch):
    user_data, mine = ants(tmp_path)
    user_data.fresh_digest(mine)
    reads, read = [], LeagueStore.read
    monkeypatch.setattr(LeagueStore, "read", lambda store, league: reads.append(league) or read(store, league))
    async with launched(tmp_path) as app:
        await sees(app, "Against Crows")
        assert reads == []
        record_typed(user_data.leagues, mine.league, ("Ants", "Bees"), winner="Ants")
        await sees(app, "Against Bees: won 2")


async def test_home_follows_a_league_that_is_deleted_restored_damaged_and_merged(tmp_path):
    user_data, mine = ants(tmp_path)
    leagues, path = user_data.leagues, user_data.leagues.store.path(mine.league)
    user_data.fresh_digest(mine)
    leagues.delete(mine.league)
    async with launched(tmp_path) as app:
        await sees(app, "league is deleted")
        assert app.screen.chosen.title == "Start my team"
        leagues.restore(mine.league)
        await sees(app, "Against Crows")
        sound = path.read_bytes()
        path.write_bytes(sound[:100])
        await press(app, "p")
        await sees(app, "Start my team")
        assert user_data.matches.ids() == []
        path.write_bytes(sound)
    with leagues.change(mine.league) as league:
        league.lineage.aliases["twin"] = mine.team
        rename_team(league, mine.team, "[b]Emmets")
    choose(user_data, MyTeam(mine.league, "twin"))
    user_data.digest.path.write_text("{torn")
    async with launched(tmp_path) as app:
        await sees(app, "[b]Emmets")
        with leagues.change(mine.league) as league:
            shelve_team(league, mine.team, "deleted")
        await sees(app, "Emmets are deleted")


async def test_a_club_team_becomes_mine_and_plays_its_next_fixture(tmp_path):
    user_data, league = UserData(tmp_path), new_league("Ants", "Bees", "Crows", "Doves")
    draw(league)
    user_data.leagues.add(league)
    fixture = next(fixture for fixture in league.season.fixtures if team(league, "Ants") in fixture.teams)
    app = PikeApp(user_data, league=league)
    async with app.run_test(size=(80, 24)):
        await press(app, "t 1 y escape escape")
        await sees(app, "round 1")
        await press(app, "p enter")
        assert app.screen.session.info.league.fixture == fixture.id
        assert tuple(app.screen.session.info.league.teams.values()) == fixture.teams


async def test_a_new_team_with_no_opponent_is_pointed_to_a_season_alone(tmp_path):
    async with launched(tmp_path) as app:
        await press(app, "p 1 enter")
        await sees(app, "Name your first opponent. Nobody to play? Press v")


async def test_home_asks_again_when_a_closing_dialog_loses_its_call_to_read_the_league(tmp_path, monkeypatch):
    async with launched(tmp_path) as app:
        home = app.screen
        with monkeypatch.context() as patched:
            patched.setattr(home, "call_after_refresh", lambda *_: True)
            await press(app, "p 2 1 2 ctrl+s")
        await sees(app, "Name your first opponent")


async def test_an_arena_team_plays_too(tmp_path):
    async with launched(tmp_path) as app:
        await press(app, "p 2 1 2 ctrl+s")
        await sees(app, "Name your first opponent")
        await press(app, "p g enter")
        assert app.screen.session.match.rules.game == "arena"
        assert app.screen.session.info.league.league == app.preferences.my_team.league
