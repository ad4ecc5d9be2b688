"""A bot that plays one side, for the scenario's objective."""

from msgspec.structs import replace

from pike_tui.engine.steps import NONE
from pike_tui.games.pike.lab.battlefield import Battlefield, listing
from pike_tui.games.pike.lab.chase import fastest, lies_in_wait
from pike_tui.games.pike.lab.ground import FAR
from pike_tui.games.pike.lab.judgement import brawl_value, damage_by_range, firepower, punch, shot_value, usable_guns
from pike_tui.games.pike.lab.moves import aims_of, enemies_of, plan, priority
from pike_tui.games.pike.rules.holograms import binding
from pike_tui.games.pike.rules.melee import combat_modifiers
from pike_tui.games.pike.rules.restrictions import (
    option_of,
    why_cannot_jump,
    why_cannot_move,
    why_cannot_shoot,
    why_cannot_strike,
    why_held,
)
from pike_tui.games.pike.state import VEHICLE, Unit

_SHIELDS_WITHIN = _JUMPS_WITHIN = 10
_WORTH_A_SHOT = 0.2
"""The share of a gun's best damage below which ammunition is saved, until the last turns."""


class Bot:
    def __init__(self, field: Battlefield, side: str) -> None:
        self.field, self.side, self.rules = field, side, field.rules
        self.aims = aims_of(field, side)

    def _units(self) -> list[str]:
        return [unit.id for unit in self.field.state.fenrir(self.side)]

    def _unit(self, unit: str) -> Unit:
        return self.field.state.units[unit]

    def _shoots_with(self, unit: Unit, option: str) -> bool:
        return not self.rules.options[option].no_shooting or self.rules.styles[unit.style].sprint_shots is not None

    def activation(self) -> None:
        field, rules = self.field, self.rules
        for unit in map(self._unit, self._units()):
            viewers = field.viewers(unit) if unit.holograms else []
            if sum(1 if viewer.opposes(unit) else -1 for viewer in viewers) > 0:
                kind = {"kind": unit.loaded[0]} if unit.loaded else {}
                field.do("hologram", unit=unit.id, viewers=listing(viewers), **kind)
        for unit in map(self._unit, self._units()):
            if not why_held(rules, unit, "no_move") and (option := self._option(unit)) != rules.default_option:
                field.do("option", unit=unit.id, option=option)

    def _option(self, unit: Unit) -> str:
        field, rules = self.field, self.rules
        if self.aims.hide or not usable_guns(unit) or why_held(rules, unit, "retreats"):
            return fastest(rules)
        if field.state.adversaries(unit):
            return rules.default_option
        if self.aims.chases(unit, enemies := enemies_of(field, unit, self.aims)):
            steadiest = max(rules.options, key=lambda name: rules.options[name].shots)
            return steadiest if lies_in_wait(field, unit, enemies) else fastest(rules)

        best, most = rules.default_option, float("-inf")
        for name, option in sorted(rules.options.items(), key=lambda item: item[1].moves):
            shoots = self._shoots_with(unit, name)
            bonus = option.shots + ((rules.styles[unit.style].sprint_shots or 0) if option.no_shooting else 0)
            move = plan(field, replace(unit, targeting=unit.targeting + bonus), self.aims, option.moves, shoots=shoots)
            # The enemy may move before it fires, so standing still is worth a little less than it looks.
            value = move.value if option.moves else move.value - 1
            value -= option.target / 2
            if value > most:
                best, most = name, value
            must_climb = self.aims.roofs and not unit.roof
            if option.moves and (move.engage or (move.gain > punch(rules, unit) and not must_climb)):
                break
        return best

    def movement(self) -> None:
        field = self.field
        if (vehicle := field.state.units.get(VEHICLE)) and vehicle.side == self.side and not vehicle.out:
            field.do("drive")
            field.follow(VEHICLE)
        for name in self._units():
            unit = self._unit(name)
            if why_cannot_move(self.rules, unit):
                continue
            if field.state.adversaries(unit) and self._wants_out(unit, field.state.adversaries(unit)[0]):
                field.do("disengage", unit=name)
            if not field.state.adversaries(unit):
                self._move(self._unit(name))

    def _wants_out(self, unit: Unit, enemy: Unit) -> bool:
        if self.aims.hunts and not why_held(self.rules, unit, "retreats"):
            return False
        if self.aims.hide or why_held(self.rules, unit, "retreats") or (self.aims.wreck and enemy.piloted):
            return True
        return firepower(self.rules, unit) > max(0.0, brawl_value(self.rules, unit, enemy)) + 2

    def _move(self, unit: Unit) -> None:
        field, option = self.field, unit.option or self.rules.default_option
        move = plan(field, unit, self.aims, option_of(self.rules, unit).moves, shoots=self._shoots_with(unit, option))
        field.at[unit.id] = move.to
        if field.ground.up[move.to] != unit.roof:
            field.do("descend" if unit.roof else "climb", unit=unit.id)
        if move.station:
            field.do("station", unit=unit.id, service="reload")
        elif (enemy := move.engage) and not why_held(self.rules, unit, "no_attack"):
            free = enemy.piloted and not (why_held(self.rules, enemy, "no_move") or field.state.adversaries(enemy))
            free = free and not enemy.moved and field.moves_before(unit, enemy)
            evades = free and Bot(field, enemy.side)._wants_out(enemy, unit)
            field.do("engage", unit=unit.id, target=enemy.id, evade="yes" if evades else "no")

    def combat(self) -> None:
        for name in self._units():
            unit, state = self._unit(name), self.field.state
            if adversaries := state.adversaries(unit):
                if not why_cannot_strike(self.rules, unit):
                    self._fight(unit, max(adversaries, key=lambda enemy: priority(enemy, self.aims)))
            elif not self._jump(unit):
                for gun in dict.fromkeys(usable_guns(unit)):
                    self._fire(self._unit(name), gun)

    def _shield(self, target: Unit) -> dict[str, str]:
        if target.kind != "vehicle":
            return {}
        field = self.field
        escorts = (unit for unit in field.state.fenrir(target.side) if not unit.in_station)
        near = [unit for unit in escorts if field.apart(unit, target) <= _SHIELDS_WITHIN]
        return {"shield": max(near, key=lambda unit: unit.hits).id if near else NONE}

    def _fight(self, unit: Unit, enemy: Unit) -> None:
        field, words = self.field, self._shield(enemy)
        if unit.roof and enemy.piloted and not (enemy.struck or enemy.shot_at):
            # A push mostly takes both over, which suits the weaker fighter, or a side with more on the roofs.
            pushers = [own for own, other in ((unit, enemy), (enemy, unit)) if self._would_push(own, other)]
            words = {"push": listing(pushers), "edge": str(field.ground.to_edge(field.at[unit.id]))}
        field.do("melee", unit=unit.id, target=enemy.id, **words)
        field.follow(unit.id, enemy.id)

    def _would_push(self, unit: Unit, enemy: Unit) -> bool:
        if aims_of(self.field, unit.side).roofs:
            own, theirs = (sum(1 for u in self.field.state.fenrir(one.side) if u.roof) for one in (unit, enemy))
            return own > theirs
        weaker = combat_modifiers(self.rules, unit).total < combat_modifiers(self.rules, enemy).total
        return weaker and unit.hits > enemy.hits

    def _jump(self, unit: Unit) -> bool:
        field = self.field
        if not unit.roof or self.aims.roofs or self.aims.hide or why_cannot_jump(self.rules, field.state, unit):
            return False
        below = [e for e in enemies_of(field, unit, self.aims) if not e.roof and not e.in_station]
        below = [enemy for enemy in below if field.apart(unit, enemy) <= _JUMPS_WITHIN]
        would_rather_shoot = bool(usable_guns(unit)) and not self.rules.styles[unit.style].blade
        if not below or would_rather_shoot or unit.hits < punch(self.rules, unit):
            return False
        enemy = max(below, key=lambda other: priority(other, self.aims))
        field.do("jump", unit=unit.id, target=enemy.id, **self._shield(enemy))
        field.at[unit.id] = field.at[enemy.id]
        return True

    def _fire(self, unit: Unit, gun: str) -> None:
        field, rules, state = self.field, self.rules, self.field.state
        if gun not in usable_guns(unit) or why_cannot_shoot(rules, state, unit):
            return
        enemies = enemies_of(field, unit, self.aims)
        best, most = None, 0.0
        for enemy in enemies:
            cm = field.range(unit, enemy)
            if cm > rules.guns[gun].maximum or enemy.in_station or field.guarded(enemy) or binding(rules, enemy, unit):
                continue
            value = shot_value(rules, unit, enemy, gun, cm) * (0.5 if field.behind_wall(enemy, unit) else 1)
            # Half of the hits on an engaged enemy strike a friend.
            if not (enemy.piloted and state.adversaries(enemy)) and value * priority(enemy, self.aims) > most:
                best, most = enemy, value * priority(enemy, self.aims)
        # In a chase, the quarry may never be seen again.
        last_chance = state.turn + rules.shooting.ammunition > (state.turns or FAR) or self.aims.chases(unit, enemies)
        if best and (last_chance or most > _WORTH_A_SHOT * damage_by_range(rules, (gun,), unit.targeting)[0]):
            band = "short" if field.range(unit, best) <= rules.guns[gun].short else "long"
            wall = "yes" if field.behind_wall(best, unit) else "no"
            field.do("fire", unit=unit.id, target=best.id, gun=gun, range=band, wall=wall, **self._shield(best))
