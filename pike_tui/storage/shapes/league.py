"""A league as it is stored and exported.

Each class has the attributes of its namesake in the model, and values are copied across by attribute. The keys, the
defaults and the order of an array here are the format. To follow a rename in the model, rename the attribute and keep
its key with `field(name="old")`. Records that have a table write every key, so that a query can ask for any of them.
"""

from datetime import date
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from pike_tui.common.errors import PikeError
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.catalogue import rules_from
from pike_tui.league import model
from pike_tui.league.integrity import check_league

Shelf = Literal["active", "archived", "deleted"]


class Pilot(Struct, kw_only=True):
    id: str
    name: str
    kind: str
    card: dict[str, Any] = {}
    shelf: Shelf = "active"


class Team(Struct, kw_only=True):
    id: str
    name: str
    marker: str = ""
    player: str = ""
    bot: str = ""
    former_names: list[str] = []
    founders: list[str] = []
    pilots: dict[str, Pilot] = {}
    shelf: Shelf = "active"


class Fixture(Struct, kw_only=True):
    id: str
    round: int
    home: str
    away: str | None
    scenario: str = ""
    stage: Literal["league", "semi-final", "final"] = "league"
    postponed: bool = False
    due: date | None = None


class Figures(Struct, frozen=True, omit_defaults=True):
    dealt: int = 0
    taken: int = 0
    knock_outs: int = 0
    criticals: int = 0
    shots: int = 0
    hits: int = 0
    falls: int = 0
    falls_survived: int = 0


class Supply(Struct, array_like=True):
    kind: str
    ammo: int
    full: int
    lost: bool = False


class Wear(Struct, array_like=True):
    hits: int
    max_hits: int
    guns: tuple[Supply, ...] = ()
    criticals: tuple[str, ...] = ()


class Appearance(Struct, kw_only=True, omit_defaults=True):
    pilot: str = ""
    name: str
    kind: str
    figures: Figures = Figures()
    fate: Literal["in", "out", "killed"] = "in"
    wear: Wear | None = None


class Injury(Struct, omit_defaults=True):
    roll: int
    misses: int = 0
    loses: int = 0
    attribute: str = ""


class Repair(Struct, omit_defaults=True):
    hits: int = 0
    refills: tuple[int, ...] = ()
    guns: tuple[int, ...] = ()
    criticals: tuple[str, ...] = ()


class Part(Struct, kw_only=True, omit_defaults=True):
    team: str
    line_up: list[Appearance] = []
    forfeited: bool = False
    conceded: bool = False
    honours: dict[str, int] = {}
    injuries: dict[str, Injury] = {}
    advances: dict[str, list[str]] = {}
    repairs: dict[int, Repair] | None = None
    rookies: dict[int, str] = {}
    settled: bool = False
    defaulted: bool = False


class Result(Struct, kw_only=True):
    id: str
    kind: Literal["match", "forfeit", "bye", "signing"] = "match"
    season: int
    rules: int
    played: date
    follows: list[str] = []
    parts: list[Part]
    winner: str | None = None
    fixture: str = ""
    scenario: str = ""
    how: str = ""
    tracked: bool = False
    bot_play: bool = False
    friendly: bool = False
    void: bool = False
    chosen_mvp: str | None = None
    note: str = ""


class Adjustment(Struct, kw_only=True):
    id: str
    team: str
    points: int
    reason: str


class FinalStanding(Struct, kw_only=True):
    by_name: list[str]
    win: int
    draw: int
    withdrawn: list[str] = []
    deleted: list[str] = []
    awards: dict[str, dict[str, int]] | None = None
    results: str = ""


class Season(Struct, kw_only=True):
    number: int
    rules: int
    teams: list[str] = []
    withdrawn: list[str] = []
    legs: int = 0
    fixtures: list[Fixture] = []
    seeds: list[str] = []
    play_offs: int = 0
    round_dates: dict[int, date] = {}
    adjustments: list[Adjustment] = []
    final: FinalStanding | None = None


class Lineage(Struct):
    edits: dict[str, list[str]] = {}
    order: dict[str, int] = {}
    aliases: dict[str, str] = {}


class League(Struct, kw_only=True):
    id: str
    name: str
    game: str
    rulebooks: list[Any]
    """Their keys are a ruleset's."""
    seasons: list[Season]
    teams: dict[str, Team] = {}
    results: list[Result] = []
    archived: bool = False
    personal: bool = False
    accepted: list[str] = []
    lineage: Lineage = field(default_factory=Lineage)


def league_fields(league: model.League) -> dict[str, Any]:
    """A league as one document of plain values, as an export holds it."""
    stored = msgspec.convert(league, League, from_attributes=True)
    fields: dict[str, Any] = msgspec.to_builtins(stored, str_keys=True)
    return fields


def league_from(fields: dict[str, Any]) -> model.League:
    """A checked league from one document, as an export or a format 1 file holds it."""
    try:
        stored = msgspec.convert(fields, League, str_keys=True)
        league = msgspec.convert(stored, model.League, from_attributes=True)
    except msgspec.ValidationError as error:
        raise PikeError(str(error).replace("`", "")) from error
    if not all(isinstance(table, dict) for table in league.rulebooks):
        raise PikeError("a rulebook is not a table")
    league.rulebooks = [_rulebook(msgspec.json.encode(table)) for table in league.rulebooks]
    check_league(league)
    return league


@lru_cache(maxsize=8)
def _rulebook(encoded: bytes) -> BaseRules:
    """A league is read again and again. Given the same rules each time, the odds and the bots can use their caches."""
    return rules_from(msgspec.json.decode(encoded))
