import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from pike_tui.engine.rulesets.season import SeasonRules
from pike_tui.games.campaign import Supply, Wear
from pike_tui.league.model import Injury
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import Chart, Document, Series
from pike_tui.reports.league.honours import leader_boards, memorial_blocks
from pike_tui.reports.league.pilot import pilot_report
from pike_tui.reports.league.season_report import season_report
from pike_tui.reports.league.team import team_report
from pike_tui.reports.render.chart import chart_lines
from pike_tui.reports.render.text import as_text
from pike_tui.reports.rules.reference import topic_blocks
from pike_tui.reports.rules.season_rules import seasons_topic
from tests.leagues import RULES, new_league, pilot, play, team

ODD = "[/red] 鉄人"
BARE = replace(RULES, season=SeasonRules(win=2, draw=1))


def words(document):
    return " ".join(as_text(document if isinstance(document, Document) else Document("-", "", (*document,))).split())


@pytest.fixture
def league():
    league = new_league("Ants", ODD)
    play(league, "Ants", ODD, seats={"Ants 2": {"dealt": 5}})
    wreck = Wear(0, 25, (Supply("smg", 1, 2),), ("leg",))
    seats = {"Ants 1": {"dealt": 20, "knock_outs": 1, "fate": "out", "wear": wreck}, f"{ODD} 2": {"fate": "killed"}}
    result = play(league, "Ants", ODD, "Ants", seats=seats)
    result.parts[0].injuries[pilot(league, "Ants 1")] = Injury(6, 1, 1, "focus")
    return league


def test_a_team_shows_its_stand_in_in_the_damaged_machine(league):
    report = team_report(LeagueState(league), team(league, "Ants"))
    assert "Place 1 of 2 Points 4 Won 1 Drawn 1 Lost 0" in words(report)
    assert "Sub for Ants 1 13/25 ■■■■■····· smg ●○ leg" in words(report)
    assert "A stand-in covers for Ants 1." in words(report)
    points, damage = (block for block in report.blocks if isinstance(block, Chart))
    assert (points.series[0].values, damage.series[0].values) == ((1, 4), (5, 20))


def test_a_pilot_shows_an_injury_and_the_way_to_an_advance(league):
    text = words(pilot_report(LeagueState(league), pilot(league, "Ants 1")))
    # Two appearances, a win, a knock-out and most valuable.
    assert "7 experience, and 7 more to the advance at 14" in text
    assert "Card 3 9 8 8 Injuries -1 Now 3 9 7 8" in text


def test_the_memorial_and_the_boards(league):
    assert f"{ODD} 2, Woo of {ODD} Killed against Ants" in words(memorial_blocks(LeagueState(league)))
    assert "1 Ants 1 Ants 20 2 Ants 2 Ants 5" in words(leader_boards(LeagueState(league), 1)[1])
    assert leader_boards(LeagueState(league), 2) == []


def test_only_what_the_rules_have_is_shown():
    league = new_league("Ants", "Bees", rules=BARE)
    play(league, "Ants", "Bees", "Ants").parts[0].honours = {"Crowd pleaser": 3}
    league_state = LeagueState(league)
    text = words(team_report(league_state, team(league, "Ants"))) + words(
        pilot_report(league_state, pilot(league, "Ants 1"))
    )
    text += words(topic_blocks(seasons_topic(BARE)))
    assert "Crowd pleaser +3" in text
    assert "a win earns 2 points" in text
    assert not [word for word in ("XP", "xperience", "Ammunition", "njur", "pit crew") if word in text]
    assert "Achievement points" in words(leader_boards(league_state, None)[-1])


def test_the_seasons_topic_has_the_rules_numbers():
    text = words(topic_blocks(seasons_topic(RULES)))
    assert "at 6, 14, 26 and 42 experience" in text
    assert "80 points for repairs: 1 a Hit, 2 to refill a gun and 8 to mend" in text


@pytest.mark.parametrize("values", [(), (0,), (0, 0), (-7, 3, 1200), tuple(range(200))])
@pytest.mark.parametrize("width", [30, 80])
def test_a_chart_fits_its_width(values, width):
    chart = Chart(ODD, tuple(map(str, range(len(values)))), (Series(ODD, values), Series("b", values[::-1])))
    assert max(cell_len("".join(text for text, _ in line)) for line in chart_lines(chart, width)) <= width


def test_a_point_stands_level_with_its_value():
    text = as_text(Document("-", "", (Chart("Points", ("a", "b"), (Series("x", (1, 4)),)),)))
    assert [line[0] for line in text.splitlines() if "┤" in line and "●" in line] == ["4", "1"]


def test_the_season_reports_credit_cannot_be_left_a_page_to_itself():
    league = new_league("Ants", "Bees")
    blocks = season_report(league, league.season).blocks
    (at,) = (at for at, block in enumerate(blocks) if "League rules are house rules" in getattr(block, "text", ""))
    assert at == 0
