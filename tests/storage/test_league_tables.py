import json
import os
from datetime import date
from unittest.mock import patch

import msgspec
import pytest
from msgspec.structs import replace
from tinydb import Query, TinyDB, where

from pike_tui.games.campaign import Supply, Wear
from pike_tui.league.model import Adjustment, FinalStanding
from pike_tui.storage import files
from pike_tui.storage.backups import backups_of
from pike_tui.storage.files import Replaced, Unreadable
from pike_tui.storage.leagues import stored_id
from tests.leagues import new_league, pilot, play, team
from tests.storage.club import club


@pytest.fixture
def path(user_data):
    club(user_data)
    with user_data.leagues.change("tuesday") as league:
        play(league, "Ants", "Bees", "Ants")
    return user_data.leagues.store.path("tuesday")


def stock(path):
    return TinyDB(path, encoding="utf-8")


def test_stock_tinydb_can_query_each_table(path):
    with stock(path) as db:
        ants = db.table("teams").get(where("name") == "Ants")["id"]
        woos = db.table("pilots").search((where("team") == ants) & (where("kind") == "woo"))
        assert [found["name"] for found in woos] == ["Ants 2", "Ants 3"]
        # Four teams meet once: three rounds of two.
        assert db.table("fixtures").count(where("season") == 1) == 6
        assert db.table("fixtures").count((where("home") == ants) | (where("away") == ants)) == 3
        (won,) = db.table("results").search(Query().fragment({"winner": ants, "void": False, "kind": "match"}))
        assert db.table("fixtures").contains(where("id") == won["fixture"])
        assert db.table("results").count(Query().parts.any(where("team") == ants)) == 1
        assert db.table("rulebooks").get(Query().rules.game == "pike")["number"] == 0
        assert len(db.table("machines")) == 4 * 5


def test_machines_follow_the_results_at_each_save(user_data, path):
    with user_data.leagues.change("tuesday") as league:
        league.rulebooks[0] = replace(league.rules, season=replace(league.rules.season, between_matches="attrition"))
        seat = league.results[0].part(team(league, "Bees")).line_up[1]
        seat.wear = Wear(20, 35, (Supply("autopistol", 0, 2), Supply("autopistol", 1, 2)))
    with stock(path) as db:
        (worn,) = db.table("machines").search(where("structure") == 20)
    assert (worn["pilot"], worn["seat"]) == (pilot(league, "Bees 2"), 1)
    assert [gun["ammunition"] for gun in worn["guns"]] == [0, 1]
    with user_data.leagues.change("tuesday") as league:
        league.results[0].void = True
    with stock(path) as db:
        assert all(machine["structure"] == machine["max_structure"] for machine in db.table("machines"))


def test_a_league_reads_back_as_it_was_written(user_data, path):
    league = user_data.leagues.read("tuesday")
    ants = team(league, "Ants")
    league.season.round_dates = {2: date(2026, 3, 1)}
    league.season.fixtures[0].due = date(2026, 3, 8)
    league.season.adjustments = [Adjustment(team=ants, points=-2, reason="Late")]
    league.season.final = FinalStanding(
        by_name=[ants], win=3, draw=1, withdrawn=[ants], deleted=[ants], awards={"Ace": {"kit": 2}}, results="abc"
    )
    league.lineage.aliases["old"] = ants
    user_data.leagues.store.write(league)
    assert msgspec.json.encode(user_data.leagues.read("tuesday")) == msgspec.json.encode(league)


def test_records_keep_their_order_when_a_program_sorts_their_ids_as_text(user_data, path):
    before, top = user_data.leagues.read("tuesday"), json.loads(path.read_bytes())
    path.write_text(json.dumps(top | {"pilots": dict(sorted(top["pilots"].items()))}))
    after = user_data.leagues.read("tuesday")
    assert [list(one.pilots) for one in after.teams.values()] == [list(one.pilots) for one in before.teams.values()]


def test_every_table_goes_in_one_write(user_data, path):
    league = user_data.leagues.read("tuesday")
    with patch.object(files, "write_whole") as write:
        user_data.leagues.store.write(league)
    (call,) = write.call_args_list
    assert json.loads(call.args[1]) == json.loads(path.read_bytes())


def test_an_edit_made_with_stock_tinydb_is_read(user_data, path):
    with stock(path) as db:
        db.table("teams").update({"player": "Kit"}, where("name") == "Ants")
    league = user_data.leagues.read("tuesday")
    assert league.teams[team(league, "Ants")].player == "Kit"


EDITS = {
    "no table of results": lambda db: db.drop_table("results"),
    "pilots belongs to no team": lambda db: db.table("teams").remove(doc_ids=[1]),
    "fixtures belongs to no season": lambda db: db.table("fixtures").update({"season": [1]}),
    "teams is in it twice": lambda db: db.table("teams").insert(dict(db.table("teams").get(doc_id=1))),
    "not numbered from 0": lambda db: db.table("rulebooks").update({"number": 1}),
    "lineage must have one": lambda db: db.table("lineage").truncate(),
}


@pytest.mark.parametrize("cause", EDITS)
def test_tables_that_do_not_fit_together_are_named_and_never_written_over(user_data, path, cause):
    league = user_data.leagues.read("tuesday")
    with stock(path) as db:
        EDITS[cause](db)
    edited = path.read_bytes()
    with pytest.raises(Unreadable, match=cause):
        user_data.leagues.store.save(league)
    assert path.read_bytes() == edited
    assert edited not in [backup.read_bytes() for backup, _ in backups_of(path)]


def test_a_league_that_a_sync_replaces_during_a_change_is_kept(user_data, path):
    theirs = path.read_bytes().replace(b"Tuesday Club", b"Their Club")
    with pytest.raises(Replaced), user_data.leagues.change("tuesday") as league:
        league.name = "My Club"
        path.write_bytes(theirs)
        # Reading it again does not make the stale league safe to save.
        user_data.leagues.listed()
    assert path.read_bytes() == theirs
    user_data.leagues.rename("tuesday", "Our Club")
    assert user_data.leagues.read("tuesday").name == "Our Club"


def test_so_is_one_replaced_while_the_new_file_is_going_to_disk(user_data, path):
    theirs = path.read_bytes().replace(b"Tuesday Club", b"Their Club")
    with patch.object(os, "fsync", lambda _: path.write_bytes(theirs)), pytest.raises(Replaced):
        user_data.leagues.store.write(new_league("Owls"))
    assert path.read_bytes() == theirs
    assert not list(path.parent.glob(".*.tmp"))


def test_a_copy_of_the_file_still_has_the_id_of_its_league(path):
    copy = path.with_stem("tuesday (conflicted copy)")
    copy.write_bytes(path.read_bytes())
    assert stored_id(copy) == "tuesday"
