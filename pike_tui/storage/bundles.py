"""A league and its match journals as one file."""

import codecs
import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pike_tui.common.encodings import decode
from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.nesting import MOST_NESTING, TOO_DEEP, check_nesting
from pike_tui.common.progress import steps
from pike_tui.common.reading import FILE_LIMIT, read_bytes
from pike_tui.common.text import quoted
from pike_tui.common.typed import typed_json
from pike_tui.league.merging.new_ids import with_result_ids
from pike_tui.league.model import League, Lineage
from pike_tui.storage.files import FORMAT, Record, Unreadable, fault_in
from pike_tui.storage.leagues import read_league, stored_id
from pike_tui.storage.links import check_link, fits
from pike_tui.storage.matches import MatchFile, MatchStore, match_from
from pike_tui.storage.outputs import write_output
from pike_tui.storage.plain_text import plain_text
from pike_tui.storage.shapes.league import league_fields, league_from

MARK = "pike-league"
VERSION = 1
LIMIT = 500_000_000
_PIECE = 1_000_000
_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
"""The bytes of white space and of a byte order mark, in any form of Unicode."""
_NO_LEAGUE = "it is not a league's file. One is made by exporting a whole league"
_CONTROL_CODE = re.compile(r"[\x00-\x08\x1b\x7f-\x84\x86-\x9f]")
# Finds in JSON every control code that `_CONTROL_CODE` would find in its texts, and a few harmless things besides.
_MAYBE_CONTROL_CODE = re.compile(rb"\\[ub]|\x7f|\xc2[\x80-\x9f]")
_Unread = dict[str, msgspec.Raw]
"""A JSON object whose values are still bytes."""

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
            for key in steps("Comparing matches", self.journals)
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
    for match_id in steps("Checking matches", matches.ids()[::-1]):
        ours = None
        try:
            journal = saved_journal(file := matches.file(match_id)) or {}
            info = journal.get("info")
            link = info.get("league") if isinstance(info, dict) else None
            ours = isinstance(link, dict) and (match_id in tracked or link.get("league") == league.id)
            # A copy made by hand keeps its original's id inside, and is not that match.
            if ours and PLAIN_ID.fullmatch(match_id) and journal["info"].get("id") == match_id:
                match, about = match_from(journal, file.path)
                _keys(journal, depth=2)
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


def write_bundle(bundle: Bundle, path: Path) -> None:
    encode, ids = msgspec.json.encode, list(bundle.journals)
    order, last_first = hashlib.sha256(encode(ids)), []
    for match_id in steps("Packing matches", ids[::-1]):
        journal = bundle.journals[match_id]
        order.update(_keys(journal, depth=2))
        comma = b"" if match_id == ids[0] else b","
        last_first.append(comma + encode(match_id) + b":" + encode(journal))
    league = encode(league_fields(bundle.league))
    order.update(_keys(msgspec.json.decode(league), depth=1))
    top = {MARK: VERSION, "saves": FORMAT, "key-order": order.hexdigest()[:16], "league": msgspec.Raw(league)}
    if bundle.only:
        top["result"] = bundle.only
    # Written in parts, because joining them would take as much memory again.
    parts = [encode(top).removesuffix(b"}"), b',"matches":{', *reversed(last_first), b"}}"]
    if sum(map(len, parts)) > LIMIT:
        raise PikeError(f"{bundle.league.name} is over {LIMIT // 1_000_000} MB. Copy the data folder instead")
    write_output(path, parts)


def _keys(top: object, depth: int) -> bytes:
    """All the keys inside a value that lies `depth` deep in the file. Refuses one that is nested too deeply.

    Their order matters, and a program that sorts JSON would change it unseen. So `key-order` is a hash of the matches'
    ids, then each journal's keys from the last to the first, then the league's.
    """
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


def read_bundle(path: Path) -> Bundle:
    if _is_big_and_not_json(path):
        raise PikeError(f"Cannot import {path}: {_NO_LEAGUE}")
    data = read_bytes(path, LIMIT)
    try:
        return _bundle(_split(data, str(path)))
    except RecursionError as error:
        raise PikeError(f"Cannot import {path}: {TOO_DEEP}") from error
    except msgspec.DecodeError as error:
        raise PikeError(f"Cannot import {path}: it is cut short or damaged ({error})") from error
    except PikeError as error:
        raise PikeError(f"Cannot import {path}: {error}") from error


def _is_big_and_not_json(path: Path) -> bool:
    """A video that was chosen by mistake would take long to read and decode, only to be refused."""
    with suppress(OSError, ValueError):
        if FILE_LIMIT < path.stat().st_size <= LIMIT:
            with path.open("rb") as file:
                return not file.read(_PIECE).lstrip(_BEFORE_JSON).startswith(b"{")
    return False


def is_stored_league(path: Path) -> bool:
    """Whether a file starts as those in the data folder do, which an export does not."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return b'"about"' in file.read(32)
    return False


def read_stored_league(path: Path) -> Bundle:
    """A league's own file, out of a data folder. It holds no journals."""
    try:
        league = read_league(path, stored_id(path) or path.stem)
        _check_text([msgspec.to_builtins(league)])
    except PikeError as error:
        raise PikeError(f"Cannot import {path}: {fault_in(error)}") from error
    return Bundle(league, {}, frozenset())


def _split(data: bytes, source: str) -> _Unread:
    """The file's top level. Its values point into one copy of the file, in UTF-8."""
    data = _as_utf8(data, source)
    if not data or data.isspace():
        raise PikeError("it is empty")
    if MARK.encode() not in data:
        raise PikeError(_NO_LEAGUE)
    try:
        return msgspec.json.decode(data, type=_Unread)
    except msgspec.DecodeError as error:
        # Nothing mends a file that is cut short, and reading a big one as JSON5 would take gigabytes.
        if "truncated" in str(error) or len(data) > FILE_LIMIT:
            raise
    try:
        return msgspec.json.decode(json.dumps(typed_json(data.decode())), type=_Unread)
    except msgspec.ValidationError as error:
        raise PikeError(_NO_LEAGUE) from error


def _as_utf8(data: bytes, source: str) -> bytes:
    # As pike wrote it, it is only checked, piece by piece. As one text it would take up to four times the memory.
    if data.startswith(b"{") and 0 not in data:
        with suppress(UnicodeDecodeError):
            for _ in codecs.iterdecode((data[at : at + _PIECE] for at in range(0, len(data), _PIECE)), "utf-8"):
                pass
            return data
    try:
        return decode(data, source).encode()
    except ValueError as error:
        raise PikeError(_NO_LEAGUE) from error


def _bundle(unread: _Unread) -> Bundle:
    top = {key: msgspec.json.decode(value) for key, value in unread.items() if key != "matches"}
    _check_version(top)
    fields, matches = top.get("league"), unread.get("matches")
    if not isinstance(fields, dict) or matches is None or memoryview(matches)[0] != ord("{"):
        raise PikeError("it is damaged (it needs a league and its matches)")
    check_nesting(top)
    _check_text([fields])
    league_keys, journals = _keys(fields, depth=1), msgspec.json.decode(matches, type=_Unread)
    with _as_damage():
        league = league_from(plain_text(fields))
    order, unfinished = hashlib.sha256(msgspec.json.encode(list(journals))), set()
    for match_id in steps("Checking the file's matches", list(journals)[::-1]):
        journal = msgspec.json.decode(journals[match_id])
        order.update(_keys(journal, depth=2))
        if _MAYBE_CONTROL_CODE.search(journals[match_id]):
            _check_text([journal])
        with _as_damage():
            if not _try_out(league, match_id, journal):
                unfinished.add(match_id)
    order.update(league_keys)
    if "key-order" in top and top["key-order"] != order.hexdigest()[:16]:
        raise PikeError("its keys were sorted or edited, and their order matters. Use the file as pike exported it")
    readers = Journals({match_id: partial(msgspec.json.decode, raw) for match_id, raw in journals.items()})
    only = top.get("result", "")
    if only != "" and not league.result(only):
        raise PikeError("it is damaged (the result that it names is not in it)")
    return Bundle(league, readers, frozenset(unfinished), only)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except PikeError as error:
        raise PikeError(f"it is damaged ({error})") from error


def _check_version(top: dict[str, Any]) -> None:
    if MARK not in top:
        raise PikeError(_NO_LEAGUE)
    if type(top[MARK]) is not int or type(top.get("saves")) is not int:
        raise PikeError("it is damaged (its format version is not a whole number)")
    if top[MARK] > VERSION or top["saves"] > FORMAT:
        raise PikeError("it is from a newer version of pike. Update pike to open it")


def _check_text(waiting: list[Any]) -> None:
    """Refuse control codes, which could reach a terminal. An action's `words` are kept as typed, so may have any."""
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting += [*value, *(inner for key, inner in value.items() if key != "words")]
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, str) and _CONTROL_CODE.search(value):
            raise PikeError(f"it is damaged (there is a control code in {quoted(value)})")


def _try_out(league: League, match_id: str, journal: object) -> bool:
    """Open a journal as the app will. Returns whether the match is done with."""
    if not PLAIN_ID.fullmatch(match_id) or not isinstance(journal, dict):
        raise PikeError(f"{quoted(match_id)} is not a match")
    try:
        match, info = match_from(journal, Path(match_id))
    except Unreadable as error:
        raise PikeError(f"match {match_id}: {error.__cause__}") from error
    if not info.league or not fits(league, match, match_id, info.league):
        raise PikeError(f"match {match_id} is not one of this league's")
    return info.done_with(match)
