"""A result while it is being typed in: what each cell holds."""

from copy import deepcopy
from typing import NamedTuple, cast

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, read_date, whole_number
from pike_tui.engine.figures import Figures
from pike_tui.games.campaign import Fate, Wear
from pike_tui.league import results
from pike_tui.league.model import Appearance, League, Result
from pike_tui.league.pilots.careers import LeagueState, stand_in_for
from pike_tui.reports.league.match_form import FormColumn, columns

FATES: tuple[Fate, ...] = ("in", "out", "killed")


class Outcome(NamedTuple):
    """It reads as `team`'s name and then `words`."""

    team: str
    words: str
    winner: str | None = None
    conceded: bool = False
    forfeits: tuple[str, ...] = ()


class Place(NamedTuple):
    team: str
    seat: int


class ResultDraft:
    def __init__(self, league: League, result: Result) -> None:
        self.league, self.result = league, deepcopy(result)
        self.new, self._was_friendly = league.result(result.id) is None, result.friendly
        self._fold_league()
        for part in self.result.parts:
            part.line_up = part.line_up or results.line_up(self.league_state, part.team)
        size = max(len(part.line_up) for part in self.result.parts)
        for part in self.result.parts:
            part.line_up = part.line_up or _unnamed(size)
        self.places = [Place(part.team, seat) for part in self.result.parts for seat in range(len(part.line_up))]
        self.columns = columns(league.campaign, self.league_state.rules, filter(None, map(self.wear, self.places)))
        self.scenarios = {scenario.key: scenario for scenario in league.campaign.scenarios(self.league_state.rules)}
        self.lasting = league.campaign.lasting_criticals(self.league_state.rules)
        self.fates = FATES if league.terms.deaths else FATES[:-1]
        self.honours = league.campaign.possible_honours(self.league_state.rules)
        self.stand_ins = league.terms.deaths or bool(self.league_state.rules.season.injuries)
        first, second = result.teams
        sides = ((first, second), (second, first))
        self.outcomes = [
            *(Outcome(team, "won", team) for team in result.teams),
            Outcome("", "Draw"),
            *(Outcome(team, "conceded", other, conceded=True) for team, other in sides),
            *(Outcome(team, "forfeited", other, forfeits=(team,)) for team, other in sides),
            Outcome("", "Both forfeited", forfeits=result.teams),
        ]
        forfeits = tuple(part.team for part in result.parts if part.forfeited)
        given = (result.winner, any(part.conceded for part in result.parts), forfeits)
        blank = self.new and given == (None, False, ())
        self.outcome = next((outcome for outcome in self.outcomes if outcome[2:] == given and not blank), None)
        self._opened = deepcopy(self.result), self.outcome

    def _fold_league(self) -> None:
        """Work out the league as it stood before this match."""
        records = [self.result if old.id == self.result.id else old for old in self.league.results]
        if self.new:
            records.append(self.result)
        self.league_state = LeagueState(replace(self.league, results=records), self.result, played=False)
        self._machines = {team: self.league_state.machines(team) for team in self.result.teams}

    @property
    def edited(self) -> bool:
        return (self.result, self.outcome) != self._opened

    def set_date(self, text: str) -> None:
        results.set_date(self.result, read_date(text))
        self._fold_league()

    @property
    def date_doubt(self) -> str:
        """A query, if the date has been changed to one in the future."""
        return results.date_doubt(self.result.played) if self.result.played != self._opened[0].played else ""

    @property
    def friendly(self) -> bool:
        scenario = self.scenarios.get(self.result.scenario)
        return self.result.friendly or bool(scenario and scenario.friendly)

    def possible_honours(self, team: str) -> dict[str, int]:
        """With any that the team earned under a name that the rules have since dropped."""
        return self.honours | self.result.part(team).honours

    def set_honours(self, team: str, earned: list[str]) -> None:
        self.result.part(team).honours = {name: self.possible_honours(team)[name] for name in earned}

    # The grid

    def seat(self, place: Place) -> Appearance:
        return self.result.part(place.team).line_up[place.seat]

    def name(self, place: Place) -> str:
        seat = self.seat(place)
        return self.league.pilot(seat.pilot).name if seat.pilot else seat.name

    def start(self, place: Place) -> Wear | None:
        machines = self._machines[place.team]
        return machines[place.seat] if place.seat < len(machines) else None

    def wear(self, place: Place) -> Wear | None:
        return self.seat(place).wear or self.start(place)

    def has(self, place: Place, column: FormColumn) -> bool:
        wear = self.wear(place)
        if column.key == "gun":
            return wear is not None and column.gun < len(wear.guns)
        return wear is not None or column.key not in ("left", "lasting")

    def swap_pilot(self, place: Place) -> None:
        """The seat's own pilot, or a stand-in."""
        if not self.start(place):
            raise PikeError("A guest has no roster")
        seat, holder = self.seat(place), self.league.pilot(self.league_state.seats[place.team][place.seat])
        seat.pilot, seat.name = ("", stand_in_for(holder.name)) if seat.pilot else (holder.id, holder.name)

    def enter(self, place: Place, column: FormColumn, text: str) -> None:
        """Nothing at all puts the cell back to its starting value."""
        seat, text, implied = self.seat(place), text.strip().lower(), self._implied_hits(place)
        before = seat.figures
        if column.key == "fate":
            seat.fate = cast(Fate, _completed(text or "in", "fate", list(self.fates)))
        elif column.key in Figures.__struct_fields__:
            seat.figures = replace(seat.figures, **{column.key: whole_number(text or "0", column.title)})
        elif wear := self.wear(place):
            seat.wear = self._worn(wear, self.start(place) or wear, column, text)
        wear, now = self.wear(place), self._implied_hits(place)
        # Hits follow the damage and the fate until they are typed over.
        if wear and wear.hits == implied != now and (column.key, seat.fate) != ("fate", "killed"):
            seat.wear = replace(wear, hits=now)
        if column.key in ("taken", "left") and seat.wear and not seat.wear.hits and seat.fate == "in":
            seat.fate = "out"
        if column.key in ("taken", "fate") and seat.fate == "out" and not seat.wear and wear:
            seat.wear = replace(wear, hits=0)
        if column.key == "falls" and before.falls_survived == before.falls:
            seat.figures = replace(seat.figures, falls_survived=seat.figures.falls)

    def _implied_hits(self, place: Place) -> int:
        seat, start = self.seat(place), self.start(place)
        return max(0, start.hits - seat.figures.taken) if start and seat.fate != "out" else 0

    def _worn(self, wear: Wear, start: Wear, column: FormColumn, text: str) -> Wear:
        if column.key == "left":
            return replace(wear, hits=whole_number(text or str(start.hits), column.title, 0, wear.max_hits))
        if column.key == "lasting":
            words = [word.strip() for word in text.split(",") if word.strip() not in ("", "-")]
            names = tuple(_completed(word, "lasting critical", self.lasting) for word in words)
            return replace(wear, criticals=names if text else start.criticals)
        guns = list(wear.guns)
        gun = guns[column.gun]
        if text == "x":
            guns[column.gun] = replace(gun, lost=True)
        elif text:
            guns[column.gun] = replace(gun, ammo=whole_number(text, column.title, 0, gun.full), lost=False)
        elif column.gun < len(start.guns):
            guns[column.gun] = start.guns[column.gun]
        return replace(wear, guns=tuple(guns))

    def finished(self, league: League) -> Result:
        """The result to record in the league as that now is."""
        if not self.outcome:
            raise PikeError(f"Say how it ended: press 1 to {len(self.outcomes)}")
        result = deepcopy(self.result)
        result.friendly = self.friendly
        if earlier := league.result(result.id):
            results.keep_decisions(earlier, result)
            result.played, result.follows = self.result.played, self.result.follows
            if self.result.note != self._opened[0].note:
                result.note = self.result.note
        if self._was_friendly and not result.friendly and not result.fixture:
            fixture = results.fixture_for(league, *result.teams)
            result.fixture = fixture.id if fixture else ""
        results.set_outcome(league, result, self.outcome.winner, self.outcome.forfeits)
        for part in result.parts:
            conceded = self.outcome.conceded and part.team == self.outcome.team
            result.how = result.how if conceded == part.conceded else ""
            part.conceded = conceded
            if self.outcome.forfeits or part.line_up == _unnamed(len(part.line_up)):
                part.line_up = []
        return result


def _unnamed(size: int) -> list[Appearance]:
    return [Appearance(name=f"Guest {seat + 1}", kind="") for seat in range(size)]


def _completed(word: str, what: str, known: list[str]) -> str:
    """The one name that starts so."""
    fitting = [name for name in known if name.lower().startswith(word)]
    return fitting[0] if len(fitting) == 1 else one_of(word, what, fitting or known)
