import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force
from pike_tui.games.catalogue import load_rules
from pike_tui.services.cards import Library
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.front_end import screens_of
from tests.ui.bursts import burst

WHAC = Path(__file__).parents[2] / "examples/invented.whac"


def warning(app):
    return str(app.screen.query_one("#warning").content)


def names(app):
    return [card.name for card in Library(app.user_data.folder, CARDS).cards()]


async def test_a_quick_bout_takes_two_keys(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("a", "enter")
        units = app.screen.session.match.state.units
        assert list(units) == ["A1", "A2", "B1", "B2"]
        assert units["A1"].card.faction != units["B1"].card.faction


async def test_teams_are_built_from_the_library(tmp_path):
    app = PikeApp(UserData(tmp_path))
    Library(app.user_data.folder, CARDS).import_file(WHAC)
    async with app.run_test() as pilot:
        await pilot.press("w", "enter", "Z", "enter", "s", "enter", "enter")
        await pilot.press("enter", "z", "ctrl+s")
        assert "already called" in warning(app)
        await pilot.press("y", "enter", "enter", "down", "enter", "enter")
        units = app.screen.session.match.state.units.values()
        assert [(unit.id, unit.name) for unit in units] == [
            ("A1", "Solder"),
            ("A2", "Åsa & [/red] 鉄人"),
            ("B1", "Heron"),
        ]


async def test_a_warjack_is_typed_in_and_a_wrong_figure_is_pointed_out(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("c", "n", "Z", "enter", "right", "right")
        await burst(
            app, "enter", "enter", "enter", "q", "enter", *"12", *["enter"] * 7, "L", *["enter"] * 2, "5", "enter"
        )
        await burst(app, *"xl.x", "enter")
        await pilot.press("enter")
        await burst(app, *"Maul", "tab", "tab", *"17", "tab", "l")
        await pilot.press("enter", "ctrl+s")
        assert "SPD must be a whole number" in warning(app)
        assert app.focused.value == "q"
        await pilot.press("4", "ctrl+s")
        card = Library(app.user_data.folder, CARDS).cards()[0]
        assert (card.name, card.kind, card.spd, card.strength, card.fists) == ("Z", "warjack", 4, 12, ("L",))
        assert (card.grid, card.weapons) == ("5-xL.x" + "." * 32, (Weapon("Maul", "melee", 17, "L"),))


async def test_import_search_copy_and_delete(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("c", "i")
        app.screen.query_one("Input").value = str(WHAC)
        await pilot.press("enter")
        assert "Tadpoles" in str(app.screen.query_one("Static").content)
        assert re.match(r"\d+ warcasters?, \d+ warlocks?, ", str(app.screen.query_one("Static").content))
        await pilot.press("enter", "/", *"new", "enter", "c", "ctrl+s")
        original, copy = (card for card in Library(app.user_data.folder, CARDS).cards() if "Newt" in card.name)
        assert copy == replace(original, name="Newt (2)")
        await pilot.press("d", "enter")
        assert "Newt (2)" in names(app)
        await pilot.press("y")
        assert "Newt (2)" not in names(app)


async def test_a_league_bout_keeps_its_teams_and_warns_of_the_cap(tmp_path):
    rules, screens, ready = load_rules("arena"), screens_of("arena"), []
    rules = replace(rules, bout=replace(rules.bout, warn_over_cap=True, points_cap=100))
    home = screens.generate_team(rules, [])
    away = screens.generate_team(rules, [home])
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await app.push_screen(screens.match_setup(rules, [home, away], ""), ready.append)
        await pilot.press("n", "1")
        assert "over the cap of 100" in warning(app)
        await pilot.press("enter")
        assert [side.name for side in ready[0].start.sides.values()] == [home.name, away.name]
        assert ready[0].sides == {"A": 0, "B": 1}


async def test_enter_does_not_accept_a_weapon_before_its_pow(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("c", "n", "Z", "up", "enter", "M", "enter", "enter", "9", "enter")
        await pilot.press("shift+tab", "8", "ctrl+s")
        assert Library(app.user_data.folder, CARDS).cards()[0].weapons == (Weapon("M", "melee", 9),)


async def test_a_team_built_for_a_bout_is_remembered_and_can_be_forgotten(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("w", "enter", "Z", "enter", "a", "enter", "enter")
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("w", "1", "1", "Y", "ctrl+s", "2", "2", "enter")
        state = app.screen.session.match.state
        assert [side.name for side in state.sides.values()] == ["Y", "Z"]
        assert state.units["B1"].name == "Aunt Sedge"
        assert state.sides["A"].marker != state.sides["B"].marker
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("w", "1", "4", "1")
        assert [force.name for force in app.user_data.preferences.read().teams["arena"]] == ["Z"]


def test_a_damaged_remembered_team_is_reported(tmp_path):
    preferences = UserData(tmp_path).preferences
    jack = next(card for card in SAMPLES if card.grid)
    preferences.update(lambda kept: kept.keep_team("arena", Force("Z", (SAMPLES[0], replace(jack, grid="?")))))
    with pytest.raises(PikeError, match="damaged"):
        preferences.read()
