"""The odds of each option of a choice, and of the roll that is waiting."""

from msgspec import Struct

from pike_tui.services.play.forecasts import Forecast
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.shown_odds import (
    HEADINGS,
    assumed,
    options_to_weigh,
    partly_settled,
    switches,
    worth_showing,
)
from pike_tui.services.play.view import ActionView
from pike_tui.web.phone_view.buttons import Figures
from pike_tui.web.phone_view.text import Text, named


class OddsLine(Struct, frozen=True):
    """`when` is empty for the roll as it stands, or else such as "with boost"."""

    when: Text
    figures: Figures


def figures(forecast: Forecast, *, in_doubt: bool = False) -> Figures:
    """Odds that are not ready get a placeholder, so that no button moves when they come."""
    if forecast.pending:
        return [("hit", "…")]
    found = forecast.odds.figures(in_doubt=in_doubt) if forecast.odds else {}
    return [(HEADINGS[name], figure) for name, figure in found.items()]


def assuming(forecasts: list[Forecast]) -> str:
    taken = assumed(each.odds for each in forecasts if each.odds)
    return f"Odds assume {taken}" if taken else ""


def by_option(session: MatchSession, under_way: ActionView) -> dict[str, Forecast]:
    choice = under_way.question
    found = {value: session.forecast({choice.key: value}) for value in options_to_weigh(under_way, choice)}
    return found if worth_showing(choice, found.values()) else {}


def before_roll(session: MatchSession, under_way: ActionView) -> list[OddsLine]:
    """The odds as the roll stands, and with each yes-or-no choice that can still be changed, such as a boost."""
    now, in_doubt = session.forecast(), partly_settled(under_way)
    found = [OddsLine([], figures(now, in_doubt=in_doubt))]
    for key, answer, label in switches(under_way):
        other = session.forecast({key: answer})
        if other.pending or other.odds != now.odds:
            found.append(OddsLine(named(label, session.view()), figures(other, in_doubt=in_doubt)))
    return [line for line in found if line.figures]
