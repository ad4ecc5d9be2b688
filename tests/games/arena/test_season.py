import csv
import io
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.campaign import recruit_of
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.games.catalogue import load_rules
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.replacing import rebuild_team
from pike_tui.league.results import blank_result, record, set_outcome
from pike_tui.league.seasons import add_team, change_rules
from pike_tui.reports.data import as_csv, as_json
from pike_tui.reports.league.season import standings_data
from pike_tui.reports.league.team import team_report
from pike_tui.reports.render.text import as_text
from pike_tui.services.exchange.rosters import plan_import, rosters_data
from pike_tui.services.league.fielding import start_match
from pike_tui.services.league.house_rules import RulesDraft
from pike_tui.services.user_data import UserData

MODELS = {card.name: recruit_of(card) for card in SAMPLES}


def models(*names):
    return [MODELS[name] for name in names]


def empty_pit():
    return League(
        id="ab12", name="Pit", game="arena", rulebooks=[load_rules("arena")], seasons=[Season(number=1, rules=0)]
    )


def pit():
    league = empty_pit()
    add_team(league, "Ants", models("Dame Carillon", "Old Clapper"))
    add_team(league, "Bees", models("Aunt Sedge", "Tussock"))
    return league, *league.teams


def bout(league, *earned, friendly=False):
    ants, bees = league.teams
    result = blank_result(league, ants, bees, Random(1), str)
    result.friendly, result.part(ants).honours = friendly, dict.fromkeys(earned, 1)
    set_outcome(league, result, ants)
    record(league, result)


def test_points_add_up_and_unlock_perks():
    league, ants, _ = pit()
    draft = RulesDraft(league.rules)
    draft.add_perk("Crowd Favourite")
    change_rules(league, draft.checked())
    bout(league, "First Blood", "The Impaler")
    bout(league, "First Blood", "Brutal Damage")
    bout(league, "First Blood", friendly=True)
    top = next(csv.DictReader(io.StringIO(as_csv(standings_data(league, league.season)))))
    assert (top["brutal_gladiator_points"], top["achievements"]) == ("4", "First Blood x2, The Impaler, Brutal Damage")
    assert "Next perk: Crowd Favourite, at 5." in as_text(team_report(LeagueState(league), ants))
    bout(league, "Sudden Death")
    assert "Perk Crowd Favourite" in " ".join(as_text(team_report(LeagueState(league), ants)).split())
    assert not waiting(league)


def test_a_replaced_model_keeps_its_record_and_can_come_back():
    league, _, bees = pit()
    bout(league)
    tussock = LeagueState(league).seats[bees][1]
    rebuild_team(league, bees, "Bees", "", models("Aunt Sedge", "Long Elver"))
    league_state = LeagueState(league)
    assert (league_state.recruit(bees, 1).name, league_state.careers[tussock].status) == ("Long Elver", "retired")
    rebuild_team(league, bees, "Bees", "", models("Aunt Sedge", "Tussock"))
    bout(league)
    assert (len(LeagueState(league).careers[tussock].outings), LeagueState(league).problems) == (2, [])
    with pytest.raises(PikeError, match="Tussock has a place in the records"):
        rebuild_team(league, bees, "Bees", "", models("Aunt Sedge"))


def test_a_team_can_change_size_and_faction():
    league, ants, _ = pit()
    rebuild_team(league, ants, "Ants", "", models("Dame Carillon"))
    bout(league)
    rebuild_team(league, ants, "Ants", "", models("Warden Weir", "Mudlark"))
    assert [recruit.name for _, recruit in LeagueState(league).line_up(ants)] == ["Warden Weir", "Mudlark"]


@pytest.mark.parametrize("write", [as_csv, as_json])
def test_a_roster_carries_cards_that_the_library_lacks(tmp_path, write):
    league, ants, _ = pit()
    caster = league.pilot(league.teams[ants].founders[0])
    caster.name, caster.card = "=1+1 鉄人", caster.card | {"weapon.1": 'Åsa & "Bo" #1: x; melee pow=3'}
    (tmp_path / "roster").write_text(write(rosters_data(league)), encoding="utf-8")
    entries = plan_import(empty_pit(), tmp_path / "roster", tmp_path)
    assert [e.recruits for e in entries] == [[p.recruit for p in t.pilots.values()] for t in league.teams.values()]


def test_a_bare_name_is_looked_up(tmp_path):
    (path := tmp_path / "roster.csv").write_text("team,model\nAnts,warden weir\n")
    assert plan_import(empty_pit(), path, tmp_path)[0].recruits == models("Warden Weir")
    path.write_text("team,model\nAnts,Nobody\n")
    with pytest.raises(PikeError, match=r"row 2: the card library has no .Nobody"):
        plan_import(empty_pit(), path, tmp_path)


def test_a_deleted_leagues_bout_is_not_offered_to_resume(tmp_path):
    (league, ants, bees), user_data = pit(), UserData(tmp_path)
    user_data.leagues.add(league)
    start = starting_state(league.rules, [Force("Ants", SAMPLES[:2]), Force("Bees", SAMPLES[4:6])])
    start_match(user_data.leagues, league.id, {"A": ants, "B": bees}, start)
    user_data.leagues.delete(league.id)
    assert (len(list(user_data.saved_matches())), list(user_data.saved_matches(unfinished=True))) == (1, [])
    user_data.leagues.restore(league.id)
    assert len(list(user_data.saved_matches(unfinished=True))) == 1
