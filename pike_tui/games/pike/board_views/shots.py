"""The shots that a unit would have from a square, and face there. Each is found by trying the rule itself."""

from fractions import Fraction

from msgspec.structs import replace

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import Action, Answers, perform
from pike_tui.engine.board_views import Shot
from pike_tui.engine.dice import dice, outcomes
from pike_tui.engine.odds.calculator import percent
from pike_tui.engine.steps import Roll
from pike_tui.games.pike.positions import Positions
from pike_tui.games.pike.rules.convoy import roll_into_melee
from pike_tui.games.pike.rules.holograms import binding, is_hidden
from pike_tui.games.pike.rules.on_board.moving import the_board
from pike_tui.games.pike.rules.restrictions import longest_range, why_cannot_shoot
from pike_tui.games.pike.rules.shooting import fire
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import State, Unit

_A_MISS = (False, False)


def blocked_target(positions: Positions, unit: Unit) -> Unit | None:
    """For a unit that could fire, but at no one: the nearest enemy, so that it can be told what is in the way."""
    rules = positions.rules
    if not unit.on_board or why_cannot_shoot(rules, positions.state, unit):
        return None
    others = (other for other in positions.holders.values() if other.side != unit.side)
    shown = (other for other in others if not is_hidden(rules, other, unit))
    if any(not positions.why_no_shot(unit, other, longest_range(rules, unit)) for other in shown):
        return None
    return positions.nearest_enemy(unit)


def shots_and_threats(rules: Rules, state: State, unit: Unit) -> tuple[tuple[Shot, ...], tuple[Shot, ...]]:
    """`unit` may be a copy that stands somewhere else. The nearest come first, but a shot that is turned aside last."""
    if not unit.on_board:
        return (), ()
    in_combat = replace(state, units=state.units | {unit.id: unit}, phase="combat", order=tuple(state.sides), go="")
    positions = the_board(rules, in_combat)
    others = [other for other in positions.holders.values() if other.side != unit.side]
    others.sort(key=lambda other: positions.cm_between(unit, other))
    targets = sorted(others, key=lambda other: _is_turned_aside(rules, unit, other))
    shots = (_best_shot(positions, unit, other, other.id) for other in targets)
    threats = (_best_shot(positions, other, unit, other.id) for other in others)
    return tuple(filter(None, shots)), tuple(filter(None, threats))


def _best_shot(positions: Positions, shooter: Unit, target: Unit, other: str) -> Shot | None:
    rules, state = positions.rules, replace(positions.state, go=shooter.side)
    if positions.why_no_shot(shooter, target, longest_range(rules, shooter)):
        return None
    found = []
    for gun in dict.fromkeys(gun.kind for gun in shooter.guns):
        action = Action("fire", {"unit": shooter.id, "target": target.id, "gun": gun})
        try:
            progress = perform(fire(rules, state), action, Answers(assume=True, unwatched=True))
        except Refused:
            continue
        assert progress.waiting and isinstance(progress.waiting.question, Roll)
        chance = _chance_of_other_than(progress.waiting.question, _A_MISS)
        answers = {asked.key: asked.answer for asked in progress.trail}
        damage, wall = dice(rules.guns[gun].damage).times(int(answers["count"])), answers.get("wall") == "yes"
        about = [f"{spoken(gun)} {damage}", answers["range"]]
        if wall:
            about.append("wall")
        if _is_turned_aside(rules, shooter, target):
            chance, about = Fraction(0), ["a hologram turns it aside"]
        elif target.piloted and state.adversaries(target):
            chance *= _chance_not_to_stray(rules, shooter, target)
            about.append("may stray")
        shot = Shot(other, percent(chance), ", ".join(about), wall, gun)
        found.append((chance * damage.count * (damage.sides + 1), shot))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _is_turned_aside(rules: Rules, shooter: Unit, target: Unit) -> bool:
    return any(hologram.redirects for hologram in binding(rules, target, shooter))


def _chance_not_to_stray(rules: Rules, shooter: Unit, target: Unit) -> Fraction:
    who_is_hit = next(roll_into_melee(rules, shooter, target, ""))
    assert isinstance(who_is_hit, Roll)
    return 1 - _chance_of_other_than(who_is_hit, 0)


def _chance_of_other_than(roll: Roll, reading: object) -> Fraction:
    assert roll.reads
    falls = outcomes(roll.dice)
    others = sum(ways for rolled, ways in falls if roll.reads(rolled.total) != reading)
    return Fraction(others, sum(ways for _, ways in falls))
