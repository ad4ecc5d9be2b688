import shutil
from copy import deepcopy

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.organising import plan_play_offs
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.results import record, set_void
from pike_tui.league.seasons import problems
from pike_tui.reports.data import as_records
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.services.exchange.merging import Merging, read_offers
from pike_tui.services.exchange.transfer import export_league
from pike_tui.services.league.bot_play import play_bots
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.rival_teams import add_rivals, set_bot
from pike_tui.services.league.unrecorded import unrecorded
from pike_tui.storage.leagues import LeagueStore
from tests.games.arena.test_season import pit
from tests.leagues import new_league, play, team


def club(folder, rivals=2, people=(), legs=1, play_offs=0):
    leagues, league = Leagues(folder), new_league(*people)
    for rival in add_rivals(league, rivals, seed=3):
        rival.bot = "rookie"
    draw(league, legs)
    plan_play_offs(league, play_offs)
    return leagues, leagues.add(league).id


def played(leagues, league_id, seed=None):
    list(play_bots(leagues, league_id, seed))
    return leagues.read(league_id)


def accounts(league):
    return [[(s.name, s.figures, s.fate) for part in r.parts for s in part.line_up] for r in league.in_order()]


def rosters(teams):
    return [(t.name, t.marker, t.bot, [(p.name, p.kind) for p in t.pilots.values()]) for t in teams]


def test_rivals_share_no_name_marker_pilot_or_line_up():
    league = new_league("Ants")
    add_rivals(league, 8, seed=1)
    add_rivals(league, 12, seed=1)
    teams = league.teams.values()
    assert len({t.name for t in teams}) == len({t.marker for t in teams}) == 21
    assert len({tuple(sorted(p.kind for p in t.pilots.values())) for t in teams}) == 21
    assert len({p.name for t in teams for p in t.pilots.values()}) == 105


def test_a_seed_gives_the_same_rivals():
    first, again, other = (rosters(add_rivals(new_league(), 12, seed)) for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("count", [-1, 0, 41])
def test_a_number_of_rivals_out_of_range_is_refused(count):
    with pytest.raises(PikeError, match="1 to 40"):
        add_rivals(new_league(), count)


def test_an_arena_league_has_no_rivals(tmp_path):
    leagues, (league, *_) = Leagues(tmp_path), pit()
    leagues.add(league)
    for refused in (
        lambda: add_rivals(league, 2),
        lambda: set_bot(league, next(iter(league.teams)), "rookie"),
        lambda: played(leagues, league.id),
    ):
        with pytest.raises(PikeError, match="has no bots"):
            refused()


def test_only_the_bots_own_fixtures_are_played_in_round_order_and_marked(tmp_path):
    leagues, league_id = club(tmp_path, rivals=3, people=["Ants"])
    assert [fixture.round for _, fixture in play_bots(leagues, league_id)] == [1, 2, 3]
    league = leagues.read(league_id)
    assert open_fixtures(league) == open_fixtures(league, team(league, "Ants")) != []
    assert waiting(league) == []
    for result in league.results:
        match, info = leagues.matches.file(result.id).load()
        assert match.state.on_board and info.done_with(match)
        assert all(
            seat.pilot in part.injuries
            for part in result.parts
            for seat in part.line_up
            if seat.pilot and seat.fate == "out"
        )
    for row in as_records(fixtures_data(league, league.season)):
        assert row["bot_play"] == ("Ants" not in (row["home"], row["away"])) == ("bot play" in (row["result"] or ""))
    assert {row["bot"] for row in as_records(standings_data(league, league.season))} == {"rookie", None}


def test_play_goes_on_through_the_play_offs_and_a_seed_repeats_it(tmp_path):
    first, again, other = (played(*club(tmp_path / str(at), play_offs=2), seed) for at, seed in enumerate((0, 0, 1)))
    assert champion(first, first.season) and len(first.results) == 2
    assert accounts(first) == accounts(again) != accounts(other)


def test_a_rival_takes_its_own_steps_after_meeting_a_person(tmp_path):
    leagues, league_id = club(tmp_path, rivals=1, people=["Ants"])
    with leagues.change(league_id) as league:
        rival = next(one for one in league.teams.values() if one.bot)
        pilot = rival.pilots[rival.founders[0]]
        result = play(
            league, "Ants", rival.name, "Ants", seats={pilot.name: {"fate": "out"}, "Ants 1": {"fate": "out"}}
        )
    assert pilot.id in result.part(rival.id).injuries and result.part(rival.id).settled
    assert not result.against(rival.id).settled and not result.bot_play


def test_a_correction_takes_back_a_rivals_injury_and_replacement(tmp_path):
    leagues, league_id = club(tmp_path, rivals=1, people=["Ants"])
    with leagues.change(league_id) as league:
        rival = next(one for one in league.teams.values() if one.bot)
        first, second, *_ = (pilot.name for pilot in rival.pilots.values())
        result = play(league, "Ants", rival.name, "Ants", seats={first: {"fate": "out"}, second: {"fate": "killed"}})
    assert len(rival.pilots) == 6
    corrected = deepcopy(result)
    for seat in corrected.part(rival.id).line_up:
        seat.fate = "in"
    with leagues.change(league_id) as league:
        record(league, corrected)
    assert len(league.teams[rival.id].pilots) == 5 and not corrected.part(rival.id).injuries
    assert problems(league, LeagueState(league)) == []


def test_a_kill_between_the_journal_and_the_league_loses_nothing_and_doubles_nothing(tmp_path, monkeypatch):
    def killed(self, league):
        raise KeyboardInterrupt

    leagues, league_id = club(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(LeagueStore, "save", killed)
        played(leagues, league_id)
    [journal] = leagues.matches.ids()
    league = played(leagues, league_id)
    assert [(result.id, result.bot_play) for result in league.results] == [(journal, True)]
    assert leagues.matches.ids() == [journal]
    assert unrecorded(leagues.matches, league) == waiting(league) == []


def test_a_voided_match_is_replayed_with_other_dice(tmp_path):
    leagues, league_id = club(tmp_path)
    played(leagues, league_id)
    with leagues.change(league_id) as league:
        set_void(league, league.results[0], True)
    first, second = accounts(played(leagues, league_id))
    assert first != second


def test_two_copies_that_each_played_the_bots_merge_with_no_dispute(tmp_path):
    here, league_id = club(tmp_path / "here", legs=2)
    shutil.copytree(tmp_path / "here", tmp_path / "there")
    there = Leagues(tmp_path / "there")
    before = played(here, league_id)
    played(there, league_id)
    export_league(there, league_id, tmp_path / "sent.json")
    preview, _ = Merging(here, read_offers(here, [tmp_path / "sent.json"]), None).apply({}, None)
    merged = here.read(league_id)
    assert preview.disputes == []
    assert accounts(merged) == accounts(before) and all(result.bot_play for result in merged.results)
    assert unrecorded(here.matches, merged) == []
