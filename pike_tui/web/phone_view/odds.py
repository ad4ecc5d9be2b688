"""The odds of each option of a choice, and of the roll that is waiting."""

from itertools import takewhile

from msgspec import Struct

from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import ActionView
from pike_tui.web.phone_view.buttons import Figures
from pike_tui.web.phone_view.text import Text, named

_NAMES = {
    "hit": "hit",
    "critical": "crit",
    "out": "KO",
    "mean": "avg dmg",
    "falls": "falls",
    "moved": "moved",
    "takes": "to attacker",
}


class OddsLine(Struct, frozen=True):
    """`when` is empty for the roll as it stands, or else such as "with boost"."""

    when: Text
    figures: Figures


def figures(forecast: Forecast, *, in_doubt: bool = False) -> Figures:
    """Odds that are not ready get a placeholder, so that no button moves when they come."""
    if forecast.pending:
        return [("hit", "…")]
    found = forecast.odds.figures(in_doubt=in_doubt) if forecast.odds else {}
    return [(_NAMES[name], figure) for name, figure in found.items()]


def assuming(forecasts: list[Forecast]) -> str:
    taken = dict.fromkeys(text for each in forecasts if each.odds for text in each.odds.assuming)
    return f"Odds assume {', '.join(taken)}" if taken else ""


def by_option(session: MatchSession, under_way: ActionView) -> dict[str, Forecast]:
    choice = under_way.question
    if choice.many or under_way.action.rolls:
        return {}
    listed = [option.value for option in choice.open if not option.hidden]
    found = {value: session.forecast({choice.key: value}) for value in listed}
    # A target or a weapon always has its odds. A question about the table has them if its answer changes them.
    incidental = choice.default is not None and not choice.guess
    if incidental and all(not each.late and each == found[listed[0]] for each in found.values()):
        return {}
    return found


def before_roll(session: MatchSession, under_way: ActionView) -> list[OddsLine]:
    """The odds as the roll stands, and with each yes-or-no choice that can still be changed, such as a boost."""
    now = session.forecast()
    worked_out = any(asked.question.shortcuts and asked.given for asked in under_way.answers)
    partly_settled = worked_out or bool(under_way.action.rolls)
    found = [OddsLine([], figures(now, in_doubt=partly_settled))]
    for asked in takewhile(lambda asked: asked.question.kind != "roll", reversed(under_way.answers)):
        choice = asked.question
        if choice.hotkey and choice.compare and asked.opposite:
            other = session.forecast({choice.key: asked.opposite})
            if other.pending or other.odds != now.odds:
                when = f"{'with' if asked.opposite == 'yes' else 'without'} {choice.prompt.lower()}"
                found.append(OddsLine(named(when, session.view()), figures(other, in_doubt=partly_settled)))
    return [line for line in found if line.figures]
