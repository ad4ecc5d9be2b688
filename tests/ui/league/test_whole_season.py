from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.competition.standings import standings
from pike_tui.ui.league.home.screen import LeagueHome
from tests.ui.league.test_league_home import choose, drawn, opened, saved, shown

GRID = ["down"] * 4
FATE = ["right"] * 3


async def test_a_season_from_the_first_result_to_the_next_season(tmp_path):
    league = drawn("Ants", "Bees", "Cats")
    first = open_fixtures(league)[0]
    hurt, other = first.teams
    name = league.teams[hurt].name
    async with opened(tmp_path, league) as (app, pilot):
        await choose(pilot, "s", "House rules")
        await pilot.press("2", "enter", "escape", "s", "escape")

        # From paper: the winners' first pilot is killed, and their second is injured.
        await pilot.press("r", "1", *GRID, *FATE, "k", "down", "o", "ctrl+s")
        await pilot.press("4", "a", "enter")
        assert (standings(saved(app))[0].team, standings(saved(app))[0].points) == (hurt, 2)

        while hurt not in app.screen.meeting.teams or len(app.screen.meeting.teams) == 1:
            await pilot.press("down")
        (third,) = set(app.screen.meeting.teams) - {hurt}
        await pilot.press("p")
        await pilot.press("enter")
        session = app.screen.session
        ours, theirs = sorted("AB", key=lambda side: session.info.league.teams[side] != hurt)
        rookie, stand_in = (session.match.state.units[f"{ours}{seat}"] for seat in (1, 2))
        assert rookie.name != f"{name} 1"
        assert stand_in.name.startswith("Sub for ")
        await pilot.press("X", theirs.lower(), "y")
        await pilot.press("enter")
        await pilot.press("a", "enter")
        assert isinstance(app.screen, LeagueHome)

        await choose(pilot, "m", f"Forfeit by {league.teams[third].name}")
        assert [(row.team, row.points) for row in standings(saved(app))] == [(hurt, 4), (other, 2), (third, 0)]

        # It turns out that the third pilot, who has played since, was killed too.
        await pilot.press("end", "c", *GRID, "down", "down", *FATE, "k", "ctrl+s")
        assert f"{name} 3 played after dying" in shown(app)
        await pilot.press("enter", "a", "enter")
        assert "1 warning" in shown(app)
        await pilot.press("w", "a")
        assert "1 warning" not in shown(app)

        await pilot.press("o", "1", "r", "2", "enter")
        assert champion(saved(app), saved(app).season) == other
        await pilot.press("e", "y", "h", "4")
        assert saved(app).season.number == 2
        assert f"Champions: {league.teams[other].name}" in shown(app)
        await pilot.press("5")
        assert f"{name} 1" in shown(app)


async def test_the_highlight_passes_over_a_bye_still_to_come(tmp_path):
    async with opened(tmp_path, drawn("Ants", "Bees", "Cats")) as (app, pilot):
        await pilot.press("down")
        assert (app.screen.meeting.fixture.round, len(app.screen.meeting.teams)) == (2, 2)
