import shutil
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from pike_tui.common.shells import shell_word
from pike_tui.league.competition.play_offs import start_play_offs
from pike_tui.league.seasons import change_rules
from tests.laptops import TEAMS, Laptop, club

FORMAT_1 = Path(__file__).parents[2] / "saves/format-1"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_season_on_three_laptops_ends_with_one_table_and_the_same_careers(tmp_path):
    """The team that is earlier in the alphabet wins every match."""
    organiser, ann, bo = laptops = club(tmp_path, players=2)
    names = {key: team.name for key, team in organiser.league.teams.items()}
    fixtures = organiser.league.season.fixtures
    rounds = [[sorted(names[team] for team in f.teams) for f in fixtures if f.round == n] for n in range(1, 6)]
    for number, (first, second, third) in enumerate(rounds, 1):
        ann.track(*first)
        bo(f"result Club {' '.join(second)} --winner {second[0]}")
        organiser.track(*third)
        if number == 2:
            organiser(f"result Club {' '.join(second)} --winner {second[1]}")
        if number in (1, 2, 5):
            ann.send("ann.json")
            bo.send("bo.json")
            if number == 2:
                before = organiser.files()
                said = organiser("league import ann.json bo.json --merge", fails=True)
                assert all(name in said for name in second)
                assert organiser.files() == before
            organiser("league import ann.json bo.json --merge" + (" --prefer theirs" if number == 2 else ""))
        else:
            organiser.take_copy(ann)
        if number == 3:
            organiser.take_copy(bo)
        if number == 4:
            stray = organiser.league_file.with_stem(f"{organiser.league.id} (Bo's conflicted copy 2026-03-01)")
            shutil.copy(bo.league_file, stray)
            assert shell_word(stray) in organiser("league list")
            organiser(f'league import "{stray}" --merge')
            assert not stray.exists()
        if number == 5:
            # The defaults that a laptop took for an earlier match travel only in a whole copy.
            organiser.take_copy(ann)
            organiser.take_copy(bo)
        ann.take_copy(organiser)
        bo.take_copy(organiser)
    for laptop in laptops:
        table = laptop.json("standings Club")
        assert [(row["team"], row["played"], row["won"]) for row in table] == [
            (t, 5, 5 - n) for n, t in enumerate(TEAMS)
        ]
        assert table == organiser.json("standings Club")
        assert laptop.json("pilots Club --careers") == organiser.json("pilots Club --careers")
        assert laptop.league.results == organiser.league.results
        assert sum(result.void for result in laptop.league.results) == 1
        assert len(laptop.user_data.matches.ids()) == 10
        assert len(laptop("league list").splitlines()) == 1
        before = organiser.files()
        assert "Nothing was added" in organiser.take_copy(laptop)
        assert organiser.files() == before


def test_two_copies_of_a_format_1_folder_merge_after_being_migrated_apart(tmp_path):
    one, two = (Laptop(shutil.copytree(FORMAT_1 / "data", tmp_path / name)) for name in ("one", "two"))
    league, journals = one.user_data.leagues.read("tuesday"), len(one.user_data.matches.ids())
    to_play = [f for f in league.season.fixtures if f.away and f.id not in league.decided()]
    for laptop, fixture in zip((one, two), to_play[-2:], strict=True):
        teams = " ".join(f'"{league.teams[team].name}"' for team in fixture.teams)
        laptop(f"result tuesday {teams} --draw")
        laptop(f"league export tuesday -o {laptop.folder.name}.json")
    one(f'league import two.json "{FORMAT_1 / "exported-league.json"}" --merge')
    two("league import one.json --merge")
    for line in ("standings tuesday", "pilots tuesday --careers"):
        assert one.json(line) == two.json(line)
    for laptop in (one, two):
        assert {fixture.id for fixture in to_play[-2:]} <= laptop.user_data.leagues.read("tuesday").decided().keys()
        assert len(laptop.user_data.matches.ids()) == journals


def test_a_dry_run_shows_both_versions_and_changes_nothing(tmp_path):
    organiser, ann = club(tmp_path)
    organiser("result Club Ants Bees --winner Ants")
    ann("result Club Ants Bees --winner Bees")
    ann.track("Cats", "Dogs")
    ann("league export Club -o ann.json")
    before = organiser.files()
    said = organiser("league import ann.json --merge --dry-run", fails=True)
    assert all(words in said for words in ("Mine: Ants", "ann.json: Bees", "Cats", "1 match journal", "--prefer"))
    assert "mine stands" in organiser("league import ann.json --merge --dry-run --prefer mine")
    assert organiser.files() == before


def test_a_final_is_merged_after_the_results_that_lead_to_it(tmp_path):
    organiser, ann = club(tmp_path)
    for winner, loser in combinations(TEAMS, 2):
        organiser(f"result Club {winner} {loser} --winner {winner}")
    with organiser.user_data.leagues.change(organiser.league.id) as league:
        start_play_offs(league, 4)
    ann.take_copy(organiser)
    (tmp_path / "results").mkdir()
    for name, winner, loser in (("z", "Dogs", "Ants"), ("y", "Bees", "Cats"), ("a", "Dogs", "Bees")):
        ann(f"result Club {winner} {loser} --winner {winner}")
        ann.send(f"results/{name}.json")
    organiser("league import results --merge")
    assert organiser.json("fixtures Club") == ann.json("fixtures Club")
    assert len(organiser.league.decided()) == 18


def test_files_that_do_not_belong_are_named_and_change_nothing(tmp_path):
    organiser, ann = club(tmp_path)
    ann.track("Ants", "Bees")
    ann.send("good.json")
    (tmp_path / "torn.json").write_bytes((tmp_path / "good.json").read_bytes()[:-50])
    (tmp_path / "elsewhere").mkdir()
    stranger = Laptop(tmp_path / "elsewhere")
    for line in ("league new Club", "team import Club teams.csv", "result Club Ants Bees --draw"):
        stranger(line)
    stranger.send("other.json")
    stranger("league export Club -o other-league.json")
    before = organiser.files()
    for line, words in {
        "league import good.json torn.json --merge": "torn.json: it is cut short",
        "league import good.json other.json --merge": "other.json is from another league",
        "league import other-league.json --merge": "other-league.json is from another league",
        "league import good.json teams.csv --merge": "teams.csv: it is not a league's file",
        "league import good.json": "Add --merge",
        "league import good.json --replace": "not a whole league",
        "league import good.json --merge --replace": "either",
        "team import Club good.json": "--merge",
    }.items():
        assert words in organiser(line, fails=True)
    assert organiser.files() == before
    assert "Import that league first" in Laptop(tmp_path / "new")("league import good.json --merge", fails=True)
    ann("league export Club -o whole.json --force")
    assert "--merge" in organiser("league import whole.json", fails=True)


def test_a_result_under_other_rules_waits_for_a_whole_copy(tmp_path):
    organiser, ann = club(tmp_path)
    ann("result Club Cats Dogs --draw")
    with ann.user_data.leagues.change(ann.league.id) as league:
        change_rules(league, replace(league.rules, title="Ann's rules"))
    ann.track("Ants", "Bees")
    ann.send("ann.json")
    before = organiser.files()
    assert "played under rules" in organiser("league import ann.json --merge", fails=True)
    assert organiser.files() == before
    organiser.take_copy(ann)
    assert "Nothing was added" in organiser("league import ann.json --merge")


def test_a_league_that_is_not_here_is_imported_with_the_results_beside_it(tmp_path):
    organiser, ann = club(tmp_path)
    ann.track("Ants", "Bees")
    ann.send("ann.json")
    new = Laptop(tmp_path / "new")
    new("league import ann.json whole.json --merge --dry-run")
    assert not new.files()
    new("league import ann.json whole.json --merge")
    assert new.json("standings Club") == ann.json("standings Club") != organiser.json("standings Club")


@pytest.mark.parametrize(
    "name",
    [
        "{} (Bo's conflicted copy 2026-03-01)",
        "{}.sync-conflict-20260301-190000-ABCDEFG",
        "{}-LAPTOP-BO",
        "{} 2",
        "{} (conflicted copy 2026-03-01 190000)",
        "Copy of {}",
    ],
)
def test_a_copy_beside_the_file_is_offered_merged_and_set_aside(tmp_path, name):
    organiser, ann = club(tmp_path)
    ann("result Club Ants Bees --winner Ants")
    stray = Path(shutil.copy(ann.league_file, organiser.league_file.with_stem(name.format(ann.league.id))))
    assert len(organiser.user_data.leagues.listed()) == 1
    assert f"pike league import {shell_word(stray)} --merge" in organiser("league list")
    organiser(f'league import "{stray}" --merge')
    assert list(organiser.points()) == ["Ants"]
    assert [path.read_bytes() for path in stray.parent.glob("set-aside/*.json")] == [ann.league_file.read_bytes()]
    assert "waits" not in organiser("league list")


def test_a_copy_made_on_purpose_becomes_a_league_of_its_own(tmp_path):
    (organiser,) = club(tmp_path, players=0)
    organiser.track("Ants", "Bees")
    copy = shutil.copy(organiser.league_file, organiser.league_file.with_stem("trial"))
    assert "--as NAME" in organiser(f'league import "{copy}"', fails=True)
    organiser(f'league import "{copy}" --as Trial')
    assert [line.split()[0] for line in organiser("league list").splitlines()] == ["Club", "Trial"]
    assert len(organiser.user_data.matches.ids()) == 2


def test_without_the_original_one_copy_is_the_league(tmp_path):
    (organiser,) = club(tmp_path, players=0)
    original = organiser.league_file
    shutil.copy(original, original.with_stem(f"{original.stem} 3"))
    original.rename(original.with_stem(f"{original.stem} 2"))
    organiser("result Club Ants Bees --winner Ants")
    assert organiser.user_data.leagues.store.stray_copies() == {f"{original.stem} 3": f"{original.stem} 2"}
