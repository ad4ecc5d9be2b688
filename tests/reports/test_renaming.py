"""Reports on a match that was played before its teams and pilots were renamed."""

import pytest

from pike_tui.league.pilots.teams import rename_pilot, rename_team
from pike_tui.reports.league.result import result_summary
from pike_tui.reports.match.account import account_of
from pike_tui.reports.match.summary import summary
from pike_tui.reports.render.text import as_text
from pike_tui.services.league.recording import record_match
from pike_tui.services.play.scripts import play_script
from pike_tui.storage.matches import LeagueLink
from tests.leagues import STYLES, new_league, pilot, team

SCRIPT = f"""ruleset pike
scenario skirmish
side A "Ants" {" ".join(STYLES)}
side B "Bees" {" ".join(STYLES)}
set A2 name="Ants 2"
set B3 name="Bees 3" hits=5
turn : 7 3
fire A2 B3 autopistol short : 9 4 4
concede B
"""


@pytest.fixture
def played():
    league, match = new_league("Ants", "Bees"), play_script(SCRIPT).match
    teams = {"A": team(league, "Ants"), "B": team(league, "Bees")}
    pilots = {"A2": pilot(league, "Ants 2"), "B3": pilot(league, "Bees 3")}
    link = LeagueLink(league=league.id, season=1, rules=0, teams=teams, pilots=pilots)
    result = record_match(league, match, "match", link)
    rename_pilot(league, pilots["A2"], "Queen")
    rename_team(league, teams["A"], "Wasps")
    return league, result, match


def test_every_report_has_the_new_names_and_none_of_the_old(played):
    league, result, match = played
    account = account_of(league, result, match)
    pages = [as_text(summary(match, league, result)), as_text(result_summary(league, result))]
    for text in (*pages, " ".join([account.verdict, account.star, *account.moments])):
        assert "Queen (Wasps)" in text
        assert "Ants" not in text
    assert match.state.sides["A"].name == "Ants"


def test_the_sides_keep_their_teams_whatever_the_order_of_the_record(played):
    league, result, match = played
    result.parts.reverse()
    assert summary(match, league, result).title == "Wasps win as Bees concede"
