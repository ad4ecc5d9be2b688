"""Which odds are worth showing beside a question, and what they are called."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from pike_tui.engine.odds.forecast import Odds
from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.view import ActionView, QuestionView

HEADINGS = {
    "hit": "hit",
    "critical": "crit",
    "out": "KO",
    "mean": "avg dmg",
    "falls": "falls",
    "moved": "moved",
    "takes": "to attacker",
}


class Switch(NamedTuple):
    """The other answer to a yes-or-no question. `label` is such as "with boost attack"."""

    key: str
    answer: str
    label: str


def options_to_weigh(action: ActionView, choice: QuestionView) -> list[str]:
    if choice.many or action.action.rolls:
        return []
    return [option.value for option in choice.open if not option.hidden]


def worth_showing(choice: QuestionView, forecasts: Iterable[Forecast]) -> bool:
    """A target or a weapon always has its odds. A question about the table has them if its answer changes them."""
    if choice.default is None or choice.guess:
        return True
    known = [forecast for forecast in forecasts if forecast.odds or forecast.late]
    return any(forecast.late or forecast.odds != known[0].odds for forecast in known)


def partly_settled(action: ActionView) -> bool:
    """Whether dice, or a hit that the players have worked out, already decide some of the attack."""
    return bool(action.action.rolls) or any(asked.question.shortcuts and asked.given for asked in action.answers)


def switches(action: ActionView) -> Iterator[Switch]:
    """The yes-or-no answers that can still be changed before this roll, such as a boost."""
    for asked in takewhile(lambda asked: asked.question.kind != "roll", reversed(action.answers)):
        choice = asked.question
        if choice.hotkey and choice.compare and (other := asked.opposite):
            yield Switch(choice.key, other, f"{'with' if other == 'yes' else 'without'} {choice.prompt.lower()}")


def assumed(odds: Iterable[Odds]) -> str:
    """What the odds take for granted, as a list in words."""
    return ", ".join(dict.fromkeys(text for each in odds for text in each.assuming))
