"""Makes the sample league by bot play: python scripts/sample_league.py [FOLDER]

The same seed gives the same bytes. The teams and pilots are made up.
"""

import shutil
import sys
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sample_player import Player

from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import quote
from pike_tui.engine.notation.script import read_script
from pike_tui.games.bots import play_action, play_out
from pike_tui.games.campaign import Recruit, Rival
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.model import Fixture, League, Season
from pike_tui.league.pilots.after_match import settle
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import find_team
from pike_tui.league.seasons import add_team
from pike_tui.services.league.bot_play import LONGEST_MATCH
from pike_tui.services.league.fielding import bring_up_to_date, fielded_start, roster
from pike_tui.services.league.recording import record_match
from pike_tui.services.league.rival_teams import settle_rivals
from pike_tui.services.suggestions import Suggestions
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.storage.preferences import MyTeam

SEED = 17
ROUNDS_PLAYED = 3
FIRST_NIGHT = datetime(2025, 9, 2, 19)
TEAMS = {
    "Iron Wolves": "Fang:chan Ricochet:woo Deuce:woo Mirage:sigourney Anvil:arnie",
    "Neon Saints": "Brick:arnie Deacon:arnie Halo:woo Flicker:chan Vesper:sigourney",
    "Rust Barons": "Duchess:sigourney Rivet:arnie Slag:arnie Tetanus:chan Sprocket:woo",
    "Glass Vipers": "Shard:chan Adder:chan Prism:sigourney Rattle:woo Mamba:woo",
    "Storm Drains": "Gutter:woo Sluice:sigourney Torrent:arnie Drizzle:sigourney Eel:chan",
    "Night Shift": "Overtime:arnie Decaf:woo Moth:chan Lantern:sigourney Curfew:arnie",
}
RIVALS = {"Storm Drains": "rookie", "Glass Vipers": "rookie", "Night Shift": "veteran"}
"""The bots take these over after the rounds that are played at a table."""


def begin(user_data: UserData, league: League, fixture: Fixture) -> tuple[Match, MatchInfo]:
    """A fixture with a rival in it is played on the board."""
    teams, game = dict(zip("AB", fixture.teams, strict=True)), game_called(league.game)
    _, league_state = bring_up_to_date(user_data.leagues, league, fixture.teams, friendly=False)
    fielded = {side: Rival(league.teams[team].name, roster(league_state, team)) for side, team in teams.items()}
    bots = {side: league.teams[team].bot for side, team in teams.items() if league.teams[team].bot}
    place = [other for other in league.season.fixtures if other.round == fixture.round].index(fixture)
    if bots:
        start = league.campaign.on_board(league.rules, fixture.scenario, [*fielded.values()], place + 1, LONGEST_MATCH)
    else:
        lines = [f"scenario {fixture.scenario}"]
        for side, team in fielded.items():
            lines.append(f"side {side} {quote(team.name)} {' '.join(recruit.kind for recruit in team.recruits)}")
        start = game.read_setup(league.rules, read_script("\n".join(lines)))
    start, link = fielded_start(league, league_state, teams, start, fixture, friendly=False)
    link.bot_play = len(bots) == len(teams)
    started = FIRST_NIGHT + timedelta(weeks=fixture.round - 1, hours=place)
    info = MatchInfo(id=f"{started:%Y%m%d-%H%M%S}-sample", started=started, league=link, bots=bots, app_dice=bool(bots))
    return Match(game, league.rules, start), info


def next_match(user_data: UserData, league: League, team: str) -> tuple[Match, MatchInfo]:
    return begin(user_data, league, open_fixtures(league, find_team(league, team).id)[0])


def record(user_data: UserData, league: League, match: Match, info: MatchInfo) -> None:
    assert info.league
    record_match(league, match, info.id, info.league).played = info.started.date()
    info.league.recorded = True
    user_data.adopt(match, info).close()


def play_into_combat(match: Match, random: Random) -> None:
    """Stops in the second turn, when one side has attacked."""
    player = Player(match, random)
    player.open_turn()
    for unit in player.in_order():
        player.attack(unit)
    player.open_turn()
    for unit in player.in_order(match.state.order[0]):
        player.attack(unit)


def play_to_a_move(match: Match, info: MatchInfo, random: Random) -> None:
    """Stops in the second turn, when the side that no bot runs is to move."""
    game, rules = match.game, match.rules
    bots = {side: game.bots()[info.bots.get(side, "veteran")](side) for side in match.state.sides}
    while True:
        action, side = game.due(rules, match.state), game.whose_go(rules, match.state)
        if not action and (match.state.turn, match.state.phase) == (2, "movement") and side not in info.bots:
            return
        play_action(match, action or bots[side].next_action(match).action, bots, random)


def play_season(user_data: UserData, seed: int) -> League:
    random, namer = Random(seed), Suggestions(seed).pilot_name
    rules, seasons = load_rules("pike"), [Season(number=1, rules=0)]
    league = League(id="sample", name="Undercity League", game=rules.game, rulebooks=[rules], seasons=seasons)
    for name, pilots in TEAMS.items():
        add_team(league, name, [Recruit(*pilot.split(":")) for pilot in pilots.split()])
    draw(league)
    for fixture in [fixture for fixture in league.season.fixtures if fixture.round <= ROUNDS_PLAYED]:
        match, info = begin(user_data, league, fixture)
        Player(match, random).play_out()
        record(user_data, league, match, info)
        settle(league, fixture.teams, random, namer)

    match, info = next_match(user_data, league, "Iron Wolves")
    play_into_combat(match, random)
    user_data.adopt(match, info).close()

    for name, level in RIVALS.items():
        find_team(league, name).bot = level
    match, info = next_match(user_data, league, "Night Shift")
    play_out(match, {side: match.game.bots()[level](side) for side, level in info.bots.items()}, random)
    record(user_data, league, match, info)
    settle_rivals(league)

    match, info = next_match(user_data, league, "Rust Barons")
    play_to_a_move(match, info, random)
    user_data.adopt(match, info).close()

    mine = MyTeam(league.id, find_team(league, "Iron Wolves").id)
    user_data.preferences.update(lambda preferences: setattr(preferences, "my_team", mine))
    return user_data.leagues.add(league)


def worth_showing(league: League) -> bool:
    careers = LeagueState(league).careers.values()
    return all(
        [any(c.died for c in careers), any(c.advances for c in careers), any(c.status == "injured" for c in careers)]
    )


def make(folder: Path, seed: int = SEED) -> None:
    numbers = count(1)
    # Ids are random in real play. Here they are counted off.
    with TemporaryDirectory() as scratch, patch("secrets.token_hex", lambda size: f"{next(numbers):0{2 * size}x}"):
        if not worth_showing(play_season(UserData(Path(scratch)), seed)):
            raise SystemExit(f"Seed {seed} gives no death, no advance or nobody injured. Choose another")
        for part in ("leagues", "matches"):
            shutil.rmtree(folder / part, ignore_errors=True)
            shutil.copytree(Path(scratch, part), folder / part, ignore=shutil.ignore_patterns("locks", "backups"))
        shutil.copy(Path(scratch, "preferences.json"), folder)


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "saves" / "demo"
    if any(path.stem != "sample" for path in target.glob("leagues/*.json")) or any(
        not path.stem.endswith("-sample") for path in target.glob("matches/*.json")
    ):
        raise SystemExit(f"{target} holds other leagues or matches, and is left as it is")
    make(target)
