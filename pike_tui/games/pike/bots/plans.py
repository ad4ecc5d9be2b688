"""Where the veteran wants a unit to stand: what it could do from a square, less what could be done to it there."""

from functools import cached_property
from operator import add
from typing import NamedTuple

from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.board.squares import Spot, cm_apart, in_arc
from pike_tui.games.pike.bots.aims import next_station
from pike_tui.games.pike.bots.chances import mean_of
from pike_tui.games.pike.bots.lines import LineOfFire, lines_from
from pike_tui.games.pike.bots.outlook import ROOF, Enemy, Outlook
from pike_tui.games.pike.bots.walking import NO_WAY, spots_touching, walk_to, walk_to_roofs
from pike_tui.games.pike.bots.worth import Guess, abilities, as_mark, as_shooter, is_armed, standing, volley
from pike_tui.games.pike.positions import spot_of
from pike_tui.games.pike.rules.holograms import binding
from pike_tui.games.pike.rules.movement import speed, station_of
from pike_tui.games.pike.state import VEHICLE, Unit

_SURE, _MAY_MOVE = Guess(), Guess(seen=0.7, unseen=0.1)
_PULL = 0.12
"""What each cm nearer to its goal is worth."""
_FAR_ENOUGH = 70
_CONTACT = 9
"""How much further than its allowance a unit can engage: a diagonal step, and the rounding."""
_SHARED = 0.6
"""An enemy has other targets, so this share of its attack is feared."""
_GUARDING = 8


class Intent(NamedTuple):
    """What a unit would do from a square. `verb` is fire, engage, reload, repair or nothing."""

    worth: float = 0
    verb: str = ""
    target: Enemy | None = None


class Plans:
    """One unit's prospects on each of `spots`. With `facing` it cannot turn."""

    def __init__(self, outlook: Outlook, unit: Unit, spots: list[Spot], facing: str = "") -> None:
        """`gains`, `risks`, `pulls` and `scores` run alongside `spots`, and a `place` is an index into them all."""
        self.outlook, self.unit, self.spots, self.facing = outlook, unit, spots, facing
        self.rules, self.floor, self.ideas = outlook.rules, outlook.positions.floor, outlook.ideas
        self.gains = [0.0] * len(spots)
        self.risks = [0.0] * len(spots)
        self._intents: list[tuple[str, Enemy | None]] = [("", None)] * len(spots)
        self.flees = outlook.flees(unit)
        self._errands: dict[Spot, str] = {}
        self.able = abilities(self.rules, unit)
        shoots = self.able.shoots and unit.id not in outlook.engaged
        engages = self.able.engages and (self.ideas.brawling or not is_armed(unit))
        self._places = {spot: place for place, spot in enumerate(spots)}
        for enemy in outlook.enemies:
            if enemy.shoots or (shoots and not enemy.engaged):
                lines = list(map(lines_from(outlook.positions.sight, enemy.spot).__getitem__, spots))
                if shoots and not enemy.engaged:
                    self._aim_at(enemy, lines)
                if enemy.shoots:
                    self._fear_guns(enemy, lines)
            if not enemy.settled:
                self._fear_charge(enemy)
        if engages:
            for enemy in outlook.enemies:
                self._close_with(enemy)
        if self.ideas.stations and outlook.state.phase and self.able.moves:
            self._use_station()

    @cached_property
    def scores(self) -> list[float]:
        caution = self.outlook.caution(self.unit) * _SHARED
        return [
            gain - caution * risk + pull for gain, risk, pull in zip(self.gains, self.risks, self.pulls, strict=True)
        ]

    def heading(self, place: int) -> str:
        """Where a unit that goes there is bound, in words."""
        spot, here = self.spots[place], spot_of(self.unit) if self.unit.at else None
        if (
            self.outlook.aims.roofs
            and self.floor.upstairs
            and not self.unit.roof
            and (spot.upstairs or self.outlook.roof_worth(self.unit) == ROOF)
        ):
            return "making for the roofs"
        if self.flees:
            return "keeping out of reach"
        if spot in self._errands:
            return self._errands[spot]
        if self._chased:
            walk = walk_to(self.floor, self._chased.spot)
            if not here or walk.get(spot, NO_WAY) < walk.get(here, NO_WAY):
                return f"closing on {self._chased.unit}"
        return "taking up a better position"

    def intent(self, place: int) -> Intent:
        return Intent(self.gains[place], *self._intents[place])

    def _aim_at(self, enemy: Enemy, lines: list[LineOfFire]) -> None:
        rules, unit, gains = self.rules, self.unit, self.gains
        if enemy.unit.showing and binding(rules, enemy.unit, unit):
            return
        if self.outlook.positions.guard_of(enemy.unit, unit):
            return
        turns = min(self.outlook.turns_left, rules.shooting.ammunition + 1)
        guess = _SURE if enemy.settled else _MAY_MOVE
        table = volley(rules, self.ideas, as_shooter(unit), as_mark(rules, enemy.unit), guess, turns, False)
        intent, weight, facing = ("fire", enemy), enemy.weight, self.facing
        for place, worth in enumerate(map(table.__getitem__, lines)):
            if worth * weight > gains[place] and (not facing or in_arc(self.spots[place], facing, enemy.spot)):
                gains[place], self._intents[place] = worth * weight, intent

    def _fear_guns(self, enemy: Enemy, lines: list[LineOfFire]) -> None:
        rules, risks, spots = self.rules, self.risks, self.spots
        guess = _SURE if enemy.settled else Guess(0.9, 0.35, abilities(rules, enemy.unit).allowance // 2)
        table = volley(rules, self.ideas, as_shooter(enemy.unit), as_mark(rules, self.unit), guess, 0, True)
        if not enemy.settled:
            self.risks = list(map(add, risks, map(table.__getitem__, lines)))
            return
        for place, worth in enumerate(map(table.__getitem__, lines)):
            if worth and in_arc(enemy.spot, enemy.unit.facing, spots[place]):
                risks[place] += worth

    def _fear_charge(self, enemy: Enemy) -> None:
        reach = abilities(self.rules, enemy.unit).allowance + _CONTACT
        if self.unit.at and cm_apart(spot_of(self.unit), enemy.spot) > reach + self.able.allowance:
            return
        if (danger := -self.outlook.fight(self.unit, enemy._replace(shoots=False))) > 0:
            walk = walk_to(self.floor, enemy.spot)
            self.risks = [
                risk + danger if walk.get(spot, NO_WAY) <= reach else risk
                for spot, risk in zip(self.spots, self.risks, strict=True)
            ]

    def _close_with(self, enemy: Enemy) -> None:
        places = [self._places[spot] for spot in spots_touching(self.floor, enemy.spot) if spot in self._places]
        if not places or enemy.unit in self.outlook.state.adversaries(self.unit):
            return
        worth = self.outlook.charge(self.unit, enemy)
        for place in places:
            # Half of the shots at a unit in melee hit its adversary.
            sheltered = self.outlook.caution(self.unit) * _SHARED * self.risks[place] / 2 if enemy.unit.piloted else 0
            if worth > 0 and worth + sheltered > self.gains[place]:
                self.gains[place], self._intents[place] = worth + sheltered, ("engage", enemy)

    def _service(self, turns: int) -> tuple[float, str]:
        """The better of what a station offers, with so many turns left afterwards."""
        rules, unit = self.rules, self.unit
        most = min(turns, rules.shooting.ammunition)
        guns = [gun for gun in unit.guns if not gun.lost]
        reload = sum(max(0, most - gun.ammo) * mean_of(rules.guns[gun.kind].damage) for gun in guns) * 0.3
        mended = min(unit.max_hits, unit.hits + rules.stations.repair)
        repair = standing(mended, self.ideas.finishing) - standing(unit.hits, self.ideas.finishing)
        return max((reload, "reload"), (repair * self.outlook.caution(unit) * 0.6, "repair"))

    def _use_station(self) -> None:
        if not (station := station_of(self.outlook.state, self.unit.side)):
            return
        around = (Spot(station.x + across, station.y + down) for across in (-1, 0, 1) for down in (-1, 0, 1))
        if places := [self._places[spot] for spot in around if spot in self._places]:
            worth, service = self._service(self.outlook.turns_left - 1)
            caution = self.outlook.caution(self.unit) * _SHARED
            for place in places:
                if (worth or self.flees) and worth > self.gains[place] - caution * self.risks[place]:
                    self.gains[place], self.risks[place], self._intents[place] = worth, 0, (service, None)

    @cached_property
    def pulls(self) -> list[float]:
        """What each square is worth for the turns to come."""
        outlook, spots = self.outlook, self.spots
        pulls = self._away() if self.flees else self._towards_quarry()
        if outlook.aims.roofs and self.floor.upstairs:
            walk, worth = walk_to_roofs(self.floor), outlook.roof_worth(self.unit)
            pulls = [
                pull + worth if spot.upstairs else pull - _PULL * worth / ROOF * 3 * walk.get(spot, NO_WAY)
                for spot, pull in zip(spots, pulls, strict=True)
            ]
        elif outlook.aims.escorts and (guarded := self._by_the_vehicle()):
            pulls = [pull + guard for pull, guard in zip(pulls, guarded, strict=True)]
            self._errands = {
                spot: "to shield the vehicle" for spot, guard in zip(spots, guarded, strict=True) if guard > 0
            }
        elif self.ideas.stations and outlook.turns_left > 2 and not is_armed(self.unit):
            station = next_station(outlook.state, self.unit.side)
            if station and (worth := self._service(outlook.turns_left - 2)[0] / 2):
                walk, reach = walk_to(self.floor, station), 2 * speed(self.rules, self.unit)
                self._errands = {spot: "near next turn's station" for spot in spots if walk.get(spot, NO_WAY) <= reach}
                pulls = [
                    pull + worth if spot in self._errands else pull for spot, pull in zip(spots, pulls, strict=True)
                ]
        return pulls

    def _away(self) -> list[float]:
        walks = [walk_to(self.floor, enemy.spot) for enemy in self.outlook.enemies if enemy.unit.piloted]
        gaps = [_FAR_ENOUGH] * len(self.spots)
        for walk in walks:
            gaps = list(map(min, gaps, [walk.get(spot, NO_WAY) for spot in self.spots]))
        return [2 * _PULL * gap for gap in gaps]

    def _towards_quarry(self) -> list[float]:
        if not (quarry := self._chased):
            middle = Spot(self.floor.layout.wide // 2, self.floor.layout.deep // 2)
            return [-_PULL * cm_apart(spot, middle) for spot in self.spots]
        walk = walk_to(self.floor, quarry.spot)
        # Guns do as well from short range as from closer.
        near = min((self.rules.guns[gun.kind].short for gun in self.unit.guns if gun.ammo), default=0) // 2 + CELL
        return [-_PULL * (cm if (cm := walk.get(spot, NO_WAY)) > near else near) for spot in self.spots]

    @cached_property
    def _chased(self) -> Enemy | None:
        here = spot_of(self.unit) if self.unit.at else self.spots[0]
        efforts = self.outlook.by_effort
        return min(efforts, key=lambda each: each[1] + cm_apart(here, each[0].spot))[0] if efforts else None

    def _by_the_vehicle(self) -> list[float]:
        """One escort must be near enough to shield it, and a second is a reserve."""
        vehicle, near = self.outlook.state.units.get(VEHICLE), self.rules.board.escort
        if not (vehicle and vehicle.on_board):
            return []
        at = spot_of(vehicle)
        others = sum(1 for u in self.outlook.friends if u.id != self.unit.id and cm_apart(spot_of(u), at) <= near)
        worth = _GUARDING * 3 / (1 + others) ** 2
        return [worth if (cm := cm_apart(spot, at)) <= near else -_PULL * cm for spot in self.spots]
