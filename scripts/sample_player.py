"""A simple seeded bot for the sample league. It tries likely actions, and the rules refuse what is not legal."""

from collections.abc import Iterator
from random import Random

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers
from pike_tui.engine.match import Match
from pike_tui.engine.steps import Choice
from pike_tui.games.pike.state import VEHICLE, Unit


class Player:
    def __init__(self, match: Match, random: Random) -> None:
        self.match, self.random = match, random

    def play_out(self) -> None:
        while not self.match.state.result:
            self.open_turn()
            for unit in self.in_order():
                self.attack(unit)
            self.attempt("end")

    def open_turn(self) -> None:
        """Initiative, holograms and movement."""
        if not self.attempt("turn"):
            raise RuntimeError("The next turn cannot start")
        for unit in self.in_order():
            if unit.holograms and self.random.random() < 0.25:
                self.attempt("hologram", unit=unit.id, viewers=self.enemy(unit).id)
        for side in self.match.state.order:
            if (vehicle := self.match.state.units.get(VEHICLE)) and vehicle.side == side:
                self.attempt("drive")
            for unit in self.in_order(side):
                self.move(unit)

    def in_order(self, only: str = "") -> Iterator[Unit]:
        """Each unit as it is when its go comes."""
        for side in [only] if only else self.match.state.order:
            for unit in self.match.state.fenrir(side):
                if not self.match.state.result and not self.match.state.units[unit.id].out:
                    yield self.match.state.units[unit.id]

    def enemy(self, unit: Unit) -> Unit:
        """The weaker of two that happen to be in sight."""
        enemies = [other for other in self.match.state.units.values() if unit.opposes(other) and not other.out]
        return min(self.random.choices(enemies or [unit], k=2), key=lambda other: other.hits)

    def move(self, unit: Unit) -> None:
        luck, enemy = self.random.random(), self.enemy(unit)
        if not any(gun.ammo for gun in unit.guns) and luck < 0.6:
            self.attempt("station", unit=unit.id, service="reload")
        elif unit.hits < unit.max_hits // 3 and luck < 0.4:
            self.attempt("station", unit=unit.id, service="repair")
        elif enemy.roof == unit.roof and luck < (0.6 if unit.style == "chan" else 0.05):
            self.attempt("engage", unit=unit.id, target=enemy.id)
        elif not unit.roof and luck > (0.4 if self.match.state.scenario == "king-of-the-castle" else 0.9):
            self.attempt("climb", unit=unit.id)

    def attack(self, unit: Unit) -> None:
        if adversaries := self.match.state.adversaries(unit):
            if not unit.struck:
                self.attempt("melee", unit=unit.id, target=adversaries[0].id)
        elif self.random.random() < 0.8:
            target = self.enemy(unit).id
            for kind in dict.fromkeys(gun.kind for gun in unit.guns):
                self.attempt("fire", unit=unit.id, target=target, gun=kind)

    def attempt(self, verb: str, **words: str) -> bool:
        """Play an action if the rules allow it, choosing at random where they have no default."""
        answers = Answers(assume=True, roller=lambda roll: roll.dice.roll(self.random))
        try:
            progress = self.match.attempt(Action(verb, words), answers)
            while asked := progress.waiting:
                if not isinstance(asked.question, Choice):
                    raise RuntimeError(f"{verb} asks for {asked.key}, which this bot cannot answer")
                words[asked.key] = self.random.choice(asked.question.open).value
                progress = self.match.attempt(Action(verb, words, progress.action.rolls), answers)
        except PikeError:
            return False
        self.match.commit(progress)
        return True
