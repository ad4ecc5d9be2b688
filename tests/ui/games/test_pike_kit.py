"""The kit in the app's print dialogs. tests/cli/test_kit.py measures its pages."""

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.league.competition.schedule import draw
from pike_tui.reports.document import Cutouts, Feature, Map
from pike_tui.services.printing import output
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.pike.kit.printouts import map_kit
from pike_tui.ui.games.pike.kit.sheets import packed
from pike_tui.ui.games.pike.kit.terrain import draw_piece
from pike_tui.ui.games.pike.reports.map import map_of
from tests.leagues import new_league
from tests.ui.games.test_pike_setup import RULES, setting_up


def kit_on_offer(app):
    return next(one for one in app.screen._printouts if one.title.startswith("Print-and-play kit")).build()


def lettering(kit):
    return {label.text for block in kit.blocks if isinstance(block, Cutouts) for label in block.drawing.labels}


async def test_the_map_screen_offers_the_kit_of_its_map_and_teams(tmp_path):
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("m", "s", "7", "enter", "p")
        kit = kit_on_offer(pilot.app)
        await pilot.press("escape", "enter", "enter")
    plan = next(block for block in kit.blocks if isinstance(block, Map))
    assert plan.features == map_of(chosen[0].setup.layout, numbered=True).features
    assert {member.name for team in chosen[0].setup.teams for member in team.pilots} <= lettering(kit)


async def test_a_fixtures_kit_has_its_pilots(tmp_path):
    league, user_data = new_league("[/red] 鉄人", "AC/DC"), UserData(tmp_path)
    draw(league, 1)
    user_data.leagues.store.write(league)
    async with PikeApp(user_data, league=league).run_test() as pilot:
        await pilot.press("P")
        kit = kit_on_offer(pilot.app)
    assert {f"{team} {n}" for team in ("[/red] 鉄人", "AC/DC") for n in range(1, 6)} <= lettering(kit)


def test_a_kit_is_written_only_as_a_pdf(tmp_path):
    kit = map_kit(RULES, "im-invincible", lay_out(RULES, "im-invincible", 1)).build()
    with pytest.raises(PikeError, match="only a PDF"):
        output.write(kit, tmp_path / "kit.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("wide", "deep", "count", "joins"), [(5, 3, 1, 0), (1, 12, 3, 2), (9, 10, 6, 7)])
def test_a_piece_of_any_size_comes_in_parts_that_fit_and_pair_up(wide, deep, count, joins):
    parts = draw_piece(RULES, Feature("roof", 0, 0, wide, deep, "1"))
    assert len(parts) == count >= len(packed([parts], ""))
    assert sum(part.width * part.height for part in parts) == wide * deep * 50 * 50
    marks = [label.text for part in parts for label in part.labels if label.text.startswith("join")]
    assert [marks.count(mark) for mark in set(marks)] == [2] * joins
