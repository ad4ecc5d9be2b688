"""Drawing every unit's Hits, ammunition and effects, in whatever room there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from math import ceil

from textual.content import Content
from textual.style import Style

from pike_tui.engine.views import Overview, SideRows, UnitRow
from pike_tui.ui.text import fit, spread
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.answering import unit_number
from pike_tui.ui.widgets.clickable import clickable, flow

_TWO_COLUMNS = 68


@dataclass(frozen=True)
class _Widths:
    all: int
    key: int
    name: int
    kind: int
    bar: int
    hits: int


def draw_roster(overview: Overview, cursor: str, width: int, room: int) -> list[Content]:
    """Effects are spelled out, on a second line if need be, for as long as that fits in `room` rows."""
    rows = _draw(overview, cursor, width, terse=False)
    return rows if len(rows) <= room else _draw(overview, cursor, width, terse=True)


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


def _draw(overview: Overview, cursor: str, width: int, *, terse: bool) -> list[Content]:
    across = 2 if width >= _TWO_COLUMNS else 1
    wide = width // across - 1
    columns: list[list[Content]] = [[] for _ in range(across)]
    for side in overview.sides:
        widths = _widths(side, wide)
        block = [row for unit in side.units for row in _unit(unit, side.id, unit.id == cursor, widths, terse)]
        min(columns, key=len).extend([_header(side, side.id == overview.go, wide), *block])
    rows = [Content().join(fit(cell or Content(), wide + 1) for cell in cells) for cells in zip_longest(*columns)]
    return rows + _scenery(overview.terrain, cursor, width)


def _widths(side: SideRows, width: int) -> _Widths:
    def longest(texts: list[str]) -> int:
        return max((Content(text).cell_length for text in texts), default=0)

    kind, hits = longest([unit.kind for unit in side.units]), longest([str(unit.max_hits) for unit in side.units])
    kind, bar = min(kind, 9), max(4, min(12, (width - 27) // 3))
    key = longest([unit_number(unit.id, unit.key) for unit in side.units])
    # The cursor, the mark and four gaps take 6 cells. A name may use a little of what is left over.
    spare = width - 6 - key - kind - bar - hits - longest([unit.supplies for unit in side.units])
    name = min(longest([unit.name for unit in side.units]), max(8, width // 4, min(spare, 11)))
    return _Widths(width, key, name, kind, bar, hits)


def _header(side: SideRows, has_go: bool, width: int) -> Content:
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


def _below(unit: UnitRow, widths: _Widths, *, short: bool) -> list[Content]:
    rows = flow(_tags(unit, short=short), widths.all - 4, gap=2)
    return [Content.styled("   └", "$quiet") + row for row in rows]


def _unit(unit: UnitRow, side: str, chosen: bool, widths: _Widths, terse: bool) -> list[Content]:
    name = Content.styled(unit.name, "strike $quiet" if unit.out else f"bold {side_colour(side)}")
    head = Content.assemble(
        (">" if chosen else " ", "bold $accent"),
        (unit_number(unit.id, unit.key).rjust(widths.key), "$quiet" if unit.out else "bold $accent"),
        ("•" if unit.waiting else " ", "$foreground"),
        fit(name, widths.name),
        " ",
    )
    kind = fit(Content.styled(unit.kind, "$quiet"), widths.kind) + " "
    hits = Content.styled(f"{unit.hits:>{widths.hits}} ", "$quiet" if unit.out else "bold")
    supplies = Content(f"{unit.supplies} " if unit.supplies and not unit.out else "")
    full = head + kind + _bar(unit, widths.bar) + " " + hits + supplies
    spelled, short = (Content(" ").join(_tags(unit, short=short)) for short in (False, True))
    if (full + spelled).rstrip().cell_length <= widths.all:
        rows = [full + spelled]
    elif not terse and full.rstrip().cell_length <= widths.all:
        rows = [full, *_below(unit, widths, short=False)]
    else:
        # The style and then the bar give way to the effects.
        plain = head + hits + supplies
        ways = [full + short, plain + spelled, plain + short]
        fitting = [way for way in ways if way.rstrip().cell_length <= widths.all]
        rows = fitting[:1] or [plain, *_below(unit, widths, short=True)]
    rows = [fit(row.rstrip(), widths.all) for row in rows]
    return [clickable(row.stylize_before("on $panel") if chosen else row, f"unit:{unit.id}") for row in rows]


def _scenery(units: Sequence[UnitRow], cursor: str, width: int) -> list[Content]:
    """Like pieces whose ids carry their numbers are named once: Gangway G1 20, G2 20."""
    items = []
    for name, like in groupby(units, lambda unit: unit.name.removesuffix(f" {unit.id[1:]}")):
        first, *rest = like
        if rest:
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
