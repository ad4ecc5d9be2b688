"""What can be printed of a match, a league, a team or a ruleset. Each document is built only when it is chosen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pike_tui.engine.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets import BaseRules
from pike_tui.engine.text import quoted
from pike_tui.games import game_called
from pike_tui.league.careers import Books
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.reports.cards import quick_reference, style_cards
from pike_tui.reports.damage_sheets import match_sheets, team_sheets
from pike_tui.reports.document import Document
from pike_tui.reports.match_sheet import match_sheet
from pike_tui.reports.reference import rules_reference
from pike_tui.reports.result import result_summary, results_list, stage_of
from pike_tui.reports.season_report import season_report
from pike_tui.reports.summary import summary
from pike_tui.services.exports import clipped

if TYPE_CHECKING:
    from pike_tui.services.desk import Desk
    from pike_tui.services.table import Table

_PART_BYTES = 60


class Paper(NamedTuple):
    title: str
    build: Callable[[], Document]
    stem: str
    """Its file's name, without an extension."""


def _stem(*parts: object) -> str:
    words = (clipped(str(part), _PART_BYTES) for part in parts)
    return "-".join(filter(None, words))


def _versus(names: list[str]) -> str:
    return "-v-".join(_stem(name) or letter for name, letter in zip(names, "abcdefgh", strict=False))


def _summaries(build: Callable[..., Document], stem: str) -> list[Paper]:
    return [
        Paper("Match summary", build, stem),
        Paper("Match summary with the full log", partial(build, log=True), f"{stem}-log"),
    ]


def table_summary(desk: "Desk", table: "Table", *, log: bool = False) -> Document:
    """With what it did to its league's table, if that league can be read and has the result."""
    if (link := table.info.league) and link.recorded and table.match.state.result:
        with suppress(PikeError):
            league = desk.leagues.read(link.league)
            result = league.result(table.info.id)
            if result and _agree(table.match, link.teams, result):
                return summary(table.match, league, result, log=log)
    return summary(table.match, log=log)


def _agree(match: Match, teams: dict[str, str], result: Result) -> bool:
    """The league's result may have been corrected since, or the match reopened."""
    ended = match.state.result
    return bool(ended) and result.kind == "match" and teams.get(ended.winner) == result.winner


def for_table(desk: "Desk", table: "Table") -> list[Paper]:
    """The summary, the summary with its log, and the damage sheets."""
    sides = _versus([side.name for side in table.match.state.sides.values()])
    stem = f"{sides}-{table.info.started:%Y-%m-%d}"
    sheets = Paper("Damage sheets, as the match stands", partial(match_sheets, table.match), f"{stem}-damage")
    return [*_summaries(partial(table_summary, desk, table), stem), sheets]


def for_match(match: Match) -> list[Paper]:
    """For a match that has no file."""
    return _summaries(partial(summary, match), _versus([side.name for side in match.state.sides.values()]))


def _recorded_summary(desk: "Desk", league: League, result: Result, *, log: bool = False) -> Document:
    if result.tracked:
        with suppress(PikeError):
            match, info = desk.matches.file(result.id).load()
            if info.league and _agree(match, info.league.teams, result):
                return summary(match, league, result, log=log)
    return result_summary(league, result)


def for_result(desk: "Desk", league: League, result: Result) -> list[Paper]:
    """The summary, and if it was tracked the summary with its log. A second meeting on one day is numbered."""
    same = [r.id for r in league.results if r.played == result.played and r.teams == result.teams]
    number = same.index(result.id) + 1
    stem = f"{_versus([league.teams[team].name for team in result.teams])}-{result.played}"
    papers = _summaries(partial(_recorded_summary, desk, league, result), stem + f"-{number}" * (number > 1))
    return papers if result.tracked else papers[:1]


def for_fixture(desk: "Desk", league: League, fixture: Fixture) -> list[Paper]:
    """Its summary if it has been played, and else its match sheet. A bye has neither."""
    if not fixture.away:
        return []
    if result := league.decided().get(fixture.id):
        return for_result(desk, league, result)
    stem = f"{_versus([league.teams[team].name for team in fixture.teams])}-{_stem(stage_of(fixture))}-sheet"
    return [Paper("Match sheet", lambda: match_sheet(Books(league), fixture), stem)]


def for_team(league: League, team: str) -> list[Paper]:
    """Its damage sheets as they stand, and blank."""
    name = league.teams[team].name
    return [
        Paper("Damage sheets, with present damage", lambda: team_sheets(Books(league), team), _stem(name, "damage")),
        Paper("Damage sheets, blank", lambda: team_sheets(Books(league), team, blank=True), _stem(name, "blank")),
    ]


def for_season(league: League, season: Season) -> Paper:
    title = "Season report" if season is league.season else f"Report of season {season.number}"
    return Paper(title, partial(season_report, league, season), _stem(league.name, "season", season.number))


def for_rules(rules: BaseRules) -> list[Paper]:
    """The quick reference, the cards, and the full reference."""
    documents = {
        "Quick reference": quick_reference,
        game_called(rules.game).papers.cards_title: style_cards,
        "Rules reference": rules_reference,
    }
    return [Paper(title, partial(build, rules), _stem(rules.title, title)) for title, build in documents.items()]


def for_league(desk: "Desk", league: League, chosen: Fixture | Result | None = None) -> list[Paper]:
    """The papers of the `chosen` fixture or result, if any, then those of the whole league."""
    now, *earlier = (for_season(league, season) for season in reversed(league.seasons))
    own = for_fixture(desk, league, chosen) if isinstance(chosen, Fixture) else []
    if isinstance(chosen, Result) and chosen.contested:
        own = for_result(desk, league, chosen)
    return [*own, now, *for_rules(league.rules)[:2], *earlier]


def match_list(league: League, season: Season | None = None) -> Paper:
    return Paper("Matches", partial(results_list, league, season), _stem(league.name, "matches"))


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
