"""What the app goes on to do with input that it has accepted."""

from contextlib import suppress

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.amend import rerun
from pike_tui.engine.draft import Amendment
from pike_tui.engine.events import MATCH, log_lines
from pike_tui.engine.match import Match
from pike_tui.engine.notation.script import write_script
from pike_tui.engine.odds.forecast import odds_of
from pike_tui.games.arena import setup as arena
from pike_tui.games.arena.campaign import card_of, recruit_of
from pike_tui.games.arena.cards.library import followers
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called
from pike_tui.games.pike import setup as pike
from pike_tui.league.integrity import check_league
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.after_match import review, settle
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.results import blank_result, record
from pike_tui.league.seasons import add_team, tidy
from pike_tui.reports.league.pilot import pilot_report
from pike_tui.reports.league.pilot_figures import pilots_data
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.reports.league.team import team_report
from pike_tui.reports.render.text import as_text
from pike_tui.services.exchange.rosters import rosters_data
from pike_tui.services.league.fielding import fielded_start, roster
from pike_tui.services.league.recording import record_match
from pike_tui.services.play.scripts import play_script
from pike_tui.services.printing import printouts
from pike_tui.storage.matches import MatchFile, MatchInfo
from tests.random_play import finish, play_randomly

WEIGHTS = {"fire": 5, "melee": 4, "engage": 3, "attack": 3, "turn": 2, "end": 0.3, "concede": 0.02}


def namer(taken):
    return f"Rookie {len(list(taken))}"


def recruits(rules, random):
    if rules.game == "pike":
        return [Recruit(f"Pilot {n}", random.choice(list(rules.styles))) for n in range(rules.team.pilots)]
    caster = random.choice([card for card in SAMPLES if card.caster])
    return [recruit_of(caster), recruit_of(random.choice(followers(caster, SAMPLES)))]


def new_match(rules, random, teams=None):
    if rules.game == "arena":
        teams = teams or [recruits(rules, random) for _ in "AB"]
        start = arena.starting_state(rules, [arena.Force("Team", tuple(map(card_of, team))) for team in teams])
    else:
        keys = [key for key, one in rules.scenarios.items() if not teams or one.suits_teams(rules.team.pilots)]
        if not keys:
            raise PikeError("No scenario is for two teams")
        key, styles = random.choice(keys), list(rules.styles)
        sizes = [role.size(rules.team.pilots) for role in rules.scenarios[key].roles.values()]
        chosen = (
            [[one.kind for one in team] for team in teams] if teams else [random.choices(styles, k=n) for n in sizes]
        )
        sides = [pike.FieldedTeam("Team", tuple(pike.FieldedPilot("", style) for style in own)) for own in chosen]
        start = pike.starting_state(rules, pike.Setup(key, tuple(sides), gangways=1, roofs=("A1", "B1", "B2")))
    return Match(game_called(rules.game), rules, start)


def read_all(some):
    for paper in some:
        with suppress(PikeError):
            assert as_text(paper.build())


def look_at(match):
    """The tracker's board, log and sheets."""
    game, rules, state = match.game, match.rules, match.state
    game.overview(rules, state)
    game.as_json(rules, state)
    for subject in (MATCH, *state.sides, *state.units):
        game.sheet(rules, state, subject)
    for unit in state.units:
        game.offers(rules, state, unit)
    for entry in match.entries:
        for note in log_lines(entry.events):
            match.spell(note.text)


def play_on(match, random, tries=40):
    play_randomly(match, random, WEIGHTS, tries=tries, forced=0.2, edits=0.05)
    attacks = [at for at, entry in enumerate(match.entries) if match.game.verbs[entry.action.verb].attack]
    for at in random.sample(attacks, min(2, len(attacks))):
        action = match.entries[at].action
        with suppress(PikeError):
            odds_of(Match(match.game, match.rules, match.states[at]), Action(action.verb, action.words))


def use_match(match, random):
    look_at(match)
    read_all([printouts.match_summary(match, log=True)])
    write_script(match, "house.toml")
    with suppress(PikeError):
        rerun(match, Amendment(0))
    while match.redo():
        pass
    look_at(match)
    while match.undo():
        match.game.overview(match.rules, match.state)
    look_at(match)
    for _ in range(random.randint(0, len(match.revisions))):
        match.redo()
    play_on(match, random, tries=20)
    look_at(match)


def save_and_replay(match, ruleset, folder):
    """Its file gives the same match back, and so does its script."""
    (file := MatchFile(folder / "match.json")).save(match, MatchInfo())
    file.release()
    assert file.load()[0].states == match.states
    assert play_script(write_script(match, ruleset), folder).match.state.units == match.state.units


def league_match(league, teams, random):
    """A tracked match between two of its teams, and the link back to the league."""
    league_state = LeagueState(league)
    match = new_match(league.rules, random, [roster(league_state, team) for team in teams])
    start, link = fielded_start(
        league, league_state, dict(zip("AB", teams, strict=True)), match.start, None, friendly=False
    )
    match = Match(match.game, match.rules, start)
    play_on(match, random)
    return match, link


def play_out(league, teams, random):
    match, link = league_match(league, teams, random)
    if not match.state.result:
        finish(match, Action("set", {"unit": MATCH, "winner": "A"}), random)
    record_match(league, match, f"match-{len(league.results)}", link)
    settle(league, teams, random, namer)
    tidy(league)


def new_league(rules, random):
    league = League(id="club", name="Club", game=rules.game, rulebooks=[rules], seasons=[Season(number=1, rules=0)])
    for name in ("Ants", "Bees", "Cats"):
        add_team(league, name, recruits(rules, random))
    return league


def use_rules(rules, random):
    read_all(printouts.for_rules(rules))
    match = new_match(rules, random)
    play_on(match, random, tries=80)
    look_at(match)
    read_all([printouts.match_summary(match, log=True)])
    league = new_league(rules, random)
    if any(not scenario.friendly for scenario in league.campaign.scenarios(rules)):
        play_out(league, list(league.teams)[:2], random)
    read_all([printouts.whole_season(league, league.season)])
    check_league(league)
    return match


def use_league(user_data, league, random):
    league_state = LeagueState(league)
    for season in league.seasons:
        standings_data(league, season)
        fixtures_data(league, season)
        read_all([printouts.whole_season(league, season), printouts.match_list(league, season)])
        for fixture in season.fixtures:
            read_all(printouts.for_league(user_data, league, fixture)[:1] if fixture.away else [])
    pilots_data(league)
    rosters_data(league)
    for team in league.teams.values():
        as_text(team_report(league_state, team.id))
        for pilot in team.pilots:
            as_text(pilot_report(league_state, pilot))
    for result in league.results:
        read_all([printouts.recorded_summary(user_data, league, result)] if result.contested else [])
        with suppress(PikeError):
            review(league, result)
    with suppress(PikeError):
        settle(league, league.teams, random, namer)
    if len(teams := [team.id for team in league.teams.values() if not team.guest]) > 1:
        with suppress(PikeError):
            record(league, blank_result(league, *random.sample(teams, 2), random, namer))
        with suppress(PikeError):
            play_out(league, random.sample(teams, 2), random)
    tidy(league)
