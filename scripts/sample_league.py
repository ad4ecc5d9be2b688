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
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called, load_rules
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.model import Fixture, League, Season
from pike_tui.league.pilots.after_match import settle
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import find_team
from pike_tui.league.seasons import add_team
from pike_tui.services.league.fielding import bring_up_to_date, field, roster
from pike_tui.services.league.recording import record_match
from pike_tui.services.suggestions import Suggestions
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo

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


def begin(user_data: UserData, league: League, fixture: Fixture) -> tuple[Match, MatchInfo]:
    teams, game = dict(zip("AB", fixture.teams, strict=True)), game_called(league.game)
    _, league_state = bring_up_to_date(user_data.leagues, league, fixture.teams, friendly=False)
    lines = [f"scenario {fixture.scenario}"]
    for side, team in teams.items():
        lines.append(
            f"side {side} {quote(league.teams[team].name)} {' '.join(r.kind for r in roster(league_state, team))}"
        )
    start = game.read_setup(league.rules, read_script("\n".join(lines)))
    start, link = field(league, league_state, teams, start, fixture, friendly=False)
    place = [other for other in league.season.fixtures if other.round == fixture.round].index(fixture)
    started = FIRST_NIGHT + timedelta(weeks=fixture.round - 1, hours=place)
    info = MatchInfo(id=f"{started:%Y%m%d-%H%M%S}-sample", started=started, league=link)
    return Match(game, league.rules, start), info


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
        assert info.league
        record_match(league, match, info.id, info.league).played = info.started.date()
        info.league.recorded = True
        settle(league, fixture.teams, random, namer)
        user_data.adopt(match, info).close()

    match, info = begin(user_data, league, open_fixtures(league, find_team(league, "Iron Wolves").id)[0])
    player = Player(match, random)
    player.open_turn()
    for unit in player.in_order():
        player.attack(unit)
    player.open_turn()
    for unit in player.in_order(match.state.order[0]):
        player.attack(unit)
    user_data.adopt(match, info).close()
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


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "saves" / "demo"
    if any(path.stem != "sample" for path in target.glob("leagues/*.json")) or any(
        not path.stem.endswith("-sample") for path in target.glob("matches/*.json")
    ):
        raise SystemExit(f"{target} holds other leagues or matches, and is left as it is")
    make(target)
