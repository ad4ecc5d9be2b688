"""Checking every saved file, and restoring one from its backups."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from pike_tui.common.errors import PikeError
from pike_tui.common.progress import steps
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import counted
from pike_tui.games.catalogue import GAMES
from pike_tui.services.league.recording import record_match
from pike_tui.services.user_data import UserData
from pike_tui.storage.backups import backed_up, backups_of, put_back, set_aside
from pike_tui.storage.cards import CardFile
from pike_tui.storage.files import SAVE_LIMIT, TooNew, Unreadable, locked
from pike_tui.storage.leagues import read_league
from pike_tui.storage.matches import MatchFile
from pike_tui.storage.preferences import PreferenceFile
from pike_tui.storage.waiting import locked_patiently

Kind = Literal["league", "match", "cards", "settings"]
_CARD_FILES = {game.card_format.file_name: game.card_format for game in GAMES.values() if game.card_format}


@dataclass(frozen=True)
class Contents:
    name: str
    holds: str
    league: str = ""


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    contents: Contents

    def __str__(self) -> str:
        return f"{self.taken:%Y-%m-%d %H:%M:%S}, {self.contents.holds}"


@dataclass
class Finding:
    """One saved file. If it cannot be read, it has a `fault`, and its `contents` are its latest backup's."""

    kind: Kind
    path: Path
    contents: Contents | None = None
    fault: str = ""
    too_new: bool = False
    backups: list[Backup] = field(default_factory=list)
    """The sound ones, newest first. They are read only for a file with a fault."""

    @property
    def title(self) -> str:
        return f"{self.contents.name} ({self.kind})" if self.contents and self.contents.name else self.kind.capitalize()

    @property
    def league(self) -> str:
        if self.kind == "league":
            return self.path.stem
        return self.contents.league if self.contents else ""


def _league(path: Path) -> Contents:
    league = read_league(path, path.stem)
    results = len([result for result in league.results if result.contested and not result.void])
    return Contents(league.name, f"{counted(len(league.teams), 'team')}, {counted(results, 'result')}")


def _match(path: Path) -> Contents:
    match, info = MatchFile(path).load()
    overview = match.game.overview(match.rules, match.state)
    holds = f"{counted(len(match.entries), 'action')}, {'finished' if match.state.result else overview.turn.lower()}"
    return Contents(" v ".join(side.name for side in overview.sides), holds, info.league.league if info.league else "")


def _contents(kind: Kind, path: Path, copy: Path) -> Contents:
    """What `copy` holds. It is the file at `path`, or one of its backups."""
    match kind:
        case "league":
            return _league(copy)
        case "match":
            return _match(copy)
        case "cards":
            return Contents("", counted(len(CardFile(copy, _CARD_FILES[path.name]).read()), "card"))
        case "settings":
            teams = PreferenceFile(copy.parent, copy.name).read().teams
            return Contents("", counted(sum(map(len, teams.values())), "one-off team"))


def sound_backups(kind: Kind, path: Path) -> list[Backup]:
    """Newest first. One that is also kept for its day is listed once."""
    found: dict[bytes, Backup] = {}
    for copy, taken in backups_of(path):
        with suppress(PikeError):
            found.setdefault(read_bytes(copy, SAVE_LIMIT), Backup(copy, taken, _contents(kind, path, copy)))
    return list(found.values())


def examine(kind: Kind, path: Path) -> Finding:
    try:
        if path.exists():
            return Finding(kind, path, _contents(kind, path, path))
        fault, too_new = "it is missing", False
    except (PikeError, OSError) as error:
        fault, too_new = error.why if isinstance(error, Unreadable) else str(error), isinstance(error, TooNew)
    backups = sound_backups(kind, path)
    return Finding(kind, path, backups[0].contents if backups else None, fault, too_new, backups)


def check_up(user_data: UserData) -> Iterator[Finding]:
    """Every saved file, and any that has gone and left its backups. Matches come last, and each is read in its turn."""
    leagues, matches, at_the_top = user_data.leagues.store, user_data.matches, backed_up(user_data.folder)
    for stem in sorted({*leagues.ids(), *backed_up(leagues.folder)}):
        yield examine("league", leagues.folder / f"{stem}.json")
    singles: list[tuple[Kind, Path]] = [("cards", user_data.folder / name) for name in _CARD_FILES]
    singles.append(("settings", user_data.preferences.path))
    for kind, path in singles:
        if path.stem in at_the_top or path.exists():
            yield examine(kind, path)
    for stem in steps("Checking matches", sorted({*matches.ids(), *backed_up(matches.folder)}, reverse=True)):
        yield examine("match", matches.folder / f"{stem}.json")


def _locked(finding: Finding) -> AbstractContextManager[None]:
    busy = f"{finding.path.name} is open in another copy of pike. Close it there first"
    return locked(finding.path, busy, 0) if finding.kind == "match" else locked_patiently(finding.path, busy)


def restore(user_data: UserData, finding: Finding, backup: Backup) -> str:
    """Put a backup in the file's place, and say what was done. Nothing is deleted."""
    data = read_bytes(backup.path, SAVE_LIMIT)
    with _locked(finding):
        # Backups roll while the list of them is on screen.
        if backup not in sound_backups(finding.kind, finding.path):
            raise PikeError(f"{finding.path.name} has been saved since it was checked. Check it again")
        if finding.kind == "match":
            MatchFile(finding.path).flag()
        aside = put_back(finding.path, data)
    said = [f"Restored {finding.path.name} from its backup of {backup}."]
    if finding.kind == "league":
        said += _record_again(user_data, finding.path.stem, backup.taken)
    return " ".join([*said, f"The file that it replaces is kept as {aside}"] if aside else said)


def _record_again(user_data: UserData, league_id: str, since: datetime) -> list[str]:
    """Record the tracked matches that were played after the backup was taken. Returns sentences for the user."""
    recorded, said = 0, []
    with user_data.leagues.change(league_id) as league:
        for match_id in steps("Recording later matches", user_data.matches.ids(since=since)[::-1]):
            try:
                match, info = user_data.matches.file(match_id).load()
            except PikeError:
                continue
            link, before = info.league, league.result(match_id)
            if not (link and link.league == league_id and link.recorded and info.id == match_id):
                continue
            try:
                result = record_match(league, match, match_id, link)
            except PikeError as error:
                said.append(f"{match.spell('{A} v {B}')} stays among the saved matches, unrecorded: {error}.")
                continue
            result.played = before.played if before else info.started.date()
            if result != before:
                recorded += 1
    if recorded:
        said.insert(0, f"Recorded {counted(recorded, 'later match', 'later matches')} again from the tracker's files.")
    return said


def give_up(finding: Finding) -> str:
    """Move a file that is past saving out of the way, with its backups."""
    with _locked(finding):
        return f"Moved to {set_aside(finding.path, with_backups=True).parent}"
