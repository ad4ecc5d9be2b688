"""Drawing every unit's Hits, ammunition and effects, in whatever room there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, zip_longest
from math import ceil

from textual.content import Content
from textual.style import Style

from pike_tui.engine.events import mention
from pike_tui.engine.views import Overview, SideRows, UnitRow
from pike_tui.services.play.view import MatchView
from pike_tui.ui.text import fit, shortened, spread
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.answering import unit_number
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import clickable, flow, rule

ROSTER_LEGEND = (
    ("▶", "the side whose go it is"),
    (">", "the chosen unit"),
    ("•", "has yet to act"),
    ("━─", "how much it can still take"),
    ("+2", "more effects, which its damage sheet lists"),
)
_TWO_COLUMNS = 68


@dataclass(frozen=True)
class _Widths:
    all: int
    key: int
    name: int
    kind: int
    bar: int
    hits: int
    supplies: int


@lru_cache(maxsize=4)
def draw_roster(overview: Overview, cursor: str, width: int) -> Sequence[Content]:
    """A unit has one row whatever befalls it, and its Hits and ammunition keep their columns."""
    across = 2 if width >= _TWO_COLUMNS else 1
    wide = width // across - 1
    columns: list[list[Content]] = [[] for _ in range(across)]
    for side in overview.sides:
        min(columns, key=len).extend([draw_header(side, side.id == overview.go, wide), *draw_units(side, cursor, wide)])
    rows = [Content().join(fit(cell or Content(), wide + 1) for cell in cells) for cells in zip_longest(*columns)]
    return rows + draw_scenery(overview.terrain, cursor, width)


def draw_units(side: SideRows, cursor: str, width: int) -> list[Content]:
    widths = _widths(side, width)
    return [_unit(unit, side.id, unit.id == cursor, widths) for unit in side.units]


def draw_ranges(view: MatchView, cursor: str, width: int) -> Content:
    """The line under the roster: how far the chosen unit moves and shoots, and its effects in full if they fit."""
    unit = next(row for row in view.overview.rows if row.id == cursor)
    who, move = named(mention(cursor), view, "bold"), Content(unit.move)
    ranges, effects = Content(", ".join(unit.ranges)), Content(", ").join(_tags(unit, short=False))
    labelled = Content.styled("short/long: ", "$quiet") + ranges if ranges else ranges
    for parts in ((who, move, labelled, effects), (who, move, ranges, effects), (who, move, ranges), (move, ranges)):
        line = Content("  ").join(part for part in parts if part)
        if line.cell_length + 3 <= width:
            break
    return rule(line, width)


def cropped(rows: list[Content], cursor: str, room: int) -> list[Content]:
    """As much of a roster as there is room for, with the chosen unit in it."""

    def chosen(row: Content) -> bool:
        return any(
            isinstance(span.style, Style) and span.style.meta == {"press": f"unit:{cursor}"} for span in row.spans
        )

    if len(rows) <= room or room <= 0:
        return rows[: max(0, room)]
    at = next((at for at, row in enumerate(rows) if chosen(row)), 0)
    return rows[max(0, at + 1 - room) :][:room]


def _widths(side: SideRows, width: int) -> _Widths:
    def longest(texts: list[str]) -> int:
        return max((Content(text).cell_length for text in texts), default=0)

    kind, hits = longest([unit.kind for unit in side.units]), longest([str(unit.max_hits) for unit in side.units])
    kind, bar = min(kind, 9), max(4, min(12, (width - 27) // 3))
    key = longest([unit_number(unit.id, unit.key) for unit in side.units])
    name = min(longest([unit.name for unit in side.units]), max(8, width // 4))
    return _Widths(width, key, name, kind, bar, hits, longest([unit.supplies for unit in side.units]))


def draw_header(side: SideRows, has_go: bool, width: int) -> Content:
    colour = side_colour(side.id)
    name = Content.styled(f"{'▶' if has_go else ' '}{side.id} {side.marker} {side.name}", "bold")
    line = spread(name, Content(f"{side.note} "), width)
    return line.stylize_before(f"$background on {colour}" if has_go else f"{colour} on $surface")


def health(hits: int, most: int) -> str:
    return "$success" if hits * 2 > most else "$warning" if hits * 4 > most else "$error"


def _bar(unit: UnitRow, width: int) -> Content:
    # Only an unhurt unit has a full bar, and only a wreck an empty one.
    full = min(ceil(width * unit.hits / unit.max_hits), width - 1 if unit.hits < unit.max_hits else width)
    colour = "$quiet" if unit.out else health(unit.hits, unit.max_hits)
    return Content.assemble(("━" * full, f"bold {colour}"), ("─" * (width - full), "$faint"))


def _tags(unit: UnitRow, *, short: bool) -> list[Content]:
    return [Content.styled(tag.short if short else tag.label, "$error" if tag.bad else "$success") for tag in unit.tags]


def unit_label(unit: UnitRow, side: str, chosen: bool, key_width: int = 1, name_width: int = 0) -> Content:
    style = "strike $quiet" if unit.out else f"bold {side_colour(side)}"
    return Content.assemble(
        (">" if chosen else " ", "bold $accent"),
        (unit_number(unit.id, unit.key).rjust(key_width), "$quiet" if unit.out else "bold $accent"),
        ("•" if unit.waiting else " ", "$foreground"),
        (shortened(unit.name, name_width) if name_width else unit.name, style),
    )


@lru_cache(maxsize=128)
def _unit(unit: UnitRow, side: str, chosen: bool, widths: _Widths) -> Content:
    row = Content.assemble(
        fit(unit_label(unit, side, chosen, widths.key, widths.name), 2 + widths.key + widths.name),
        " ",
        _bar(unit, widths.bar),
        (f" {unit.hits:>{widths.hits}} ", "$quiet" if unit.out else "bold"),
        fit(Content("" if unit.out else unit.supplies), widths.supplies),
        " ",
    )
    row = fit(row + _effects(unit, widths.kind, widths.all - row.cell_length), widths.all)
    return clickable(row.stylize_before("on $panel") if chosen else row, f"unit:{unit.id}")


def _effects(unit: UnitRow, kind_width: int, width: int) -> Content:
    """A unit's style and effects. To fit, drop the style, then shorten the effects, then only count the last."""
    kind = fit(Content.styled(unit.kind, "$quiet"), kind_width)
    if not unit.tags:
        return kind.rstrip()
    spelled, short = _tags(unit, short=False), _tags(unit, short=True)
    counted = ([*short[:kept], Content(f"+{len(short) - kept}")] for kept in reversed(range(len(short))))
    ways = (Content(" ").join(way) for way in ([kind, *spelled], spelled, short, *counted))
    return next((way for way in ways if way.cell_length <= width), Content())


def draw_scenery(units: Sequence[UnitRow], cursor: str, width: int) -> list[Content]:
    """Numbered pieces of one kind are named once: Gangway G1 20, G2 20."""
    items = []
    for name, like in groupby(units, lambda unit: unit.name.removesuffix(f" {unit.id[1:]}")):
        first, *rest = like
        if rest or name != first.name:
            items += [Content.styled(f" {name}", "$quiet") + _terrain(first, "", cursor)]
            items += [_terrain(unit, "", cursor) for unit in rest]
        else:
            items.append(_terrain(first, f"{first.name} ", cursor))
    return flow(items, width, 2, 0)


def _terrain(unit: UnitRow, name: str, cursor: str) -> Content:
    chosen = unit.id == cursor
    state = Content.styled(unit.fate, "$warning") if unit.out else Content.styled(str(unit.hits), "bold")
    row = Content.assemble((">" if chosen else " ", "bold $accent"), f"{unit.id} ", (name, "$quiet"), state)
    return clickable(row.stylize_before("on $panel") if chosen else row, f"unit:{unit.id}")
