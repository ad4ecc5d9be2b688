"""The odds for the question of the moment, worked out so that nobody waits for them."""

from dataclasses import dataclass

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action
from pike_tui.engine.match import Match
from pike_tui.engine.odds.calculator import Memo, Work
from pike_tui.engine.odds.forecast import Odds, weighing

AT_ONCE = 12_000
"""The steps that a question's odds may take before it is shown. A clock would draw one screen in different ways."""
SLICE = 600
_Words = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Forecast:
    odds: Odds | None = None
    late: bool = False
    """It was not ready when it was first asked for."""
    pending: bool = False


class Forecasts:
    """For one action at one question. They are worked out in the order asked for, and share their work."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._memo: Memo = {}
        self._allowance = AT_ONCE
        self._found: dict[_Words, Forecast] = {}
        self._unfinished: dict[_Words, Work[Odds | None]] = {}

    @property
    def pending(self) -> bool:
        return bool(self._unfinished)

    def of(self, action: Action) -> Forecast:
        words = frozenset(action.words.items())
        if words not in self._found:
            self._found[words] = Forecast(late=True, pending=True)
            self._unfinished[words] = weighing(self._match, action, self._memo)
            self._allowance -= self._advance(words, self._allowance, late=False)
        return self._found[words]

    def work(self) -> None:
        """Do a slice of what is `pending`."""
        self._advance(next(iter(self._unfinished)), SLICE, late=True)

    def _advance(self, words: _Words, steps: int, *, late: bool) -> int:
        """Returns the steps taken."""
        taken = 0
        try:
            while taken < steps:
                taken += next(self._unfinished[words])
            return taken
        except StopIteration as end:
            self._found[words] = Forecast(end.value, late)
        except Refused:
            self._found[words] = Forecast(None, late)
        del self._unfinished[words]
        return taken
