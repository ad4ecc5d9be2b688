"""What can be printed of a match, a league, a team or a ruleset. Each document is built only when it is chosen.

A `for_` function gives the choices for a print dialog. A caller that wants one printout asks for it by name.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import numbered
from pike_tui.common.text import quoted
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import Document
from pike_tui.reports.league.chat import chat_message
from pike_tui.reports.league.match_sheet import match_sheet
from pike_tui.reports.league.poster import poster
from pike_tui.reports.league.result import result_summary, results_list, stage_of
from pike_tui.reports.league.season_report import season_report
from pike_tui.reports.league.team import team_report
from pike_tui.reports.match.damage_sheets import match_sheets, team_sheets
from pike_tui.reports.match.summary import summary
from pike_tui.reports.rules.cards import quick_reference, style_cards
from pike_tui.reports.rules.reference import rules_reference
from pike_tui.services.exchange.exports import clipped
from pike_tui.services.play.session import MatchSession
from pike_tui.services.user_data import UserData

_PART_BYTES = 60


class Printout(NamedTuple):
    title: str
    build: Callable[[], Document]
    stem: str
    """Its file's name, without an extension."""
    build_plain: Callable[[], Document] | None = None
    """What stands for it in text and Markdown, if its page would read badly there."""
    for_chat: bool = False
    """Its plain form is a message to paste."""


def _stem(*parts: object) -> str:
    words = (clipped(str(part), _PART_BYTES) for part in parts)
    return "-".join(filter(None, words))


def _versus(names: list[str]) -> str:
    return "-v-".join(_stem(name) or letter for name, letter in zip(names, "abcdefgh", strict=False))


def _summary(build: Callable[..., Document], stem: str, *, log: bool = False) -> Printout:
    if log:
        return Printout("Match summary with the full log", partial(build, log=True), f"{stem}-log")
    return Printout("Match summary", build, stem)


def session_summary(user_data: UserData, session: MatchSession, *, log: bool = False) -> Document:
    """The match's summary. If its league can be read and has the result, it also says how the standings changed."""
    if (link := session.info.league) and link.recorded and session.match.state.result:
        with suppress(PikeError):
            league = user_data.leagues.read(link.league)
            result = league.result(session.info.id)
            if result and _agree(session.match, link.teams, result):
                return summary(session.match, league, result, log=log, bots=session.info.bots)
    return summary(session.match, log=log, bots=session.info.bots)


def _agree(match: Match, teams: dict[str, str], result: Result) -> bool:
    """Whether a match and its league's result have the same winner. Either may have been changed since."""
    ended = match.state.result
    return bool(ended) and result.kind == "match" and teams.get(ended.winner) == result.winner


def for_session(user_data: UserData, session: MatchSession) -> list[Printout]:
    """The summary, the summary with its log, and the damage sheets."""
    sides = _versus([side.name for side in session.match.state.sides.values()])
    stem = f"{sides}-{session.info.started:%Y-%m-%d}"
    sheets = Printout("Damage sheets, as the match stands", partial(match_sheets, session.match), f"{stem}-damage")
    build = partial(session_summary, user_data, session)
    return [_summary(build, stem), _summary(build, stem, log=True), sheets]


def match_summary(match: Match, *, log: bool = False) -> Printout:
    """For a match that has no file."""
    return _summary(partial(summary, match), _versus([side.name for side in match.state.sides.values()]), log=log)


def _recorded_document(user_data: UserData, league: League, result: Result, *, log: bool = False) -> Document:
    if result.tracked:
        with suppress(PikeError):
            match, info = user_data.matches.file(result.id).load()
            if info.league and _agree(match, info.league.teams, result):
                return summary(match, league, result, log=log, bots=info.bots)
    return result_summary(league, result)


def recorded_summary(user_data: UserData, league: League, result: Result, *, log: bool = False) -> Printout:
    """Only a tracked match has a log. When two teams meet again on one day, the file's name is numbered."""
    same = [r.id for r in league.results if r.played == result.played and r.teams == result.teams]
    stem = f"{_versus([league.teams[team].name for team in result.teams])}-{result.played}"
    build = partial(_recorded_document, user_data, league, result)
    return _summary(build, numbered(stem, same.index(result.id) + 1), log=log and result.tracked)


def fixture_sheet(league: League, fixture: Fixture) -> Printout:
    stem = f"{_versus([league.teams[team].name for team in fixture.teams])}-{_stem(stage_of(fixture))}-sheet"
    return Printout("Match sheet", lambda: match_sheet(LeagueState(league), fixture), stem)


def damage_sheets(league: League, team: str, *, blank: bool = False) -> Printout:
    title = "Damage sheets, blank" if blank else "Damage sheets, with present damage"
    stem = _stem(league.teams[team].name, "blank" if blank else "damage")
    return Printout(title, lambda: team_sheets(LeagueState(league), team, blank=blank), stem)


def for_team(league: League, team: str) -> list[Printout]:
    page = Printout("Team page", lambda: team_report(LeagueState(league), team), _stem(league.teams[team].name, "team"))
    return [damage_sheets(league, team), damage_sheets(league, team, blank=True), page]


def whole_season(league: League, season: Season) -> Printout:
    title = "Season report" if season is league.season else f"Report of season {season.number}"
    return Printout(title, partial(season_report, league, season), _stem(league.name, "season", season.number))


def season_poster(league: League, season: Season) -> Printout:
    page, message = partial(poster, league, season), partial(chat_message, league, season)
    return Printout("Poster", page, _stem(league.name, "poster"), message, for_chat=True)


def quick_rules(rules: BaseRules) -> Printout:
    return Printout("Quick reference", partial(quick_reference, rules), _stem(rules.title, "Quick reference"))


def rule_cards(rules: BaseRules) -> Printout:
    title = game_called(rules.game).printouts.cards_title
    return Printout(title, partial(style_cards, rules), _stem(rules.title, title))


def full_rules(rules: BaseRules) -> Printout:
    return Printout("Rules reference", partial(rules_reference, rules), _stem(rules.title, "Rules reference"))


def for_rules(rules: BaseRules) -> list[Printout]:
    return [quick_rules(rules), rule_cards(rules), full_rules(rules)]


def for_league(user_data: UserData, league: League, chosen: Fixture | Result | None = None) -> list[Printout]:
    """The summaries of the `chosen` match, or its sheet if it is not yet played, then the league's own printouts."""
    own = []
    if isinstance(chosen, Fixture) and chosen.away:
        chosen = league.decided().get(chosen.id, chosen)
        if isinstance(chosen, Fixture):
            own.append(fixture_sheet(league, chosen))
    if isinstance(chosen, Result) and chosen.contested:
        own.append(recorded_summary(user_data, league, chosen))
        if chosen.tracked:
            own.append(recorded_summary(user_data, league, chosen, log=True))
    now, *earlier = (whole_season(league, season) for season in reversed(league.seasons))
    return [
        *own,
        now,
        season_poster(league, league.season),
        quick_rules(league.rules),
        rule_cards(league.rules),
        *earlier,
    ]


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
