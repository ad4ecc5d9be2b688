"""What format 2 wrote must open whole for ever. If this fails, write a migration: never change the frozen files."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pike_tui.games.arena.cards.library import CARDS
from pike_tui.services.cards import Library
from pike_tui.services.doctor import check_up
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.commands import Redo, Start, Undo, UseAppDice
from pike_tui.storage.cards import CardFile
from pike_tui.ui.games.pike.maps.kept import find_layout
from pike_tui.ui.keys.keys_file import read_keys
from pike_tui.web.sharing import Sharing
from tests.laptops import Laptop
from tests.sessions import play_line, send
from tests.storage.club import leaves, save_everything
from tests.ui.tracking import seated

FROZEN = Path(__file__).parents[2] / "saves" / "format-2"


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FROZEN, tmp_path / "frozen"))
    return Laptop(Path("data").resolve())


@pytest.fixture
def user_data(laptop):
    return laptop.user_data


@pytest.fixture
def on_the_board(laptop):
    (match,) = laptop.user_data.under_way(laptop.league.id)
    with closing(laptop.user_data.open_match(match.id)) as session:
        yield session


def test_every_file_is_sound(user_data):
    found = [(finding.kind, finding.fault, finding.concern) for finding in check_up(user_data)]
    assert found == [(kind, "", "") for kind in ["league"] * 2 + ["cards", "settings"] + ["match"] * 3]


def test_no_stored_value_is_dropped_by_reading_and_saving(user_data):
    save_everything(user_data)
    with CardFile(user_data.folder / "cards.json", CARDS).changing() as cards:
        cards[0].edited = False
    for frozen in FROZEN.glob("data/**/*.json"):
        before, after = (json.loads(path.read_bytes()) for path in (frozen, frozen.relative_to(FROZEN)))
        del before["about"]
        # An empty table may gain entries.
        assert {value for _, value in set(leaves(before)) - set(leaves(after))} <= {"{}"}, frozen.name


def test_the_merged_league_has_what_each_laptop_entered(laptop):
    table = [(row["team"], row["points"], row["player"], row["bot"]) for row in laptop.json("standings Club")]
    # A win is worth 4 here. The draw was typed on both laptops and counts once, and the Cats were docked 2.
    assert table == [
        ("Ants", 4, None, None),
        ("鉄人 & Åsa", 1, None, "rookie"),
        ("Bees", 0, "The Beekeeper", None),
        ("Cats", 1 - 2, None, None),
    ]
    fixtures = laptop.json("fixtures Club")
    assert [(row["due"], row["postponed"]) for row in fixtures[:2]] == [("2026-02-05", True), ("2026-01-08", False)]
    assert [(row["result"], row["note"]) for row in fixtures[4:]] == [("Ants won", None), ("Drawn", "In the rain")]
    assert laptop.league.season.play_offs == 2
    ace = laptop.json("pilots Club --careers")[1]
    # An appearance, a win, a knock-out and most valuable.
    assert (ace["pilot"], ace["dealt"], ace["experience"]) == ("Ants 2", 10, 1 + 1 + 2 + 2)
    (tracked,) = (result.id for result in laptop.league.results if result.tracked)
    assert "6+4 = 10" in laptop(f"report Club --match {tracked} --log")


def test_the_result_file_merges_once_and_an_older_copy_does_not_undo_it(laptop):
    for name in ("result.json", "exported-league.json", "result.json"):
        laptop(f"league import {name} --merge")
        assert laptop.points() == {"Ants": 4, "Bees": 4, "鉄人 & Åsa": 1, "Cats": -1}
    assert len(laptop.league.results) == 3


def test_the_exported_league_imports_to_the_same_league(laptop, on_the_board):
    elsewhere = Laptop(Path("elsewhere"))
    elsewhere("league import exported-league.json")
    assert msgspec.json.encode(elsewhere.league) == msgspec.json.encode(laptop.league)
    assert elsewhere.user_data.read_match(on_the_board.info.id).state == on_the_board.match.state


async def test_the_board_match_resumes_between_two_rolls_and_its_bot_plays_on(laptop, on_the_board):
    session, state = on_the_board, on_the_board.match.state
    assert (state.units["A2"].at, state.units["A2"].facing) == ((3, 6), "e")
    assert state.layout == find_layout(laptop.folder, "kitchen-table")
    assert (state.layout.wide, state.layout.deep, len(state.layout.pieces)) == (12, 8, 6)
    assert session.info.bots == {"B": "rookie"}
    async with seated(laptop.user_data, session) as seat:
        await seat.keys("6 4 enter")
        assert seat.hits("B1") == 40 - 10
    with closing(laptop.user_data.open_match(session.info.id)) as session:
        for command in (UseAppDice(True), Start(session.seats.finish)):
            send(session, command)
        bots = BotClient(session)
        while not any(e.action.verb == "fire" and e.action.words["unit"][0] == "B" for e in session.match.entries):
            assert bots.step()
        send(session, Undo())
        play_line(session, "set match winner=A")
    assert laptop.points()["Ants"] == 4 + 4


async def test_a_phones_link_still_opens_its_match(on_the_board):
    (frozen,) = FROZEN.glob("data/sharing/*.json")
    secrets = json.loads(frozen.read_bytes())["sharing"]["1"]["secrets"]
    await (sharing := Sharing(on_the_board)).start("127.0.0.1", 0)
    links = sharing.links
    await sharing.stop()
    assert {seat: link.rpartition("/")[2] for seat, link in links.items()} == secrets


def test_the_bout_keeps_its_upkeeps_its_animus_and_its_redo(user_data):
    with closing(user_data.open_match("bout")) as session:

        def shown(unit):
            return session.match.game.as_json(session.match.rules, session.match.state)["units"][unit]

        assert [shown(unit)["spells"] for unit in ("A1", "A2", "B2")] == [["Skin"], ["Edge"], ["Hide"]]
        send(session, Redo())
        assert shown("B1")["hits"] == 9
        # MAT 6 and 7 would hit DEF 12, but Hide adds 2.
        for line in ("turn", "upkeep A1", "attack A2 B2 melee pow=18 : 4 3", "attack A2 B2 melee pow=18 : 5 3  4 3  1"):
            play_line(session, line)
        # Each upkeep costs 1 of 6 focus. POW equals ARM, and Edge adds 2 to the roll of 7.
        assert (shown("A1")["pool"], shown("B2")["hits"]) == (6 - 2, 25 - (7 + 2))


def test_the_cards_keep_their_rules(user_data):
    cards = {card.name: card for card in Library(user_data.folder, CARDS).cards()}
    preen, splash, _ = cards["Heron1"].spells
    assert (preen.name, preen.cost, preen.duration, preen.text) == ("Preen", 2, "upkeep", "Target gains +3 ARM.")
    assert [(effect.what, effect.amount) for effect in preen.effects] == [("arm", 3)]
    assert (splash.pow, splash.offensive, cards["Log"].spells[0].animus) == (12, True, True)
    assert user_data.preferences.read().teams["arena"][0].cards == (cards["Heron1"], cards["Log"])


def test_the_settings_my_team_the_keys_and_the_house_rules(laptop, user_data):
    kept = user_data.preferences.read()
    assert (kept.theme, kept.paper, kept.quick_bot) == ("nord", "letter", "veteran")
    assert kept.app_dice and kept.quick_at_table and kept.real_dice_with_bots
    assert kept.site_folders == {laptop.league.id: "club-site"}
    assert kept.teams["pike"][0].pilots[4].name == "Moth 5"
    assert user_data.leagues.read(kept.my_team.league).personal
    mine = user_data.fresh_digest(kept.my_team)
    assert (mine.name, mine.members[0].name) == ("Owls", "Owl 1")
    assert read_keys(user_data.folder / "keys.toml")["tracker"]["undo"] == ["U"]
    assert "90 x 60" in laptop("map yard --ruleset house")
