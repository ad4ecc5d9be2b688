"""Finished matches whose league lacks their results, as after a sync or going back to a backup."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import original_id
from pike_tui.common.progress import watched
from pike_tui.common.text import counted
from pike_tui.engine.match import Match
from pike_tui.league.model import League
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.recording import ending, record_match
from pike_tui.storage.files import Stamp, stamp
from pike_tui.storage.matches import LeagueLink, MatchFile, MatchInfo, MatchStore


def known_matches(league: League) -> set[str]:
    """The `original_id` of every match that the league has heard of, even if its result is void or was merged."""
    return {original_id(key) for key in (*(result.id for result in league.results), *league.lineage.aliases)}


def is_copy(path: Path, info: MatchInfo) -> bool:
    """A copy of a match's file keeps its original's id inside."""
    return info.id != path.stem and bool(stamp(path.with_stem(info.id)))


def unrecorded(matches: MatchStore, league: League) -> list[Path]:
    """Quick enough for the league's screen: only a file that names the league is parsed, and only once."""
    known, found = known_matches(league), []
    for stem in matches.ids():
        if original_id(stem) not in known:
            path = matches.folder / f"{stem}.json"
            info = _finished_in(league.id, path, stamp(path))
            if info and not is_copy(path, info) and original_id(info.id) not in known:
                found.append(path)
    return found


@lru_cache(maxsize=8192)
def _finished_in(league_id: str, path: Path, _version: Stamp | None) -> MatchInfo | None:
    with suppress(OSError, PikeError):
        if league_id.encode() in path.read_bytes():
            match, info = MatchFile(path).load()
            if match.state.result and info.league and info.league.league == league_id:
                return info
    return None


def record_saved(leagues: Leagues, path: Path) -> str:
    """Record a finished match from its file, and say what was done."""
    file = MatchFile(path)
    match, info = file.open()
    try:
        if not (match.state.result and (link := info.league)):
            raise PikeError(f"{path.name} has been saved since it was checked. Check it again")
        with leagues.change(link.league) as league:
            counting = [result for result in league.results if result.counts]
            _record(league, match, info, link)
        link.recorded = True
        file.save(match, info)
    finally:
        file.release()
    said = f"Recorded {match.spell('{A} v {B}')} in {league.name}."
    return f"{said} The fixture's other result is kept, void." if any(result.void for result in counting) else said


def _record(league: League, match: Match, info: MatchInfo, link: LeagueLink) -> None:
    record_match(league, match, info.id, link, min(info.started.date(), date.today()))


def record_again(leagues: Leagues, league_id: str) -> list[str]:
    """Bring a restored league up to date with the tracker's files. Returns sentences for the user.

    It goes by what the league has, and never by when a file was written: a clock can be wrong.
    """
    recorded, said = 0, []
    with leagues.change(league_id) as league:
        known = known_matches(league)
        for match, info, link in _once_recorded(leagues.matches, league_id):
            before = league.result(info.id)
            outdated = before and ending(before) in link.earlier_endings
            if original_id(info.id) in known and not outdated:
                continue
            try:
                _record(league, match, info, link)
            except PikeError as error:
                said.append(f"{match.spell('{A} v {B}')} stays among the saved matches, unrecorded: {error}.")
            else:
                recorded += 1
    if recorded:
        said.insert(0, f"Recorded {counted(recorded, 'later match', 'later matches')} again from the tracker's files.")
    return said


def _once_recorded(matches: MatchStore, league_id: str) -> Iterator[tuple[Match, MatchInfo, LeagueLink]]:
    for match_id in watched("Recording later matches", sorted(matches.ids())):
        with suppress(PikeError):
            match, info = matches.file(match_id).load()
            link = info.league
            if link and link.league == league_id and link.recorded and info.id == match_id:
                yield match, info, link
