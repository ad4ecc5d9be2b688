"""Named columns from CSV, TSV, xlsx or JSON, however the file was saved."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.common.nesting import TOO_DEEP, check_nesting
from pike_tui.common.reading import FILE_LIMIT, decode, loose_json, read_bytes
from pike_tui.common.text import listed, printable, quoted
from pike_tui.reports.data import unguarded
from pike_tui.storage.bundles import MARK

Headers = Mapping[str, Sequence[str]]
"""Each wanted column, and the titles that mean it, best match first, in lower case without spaces.

A column whose name ends with `?` may be left out.
"""

_SEPARATORS = ",;\t|: "
_SHEET_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!")
_NOT_WORKED_OUT = object()
"""A formula that was saved without its value."""
TEXT_LIMIT = 2_000_000
MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 20_000, 200, 100
_MOST_SKIPPED = 2 * 2**20
"""Empty rows to pass over. Colouring a sheet's very last row makes a million, and this allows two such sheets."""
_TOO_LONG = f"it has over {MOST_ROWS:,} rows"


@dataclass(frozen=True)
class SpreadsheetRow:
    place: str
    cells: dict[str, str]


@dataclass
class _Sheet:
    rows: list[tuple[str, Sequence[object]]] = field(default_factory=list)
    separator: str = ""
    fault: str = ""
    """Why the rows stop early."""


def read_rows(path: Path, headers: Headers) -> list[SpreadsheetRow]:
    """Every row under the header that has something in a wanted column."""
    data = read_bytes(path)
    try:
        return _rows(data, headers)
    except PikeError as error:
        raise PikeError(f"{path}: {error}") from error


def _rows(data: bytes, headers: Headers) -> list[SpreadsheetRow]:
    if data.startswith(b"PK\x03\x04"):
        return [row for sheet in _headed(_workbook(data), headers) for row in _body(sheet, headers)]
    if len(data) > TEXT_LIMIT:
        raise PikeError(f"it is over {TEXT_LIMIT // 1_000_000} MB, and not an xlsx workbook")
    try:
        text = decode(data)
    except ValueError as error:
        raise PikeError("it is not CSV, TSV, xlsx or JSON. Save it as one of those") from error
    # Pasted from a web page or a chat. The lines stay, so that rows keep their numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if not text.strip():
        raise PikeError("it is empty")
    bare = loose_json(text) if re.match(r"\s*[\[{/#]", text) else ""
    if re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', bare):
        return list(_from_json(_parsed(bare), headers))
    if text.rstrip().count("\n") >= MOST_ROWS:
        raise PikeError(_TOO_LONG)
    stated = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    sheets = [_separated(text, separator) for separator in (stated[1] if stated else "") + _SEPARATORS]
    return list(_body(_headed(sheets, headers)[0], headers))


def _columns(titles: Sequence[object], headers: Headers) -> dict[str, list[int]]:
    """Where each wanted column is, by its best matching title. Notes in brackets are no part of a title."""
    texts = (str(title or "")[:100].casefold() for title in titles[:MOST_COLUMNS])
    plain = [re.sub(r"\([^()]*\)|['’]s\b|[\W_]", "", text).removesuffix("s") if text else "" for text in texts]
    best = {column: next((name for name in names if name in plain), None) for column, names in headers.items()}
    return {column: [at for at, title in enumerate(plain) if title == name] for column, name in best.items() if name}


def _needed(headers: Headers, found: Container[str] = ()) -> list[str]:
    return [column for column in headers if column not in found and not column.endswith("?")]


def _headed(sheets: list[_Sheet], headers: Headers) -> list[_Sheet]:
    """The sheets that have a header row, each without the rows above it."""
    found, nearest, missing = [], "", _needed(headers)
    for sheet in sheets:
        for at, (place, cells) in enumerate(sheet.rows):
            columns = _columns(cells, headers)
            if not _needed(headers, columns):
                found.append(_Sheet(sheet.rows[at:], sheet.separator, sheet.fault))
                break
            if len(_needed(headers, columns)) < len(missing):
                nearest, missing = place, _needed(headers, columns)
    if found:
        return found
    if nearest and len(missing) == 1:
        raise PikeError(f"{nearest}: the header has no {missing[0]} column. It needs {listed(_needed(headers))}")
    raise PikeError(f"no row is a header. Put one above the rest, with the columns {listed(_needed(headers))}")


def _body(sheet: _Sheet, headers: Headers) -> Iterator[SpreadsheetRow]:
    (top, titles), *rows = sheet.rows
    columns = _columns(titles, headers)
    for place, cells in rows:
        if not _needed(headers, again := _columns(cells, headers)):
            top, titles, columns = place, cells, again
            continue
        if sheet.separator and any(str(cell).strip() for cell in cells[len(titles) :]):
            advice = f"Put double quotes round a name that has {quoted(sheet.separator)} in it"
            fault = f"{place} has more cells than the header"
            raise PikeError(f"{fault}. {advice}" if sheet.separator.strip() else fault)
        found = {}
        for column, places in columns.items():
            texts = {_text(cells[at], place, column.rstrip("?")) for at in places if at < len(cells)} - {""}
            if len(texts) > 1:
                raise PikeError(f"{top} has more than one {column} column, and in {place} they differ")
            found[column] = unguarded(min(texts, default=""))
        if any(found.values()):
            yield SpreadsheetRow(place, found)
    if sheet.fault:
        raise PikeError(sheet.fault)


def _text(value: object, place: str, column: str) -> str:
    if value is _NOT_WORKED_OUT:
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


def _workbook(data: bytes) -> list[_Sheet]:
    from openpyxl import load_workbook  # type: ignore[import-untyped, unused-ignore]

    try:
        # The zip reader stops at the size that a part declares, so a false one gains nothing.
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > FILE_LIMIT:
            raise PikeError(f"it unpacks to over {FILE_LIMIT // 1_000_000} MB. Save just the roster, as xlsx or CSV")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return list(_sheets(book, load_workbook(io.BytesIO(data), read_only=True)))
    except PikeError:
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip and XML readers raise.
        raise PikeError("it is damaged, or is not an xlsx workbook. Save it as xlsx or CSV") from error


def _sheets(book: Any, formulas: Any) -> Iterator[_Sheet]:
    pages = [page for page in book.worksheets if page.sheet_state == "visible"]
    if len(pages) > MOST_SHEETS:
        raise PikeError(f"it has over {MOST_SHEETS} sheets")
    stored, skipped, last = 0, 0, None
    for page in pages:
        sheet, where = _Sheet(), f"sheet {quoted(page.title)}, " if len(pages) > 1 else ""
        both = (page, formulas[page.title])
        for view in both:
            # Some programs state a sheet's size wrongly.
            view.reset_dimensions()
        rows = zip(*(view.iter_rows(max_col=MOST_COLUMNS) for view in both), strict=True)
        for number, (values, typed) in enumerate(rows, 1):
            # openpyxl hands out one and the same row for all that the file skips.
            if values is last:
                skipped += 1
            else:
                stored, last, cells = stored + 1, values, list(map(_value, values, typed))
                if any(cell is not None for cell in cells):
                    sheet.rows.append((f"{where}row {number}", cells))
            if stored > MOST_ROWS or skipped > _MOST_SKIPPED:
                raise PikeError(_TOO_LONG)
        yield sheet


def _value(saved: Any, typed: Any) -> object:
    """A cell's value. A formula that gave empty text also has none saved, but its type is text and not number."""
    lost = saved.value is None and typed.data_type == "f" and saved.data_type == "n"
    return _NOT_WORKED_OUT if lost else saved.value


def _parsed(text: str) -> object:
    """One JSON value, or one on each line."""
    values, at = [], 0
    try:
        while start := re.compile(r"\S").search(text, at):
            value, at = json.JSONDecoder().raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise PikeError(f"line {error.lineno}, column {error.colno}: it is not sound JSON ({error.msg})") from error
    except (ValueError, RecursionError) as error:
        raise PikeError(TOO_DEEP if isinstance(error, RecursionError) else "it is not sound JSON") from error
    check_nesting(top := values[0] if len(values) == 1 else values)
    return top


def _from_json(value: object, headers: Headers) -> Iterator[SpreadsheetRow]:
    """A list of objects or of rows, perhaps as the one list in an object."""
    if isinstance(value, dict):
        if MARK in value:
            raise PikeError("it is a whole league, not a roster. Use pike league import, or the list of leagues")
        lists = [inner for inner in value.values() if isinstance(inner, list)]
        value = lists[0] if len(lists) == 1 else [value]
    items: list[Any] = value if isinstance(value, list) else [value]
    if len(items) > MOST_ROWS:
        raise PikeError(_TOO_LONG)
    entries = [(f"entry {n}", entry) for n, entry in enumerate(items, 1)]
    if entries and all(isinstance(entry, list) for _, entry in entries):
        yield from _body(_headed([_Sheet(entries)], headers)[0], headers)
        return
    for place, entry in entries:
        if not isinstance(entry, dict):
            raise PikeError(f"{place} must be an object with the keys {listed(_needed(headers))}")
        columns, values = _columns(list(entry), headers), list(entry.values())
        if entry and (missing := _needed(headers, columns)):
            raise PikeError(f"{place} has no key {listed(missing, 'or')}")
        cells = {column: _text(values[places[0]], place, column.rstrip("?")) for column, places in columns.items()}
        if any(cells.values()):
            yield SpreadsheetRow(place, cells)
