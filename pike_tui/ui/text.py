"""Styled text. It is built as `Content`, never from markup, so users' text stays text."""

from textual.content import Content


def fit(text: Content, width: int) -> Content:
    """Exactly `width` cells."""
    return text.truncate(width, ellipsis=True, pad=True) if width > 0 else Content()


def spread(left: Content, right: Content, width: int) -> Content:
    """`left` and `right` at the two ends of a line. The left gives way."""
    return fit(fit(left, width - right.cell_length - 1) + " " + right, width)


def key_hint(key: str, label: str | Content) -> Content:
    return Content.assemble((key, "bold $accent"), " ", label)


def lines(rows: list[Content]) -> Content:
    return Content("\n").join(rows)
