"""A league together with its match journals, as it is exported, imported and merged."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.nesting import MOST_NESTING, TOO_DEEP
from pike_tui.common.progress import watched
from pike_tui.league.merging.new_ids import with_result_ids
from pike_tui.league.model import League, Lineage
from pike_tui.storage.files import Record, Unreadable
from pike_tui.storage.links import check_link
from pike_tui.storage.matches import MatchFile, MatchStore, match_from

Journal = dict[str, Any]
"""A match as it is saved."""


class Journals(Mapping[str, Journal]):
    """Journals by id. Each is decoded when it is asked for and not kept, since a league's would fill gigabytes."""

    def __init__(self, readers: dict[str, Callable[[], Journal]]) -> None:
        self._readers = readers

    def __getitem__(self, match_id: str) -> Journal:
        return self._readers[match_id]()

    def __contains__(self, match_id: object) -> bool:
        return match_id in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)


@dataclass(frozen=True)
class Bundle:
    league: League
    journals: Mapping[str, Journal]
    """By id, least recently played first. Take one at a time: see `Journals`."""
    unfinished: frozenset[str]
    only: str = ""
    """In a result file, the result's id. `league` is then only as much of its league as that result needs."""

    @property
    def match_ids(self) -> list[str]:
        """Every tracked match's id, even if its journal is lost."""
        return list(dict.fromkeys([*(result.id for result in self.league.results if result.tracked), *self.journals]))

    def with_ids(self, league_id: str, ids: dict[str, str]) -> "Bundle":
        """A copy under another league id. `ids` maps each match's old id to its new one."""

        def read(old: str) -> Journal:
            return relinked(self.journals[old], ids[old], league_id)

        journals = Journals({ids[old]: partial(read, old) for old in self.journals})
        league = msgspec.structs.replace(with_result_ids(self.league, ids), id=league_id)
        return Bundle(league, journals, frozenset(ids[old] for old in self.unfinished), ids.get(self.only, self.only))

    def content(self) -> bytes:
        """Bytes to compare. They are equal for two copies that differ only in their name, ids and lineage."""

        def digest(part: object) -> bytes:
            return hashlib.sha256(msgspec.json.encode(part, order="sorted")).digest()

        blank = self.with_ids("", dict.fromkeys(self.match_ids, "")).league
        blank.name, blank.lineage = "", Lineage()
        places = {result.id: str(at) for at, result in enumerate(self.league.results)}
        journals = [
            digest(relinked(self.journals[key], places.get(key, ""), ""))
            for key in watched("Comparing matches", self.journals)
        ]
        return b"".join([digest(msgspec.json.decode(msgspec.json.encode(blank))), *sorted(journals)])


def relinked(journal: Journal, match_id: str, league_id: str) -> Journal:
    """The same match under another id, in another league."""
    link = journal["info"]["league"] | {"league": league_id}
    return journal | {"info": journal["info"] | {"id": match_id, "league": link}}


def saved_journal(file: MatchFile) -> Journal | None:
    return Record(file.path, "match").read()


def _read_again(file: MatchFile) -> Journal:
    journal = saved_journal(file)
    if journal is None:
        raise Unreadable(file.path, "there is no match in it")
    return journal


def gather(league: League, matches: MatchStore) -> tuple[Bundle, list[str]]:
    """The league with its journals, and a warning for each that has to be left out."""
    tracked = {result.id: result for result in league.results if result.tracked}
    journals: dict[str, Callable[[], Journal]] = {}
    unfinished, warnings = set(), []
    flagged = set(matches.ids(unfinished=True))
    for match_id in watched("Checking matches", matches.ids()[::-1]):
        ours = None
        try:
            journal = saved_journal(file := matches.file(match_id)) or {}
            info = journal.get("info")
            link = info.get("league") if isinstance(info, dict) else None
            ours = isinstance(link, dict) and (match_id in tracked or link.get("league") == league.id)
            # A copy made by hand keeps its original's id inside, and is not that match.
            if ours and PLAIN_ID.fullmatch(match_id) and journal["info"].get("id") == match_id:
                match, about = match_from(journal, file.path)
                keys_in(journal, depth=2)
                if about.league:
                    check_link(league, match, match_id, about.league)
                journals[match_id] = partial(_read_again, file)
                if not about.done_with(match):
                    unfinished.add(match_id)
        except PikeError as error:
            if match_id not in tracked and (ours or match_id in flagged):
                warnings.append(f"A match that may be this league's is left out. {error}")
    warnings += [
        f"{league.title(result)}, {result.played}: its journal is missing or damaged, so only its result is included"
        for match_id, result in tracked.items()
        if match_id not in journals
    ]
    return Bundle(league, Journals(journals), frozenset(unfinished)), warnings


def put_journal(file: MatchFile, journal: Journal) -> None:
    Record(file.path, "match").write(journal)


def keys_in(top: object, depth: int) -> bytes:
    """All the keys inside a value that lies `depth` deep in an export. Refuses one that is nested too deeply."""
    found: list[list[str]] = []

    def visit(value: Any, depth: int) -> None:
        if type(value) is dict:
            found.append(list(value))
            value = value.values()
        if value and depth >= MOST_NESTING:
            raise PikeError(TOO_DEEP)
        for inner in reversed(value):
            if type(inner) is dict or type(inner) is list:
                visit(inner, depth + 1)

    if isinstance(top, (dict, list)):
        visit(top, depth)
    return msgspec.json.Encoder().encode_lines(found).replace(b"\n", b"")
