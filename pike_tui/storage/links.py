"""Whether a saved match fits the league that it is linked to."""

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.league.merging.records import rules_key
from pike_tui.league.model import League
from pike_tui.storage.matches import LeagueLink


def current_link(league: League, match: Match, link: LeagueLink) -> LeagueLink:
    """A merge may have given its teams and pilots other ids, and moved its rulebook."""
    aliases = league.lineage.aliases
    own = rules_key(match.rules)
    places = [at for at, rules in enumerate(league.rulebooks) if rules_key(rules) == own]
    return replace(
        link,
        teams={side: aliases.get(team, team) for side, team in link.teams.items()},
        pilots={unit: aliases.get(pilot, pilot) for unit, pilot in link.pilots.items()},
        rules=places[0] if places and link.rules not in places else link.rules,
    )


def fits(league: League, match: Match, match_id: str, link: LeagueLink) -> bool:
    link = current_link(league, match, link)
    teams, earlier = set(link.teams.values()), league.result(match_id)
    known = link.rules < len(league.rulebooks) and teams <= league.teams.keys()
    return known and match.game.name == league.game and (not earlier or set(earlier.teams) == teams)


def check_link(league: League, match: Match, match_id: str, link: LeagueLink) -> None:
    """Before a match is recorded. A league that went back to a backup may be older than its match."""
    if not fits(league, match, match_id, link):
        raise PikeError(f"{league.name} does not have the teams or the rules that this match was played with")
