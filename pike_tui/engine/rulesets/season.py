"""The `[season]` part of any ruleset. A game leaves out what it has no use for."""

from typing import Annotated, Literal

from msgspec import Meta

from pike_tui.engine.rulesets.sections import ChartRow, Count, DiceChart, Few, Positive, Section


class Experience(Section, frozen=True):
    appearance: Count = 0
    win: Count = 0
    knock_out: Count = 0
    most_valuable: Count = 0
    advances_at: tuple[Positive, ...] = ()


class AdvanceLimit(Section, frozen=True):
    up_to: Count = 999
    times: Count = 999


class InjuryRow(ChartRow, frozen=True):
    misses: Few = 0
    loses: Few = 0


class Injuries(DiceChart[InjuryRow], frozen=True):
    attributes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=20)]
    """What a pilot can lose, picked by a die with one face for each."""


class Repairs(Section, frozen=True):
    floor_percent: Annotated[int, Meta(ge=1, le=100)] = 50
    points: Count = 0
    hit: Positive = 1
    refill: Count = 0
    mend: Count = 0


class Perk(Section, frozen=True):
    """Unlocked by a season's achievement points."""

    title: str
    at: Count
    text: str = ""


class SeasonRules(Section, frozen=True):
    win: Count
    draw: Count
    between_matches: Literal["attrition", "fresh"] = "fresh"
    experience: Experience = Experience()
    advances: dict[str, AdvanceLimit] = {}
    injuries: Injuries | None = None
    repairs: Repairs = Repairs()
    perks: dict[str, Perk] = {}
