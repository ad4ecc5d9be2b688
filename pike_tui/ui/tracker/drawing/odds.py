"""Drawing the odds: a table beside a list of options, or a line above a roll."""

from collections.abc import Iterator
from itertools import takewhile

from textual.content import Content

from pike_tui.engine.odds.forecast import Odds
from pike_tui.engine.steps import Option
from pike_tui.engine.views import Legend
from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.view import MatchView, QuestionView
from pike_tui.ui.text import fit
from pike_tui.ui.tracker.answering import Answering
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import flow, wrap

_HEADINGS = {
    "hit": "hit",
    "critical": "crit",
    "out": "KO",
    "mean": "avg dmg",
    "falls": "falls",
    "moved": "moved",
    "takes": "to attacker",
}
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
    return [(_HEADINGS[name], meaning) for name, meaning in legend.odds.items()]


class OddsTable:
    """Each option's odds, in columns. Its `width` is 0 if the choice has none."""

    def __init__(self, answering: Answering, choice: QuestionView) -> None:
        forecasts = _by_option(answering, choice)
        self._late = any(forecast.late for forecast in forecasts.values())
        self._pending = {value for value, forecast in forecasts.items() if forecast.pending}
        found = {value: forecast.odds for value, forecast in forecasts.items() if forecast.odds}
        # A target or a weapon always has its odds. A question about the table has them if its answer changes them.
        incidental = choice.default is not None and not choice.guess
        if incidental and not self._late and all(odds == next(iter(found.values())) for odds in found.values()):
            found = {}
        self._figures = {value: odds.figures() for value, odds in found.items()}
        names = [name for row in sorted(self._figures.values(), key=len)[::-1] for name in row]
        # Odds that were not ready at first get a fixed set of columns, so that nothing moves when they come.
        self._widths = {name: 1 + max(4, len(_HEADINGS[name])) for name in (_EVERY_ATTACK_HAS if self._late else names)}
        self.width = sum(self._widths.values())
        self.titles = Content.styled(self._line(_HEADINGS), "$quiet")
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


def _by_option(answering: Answering, choice: QuestionView) -> dict[str, Forecast]:
    if choice.many or answering.action.rolls:
        return {}
    return {option.value: answering.forecast(choice.key, option.value) for option in choice.open if not option.hidden}


def _assuming(*odds: Odds) -> str:
    taken = dict.fromkeys(text for own in odds for text in own.assuming)
    return f"odds assume {', '.join(taken)}" if taken else ""


def before_roll(answering: Answering, view: MatchView, width: int) -> list[Content]:
    """The odds as the roll stands, and with each yes-or-no choice that can still be changed, such as a boost."""
    now = answering.forecast()
    switches = list(_switches(answering, view))
    worked_out = any(asked.question.shortcuts and asked.given for asked in answering.under_way.answers)
    partly_settled = worked_out or bool(answering.action.rolls)

    def line(forecast: Forecast) -> Content:
        if forecast.pending:
            return Content.styled("working out the odds…", "$quiet")
        figures = forecast.odds.figures(in_doubt=partly_settled) if forecast.odds else {}
        return Content.styled("  ".join(f"{_IN_FULL[name]} {figure}" for name, figure in figures.items()), "$quiet")

    assuming = named(_assuming(now.odds) if now.odds else "", view, "$quiet")
    if now.late or any(other.late for other, _ in switches):
        # Each line of odds has its row from the start, so that the prompt does not move when they are ready.
        others = [line(other) + "   " + label if line(other) else Content() for other, label in switches]
        return [fit("  " + row, width) for row in (line(now), *others, assuming)]
    if not now.odds:
        return []
    rows = flow([line(now)], width, indent=2) if line(now) else []
    for other, label in switches:
        if other.odds != now.odds and line(other):
            rows += flow([line(other), label], width, gap=3, indent=2)
    if rows and assuming:
        rows += wrap("  " + assuming, width)
    return rows


def _switches(answering: Answering, view: MatchView) -> Iterator[tuple[Forecast, Content]]:
    for asked in takewhile(lambda asked: asked.question.kind != "roll", reversed(answering.under_way.answers)):
        choice = asked.question
        if choice.hotkey and choice.compare and (other := asked.opposite):
            label = named(f"{'with' if other == 'yes' else 'without'} {choice.prompt.lower()}", view)
            yield answering.forecast(choice.key, other), label
