import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.schedule import draw
from pike_tui.league.integrity import check_league
from pike_tui.league.model import Adjustment
from pike_tui.league.organising import adjust_points, adjusted_by, plan_play_offs, remove_adjustment, set_note
from pike_tui.services.league.recording import record_form
from pike_tui.services.league.result_draft import ResultDraft
from tests.leagues import new_league, play, team


@pytest.fixture
def league():
    league = new_league("Ants", "Bees")
    draw(league, 2)
    play(league, "Ants", "Bees", "Ants")
    return league


def test_adjustments_add_up_and_stand_once_there_is_a_champion(league):
    ants, season = team(league, "Ants"), league.season
    for points in (-3, 1, 5):
        adjust_points(league, ants, points, "Painting")
    remove_adjustment(league, season.adjustments[-1].id)
    assert (adjusted_by(season, ants), adjusted_by(season, team(league, "Bees"))) == (-2, 0)
    play(league, "Ants", "Bees", "Ants")
    with pytest.raises(PikeError, match="has its champions"):
        adjust_points(league, ants, -9, "Too late")
    with pytest.raises(PikeError, match="has its champions"):
        remove_adjustment(league, season.adjustments[0].id)


@pytest.mark.parametrize(
    ("points", "reason", "fault"),
    [(0, "Why", "1 to 999"), (-1000, "Why", "1 to 999"), (1, " \n", "needs a reason"), (1, "x" * 201, "at most 200")],
)
def test_a_bad_adjustment_is_refused_whether_typed_or_in_a_file(league, points, reason, fault):
    with pytest.raises(PikeError, match=fault):
        adjust_points(league, team(league, "Ants"), points, reason)
    assert league.season.adjustments == []
    league.season.adjustments.append(Adjustment(team=team(league, "Ants"), points=points, reason=reason))
    with pytest.raises(PikeError, match=fault):
        check_league(league)


def test_a_file_cannot_adjust_a_team_that_it_lacks(league):
    league.season.adjustments.append(Adjustment(team="nobody", points=1, reason="Why"))
    with pytest.raises(PikeError, match="nobody"):
        check_league(league)


def test_text_from_a_file_becomes_one_printable_line(league):
    ants, text = league.teams[team(league, "Ants")], "one\n\u202etwo\x1b[31m"
    ants.player = league.results[0].note = text
    league.season.adjustments.append(Adjustment(team=ants.id, points=1, reason=text))
    check_league(league)
    assert ants.player == league.results[0].note == league.season.adjustments[0].reason == "one two"


@pytest.mark.parametrize(("teams", "fault"), [(3, "top 2 or the top 4"), (4, "need 4 teams")])
def test_play_offs_that_cannot_be_held_cannot_be_planned(league, teams, fault):
    with pytest.raises(PikeError, match=fault):
        plan_play_offs(league, teams)


@pytest.mark.parametrize(("typed", "kept"), [("Rain", "Written meanwhile"), ("Snow", "Snow"), ("", "")])
def test_a_correction_changes_the_note_only_if_that_was_typed_over(league, typed, kept):
    result = league.results[0]
    set_note(league, result.id, "Rain")
    draft = ResultDraft(league, result)
    draft.result.note = typed
    set_note(league, result.id, "Written meanwhile")
    record_form(league, draft)
    assert league.results[0].note == kept
