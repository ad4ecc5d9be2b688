"""Rows of figures as CSV or JSON, for spreadsheets and programs."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Value = str | int | bool | list[str] | None

# A name such as '=x gets a second apostrophe, so that taking one off always gives the name back.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Data:
    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]


def data_of(columns: Mapping[str, Callable[[T], Value]], sources: Iterable[T]) -> Data:
    """A row for each source. `columns` has each public key, and how to get its value from a source."""
    return Data(tuple(columns), [tuple(value(source) for value in columns.values()) for source in sources])


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _cell(value: Value) -> Value:
    if isinstance(value, list):
        value = "; ".join(value)
    return guarded(value) if isinstance(value, str) else value


def as_csv(data: Data) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(data.columns)
    writer.writerows(map(_cell, row) for row in data.rows)
    return out.getvalue()


def as_records(data: Data) -> list[dict[str, Value]]:
    return [dict(zip(data.columns, row, strict=True)) for row in data.rows]


def as_json(data: Data) -> str:
    return json.dumps(as_records(data), ensure_ascii=False) + "\n"


def file_bytes(text: str, form: str) -> bytes:
    """Without a byte-order mark, Excel garbles names in a CSV file."""
    return text.encode("utf-8-sig" if form == "csv" else "utf-8", errors="replace")
