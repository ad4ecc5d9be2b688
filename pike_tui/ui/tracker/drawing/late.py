"""Drawing the offer to put a late action in where it belonged."""

from textual.content import Content

from pike_tui.services.play.view import MatchView
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import button, wrap


def draw_late(view: MatchView, width: int) -> list[Content]:
    offer = named(f"Put it in where it belonged, before “{view.belongs_before}”", view, "$warning")
    return wrap("  " + button("i", offer), width, hang=2)
