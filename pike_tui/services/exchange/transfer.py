"""A whole league out to one file, and in from one."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.names import same_name
from pike_tui.common.progress import watched
from pike_tui.common.reading import read_text
from pike_tui.common.text import clean_name, counted, quoted
from pike_tui.league.model import League
from pike_tui.reports.data import Data, as_csv, as_json, file_bytes
from pike_tui.services.exchange.copy_ids import copy_id, time_in
from pike_tui.services.exchange.exports import clipped, taken, unused_file_name
from pike_tui.services.league.leagues import NAMES_LOCK, Leagues
from pike_tui.storage.backups import backups_of
from pike_tui.storage.bundle_file import read_bundle, write_bundle
from pike_tui.storage.bundles import Bundle, gather, put_journal, saved_journal
from pike_tui.storage.files import write_whole
from pike_tui.storage.outputs import write_output

_STEM_BYTES = 80
# Longer than the names that Windows keeps for devices, and than the lock on leagues' names.
_SHORTEST_ID = 6
_NEW_JOURNALS = ".journals"
"""The suffix of a file that lists the journals an import is adding, so that a failed import can be undone."""


class AlreadyHere(PikeError):
    """A league of that name, or a renamed copy of it, differs from the file."""

    def __init__(self, here: Bundle, offered: Bundle) -> None:
        super().__init__(f"{quoted(here.league.name)} is already here, and differs from the file")
        self.name, self.here, self.offered = here.league.name, contents(here), contents(offered)


@dataclass(frozen=True)
class ImportedLeague:
    league: League
    said: str


def contents(bundle: Bundle) -> str:
    league = bundle.league
    teams = sum(team.shelf != "deleted" and not team.guest for team in league.teams.values())
    results = sum(result.contested and not result.void for result in league.results)
    parts = [counted(teams, "team"), counted(results, "result"), counted(len(bundle.journals), "match journal")]
    return ", ".join(parts) + (f" ({len(bundle.unfinished)} in progress)" if bundle.unfinished else "")


def dated_stem(league: League, what: str) -> str:
    """A file's name without its extension: the league, `what` and the day."""
    return f"{clipped(league.name, _STEM_BYTES)}-{what}-{date.today()}"


def export_file_name(league: League, what: str, suffix: str, folder: Path) -> str:
    """Numbered if `folder` has a file of that name already."""
    return unused_file_name(dated_stem(league, what), suffix, folder)


def save_data(data: Data, path: Path) -> None:
    """The extension picks the form."""
    if path.suffix.lower() not in (".csv", ".json"):
        raise PikeError("End the name with .csv or .json")
    form = path.suffix.lower().removeprefix(".")
    write_output(path, file_bytes(as_csv(data) if form == "csv" else as_json(data), form))


def export_league(leagues: Leagues, league_id: str, path: Path) -> tuple[str, list[str]]:
    """What went into the file, and any warnings."""
    with leagues.store.locked(league_id):
        bundle, warnings = gather(leagues.read(league_id), leagues.matches)
    write_bundle(bundle, path)
    return contents(bundle), warnings


def import_league(leagues: Leagues, path: Path, name: str | None = None, *, replace: bool = False) -> ImportedLeague:
    bundle = read_bundle(path)
    if bundle.only:
        raise PikeError(f"{path} is one result from {quoted(bundle.league.name)}, not a whole league. Add --merge")
    return import_bundle(leagues, bundle, name, replace=replace)


def import_bundle(
    leagues: Leagues, bundle: Bundle, name: str | None = None, *, replace: bool = False
) -> ImportedLeague:
    if name is not None:
        renamed = msgspec.structs.replace(bundle.league, name=clean_name(name, "A league's name"))
        bundle = Bundle(renamed, bundle.journals, bundle.unfinished)
    with leagues.store.locked(NAMES_LOCK):
        _clear_up(leagues)
        present = leagues.readable()
        twins = [league for league in present if same_name(league.name, bundle.league.name)]
        twins += [league for league in present if name is None and league.id == bundle.league.id]
        if twins:
            here, _ = gather(twins[0], leagues.matches)
            if here.content() == bundle.content():
                said = f"{twins[0].name} is already here, the same as the file. Nothing was added."
                return ImportedLeague(twins[0], said)
            if not replace:
                raise AlreadyHere(here, bundle)
        bundle = _with_free_ids(leagues, bundle)
        _put(leagues, bundle, twins[0].id if twins else "")
    kept = " The old one is among the deleted leagues." if twins else ""
    return ImportedLeague(bundle.league, f"Imported {bundle.league.name}: {contents(bundle)}.{kept}")


def _with_free_ids(leagues: Leagues, bundle: Bundle) -> Bundle:
    """The bundle with ids that clash with nothing here: its own if possible. An identical journal is no clash."""

    def other(old: str, attempt: int) -> str:
        if not attempt and PLAIN_ID.fullmatch(old) and len(old) >= _SHORTEST_ID:
            return old
        time = time_in(old) if PLAIN_ID.fullmatch(old) else ""
        return copy_id(time, repr((old, bundle.league.name, attempt)).encode())

    tries = (
        bundle.with_ids(other(bundle.league.id, n), {old: other(old, n) for old in bundle.match_ids}) for n in count()
    )
    return next(attempt for attempt in tries if _is_free(leagues, attempt))


def _is_free(leagues: Leagues, bundle: Bundle) -> bool:
    if any(taken(store.path(bundle.league.id)) for store in (leagues.store, leagues.store.deleted)):
        return False
    for match_id in bundle.match_ids:
        file = leagues.matches.file(match_id)
        try:
            if taken(file.path) and saved_journal(file) != bundle.journals.get(match_id):
                return False
        except PikeError:
            return False
    return True


def _put(leagues: Leagues, bundle: Bundle, replacing: str) -> None:
    """The journals first. The league appears last, by a rename, so it is never there without them."""
    incoming, league, matches = leagues.store.incoming, bundle.league, leagues.matches
    new = [match_id for match_id in bundle.journals if not taken(matches.file(match_id).path)]
    try:
        incoming.write(league)
        write_whole(incoming.path(league.id).with_suffix(_NEW_JOURNALS), "\n".join(new).encode())
        for match_id in watched("Saving matches", bundle.journals):
            put_journal(matches.file(match_id), bundle.journals[match_id])
        for match_id in bundle.unfinished:
            matches.file(match_id).flag()
        if replacing:
            leagues.delete(replacing)
        incoming.move(league.id, leagues.store)
    except BaseException:
        if replacing and not any(taken(leagues.store.path(key)) for key in (league.id, replacing)):
            leagues.store.deleted.move(replacing, leagues.store)
        raise
    finally:
        _clear_up(leagues)


def _clear_up(leagues: Leagues) -> None:
    """Take back the journals of any import that failed or was killed, except one that has been played on since."""
    incoming = leagues.store.incoming
    with suppress(OSError, PikeError):
        for note in (incoming.path(league_id).with_suffix(_NEW_JOURNALS) for league_id in incoming.ids()):
            for match_id in read_text(note).split() if taken(note) else ():
                # Opening a match backs it up, so one with no backup has never been opened.
                if not backups_of((file := leagues.matches.file(match_id)).path):
                    file.unflag()
                    file.path.unlink(missing_ok=True)
    shutil.rmtree(incoming.folder, ignore_errors=True)
