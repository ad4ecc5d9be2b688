"""What is noted for each member of a team in a match. The result form and the printed sheet share these columns."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pike_tui.games.campaign import Campaign, Wear


class FormColumn(NamedTuple):
    key: str
    """A field of `Figures`, or else `fate`, `left`, `gun` or `lasting`."""
    heading: str
    title: str
    width: int
    gun: int = 0
    """Which gun, by its place on the card."""
    extra: bool = False
    """It matters only to careers, so it is the first to be hidden when there is no room."""


def columns(campaign: Campaign, rules: Any, machines: Iterable[Wear]) -> list[FormColumn]:
    """The columns that apply to these rules and these machines."""
    guns = max((len(wear.guns) for wear in machines), default=0)
    lasting, carried = bool(campaign.lasting_criticals(rules)), rules.season.between_matches == "attrition"
    terms = campaign.terms
    hits = terms.hits.capitalize()
    wanted = [
        (True, FormColumn("knock_outs", "KO", "Knock-outs", 2)),
        (True, FormColumn("dealt", "Dealt", "Damage dealt", 5)),
        (True, FormColumn("taken", "Taken", "Damage taken", 5)),
        (True, FormColumn("fate", "Fate", "Fate", 6)),
        (True, FormColumn("left", hits, f"{hits} left", 5)),
        *((carried, FormColumn("gun", f"Gun {gun + 1}", "Ammunition", 7, gun)) for gun in range(guns)),
        (carried and lasting, FormColumn("lasting", "Criticals", "Lasting criticals", 11)),
        (guns, FormColumn("shots", "Shots", "Shots fired", 5, extra=True)),
        (guns, FormColumn("hits", "Hit", "Shots that hit", 3, extra=True)),
        (lasting, FormColumn("criticals", "Crits", "Criticals caused", 5, extra=True)),
        (terms.falls, FormColumn("falls", "Falls", "Falls", 5, extra=True)),
        (terms.falls, FormColumn("falls_survived", "Surv", "Falls survived", 4, extra=True)),
    ]
    return [column for used, column in wanted if used]
