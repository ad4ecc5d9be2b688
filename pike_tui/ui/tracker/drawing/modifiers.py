"""Drawing a roll's sum before the dice are thrown."""

from textual.content import Content

from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import wrap


def draw_modifiers(roll: QuestionView, view: MatchView, width: int) -> list[Content]:
    """Empty if nothing is added to the dice."""
    return [] if roll.sum == str(roll.dice) else wrap(named(f"   {roll.sum}", view), width)
