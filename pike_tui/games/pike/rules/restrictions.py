"""Why a unit cannot do something. Each gives its reason, or nothing if it can."""

from functools import lru_cache

from pike_tui.engine.steps import Impossible
from pike_tui.games.pike.positions import positions_in
from pike_tui.games.pike.ruleset.shape import Effect, MoveOption, Rules, spoken
from pike_tui.games.pike.state import State, Unit


def option_of(rules: Rules, unit: Unit) -> MoveOption:
    return rules.options[unit.option or rules.default_option]


def effects_on(rules: Rules, unit: Unit) -> list[tuple[str, Effect]]:
    if not unit.effects:
        return []
    return [(spoken(name), rules.effects[name]) for name, _ in unit.effects]


def why_absent(unit: Unit) -> str:
    if unit.out:
        return Impossible(f"{unit} is out")
    return Impossible(f"{unit} arrives in turn {unit.arrives}") if unit.arrives else ""


def why_no_pilot(unit: Unit) -> str:
    return why_absent(unit) or ("" if unit.piloted else Impossible(f"{unit} is not a FENRIR"))


@lru_cache(maxsize=256)
def why_held(rules: Rules, unit: Unit, *forbids: str) -> str:
    """Being prone or in a station, or under an effect that has any of the flags `forbids`."""
    if reason := why_no_pilot(unit):
        return reason
    if unit.in_station:
        return f"{unit} is in a station"
    if unit.prone:
        return f"{unit} is prone until turn {unit.stands_on}"
    for name, effect in effects_on(rules, unit):
        if any(getattr(effect, flag) for flag in forbids):
            return f"{unit} {'must fall back' if effect.retreats else f'is {name}'}"
    return ""


def why_cannot_move(rules: Rules, unit: Unit) -> str:
    if reason := why_held(rules, unit, "no_move"):
        return reason
    return "" if option_of(rules, unit).moves else f"{unit} chose to {unit.option or rules.default_option} this turn"


def why_engaged(state: State, unit: Unit) -> str:
    adversaries = state.adversaries(unit)
    return f"{unit} is engaged with {adversaries[0]}" if adversaries else ""


def why_cannot_leave(rules: Rules, state: State, unit: Unit) -> str:
    return why_cannot_move(rules, unit) or why_engaged(state, unit)


def why_spent(unit: Unit) -> str:
    """A unit strikes once a turn, and not in a turn in which it shoots."""
    if unit.struck:
        return f"{unit} has fought this turn"
    return f"{unit} has shot this turn" if unit.shot_at else ""


def why_cannot_strike(rules: Rules, unit: Unit) -> str:
    return why_held(rules, unit, "no_attack") or why_spent(unit)


def why_cannot_jump(rules: Rules, state: State, unit: Unit) -> str:
    if reason := why_cannot_strike(rules, unit):
        return reason
    return why_cannot_leave(rules, state, unit) if unit.roof else f"{unit} is not on a roof"


def is_out_of_ammunition(unit: Unit) -> bool:
    working = [gun for gun in unit.guns if not gun.lost]
    return bool(working) and not any(gun.ammo for gun in working)


def why_cannot_shoot(rules: Rules, state: State, unit: Unit) -> str:
    if reason := why_no_pilot(unit):
        return reason
    working = [gun for gun in unit.guns if not gun.lost]
    if not working:
        return Impossible(f"{unit} has no {'working ' if unit.guns else ''}guns")
    if reason := why_held(rules, unit, "no_attack", "no_shooting") or why_engaged(state, unit):
        return reason
    if unit.struck:
        return why_spent(unit)
    if option_of(rules, unit).no_shooting and rules.styles[unit.style].sprint_shots is None:
        return f"{unit} chose to {unit.option or rules.default_option}, and cannot shoot"
    if not any(gun.ammo > 0 and not gun.fired for gun in working):
        return f"{unit} has fired this turn" if unit.shot_at else f"{unit} is out of ammunition"
    return ""


@lru_cache(maxsize=256)
def longest_range(rules: Rules, unit: Unit) -> int:
    """Of the guns that it could fire now or, failing those, of any that work."""
    working = [gun for gun in unit.guns if not gun.lost]
    ready = [gun for gun in working if gun.ammo and not gun.fired]
    return max((rules.guns[gun.kind].maximum for gun in ready or working), default=0)


def can_attack(rules: Rules, state: State, unit: Unit) -> bool:
    """On the board, it also needs an enemy that it could reach."""
    if state.adversaries(unit) and not why_cannot_strike(rules, unit):
        return True
    shoots = not why_cannot_shoot(rules, state, unit)
    jumps = unit.roof and not why_cannot_jump(rules, state, unit)
    if not (shoots or jumps) or not (positions := positions_in(rules, state)):
        return shoots or jumps
    longest = longest_range(rules, unit)
    return any(
        (shoots and not positions.why_no_shot(unit, target, longest))
        or (jumps and not target.roof and not positions.why_no_jump(unit, target))
        for target in positions.holders.values()
        if target.side != unit.side and positions.sees(unit, target)
    )


def why_not_a_target(attacker: Unit, target: Unit) -> str:
    if target.id == attacker.id:
        return Impossible(f"{target} cannot attack itself")
    if reason := why_absent(target):
        return reason
    if target.side == attacker.side:
        return f"{target} is on the same side"
    return f"{target} is in a station" if target.in_station else ""


def why_not_an_opponent(attacker: Unit, target: Unit) -> str:
    """For close combat, which a gangway cannot be part of."""
    return Impossible(f"{target} can only be shot") if target.kind == "gangway" else why_not_a_target(attacker, target)
