"""The building blocks of any game's ruleset."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import listed
from pike_tui.engine.dice import dice, outcomes

Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Few = Annotated[int, Meta(ge=0, le=9)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """A table of a ruleset."""


class ChartRow(Section, frozen=True):
    on: tuple[int, ...]


W = TypeVar("W", bound=ChartRow)


class DiceChart(Section, Generic[W], frozen=True):
    die: str
    rows: dict[str, W]

    def look_up(self, total: int) -> str:
        return next(name for name, row in self.rows.items() if total in row.on)


def check_chart(path: str, chart: DiceChart[Any]) -> None:
    with errors_at(f"{path}.die"):
        totals = dict.fromkeys(rolled.total for rolled, _ in outcomes(dice(chart.die)))
    for name, row in chart.rows.items():
        if stray := [total for total in row.on if total not in totals]:
            raise PikeError(f"{path}.rows.{name}.on: {chart.die} cannot roll {stray[0]}")
    for total in totals:
        names = [name for name, row in chart.rows.items() if total in row.on]
        if len(names) != 1:
            raise PikeError(f"{path}.rows: a roll of {total} is on {listed(names) or 'no row'}, and needs just one")
