"""Whether what is kept beside a match's journal fits the match, and its league."""

from typing import TYPE_CHECKING

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID, file_name
from pike_tui.common.text import quoted
from pike_tui.engine.integrity import all_in, check_action, check_match
from pike_tui.engine.match import Match

if TYPE_CHECKING:
    from pike_tui.league.model import League
    from pike_tui.storage.matches import LeagueLink, MatchInfo


def check_saved(match: Match, info: "MatchInfo") -> None:
    check_match(match)
    # It becomes a result's id, and the name of a file.
    if not PLAIN_ID.fullmatch(info.id):
        raise PikeError(f"{quoted(info.id)} is not a match's id")
    if info.draft:
        check_action(match, info.draft.action)
    # One that has nothing left to amend is merely dropped.
    if info.amendment and info.amendment.start not in range(len(match.entries)):
        info.amendment = None
    if amendment := info.amendment:
        for action in filter(None, amendment.actions.values()):
            check_action(match, action)
    if link := info.league:
        file_name(link.league)
        sides = match.state.sides
        if link.teams.keys() != sides.keys() or not len(sides) == len(set(link.teams.values())) == 2:
            raise PikeError("a league match has two teams, one for each side")
        all_in("unit", link.pilots, [unit for unit in match.state.units if unit[0] in sides])
        if link.season < 1 or link.rules < 0:
            raise PikeError("it names a season or a rulebook that no league has")


def fits(league: "League", match: Match, match_id: str, link: "LeagueLink") -> bool:
    teams, earlier = set(link.teams.values()), league.result(match_id)
    known = link.rules < len(league.rulebooks) and teams <= league.teams.keys()
    return known and match.game.name == league.game and (not earlier or set(earlier.teams) == teams)


def check_link(league: "League", match: Match, match_id: str, link: "LeagueLink") -> None:
    """Before a match is recorded. A league that went back to a backup may be older than its match."""
    if not fits(league, match, match_id, link):
        raise PikeError(f"{league.name} does not have the teams or the rules that this match was played with")
