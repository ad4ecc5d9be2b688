from datetime import timedelta
from random import Random

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.figures import Figures
from pike_tui.engine.rulesets.season import Repairs
from pike_tui.games.campaign import Recruit, Supply, Wear
from pike_tui.league.competition.schedule import draw
from pike_tui.league.honours import awards, memorial
from pike_tui.league.model import Appearance, Repair, Team
from pike_tui.league.pilots.after_match import AfterMatch, waiting
from pike_tui.league.pilots.careers import LeagueState, most_valuable
from pike_tui.league.pilots.wear import cost, sensible_repairs
from pike_tui.league.results import record, set_outcome
from pike_tui.league.seasons import change_rules, next_season, problems, retire
from tests.leagues import NAMER, RULES, fill, new_league, pilot, play, team

CHAN, ARNIE = RULES.styles["chan"], RULES.styles["arnie"]


@pytest.fixture
def league():
    return new_league("Ants", "Bees", "Cats")


def career(league, name):
    return LeagueState(league).careers[pilot(league, name)]


def after(league, result, name="Ants"):
    return AfterMatch(league, result, team(league, name))


def fielded(league, seat):
    return LeagueState(league).line_up(team(league, "Ants"))[seat - 1]


def chan(hits, ammo=2, lost=False, criticals=()):
    return Wear(hits, CHAN.hits, (Supply("smg", ammo, 2, lost),), criticals)


def test_experience(league):
    play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"knock_outs": 2, "dealt": 30}, "Bees 2": {"dealt": 31}})
    assert [career(league, name).experience for name in ("Ants 1", "Ants 2", "Bees 1", "Bees 2")] == [6, 2, 1, 3]


def test_the_players_may_choose_the_most_valuable(league):
    result = play(league, "Ants", "Bees", seats={"Bees 2": {"dealt": 31}})
    result.chosen_mvp = pilot(league, "Ants 3")
    assert (career(league, "Ants 3").experience, career(league, "Bees 2").experience) == (3, 1)


def test_advances_are_earned_and_limited(league):
    own = pilot(league, "Ants 1")
    for taken in (["targeting"], ["targeting"]):
        result = play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"knock_outs": 3}})
        with pytest.raises(PikeError, match="not earned"):
            after(league, result).take_advances(own, [*taken, "focus"])
        after(league, result).take_advances(own, taken)
    result = play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"knock_outs": 5}})
    assert career(league, "Ants 1").experience == 8 + 8 + 12
    with pytest.raises(PikeError, match="no higher"):
        after(league, result).take_advances(own, ["targeting"])
    assert fielded(league, 1)[1].bonuses == {"targeting": 2}
    assert after(league, result).open_advances(own, ["prowess"] * (11 - CHAN.prowess)).count("prowess") == 0


@pytest.mark.parametrize(
    ("rolls", "status", "bonuses"), [([3], "fit", {}), ([4], "injured", {}), ([6, 2], "injured", {"focus": -1})]
)
def test_the_injury_roll(league, rolls, status, bonuses):
    flow = after(league, play(league, "Ants", "Bees", seats={"Ants 1": {"fate": "out"}}))
    assert flow.casualties == [pilot(league, "Ants 1")]
    for roll in rolls:
        flow.roll_injury(flow.casualties[0], roll)
    assert flow.die_for(flow.casualties[0]) is None
    assert (career(league, "Ants 1").status, career(league, "Ants 1").bonuses) == (status, bonuses)


def injure(league):
    result = play(league, "Ants", "Bees", seats={"Ants 1": {"fate": "out", "wear": chan(0)}})
    after(league, result).roll_injury(pilot(league, "Ants 1"), 5)
    return result


def test_an_injured_pilot_sits_out_one_real_match_and_gains_nothing(league):
    injure(league)
    play(league, "Ants", "Cats", forfeits=["Cats"])
    result = play(league, "Ants", "Bees", "Ants")
    stand_in = result.part(team(league, "Ants")).line_up[0]
    assert (stand_in.pilot, stand_in.kind) == ("", "chan")
    own = career(league, "Ants 1")
    assert (len(own.outings), own.experience, own.status) == (1, 1, "fit")


def test_a_wreck_comes_back_with_half_its_hits_before_repairs(league):
    result = injure(league)
    after(league, result).set_repairs({})
    assert fielded(league, 1)[1].wear.hits == 13  # At least half of 25.


def test_repairs_are_priced_and_capped(league):
    wrecks = {"Ants 1": {"wear": chan(CHAN.hits - 5, 0, lost=True, criticals=("leg", "leg"))}}
    flow = after(league, play(league, "Ants", "Bees", seats=wrecks))
    flow.set_repairs({0: Repair(hits=3, refills=(0,), guns=(0,), criticals=("leg",))})
    assert cost(flow.repairs, flow.rules.repairs) == 3 + 2 + 8 + 8
    assert fielded(league, 1)[1].wear == chan(CHAN.hits - 2, criticals=("leg",))
    flow = after(league, play(league, "Ants", "Bees", seats={"Ants 1": {"wear": chan(20, criticals=("arm",) * 11)}}))
    with pytest.raises(PikeError, match="88 points, and the pit crew has 80"):
        flow.set_repairs({0: Repair(criticals=("arm",) * 11)})


def test_the_suggested_repairs_spend_everything_on_ammunition_then_criticals_then_the_weakest():
    machines = [Wear(15, 30, (Supply("smg", 0, 2),), ("arm",)), Wear(28, 30)]
    plan = sensible_repairs(machines, Repairs(points=20, hit=1, refill=2, mend=8))
    assert plan == {0: Repair(hits=10, refills=(0,), criticals=("arm",))}


def test_a_bye_brings_the_crews_points(league):
    draw(league, 2)
    first = next(f for f in league.season.fixtures if f.away and f.round == 1)
    resting = next(f.home for f in league.season.fixtures if not f.away and f.round == 2)
    name, other = (league.teams[own].name for own in sorted(first.teams, key=resting.__ne__))
    result = play(league, name, other, seats={f"{name} 1": {"wear": chan(20)}})
    after(league, result, name).set_repairs({})
    play(league, name, next(t.name for t in league.teams.values() if t.id not in first.teams))
    assert LeagueState(league).machines(resting)[0].hits == CHAN.hits


def test_a_rookie_of_any_style_inherits_the_share_of_damage(league):
    result = play(league, "Ants", "Bees", seats={"Ants 1": {"fate": "killed", "wear": chan(20, criticals=("arm",))}})
    flow = after(league, result)
    assert (flow.casualties, flow.empty_seats) == ([], [0])
    flow.set_repairs({})
    flow.sign_rookie(0, Recruit("Newt", "Arnie"))
    rookie = fielded(league, 1)[1]
    assert (rookie.name, rookie.wear.hits, rookie.wear.criticals) == ("Newt", 20 * ARNIE.hits // CHAN.hits, ("arm",))
    assert [dead.pilot for dead in memorial(LeagueState(league))] == [pilot(league, "Ants 1")]


def test_a_waiting_flow_takes_its_defaults_when_the_team_plays_again(league):
    first = play(league, "Ants", "Bees", seats={"Ants 1": {"fate": "killed"}, "Bees 1": {"fate": "out"}})
    second = play(league, "Ants", "Cats")
    assert second.part(team(league, "Ants")).line_up[0].pilot not in ("", pilot(league, "Ants 1"))
    assert (waiting(league, team(league, "Ants")), waiting(league, team(league, "Bees"))) == ([], [first])


def test_a_pilot_who_died_in_round_2_is_still_dead_when_round_1_is_corrected(league):
    first = play(league, "Ants", "Bees", "Ants")
    play(league, "Ants", "Cats", seats={"Ants 1": {"fate": "killed"}})
    set_outcome(league, first, team(league, "Bees"))
    record(league, first)
    assert (career(league, "Ants 1").status, career(league, "Ants 1").experience) == ("dead", 2)


def test_a_correction_that_undermines_a_decision_is_shown_and_the_record_kept(league):
    first = play(league, "Ants", "Bees", "Ants", seats={"Ants 2": {"knock_outs": 2}})
    after(league, first).take_advances(pilot(league, "Ants 2"), ["focus"])
    play(league, "Ants", "Cats")
    fill(first, {"Ants 1": {"fate": "killed"}, "Ants 2": {}})
    record(league, first)
    said = " ".join(problems(league, LeagueState(league)))
    assert "Ants 1 played after dying" in said and "Ants 2 has an advance that is no longer earned" in said
    assert (len(career(league, "Ants 1").outings), career(league, "Ants 2").advances) == (2, ["focus"])
    assert waiting(league) == [first]


def test_carry_over_follows_the_dates(league):
    for hits in (20, 25):
        result = play(league, "Ants", "Bees", seats={"Ants 1": {"wear": chan(hits)}})
        after(league, result).set_repairs({})
    result.played -= timedelta(days=1)
    assert fielded(league, 1)[1].wear.hits == 20


def test_rollover_clears_absences_and_damage_and_keeps_careers(league):
    after(league, injure(league)).set_repairs({})
    next_season(league, Random(1), NAMER)
    own, recruit = fielded(league, 1)
    assert (own, recruit.wear, career(league, "Ants 1").experience) == (pilot(league, "Ants 1"), chan(CHAN.hits), 1)


def test_under_fresh_everything_is_restored(league):
    change_rules(league, replace(RULES, season=replace(RULES.season, between_matches="fresh")))
    play(league, "Ants", "Bees", seats={"Ants 1": {"wear": chan(3, 0)}})
    assert fielded(league, 1)[1].wear == chan(CHAN.hits)
    assert waiting(league) == []


def test_new_rules_leave_past_experience_alone(league):
    play(league, "Ants", "Bees", "Ants")
    change_rules(
        league, replace(RULES, season=replace(RULES.season, experience=replace(RULES.season.experience, win=3)))
    )
    play(league, "Ants", "Bees", "Ants")
    assert career(league, "Ants 1").experience == (1 + 1) + (1 + 3)


def test_retiring(league):
    retire(league, pilot(league, "Ants 2"), Recruit("Newt", "chan"), Random(1), NAMER)
    assert (career(league, "Ants 2").status, fielded(league, 2)[1].name) == ("retired", "Newt")
    assert problems(league, LeagueState(league)) == []


def test_awards_are_shared_by_those_level(league):
    play(league, "Ants", "Bees", seats={"Ants 1": {"knock_outs": 1, "dealt": 9}, "Bees 1": {"knock_outs": 1}})
    won = {award: [row.name for row in rows] for award, rows in awards(LeagueState(league), league.season).items()}
    assert won == {"Most knock-outs": ["Ants 1", "Bees 1"], "Most damage": ["Ants 1"], "Most valuable": ["Ants 1"]}


@pytest.mark.parametrize(
    ("seat", "cause"),
    [
        ({"wear": chan(999)}, "Hits go from 0"),
        ({"wear": chan(0)}, "must be out or killed"),
        ({"wear": chan(9, 3)}, "holds 0 to 2"),
        ({"wear": chan(9, criticals=("legg",))}, "Did you mean leg"),
        ({"knock_outs": 7}, "7 knock-outs"),
    ],
)
def test_an_impossible_result_is_refused(league, seat, cause):
    with pytest.raises(PikeError, match=cause):
        play(league, "Ants", "Bees", seats={"Ants 1": seat})
    assert league.results == []


def test_the_most_valuable_pilot_is_never_a_stand_in(league):
    injure(league)
    play(league, "Ants", "Cats", seats={"Sub for Ants 1": {"dealt": 40}, "Cats 2": {"dealt": 9}})
    # An appearance, and most valuable.
    assert career(league, "Cats 2").experience == 1 + 2


def test_a_guests_pilot_can_be_the_most_valuable(league):
    guest = Team(name="Visitors")
    league.teams[guest.id] = guest
    result = play(league, "Ants", "Visitors", seats={"Ants 2": {"dealt": 9}})
    result.part(guest.id).line_up = [Appearance(name="Guest", kind="woo", figures=Figures(dealt=40))]
    assert most_valuable(league, result).name == "Guest"
