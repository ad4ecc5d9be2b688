from textual.containers import VerticalScroll

from pike_tui.games.catalogue import load_rules
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.home.reference import Reference
from pike_tui.ui.widgets.document import DocumentView


def in_view(app):
    top = int(app.screen.query_one(VerticalScroll).scroll_y)
    return app.screen.query_one(DocumentView).render().plain.splitlines()[top:]


async def test_moving_between_topics_and_searching(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await app.push_screen(Reference(load_rules("pike")))
        await pilot.pause()
        await pilot.press("tab")
        assert in_view(app)[0].startswith("Tests")
        await pilot.press("enter", "5")
        await pilot.pause()
        assert in_view(app)[0].startswith("Movement")
        await pilot.press(*"wall")
        assert in_view(app)[0].startswith("Walls and gangways")
        await pilot.press(*"[/]")
        assert in_view(app)[0] == 'No rule mentions "wall[/]". Try fewer words.'
        await pilot.press("enter", "tab", "escape")
        assert not isinstance(app.screen, Reference)


async def test_the_cost_of_a_move_is_set_against_the_allowance(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await app.push_screen(Reference(load_rules("pike")))
        await pilot.press("f2", "left", "down", "down", "down", "9", "down", "3", "down", *"50", "down", "1")
        shown = app.screen.query_one("#sum")
        assert shown.content.plain.splitlines() == [
            "open ground 9 + rubble 6 + turning 2 + ramps 2 = 19 cm",
            "It may spend 15 cm: 4 cm too far",
        ]
        await pilot.press("down", "down", "left")
        assert shown.content.plain.endswith("It may spend 30 cm: 11 cm left")
        await pilot.press("down", "x")
        assert shown.content.plain.startswith("Move must be a whole number")
