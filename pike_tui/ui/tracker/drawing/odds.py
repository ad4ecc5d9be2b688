"""Drawing the odds: a table beside a list of options, or a line above a roll."""

from textual.content import Content

from pike_tui.engine.odds.forecast import Odds
from pike_tui.engine.steps import Option
from pike_tui.engine.views import Legend
from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.shown_odds import (
    HEADINGS,
    assumed,
    options_to_weigh,
    partly_settled,
    switches,
    worth_showing,
)
from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.text import fit
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import flow, wrap

_IN_FULL = {
    "hit": "hit",
    "critical": "critical",
    "out": "knock-out",
    "mean": "average damage",
    "falls": "target falls",
    "moved": "target is moved",
    "takes": "damage to attacker",
}
_EVERY_ATTACK_HAS = ("hit", "critical", "out", "mean")


def explain_columns(legend: Legend) -> list[tuple[str, str]]:
    return [(HEADINGS[name], meaning) for name, meaning in legend.odds.items()]


class OddsTable:
    """Each option's odds, in columns. Its `width` is 0 if the choice has none."""

    def __init__(self, answering: Answering, choice: QuestionView) -> None:
        weighed = options_to_weigh(answering.under_way, choice)
        forecasts = {value: answering.forecast(choice.key, value) for value in weighed}
        self._late = any(forecast.late for forecast in forecasts.values())
        self._pending = {value for value, forecast in forecasts.items() if forecast.pending}
        found = {value: forecast.odds for value, forecast in forecasts.items() if forecast.odds}
        if not worth_showing(choice, forecasts.values()):
            found = {}
        self._figures = {value: odds.figures() for value, odds in found.items()}
        names = [name for row in sorted(self._figures.values(), key=len)[::-1] for name in row]
        # Odds that were not ready at first get a fixed set of columns, so that nothing moves when they come.
        self._widths = {name: 1 + max(4, len(HEADINGS[name])) for name in (_EVERY_ATTACK_HAS if self._late else names)}
        self.width = sum(self._widths.values())
        self.titles = Content.styled(self._line(HEADINGS), "$quiet")
        self._assuming = _assuming(*found.values())

    def after_prompt(self, prompt: Content, view: MatchView, width: int) -> list[Content]:
        """The prompt, and what the odds take for granted."""
        assuming = named(self._assuming, view, "$quiet")
        if self._late:
            return [*wrap(prompt, width), fit("   " + assuming, width)]
        return wrap(prompt + "  " + assuming if assuming else prompt, width)

    def row(self, option: Option) -> Content:
        if option.value in self._pending:
            return Content.styled(self._line(dict.fromkeys(self._widths, "…")), "$quiet")
        figures = self._figures.get(option.value)
        return Content(self._line(figures) if figures else "")

    def _line(self, cells: dict[str, str]) -> str:
        return "".join(cells.get(name, "-").rjust(width) for name, width in self._widths.items())


def _assuming(*odds: Odds) -> str:
    return f"odds assume {taken}" if (taken := assumed(odds)) else ""


def before_roll(answering: Answering, view: MatchView, width: int) -> list[Content]:
    """The odds as the roll stands, and with each yes-or-no choice that can still be changed, such as a boost."""
    now, under_way = answering.forecast(), answering.under_way
    switched = [(answering.forecast(key, answer), named(label, view)) for key, answer, label in switches(under_way)]

    def line(forecast: Forecast) -> Content:
        if forecast.pending:
            return Content.styled("working out the odds…", "$quiet")
        figures = forecast.odds.figures(in_doubt=partly_settled(under_way)) if forecast.odds else {}
        return Content.styled("  ".join(f"{_IN_FULL[name]} {figure}" for name, figure in figures.items()), "$quiet")

    assuming = named(_assuming(now.odds) if now.odds else "", view, "$quiet")
    if now.late or any(other.late for other, _ in switched):
        # Each line of odds has its row from the start, so that the prompt does not move when they are ready.
        others = [line(other) + "   " + label if line(other) else Content() for other, label in switched]
        return [fit("  " + row, width) for row in (line(now), *others, assuming)]
    if not now.odds:
        return []
    rows = flow([line(now)], width, indent=2) if line(now) else []
    for other, label in switched:
        if other.odds != now.odds and line(other):
            rows += flow([line(other), label], width, gap=3, indent=2)
    if rows and assuming:
        rows += wrap("  " + assuming, width)
    return rows
