"""Drawing the sheets that a large terminal has room for: the attacker's and the target's."""

from textual.content import Content

from pike_tui.ui.text import beside, filled
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.sheet_drawing import draw_history, draw_picture, draw_sheet
from pike_tui.ui.widgets.clickable import rule

_SHEET, _LEAST_HISTORY = 48, 26


def draw_facing(controls: Controls, width: int, room: int) -> list[Content]:
    """The chosen unit on the left, and on the right the unit that it is up against."""
    half = width // 2
    target = _target(controls)
    own = _half(controls, controls.cursor, "Attacker" if target else "Chosen", half, room - 1)
    role, unit = ("Target", target) if target else _opponent(controls)
    other = _half(controls, unit, role, width - half - 1, room - 1) if unit else []
    return [*beside(own, half, other), rule(Content.styled("Log", "$quiet"), width)]


def draw_sidebar(controls: Controls, width: int, room: int) -> list[Content]:
    """Where there is room for one sheet, it is the target's if there is a target."""
    return _column(controls, _target(controls) or controls.cursor, width, room)


def _target(controls: Controls) -> str:
    """The unit that the action under way is aimed at, or that is highlighted in its list."""
    if not (answering := controls.answering):
        return ""
    pointed = answering.highlighted.value if answering.highlighted else ""
    units = (pointed, answering.action.words.get("target", ""))
    return next((unit for unit in units if unit in controls.view.side_of and unit != controls.cursor), "")


def _opponent(controls: Controls) -> tuple[str, str]:
    """Between actions the last target stays, so that the players see what became of it. With its heading."""
    view = controls.view
    for past in reversed(view.log):
        if past.target in view.side_of and past.target != controls.cursor:
            return "Last target", past.target
    enemies = (unit for side in view.overview.sides if side.id != view.side_of[controls.cursor] for unit in side.units)
    return "Opponent", next((unit.id for unit in enemies if not unit.out), "")


def _half(controls: Controls, unit: str, role: str, width: int, room: int) -> list[Content]:
    heading = rule(Content.styled(role, "bold"), width)
    if width < _SHEET + _LEAST_HISTORY:
        return [heading, *_column(controls, unit, width, room - 1)]
    sheet = draw_sheet(controls.view, unit, controls.session.sheet(unit).sheet, _SHEET - 1)
    left = [rule(Content.styled(role, "bold"), _SHEET), *sheet]
    right = _history(controls, unit, width - _SHEET)
    return beside(_ended(left, room), _SHEET, _ended(right, room), line="")


def _column(controls: Controls, unit: str, width: int, room: int) -> list[Content]:
    sheet = draw_sheet(controls.view, unit, controls.session.sheet(unit).sheet, width)
    return _ended([*sheet, *_history(controls, unit, width)], room)


def _history(controls: Controls, unit: str, width: int) -> list[Content]:
    """What hit the unit. The arena is drawn once, with the chosen unit."""
    view = controls.view
    history = draw_history(view, controls.session.sheet(unit), width)
    if unit != controls.cursor or not view.overview.picture:
        return history
    return [rule(Content.styled("Arena", "$quiet"), width), *draw_picture(view.overview.picture, width), *history]


def _ended(rows: list[Content], room: int) -> list[Content]:
    if len(rows) > room:
        return [*rows[: room - 1], Content.styled(" … d shows the rest", "$quiet")]
    return filled(rows, room)
