"""Drawing the sheets that a large terminal has room for: the attacker's and the target's."""

from collections.abc import Callable

from textual.content import Content

from pike_tui.services.play.view import MatchView, SheetView
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.text import beside, filled
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.sheet_drawing import draw_history, draw_picture, draw_sheet
from pike_tui.ui.widgets.clickable import rule

_SHEET, _LEAST_HISTORY = 48, 26


class UnitSheets:
    """Most keys change neither sheet, so the last drawings are kept."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._kept: dict[str, tuple[object, list[Content]]] = {}

    def side_by_side(self, width: int, room: int) -> list[Content]:
        """The chosen unit on the left, and on the right the unit that it is up against."""
        controls, half = self._controls, width // 2
        target = target_of(controls)
        role, other = ("Target", target) if target else _opponent(controls)
        left = self._sheet("left", controls.cursor, half, room - 2)
        right = self._sheet("right", other, width - half - 1, room - 2) if other else []
        sheets = self._keep(
            "both", [(row.plain, row.spans) for row in (*left, *right)], lambda: beside(left, half, right)
        )
        headings = _heading("Attacker" if target else "Chosen", half) + Content.styled("┬", "$faint")
        return [headings + _heading(role, width - half - 1), *sheets, rule(Content.styled("Log", "$quiet"), width)]

    def alone(self, width: int, room: int) -> list[Content]:
        """For when there is room for only one sheet: the target's, or else the chosen unit's."""
        return self._sheet("left", target_of(self._controls) or self._controls.cursor, width, room)

    def _sheet(self, place: str, unit: str, width: int, room: int) -> list[Content]:
        view, page = self._controls.view, self._controls.session.sheet(unit)
        picture = view.overview.picture if place == "left" else ()
        shown = (page, view.names, picture, width, room)
        return self._keep(place, shown, lambda: _draw(view, unit, page, picture, width, room))

    def _keep(self, place: str, shown: object, draw: Callable[[], list[Content]]) -> list[Content]:
        if place not in self._kept or self._kept[place][0] != shown:
            self._kept[place] = shown, draw()
        return self._kept[place][1]


def target_of(controls: Controls) -> str:
    """The unit that the action under way is aimed at, or that is highlighted in its list."""
    if not (answering := controls.answering):
        return ""
    pointed = answering.highlighted.value if answering.highlighted else ""
    units = (pointed, answering.action.words.get("target", ""))
    return next((unit for unit in units if unit in controls.view.side_of and unit != controls.cursor), "")


def _opponent(controls: Controls) -> tuple[str, str]:
    """The heading and the unit for the right, between actions. The last target stays, to show what became of it."""
    view = controls.view
    for past in reversed(view.log):
        if past.target in view.side_of and past.target != controls.cursor:
            return "Last target", past.target
    enemies = (unit for side in view.overview.sides if side.id != view.side_of[controls.cursor] for unit in side.units)
    return "Opponent", next((unit.id for unit in enemies if not unit.out), "")


def _heading(role: str, width: int) -> Content:
    return rule(Content.styled(role, "bold"), width)


def _draw(
    view: MatchView, unit: str, page: SheetView, picture: tuple[str, ...], width: int, room: int
) -> list[Content]:
    """A sheet, with the arena and what hit the unit beside it if there is room, or else under it."""
    if width < _SHEET + _LEAST_HISTORY:
        sheet = draw_sheet(view, unit, page.sheet, width)
        return _ended([*sheet, *draw_picture(picture, width), *draw_history(view, page, width, room)], room)
    sheet, rest = draw_sheet(view, unit, page.sheet, _SHEET - 1), width - _SHEET - 1
    history = [*draw_picture(picture, rest), *draw_history(view, page, rest, room)]
    return beside(_ended(sheet, room), _SHEET, _ended(history, room), line="")


def _ended(rows: list[Content], room: int) -> list[Content]:
    if len(rows) > room:
        return [*rows[: room - 1], Content.styled(f" … {key_now('d')} shows the rest", "$quiet")]
    return filled(rows, room)
