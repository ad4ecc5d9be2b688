from io import BytesIO

import pytest
from pypdf import PdfReader

from pike_tui.league.competition.calendar import postpone
from pike_tui.league.competition.play_offs import start_play_offs
from pike_tui.league.competition.rounds import rounds_so_far
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import Grid, Heading, Scoreline, within
from pike_tui.reports.league.pilot import pilot_report
from pike_tui.reports.league.pilot_figures import pilots_document
from pike_tui.reports.league.poster import poster
from pike_tui.reports.league.season_report import season_report
from pike_tui.reports.league.team import team_report
from pike_tui.reports.render.pdf import as_pdf
from pike_tui.reports.render.text import as_text
from pike_tui.services.printing.output import text_of, write_printout
from pike_tui.services.printing.printouts import fixture_sheet, season_poster
from tests.leagues import new_league, pilot, play, team
from tests.long_runs import long

FOUR = ("Ants", "Bees", "Cats", "Dogs")


def drawn(*teams):
    league = new_league(*teams)
    draw(league)
    return league


def play_next(league, count=1):
    """The home team wins each of the next fixtures that are not postponed."""
    for _ in range(count):
        fixture = next(fixture for fixture in open_fixtures(league) if not fixture.postponed)
        home, away = (league.teams[one].name for one in fixture.teams)
        play(league, home, away, home)


def message(league):
    return text_of(season_poster(league, league.season))


def rounds(league):
    return [[*{fixture.round for fixture in fixtures}] for fixtures in rounds_so_far(league, league.season)]


def test_the_message_has_the_table_the_last_round_the_next_and_the_leaders():
    league = new_league("Ants", "@Bees")
    draw(league, 2)
    play(league, "Ants", "@Bees", "@Bees", seats={"@Bees 1": {"dealt": 9, "knock_outs": 2}})
    lines = message(league).replace("@\u2060", "at ").splitlines()
    assert lines[:6] == [
        "Tuesday Club",
        "Season 1 · round 1 of 2",
        "",
        "Table",
        "1. at Bees, 3 pts from 1",
        "2. Ants, 0 pts from 1",
    ]
    assert {"• at Bees beat Ants, KOs 2-0", "Next: round 2", "Damage: at Bees 1 (at Bees), 9"} <= set(lines)
    assert "@" not in "".join(lines)


def test_an_early_or_a_late_match_does_not_move_the_last_round():
    league = drawn(*FOUR, "Eels", "Foxes")
    assert rounds(league) == [[], [1], []]
    late, early = league.season.fixtures[0], league.season.fixtures[-1]
    postpone(league, late.id, None)
    play_next(league, 5)
    play(league, *(league.teams[one].name for one in early.teams))
    assert rounds(league) == [[2], [3], [1]]
    assert "(round 1, postponed)" in message(league)
    play(league, *(league.teams[one].name for one in late.teams))
    assert rounds(league) == [[2], [3], []]


def test_byes_play_offs_and_champions_are_told():
    league = drawn(*FOUR, "Eels")
    assert ": bye" in message(league)
    play_next(league, 10)
    start_play_offs(league, 2)
    assert "Next: the final" in message(league)
    first, second = (league.teams[one].name for one in league.season.seeds)
    play(league, first, second)
    assert f"Champions: {first}" in message(league)
    assert f"{first} beat {second} on the higher seed" in message(league)
    assert "Next" not in message(league)


@pytest.mark.parametrize(("teams", "played"), [(0, 0), (2, 0), (2, 1), (7, 4), (24, 12), long(64, 32)])
def test_any_league_fits_one_page_and_one_message(teams, played, tmp_path):
    names = [f"Wreckers {number:02}" for number in range(teams)]
    league = drawn(*names) if teams else new_league()
    play_next(league, played)
    (page,) = PdfReader(BytesIO(as_pdf(poster(league, league.season), "letter"))).pages
    text = "".join(page.extract_text().lower().split())
    assert [name for name in names if name.lower().replace(" ", "") not in text] == []
    for name in ("chat.txt", "chat.md"):
        write_printout(season_poster(league, league.season), tmp_path / name)
        written = (tmp_path / name).read_text(encoding="utf-8")
        assert len(written) <= 2000
        assert "|" not in written
        assert ("more" in written) == (teams == 64)


def pages_of(league):
    state, season = LeagueState(league), league.season
    pages = [poster(league, season), season_report(league, season), pilots_document(league, season)]
    return [*pages, team_report(state, team(league, "Ants")), pilot_report(state, pilot(league, "Ants 1"))]


def test_a_season_of_winners_only_shows_no_figures():
    league = drawn(*FOUR, "Eels")
    play_next(league, 6)
    for page in pages_of(league):
        titles = {title for block in within(page.blocks) if isinstance(block, Grid) for title in block.titles}
        assert not titles & {"KO", "KOs", "Dmg", "Damage", "Dealt", "Taken", "MVP"}
        assert "0-0" not in as_text(page).replace(str(league.results[0].played), "")
    assert len(PdfReader(BytesIO(as_pdf(season_report(league, league.season)))).pages) <= 2


def test_only_a_team_with_figures_has_a_section_and_only_a_recorded_score_is_shown():
    league = new_league(*FOUR)
    play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"dealt": 9, "knock_outs": 1}})
    play(league, "Ants", "Cats", "Cats")
    assert "• Cats beat Ants\n• Ants beat Bees, KOs 1-0\n" in message(league)
    headings = [block.text for block in season_report(league, league.season).blocks if isinstance(block, Heading)]
    assert [text for text in headings if text in FOUR] == ["Ants"]


def test_the_text_match_sheet_keeps_each_name_on_one_line():
    league = drawn("Thunderbolts", "Bees")
    lines = text_of(fixture_sheet(league, league.season.fixtures[0])).splitlines()
    assert any(line.startswith("Thunderbolts 4 (Sigourney)  ") for line in lines)
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(("knocked_out", "scores"), [("Bees 1", ["1", "0"]), ("Ants 1", ["W", "L"])])
def test_a_large_score_never_shows_the_winners_behind(knocked_out, scores):
    league = drawn("Ants", "Bees")
    play(league, "Ants", "Bees", "Ants", seats={knocked_out: {"fate": "out"}})
    match = [block for block in poster(league, league.season).blocks if isinstance(block, Scoreline)][-1]
    assert [side.score for side in match.sides] == scores


def test_matches_played_and_to_play_add_up_to_the_fixtures():
    league = drawn(*FOUR)
    play(league, "Ants", "Bees", "Ants")
    play(league, "Cats", "Dogs", "Cats", forfeits=["Dogs"])
    assert "Matches played 2 To play 4" in " ".join(as_text(poster(league, league.season)).split())
