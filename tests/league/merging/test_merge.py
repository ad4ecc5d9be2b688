"""Two or three copies of a league, changed apart and merged."""

from contextlib import contextmanager, suppress
from copy import copy
from datetime import date
from random import Random

import msgspec
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import twin_id
from pike_tui.engine.rulesets.ruleset import as_table
from pike_tui.games.catalogue import rules_from
from pike_tui.league.competition.play_offs import champion, start_play_offs
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.competition.standings import standings
from pike_tui.league.merging.merge import merge
from pike_tui.league.merging.one_result import one_result
from pike_tui.league.merging.records import as_records
from pike_tui.league.merging.versions import note_edits
from pike_tui.league.model import Adjustment, League
from pike_tui.league.pilots.after_match import AfterMatch, settle
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import guest_team, rename_pilot, rename_team
from pike_tui.league.results import record, set_outcome, set_void
from pike_tui.league.seasons import add_team, change_rules, next_season, tidy, withdraw
from pike_tui.services.suggestions import Suggestions
from tests.leagues import NAMER, RULES, new_league, pilot, play, recruits, team
from tests.long_runs import seeds


def copied(league):
    fields = msgspec.json.decode(msgspec.json.encode(msgspec.structs.replace(league, rulebooks=[])))
    return msgspec.structs.replace(msgspec.convert(fields, League, str_keys=True), rulebooks=copy(league.rulebooks))


@contextmanager
def changing(league):
    before = as_records(league)
    yield league
    tidy(league)
    note_edits(league, before)


def copies(count=2, teams=("Ants", "Bees", "Cats", "Dogs"), legs=1):
    league = new_league(*teams)
    if legs:
        draw(league, legs)
    return [copied(league) for _ in range(count)]


def points(league):
    return {row.name: row.points for row in standings(league) if row.points}


def test_what_only_one_copy_has_is_added():
    mine, theirs = copies()
    with changing(mine):
        play(mine, "Ants", "Bees", "Ants")
        rename_pilot(mine, pilot(mine, "Cats 1"), "Tom")
    with changing(theirs):
        play(theirs, "Cats", "Dogs")
        rename_team(theirs, team(theirs, "Ants"), "Wasps")
    merged = merge(mine, theirs)
    assert points(merged.league) == {"Wasps": 3, "Cats": 1, "Dogs": 1}
    assert pilot(merged.league, "Tom")
    assert (len(merged.added), merged.disagreements) == (2, [])


@pytest.mark.parametrize("legs", [0, 1])
def test_the_same_result_typed_on_both_is_one_and_the_fuller_wins(legs):
    mine, theirs = copies(legs=legs)
    play(mine, "Ants", "Bees", "Ants")
    play(theirs, "Bees", "Ants", "Ants", seats={"Ants 1": {"dealt": 30}, "Bees 2": {"fate": "out"}})
    merged = merge(mine, theirs)
    (result,) = merged.league.results
    assert (standings(merged.league)[0].damage_for, merged.disagreements) == (30, [])
    assert not result.part(team(mine, "Bees")).settled  # Bees 2 has an injury to roll.


def test_a_correction_replaces_the_result_without_a_question():
    mine, _ = copies()
    play(mine, "Ants", "Bees", "Ants")
    theirs = copied(mine)
    with changing(theirs):
        set_outcome(theirs, theirs.results[0], team(theirs, "Bees"))
    for merged in (merge(mine, theirs), merge(theirs, mine)):
        assert (points(merged.league), merged.disagreements) == ({"Bees": 3}, [])


@pytest.mark.parametrize("one_id", [False, True])
def test_two_winners_are_asked_about_and_the_other_is_kept_void(one_id):
    mine, theirs = copies()
    play(mine, "Ants", "Bees", "Ants")
    if one_id:
        # As in two copies of a format 1 league, which kept no record of corrections.
        theirs = copied(mine)
        set_outcome(theirs, theirs.results[0], team(theirs, "Bees"))
    else:
        play(theirs, "Ants", "Bees", "Bees")
    (asked,) = merge(mine, theirs).disagreements
    assert ("round" in asked.about, asked.mine[:8], asked.theirs[:8]) == (True, "Ants won", "Bees won")
    merged = merge(mine, theirs, {asked.key: "theirs"}).league
    assert (points(merged), sorted(result.void for result in merged.results)) == ({"Bees": 3}, [False, True])
    assert not merge(mine, merged).disagreements


def test_two_copies_that_each_kept_their_own_winner_are_asked_again():
    mine, theirs = copies()
    play(mine, "Ants", "Bees", "Ants")
    play(theirs, "Ants", "Bees", "Bees")
    mine, theirs = merge(mine, theirs, prefer="mine").league, merge(theirs, mine, prefer="mine").league
    again = merge(mine, theirs, prefer="theirs")
    assert (len(again.disagreements), points(again.league)) == (1, {"Bees": 3})
    assert not merge(mine, again.league).disagreements


def test_a_players_own_choices_replace_the_apps_defaults():
    organiser, _ = copies()
    result = play(organiser, "Ants", "Bees", "Ants", seats={"Bees 2": {"fate": "out"}, "Bees 3": {"fate": "killed"}})
    player, bees = copied(organiser), team(organiser, "Bees")
    with changing(organiser):
        settle(organiser, [bees], Random(1), NAMER)
    with changing(player):
        flow = AfterMatch(player, player.results[0], bees)
        flow.roll_injury(pilot(player, "Bees 2"), 5)
        flow.sign_rookie(2, recruits("Chosen")[0])
        flow.finish(Random(2), NAMER)
    merged = merge(organiser, one_result(player, result.id), only=result.id)
    assert [recruit.name for _, recruit in LeagueState(merged.league).line_up(bees)][1:3] == [
        "Sub for Bees 2",
        "Chosen 1",
    ]
    assert (len(merged.league.teams[bees].pilots), merged.disagreements) == (6, [])


def test_two_meetings_on_one_day_sent_one_at_a_time_stay_two():
    organiser, player = copies(legs=0)
    for result in [play(player, "Ants", "Bees", "Ants") for _ in range(2)]:
        organiser = merge(organiser, one_result(player, result.id), only=result.id).league
    assert points(organiser) == {"Ants": 6}


def test_a_result_under_other_rules_or_from_another_league_is_refused():
    mine, theirs = copies()
    change_rules(theirs, with_points(4))
    result = play(theirs, "Ants", "Bees", "Ants")
    with pytest.raises(PikeError, match="under rules"):
        merge(mine, one_result(theirs, result.id), only=result.id)
    with pytest.raises(PikeError, match="another league"):
        merge(mine, new_league("Ants", name="Other"))


def test_a_guest_entered_on_both_is_one_team_and_late_teams_meet():
    mine, theirs = copies()
    for league, late in ((mine, "Eels"), (theirs, "Foxes")):
        with changing(league):
            play(league, "Ants", "Bees", "Ants")
        with changing(league):
            guest_team(league, "Visitors")
            add_team(league, late, recruits(late))
    merged = merge(mine, theirs).league
    assert len(merged.teams) == 7
    assert len(open_fixtures(merged)) == 6 * 5 // 2 - 1


def test_a_third_copy_that_took_twin_teams_for_two_still_merges():
    first, second = copies(legs=0)
    for league in (first, second):
        with changing(league):
            add_team(league, "Eels", recruits("Eels"))
    united = merge(first, second).league
    with changing(second):
        play(second, "Eels", "Ants", "Eels")
        rename_team(second, team(second, "Eels"), "Owls")
    apart = merge(first, second).league
    assert (len(united.teams), len(apart.teams)) == (5, 6)
    merged = merge(apart, united, prefer="mine").league
    assert (len(merged.teams), list(points(merged).values())) == (5, [3])


def test_a_correction_that_moves_a_finished_title_is_told_first():
    mine, _ = copies(teams=("Ants", "Bees"))
    play(mine, "Ants", "Bees", "Ants")
    with changing(theirs := copied(mine)):
        set_outcome(theirs, theirs.results[0], team(theirs, "Bees"))
    assert merge(mine, theirs).added[0] == "Season 1's title goes from Ants to Bees."


def test_two_endings_of_one_match_with_no_fixture_count_once():
    mine, theirs = copies(legs=0)
    for league, winner, match_id in ((mine, "Ants", "match-1"), (theirs, "Bees", twin_id("match-1"))):
        result = play(league, "Ants", "Bees", winner)
        result.id, result.tracked = match_id, True
    assert points(merge(mine, theirs, prefer="theirs").league) == {"Bees": 3}


def test_a_draw_made_on_each_machine_is_one_draw():
    mine, theirs = copies(legs=0)
    for league, home, away in ((mine, "Ants", "Bees"), (theirs, "Cats", "Dogs")):
        with changing(league):
            draw(league)
            play(league, home, away, home)
    merged = merge(mine, theirs)
    assert (len(open_fixtures(merged.league)), merged.disagreements) == (4, [])


def with_points(win):
    table = as_table(RULES)
    return rules_from(table | {"season": table["season"] | {"win": win}})


def do_something(league, random):
    names = [league.teams[key].name for key in league.season.playing]
    results = [result for result in league.results if result.contested]
    fixtures, luck = open_fixtures(league), random.random()
    if luck < 0.55:
        pair = (
            [league.teams[key].name for key in random.choice(fixtures).teams] if fixtures else random.sample(names, 2)
        )
        result = play(league, *pair, random.choice([*pair, None]))
        if random.random() < 0.4:
            random.choice(random.choice(result.parts).line_up).fate = random.choice(["out", "killed"])
            record(league, result)
    elif luck < 0.65 and results:
        result = random.choice(results)
        set_outcome(league, result, random.choice(result.teams))
        record(league, result)
    elif luck < 0.7 and results:
        result = random.choice(results)
        set_void(league, result, not result.void)
    elif luck < 0.73 and results:
        random.choice(results).played = date(2026, 1, random.randint(1, 9))
    elif luck < 0.8:
        rename_team(league, team(league, random.choice(names)), random.choice(["Owls", "Rats", "Yaks"]))
    elif luck < 0.84:
        add_team(league, name := random.choice(["Eels", "Owls"]), recruits(name))
    elif luck < 0.86 and len(names) > 2:
        withdraw(league, team(league, random.choice(names)))
    elif luck < 0.89:
        draw(league, random.randint(1, 2))
    elif luck < 0.91:
        change_rules(league, with_points(random.randint(3, 5)))
    elif luck < 0.93:
        next_season(league, random, Suggestions(1).pilot_name)
    elif luck < 0.95:
        start_play_offs(league, 2)
    elif luck < 0.98 or not league.season.adjustments:
        league.season.adjustments.append(Adjustment(team=league.season.teams[0], points=-1, reason="Late"))
    else:
        league.season.adjustments.pop()


def played_apart(league, random):
    for _ in range(random.randint(0, 6)):
        with suppress(PikeError):
            with changing(trial := copied(league)):
                do_something(trial, random)
            league = trial
    return league


def told(league):
    """All that players see of it."""
    careers = LeagueState(league)
    return as_records(league), standings(league), champion(league, league.season), careers.seats


@pytest.fixture
def random(request, monkeypatch):
    random = Random(request.param)
    monkeypatch.setattr("secrets.token_hex", lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("tests.leagues.NAMER", Suggestions(request.param).pilot_name)
    return random


@pytest.mark.parametrize("random", seeds(8, 40), indirect=True)
def test_merging_is_the_same_either_way_can_be_repeated_and_loses_no_result(random):
    start = copies(1, ("Ants", "Bees", "Cats", "Dogs")[: random.randint(3, 4)], random.randint(0, 2))[0]
    leagues = [played_apart(start, random)] * 3
    for _ in range(3):
        leagues = [played_apart(league, random) for league in leagues]
        first, second = random.sample(range(3), 2)
        mine, theirs = leagues[first], leagues[second]
        merged = merge(mine, theirs, prefer="mine").league
        assert told(merged) == told(merge(theirs, mine, prefer="theirs").league)
        for again in (merge(merged, theirs), merge(merged, mine), merge(merged, merged)):
            assert (again.added, again.disagreements, told(again.league)) == ([], [], told(merged))
        ids = {merged.lineage.aliases.get(result.id, result.id) for result in (*mine.results, *theirs.results)}
        assert ids <= {result.id for result in merged.results}
        counted = [result.fixture for result in merged.results if result.counts and result.fixture]
        assert len(counted) == len(set(counted))
        leagues[first] = merged
    whole = merge(merge(leagues[0], leagues[1], prefer="mine").league, leagues[2], prefer="mine").league
    for league in leagues:
        caught_up = merge(league, whole)
        assert (caught_up.disagreements, told(caught_up.league)) == ([], told(whole))
