"""An xlsx workbook's cells as they look on screen."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.common.reading import FILE_LIMIT
from pike_tui.common.text import quoted
from pike_tui.services.exchange.number_formats import as_shown, unescaped

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 20_000, 200, 100
TOO_LONG = f"it has over {MOST_ROWS:,} rows"
_MOST_SKIPPED = 2 * 2**20
"""Empty rows to pass over. Colouring a sheet's very last row makes a million, and this allows two such sheets."""
NOT_WORKED_OUT = object()
"""A formula that was saved without its value."""

Rows = list[tuple[str, Sequence[object]]]
"""Each row's place, in words, and its cells."""


@dataclass(frozen=True)
class FromAbove:
    """The value of a merged cell that began in an earlier row."""

    value: object


@dataclass
class _Layout:
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    """Counted from 0, as a row's cells are."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Left, top, right and bottom, counted from 1."""


def read_workbook(data: bytes) -> list[Rows]:
    """The rows of each visible sheet."""
    from openpyxl import load_workbook  # type: ignore[import-untyped, unused-ignore]

    try:
        # The zip reader stops at the size that a part declares, so a false one gains nothing.
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > FILE_LIMIT:
            raise PikeError(f"it unpacks to over {FILE_LIMIT // 1_000_000} MB. Save just the roster, as xlsx or CSV")
        with warnings.catch_warnings(action="ignore"):
            book = _saved_values(data)
            return list(_sheets(book, load_workbook(io.BytesIO(data), read_only=True)))
    except PikeError:
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip and XML readers raise.
        raise PikeError("it is damaged, or is not an xlsx workbook. Save it as xlsx or CSV") from error


def _saved_values(data: bytes) -> Any:
    """The workbook, with its texts as they were written.

    openpyxl takes out the `_x005F_` that guards a typed `_x0041_`, which could then not be told from an escaped A.
    """
    from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped, unused-ignore]
    from openpyxl.cell.text import Text  # type: ignore[import-untyped, unused-ignore]
    from openpyxl.reader.excel import ExcelReader  # type: ignore[import-untyped, unused-ignore]
    from openpyxl.xml.constants import SHARED_STRINGS  # type: ignore[import-untyped, unused-ignore]

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)

    def read_strings() -> None:
        if part := reader.package.find(SHARED_STRINGS):
            with reader.archive.open(part.PartName[1:]) as source:
                for _, element in iterparse(source):
                    if element.tag.endswith("}si"):
                        reader.shared_strings.append(Text.from_tree(element).content)
                        element.clear()

    reader.read_strings = read_strings
    reader.read()
    return reader.wb


def _sheets(book: Any, formulas: Any) -> Iterator[Rows]:
    pages = [page for page in book.worksheets if page.sheet_state == "visible"]
    if len(pages) > MOST_SHEETS:
        raise PikeError(f"it has over {MOST_SHEETS} sheets")
    stored, skipped, last = 0, 0, None
    for page in pages:
        filled: dict[int, list[object]] = {}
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
                    filled[number] = cells
            if stored > MOST_ROWS or skipped > _MOST_SKIPPED:
                raise PikeError(TOO_LONG)
        where = f"sheet {quoted(unescaped(page.title))}, " if len(pages) > 1 else ""
        yield [(f"{where}row {number}", cells) for number, cells in _on_screen(filled, _layout(page))]


def _value(saved: Any, typed: Any) -> object:
    from_formula = typed.data_type == "f"
    if saved.value is None:
        # A formula that gave empty text also has no value saved, but its type is text and not number.
        return NOT_WORKED_OUT if from_formula and saved.data_type == "n" else None
    return as_shown(saved.value, saved.number_format or "General")


def _layout(page: Any) -> _Layout:
    """Read from the sheet's XML. openpyxl gives these only by making every cell, which a small file can make huge."""
    from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped, unused-ignore]
    from openpyxl.utils import range_boundaries  # type: ignore[import-untyped, unused-ignore]

    layout, row = _Layout(), 0
    with page._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            hidden = element.get("hidden") in ("1", "true")
            if tag == "row":
                row = int(float(element.get("r", row + 1)))
                if hidden or float(element.get("ht", 1)) == 0:
                    layout.hidden_rows.add(row)
            elif tag == "col" and (hidden or float(element.get("width", 1)) == 0):
                first, last = max(int(element.get("min")), 1), min(int(element.get("max")), MOST_COLUMNS)
                layout.hidden_columns.update(range(first - 1, last))
            elif tag == "mergeCell":
                layout.merged.append(range_boundaries(element.get("ref")))
            element.clear()
    return layout


def _on_screen(rows: dict[int, list[object]], layout: _Layout) -> Iterator[tuple[int, list[object]]]:
    """The visible rows and columns. A merged cell's value is in its first visible column, on each of its rows."""
    numbers = [number for number in rows if number not in layout.hidden_rows]
    columns = [column for column in range(MOST_COLUMNS) if column not in layout.hidden_columns]
    cells_left = MOST_ROWS * MOST_COLUMNS
    for left, top, right, bottom in layout.merged:
        across = columns[bisect_left(columns, left - 1) : bisect_left(columns, right)]
        if not across:
            continue
        value = rows[top][left - 1] if top in rows else None
        down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        cells_left -= len(across) * len(down)
        if cells_left < 0:
            raise PikeError("it is damaged (its merged cells overlap)")
        for number in down:
            for column in across:
                rows[number][column] = None
            rows[number][across[0]] = value if number == down[0] else FromAbove(value)
    for number in numbers:
        yield number, [rows[number][column] for column in columns]
