"""One result as a small file, for the organiser to merge."""

from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.league.merging.one_result import one_result
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.after_match import left_waiting
from pike_tui.services.exchange.exports import clipped, unused_file_name
from pike_tui.services.exchange.merged_journals import as_journal_of
from pike_tui.services.league.leagues import Leagues
from pike_tui.storage.bundle_file import write_bundle
from pike_tui.storage.bundles import Bundle, saved_journal
from pike_tui.storage.links import check_link

_TEAM_BYTES = 40


def sent_result(league: League, match_id: str) -> Result:
    """A match that was also recorded on another machine may be in the league under that machine's id."""
    if result := league.result(league.lineage.aliases.get(match_id, match_id)):
        return result
    raise PikeError(f"{league.name} has no record of this match")


def result_file_name(league: League, result: Result, folder: Path) -> str:
    teams = "-v-".join(clipped(league.teams[team].name, _TEAM_BYTES) or "team" for team in result.teams)
    return unused_file_name(f"result-{teams}-{result.played}", ".json", folder)


def send_result(leagues: Leagues, league_id: str, result_id: str, path: Path) -> tuple[str, list[str]]:
    """What went into the file, and any warnings."""
    league, warnings = leagues.read(league_id), []
    result = sent_result(league, result_id)
    bundle = Bundle(one_result(league, result.id), {}, frozenset(), only=result.id)
    if result.tracked:
        try:
            bundle = _with_journal(bundle, league, leagues)
        except PikeError:
            warnings.append("Its journal is missing or damaged, so only the result is in the file")
    write_bundle(bundle, path)
    if waiting := left_waiting(league, result):
        warnings.append(f"After-match steps wait for {' and '.join(waiting)}. Send it again to pass those on")
    return f"{league.title(result)}, {result.played}{', with its journal' if bundle.journals else ''}", warnings


def _with_journal(bundle: Bundle, league: League, leagues: Leagues) -> Bundle:
    file = leagues.matches.file(bundle.only)
    match, info = file.load()
    if not info.league:
        raise PikeError("It is not a league's match")
    check_link(league, match, bundle.only, info.league)
    journal = as_journal_of(bundle.league, saved_journal(file) or {}, bundle.only, league)
    return Bundle(bundle.league, {bundle.only: journal}, frozenset(), bundle.only)
