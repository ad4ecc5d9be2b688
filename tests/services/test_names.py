"""One name in several spellings, and a roster that is older than a rename."""

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.common.names import same_name
from pike_tui.league.pilots.teams import find_team, rename_pilot, rename_team
from pike_tui.league.seasons import add_team, shelve_team
from pike_tui.reports.data import as_csv
from pike_tui.services.exchange.rosters import plan_import, rosters_data
from tests.leagues import new_league, recruits


@pytest.mark.parametrize("other", ["Mako’s B-Team", "MAKO´S b–team", " Mako's\u00a0 B‑Team", "Ｍａｋｏ＇ｓ　Ｂ－Team"])
def test_one_name_cannot_be_taken_twice(other):
    league = new_league("Mako's B-Team")
    assert find_team(league, other).name == "Mako's B-Team"
    with pytest.raises(PikeError, match="already a team"):
        add_team(league, other, recruits("Bees"))


def test_accents_make_another_name():
    assert not same_name("Inès", "Ines")


def test_a_league_that_has_both_spellings_keeps_both(tmp_path):
    league = new_league("Mako's", "Bees")
    straight, curly = league.teams.values()
    curly.name = "Mako’s"
    (tmp_path / "teams.csv").write_text(as_csv(rosters_data(league)), encoding="utf-8")
    assert [entry.new for entry in plan_import(league, tmp_path / "teams.csv")] == [False, False]
    shelve_team(league, curly.id, "archived")
    assert (find_team(league, "mako's"), find_team(league, "mako’s")) == (straight, curly)


@pytest.mark.parametrize("remembered", [True, False])
def test_an_old_roster_does_not_clone_a_renamed_team(tmp_path, remembered):
    league = new_league("Ants", "Bees")
    (old := tmp_path / "teams.csv").write_text(as_csv(rosters_data(league)), encoding="utf-8")
    ants = find_team(league, "Ants")
    rename_team(league, ants.id, "Termites")
    rename_pilot(league, ants.founders[0], "Queen")
    assert ants.former_names == ["Ants"]
    if not remembered:
        ants.former_names = []
    first, second = plan_import(league, old)
    assert (first.new, second.new) == (False, False)
    assert "renamed Termites" in first.verdict
    assert [entry.new for entry in plan_import(league, old, as_new=True)] == [True, False]
