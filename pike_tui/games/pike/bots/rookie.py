"""The rookie goes straight for its objective, and attacks whoever is nearest."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.engine.actions import Action, Asked
from pike_tui.engine.match import Match
from pike_tui.engine.steps import Choice, Confirm
from pike_tui.games.bots import BotAction
from pike_tui.games.pike.board.squares import Spot, cm_apart, point
from pike_tui.games.pike.bots.walking import NO_WAY, walk_to
from pike_tui.games.pike.positions import Positions, spot_of
from pike_tui.games.pike.rules.engaging import why_cannot_engage
from pike_tui.games.pike.rules.holograms import binding
from pike_tui.games.pike.rules.movement import station_of, why_cannot_enter
from pike_tui.games.pike.rules.on_board.moving import destinations, the_board, usual_facing, why_cannot_walk
from pike_tui.games.pike.rules.restrictions import (
    longest_range,
    why_cannot_shoot,
    why_cannot_strike,
    why_held,
    why_no_pilot,
)
from pike_tui.games.pike.rules.sequence import finish_go
from pike_tui.games.pike.state import VEHICLE, Unit


def move_action(unit: Unit, end: Spot, facing: str) -> Action:
    words = {"unit": unit.id, "to": point(end.cell), "face": facing}
    return Action("move", words | {"storey": "roof"} if end.upstairs else words)


class Rookie:
    def __init__(self, side: str) -> None:
        self.side = side

    def next_action(self, match: Match) -> BotAction:
        positions = the_board(match.rules, match.state)  # type: ignore[arg-type]
        phase = positions.state.phase
        if phase is None:
            return BotAction(Action("deploy", {"side": self.side}))
        ideas = {"activation": self.activation, "movement": self.movement, "combat": self.combat}[phase](positions)
        return next(ideas, None) or BotAction(finish_go(positions.rules, positions.state))

    def answer(self, match: Match, action: Action, asked: Asked) -> str:
        question = asked.question
        if isinstance(question, Confirm):
            return "yes"
        default = getattr(question, "default", None)
        return question.open[0].value if default is None and isinstance(question, Choice) else str(default)

    def _aims_to(self, positions: Positions, goal: str) -> bool:
        return positions.rules.scenarios[positions.state.scenario].roles[self.side].aims_to(goal)

    def _targets(self, positions: Positions, unit: Unit) -> list[Unit]:
        """Nearest first, but anything that it must destroy before any pilot."""
        destroys = self._aims_to(positions, "destroy")
        found = [u for u in positions.holders.values() if u.side != self.side and (u.piloted or destroys)]
        return sorted(found, key=lambda other: (other.piloted, positions.cm_between(unit, other)))

    def activation(self, positions: Positions) -> Iterator[BotAction]:
        rules = positions.rules
        fastest = max(rules.options, key=lambda name: rules.options[name].moves)
        for unit in positions.state.fenrir(self.side):
            if unit.option or why_no_pilot(unit):
                continue
            watching = [other for other in positions.state.fenrir() if not positions.why_unseen(unit, other)]
            enemies = sum(1 for other in watching if other.opposes(unit))
            if unit.holograms == rules.styles[unit.style].holograms > 0 and enemies > len(watching) - enemies:
                yield BotAction(Action("hologram", {"unit": unit.id}), "enemies are watching")
            gap = min((positions.cm_between(unit, other) for other in self._targets(positions, unit)), default=0)
            far = not _is_armed(unit) or gap > longest_range(rules, unit) + unit.move
            if far and not why_held(rules, unit, "no_move"):
                yield BotAction(Action("option", {"unit": unit.id, "option": fastest}), "nothing to shoot at")

    def movement(self, positions: Positions) -> Iterator[BotAction]:
        rules, state = positions.rules, positions.state
        vehicle = state.units.get(VEHICLE)
        if vehicle and vehicle.side == self.side and not (vehicle.out or vehicle.moved):
            yield BotAction(Action("drive"), "on along the route")
        for unit in state.fenrir(self.side):
            if unit.guns and not _is_armed(unit) and not why_cannot_enter(rules, state, unit):
                yield BotAction(Action("station", {"unit": unit.id, "service": "reload"}), "out of ammunition")
            if not why_cannot_walk(rules, state, unit):
                end, why = self._destination(positions, unit)
                facing = usual_facing(positions, unit, end)
                if (end, facing) != (spot_of(unit), unit.facing):
                    yield BotAction(move_action(unit, end, facing), why)
            fights = not (_is_armed(unit) or self._aims_to(positions, "survive") or state.adversaries(unit))
            if fights and not why_cannot_engage(rules, unit):
                for enemy in positions.enemies_of(unit):
                    if positions.in_contact(unit, enemy):
                        yield BotAction(Action("engage", {"unit": unit.id, "target": enemy.id}), "it has no shots")

    def _destination(self, positions: Positions, unit: Unit) -> tuple[Spot, str]:
        ends, targets = destinations(positions, unit), self._targets(positions, unit)

        def towards(goals: list[Spot], among: list[Spot] = ends) -> Spot:
            walk = walk_to(positions.floor, frozenset(goals))
            return min(among, key=lambda end: walk.get(end, NO_WAY))

        station = station_of(positions.state, self.side)
        if not targets:
            return ends[0], "no enemy is on the board"
        if self._aims_to(positions, "survive"):
            return max(ends, key=lambda end: min(cm_apart(end, spot_of(each)) for each in targets)), "away from them"
        if self._aims_to(positions, "hold-roofs") and positions.floor.upstairs:
            if not (up := [end for end in ends if end.upstairs]):
                return towards(positions.floor.upstairs), "making for the roofs"
            ends = up
        elif (
            station
            and unit.guns
            and not _is_armed(unit)
            and cm_apart(spot_of(unit), station) < positions.cm_between(unit, targets[0])
        ):
            return towards([station]), "making for the station"
        target = targets[0]
        if _is_armed(unit):
            longest, mark = longest_range(positions.rules, unit), spot_of(target)
            for end in ends:
                if cm_apart(end, mark) <= longest and positions.sight.sees(end, mark):
                    moved = replace(unit, at=end.cell, roof=end.upstairs, facing=usual_facing(positions, unit, end))
                    if not positions.why_no_shot(moved, target, longest):
                        return end, f"for a shot at {target}"
        return towards([spot_of(target)], ends), f"closing on {target}"

    def combat(self, positions: Positions) -> Iterator[BotAction]:
        rules, state = positions.rules, positions.state
        for unit in state.fenrir(self.side):
            if (rivals := state.adversaries(unit)) and not why_cannot_strike(rules, unit):
                yield BotAction(Action("melee", {"unit": unit.id, "target": rivals[0].id}), "they are engaged")
            if why_cannot_shoot(rules, state, unit):
                continue
            for target in self._targets(positions, unit):
                hidden = any(hologram.hides for hologram in binding(rules, target, unit))
                for gun in unit.guns:
                    ready = gun.ammo and not (gun.fired or gun.lost or hidden)
                    if ready and not positions.why_no_shot(unit, target, rules.guns[gun.kind].maximum):
                        words = {"unit": unit.id, "target": target.id, "gun": gun.kind}
                        yield BotAction(Action("fire", words), "the nearest target")


def _is_armed(unit: Unit) -> bool:
    return any(gun.ammo and not gun.lost for gun in unit.guns)
