"""A screen as text that reads well in a diff, and its comparison with the file that holds it."""

import os
import textwrap
from collections import defaultdict
from difflib import unified_diff
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

REDRAW = os.environ.get("PIKE_REDRAW") == "1"
HOW_TO_REDRAW = "If the change is meant, run: PIKE_REDRAW=1 pytest tests/snapshots"
_SEEN_ON_A_SPACE = {"underline", "strike", "reverse"}


class Cell(NamedTuple):
    """`ink` is a colour and any of bold, italic and so on. The second cell of a wide character has no text."""

    text: str
    ink: str
    background: str


def cells(text, ink, background):
    row = []
    for character in text:
        row += [Cell(character, ink, background)] + [Cell("", ink, background)] * (cell_len(character) - 1)
    return row


def snapshot(rows):
    """The text, then where each background and each ink is, as rows:columns counted from 1.

    What a player cannot see is left out, such as the ink of a space, or how the text was divided among widgets.
    """
    text = ["".join(cell.text for cell in row).rstrip() for row in rows]
    backgrounds = _places([(column, f"on {cell.background}") for column, cell in enumerate(row, 1)] for row in rows)
    inks = _places([(column, cell.ink) for column, cell in enumerate(row, 1) if _shows_ink(cell)] for row in rows)
    return "\n".join([*text, "", f"--- {len(rows[0])}x{len(rows)}, styles by rows:columns", *backgrounds, *inks, ""])


def _shows_ink(cell):
    return cell.text != " " or not _SEEN_ON_A_SPACE.isdisjoint(cell.ink.split())


def _places(rows):
    """One entry for each style, from rows of (column, style). Neighbouring rows that are alike share a place."""
    spans = defaultdict(lambda: defaultdict(list))
    for number, row in enumerate(rows, 1):
        for style, run in groupby(row, key=lambda cell: cell[1]):
            columns = [column for column, _ in run]
            spans[style][number].append(_span(columns))
    lines = []
    for style, by_row in sorted(spans.items()):
        places = []
        for columns, alike in groupby(range(1, max(by_row) + 1), key=by_row.get):
            if columns:
                places.append(f"{_span(list(alike))}:{','.join(columns)}")
        entry = f"{style}  {' '.join(places)}"
        lines += textwrap.wrap(entry, 120, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return lines


def _span(numbers):
    return f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def compare(path, drawn, read=str):
    """The diff from the file to what was `drawn`, or "" if there is none. `read` makes a snapshot of either."""
    if REDRAW:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(drawn, encoding="utf-8", newline="\n")
    kept = read(path.read_text(encoding="utf-8")) if path.exists() else ""
    return "".join(unified_diff(kept.splitlines(True), read(drawn).splitlines(True), str(path), "drawn now"))
