"""Drawing a roll's sum before the dice are thrown."""

from textual.content import Content

from pike_tui.engine.modifiers import Modifiers
from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import wrap


def draw_modifiers(roll: QuestionView, view: MatchView, width: int) -> list[Content]:
    """Such as "2d6 + MAT 6 against DEF 12 + cover 4". Terms worth nothing are left out."""
    text = str(Modifiers(roll.adds))
    if roll.against:
        (name, base), *others = roll.against
        text += f" against {name} {base}{Modifiers(tuple(others))}"
    return wrap(named(f"   {roll.dice}{text}", view), width) if text else []
