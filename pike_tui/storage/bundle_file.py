"""A bundle as one JSON file: writing it, and reading one that may have come from anyone.

The order of its keys matters, and a program that sorts JSON would change it unseen. So `key-order` is a hash of the
matches' ids, then each journal's keys from the last to the first, then the league's.
"""

import codecs
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pike_tui.common.encodings import decode
from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.nesting import TOO_DEEP, check_nesting
from pike_tui.common.progress import watched
from pike_tui.common.reading import FILE_LIMIT, read_bytes
from pike_tui.common.text import quoted
from pike_tui.common.typed import typed_json
from pike_tui.league.model import League
from pike_tui.storage.bundles import Bundle, Journals, keys_in
from pike_tui.storage.files import FORMAT, Unreadable, fault_in
from pike_tui.storage.leagues import read_league, stored_id
from pike_tui.storage.links import fits
from pike_tui.storage.matches import match_from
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


def write_bundle(bundle: Bundle, path: Path) -> None:
    encode, ids = msgspec.json.encode, list(bundle.journals)
    order, last_first = hashlib.sha256(encode(ids)), []
    for match_id in watched("Packing matches", ids[::-1]):
        journal = bundle.journals[match_id]
        order.update(keys_in(journal, depth=2))
        comma = b"" if match_id == ids[0] else b","
        last_first.append(comma + encode(match_id) + b":" + encode(journal))
    league = encode(league_fields(bundle.league))
    order.update(keys_in(msgspec.json.decode(league), depth=1))
    top = {MARK: VERSION, "saves": FORMAT, "key-order": order.hexdigest()[:16], "league": msgspec.Raw(league)}
    if bundle.only:
        top["result"] = bundle.only
    # Written in parts, because joining them would take as much memory again.
    parts = [encode(top).removesuffix(b"}"), b',"matches":{', *reversed(last_first), b"}}"]
    if sum(map(len, parts)) > LIMIT:
        raise PikeError(f"{bundle.league.name} is over {LIMIT // 1_000_000} MB. Copy the data folder instead")
    write_output(path, parts)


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
    league_keys, journals = keys_in(fields, depth=1), msgspec.json.decode(matches, type=_Unread)
    with _as_damage():
        league = league_from(plain_text(fields))
    order, unfinished = hashlib.sha256(msgspec.json.encode(list(journals))), set()
    for match_id in watched("Checking the file's matches", list(journals)[::-1]):
        journal = msgspec.json.decode(journals[match_id])
        order.update(keys_in(journal, depth=2))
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
