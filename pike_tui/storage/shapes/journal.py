"""A match's revisions as they are stored.

An amendment plays every later action again, and most come out as they were. So a revision refers to the entries that
it replaces, and spells out only what differs. A revision of format 1 is one with no such references.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct

from pike_tui.common.bounds import Tally
from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action
from pike_tui.engine.events import Event
from pike_tui.engine.match import Entry, Match, Revision

Run = tuple[Tally, Tally]
"""Replaced entries that come again unchanged: the place of the first among them, and how many."""


class StoredEntry(Struct, kw_only=True, omit_defaults=True):
    """With `was`, it has the action of that replaced entry, and a number in `events` is one of that entry's events."""

    action: Action | None = None
    was: Tally | None = None
    events: list[Event | Tally]


class StoredRevision(Struct):
    label: str
    keep: Tally
    entries: list[StoredEntry | Run]


# A match is saved after every answer, so each of its revisions is compared and encoded only once.
_packed: WeakKeyDictionary[Match, list[tuple[Revision, Raw]]] = WeakKeyDictionary()


def packed(match: Match) -> list[Raw]:
    """Each revision as the JSON of a `StoredRevision`."""
    before, now = _packed.get(match, []), []
    standing: list[Entry] = []
    unchanged = True
    for at, revision in enumerate(match.revisions):
        unchanged = unchanged and at < len(before) and before[at][0] is revision
        if unchanged:
            now.append(before[at])
        else:
            entries = list(_differences(standing[revision.keep :], revision.entries))
            now.append((revision, Raw(msgspec.json.encode(StoredRevision(revision.label, revision.keep, entries)))))
        standing[revision.keep :] = revision.entries
    _packed[match] = now
    return [encoded for _, encoded in now]


def _texts(values: Sequence[object]) -> list[bytes]:
    """Values are compared as JSON, because a file turns tuples into lists."""
    return [msgspec.json.encode(value) for value in values]


def _differences(replaced: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[StoredEntry | Run]:
    if not replaced:
        yield from map(_in_full, entries)
        return
    old, new = (_texts([entry.action for entry in some]) for some in (replaced, entries))
    done = 0
    for was, at, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
        yield from map(_in_full, entries[done:at])
        done = at + size
        yield from _played_again(replaced, was, entries[at:done])


def _in_full(entry: Entry) -> StoredEntry:
    return StoredEntry(action=entry.action, events=list(entry.events))


def _played_again(replaced: Sequence[Entry], first: int, entries: Sequence[Entry]) -> Iterator[StoredEntry | Run]:
    """`entries` have the same actions as those of `replaced` from `first` on."""
    run = first
    for was, entry in enumerate(entries, first):
        old, new = _texts(replaced[was].events), _texts(entry.events)
        if old != new:
            if run < was:
                yield run, was - run
            run = was + 1
            events = [old.index(text) if text in old else event for text, event in zip(new, entry.events, strict=True)]
            yield StoredEntry(was=was, events=events)
    if left := first + len(entries) - run:
        yield run, left


def unpacked(stored: Sequence[StoredRevision]) -> list[Revision]:
    revisions = []
    standing: list[Entry] = []
    for one in stored:
        entries = tuple(_entries(standing[one.keep :], one.entries))
        revisions.append(Revision(one.label, one.keep, entries))
        standing[one.keep :] = entries
    return revisions


def _entries(replaced: Sequence[Entry], stored: Sequence[StoredEntry | Run]) -> Iterator[Entry]:
    used = 0

    def take(first: int, size: int) -> Sequence[Entry]:
        # Each is taken once, so that a small file cannot unfold into an endless match.
        nonlocal used
        if first < used or first + size > len(replaced):
            raise PikeError("an amendment refers to an action that is missing")
        used = first + size
        return replaced[first:used]

    for item in stored:
        if isinstance(item, tuple):
            # Copies, because `check_match` tells by identity which revision an entry stands in.
            yield from (Entry(entry.action, entry.events) for entry in take(*item))
        elif item.was is not None:
            (earlier,) = take(item.was, 1)
            yield Entry(earlier.action, _events(earlier.events, item.events))
        elif item.action:
            yield Entry(item.action, _events((), item.events))
        else:
            raise PikeError("an entry has no action")


def _events(earlier: Sequence[Event], stored: Sequence[Event | int]) -> tuple[Event, ...]:
    try:
        return tuple([earlier[event] if isinstance(event, int) else event for event in stored])
    except IndexError as error:
        raise PikeError("an amendment refers to an event that is missing") from error
