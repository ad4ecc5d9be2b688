"""A match with positions: the real engine, and the facts about the table that players would give it."""

from random import Random

from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.dice import Rolled
from pike_tui.engine.match import Match
from pike_tui.engine.referee import commas
from pike_tui.engine.steps import Roll
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.lab.ground import FAR, Ground
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import VEHICLE, State, Unit


class Battlefield:
    def __init__(self, rules: Rules, start: State, ground: Ground, random: Random) -> None:
        self.rules, self.ground, self.random = rules, ground, random
        self.match = Match(Pike(), rules, start)
        self.scenario = rules.scenarios[start.scenario]
        self.at: dict[str, int] = {}
        self._answers = Answers(assume=True, roller=self._roll, unwatched=True)

    @property
    def state(self) -> State:
        state: State = self.match.state
        return state

    def begin(self, start: State, spots: dict[str, int]) -> None:
        """Once the units are placed, and it is known who starts on a roof."""
        self.match, self.at = Match(self.match.game, self.rules, start), spots

    def _roll(self, roll: Roll) -> Rolled:
        return roll.dice.roll(self.random)

    def do(self, verb: str, **words: str) -> None:
        """A refusal is a fault in a bot, and is not caught."""
        self.match.commit(self.match.attempt(Action(verb, words), self._answers))

    def follow(self, *units: str) -> None:
        """Put units where the rules have left them: on the ground after a fall, or along the route."""
        ground = self.ground
        for unit in (self.state.units[name] for name in units):
            spot = self.at.get(unit.id, 0)
            if unit.id == VEHICLE:
                route = ground.layout.route
                self.at[VEHICLE] = ground.spot(route[min(unit.driven // CELL, len(route) - 1)])
            elif ground.up[spot] and not unit.roof:
                below = (other for other in ground.spots if not ground.up[other])
                self.at[unit.id] = min(below, key=lambda other: ground.apart(spot, other))

    def range(self, first: Unit, second: Unit) -> int:
        return self.ground.ranges(self.at[first.id])[self.at[second.id]]

    def apart(self, first: Unit, second: Unit) -> float:
        return self.ground.apart(self.at[first.id], self.at[second.id])

    def moves_before(self, first: Unit, second: Unit) -> bool:
        return self.state.order.index(first.side) < self.state.order.index(second.side)

    def behind_wall(self, target: Unit, shooter: Unit) -> bool:
        return self.at[shooter.id] in self.ground.sheltered_from(self.at[target.id])

    def guarded(self, target: Unit) -> bool:
        """A prone unit with a standing friend near cannot be shot."""
        friends = (unit for unit in self.state.fenrir(target.side) if not unit.prone)
        return target.prone and any(self.apart(target, unit) <= self.rules.shooting.prone_guard for unit in friends)

    def viewers(self, her: Unit) -> list[Unit]:
        return [unit for unit in self.state.fenrir() if unit.id != her.id and self.range(her, unit) < FAR]

    def station_spot(self, number: int) -> int:
        return self.ground.spot(self.ground.layout.stations[number - 1])


def listing(units: list[Unit]) -> str:
    return commas(unit.id for unit in units)
