"""One file for each match."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID, file_name
from pike_tui.common.text import quoted
from pike_tui.common.validate import convert
from pike_tui.engine.draft import Amendment, Draft
from pike_tui.engine.integrity import all_in, check_action, check_match
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.catalogue import game_called
from pike_tui.storage.backups import back_up, keep_only_latest, move_with_backups
from pike_tui.storage.files import NotSaved, Record, TooNew, Unreadable, lock, new_id, stamp
from pike_tui.storage.ours import our_files, visible
from pike_tui.storage.shapes.journal import StoredRevision, packed, unpacked

if TYPE_CHECKING:
    from filelock import FileLock


class LeagueLink(Struct, kw_only=True):
    """Where a match's result goes. `teams` is by side, and `pilots` by unit."""

    league: str
    season: int
    rules: int
    teams: dict[str, str]
    pilots: dict[str, str]
    fixture: str = ""
    friendly: bool = False
    bot_play: bool = False
    """Bots play both sides."""
    recorded: bool = False
    """The league has the result as the match now stands."""
    earlier_endings: list[str] = []
    """Fingerprints of its results from before it was reopened, by which a backup's is known to be out of date."""


class MatchInfo(Struct, kw_only=True):
    """What is kept beside a match's journal."""

    id: str = msgspec.field(default_factory=new_id)
    started: datetime = msgspec.field(default_factory=lambda: datetime.now().replace(microsecond=0))
    app_dice: bool = False
    draft: Draft | None = None
    amendment: Amendment | None = None
    league: LeagueLink | None = None
    bots: dict[str, str] = {}
    """The level of the bot that plays each side. People play the rest."""

    def done_with(self, match: Match) -> bool:
        return bool(match.state.result) and (not self.league or self.league.recorded)


class _Saved(Struct):
    game: str
    info: dict[str, Any]
    rules: dict[str, Any]
    start: dict[str, Any]
    revisions: list[StoredRevision]
    undone: int


class ChangedElsewhere(PikeError):
    """The file holds other play than when it was last read or written here."""


class MatchFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._record = Record(path, "match")
        # Beside each unfinished match, so that finding those never means reading the rest.
        self._flag = path.with_suffix(".open")
        self._lock: FileLock | None = None
        self._lock_inode: int | None = None
        self._known = b""
        """The match as it was opened or last saved. A sync can change a file and keep its size and time."""

    def load(self) -> tuple[Match, MatchInfo]:
        fields = self._record.read()
        if fields is None:
            raise Unreadable(self.path, "there is no match in it")
        return match_from(fields, self.path)

    def open(self) -> tuple[Match, MatchInfo]:
        """Load it to play. A full or read-only disk has no room for a lock, so then the first save takes it."""
        with suppress(NotSaved):
            self.claim()
        try:
            match, info = self.load()
        except PikeError:
            self.release()
            raise
        self._known = self._record.encoded(_fields(match, info))
        # A copy made by hand must not take over its original's result.
        if info.id != self.path.stem and self.path.with_stem(info.id).exists():
            info.league = None
        return match, info

    @property
    def claimed(self) -> bool:
        return bool(self._lock)

    def claim(self) -> None:
        """Keep other copies of the app out of this match until `release`."""
        if self._lock and _inode(self._lock) != self._lock_inode:
            # The lock has gone with its folder, and keeps nobody out of this one.
            self.release()
        if not self._lock:
            self._lock = lock(self.path, "That match is open in another copy of pike. Close it there first")
            self._lock_inode = _inode(self._lock)

    @property
    def gone(self) -> bool:
        """It was there, and has been moved or deleted."""
        return bool(self._known) and not stamp(self.path)

    def _replaced(self) -> bool:
        """Raises `Unreadable` if the file has been spoilt."""
        if not self._known or self.gone:
            return False
        with suppress(OSError):
            if self.path.read_bytes() == self._known:
                return False
        try:
            found = self._record.encoded(_fields(*self.load()))
        except TooNew:
            return True
        return bool(msgspec.json.decode(found) != msgspec.json.decode(self._known))

    def lacks(self, match: Match) -> bool:
        """Whether the file has lost any of this play. One that only goes further has not."""
        try:
            if not self._replaced():
                return self.gone
            return not goes_on_from(self.load()[0], match)
        except PikeError:
            return True

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    def back_up(self, match: Match, info: MatchInfo) -> None:
        """From memory, which is sound whatever has happened to the file."""
        if self._lock:
            back_up(self.path, self._record.encoded(_fields(match, info)))
            if info.done_with(match):
                keep_only_latest(self.path)

    def save(self, match: Match, info: MatchInfo) -> None:
        self.claim()
        if self._replaced():
            raise ChangedElsewhere(f"{self.path} was changed by another copy of pike")
        if not info.done_with(match):
            self.flag()
        fields = _fields(match, info)
        self._record.write(fields)
        self._known = self._record.encoded(fields)
        if info.done_with(match):
            self.unflag()

    @property
    def flagged(self) -> bool:
        return os.path.lexists(self._flag)

    def flag(self) -> None:
        """Mark it as unfinished."""
        try:
            self._flag.touch()
        except OSError as error:
            raise NotSaved(self.path, error) from error

    def unflag(self) -> None:
        """Errors are ignored: a finished match that keeps its flag is only read when it need not be."""
        with suppress(OSError):
            self._flag.unlink()

    def discard(self) -> Path:
        """Move the match to the `deleted` folder, from where it can be moved back."""
        self.claim()
        target = self.path.parent / "deleted" / self.path.name
        try:
            move_with_backups(self.path, target)
        finally:
            self.release()
        return target


def _inode(held: "FileLock") -> int | None:
    with suppress(OSError):
        return Path(held.lock_file).stat().st_ino
    return None


def match_from(fields: dict[str, Any], path: Path) -> tuple[Match, MatchInfo]:
    """The match in a saved document, checked. `path` names it in an error."""
    try:
        saved = convert(fields, _Saved)
        game = game_called(saved.game)
        rules = _checked_rules(saved.game, msgspec.json.encode(saved.rules))
        start = convert(saved.start, game.state_type, "start")
        if not 0 <= saved.undone <= len(saved.revisions):
            raise PikeError("undone: there are not that many actions")
        match = Match(game, rules, start, unpacked(saved.revisions), saved.undone)
        info = msgspec.convert(saved.info, MatchInfo, str_keys=True)
        _check(match, info)
        game.overview(rules, match.state)
        return match, info
    except (PikeError, msgspec.ValidationError, LookupError, ValueError) as error:
        raise Unreadable(path, f"it is damaged ({error})") from error


@lru_cache(maxsize=8)
def _checked_rules(game_name: str, encoded: bytes) -> BaseRules:
    """Checking rules is about half of reading a match, and a league's matches share a few rulebooks."""
    game = game_called(game_name)
    rules: BaseRules = convert(msgspec.json.decode(encoded), game.rules_type, "rules")
    game.check_rules(rules)
    return rules


def goes_on_from(later: Match, earlier: Match) -> bool:
    """Whether `later` has every action of `earlier`. As JSON, because a file turns tuples into lists."""
    theirs, ours = ([match.start, *match.entries[: len(earlier.entries)]] for match in (later, earlier))
    return msgspec.json.encode(theirs) == msgspec.json.encode(ours)


def _check(match: Match, info: MatchInfo) -> None:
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
        if amendment.forgotten:
            check_action(match, amendment.forgotten.action)
    if link := info.league:
        file_name(link.league)
        sides = match.state.sides
        if link.teams.keys() != sides.keys() or not len(sides) == len(set(link.teams.values())) == 2:
            raise PikeError("a league match has two teams, one for each side")
        all_in("unit", link.pilots, [unit for unit in match.state.units if unit[0] in sides])
        if link.season < 1 or link.rules < 0:
            raise PikeError("it names a season or a rulebook that no league has")


def _fields(match: Match, info: MatchInfo) -> dict[str, Any]:
    return {
        "game": match.game.name,
        "info": info,
        "rules": match.rules,
        "start": match.start,
        "revisions": packed(match),
        "undone": match.undone,
    }


class MatchStore:
    def __init__(self, data: Path) -> None:
        self.folder = data / "matches"

    def file(self, match_id: str) -> MatchFile:
        return MatchFile(self.folder / file_name(match_id))

    def any_saved(self) -> bool:
        return bool(our_files(self.folder))

    def ids(self, *, unfinished: bool = False) -> list[str]:
        """Most recently played first."""
        paths = visible(self.folder, "*.open") if unfinished else our_files(self.folder)
        stamps = sorted(_stamps(paths), reverse=True)
        return [match_id for _, match_id in stamps]


def _stamps(paths: list[Path]) -> Iterator[tuple[int, str]]:
    for path in paths:
        with suppress(OSError):
            yield path.with_suffix(".json").stat().st_mtime_ns, path.stem
