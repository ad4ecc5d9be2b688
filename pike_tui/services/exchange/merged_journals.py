"""Which of another copy's match journals a merge takes, and putting them in place."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.progress import watched
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import counted
from pike_tui.engine.match import Match
from pike_tui.league.merging.merge import Merge
from pike_tui.league.merging.records import digest
from pike_tui.league.model import League, Result
from pike_tui.services.exchange.copy_ids import COPY_ID_LENGTH, copy_id, time_in
from pike_tui.services.exchange.exports import taken
from pike_tui.storage.backups import back_up, set_aside
from pike_tui.storage.bundles import Bundle, Journal, put_journal, saved_journal
from pike_tui.storage.files import SAVE_LIMIT, Busy, TooNew, write_whole
from pike_tui.storage.matches import MatchFile, MatchInfo, MatchStore, match_from


@dataclass(frozen=True)
class _Play:
    """One copy of a match. `steps` has a hash of its start, and of each action that stands."""

    steps: tuple[bytes, ...]
    finished: bool
    title: str
    league: str

    def includes(self, other: "_Play") -> bool:
        return self.steps[: len(other.steps)] == other.steps


@dataclass(frozen=True)
class _Write:
    play: _Play
    journal: Callable[[], Journal]
    source: League | None
    """The league whose ids the journal uses. With None, it is saved as a match of no league."""


def _play_of(match: Match, info: MatchInfo) -> _Play:
    parts = [(info.started, match.start), *match.revisions[: len(match.revisions) - match.undone]]
    hashes = tuple(hashlib.sha256(msgspec.json.encode(step, order="sorted")).digest() for step in parts)
    title = " v ".join(side.name for side in match.state.sides.values())
    return _Play(hashes, info.done_with(match), title, info.league.league if info.league else "")


def under_own_ids(bundle: Bundle, league: League) -> Bundle:
    """An import gives a match a longer id where its own is taken. This gives each the id that it has in `league`."""
    theirs = {result.id for result in bundle.league.results}
    mine = {
        (time_in(result.id), result.teams): result.id
        for result in league.results
        if result.tracked and time_in(result.id) and result.id not in theirs
    }
    ids = {}
    for result in bundle.league.results:
        own = mine.get((time_in(result.id), result.teams))
        if own and result.tracked and COPY_ID_LENGTH in (len(own), len(result.id)) and not league.result(result.id):
            ids[result.id] = mine.pop((time_in(result.id), result.teams))
    return bundle.with_ids(bundle.league.id, {key: ids.get(key, key) for key in bundle.match_ids}) if ids else bundle


def _story(result: Result) -> object:
    """What a journal decides of its result."""
    return [(result.outcome(part.team), [(seat.figures, seat.fate) for seat in part.line_up]) for part in result.parts]


def as_journal_of(league: League, journal: Journal, match_id: str, source: League) -> Journal:
    """A journal that is linked to `source`, linked to `league` instead."""
    link, aliases = journal["info"]["league"], league.lineage.aliases
    wanted, known = digest(source.rulebooks[link["rules"]]), [digest(rules) for rules in league.rulebooks]
    if wanted not in known:
        raise PikeError(f"Match {match_id} was played under rules that {league.name} does not have")
    # Rules that were changed and then changed back are there twice.
    rules = min((at for at, key in enumerate(known) if key == wanted), key=lambda at: abs(at - link["rules"]))
    link = link | {
        "league": league.id,
        "rules": rules,
        "teams": {side: aliases.get(team, team) for side, team in link["teams"].items()},
        "pilots": {unit: aliases.get(pilot, pilot) for unit, pilot in link["pilots"].items()},
    }
    return journal | {"info": journal["info"] | {"id": match_id, "league": link}}


class JournalPlan:
    """`take` each file in turn. Nothing is changed until `written`."""

    def __init__(self, matches: MatchStore) -> None:
        self._matches = matches
        self._here = set(matches.ids())
        self._writes: dict[str, _Write] = {}
        self._parted: list[str] = []

    @property
    def lines(self) -> list[str]:
        """For a preview."""
        new = [write.play for match_id, write in self._writes.items() if match_id not in self._here]
        lines = [f"Match in progress: {play.title}" for play in new if not play.finished]
        if finished := sum(play.finished for play in new):
            lines.append(counted(finished, "match journal"))
        lines += [f"Journal brought up to date: {w.play.title}" for key, w in self._writes.items() if key in self._here]
        return lines + [f"{title} went two ways. Both are kept, in Saved matches" for title in self._parted]

    def take(self, bundle: Bundle, merged: Merge, *, stray: bool = False) -> None:
        """A `stray` copy's journals are the very files that are here, and only their links change."""
        league = merged.league
        for match_id in watched("Comparing matches", bundle.journals):
            if match_id in league.lineage.aliases:
                continue
            journal = bundle.journals[match_id]
            if not stray and self._unchanged(match_id, journal):
                continue
            play = _play_of(*match_from(journal, Path(match_id)))
            theirs = _Write(play, partial(bundle.journals.__getitem__, match_id), bundle.league)
            if not stray:
                self._place(match_id, theirs, merged)
            elif theirs.play.league == bundle.league.id:
                self._writes[match_id] = theirs

    def _unchanged(self, match_id: str, journal: Journal) -> bool:
        """Whether the two are equal but for their `info`. It is the usual case, and needs neither to be replayed."""
        if match_id in self._here and match_id not in self._writes:
            with suppress(PikeError):
                return (saved_journal(self._matches.file(match_id)) or {}) | {"info": 0} == journal | {"info": 0}
        return False

    def _play(self, match_id: str) -> _Play | None:
        """None if it is missing or damaged."""
        if match_id in self._writes:
            return self._writes[match_id].play
        try:
            return _play_of(*self._matches.file(match_id).load()) if match_id in self._here else None
        except TooNew:
            raise
        except PikeError:
            return None

    def _place(self, match_id: str, theirs: _Write, merged: Merge) -> None:
        league, mine = merged.league, self._play(match_id)
        result = league.result(match_id)
        if not mine:
            discarded = taken(self._matches.folder / "deleted" / f"{match_id}.json")
            if result or not (discarded or self._into_copy(theirs, match_id, league)):
                self._writes[match_id] = theirs
            return
        ours = match_id in self._writes or mine.league == league.id
        their_result = theirs.source.result(match_id) if theirs.source else None
        overruled = result and their_result and _story(result) != _story(their_result)
        if mine.steps == theirs.play.steps and (mine.finished or not theirs.play.finished):
            return
        if ours and theirs.play.includes(mine) and not overruled:
            self._writes[match_id] = theirs
        elif ours and match_id in merged.their_matches:
            held = self._writes.get(match_id)
            journal = held.journal() if held else saved_journal(self._matches.file(match_id)) or {}
            self._writes[match_id] = theirs
            self._keep_beside(_Write(mine, lambda: journal, None), match_id, league)
        elif not mine.includes(theirs.play):
            # Once the league has the match's result, finishing the other copy must not record a second.
            source = None if result or theirs.play.finished else theirs.source
            self._keep_beside(_Write(theirs.play, theirs.journal, source), match_id, league)

    def _keep_beside(self, other: _Write, match_id: str, league: League) -> None:
        if not self._into_copy(other, match_id, league):
            self._writes[copy_id(time_in(match_id), b"".join(other.play.steps))] = other
            self._parted.append(other.play.title)

    def _into_copy(self, other: _Write, match_id: str, league: League) -> bool:
        """Whether this play is here under another id. If it has gone further since, that copy takes it."""
        for key in sorted({*self._here, *self._writes} - {match_id}):
            copy = self._play(key) if time_in(key) == time_in(match_id) else None
            if not copy or not (key in self._writes or copy.league in ("", league.id)):
                continue
            if copy.includes(other.play):
                return True
            if other.play.includes(copy) and not league.result(key):
                self._writes[key] = other
                return True
        return False

    @contextmanager
    def written(self, league: League) -> Iterator[None]:
        """Write the journals. If that fails, or the block does, the matches are put back as they were."""
        with ExitStack() as locks, ExitStack() as undo:
            for match_id, write in self._writes.items():
                if taken((file := self._matches.file(match_id)).path):
                    try:
                        file.claim()
                    except Busy as error:
                        raise Busy(f"{write.play.title} is open in pike. Close that match, and merge again") from error
                    locks.callback(file.release)
            for match_id in watched("Saving matches", self._writes):
                self._write(self._matches.file(match_id), self._writes[match_id], league, undo)
            yield
            undo.pop_all()

    def _write(self, file: MatchFile, write: _Write, league: League, undo: ExitStack) -> None:
        match_id, journal = file.path.stem, write.journal()
        if write.source:
            journal = as_journal_of(league, journal, match_id, write.source)
        else:
            journal = journal | {"info": journal["info"] | {"id": match_id, "league": None}}
        before = read_bytes(file.path, SAVE_LIMIT) if taken(file.path) else None
        undo.callback(_put_back, file, before, file.flagged)
        if before is not None:
            try:
                file.load()
            except PikeError:
                set_aside(file.path)
            else:
                back_up(file.path)
        put_journal(file, journal)
        if write.play.finished:
            file.unflag()
        else:
            file.flag()


def _put_back(file: MatchFile, data: bytes | None, unfinished: bool) -> None:
    with suppress(OSError, PikeError):
        if data is None:
            file.path.unlink(missing_ok=True)
        else:
            write_whole(file.path, data)
        if unfinished:
            file.flag()
        else:
            file.unflag()
