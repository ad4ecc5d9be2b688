"""A league and its match journals as one file."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import PLAIN_ID
from pike_tui.common.nesting import TOO_DEEP, check_nesting
from pike_tui.common.reading import decode, loose_json, read_bytes
from pike_tui.common.text import quoted
from pike_tui.league.model import League
from pike_tui.storage.files import FORMAT, NotSaved, Record, Unreadable, write_whole
from pike_tui.storage.leagues import league_from
from pike_tui.storage.links import check_link, fits
from pike_tui.storage.matches import MatchFile, MatchStore

MARK = "pike-league"
VERSION = 1
LIMIT = 100_000_000
_CONTROL_CODE = re.compile(r"[\x00-\x08\x1b\x7f-\x84\x86-\x9f]")

Journal = dict[str, Any]
"""A match as it is saved."""


@dataclass(frozen=True)
class Bundle:
    league: League
    journals: dict[str, Journal]
    """By id, least recently played first."""
    unfinished: frozenset[str]

    @property
    def match_ids(self) -> list[str]:
        """Every tracked match's id, even if its journal is lost."""
        return list(dict.fromkeys([*(result.id for result in self.league.results if result.tracked), *self.journals]))

    def with_ids(self, league_id: str, ids: dict[str, str]) -> "Bundle":
        """A copy under another league id. `ids` maps each match's old id to its new one."""
        replace, journals = msgspec.structs.replace, {}
        results = [replace(result, id=ids.get(result.id, result.id)) for result in self.league.results]
        for old, journal in self.journals.items():
            link = journal["info"]["league"] | {"league": league_id}
            journals[ids[old]] = journal | {"info": journal["info"] | {"id": ids[old], "league": link}}
        league = replace(self.league, id=league_id, results=results)
        return Bundle(league, journals, frozenset(ids[old] for old in self.unfinished))

    def content(self) -> bytes:
        """Bytes to compare. They are equal for two copies that differ only in their name and ids."""
        blank = self.with_ids("", dict.fromkeys(self.match_ids, "")).league
        blank.name = ""
        places = {result.id: str(at) for at, result in enumerate(self.league.results)}
        journals = [
            Bundle(blank, {key: journal}, frozenset()).with_ids("", {key: places.get(key, "")}).journals
            for key, journal in self.journals.items()
        ]
        parts = [msgspec.json.decode(msgspec.json.encode(blank)), *journals]
        return b"\n".join(sorted(msgspec.json.encode(part, order="sorted") for part in parts))


def saved_journal(file: MatchFile) -> Journal | None:
    return Record(file.path, "match").read()


def gather(league: League, matches: MatchStore) -> tuple[Bundle, list[str]]:
    """The league with its journals, and a warning for each that has to be left out."""
    tracked = {result.id: result for result in league.results if result.tracked}
    journals, unfinished, warnings = {}, set(), []
    flagged = set(matches.ids(unfinished=True))
    for match_id in reversed(matches.ids()):
        ours = None
        try:
            journal = saved_journal(file := matches.file(match_id)) or {}
            info = journal.get("info")
            link = info.get("league") if isinstance(info, dict) else None
            ours = isinstance(link, dict) and (match_id in tracked or link.get("league") == league.id)
            # A copy made by hand keeps its original's id inside, and is not that match.
            if ours and PLAIN_ID.fullmatch(match_id) and journal["info"].get("id") == match_id:
                match, about = file.load()
                check_nesting(journal)
                if about.league:
                    check_link(league, match, match_id, about.league)
                journals[match_id] = journal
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
    return Bundle(league, journals, frozenset(unfinished)), warnings


def put_journal(file: MatchFile, journal: Journal) -> None:
    Record(file.path, "match").write(journal)


def write_bundle(bundle: Bundle, path: Path) -> None:
    body = msgspec.json.decode(msgspec.json.encode({"league": bundle.league, "matches": bundle.journals}))
    data = msgspec.json.encode({MARK: VERSION, "saves": FORMAT, "key-order": _key_order(body), **body})
    if len(data) > LIMIT:
        raise PikeError(f"{bundle.league.name} is over {LIMIT // 1_000_000} MB. Copy the data folder instead")
    write_whole(path, data)


def _key_order(top: dict[str, Any]) -> str:
    """A hash of the order of all keys. That order matters, and a program that sorts JSON would change it unseen."""
    digest, waiting = hashlib.sha256(), [top["league"], top["matches"]]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            digest.update(msgspec.json.encode(list(value)))
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
    return digest.hexdigest()[:16]


def read_bundle(path: Path) -> Bundle:
    data = read_bytes(path, LIMIT)
    try:
        return _bundle(_parsed(data))
    except PikeError as error:
        raise PikeError(f"Cannot import {path}: {error}") from error


def _parsed(data: bytes) -> dict[str, Any]:
    wrong = PikeError("it is not a league's file. One is made by exporting a whole league")
    try:
        text = decode(data)
    except ValueError as error:
        raise wrong from error
    if not text.strip():
        raise PikeError("it is empty")
    if MARK not in text:
        raise wrong
    try:
        try:
            top = msgspec.json.decode(text)
        except msgspec.DecodeError:
            top = msgspec.json.decode(json.dumps(json.loads(loose_json(text))))
    except RecursionError as error:
        raise PikeError(TOO_DEEP) from error
    except (ValueError, msgspec.DecodeError) as error:
        raise PikeError(f"it is cut short or damaged ({error})") from error
    if not isinstance(top, dict) or MARK not in top:
        raise wrong
    if type(top[MARK]) is not int or type(top.get("saves")) is not int:
        raise PikeError("it is damaged (its format version is not a whole number)")
    if top[MARK] > VERSION or top["saves"] > FORMAT:
        raise PikeError("it is from a newer version of pike. Update pike to open it")
    return top


def _bundle(top: dict[str, Any]) -> Bundle:
    fields, journals = top.get("league"), top.get("matches")
    if not isinstance(fields, dict) or not isinstance(journals, dict):
        raise PikeError("it is damaged (it needs a league and its matches)")
    check_nesting(top)
    _check_text([fields, journals])
    try:
        league = league_from(fields)
        with TemporaryDirectory(prefix="pike-") as scratch:
            trial = MatchFile(Path(scratch, "trial.json"))
            unfinished = [key for key, journal in journals.items() if not _try_out(league, key, journal, trial)]
    except NotSaved:
        raise
    except PikeError as error:
        raise PikeError(f"it is damaged ({error})") from error
    if "key-order" in top and top["key-order"] != _key_order(top):
        raise PikeError("its keys were sorted or edited, and their order matters. Use the file as pike exported it")
    return Bundle(league, journals, frozenset(unfinished))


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


def _try_out(league: League, match_id: str, journal: object, trial: MatchFile) -> bool:
    """Open a journal as the app will. Returns whether the match is done with."""
    if not PLAIN_ID.fullmatch(match_id) or not isinstance(journal, dict):
        raise PikeError(f"{quoted(match_id)} is not a match")
    trial.path.unlink(missing_ok=True)
    put_journal(trial, journal)
    try:
        match, info = trial.load()
    except Unreadable as error:
        raise PikeError(f"match {match_id}: {error.__cause__ or 'it is empty'}") from error
    if not info.league or not fits(league, match, match_id, info.league):
        raise PikeError(f"match {match_id} is not one of this league's")
    return info.done_with(match)
