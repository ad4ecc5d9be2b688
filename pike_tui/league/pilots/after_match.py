"""What one team decides after a result: injuries, advances, repairs and replacements."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of
from pike_tui.engine.dice import Dice, dice
from pike_tui.games.campaign import Recruit, Wear
from pike_tui.league.model import Injury, League, Repair, Result
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import sign
from pike_tui.league.pilots.wear import cost, needed, sensible_repairs

Namer = Callable[[Iterable[str]], str]
"""Makes up a pilot's name that is not among those given."""


class AfterMatch:
    """Each method changes the result's record at once, so the flow can be left at any point."""

    def __init__(self, league: League, result: Result, team: str) -> None:
        self.league, self.result, self.team = league, result, league.teams[team]
        self.part = result.part(team)
        self.league_state = LeagueState(league, until=result)
        self.rules = self.league_state.rules.season
        self._applies = result.counts and not self.team.guest

    # Injuries

    @property
    def casualties(self) -> list[str]:
        """The pilots who roll for injury."""
        if not self._applies or not self.rules.injuries:
            return []
        return [seat.pilot for seat in self.part.line_up if seat.pilot and seat.fate == "out"]

    def die_for(self, pilot: str) -> Dice | None:
        """What this casualty still has to roll."""
        injury = self.part.injuries.get(pilot)
        if injury is None:
            return dice(self.rules.injuries.die)
        return Dice(1, len(self.rules.injuries.attributes)) if injury.loses and not injury.attribute else None

    def roll_injury(self, pilot: str, total: int) -> None:
        """Take the roll that `die_for` asks for. If none is left to make, the injury is rolled afresh."""
        chart = self.rules.injuries
        if pilot in self.part.injuries and self.die_for(pilot):
            attribute = chart.attributes[Dice(1, len(chart.attributes)).face(str(total)) - 1]
            self.part.injuries[pilot] = replace(self.part.injuries[pilot], attribute=attribute)
            return
        hurt = next((row for row in chart.rows.values() if total in row.on), None)
        if hurt is None:
            raise PikeError(f"A {dice(chart.die)} cannot roll {total}")
        self.part.injuries[pilot] = Injury(total, hurt.misses, hurt.loses)

    def clear_injury(self, pilot: str) -> None:
        self.part.injuries.pop(pilot, None)

    # Advances

    def _taken_elsewhere(self, pilot: str) -> list[str]:
        others = (result for result in self.league.results if result.counts and result is not self.result)
        return [name for result in others for part in result.parts for name in part.advances.get(pilot, ())]

    @property
    def advances_due(self) -> dict[str, int]:
        """How many each pilot may take now, those already chosen included."""
        careers = [self.league_state.careers[seat.pilot] for seat in self.part.line_up if seat.pilot and self._applies]
        due = {c.pilot: c.earned - len(self._taken_elsewhere(c.pilot)) for c in careers if c.earned and not c.died}
        return {pilot: count for pilot, count in due.items() if count > 0}

    def attributes(self, pilot: str, advances: Iterable[str] = ()) -> dict[str, int]:
        """The pilot's figures after this match's injury and these advances."""
        bonuses = Counter([*self._taken_elsewhere(pilot), *advances])
        bonuses.subtract(self.league_state.careers[pilot].losses)
        if (injury := self.part.injuries.get(pilot)) and injury.attribute:
            bonuses[injury.attribute] -= injury.loses
        recruit = replace(self.team.pilots[pilot].recruit, bonuses=dict(bonuses))
        return self.league.campaign.attributes(self.league_state.rules, recruit)

    def open_advances(self, pilot: str, chosen: list[str]) -> list[str]:
        """The advances that the pilot could take after the `chosen` ones, weakest attribute first."""
        values, taken = self.attributes(pilot, chosen), [*self._taken_elsewhere(pilot), *chosen]
        limits = self.rules.advances
        names = [n for n, limit in limits.items() if values[n] < limit.up_to and taken.count(n) < limit.times]
        return sorted(names, key=lambda name: values[name])

    def take_advances(self, pilot: str, chosen: list[str]) -> None:
        name = self.team.pilots[pilot].name
        if len(chosen) > self.advances_due.get(pilot, 0):
            raise PikeError(f"{name} has not earned that many advances")
        for at, advance in enumerate(chosen):
            if one_of(advance, "advance", self.rules.advances) not in self.open_advances(pilot, chosen[:at]):
                raise PikeError(f"{name}'s {advance.title()} can go no higher")
        self.part.advances.pop(pilot, None)
        if chosen:
            self.part.advances[pilot] = [advance.lower() for advance in chosen]

    def suggested_advances(self, pilot: str) -> list[str]:
        """The advances already chosen, then the weakest attribute for each one still due."""
        chosen = list(self.part.advances.get(pilot, ()))
        while len(chosen) < self.advances_due.get(pilot, 0) and (names := self.open_advances(pilot, chosen)):
            chosen.append(names[0])
        return chosen

    # Repairs

    @property
    def machines(self) -> list[Wear]:
        """Each seat's machine before repairs. Empty if this result brings no repairs."""
        crew = self._applies and self.result.kind != "signing" and self.rules.between_matches == "attrition"
        return self.league_state.machines(self.team.id) if crew else []

    @property
    def repairs(self) -> dict[int, Repair]:
        """As decided, or else as suggested."""
        machines = self.machines
        if self.part.repairs is None:
            return sensible_repairs(machines, self.rules.repairs)
        return {seat: needed(machines[seat], work) for seat, work in self.part.repairs.items() if seat < len(machines)}

    def set_repairs(self, repairs: dict[int, Repair] | None) -> None:
        """With None, make the suggested repairs."""
        machines, prices = self.machines, self.rules.repairs
        plan = sensible_repairs(machines, prices) if repairs is None else repairs
        plan = {seat: needed(machines[seat], replace(work, hits=max(0, work.hits))) for seat, work in plan.items()}
        if (price := cost(plan, prices)) > prices.points:
            raise PikeError(f"That would take {price} points, and the pit crew has {prices.points}")
        self.part.repairs = {seat: work for seat, work in plan.items() if work != Repair()}

    # Replacements

    @property
    def empty_seats(self) -> list[int]:
        """The seats whose pilot was killed in this match, and has not been replaced at some other time."""
        seats = enumerate(self.league_state.seats[self.team.id] if self._applies else ())
        dead = [(seat, pilot) for seat, pilot in seats if self.league_state.careers[pilot].died is self.result]
        now = LeagueState(self.league).seats[self.team.id] if dead else []
        return [seat for seat, pilot in dead if now[seat] == pilot or seat in self.part.rookies]

    def sign_rookie(self, seat: int, recruit: Recruit) -> None:
        sign(self.league, self.part, self.league_state, seat, recruit)

    def drop_rookie(self, seat: int) -> None:
        """Take back a replacement, such as one for a pilot who turns out to be alive."""
        rookie = self.part.rookies[seat]
        if any(s.pilot == rookie for result in self.league.results for part in result.parts for s in part.line_up):
            raise PikeError(f"{self.team.pilots[rookie].name} has played since, and so keeps the seat")
        del self.part.rookies[seat], self.team.pilots[rookie]

    # All the steps together

    @property
    def undecided(self) -> bool:
        """Whether anything is still to be rolled or chosen."""
        return (
            any(self.die_for(pilot) for pilot in self.casualties)
            or any(self.suggested_advances(p) != self.part.advances.get(p, []) for p in self.advances_due)
            or any(seat not in self.part.rookies for seat in self.empty_seats)
            or (self.part.repairs is None and bool(self.repairs))
        )

    def finish(self, random: Random, namer: Namer) -> None:
        """Take the default for whatever is undecided, with the app's dice."""
        for pilot in self.casualties:
            while die := self.die_for(pilot):
                self.roll_injury(pilot, die.roll(random).total)
        for pilot in self.advances_due:
            if advances := self.suggested_advances(pilot):
                self.part.advances[pilot] = advances
        if self.part.repairs is None and self.repairs:
            self.set_repairs(None)
        for seat in self.empty_seats:
            if seat not in self.part.rookies:
                fallen = self.team.pilots[self.league_state.seats[self.team.id][seat]]
                name = namer(pilot.name for team in self.league.teams.values() for pilot in team.pilots.values())
                self.sign_rookie(seat, replace(fallen.recruit, name=name))
        self.part.settled, self.part.defaulted = True, False


def waiting(league: League, team: str = "") -> list[Result]:
    """The results whose after-match steps are not finished, for one team or for any."""
    return [
        result
        for result in league.in_order()
        if result.counts and any(not part.settled and team in ("", part.team) for part in result.parts)
    ]


def left_waiting(league: League, result: Result) -> list[str]:
    """The names of the teams that have something to decide after this result."""
    return [league.teams[part.team].name for part in result.parts if result.counts and not part.settled]


def settle(league: League, teams: Iterable[str], random: Random, namer: Namer) -> None:
    """Finish these teams' unfinished after-match steps with the defaults."""
    for team in teams:
        for result in waiting(league, team):
            AfterMatch(league, result, team).finish(random, namer)
            result.part(team).defaulted = True


def review(league: League, result: Result) -> None:
    """After a result is recorded or corrected, mark each team as settled unless it has something to decide."""
    for part in result.parts:
        part.settled = not AfterMatch(league, result, part.team).undecided
