"""Teams that the bots run: making them up, and taking their after-match steps."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import msgspec
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.names import name_key
from pike_tui.common.text import one_of
from pike_tui.engine.state import MARKERS
from pike_tui.games.campaign import Recruit, Rival
from pike_tui.games.catalogue import GAMES, game_called
from pike_tui.league.model import League, Team
from pike_tui.league.pilots.after_match import settle, waiting
from pike_tui.league.seasons import add_team
from pike_tui.services.suggestions import Suggestions

MOST_RIVALS = 40
"""At one go."""
_TRIES = 200


def bot_levels(league: League) -> list[str]:
    """Weakest first. Empty if its game has no bots."""
    return list(game_called(league.game).bots())


def check_has_bots(league: League) -> None:
    if not bot_levels(league):
        game = GAMES[league.game].home_menu.title
        raise PikeError(f"{league.name} plays {game}, which has no bots, so it cannot have rivals")


def set_bot(league: League, team: str, level: str) -> None:
    """With no level, a person runs the team."""
    if level:
        check_has_bots(league)
        level = one_of(level, "bot", bot_levels(league))
    league.teams[team].bot = level


def add_rivals(league: League, count: int, seed: int | None = None) -> list[Team]:
    """Each has a name, a marker and a line-up that no other team has. They take the bots' levels in turn."""
    check_has_bots(league)
    if not 1 <= count <= MOST_RIVALS:
        raise PikeError(f"Add 1 to {MOST_RIVALS} rivals at a time, not {count}")
    random, levels, added = Random(seed), bot_levels(league), []
    suggest, offered = Suggestions(random.getrandbits(32)), league.campaign.rivals(league.rules, random)
    for _ in range(count):
        others, rival = list(league.teams.values()), _unlike_the_rest(league, offered)
        name = rival.name or suggest.team_name(team.name for team in others)
        taken = [pilot.name for team in others for pilot in team.pilots.values()]
        recruits: list[Recruit] = []
        for recruit in rival.recruits:
            if not recruit.name or recruit.name in taken:
                recruit = replace(recruit, name=suggest.pilot_name(taken))
            taken.append(recruit.name)
            recruits.append(recruit)
        team = add_team(league, name, recruits, _free_marker(league, name))
        team.bot = levels[sum(bool(other.bot) for other in others) % len(levels)]
        added.append(team)
    return added


def _unlike_the_rest(league: League, offered: Iterator[Rival]) -> Rival:
    """A line-up is repeated only when the rules leave no new one."""
    names = {name_key(team.name) for team in league.teams.values()}
    line_ups = [sorted(team.pilots[pilot].kind for pilot in team.founders) for team in league.teams.values()]
    for rival in islice(offered, _TRIES):
        if name_key(rival.name) not in names and sorted(recruit.kind for recruit in rival.recruits) not in line_ups:
            return rival
    return next(offered)


def _free_marker(league: League, name: str) -> str:
    """A symbol or, once those are gone, two letters of the name."""
    taken = {team.marker for team in league.teams.values()}
    initials = "".join(word[0] for word in name.split())[:2]
    letters = [name[0] + letter for letter in name[1:] if letter.isalnum()]
    return next((marker for marker in (*MARKERS, initials, *letters) if marker not in taken), initials)


def settle_rivals(league: League) -> None:
    """The dice follow from the results, so two copies of a league roll the same injuries and still merge."""
    for team in league.teams.values():
        if team.bot and (results := waiting(league, team.id)):
            seats = [(seat.name, seat.figures, seat.fate) for seat in results[0].part(team.id).line_up]
            played = sum(team.id in result.teams for result in league.results)
            random = Random(msgspec.json.encode([team.name, played, seats]))
            settle(league, [team.id], random, Suggestions(random.getrandbits(32)).pilot_name)
