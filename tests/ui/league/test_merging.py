import shutil

import pytest
from textual.events import Paste

from pike_tui.ui.app import PikeApp
from tests.laptops import club
from tests.ui.league.test_import_export import enter
from tests.ui.league.test_league_home import choose, shown


@pytest.fixture
def laptops(tmp_path, monkeypatch):
    """Ann has three results in `sent`. The organiser has two of those fixtures, each with the other winner."""
    monkeypatch.chdir(tmp_path)
    organiser, ann = club(tmp_path)
    (tmp_path / "sent").mkdir()
    for winner, loser in (("Ants", "Bees"), ("Cats", "Dogs"), ("Eels", "Foxes")):
        ann(f"result Club {winner} {loser} --winner {winner}")
        ann.send(f"'sent/{winner} won.json'")
    organiser("result Club Ants Bees --winner Bees")
    organiser("result Club Cats Dogs --winner Dogs")
    return organiser, ann


async def test_a_folder_of_results_is_previewed_and_each_disagreement_chosen(laptops):
    organiser, _ = laptops
    app, before = PikeApp(organiser.user_data, league=organiser.league), organiser.files()
    async with app.run_test() as pilot:
        await pilot.press("M", "s", "down", "space", "enter")
        assert all(words in shown(app) for words in ("3 files", "2 to choose", "Theirs, Ants won.json", "Eels"))
        await pilot.press("y", "t", "y")
        assert organiser.files() == before
        await pilot.press("m", "y")
        assert sorted(organiser.points()) == ["Ants", "Dogs", "Eels"]


@pytest.mark.parametrize(
    "pasted", ["'sent/Ants won.json' 'sent/Eels won.json'", "sent/Ants won.json\nsent/Eels won.json"]
)
async def test_several_paths_can_be_pasted(laptops, pasted):
    organiser, _ = laptops
    app = PikeApp(organiser.user_data)
    async with app.run_test() as pilot:
        await pilot.press("l", "i")
        app.post_message(Paste(pasted))
        await pilot.pause()
        await pilot.press("enter", "t", "y")
        assert sorted(organiser.points()) == ["Ants", "Dogs", "Eels"]


async def test_a_league_that_is_here_is_offered_for_merging_first(laptops):
    organiser, ann = laptops
    ann("league export Club -o ann.json")
    app = PikeApp(organiser.user_data)
    async with app.run_test() as pilot:
        await pilot.press("l", "i")
        await enter(pilot, "ann.json")
        await pilot.press("enter", "T", "y")
        assert organiser.points() == ann.points()


async def test_a_conflicted_copy_is_merged_or_kept_apart(laptops):
    organiser, ann = laptops
    for name in ("one", "two"):
        shutil.copy(ann.league_file, organiser.league_file.with_stem(name))
    app = PikeApp(organiser.user_data)
    async with app.run_test() as pilot:
        await pilot.press("l")
        assert "2 copies to merge" in shown(app)
        await pilot.press("m", "k", "enter", "escape", "enter")
        assert "1 copy to merge" in shown(app)
        await pilot.press("C", "M", "y")
        assert "to merge" not in shown(app)
        assert sorted(organiser.points()) == ["Bees", "Dogs", "Eels"]
        assert organiser.user_data.leagues.find("Club copy").results == ann.league.results


async def test_a_tracked_result_is_replayed_from_its_menu(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, ann = club(tmp_path)
    ann.track("Ants", "Bees")
    app = PikeApp(ann.user_data, league=ann.league)
    async with app.run_test() as pilot:
        await pilot.press("end")
        await choose(pilot, "m", "Replay the match")
        await pilot.press("end")
        assert "Victory for" in shown(app)


async def test_a_result_is_sent_from_the_summary_the_after_match_steps_and_its_menu(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    organiser, ann = club(tmp_path)
    ann.track("Ants", "Bees")
    app = PikeApp(ann.user_data, league=ann.league)
    async with app.run_test() as pilot:
        await pilot.press("end")
        await choose(pilot, "m", "Send this result")
        await enter(pilot, "menu.json")
        await choose(pilot, "m", "View the match")
        await pilot.press("S")
        assert "send result" in shown(app)
        await pilot.press("s")
        await enter(pilot, "summary.json")
        await pilot.press("enter", "a")
        assert "send this result" in shown(app)
        await pilot.press("x")
        await enter(pilot, "after.json")
    organiser("league import menu.json summary.json after.json --merge")
    assert organiser.league.results == ann.league.results
    assert all(part.settled for part in organiser.league.results[0].parts)
    assert organiser.user_data.matches.ids() == ann.user_data.matches.ids()
