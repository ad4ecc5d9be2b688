"""Styled text. It is built as `Content`, never from markup, so users' text stays text."""

from itertools import zip_longest

from rich.cells import cell_len
from textual.content import Content


def fit(text: Content, width: int) -> Content:
    """Exactly `width` cells."""
    return text.truncate(width, ellipsis=True, pad=True) if width > 0 else Content()


def shortened(name: str, width: int) -> str:
    """A name that is too long loses its middle, as in Sub…Jinx, because the last word often tells names apart."""
    words = name.split()
    if cell_len(name) <= width or len(words) < 2:
        return name
    forms = [f"{words[0]}…{' '.join(words[at:])}" for at in range(2, len(words))]
    return next((form for form in forms if cell_len(form) <= width), f"{words[0][0]}…{words[-1]}")


def spread(left: Content, right: Content, width: int) -> Content:
    """`left` and `right` at the two ends of a line. `left` is cut short if they do not fit."""
    return fit(fit(left, width - right.cell_length - 1) + " " + right, width)


def filled(rows: list[Content], room: int) -> list[Content]:
    """Exactly `room` rows."""
    return [*rows, *[Content()] * (room - len(rows))][:room]


def beside(left: list[Content], width: int, right: list[Content], line: str = "│") -> list[Content]:
    """Two columns with a line between, the first of them `width` cells wide."""
    pairs = zip_longest(left, right, fillvalue=Content())
    return [Content.assemble(fit(one, width), (line, "$faint"), other) for one, other in pairs]


def key_hint(key: str, label: str | Content) -> Content:
    return Content.assemble((key, "bold $accent"), " ", label)


def lines(rows: list[Content]) -> Content:
    return Content("\n").join(rows)
