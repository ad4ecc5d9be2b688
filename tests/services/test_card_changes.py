from pike_tui.engine.notation.script import play_lines, read_script
from pike_tui.games.arena.campaign import card_of, recruit_of
from pike_tui.games.arena.cards.effects import Effect
from pike_tui.games.arena.setup import Force, starting_state
from pike_tui.league.seasons import add_team
from pike_tui.services.card_changes import keep_card_changes
from pike_tui.services.league.fielding import start_match
from pike_tui.services.user_data import UserData
from tests.bouts import SPELLBOOK, set_up


def test_a_league_team_keeps_an_effect_that_was_attached_in_its_bout(tmp_path):
    user_data, scene = UserData(tmp_path), set_up(SPELLBOOK)
    forces = [Force(side, tuple(model.card for model in scene.state.cast.of(side))) for side in "AB"]
    league_id = user_data.leagues.create("Pit", scene.match.rules).id
    with user_data.leagues.change(league_id) as league:
        for force in forces:
            add_team(league, force.name, list(map(recruit_of, force.cards)))
    teams = dict(zip("AB", league.teams, strict=True))
    session = start_match(user_data.leagues, league_id, teams, starting_state(league.rules, forces))
    play_lines(session.match, read_script("first A\nturn\ncast A1 Riddle A2 effect=def+2"))
    session.close()

    assert [keep_card_changes(user_data, session.match, session.info.league) for _ in range(2)] == [True, False]
    ysolde = next(iter(user_data.leagues.read(league_id).teams[teams["A"]].pilots.values()))
    assert card_of(ysolde.recruit).spells[4].effects == (Effect("def", 2),)
