"""Imports, upgrades, merges and bot play, killed at random moments."""

import json
import shlex
import shutil
from contextlib import chdir, closing
from functools import cache
from pathlib import Path
from random import Random

import pytest

from pike_tui.games.arena.cards.library import CARDS
from pike_tui.services.demo import demo
from pike_tui.services.doctor import check_up
from pike_tui.services.exchange.transfer import export_league
from pike_tui.storage.cards import CardFile
from tests import laptops
from tests.laptops import Laptop
from tests.leagues import STYLES
from tests.sessions import play_line
from tests.storage.club import club, kick_off, save_everything
from tests.storage.kills.killing import assert_sound, kill, seeds, touches

TESTS = Path(__file__).parents[2]
FORMAT_1 = TESTS.parent / "saves" / "format-1" / "data"


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """`prepare` fills a data folder and gives commands, once. They run to their end in one copy of that folder.

    This kills them in another copy, and gives that, the folder before, the folder at their end, and the commands.
    """

    @cache
    def prepared(prepare):
        folder = tmp_path_factory.mktemp(prepare.__name__)
        with chdir(folder):
            lines = prepare(before := Laptop(folder / "laptop-0"), folder)
        before.folder.mkdir(exist_ok=True)
        after = Laptop(shutil.copytree(before.folder, folder / "after"))
        return before, after, lines, touches(after.folder, lines, Random())

    def kill_once(prepare, seed, folder):
        before, after, lines, most = prepared(prepare)
        found = Laptop(shutil.copytree(before.folder, folder / "data"))
        kill(found.folder, lines, most, Random(seed))
        assert_sound(found.user_data)
        return found, before, after, lines

    return kill_once


def run_again(laptop, lines):
    for words in lines:
        laptop(shlex.join(map(str, words)))


def roster_import(laptop, folder):
    club(laptop.user_data, drawn=False)
    rows = [f"Team {team},Pilot {team}.{n},{style}" for team in range(8) for n, style in enumerate(STYLES)]
    (folder / "teams.csv").write_text("\n".join(["team,pilot,style", *rows]))
    return [["team", "import", "tuesday", folder / "teams.csv"]]


def league_import(laptop, folder):
    with demo() as (sample, league):
        export_league(sample.leagues, league.id, folder / "league.json")
    return [["league", "import", folder / "league.json"]]


def card_import(laptop, folder):
    return [["cards", "import", TESTS / "examples" / "invented.whac"]]


def script_import(laptop, folder):
    club(laptop.user_data)
    (folder / "match.pike").write_text('ruleset pike\nscenario skirmish\nside A "Ants"\nside B "Bees"\nconcede B')
    return [["play", folder / "match.pike", "--league", "tuesday"]]


def held(laptop):
    """How many teams, results with their journals, matches to resume and cards it has."""
    user_data = laptop.user_data
    leagues = [entry.league for entry in user_data.leagues.listed()]
    journals = [user_data.read_match(result.id) for league in leagues for result in league.results if result.tracked]
    cards = CardFile(laptop.folder / "cards.json", CARDS).read()
    unfinished = [saved for saved in user_data.saved_matches(unfinished=True) if not saved.finished]
    return sum(len(league.teams) for league in leagues), len(journals), len(unfinished), len(cards)


@seeds(0.15, usually=4)
def test_an_import_is_all_or_nothing_and_can_be_repeated(killed, seed, tmp_path, record_property):
    kind = (league_import, roster_import, script_import, card_import)[seed % 4]
    found, before, after, lines = killed(kind, seed, tmp_path)
    nothing, everything, left = held(before), held(after), held(found)
    assert nothing != everything and left in (nothing, everything)
    if left == nothing:
        run_again(found, lines)
    assert held(found) == everything
    record_property("killed", f"import: {'all' if left == everything else 'nothing'}")


def upgrade(laptop, folder):
    shutil.copytree(FORMAT_1, laptop.folder)
    return [save_everything]


@seeds(0.2)
def test_an_upgrade_leaves_each_file_old_or_new_and_never_loses_the_old(killed, seed, tmp_path, record_property):
    found, _, after, _ = killed(upgrade, seed, tmp_path)
    names = [path.relative_to(FORMAT_1) for path in FORMAT_1.rglob("*.json")]
    upgraded = [name for name in names if (found.folder / name).read_bytes() != (FORMAT_1 / name).read_bytes()]

    def assert_upgraded(names):
        for name in names:
            path = found.folder / name
            assert json.loads(path.read_bytes()) == json.loads((after.folder / name).read_bytes())
            originals = path.parent.glob(f"format-1/{path.stem}*")
            assert [kept.read_bytes() for kept in originals] == [(FORMAT_1 / name).read_bytes()]

    assert_upgraded(upgraded)
    save_everything(found.user_data)
    assert_upgraded(names)
    record_property("killed", f"upgrade: {len(upgraded)} files of {len(names)}")


def merge(laptop, folder):
    """A result file, and a whole copy with a typed result, a tracked one, and a match that has gone further."""
    organiser, first, second = laptops.club(folder, 2)
    organiser("result Club Cats Eels --draw")
    first.track("Ants", "Bees")
    first.send("result.json")
    with closing(kick_off(second.user_data, "Ants", "Foxes", second.league.id)) as session:
        play_line(session, "set A1 hits=9")
        organiser.take_copy(second)
        play_line(session, "set A1 hits=8")
    second.track("Cats", "Dogs")
    second("result Club Eels Foxes --winner Eels")
    second("league export Club -o copy.json")
    return [["league", "import", folder / "result.json", folder / "copy.json", "--merge"]]


def league_of(laptop):
    return json.loads(laptop.league_file.read_bytes())


def journals(laptop):
    return {key: laptop.user_data.read_match(key).state for key in laptop.user_data.matches.ids()}


@seeds(0.2)
def test_a_merge_is_all_or_nothing_and_can_be_repeated(killed, seed, tmp_path, record_property):
    found, before, after, lines = killed(merge, seed, tmp_path)
    merged = league_of(found) != league_of(before)
    if merged:
        assert (league_of(found), journals(found)) == (league_of(after), journals(after))
    assert held(found)[2] == 1
    run_again(found, lines)
    assert found.points() == {"Ants": 3, "Cats": 1 + 3, "Eels": 1 + 3}
    assert (league_of(found), journals(found)) == (league_of(after), journals(after))
    assert [saved.sides for saved in found.user_data.saved_matches(unfinished=True)] == ["Ants v Foxes"]
    assert all(finding.sound and not finding.concern for finding in check_up(found.user_data))
    record_property("killed", f"merge: {'all' if merged else 'nothing'}")


def bot_play(laptop, folder):
    (folder / "small.toml").write_text('extends = "pike"\n[team]\npilots = 1')
    for line in ("league new Club --ruleset small.toml", "team rivals Club 3 --seed 1", "league schedule Club"):
        laptop(line)
    with laptop.user_data.leagues.change(laptop.league.id) as league:
        for rival in league.teams.values():
            rival.bot = "rookie"
    return [["league", "play-bots", "Club", "--seed", 1]]


@seeds(0.05, usually=1)
def test_bots_fixtures_are_each_played_once(killed, seed, tmp_path, record_property):
    found, _, after, lines = killed(bot_play, seed, tmp_path)
    recorded = held(found)[1]
    run_again(found, lines)
    assert held(found)[1] == len(journals(found)) == 3
    assert found.json("standings Club") == after.json("standings Club")
    record_property("killed", f"bots' fixtures: {recorded} of 3 recorded")
