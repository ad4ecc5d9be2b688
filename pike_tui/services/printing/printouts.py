"""What can be printed of a match, a league, a team or a ruleset. Each document is built only when it is chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import Document
from pike_tui.reports.league.match_sheet import match_sheet
from pike_tui.reports.league.result import result_summary, results_list, stage_of
from pike_tui.reports.league.season_report import season_report
from pike_tui.reports.match.damage_sheets import match_sheets, team_sheets
from pike_tui.reports.match.summary import summary
from pike_tui.reports.rules.cards import quick_reference, style_cards
from pike_tui.reports.rules.reference import rules_reference
from pike_tui.services.exchange.exports import clipped

if TYPE_CHECKING:
    from pike_tui.services.play.session import MatchSession
    from pike_tui.services.user_data import UserData

_PART_BYTES = 60


class Printout(NamedTuple):
    title: str
    build: Callable[[], Document]
    stem: str
    """Its file's name, without an extension."""


def _stem(*parts: object) -> str:
    words = (clipped(str(part), _PART_BYTES) for part in parts)
    return "-".join(filter(None, words))


def _versus(names: list[str]) -> str:
    return "-v-".join(_stem(name) or letter for name, letter in zip(names, "abcdefgh", strict=False))


def _summaries(build: Callable[..., Document], stem: str) -> list[Printout]:
    return [
        Printout("Match summary", build, stem),
        Printout("Match summary with the full log", partial(build, log=True), f"{stem}-log"),
    ]


def session_summary(user_data: "UserData", session: "MatchSession", *, log: bool = False) -> Document:
    """With what it did to its league's table, if that league can be read and has the result."""
    if (link := session.info.league) and link.recorded and session.match.state.result:
        with suppress(PikeError):
            league = user_data.leagues.read(link.league)
            result = league.result(session.info.id)
            if result and _agree(session.match, link.teams, result):
                return summary(session.match, league, result, log=log)
    return summary(session.match, log=log)


def _agree(match: Match, teams: dict[str, str], result: Result) -> bool:
    """The league's result may have been corrected since, or the match reopened."""
    ended = match.state.result
    return bool(ended) and result.kind == "match" and teams.get(ended.winner) == result.winner


def for_session(user_data: "UserData", session: "MatchSession") -> list[Printout]:
    """The summary, the summary with its log, and the damage sheets."""
    sides = _versus([side.name for side in session.match.state.sides.values()])
    stem = f"{sides}-{session.info.started:%Y-%m-%d}"
    sheets = Printout("Damage sheets, as the match stands", partial(match_sheets, session.match), f"{stem}-damage")
    return [*_summaries(partial(session_summary, user_data, session), stem), sheets]


def for_match(match: Match) -> list[Printout]:
    """For a match that has no file."""
    return _summaries(partial(summary, match), _versus([side.name for side in match.state.sides.values()]))


def _recorded_summary(user_data: "UserData", league: League, result: Result, *, log: bool = False) -> Document:
    if result.tracked:
        with suppress(PikeError):
            match, info = user_data.matches.file(result.id).load()
            if info.league and _agree(match, info.league.teams, result):
                return summary(match, league, result, log=log)
    return result_summary(league, result)


def for_result(user_data: "UserData", league: League, result: Result) -> list[Printout]:
    """The summary, and if it was tracked the summary with its log. A second meeting on one day is numbered."""
    same = [r.id for r in league.results if r.played == result.played and r.teams == result.teams]
    number = same.index(result.id) + 1
    stem = f"{_versus([league.teams[team].name for team in result.teams])}-{result.played}"
    printouts = _summaries(partial(_recorded_summary, user_data, league, result), stem + f"-{number}" * (number > 1))
    return printouts if result.tracked else printouts[:1]


def for_fixture(user_data: "UserData", league: League, fixture: Fixture) -> list[Printout]:
    """Its summary if it has been played, and else its match sheet. A bye has neither."""
    if not fixture.away:
        return []
    if result := league.decided().get(fixture.id):
        return for_result(user_data, league, result)
    stem = f"{_versus([league.teams[team].name for team in fixture.teams])}-{_stem(stage_of(fixture))}-sheet"
    return [Printout("Match sheet", lambda: match_sheet(LeagueState(league), fixture), stem)]


def for_team(league: League, team: str) -> list[Printout]:
    """Its damage sheets as they stand, and blank."""
    name = league.teams[team].name
    return [
        Printout(
            "Damage sheets, with present damage", lambda: team_sheets(LeagueState(league), team), _stem(name, "damage")
        ),
        Printout(
            "Damage sheets, blank", lambda: team_sheets(LeagueState(league), team, blank=True), _stem(name, "blank")
        ),
    ]


def for_season(league: League, season: Season) -> Printout:
    title = "Season report" if season is league.season else f"Report of season {season.number}"
    return Printout(title, partial(season_report, league, season), _stem(league.name, "season", season.number))


def for_rules(rules: BaseRules) -> list[Printout]:
    """The quick reference, the cards, and the full reference."""
    documents = {
        "Quick reference": quick_reference,
        game_called(rules.game).printouts.cards_title: style_cards,
        "Rules reference": rules_reference,
    }
    return [Printout(title, partial(build, rules), _stem(rules.title, title)) for title, build in documents.items()]


def for_league(user_data: "UserData", league: League, chosen: Fixture | Result | None = None) -> list[Printout]:
    """The papers of the `chosen` fixture or result, if any, then those of the whole league."""
    now, *earlier = (for_season(league, season) for season in reversed(league.seasons))
    own = for_fixture(user_data, league, chosen) if isinstance(chosen, Fixture) else []
    if isinstance(chosen, Result) and chosen.contested:
        own = for_result(user_data, league, chosen)
    return [*own, now, *for_rules(league.rules)[:2], *earlier]


def match_list(league: League, season: Season | None = None) -> Printout:
    return Printout("Matches", partial(results_list, league, season), _stem(league.name, "matches"))


def find_result(league: League, wanted: str, season: Season | None = None) -> Result:
    """A match by its id, by enough of the start of it, or as `last`."""
    results, wanted = [result for result in league.in_order(season) if result.contested], wanted.strip().lower()
    where = league.name + (f", season {season.number}," if season else "")
    if wanted == "last":
        if not (standing := [result for result in results if not result.void]):
            raise PikeError(f"{where} has no match to report yet")
        return standing[-1]
    found = [r for r in results if r.id == wanted] or [r for r in results if wanted and r.id.startswith(wanted)]
    if len(found) != 1:
        fault = f"{len(found)} matches whose ids start with" if found else "no match"
        raise PikeError(f"{where} has {fault} {quoted(wanted)}. Use last, or an id from pike report with --list")
    return found[0]
