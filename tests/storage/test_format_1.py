"""What format 1 wrote must open whole for ever. If this fails, write a migration: never change the frozen files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from pike_tui import api
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.text import as_text
from pike_tui.services.cards import Library
from pike_tui.services.doctor import check_up
from pike_tui.services.exchange.transfer import import_league
from pike_tui.services.user_data import UserData
from pike_tui.storage.bundle_file import write_bundle
from pike_tui.storage.bundles import gather
from pike_tui.storage.files import Database, NotSaved
from pike_tui.storage.shapes.tables import from_tables
from tests.leagues import pilot
from tests.storage.club import leaves, save_everything
from tests.ui.tracking import seated

FROZEN = Path(__file__).parents[2] / "saves" / "format-1"


@pytest.fixture
def user_data(tmp_path):
    return UserData(shutil.copytree(FROZEN / "data", tmp_path / "data"))


def under_way(user_data, league):
    (match,) = user_data.under_way(league)
    return user_data.open_match(match.id)


def test_every_file_is_sound(user_data):
    found = [(finding.kind, finding.fault) for finding in check_up(user_data)]
    assert found == [(kind, "") for kind in ["league"] * 2 + ["cards", "settings"] + ["match"] * 5]
    assert user_data.preferences.read().teams["pike"][0].pilots[4].name == "Owl 5"
    assert user_data.preferences.read().teams["arena"][0].cards[1].name == "Old Clapper"
    assert [f.contents.holds for f in check_up(user_data) if f.kind == "settings"] == ["2 one-off teams"]
    assert Library(user_data.folder, CARDS).cards()[0].name == "Home-made Clapper"


def test_no_stored_value_is_dropped_by_reading_and_saving(user_data):
    for league in user_data.leagues.store.ids():
        user_data.leagues.store.write(user_data.leagues.read(league))
    for match in user_data.matches.ids():
        session = user_data.open_match(match)
        assert session.match.spell("{A}") in as_text(summary(session.match))
        session.save()
        session.close()
    for frozen in FROZEN.glob("data/*/*.json"):
        before, after = (
            json.loads(p.read_bytes()) for p in (frozen, user_data.folder / frozen.parent.name / frozen.name)
        )
        del before["about"]
        if "league" in before:
            tables = Database(user_data.leagues.store.path(frozen.stem)).read()
            after = {"league": {"1": from_tables(tables)}}
        assert not set(leaves(before)) - set(leaves(after)), frozen.name


def test_the_pike_league_keeps_its_house_rule_careers_and_damage(user_data):
    table = [(row["team"], row["points"]) for row in api.standings("Tuesday Club", data_dir=user_data.folder)]
    # A win is worth 4 here. Ants won a match and a forfeit, and the middle two drew.
    assert table == [("Ants", 8), ("Dogs", 1), ("鉄人 & Åsa", 1), ("Bees", 0)]
    league = user_data.leagues.read("tuesday")
    careers = {
        name: LeagueState(league).careers[pilot(league, name)] for name in ("Ants 2", "Bees 2", "Bees 3", "Rookie")
    }
    assert [career.status for career in careers.values()] == ["fit", "injured", "dead", "fit"]
    # An appearance, a win and most valuable.
    assert careers["Ants 2"].experience == 1 + 1 + 2


async def test_the_pike_match_resumes_between_two_rolls_with_its_redo(user_data):
    session = under_way(user_data, "tuesday")
    assert session.match.to_redo.label.startswith("Referee")
    async with seated(user_data, session) as seat:
        assert "Sub for Bees 2 fires 2 x autopistol" in seat.text
        await seat.keys("6 4 enter")
        assert (seat.hits("B2"), seat.hits("B5")) == (35 - 10, 45 - 6)
        await seat.type(":concede A")
        await seat.keys("enter")
    assert api.standings("Tuesday Club", data_dir=user_data.folder)[1]["points"] == 1 + 4


async def test_the_arena_league_and_its_bout(user_data):
    top = api.standings("Pit", data_dir=user_data.folder)[0]
    assert (top["team"], top["points"], top["achievements"]) == ("Ants", 3, "First Blood")
    async with seated(user_data, under_way(user_data, "pit")) as seat:
        # POW 20 and 2d6 of 5, against ARM 18 and 28 boxes.
        assert seat.hits("B2") == 28 - (20 + 5 - 18)
        await seat.keys("6 5 enter 4 4 enter")
        assert seat.hits("B1") == 15 - (10 + 8 - 14)


def test_an_amendment_under_way_is_still_under_way(user_data):
    session = user_data.open_match("one-off-bout")
    assert session.view().amending


def test_the_exported_league_imports_to_the_same_league(user_data, tmp_path):
    elsewhere = UserData(tmp_path / "elsewhere")
    imported = import_league(elsewhere.leagues, FROZEN / "exported-league.json").league
    assert msgspec.json.encode(imported) == msgspec.json.encode(user_data.leagues.read("tuesday"))
    assert under_way(elsewhere, imported.id).match.state == under_way(user_data, "tuesday").match.state


def saved_files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json")}


def test_reading_changes_nothing(user_data, tmp_path):
    check_up(user_data)
    user_data.saved_matches()
    api.standings("Pit", data_dir=user_data.folder)
    write_bundle(gather(user_data.leagues.read("tuesday"), user_data.matches)[0], tmp_path / "export.json")
    assert saved_files(FROZEN / "data").items() <= saved_files(user_data.folder).items()
    assert not list(user_data.folder.rglob("format-1"))


def test_every_kind_of_file_is_kept_as_it_was_however_many_saves_follow(user_data):
    for card_edited in (True, False, True, False):
        save_everything(user_data, card_edited)
    for name, original in saved_files(FROZEN / "data").items():
        path = user_data.folder / name
        assert json.loads(path.read_bytes())["about"] == {"1": {"format": 2}}
        assert [kept.read_bytes() for kept in path.parent.glob(f"format-1/{path.stem}*")] == [original]


def test_a_second_original_does_not_replace_the_first(user_data):
    path = user_data.leagues.store.path("pit")
    originals = {path.read_bytes(), path.read_bytes().replace(b'"Pit"', b'"Old Pit"')}
    for original in [*originals, *originals]:
        path.write_bytes(original)
        user_data.leagues.rename("pit", "New Pit")
    assert sorted(kept.read_bytes() for kept in path.parent.glob("format-1/*")) == sorted(originals)


def test_a_file_whose_original_cannot_be_kept_is_not_written_over(user_data):
    path = user_data.leagues.store.path("pit")
    (path.parent / "format-1").write_text("in the way")
    with pytest.raises(NotSaved):
        user_data.leagues.rename("pit", "New Pit")
    assert path.read_bytes() == (FROZEN / "data/leagues/pit.json").read_bytes()


def test_two_copies_migrated_apart_are_the_same(user_data, tmp_path):
    other = UserData(shutil.copytree(FROZEN / "data", tmp_path / "other"))
    for league in ("pit", "tuesday"):
        stores = [copy.leagues.store for copy in (user_data, other)]
        for store in stores:
            store.save(store.read(league))
        assert stores[0].path(league).read_bytes() == stores[1].path(league).read_bytes()
