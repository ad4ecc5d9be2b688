"""Drawing the odds: a table beside a list of options, or a line above a roll."""

from itertools import takewhile

from textual.content import Content

from pike_tui.engine.odds.forecast import Odds
from pike_tui.engine.steps import Option
from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import flow, wrap

_SHORT = {"critical": "crit"}


class OddsTable:
    """Each option's odds, in columns. Its `width` is 0 if the choice has none."""

    def __init__(self, answering: Answering, choice: QuestionView) -> None:
        found = _by_option(answering, choice)
        self._figures = {value: odds.figures() for value, odds in found.items()}
        names = list(dict.fromkeys(name for row in sorted(self._figures.values(), key=len)[::-1] for name in row))
        self._widths = {name: 1 + max(4, len(_SHORT.get(name, name))) for name in names}
        self.width = sum(self._widths.values())
        self.titles = Content.styled(self._line({name: _SHORT.get(name, name) for name in names}), "$quiet")
        self.assuming = f"  {text}" if (text := _assuming(*found.values())) else ""

    def row(self, option: Option) -> Content:
        figures = self._figures.get(option.value)
        return Content(self._line(figures) if figures else "")

    def _line(self, cells: dict[str, str]) -> str:
        return "".join(cells.get(name, "-").rjust(width) for name, width in self._widths.items())


def _by_option(answering: Answering, choice: QuestionView) -> dict[str, Odds]:
    if choice.many or answering.action.rolls:
        return {}
    listed = (option.value for option in choice.open if not option.hidden)
    found = {value: odds for value in listed if (odds := answering.forecast(choice.key, value))}
    # A target or a weapon always has its odds. A question about the table has them if its answer changes them.
    incidental = choice.default is not None and not choice.guess
    return {} if incidental and all(odds == next(iter(found.values())) for odds in found.values()) else found


def _assuming(*odds: Odds) -> str:
    taken = dict.fromkeys(text for own in odds for text in own.assuming)
    return f"odds assume {', '.join(taken)}" if taken else ""


def before_roll(answering: Answering, view: MatchView, width: int) -> list[Content]:
    """As the roll stands, and with each switch that can still be thrown, such as a boost."""
    if not (odds := answering.forecast()):
        return []
    in_doubt = bool(answering.action.rolls)

    def line(odds: Odds) -> Content:
        return Content.styled("  ".join(map(" ".join, odds.figures(in_doubt=in_doubt).items())), "$quiet")

    rows = flow([line(odds)], width, indent=2) if line(odds) else []
    for asked in takewhile(lambda asked: asked.question.kind != "roll", reversed(answering.under_way.answers)):
        choice = asked.question
        if not (choice.hotkey and choice.compare and (other := asked.opposite)):
            continue
        if (changed := answering.forecast(choice.key, other)) and changed != odds and line(changed):
            label = named(f"{'with' if other == 'yes' else 'without'} {choice.prompt.lower()}", view)
            rows += flow([line(changed), label], width, gap=3, indent=2)
    if rows and (assuming := _assuming(odds)):
        rows += wrap(named(f"  {assuming}", view, "$quiet"), width)
    return rows
