"""Drawing what is beside the board: every unit's Hits, and the odds from the square under the cursor."""

from itertools import zip_longest

from rich.cells import cell_len
from textual.content import Content

from pike_tui.engine.board_views import BoardView, Prospect, Shot
from pike_tui.engine.events import mention
from pike_tui.engine.views import SideRows, UnitRow
from pike_tui.services.play.view import MatchView
from pike_tui.ui.text import filled, fit, shortened, spread
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.tracker.drawing.roster import cropped, draw_header, draw_scenery, draw_units, health
from pike_tui.ui.widgets.board import Scale, token
from pike_tui.ui.widgets.clickable import clickable, flow, rule, wrap

_FULL_ROSTER_FROM, _LEAST_ODDS = 36, 4


def draw_sidebar(
    view: MatchView, board: BoardView, scale: Scale, chosen: str, prospect: Prospect | None, width: int, room: int
) -> list[Content]:
    sides = view.overview.sides
    tokens = {unit.id: token(unit.id, unit.facing, scale) for unit in board.units}
    objects = [row for row in view.overview.terrain if row.id in tokens]
    scenery = draw_scenery(objects, chosen, width) if width >= _FULL_ROSTER_FROM else _packed(objects, chosen, width)
    in_full = len(scenery) + sum(1 + len(side.units) for side in sides) <= room - (_LEAST_ODDS if prospect else 0)
    rows = []
    for side in sides:
        rows.append(_header(side, side.id == view.overview.go, scale, width))
        if not in_full:
            rows += _packed(list(side.units), chosen, width)
        elif width >= _FULL_ROSTER_FROM:
            rows += draw_units(side, chosen, width)
        else:
            rows += [_unit(unit, side.id, tokens.get(unit.id, ""), unit.id == chosen, width) for unit in side.units]
    rows = cropped(rows + scenery, chosen, room)
    if prospect:
        spare = room - len(rows)
        # A narrow roster has no ammunition, so the odds leave a row for the chosen unit's.
        rows += _odds(prospect, width, spare - 1 if width < _FULL_ROSTER_FROM and spare > _LEAST_ODDS else spare)
    extras = [*_chosen(view, chosen, width), Content()]
    gangways = draw_scenery([row for row in view.overview.terrain if row.id not in tokens], chosen, width)
    extras = extras + gangways if len(rows) + len(extras) + len(gangways) <= room else extras[:-1]
    if len(rows) + len(extras) <= room:
        states = _states(sides, width, room - len(rows) - len(extras))
        rows = filled(rows, room - len(states) - len(extras)) + states + extras
    return filled(rows, room)


def _header(side: SideRows, has_go: bool, scale: Scale, width: int) -> Content:
    if width >= _FULL_ROSTER_FROM:
        return draw_header(side, has_go, width)
    # The header shows the side's own shape of arrow, which identifies its units where there is no colour.
    name = fit(Content.styled(f"{'▶' if has_go else ' '}{token(side.id, 'n', scale)} {side.name}", "bold"), width)
    colour = side_colour(side.id)
    return name.stylize_before(f"$background on {colour}" if has_go else f"{colour} on $surface")


def _hits(unit: UnitRow) -> Content:
    if unit.out:
        return Content.styled("--", "$quiet")
    return Content.styled(f"{unit.hits:>2}", f"bold {health(unit.hits, unit.max_hits)}")


def _pressable(row: Content, unit: UnitRow, chosen: bool) -> Content:
    return clickable(row.stylize_before("on $panel") if chosen else row, f"unit:{unit.id}")


def _unit(unit: UnitRow, side: str, on_board: str, chosen: bool, width: int) -> Content:
    """A row of the narrow roster. `on_board` is the unit's token, or empty if it is not on the board."""
    colour = "$quiet" if unit.out else f"bold {side_colour(side)}"
    left = Content.assemble(
        (">" if chosen else " ", "bold $accent"),
        (on_board or f"{token(unit.id, 'n')[0]} ", colour),
        "•" if unit.waiting else " ",
    )
    right = _worst_tag(unit, width - left.cell_length - cell_len(unit.name) - _hits(unit).cell_length - 2) + _hits(unit)
    name = shortened(unit.name, width - left.cell_length - right.cell_length - 1)
    left += Content.styled(name, f"strike {colour}" if unit.out else colour)
    return _pressable(spread(left, right, width), unit, chosen)


def _worst_tag(unit: UnitRow, room: int) -> Content:
    """What is wrong with a unit is spelled out if there is `room`, as the log may have scrolled past it."""
    if not (worst := max(unit.tags, key=lambda tag: tag.bad, default=None)):
        return Content()
    in_full = worst.bad and not unit.out and cell_len(worst.label) <= room
    return Content.styled(f"{worst.label if in_full else worst.short} ", "$error" if worst.bad else "$success")


def _packed(units: list[UnitRow], chosen: str, width: int) -> list[Content]:
    """Several units to a row, each as its id and its Hits."""
    items = []
    for unit in units:
        mark = ">" if unit.id == chosen else "•" if unit.waiting else " "
        item = Content.assemble((f"{unit.id:2}", side_colour(unit.id[0])), mark, _hits(unit))
        items.append(_pressable(item, unit, unit.id == chosen))
    return flow(items, width, gap=2, indent=0)


def _odds(prospect: Prospect, width: int, room: int) -> list[Content]:
    """Whom the unit could shoot, and who could shoot it. A # says that a wall protects the target."""
    if room < 2:
        return []
    lists = (("Can shoot", prospect.shots, "$success"), ("Shot by", prospect.threats, "$error"))
    if width >= _FULL_ROSTER_FROM and room >= 2 + sum(max(1, len(shots)) for _, shots, _ in lists):
        rows = []
        for title, shots, colour in lists:
            rows.append(rule(Content.styled(title, "bold"), width))
            rows += [_in_full(shot, colour, width) for shot in shots] or [Content.styled(" no one", "$quiet")]
        return rows
    columns = []
    for title, shots, colour in lists:
        cells = [_briefly(shot, colour) for shot in shots] or [Content.styled("no one", "$quiet")]
        if len(cells) >= room:
            cells[room - 2 :] = [cells[room - 2] + Content.styled(" …", "$quiet")]
        columns.append([Content.styled(title, "underline $quiet"), *cells])
    return [fit(left, min(12, width // 2 + 1)) + right for left, right in zip_longest(*columns, fillvalue=Content())]


def _briefly(shot: Shot, colour: str) -> Content:
    name = Content.styled(f"{shot.other:2} ", side_colour(shot.other[0]))
    return name + Content.styled(shot.chance, f"bold {colour}") + ("#" if shot.cover else "")


def _in_full(shot: Shot, colour: str, width: int) -> Content:
    name = Content.styled(f" {shot.other:2} ", side_colour(shot.other[0]))
    return fit(Content.assemble(name, (f"{shot.chance:>4} ", f"bold {colour}"), (shot.about, "$quiet")), width)


def _states(sides: tuple[SideRows, ...], width: int, room: int) -> list[Content]:
    """The states, in full, of each unit that has several, since the roster must cut those short."""
    rows = []
    for side in sides:
        for unit in side.units:
            if len(unit.tags) > 1 and not unit.out:
                tags = (Content.styled(tag.label, "$error" if tag.bad else "$quiet") for tag in unit.tags)
                name = Content.styled(f" {unit.id:2} ", side_colour(side.id))
                rows.append(fit(name + Content(", ").join(tags), width))
    if not rows or room < 2 or width < _FULL_ROSTER_FROM:
        return []
    return [rule(Content.styled("States", "bold"), width), *rows][:room]


def _chosen(view: MatchView, chosen: str, width: int) -> list[Content]:
    """Those facts about the chosen unit that the roster has no room for."""
    if not (unit := next((row for row in view.overview.rows if row.id == chosen), None)):
        return []
    head = named(mention(chosen), view, "bold") + Content.styled(f" {unit.kind}", "$quiet")
    if width < _FULL_ROSTER_FROM:
        troubles = ", ".join(tag.label for tag in unit.tags if tag.bad)
        about = Content.styled(troubles, "$error") if troubles else Content.styled(unit.kind, "$quiet")
        return [spread(about, Content(unit.supplies), width)]
    facts = (unit.move, *unit.ranges, ", ".join(tag.label for tag in unit.tags))
    return [rule(head, width), *(row for fact in facts if fact for row in wrap(Content(f" {fact}"), width))]
