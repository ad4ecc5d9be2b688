"""The rookie goes straight for its objective, and attacks whoever is nearest."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pike_tui.engine.actions import Action, Asked
from pike_tui.engine.match import Match
from pike_tui.engine.steps import Choice
from pike_tui.games.bots import BotAction, plain_answer
from pike_tui.games.pike.board.squares import Spot, cm_apart, cm_to_nearest, facing_towards, nearest
from pike_tui.games.pike.bots.actions import drive_on, shielder, square_action, to_place
from pike_tui.games.pike.bots.aims import aims_of
from pike_tui.games.pike.bots.walking import NO_WAY, roofs_joined_to, spots_touching, walk_to, walk_to_roofs
from pike_tui.games.pike.bots.worth import is_armed
from pike_tui.games.pike.positions import Positions, spot_of
from pike_tui.games.pike.rules.engaging import why_cannot_engage
from pike_tui.games.pike.rules.holograms import is_hidden
from pike_tui.games.pike.rules.movement import station_of, why_cannot_enter
from pike_tui.games.pike.rules.on_board.moving import destinations, the_board, usual_facing, why_cannot_walk
from pike_tui.games.pike.rules.on_board.placing import starting_facing
from pike_tui.games.pike.rules.restrictions import (
    longest_range,
    why_cannot_shoot,
    why_cannot_strike,
    why_held,
    why_no_pilot,
)
from pike_tui.games.pike.rules.sequence import finish_go
from pike_tui.games.pike.state import State, Unit


class Rookie:
    def __init__(self, side: str) -> None:
        self.side = side

    def next_action(self, match: Match) -> BotAction:
        positions = the_board(match.rules, match.state)  # type: ignore[arg-type]
        glance, phase = _Glance(positions, self.side), positions.state.phase
        if phase is None:
            return glance.deployment()
        ideas = {"activation": glance.activation, "movement": glance.movement, "combat": glance.combat}[phase]()
        return next(ideas, None) or BotAction(finish_go(positions.rules, positions.state), "nothing more to do")

    def answer(self, match: Match, action: Action, asked: Asked) -> str:
        question = asked.question
        if isinstance(question, Choice) and question.name == "shield":
            return shielder(match.state, question)
        return plain_answer(question)


class _Glance:
    """One moment of a match as the rookie sees it, and its ideas for each phase."""

    def __init__(self, positions: Positions, side: str) -> None:
        self.positions, self.side = positions, side
        self.aims = aims_of(positions.rules, positions.state, side)
        others = [unit for unit in positions.holders.values() if unit.side != side]
        self.enemies = [unit for unit in others if unit.piloted or self.aims.must_destroy(unit)]
        self.busy = _fighting_friends(positions.state, side)

    def _targets(self, unit: Unit, among: list[Unit]) -> list[Unit]:
        """Nearest first, but anything that it must destroy before any pilot, and those that its friends fight last."""
        if len(among) < 2:
            return among
        here = spot_of(unit)
        return sorted(among, key=lambda other: (other.piloted, other.id in self.busy, cm_apart(here, spot_of(other))))

    def deployment(self) -> BotAction:
        """Where it may start anywhere, it starts at its objective."""
        positions, aims = self.positions, self.aims
        prizes = [spot_of(unit) for unit in positions.holders.values() if aims.must_destroy(unit)]
        if (prizes or aims.roofs) and not positions.layout.starts.get(self.side):
            unit, spots = to_place(positions, self.side)
            if prizes:
                spot, why = nearest(prizes[0], spots), "near its target"
            else:
                middle = Spot(positions.layout.wide // 2, positions.layout.deep // 2)
                spot, why = nearest(middle, (spot for spot in spots if spot.upstairs)), "the roofs decide this match"
            if unit and spot:
                facing = facing_towards(spot, prizes[0]) if prizes else starting_facing(positions, spot)
                return BotAction(square_action("place", unit, spot, facing), why)
        return BotAction(Action("deploy", {"side": self.side}), "into their starting places")

    def activation(self) -> Iterator[BotAction]:
        positions, rules = self.positions, self.positions.rules
        fastest = max(rules.options, key=lambda name: rules.options[name].moves)
        for unit in positions.state.fenrir(self.side):
            if unit.option or why_no_pilot(unit):
                continue
            if unit.holograms == rules.styles[unit.style].holograms > 0:
                watching = [other for other in positions.state.fenrir() if positions.sees(unit, other)]
                enemies = sum(1 for other in watching if other.opposes(unit))
                if enemies > len(watching) - enemies:
                    yield BotAction(Action("hologram", {"unit": unit.id}), "enemies are watching")
            if self._is_far(unit) and not why_held(rules, unit, "no_move"):
                yield BotAction(Action("option", {"unit": unit.id, "option": fastest}), "nothing to shoot at")

    def _is_far(self, unit: Unit) -> bool:
        if not is_armed(unit):
            return True
        reach = longest_range(self.positions.rules, unit) + unit.move
        return bool(self.enemies) and all(self.positions.cm_between(unit, other) > reach for other in self.enemies)

    def movement(self) -> Iterator[BotAction]:
        positions, rules, state = self.positions, self.positions.rules, self.positions.state
        if drive := drive_on(state, self.side):
            yield drive
        for unit in state.fenrir(self.side):
            if state.adversaries(unit):
                continue
            if _needs_reload(unit) and not why_cannot_enter(rules, state, unit):
                yield BotAction(Action("station", {"unit": unit.id, "service": "reload"}), "out of ammunition")
            if not why_cannot_walk(rules, state, unit):
                end, why = self._destination(unit)
                facing = usual_facing(positions, unit, end)
                if (end, facing) != (spot_of(unit), unit.facing):
                    yield BotAction(square_action("move", unit, end, facing), why)
            if unit.on_board and not (self.aims.runs or self._can_shoot(unit)):
                around = spots_touching(positions.floor, spot_of(unit))
                touching = [enemy for enemy in self.enemies if spot_of(enemy) in around]
                if touching and not why_cannot_engage(rules, unit):
                    enemy = self._targets(unit, touching)[0]
                    yield BotAction(Action("engage", {"unit": unit.id, "target": enemy.id}), "it has no shot")

    def _can_shoot(self, unit: Unit) -> bool:
        return is_armed(unit) and any(enemy.id not in self.busy for enemy in self.enemies)

    def _destination(self, unit: Unit) -> tuple[Spot, str]:
        positions = self.positions
        ends, targets = destinations(positions, unit), self._targets(unit, self.enemies)

        def towards(walk: dict[Spot, int], among: list[Spot] = ends) -> Spot:
            costs = [walk.get(end, NO_WAY) for end in among]
            return among[costs.index(min(costs))]

        station = station_of(positions.state, self.side)
        if not targets:
            return ends[0], "no enemy is on the board"
        if self.aims.runs:
            gaps = cm_to_nearest(ends, [spot_of(each) for each in targets])
            return ends[gaps.index(max(gaps))], "away from them"
        if self.aims.roofs and positions.floor.upstairs:
            if not (up := [end for end in ends if end.upstairs]):
                return towards(walk_to_roofs(positions.floor)), "making for the roofs"
            ends = up
        elif station and _needs_reload(unit):
            # The marker moves on next turn, so a station is worth making for only if it can be reached now.
            end = towards(walk_to(positions.floor, station))
            if not why_cannot_enter(positions.rules, positions.state, replace(unit, at=end.cell, roof=end.upstairs)):
                return end, "to reload at the station"
        target = targets[0]
        if self._can_shoot(unit):
            longest, mark, own = longest_range(positions.rules, unit), spot_of(target), spot_of(unit)
            in_range = (end for end in ends if cm_apart(end, mark) <= longest and positions.sight.sees(end, mark))
            for end in _walls_last(positions, in_range):
                moved = replace(unit, at=end.cell, roof=end.upstairs, facing=usual_facing(positions, unit, end))
                if not positions.why_no_shot(moved, target, longest):
                    if end != own and own in ends and _can_wait_in_cover(positions, unit, target):
                        return own, "waiting behind the wall"
                    return end, f"for a shot at {target}"
        floor = positions.floor
        if self.aims.roofs and unit.roof and spot_of(target) not in roofs_joined_to(floor, spot_of(unit)):
            # The way on foot leads to a ramp that it will not go down, and often away from the target.
            return min(ends, key=lambda end: cm_apart(end, spot_of(target))), f"as near to {target} as the roofs go"
        return towards(walk_to(floor, spot_of(target)), ends), f"closing on {target}"

    def combat(self) -> Iterator[BotAction]:
        positions, rules, state = self.positions, self.positions.rules, self.positions.state
        for unit in state.fenrir(self.side):
            if (rivals := state.adversaries(unit)) and not why_cannot_strike(rules, unit):
                yield BotAction(
                    Action("melee", {"unit": unit.id, "target": min(rivals, key=lambda u: u.piloted).id}),
                    "they are engaged",
                )
            guns = [gun for gun in unit.guns if gun.ammo and not (gun.fired or gun.lost)]
            if not guns or why_cannot_shoot(rules, state, unit):
                continue
            in_sight = [enemy for enemy in self.enemies if enemy.id not in self.busy and positions.sees(unit, enemy)]
            for target in self._targets(unit, in_sight):
                if is_hidden(rules, target, unit):
                    continue
                for gun in guns:
                    if not positions.why_no_shot(unit, target, rules.guns[gun.kind].maximum):
                        words = {"unit": unit.id, "target": target.id, "gun": gun.kind}
                        yield BotAction(
                            Action("fire", words), "the nearest target" if target.piloted else "it must be destroyed"
                        )


def _fighting_friends(state: State, side: str) -> set[str]:
    """The enemies at whom a shot is as likely to hit one of its own."""
    busy = set()
    for first, second in state.engagements:
        pair = state.units[first], state.units[second]
        if side in (pair[0].side, pair[1].side):
            busy.update([unit.id for unit in pair if unit.piloted])
    return busy


def _walls_last(positions: Positions, spots: Iterable[Spot]) -> Iterator[Spot]:
    """A wall is no cover to whoever stands on it."""
    walls = []
    for spot in spots:
        if positions.layout.ground.get(spot.cell) == "wall":
            walls.append(spot)
        else:
            yield spot
    yield from walls


def _can_wait_in_cover(positions: Positions, unit: Unit, target: Unit) -> bool:
    """Only for a target that has yet to move, so that two rookies never wait for each other."""
    order = positions.state.order
    yet_to_move = target.piloted and order.index(target.side) > order.index(unit.side)
    return yet_to_move and positions.behind_wall(unit, target) and positions.sees(unit, target)


def _needs_reload(unit: Unit) -> bool:
    return not is_armed(unit) and any(not gun.lost for gun in unit.guns)
