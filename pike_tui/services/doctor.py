"""Checking every saved file, and putting right what is wrong."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import original_id
from pike_tui.common.progress import watched
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import counted
from pike_tui.games.catalogue import GAMES
from pike_tui.services.conflicted_copies import take_in_cards, take_in_match, take_in_settings
from pike_tui.services.league.unrecorded import is_copy, known_matches, record_again, record_saved
from pike_tui.services.user_data import UserData
from pike_tui.storage.backups import backed_up, backups_of, put_back, set_aside
from pike_tui.storage.cards import CardFile
from pike_tui.storage.files import SAVE_LIMIT, TooNew, fault_in, locked
from pike_tui.storage.leagues import read_league
from pike_tui.storage.matches import MatchFile
from pike_tui.storage.ours import our_files
from pike_tui.storage.preferences import PreferenceFile
from pike_tui.storage.waiting import locked_patiently

Kind = Literal["league", "match", "cards", "settings"]
_CARD_FILES = {cards.file_name: cards for listing in GAMES.values() if (cards := listing.game().card_format)}


@dataclass(frozen=True)
class Contents:
    name: str
    holds: str
    league: str = ""
    finished: str = ""
    """A match's id, once it is over."""
    copy_of: Path | None = None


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
    concern: str = ""
    """What is wrong with a file that does open: it is a conflicted copy, or a match that its league lacks."""
    copy_of: Path | None = None

    @property
    def sound(self) -> bool:
        return not self.fault and not self.concern

    @property
    def to_merge(self) -> bool:
        return self.kind == "league" and bool(self.concern)

    @property
    def title(self) -> str:
        return f"{self.contents.name} ({self.kind})" if self.contents and self.contents.name else self.kind.capitalize()

    @property
    def league(self) -> str:
        if self.kind == "league":
            return (self.copy_of or self.path).stem
        return self.contents.league if self.contents else ""


def _league(path: Path) -> Contents:
    league = read_league(path, path.stem)
    results = len([result for result in league.results if result.contested and not result.void])
    return Contents(league.name, f"{counted(len(league.teams), 'team')}, {counted(results, 'result')}")


def _match(path: Path) -> Contents:
    match, info = MatchFile(path).load()
    overview = match.game.overview(match.rules, match.state)
    holds = f"{counted(len(match.entries), 'action')}, {'finished' if match.state.result else overview.turn.lower()}"
    return Contents(
        overview.versus,
        holds,
        league=info.league.league if info.league else "",
        finished=info.id if match.state.result else "",
        copy_of=path.with_stem(info.id) if is_copy(path, info) else None,
    )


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


def examine(kind: Kind, path: Path, copy_of: Path | None = None) -> Finding:
    try:
        if path.exists():
            contents = _contents(kind, copy_of or path, path)
            copy_of = copy_of or contents.copy_of
            concern = f"it is a conflicted copy of {copy_of.name}" if copy_of else ""
            return Finding(kind, path, contents, concern=concern, copy_of=copy_of)
        fault, too_new = "it is missing", False
    except (PikeError, OSError) as error:
        fault, too_new = fault_in(error), isinstance(error, TooNew)
    backups = [] if copy_of else sound_backups(kind, path)
    return Finding(kind, path, backups[0].contents if backups else None, fault, too_new, backups)


def check_up(user_data: UserData) -> Iterator[Finding]:
    """Every saved file, and any that has gone and left its backups. Matches come last, and each is read in its turn."""
    leagues, matches = user_data.leagues.store, user_data.matches
    originals = {copy: leagues.path(original) for copy, original in leagues.stray_copies().items()}
    for stem in sorted({*leagues.ids(), *backed_up(leagues.folder)}):
        yield examine("league", leagues.folder / f"{stem}.json", originals.get(stem))
    yield from _cards_and_settings(user_data)
    by_id = {league.id: league for league in user_data.leagues.readable()}
    known = {league_id: known_matches(league) for league_id, league in by_id.items()}
    for stem in watched("Checking matches", sorted({*matches.ids(), *backed_up(matches.folder)}, reverse=True)):
        finding = examine("match", matches.folder / f"{stem}.json")
        finished = finding.contents.finished if finding.contents and finding.sound else ""
        if finished and finding.league in known and original_id(finished) not in known[finding.league]:
            finding.concern = f"it is finished, but {by_id[finding.league].name} lacks its result"
        yield finding


def _cards_and_settings(user_data: UserData) -> Iterator[Finding]:
    singles: list[tuple[Kind, Path]] = [("cards", user_data.folder / name) for name in _CARD_FILES]
    singles.append(("settings", user_data.preferences.path))
    at_the_top = backed_up(user_data.folder)
    for kind, path in singles:
        if path.stem in at_the_top or path.exists():
            yield examine(kind, path)
        for other in our_files(user_data.folder):
            # Every sync tool adds to the end of a name.
            if other != path and other.stem.startswith(path.stem):
                yield examine(kind, other, path)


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
        said += record_again(user_data.leagues, finding.path.stem)
    return " ".join([*said, f"The file that it replaces is kept as {aside}"] if aside else said)


def mend(user_data: UserData, finding: Finding) -> str:
    """Record a match that its league lacks, or take in a conflicted copy. A league's copy is for merging instead."""
    if not finding.copy_of:
        return record_saved(user_data.leagues, finding.path)
    if finding.kind == "match":
        return take_in_match(finding.path, finding.copy_of)
    if finding.kind == "cards":
        return take_in_cards(finding.path, _CARD_FILES[finding.copy_of.name])
    return take_in_settings(finding.path, user_data.preferences)


def verdict(findings: Sequence[Finding]) -> str:
    faults = sum(1 for finding in findings if finding.fault)
    copies = sum(1 for finding in findings if finding.concern and finding.copy_of)
    lacking = sum(1 for finding in findings if finding.concern and not finding.copy_of)
    parts = [
        (faults, f"{counted(faults, 'file')} cannot be opened"),
        (copies, counted(copies, "conflicted copy", "conflicted copies")),
        (lacking, f"{counted(lacking, 'match', 'matches')} unrecorded"),
    ]
    return ", ".join(text for number, text in parts if number) or "all sound"


def give_up(finding: Finding) -> str:
    """Move a file that is past saving out of the way, with its backups."""
    with _locked(finding):
        return f"Moved to {set_aside(finding.path, with_backups=True).parent}"
