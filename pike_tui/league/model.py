"""What a league stores."""

import secrets
from datetime import date
from typing import Any, Literal

from msgspec import Struct, field

from pike_tui.engine.figures import Figures
from pike_tui.games.campaign import Campaign, Fate, Recruit, Terms, Wear
from pike_tui.games.catalogue import game_called

Shelf = Literal["active", "archived", "deleted"]
"""Where a team or a pilot is kept. Deleting only hides them, so it can always be undone."""
Stage = Literal["league", "semi-final", "final"]


def short_id() -> str:
    return secrets.token_hex(4)


class Pilot(Struct, kw_only=True, omit_defaults=True):
    id: str = field(default_factory=short_id)
    name: str
    kind: str
    card: dict[str, Any] = {}
    shelf: Shelf = "active"

    @property
    def recruit(self) -> Recruit:
        return Recruit(self.name, self.kind, self.card)


class Team(Struct, kw_only=True, omit_defaults=True):
    """`founders` has the first pilot of each seat, and `pilots` everyone who has had a seat. A guest has neither."""

    id: str = field(default_factory=short_id)
    name: str
    marker: str = ""
    player: str = ""
    """The person who runs it."""
    bot: str = ""
    """The level of the bot that runs it, which makes it a rival."""
    former_names: list[str] = []
    founders: list[str] = []
    pilots: dict[str, Pilot] = {}
    shelf: Shelf = "active"

    @property
    def guest(self) -> bool:
        return not self.founders


class Fixture(Struct, kw_only=True, omit_defaults=True):
    """The home team is side A. With no away team, it is a bye."""

    id: str = field(default_factory=short_id)
    round: int
    home: str
    away: str | None
    scenario: str = ""
    stage: Stage = "league"
    postponed: bool = False
    due: date | None = None
    """Its own date, in place of its round's."""

    @property
    def teams(self) -> tuple[str, ...]:
        return (self.home, self.away) if self.away else (self.home,)


class Appearance(Struct, kw_only=True, omit_defaults=True):
    """One seat in one match. A stand-in or a guest has no `pilot`, and `wear` is None if nobody noted it."""

    pilot: str = ""
    name: str
    kind: str
    figures: Figures = Figures()
    fate: Fate = "in"
    wear: Wear | None = None


class Injury(Struct, frozen=True, omit_defaults=True):
    """The roll, and what it meant at the time. `attribute` is empty until its own die is rolled."""

    roll: int
    misses: int = 0
    loses: int = 0
    attribute: str = ""


class Repair(Struct, frozen=True, omit_defaults=True):
    """The pit crew's work on one machine. Guns go by their place on its card."""

    hits: int = 0
    refills: tuple[int, ...] = ()
    guns: tuple[int, ...] = ()
    criticals: tuple[str, ...] = ()


class Part(Struct, kw_only=True, omit_defaults=True):
    """One team's part in a result, and what was decided for it afterwards."""

    team: str
    line_up: list[Appearance] = []
    forfeited: bool = False
    conceded: bool = False
    honours: dict[str, int] = {}
    """Achievements, each with its points."""
    injuries: dict[str, Injury] = {}
    advances: dict[str, list[str]] = {}
    repairs: dict[int, Repair] | None = None
    """By seat. None until they are decided."""
    rookies: dict[int, str] = {}
    settled: bool = False
    defaulted: bool = False
    """The app made these decisions, because the team played again first."""


class Result(Struct, kw_only=True, omit_defaults=True):
    """One entry in a league's history: a match, a forfeit, a bye or a signing."""

    id: str = field(default_factory=short_id)
    kind: Literal["match", "forfeit", "bye", "signing"] = "match"
    season: int
    rules: int
    """Which of the league's rulebooks it was played under."""
    played: date
    follows: list[str] = []
    """Results that came before this one, but which a date in the future would put after it."""
    parts: list[Part]
    winner: str | None = None
    fixture: str = ""
    scenario: str = ""
    how: str = ""
    tracked: bool = False
    """The match file of the same id has its journal."""
    bot_play: bool = False
    """Bots played both sides."""
    friendly: bool = False
    void: bool = False
    chosen_mvp: str | None = None
    """A pilot's id, or empty for no one. With None, it is whoever dealt the most damage."""
    note: str = ""

    @property
    def counts(self) -> bool:
        return not self.void and not self.friendly

    @property
    def contested(self) -> bool:
        return self.kind in ("match", "forfeit")

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(part.team for part in self.parts)

    def part(self, team: str) -> Part:
        return next(part for part in self.parts if part.team == team)

    def against(self, team: str) -> Part:
        return next(part for part in self.parts if part.team != team)

    def outcome(self, team: str) -> Literal["W", "D", "L"]:
        if self.winner == team:
            return "W"
        return "L" if self.winner or self.kind == "forfeit" else "D"


class Adjustment(Struct, kw_only=True, omit_defaults=True):
    """League points that the organiser gives or takes away."""

    id: str = field(default_factory=short_id)
    team: str
    points: int
    reason: str


class FinalStanding(Struct, kw_only=True, omit_defaults=True):
    """What a season is judged by besides its results, kept as it was at the finish so that later changes miss it.

    The order and the champion are worked out from this and the results. Until the season first has a champion only
    `by_name` holds, which keeps the play-off seeds in place.
    """

    by_name: list[str]
    """The teams in the order of the last tie-break."""
    win: int
    draw: int
    withdrawn: list[str] = []
    deleted: list[str] = []
    """Teams and pilots."""
    awards: dict[str, dict[str, int]] | None = None
    """For each award, the pilots who share it and their score. None until the season first finishes."""
    results: str = ""
    """A fingerprint of the results that the awards were worked out from."""


class Season(Struct, kw_only=True, omit_defaults=True):
    """`legs` is how often each pair of teams meets. With none it is an open season, which has no fixtures."""

    number: int
    rules: int
    teams: list[str] = []
    withdrawn: list[str] = []
    legs: int = 0
    fixtures: list[Fixture] = []
    seeds: list[str] = []
    """The play-off teams, best first."""
    play_offs: int = 0
    """How many teams will go into the play-offs, if that was settled at the draw."""
    round_dates: dict[int, date] = {}
    adjustments: list[Adjustment] = []
    final: FinalStanding | None = None

    @property
    def playing(self) -> list[str]:
        return [team for team in self.teams if team not in self.withdrawn]


class Lineage(Struct, omit_defaults=True):
    """What merging needs to know of a league's past. `league/merging/` keeps it, and explains the keys."""

    edits: dict[str, list[str]] = {}
    """For each value that was ever changed, a stamp for each of its versions. The last is the present one."""
    order: dict[str, int] = {}
    """Each record's place. A new record comes after all that its copy had, whatever the clock says."""
    aliases: dict[str, str] = {}
    """The id of a record that was made on two machines, and the id that was kept in its place."""


class League(Struct, kw_only=True):
    id: str
    name: str
    game: str
    rulebooks: list[Any]
    """Every version of its rules that something was played under. The last is in force."""
    seasons: list[Season]
    teams: dict[str, Team] = {}
    results: list[Result] = []
    archived: bool = False
    personal: bool = False
    """The app made it to keep one player's team and its opponents."""
    accepted: list[str] = []
    """Warnings that the organiser has chosen to live with."""
    lineage: Lineage = field(default_factory=Lineage)

    @property
    def rules(self) -> Any:
        return self.rulebooks[-1]

    @property
    def season(self) -> Season:
        return self.seasons[-1]

    @property
    def campaign(self) -> Campaign:
        return game_called(self.game).campaign

    @property
    def terms(self) -> Terms:
        return self.campaign.terms

    def in_order(self, season: Season | None = None) -> list[Result]:
        """Results in the order played. Those of one day keep the order that they were recorded in."""
        results = [result for result in self.results if not season or result.season == season.number]
        days = self.sorting_days()
        return sorted(results, key=lambda result: (result.season, days[result.id]))

    def sorting_days(self) -> dict[str, date]:
        """By result id, the day that gives its place in the order: its own, or that of a result which it follows."""
        days: dict[str, date] = {}
        for result in self.results:
            days[result.id] = result.played
            for earlier in result.follows:
                days[result.id] = max(days[result.id], days.get(earlier, result.played))
        return days

    def result(self, result_id: str) -> Result | None:
        return next((result for result in self.results if result.id == result_id), None)

    def decided(self) -> dict[str, Result]:
        """By fixture id, the result that counts for it."""
        return {result.fixture: result for result in self.results if result.fixture and result.counts}

    def team_of(self, pilot: str) -> Team:
        return next(team for team in self.teams.values() if pilot in team.pilots)

    def pilot(self, pilot: str) -> Pilot:
        return self.team_of(pilot).pilots[pilot]

    def title(self, result: Result) -> str:
        names = " v ".join(self.teams[team].name for team in result.teams)
        return names if result.contested else f"{names}, {result.kind}"
