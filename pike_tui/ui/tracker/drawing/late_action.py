"""Drawing the offer to put a late action in where it belonged."""

from textual.content import Content

from pike_tui.services.play.view import MatchView
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import button, wrap


def draw_late_action(view: MatchView, width: int) -> list[Content]:
    last = view.log[-1].title
    # After an amendment, "it" would seem to mean what was amended.
    just_done = view.under_way or (view.to_undo and view.to_undo.label == last)
    what = "it" if just_done else f"“{last}”"
    offer = named(f"Put {what} in where it belonged, before “{view.belongs_before}”", view, "$warning")
    return wrap("  " + button("i", offer), width, hang=2)
