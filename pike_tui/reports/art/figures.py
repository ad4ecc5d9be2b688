"""Figures in a row of boxes, for sheets and cards that are drawn to size."""

from collections.abc import Sequence

from pike_tui.reports.art.shapes import Drawing, Label, Stroke, rectangle

_GAP = 0.8


def draw_figures(figures: Sequence[tuple[str, str]], width: float, height: float) -> Drawing:
    """Each has its name above its value."""
    drawing, each = Drawing(width, height), (width + _GAP) / len(figures) - _GAP
    for at, (name, value) in enumerate(figures):
        x, room = at * (each + _GAP), each - 1
        drawing.lines.append(Stroke(rectangle(x, 0, each, height), 0.25))
        drawing.labels.append(Label(x + each / 2, height * 0.22, name.upper(), 2, room=room))
        drawing.labels.append(Label(x + each / 2, height * 0.65, value, height * 0.52, bold=True, room=room))
    return drawing
