"""Laying out the links and their codes: all at once if there is room, or else one code beside the list."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from pike_tui.common.text import counted
from pike_tui.ui.text import filled, fit
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.phones.qr_code import draw_code
from pike_tui.ui.widgets.clickable import clickable, window, wrap

_MARGINS = (4, 2)
"""The light border that the standard asks for, in modules, and the least that cameras manage with."""
_GAP, _LEAST_LIST = 2, 20


class Link(NamedTuple):
    side: str
    """Empty for the link that only watches."""
    name: str
    url: str
    pages: int


def all_codes(links: Sequence[Link], width: int, room: int) -> list[Content]:
    """Every link's code, or nothing if they do not all fit."""
    codes = [draw_code(link.url, _MARGINS[0]) for link in links]
    for across in range(min(len(links), (width - 1) // (codes[0][0].cell_length + _GAP)), 0, -1):
        each = min((width - 1) // across, len(links[0].url) + 6 * _GAP)
        cards = [
            [_heading(link, each - _GAP), *code, *_url(link, each - _GAP)]
            for link, code in zip(links, codes, strict=True)
        ]
        rows: list[Content] = []
        for first in range(0, len(cards), across):
            band = zip(*cards[first : first + across], strict=True)
            rows += [Content(), *(" " + Content().join(fit(part, each) for part in parts) for parts in band)]
        if len(rows) - 1 <= room:
            return rows[-room:]
    return []


def one_code(links: Sequence[Link], chosen: int, width: int, room: int, advice: Sequence[Content]) -> list[Content]:
    """The chosen link's code, beside the list of links. `advice` goes under the list if there is room."""
    link = links[chosen]
    for margin in _MARGINS:
        code = draw_code(link.url, margin)
        left = code[0].cell_length + 1
        if left <= width and len(code) < room:
            break
    else:
        too_small = wrap(Content.styled(" Enlarge the window for a QR code, or type a link.", "$warning"), width, 1)
        return [*_listed(links, chosen, width, room - len(too_small)), *too_small]
    under = [" " + row for row in _url(link, width - 1)]
    tall = max(len(code) + 1, room - len(under))
    rows = filled([" " + _heading(link, left - 1), *(" " + row for row in code)], tall)
    if (right := width - left - 1) >= _LEAST_LIST:
        listed = _listed(links, chosen, right, tall)
        told = [row for line in advice for row in (Content(), *wrap(" " + line, right, 1))]
        listed += told if len(listed) + len(told) <= tall else []
        rows = [fit(row, left + 1) + other for row, other in zip(rows, filled(listed, tall), strict=True)]
    used = max(at for at, row in enumerate(rows) if row.plain.strip() or at <= len(code)) + 1
    return [*rows[:used], *under][:room]


def _listed(links: Sequence[Link], chosen: int, width: int, room: int) -> list[Content]:
    entries = []
    for at, link in enumerate(links):
        mark = Content.assemble((">" if at == chosen else " ", "$accent"), (f"{at + 1} ", "bold $accent"))
        heading = clickable(mark + _heading(link, width - 4), str(at + 1))
        entries.append([heading, *("   " + row for row in _url(link, width - 3))])
    if sum(len(entry) + 1 for entry in entries) <= room:
        entries = [[Content(), *entry] for entry in entries]
    shown = window(len(entries), chosen, room // len(entries[0]))
    return [row for at in shown for row in entries[at]]


def _heading(link: Link, width: int) -> Content:
    name = Content.styled(f"{link.side} {link.name}".strip(), f"bold {side_colour(link.side) if link.side else ''}")
    if not link.pages:
        state = Content.styled("○ not connected", "$quiet")
    else:
        state = Content.styled(f"● {counted(link.pages, 'page') if link.pages > 1 else 'connected'}", "$success")
    if width < 30:
        state = state[:1]
    return name.truncate(max(1, width - state.cell_length - 2), ellipsis=True) + "  " + state


def _url(link: Link, width: int) -> list[Content]:
    """A link that is too long is broken before its secret. Each piece is a hyperlink to the whole."""
    cut = link.url.rindex("/") + 1
    parts = [link.url] if len(link.url) <= width else [link.url[:cut], link.url[cut:]]
    pieces = [piece for part in parts for piece in textwrap.wrap(part, max(1, width))]
    return [Content(piece).stylize(Style(link=link.url)) for piece in pieces]
