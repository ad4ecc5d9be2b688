"""A link as a QR code, two modules to a cell."""

from functools import lru_cache
from itertools import groupby

import segno
from textual.content import Content

_DARK, _LIGHT = "#000000", "#ffffff"
"""Not the theme's colours, because many cameras read only dark on light."""


@lru_cache(maxsize=32)
def draw_code(link: str, margin: int) -> tuple[Content, ...]:
    """`margin` is the light border, in modules."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=margin)]
    # A code is an odd number of modules tall, so the border gains a row.
    rows.append([0] * len(rows))
    return tuple(map(_line, rows[::2], rows[1::2]))


def _line(upper: list[int], lower: list[int]) -> Content:
    """Use the background colour where possible, since a block character leaves gaps if lines are widely spaced."""
    runs = []
    for (above, below), run in groupby(zip(upper, lower, strict=True)):
        ink, paper = (_DARK if dark else _LIGHT for dark in (below, above))
        runs.append(((" " if above == below else "▄") * len(list(run)), f"{ink} on {paper}"))
    return Content.assemble(*runs)
