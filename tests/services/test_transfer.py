import json
import os
import subprocess
import sys

import pytest

from pike_tui.cli.main import run
from pike_tui.common.errors import PikeError
from pike_tui.reports.league.pilot_figures import pilots_data
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.text import as_text
from pike_tui.services.demo import demo
from pike_tui.services.exchange import transfer
from pike_tui.services.user_data import UserData
from pike_tui.storage import bundle_file
from pike_tui.storage.leagues import LeagueStore
from tests.leagues import new_league, play
from tests.sessions import play_line

NAME = "Undercity League"


def seen(user_data, league_id):
    """All that a player could read, with no ids."""
    league = user_data.leagues.read(league_id)
    ids = [result.id for result in league.results if result.tracked]
    going = [saved.id for saved in user_data.under_way(league_id)]
    loaded = [user_data.matches.file(match_id).load() for match_id in ids + going]
    assert [(info.id, info.league.league) for _, info in loaded] == [(one, league_id) for one in ids + going]
    matches = [(as_text(summary(match)), match.state, info.draft) for match, info in loaded]
    return standings_data(league, league.season), pilots_data(league), len(going), matches


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.suffix in (".json", ".open")}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("out") / "league.json"
    with demo() as (user_data, league):
        assert not transfer.export_league(user_data.leagues, league.id, path)[1]
        return path, seen(user_data, league.id)


@pytest.fixture(scope="module")
def small(sample):
    """With only the matches in progress, to be quick."""
    top = json.loads(sample[0].read_text(encoding="utf-8"))
    top["matches"] = {key: one for key, one in top["matches"].items() if not one["info"]["league"]["recorded"]}
    del top["key-order"]
    path = sample[0].with_name("small.json")
    path.write_text(json.dumps(top))
    return path


def test_a_league_opens_whole_elsewhere_and_a_copy_shares_nothing(sample, tmp_path):
    (path, original), user_data = sample, UserData(tmp_path)
    first = transfer.import_league(user_data.leagues, path).league
    assert seen(user_data, first.id) == original
    assert original[2] == 2
    before = files(tmp_path)
    second = transfer.import_league(user_data.leagues, path, "Copy").league
    assert seen(user_data, second.id) == original
    assert len(user_data.matches.ids()) == 2 * len(original[3])

    session = user_data.open_match(user_data.under_way(second.id)[0].id)
    play_line(session, "concede B")
    session.close()
    assert len(user_data.leagues.read(second.id).results) == len(first.results) + 1
    assert before.items() <= files(tmp_path).items()


@pytest.mark.parametrize("name", [None, "Copy"])
def test_a_repeat_adds_nothing(small, tmp_path, name):
    leagues = UserData(tmp_path).leagues
    leagues.rename(transfer.import_league(leagues, small).league.id, "Renamed")
    transfer.import_league(leagues, small, name)
    before = files(tmp_path)
    assert "Nothing was added" in transfer.import_league(leagues, small, name).said
    assert files(tmp_path) == before


def test_a_newer_copy_is_refused_until_it_may_replace(tmp_path, capsys):
    def pike(folder, *words):
        return run(["--data-dir", str(tmp_path / folder), "league", *words])

    theirs, ours, file = (
        UserData(tmp_path / "theirs").leagues,
        UserData(tmp_path / "ours").leagues,
        str(tmp_path / "l.json"),
    )
    theirs.add(new_league("Ants", "Bees", name="Club"))
    assert pike("theirs", "export", "Club", "-o", file) == pike("ours", "import", file) == 0
    with theirs.change("club") as league:
        play(league, "Ants", "Bees", "Ants")
    assert pike("theirs", "export", "Club", "-o", file) == 1
    assert pike("theirs", "export", "Club", "-o", file, "--force") == 0
    assert pike("ours", "import", file) == 1
    assert "--as NAME to keep both, or --replace" in capsys.readouterr().err
    assert not ours.find("Club").results
    assert pike("ours", "import", file, "--replace") == 0
    assert [len(one.league.results) for one in ours.listed() + ours.listed(deleted=True)] == [1, 0]


def test_a_killed_import_leaves_no_league_and_a_repeat_finishes_it(small, tmp_path):
    code = (
        "import os, sys; from pike_tui.storage.leagues import LeagueStore; from pike_tui.cli.main import run;"
        "LeagueStore.move = lambda *_: os._exit(9); run(['league', 'import', sys.argv[1]])"
    )
    env = os.environ | {"PIKE_DATA_DIR": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", code, small], env=env, check=False).returncode == 9
    user_data = UserData(tmp_path)
    assert (user_data.leagues.listed(), len(user_data.matches.ids())) == ([], 2)
    league = transfer.import_league(user_data.leagues, small).league
    assert len(user_data.under_way(league.id)) == len(user_data.matches.ids()) == 2


def test_a_failed_replacement_changes_nothing(small, tmp_path, monkeypatch):
    def move(store, *rest, real=LeagueStore.move):
        if store.folder.name == "incoming":
            raise PikeError("No space left")
        real(store, *rest)

    leagues = UserData(tmp_path).leagues
    leagues.add(new_league("Ants", name=NAME))
    before = files(tmp_path)
    monkeypatch.setattr(LeagueStore, "move", move)
    with pytest.raises(PikeError, match="No space"):
        transfer.import_league(leagues, small, replace=True)
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: "team,pilot,style", "not a league's file"),
        (lambda text: text[:5000], "cut short"),
        (lambda text: text + " " * 1_000_000, "over 1 MB"),
        (lambda text: text.replace('"pike-league": 1', '"pike-league": 2'), "newer version"),
        (lambda text: text.replace('"saves": ', '"saves": 9'), "newer version"),
        (lambda text: text.replace('"matches": {"', '"matches": {"../'), "is not a match"),
        (lambda text: text.replace('"results": [{"id": "', '"results": [{"id": "../'), "not a result's id"),
        (lambda text: text.replace('"undone": 0', '"undone": -1'), "match .*: undone"),
        (lambda text: text.replace('"teams": {"A": "', '"teams": {"A": "x'), "not one of this league's"),
    ],
)
def test_a_bad_file_is_named_and_adds_nothing(small, tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(bundle_file, "LIMIT", 1_000_000)
    (path := tmp_path / "bad").write_text(spoil(small.read_text("utf-8")))
    with pytest.raises(PikeError, match=cause):
        transfer.import_league(UserData(tmp_path).leagues, path)
    assert not files(tmp_path)


def test_a_file_may_be_saved_again_but_not_sorted(tmp_path):
    theirs, ours, path = UserData(tmp_path / "theirs").leagues, UserData(tmp_path / "ours").leagues, tmp_path / "file"
    transfer.export_league(theirs, theirs.add(new_league("Åsa", "鉄人")).id, path)
    top = json.loads(path.read_bytes())
    path.write_text(json.dumps(top, sort_keys=True))
    with pytest.raises(PikeError, match="order matters"):
        transfer.import_league(ours, path)
    path.write_text(json.dumps(top, indent=2, ensure_ascii=False), encoding="utf-16", newline="\r\n")
    assert [team.name for team in transfer.import_league(ours, path).league.teams.values()] == ["Åsa", "鉄人"]


def test_no_id_in_the_file_chooses_a_path(small, tmp_path):
    (path := tmp_path / "odd").write_text(small.read_text("utf-8").replace('"id": "sample"', '"id": "../../out"'))
    transfer.import_league(UserData(tmp_path / "data").leagues, path)
    assert {file.parent for file in files(tmp_path)} == {
        tmp_path / "data" / part for part in ("leagues", "leagues/backups", "matches")
    }


def test_a_lost_journal_is_a_warning(small, tmp_path):
    leagues = UserData(tmp_path).leagues
    league = transfer.import_league(leagues, small).league
    _, warnings = transfer.export_league(leagues, league.id, tmp_path / "again")
    assert len(warnings) == sum(result.tracked for result in league.results) > 0


def test_pilot_figures_and_an_open_seasons_matches(tmp_path, capsys):
    league = new_league("=Ants", "Bees", name="Club")
    play(league, "=Ants", "Bees", "=Ants", seats={"=Ants 1": {"dealt": 12, "knock_outs": 1}})
    play(league, "Bees", "=Ants", seats={"=Ants 1": {"dealt": 5}})
    UserData(tmp_path).leagues.add(league)
    run(["pilots", "Club", "--format", "json", "--data-dir", str(tmp_path)])
    first, *rest = json.loads(capsys.readouterr().out)
    wanted = {"pilot": "=Ants 1", "played": 2, "won": 1, "most_valuable": 2, "dealt": 17, "knock_outs": 1}
    assert ({key: first[key] for key in wanted}, len(rest)) == (wanted, 9)
    run(["pilots", "Club", "--format", "csv", "--data-dir", str(tmp_path)])
    assert capsys.readouterr().out.splitlines()[1].startswith("'=Ants,'=Ants 1,chan,fit,2,1,2,")
    rows = fixtures_data(league, league.season).rows
    assert [(*row[:4], row[6]) for row in rows] == [
        (None, "=Ants", "Bees", "extra", "=Ants"),
        (None, "Bees", "=Ants", "extra", None),
    ]
