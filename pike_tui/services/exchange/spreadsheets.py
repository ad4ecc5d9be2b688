"""Named columns from CSV, TSV, xlsx or JSON, however the file was saved."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pike_tui.common.encodings import WrongEncoding, decode
from pike_tui.common.errors import PikeError
from pike_tui.common.nesting import check_nesting
from pike_tui.common.reading import read_bytes
from pike_tui.common.text import listed, printable, quoted
from pike_tui.common.typed import typed_json, unfenced
from pike_tui.reports.data import unguarded
from pike_tui.services.exchange.headers import Columns, Headers, member_columns, needed
from pike_tui.services.exchange.workbooks import MOST_ROWS, NOT_WORKED_OUT, TOO_LONG, FromAbove, Rows, read_workbook
from pike_tui.storage.bundle_file import MARK

_SEPARATORS = ",;\t|: "
_SHEET_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!")
TEXT_LIMIT = 2_000_000
_GAP = r"(?:[\s\u200b]|(?://|#).*|/\*[\s\S]*?\*/)*+"
# A CSV file's title may start with a bracket too, so what follows the bracket decides.
_JSON_START = re.compile(rf"""{_GAP}(?:\{{{_GAP}(?:["'“”„‘’}}]|\w+\s*:)|\[{_GAP}[\[{{\]])""")


@dataclass(frozen=True)
class SpreadsheetRow:
    place: str
    cells: dict[str, str]


@dataclass
class _Sheet:
    rows: Rows = field(default_factory=list)
    separator: str = ""
    fault: str = ""
    """Why the rows stop early."""


def read_rows(path: Path, headers: Headers) -> list[SpreadsheetRow]:
    """Every row under the header that has something in a wanted column."""
    data = read_bytes(path)
    try:
        return _rows(data, headers, str(path))
    except WrongEncoding:
        raise
    except PikeError as error:
        raise PikeError(f"{path}: {error}") from error


def _rows(data: bytes, headers: Headers, source: str) -> list[SpreadsheetRow]:
    if data.startswith(b"PK\x03\x04"):
        pages = [_Sheet(rows) for rows in read_workbook(data)]
        return [row for sheet in _headed(pages, headers) for row in _body(sheet, headers)]
    if len(data) > TEXT_LIMIT:
        raise PikeError(f"it is over {TEXT_LIMIT // 1_000_000} MB, and not an xlsx workbook")
    try:
        text = decode(data, source)
    except ValueError as error:
        raise PikeError("it is not CSV, TSV, xlsx or JSON. Save it as one of those") from error
    text = unfenced(text)
    if not text.strip():
        raise PikeError("it is empty")
    if _JSON_START.match(text):
        check_nesting(value := typed_json(text))
        return list(_from_json(value, headers))
    if text.rstrip().count("\n") >= MOST_ROWS:
        raise PikeError(TOO_LONG)
    stated = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    sheets = [_separated(text, separator) for separator in (stated[1] if stated else "") + _SEPARATORS]
    return list(_body(_headed(sheets, headers)[0], headers))


def _headed(sheets: list[_Sheet], headers: Headers) -> list[_Sheet]:
    """The sheets that have a header row, each without the rows above it."""
    found, nearest, missing = [], "", needed(headers)
    for sheet in sheets:
        for at, (place, cells) in enumerate(sheet.rows):
            columns = member_columns(cells, headers)[0]
            if not needed(headers, columns):
                found.append(_Sheet(sheet.rows[at:], sheet.separator, sheet.fault))
                break
            if len(needed(headers, columns)) < len(missing):
                nearest, missing = place, needed(headers, columns)
    if found:
        return found
    if nearest and len(missing) == 1:
        raise PikeError(f"{nearest}: the header has no {missing[0]} column. It needs {listed(needed(headers))}")
    raise PikeError(f"no row is a header. Put one above the rest, with the columns {listed(needed(headers))}")


def _body(sheet: _Sheet, headers: Headers) -> Iterator[SpreadsheetRow]:
    (top, titles), *rows = sheet.rows
    members = member_columns(titles, headers)
    for place, cells in rows:
        again = member_columns(cells, headers)
        if not needed(headers, again[0]):
            top, titles, members = place, cells, again
            continue
        if sheet.separator and any(str(cell).strip() for cell in cells[len(titles) :]):
            advice = f"Put double quotes round a name that has {quoted(sheet.separator)} in it"
            fault = f"{place} has more cells than the header"
            raise PikeError(f"{fault}. {advice}" if sheet.separator.strip() else fault)
        for row in _members(cells, members, place, top):
            yield SpreadsheetRow(place, {column: unguarded(text) for column, text in row.cells.items()})
    if sheet.fault:
        raise PikeError(sheet.fault)


def _members(cells: Sequence[object], members: list[Columns], place: str, header: str) -> Iterator[SpreadsheetRow]:
    """Each member that a row holds. `header` is the place of the titles."""
    earlier = []
    for columns in members:
        found, has_own = {}, False
        for column, places in columns.items():
            values = [cells[at] for at in places if at < len(cells)]
            texts = {_text(value, place, column.rstrip("?")) for value in values} - {""}
            if len(texts) > 1:
                raise PikeError(f"{header} has more than one {column} column, and in {place} they differ")
            found[column] = min(texts, default="")
            if texts and not isinstance(values[0], FromAbove):
                has_own = True
        # Columns that were pasted twice give the same member twice.
        if has_own and found not in earlier:
            earlier.append(found)
            yield SpreadsheetRow(place, found)


def _text(value: object, place: str, column: str) -> str:
    if isinstance(value, FromAbove):
        value = value.value
    if value is NOT_WORKED_OUT:
        raise PikeError(f"{place}: the {column} is a formula with no value yet. Open it in a spreadsheet and save it")
    if value is not None and (type(value) not in (str, int, float) or value in _SHEET_ERRORS):
        raise PikeError(f"{place}: the {column} must be text, not {quoted(str(value))}")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else printable(str(value))


def _separated(text: str, separator: str) -> _Sheet:
    sheet = _split(text, separator)
    if sheet.fault:
        # Typed by hand: spaces after a closing quote, or between tabs a quote that is just part of a name.
        sheet = _split(re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE), separator)
    if sheet.fault and separator == "\t":
        sheet.rows, sheet.fault = [(f"row {n}", line.split("\t")) for n, line in enumerate(text.split("\n"), 1)], ""
    return sheet


def _split(text: str, separator: str) -> _Sheet:
    sheet = _Sheet(separator=separator)
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            sheet.rows.append((f"row {len(sheet.rows) + 1}", cells))
    except (csv.Error, ValueError):
        sheet.fault = f"row {len(sheet.rows) + 1}: a double quote is not closed, or has more after it in its cell"
    return sheet


def _from_json(value: object, headers: Headers) -> Iterator[SpreadsheetRow]:
    """A list of objects or of rows, perhaps as the one list in an object."""
    if isinstance(value, dict):
        if MARK in value:
            if "result" in value:
                raise PikeError("it is a match's result, not a roster. Use pike league import with --merge")
            raise PikeError("it is a whole league, not a roster. Use pike league import, or the list of leagues")
        lists = [inner for inner in value.values() if isinstance(inner, list)]
        value = lists[0] if len(lists) == 1 else [value]
    items: list[Any] = value if isinstance(value, list) else [value]
    if len(items) > MOST_ROWS:
        raise PikeError(TOO_LONG)
    entries = [(f"entry {n}", entry) for n, entry in enumerate(items, 1)]
    if entries and all(isinstance(entry, list) for _, entry in entries):
        yield from _body(_headed([_Sheet(entries)], headers)[0], headers)
        return
    for place, entry in entries:
        if not isinstance(entry, dict):
            raise PikeError(f"{place} must be an object with the keys {listed(needed(headers))}")
        members = member_columns(list(entry), headers)
        if entry and (missing := needed(headers, members[0])):
            raise PikeError(f"{place} has no key {listed(missing, 'or')}")
        firsts = [{column: places[:1] for column, places in columns.items()} for columns in members]
        yield from _members(list(entry.values()), firsts, place, place)
