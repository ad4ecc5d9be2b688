"""Careers and each team's present state, folded from the results in the order played."""

from collections import Counter

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from pike_tui.common.text import NAME_LIMIT
from pike_tui.engine.figures import Figures
from pike_tui.engine.rulesets.season import Experience
from pike_tui.games.campaign import Recruit, Wear
from pike_tui.league.model import Appearance, League, Part, Result
from pike_tui.league.pilots.wear import refitted, repaired, towed_in


class Outing(Struct, frozen=True):
    """One match of a career."""

    result: Result
    seat: Appearance
    won: bool
    most_valuable: bool
    experience: int


class Career(Struct):
    pilot: str
    team: str
    outings: list[Outing] = field(default_factory=list)
    experience: int = 0
    earned: int = 0
    advances: list[str] = field(default_factory=list)
    losses: Counter[str] = field(default_factory=Counter)
    misses: int = 0
    died: Result | None = None
    replaced: Result | None = None

    @property
    def bonuses(self) -> dict[str, int]:
        return {name: self.advances.count(name) - self.losses[name] for name in {*self.advances, *self.losses}}

    @property
    def status(self) -> str:
        if self.died:
            return "dead"
        if self.replaced:
            return "retired"
        return "injured" if self.misses else "fit"

    def played(self, season: int | None = None) -> list[Outing]:
        return [outing for outing in self.outings if season in (None, outing.result.season)]

    def totals(self, season: int | None = None) -> Figures:
        total = Counter[str]()
        for outing in self.played(season):
            total.update(asdict(outing.seat.figures))
        return Figures(**total)


class Problem(Struct, frozen=True):
    """A decision that no longer fits the results, because one was corrected. It still applies, with a warning."""

    result: Result
    team: str
    text: str


def stand_in_for(name: str) -> str:
    return f"Sub for {name}"[:NAME_LIMIT].rstrip()


def most_valuable(league: League, result: Result) -> Appearance | None:
    """The chosen pilot, or else whoever dealt most damage. A stand-in qualifies only in a friendly or as a guest."""
    seats = [
        (seat, part)
        for part in result.parts
        for seat in part.line_up
        if seat.pilot or result.friendly or league.teams[part.team].guest
    ]
    if result.chosen_mvp is not None:
        return next((seat for seat, _ in seats if seat.pilot and seat.pilot == result.chosen_mvp), None)
    seats.sort(key=lambda pair: (-pair[0].figures.dealt, -pair[0].figures.knock_outs, pair[1].team != result.winner))
    return next((seat for seat, _ in seats if seat.figures.dealt), None)


def experience_for(gives: Experience, seat: Appearance, *, won: bool, best: bool) -> int:
    gained = gives.appearance + gives.knock_out * seat.figures.knock_outs
    return gained + (gives.win if won else 0) + (gives.most_valuable if best else 0)


class LeagueState:
    """The league as its results leave it."""

    def __init__(self, league: League, until: Result | None = None, *, played: bool = True) -> None:
        """With `until`, stop at that result: before its after-match steps, or if not `played` before the match."""
        self.league = league
        self.rules = league.rulebooks[until.rules] if until else league.rules
        self.careers = {pilot: Career(pilot, team.id) for team in league.teams.values() for pilot in team.pilots}
        self.seats = {team.id: list(team.founders) for team in league.teams.values()}
        """The pilot who holds each seat, fit or not."""
        self.problems: list[Problem] = []
        self._wear: dict[tuple[str, int], Wear] = {}
        self._unworn: dict[tuple[int, str], Wear | None] = {}
        """By rulebook and pilot. None if those rules have dropped the pilot's kind."""
        self._season = 1
        self._advanced: dict[str, Result] = {}
        for result in league.in_order():
            self._start_season(result.season)
            if result.counts and (played or result is not until):
                self._play(result)
            if result is until:
                return
            for part in result.parts if result.counts else ():
                self._follow_up(result, part)
        self._start_season(league.season.number)
        for pilot, result in self._advanced.items():
            if len(self.careers[pilot].advances) > self.careers[pilot].earned:
                self._warn(result, pilot, "has an advance that is no longer earned")

    def recruit(self, team: str, seat: int) -> Recruit:
        """Whoever holds the seat, with their advances and their machine's wear."""
        pilot = self.league.teams[team].pilots[self.seats[team][seat]]
        campaign = self.league.campaign
        wear = self._wear.get((team, seat)) if self.rules.season.between_matches == "attrition" else None
        wear = refitted(wear, campaign.unworn(self.rules, pilot.recruit), campaign.lasting_criticals(self.rules))
        return replace(pilot.recruit, bonuses=self.careers[pilot.id].bonuses, wear=wear)

    def machines(self, team: str) -> list[Wear]:
        return [wear for seat in range(len(self.seats[team])) if (wear := self.recruit(team, seat).wear)]

    def line_up(self, team: str) -> list[tuple[str, Recruit]]:
        """Who would play next, each with their pilot's id. A stand-in has none."""
        fielded = []
        for seat, pilot in enumerate(self.seats[team]):
            recruit = self.recruit(team, seat)
            if self.careers[pilot].status == "fit":
                fielded.append((pilot, recruit))
            else:
                fielded.append(("", replace(recruit, name=stand_in_for(recruit.name), bonuses={})))
        return fielded

    def _start_season(self, number: int) -> None:
        if number != self._season:
            self._season = number
            self._wear.clear()
            for career in self.careers.values():
                career.misses = 0

    def _warn(self, result: Result, pilot: str, text: str) -> None:
        name = self.league.pilot(pilot).name
        where = f"{self.league.title(result)}, {result.played}"
        self.problems.append(Problem(result, self.careers[pilot].team, f"{name} {text} ({where})"))

    def _play(self, result: Result) -> None:
        if result.kind != "match":
            return
        rules, best = self.league.rulebooks[result.rules].season, most_valuable(self.league, result)
        for part in result.parts:
            for place, seat in enumerate(part.line_up):
                if seat.wear and rules.between_matches == "attrition":
                    self._wear[part.team, place] = towed_in(seat.wear, rules.repairs)
                if seat.pilot:
                    self._appear(result, seat, result.winner == part.team, seat is best)
            playing = {seat.pilot for seat in part.line_up}
            for pilot in self.seats[part.team]:
                if pilot not in playing and self.careers[pilot].misses > 0:
                    self.careers[pilot].misses -= 1

    def _appear(self, result: Result, seat: Appearance, won: bool, best: bool) -> None:
        career, gives = self.careers[seat.pilot], self.league.rulebooks[result.rules].season.experience
        if career.status != "fit":
            when = {"dead": "after dying", "retired": "after being replaced", "injured": "while injured"}
            self._warn(result, seat.pilot, f"played {when[career.status]}")
            career.misses = max(0, career.misses - 1)
        gained = experience_for(gives, seat, won=won, best=best)
        career.outings.append(Outing(result, seat, won, best, gained))
        career.experience += gained
        career.earned = max(career.earned, sum(career.experience >= at for at in gives.advances_at))
        if seat.fate == "killed" and not career.died:
            career.died = result

    def _follow_up(self, result: Result, part: Part) -> None:
        fates = {seat.pilot: seat.fate for seat in part.line_up}
        for pilot, injury in part.injuries.items():
            self.careers[pilot].misses = max(self.careers[pilot].misses, injury.misses)
            if injury.attribute:
                self.careers[pilot].losses[injury.attribute] += injury.loses
            if (injury.misses or injury.loses) and fates.get(pilot, "in") == "in":
                self._warn(result, pilot, "has an injury, but no longer went out")
        for pilot, advances in part.advances.items():
            self.careers[pilot].advances += advances
            self._advanced[pilot] = result
        for seat, repair in (part.repairs or {}).items():
            if wear := self._wear.get((part.team, seat)):
                self._wear[part.team, seat] = repaired(self._as_repaired(result, part.team, seat, wear), repair)
        for seat, rookie in part.rookies.items():
            leaving = self.careers[self.seats[part.team][seat]]
            if result.kind != "signing" and not leaving.died:
                self._warn(result, leaving.pilot, "was replaced as dead, but no longer died")
            leaving.replaced, leaving.misses = result, 0
            self.seats[part.team][seat], self.careers[rookie].replaced = rookie, None

    def _as_repaired(self, result: Result, team: str, seat: int, wear: Wear) -> Wear:
        """The wear, fitted to the pilot's card under the rules that this result was played by."""
        pilot = self.league.teams[team].pilots[self.seats[team][seat]]
        if (key := (result.rules, pilot.id)) not in self._unworn:
            rules, campaign = self.league.rulebooks[result.rules], self.league.campaign
            self._unworn[key] = campaign.unworn(rules, pilot.recruit) if pilot.kind in campaign.kinds(rules) else None
        unworn = self._unworn[key]
        return refitted(wear, unworn, wear.criticals) if unworn else wear
