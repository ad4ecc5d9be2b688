"""Draws the result form's grid."""

from textual.content import Content

from pike_tui.reports.league.match_form import FormColumn
from pike_tui.services.league.result_draft import Place, ResultDraft
from pike_tui.ui.text import fit
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.clickable import clickable
from pike_tui.ui.widgets.typing import Typing

CURSOR = "bold reverse"
_NAME = 12


def pages(columns: list[FormColumn], width: int) -> list[list[FormColumn]]:
    """Every column at once if there is room, or else with the extras on a page of their own."""
    if _spare(columns, width) >= 0:
        return [columns]
    found: list[list[FormColumn]] = [[]]
    for column in columns:
        if found[-1] and (_spare([*found[-1], column], width) < 0 or column.extra != found[-1][-1].extra):
            found.append([])
        found[-1].append(column)
    return found


def _spare(columns: list[FormColumn], width: int) -> int:
    return width - 2 - _NAME - sum(column.width + 1 for column in columns)


def draw_grid(
    draft: ResultDraft, width: int, row: int, column: int, typing: Typing | None, *, airy: bool
) -> tuple[list[Content], int]:
    """The lines, and the index of the one with the cursor. With `row` below 0, the cursor is above the grid."""
    page = next(page for page in pages(draft.columns, width) if draft.columns[column] in page)
    spare = max(0, _spare(page, width) - 1)
    gap = 1 + min(2, spare * 2 // (3 * len(page)))
    spare -= (gap - 1) * len(page)
    names = _NAME + min(14, (spare + 1) // 2)
    extra = min(20, spare - names + _NAME)
    widths = [c.width + extra if c.key == "lasting" else c.width for c in page]
    lines, at = [], 0
    for number, place in enumerate(draft.places):
        colour = side_colour("AB"[draft.result.teams.index(place.team)])
        if not place.seat:
            team = fit(Content.styled(f" {draft.league.teams[place.team].name}", f"bold {colour}"), names + 2)
            heads = [_aligned(Content.styled(c.heading, "$quiet"), c, w) for c, w in zip(page, widths, strict=True)]
            heading = fit(Content(" " * gap).join([team, *heads]), width).stylize_before("on $surface")
            lines += [Content(), heading] if airy else [heading]
        name = Content.assemble(("> " if number == row else "  ", "$accent"), (draft.name(place), colour))
        cells = [clickable(fit(name, names + 2), f"who:{number}")]
        for shown, room in zip(page, widths, strict=True):
            cell = _aligned(_value(draft, place, shown), shown, room)
            if (number, shown) == (row, draft.columns[column]):
                at = len(lines)
                plain = _aligned(Content(typing.text[-room:]), shown, room) if typing else Content(cell.plain)
                cell = plain.stylize(f"{CURSOR} $accent" if typing else CURSOR)
            cells.append(clickable(cell, f"cell:{number}:{draft.columns.index(shown)}"))
        lines.append(Content(" " * gap).join(cells))
    return lines, at


def _aligned(text: Content, column: FormColumn, width: int) -> Content:
    left = column.key in ("fate", "lasting", "gun")
    return fit(text if left else text.pad_left(max(0, width - text.cell_length)), width)


def _value(draft: ResultDraft, place: Place, column: FormColumn) -> Content:
    """What is still at its starting value is drawn quietly."""
    seat, wear, start = draft.seat(place), draft.wear(place), draft.start(place)
    if not draft.has(place, column):
        return Content()
    if column.key == "fate":
        return Content.styled(seat.fate, {"in": "$quiet", "out": "bold $warning", "killed": "bold $error"}[seat.fate])
    if wear and column.key == "left":
        hits = (str(wear.hits), "$quiet" if start and start.hits == wear.hits else "bold")
        return Content.assemble(hits, (f"/{wear.max_hits}" if wear.max_hits < 100 else "", "$quiet"))
    if wear and column.key == "gun":
        gun = wear.guns[column.gun]
        same = start is not None and start.guns[column.gun : column.gun + 1] == (gun,)
        ammo = ("x", "bold $error") if gun.lost else (str(gun.ammo), "$quiet" if same else "bold")
        return Content.assemble((f"{gun.kind[:4]:4} ", "$quiet"), ammo)
    if wear and column.key == "lasting":
        return Content.styled(",".join(wear.criticals) or "·", "$warning" if wear.criticals else "$quiet")
    figure = getattr(seat.figures, column.key)
    return Content.styled(str(figure or "·"), "bold" if figure else "$quiet")
