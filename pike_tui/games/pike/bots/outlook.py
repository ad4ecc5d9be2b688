"""How the veteran sees one moment of a match: who matters, and what each fight is worth."""

from functools import cached_property
from typing import NamedTuple

from pike_tui.games.pike.board.squares import Spot, cm_apart
from pike_tui.games.pike.bots.aims import aims_of, turns_left
from pike_tui.games.pike.bots.chances import Hurt, Outcome, as_fighter, as_target, exchange, loses_nerve, slips_away
from pike_tui.games.pike.bots.worth import Ideas, abilities, loss
from pike_tui.games.pike.positions import Positions, spot_of
from pike_tui.games.pike.state import Unit

ROOF = 25
"""What a unit's place upstairs is worth, where the roofs decide."""
_SILENCED = 3
"""What it is worth to keep an armed enemy from shooting for a turn."""
_CAUGHT = 15
"""What it is worth to lay hands on a unit that need only run."""
_OBJECTIVE, _BESIDE_THE_POINT = 2, 0.4


class Enemy(NamedTuple):
    unit: Unit
    spot: Spot
    weight: float
    settled: bool
    """It will not move again this turn."""
    shoots: bool
    engaged: bool


class Outlook:
    def __init__(self, positions: Positions, side: str, ideas: Ideas) -> None:
        self.positions, self.side, self.ideas = positions, side, ideas
        self.rules, self.state = positions.rules, positions.state
        self.aims = aims_of(self.rules, self.state, side)
        self.turns_left = turns_left(self.state)
        self.engaged = {unit for pair in self.state.engagements for unit in pair}
        self._earlier = self.state.order[: self.state.order.index(side)]

    @cached_property
    def own(self) -> list[Unit]:
        return self.state.fenrir(self.side)

    @cached_property
    def friends(self) -> list[Unit]:
        return [unit for unit in self.own if unit.on_board]

    @cached_property
    def targets(self) -> list[Unit]:
        holders = self.positions.holders.values()
        return [unit for unit in holders if unit.side != self.side and (unit.piloted or self.aims.must_destroy(unit))]

    @cached_property
    def enemies(self) -> list[Enemy]:
        found = []
        for unit in self.targets:
            able, engaged = abilities(self.rules, unit), unit.piloted and unit.id in self.engaged
            settled = engaged or not able.moves or (self.state.phase == "movement" and self.moves_earlier(unit))
            found.append(Enemy(unit, spot_of(unit), self.weight(unit), settled, able.shoots and not engaged, engaged))
        return found

    @cached_property
    def by_effort(self) -> list[tuple[Enemy, float]]:
        """Those who matter most, each with how hard it is for the team to reach and put out."""
        most = max((enemy.weight for enemy in self.enemies), default=0)
        team = [spot_of(friend) for friend in self.friends] or [Spot(0, 0)]
        middle = Spot(sum(spot.x for spot in team) // len(team), sum(spot.y for spot in team) // len(team))
        return [
            (enemy, self.ideas.ganging * (cm_apart(middle, enemy.spot) + 2 * enemy.unit.hits))
            for enemy in self.enemies
            if enemy.weight == most
        ]

    def moves_earlier(self, unit: Unit) -> bool:
        return unit.side in self._earlier

    @cached_property
    def _has_objective(self) -> bool:
        return any(not unit.piloted for unit in self.targets)

    def weight(self, target: Unit) -> float:
        """How much harm to it matters."""
        if not target.piloted:
            return _OBJECTIVE
        if self.aims.runs or self._has_objective or (self.aims.roofs and not target.roof):
            return _BESIDE_THE_POINT
        return 1

    def flees(self, unit: Unit) -> bool:
        if self.aims.runs:
            return True
        spent = self.aims.counts_units and unit.hits <= min(self.ideas.retreat, unit.max_hits // 2)
        # A side that is behind gains nothing by hiding.
        return spent and all(len(self.own) >= len(self.state.left(side)) for side in self.state.sides)

    def caution(self, unit: Unit) -> float:
        """How much harm to one of its own matters."""
        if not unit.piloted:
            return _OBJECTIVE
        if self.flees(unit):
            return 1.5
        if self.aims.hunts or self._has_objective or self.aims.escorts:
            return self.ideas.caution / 4
        return self.ideas.caution

    def roof_worth(self, unit: Unit) -> float:
        """With two friends upstairs the match is safe for now, and it is free to cross to an enemy's roof."""
        safe = sum(friend.roof for friend in self.friends if friend.id != unit.id) >= 2
        counted = self.aims.counts_roofs and self.turns_left <= 3
        return ROOF / 10 if safe and self.state.phase and not counted else ROOF

    def harm(self, hurt: Hurt, unit: Unit) -> float:
        """What it is worth to this side. Harm to its own is less than nothing."""
        lost = loss(hurt, unit, self.ideas)
        dropped = hurt.falls * ROOF if self.aims.roofs else 0
        if unit.side == self.side:
            return -self.caution(unit) * lost - dropped
        return self.weight(unit) * lost + dropped

    def worth(self, outcome: Outcome, unit: Unit, target: Unit) -> float:
        return self.harm(outcome.dealt, target) + self.harm(outcome.taken, unit)

    def slugging(self, unit: Unit, target: Unit, *, extra: bool = False) -> float:
        outcome = exchange(self.rules, as_fighter(self.rules, unit), as_fighter(self.rules, target), extra)
        return self.worth(outcome, unit, target)

    def pushing(self, unit: Unit, target: Unit, at: Spot) -> float:
        first, second = as_fighter(self.rules, unit), as_fighter(self.rules, target)
        outcome = exchange(self.rules, first, second, False, self.positions.floor.cm_to_edge(at))
        # When both go over, the side with more left upstairs has gained.
        spare = sum(each.roof for each in self.friends) - sum(each.roof for each in self.targets)
        trade = outcome.taken.falls * ROOF * (spare + self.ideas.daring) / 2 if self.aims.roofs else 0
        return self.worth(outcome, unit, target) + trade

    def fight(self, unit: Unit, enemy: Enemy) -> float:
        """Being engaged with it for this turn."""
        rivals = self.state.adversaries(enemy.unit) if enemy.engaged else []
        helped = any(rival.side == self.side and rival.id != unit.id for rival in rivals)
        worth = self.slugging(unit, enemy.unit, extra=helped)
        if self.aims.roofs and enemy.unit.roof and not helped:
            worth = max(worth, self.pushing(unit, enemy.unit, enemy.spot))
        if self.aims.runs:
            return worth - _CAUGHT
        if self.aims.hunts and not helped:
            return worth + _CAUGHT
        if self.aims.escorts and not helped:
            return worth + 2 * _SILENCED
        return worth + _SILENCED if enemy.shoots else worth

    def charge(self, unit: Unit, enemy: Enemy) -> float:
        """Trying to engage it, which a failed nerve or an evasion may bring to nothing."""
        rules, target, chance = self.rules, enemy.unit, 1.0
        if target.piloted and rules.rank(target.size) >= rules.rank(unit.size):
            chance -= loses_nerve(rules, unit.bravado, "bravery", badly=True)
        if not enemy.settled:
            chance *= 1 - slips_away(rules, as_target(rules, target), as_target(rules, unit))
        return chance * self.fight(unit, enemy)
