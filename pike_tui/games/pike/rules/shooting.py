"""Shooting: bundles, hit scores, walls, gangways and shots that go astray."""

from msgspec.structs import replace

from pike_tui.engine.dice import Dice, dice
from pike_tui.engine.events import Deed, Note
from pike_tui.engine.modifiers import Modifiers
from pike_tui.engine.steps import Choice, Forbid, Impossible, Option, Roll, Steps, alter, call, do, high, yes_no
from pike_tui.games.pike.positions import Positions, positions_in
from pike_tui.games.pike.reference.wording import times
from pike_tui.games.pike.rules.convoy import ask_shield, roll_into_melee
from pike_tui.games.pike.rules.damage import roll_damage, take_damage
from pike_tui.games.pike.rules.falling import fall
from pike_tui.games.pike.rules.holograms import binding, is_hidden
from pike_tui.games.pike.rules.picking import known, pick, pick_known, pick_many, unit_options
from pike_tui.games.pike.rules.restrictions import (
    effects_on,
    longest_range,
    option_of,
    why_absent,
    why_cannot_shoot,
    why_no_pilot,
    why_not_a_target,
)
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.rules.worked_out import RESULT, ask_damage
from pike_tui.games.pike.rules.wounds import Harm
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import State, Unit


def fire(rules: Rules, state: State) -> Steps[None]:
    state, shooter = yield from act(rules, state, "combat", lambda unit: why_cannot_shoot(rules, state, unit))
    positions = positions_in(rules, state)
    target = yield from _pick_target(rules, state, shooter, positions)
    cm = positions.range_to(shooter, target) if positions else None
    gun, bundle = yield from _pick_bundle(rules, shooter, cm)
    yield Note(f"{shooter} fires {times(len(bundle), spoken(gun))} at {target}", "title")
    result = yield from RESULT
    by_dice, damage = result == "dice", dice(rules.guns[gun].damage).times(len(bundle))
    stated = (yield from ask_damage(target, damage)) if result in ("hit", "critical") else None
    escort = None if result == "missed" else (yield from ask_shield(rules, state, shooter, target))

    guns = [replace(g, ammo=max(0, g.ammo - 1), fired=True) if i in bundle else g for i, g in enumerate(shooter.guns)]
    if by_dice:
        wall = not shooter.roof and (yield from _has_wall(target, shooter, positions))
        modifiers = hit_modifiers(rules, shooter, target, gun, (yield from _is_short(rules, gun, cm)))
        shooter = yield from alter(shooter, guns=tuple(guns), shot_at=target.id)
        hit, critical = yield from _roll_to_hit(rules, shooter, target, modifiers)
    else:
        wall, hit, critical = False, result != "missed", result == "critical"
        shooter = yield from alter(shooter, guns=tuple(guns), shot_at=target.id)
        yield Note(f"Worked out at the table: {_verdict(target, hit, critical)}")
    yield Deed("shot", shooter.id, target.id, 1 if hit else 0, spoken(gun))
    if not hit:
        return
    victim = yield from _who_is_hit(rules, state, shooter, target, escort, by_dice)
    victim = shooter if victim.id == shooter.id else victim
    yield Deed("hit", shooter.id, victim.id)
    harm = Harm(shooter.id, spoken(gun), state.clock)
    shot = (rules, victim, damage if stated is None else stated, harm, critical, wall and victim.id == target.id)
    if victim.kind != "gangway":
        yield from do(_deal, *shot)
    elif (yield from call(_deal, *shot)).out:
        yield from _drop_riders(rules, state, shooter, victim)


def _deal(rules: Rules, victim: Unit, damage: Dice | int, harm: Harm, critical: bool, wall: bool) -> Steps[Unit]:
    amount = (yield from roll_damage("damage", damage, harm.by, "Damage")) if isinstance(damage, Dice) else damage
    return (yield from take_damage(rules, victim, amount, harm, critical, wall))


def _has_wall(target: Unit, shooter: Unit, positions: Positions | None) -> Steps[bool]:
    choice = yes_no("wall", "Wall", quiet=True, key="w")
    if positions and positions.behind_wall(target, shooter):
        choice = known(choice, "yes", f"By the board, {target} is behind a wall")
    elif positions:
        choice = known(choice, "no", f"By the board, no wall protects {target}")
    return (yield from choice) == "yes"


def _is_short(rules: Rules, gun: str, cm: float | None) -> Steps[bool]:
    gun_type = rules.guns[gun]
    ranges = (
        Option("short", "Short", "s", detail=f"up to {gun_type.short} cm"),
        Option("long", "Long", "l", detail=f"up to {gun_type.maximum} cm"),
    )
    choice = Choice("range", "Range", ranges, assumed="short range")
    if cm is not None:
        right = "short" if cm <= gun_type.short else "long"
        choice = known(choice, right, f"By the board it is {cm:.3g} cm, which is {right} range")
    return (yield from choice) == "short"


def _pick_target(rules: Rules, state: State, shooter: Unit, positions: Positions | None) -> Steps[Unit]:
    def why_not(unit: Unit) -> str:
        hidden = is_hidden(rules, unit, shooter)
        reason = why_not_a_target(shooter, unit) or (f"{unit} is hidden by a hologram" if hidden else "")
        return reason or (positions.why_no_shot(shooter, unit, longest_range(rules, shooter)) if positions else "")

    target = yield from pick(state, "target", "At whom?", why_not, friends_of=shooter, if_none="No enemy can be shot")
    if not positions and target.prone and any(unit.opposes(shooter) and not unit.prone for unit in state.fenrir()):
        near = f"within {rules.shooting.prone_guard} cm of {target}"
        prompt = f"Is a standing enemy of {shooter} {near}, who is prone?"
        if (yield from yes_no("guarded", prompt, assumed="no enemy stands near a prone target")) == "yes":
            yield from Forbid(f"A prone unit cannot be shot with a standing enemy {near}")
    return target


def _pick_bundle(rules: Rules, shooter: Unit, cm: float | None) -> Steps[tuple[str, list[int]]]:
    """The type of gun, and which of the shooter's guns fire. `cm` is the range, if the board knows it."""
    guns = shooter.guns
    # The fullest go first, which leaves the most guns able to fire together later.
    working: dict[str, list[int]] = {gun.kind: [] for gun in guns}
    ready = dict.fromkeys(working, 0)
    for at, gun in sorted(enumerate(guns), key=lambda each: (each[1].fired, -each[1].ammo)):
        if not gun.lost:
            working[gun.kind].append(at)
            if gun.ammo and not gun.fired:
                ready[gun.kind] += 1

    def why_not(kind: str) -> str:
        if not working[kind]:
            return Impossible(f"{shooter}'s {spoken(kind)} is destroyed")
        if cm is not None and cm > (most := rules.guns[kind].maximum) and ready[kind]:
            return f"{shooter}'s {spoken(kind)} reaches {most} cm, and the range is {cm:.3g}"
        reason = "has fired this turn" if any(guns[at].fired for at in working[kind]) else "is empty"
        return "" if ready[kind] else f"{shooter}'s {spoken(kind)} {reason}"

    def option(number: int, kind: str) -> Option:
        detail = f"{dice(rules.guns[kind].damage).times(ready[kind] or 1)}, up to {rules.guns[kind].maximum} cm"
        return Option(kind, spoken(kind), str(number), why_not(kind), detail)

    kind = yield from Choice("gun", "Which gun?", tuple(option(*numbered) for numbered in enumerate(working, 1)))
    most = ready[kind] or len(working[kind])
    counts = tuple(
        Option(str(n), str(n), str(n), f"Only {most} of those guns can fire" if n > most else "")
        for n in range(1, len(working[kind]) + 1)
    )
    count = yield from Choice(
        "count", "Guns", counts, str(most), quiet=True, key="c" if most > 1 else "", noun="number of guns"
    )
    return kind, working[kind][: int(count)]


def hit_modifiers(rules: Rules, shooter: Unit, target: Unit, gun: str, short: bool) -> Modifiers:
    option = option_of(rules, shooter)
    on_the_run = (rules.styles[shooter.style].sprint_shots or 0) if option.no_shooting else 0
    terms = [
        ("Targeting", shooter.targeting),
        *((spoken(name), rules.criticals.rows[name].targeting) for name in shooter.criticals),
        ("Acc", rules.guns[gun].acc),
        ("short", rules.shooting.short_range if short else 0),
        (target.size, rules.sizes[target.size].target),
        (shooter.option or rules.default_option, option.shots + on_the_run),
        (f"target's {target.option or rules.default_option}", option_of(rules, target).target if target.piloted else 0),
        *((name, effect.shots) for name, effect in effects_on(rules, shooter)),
    ]
    return Modifiers(tuple(terms))


def _roll_to_hit(rules: Rules, shooter: Unit, target: Unit, modifiers: Modifiers) -> Steps[tuple[bool, bool]]:
    """Whether it hits, and whether the hit score makes it a critical."""
    hits_on, critical_on = rules.shooting.hits_on - modifiers.total, rules.shooting.critical_on - modifiers.total

    def reads(total: int) -> tuple[bool, bool]:
        return total >= hits_on, total >= max(hits_on, critical_on)

    rolled = yield from Roll(
        "hit",
        dice(rules.shooting.die),
        shooter.id,
        "To hit",
        f"needs {max(hits_on, 1)}+",
        reads,
        worth=high,
        adds=modifiers.terms,
        against=(("hit score", rules.shooting.hits_on),),
    )
    hit, critical = reads(rolled.total)
    yield Note(f"{modifiers.added_to(rolled)}, {_verdict(target, hit, critical)}")
    return hit, critical


def _verdict(target: Unit, hit: bool, critical: bool) -> str:
    if critical and target.piloted:
        return "a critical hit"
    return "a hit" if hit else "a miss"


def _who_is_hit(
    rules: Rules, state: State, shooter: Unit, target: Unit, escort: Unit | None, by_dice: bool
) -> Steps[Unit]:
    def strays_to(other: str) -> Steps[bool]:
        if by_dice:
            return (yield from roll_into_melee(rules, shooter, target, other))
        return (yield from yes_no("strayed", f"Did the shot stray, and hit {other} instead?")) == "yes"

    if any(hologram.redirects for hologram in binding(rules, target, shooter)):

        def not_her_enemy(unit: Unit) -> str:
            if not unit.opposes(target):
                return Impossible(f"{unit} is no enemy of {target}")
            return why_absent(unit) or (f"{unit} is in a station" if unit.in_station else "")

        prompt = f"A hologram! Which enemy is nearest to {target}?"
        choice = Choice("redirect", prompt, unit_options(state, not_her_enemy), noun="unit")
        if (positions := positions_in(rules, state)) and (nearest := positions.nearest_enemy(target)):
            choice = known(choice, nearest.id, f"By the board, {nearest} is the nearest")
        victim = state.units[(yield from choice)]
        yield Note(f"The hologram sends the shot to {victim}")
        return victim
    if escort:
        return escort if (yield from strays_to(str(escort))) else target
    adversaries = state.adversaries(target) if target.piloted else []
    if not adversaries:
        return target
    other = "an adversary" if len(adversaries) > 1 else str(adversaries[0])
    if not (yield from strays_to(other)):
        return target

    def not_engaged(unit: Unit) -> str:
        return "" if unit in adversaries else Impossible(f"{unit} is not engaged with {target}")

    return (yield from pick(state, "adversary", "Which adversary is hit?", not_engaged))


def _drop_riders(rules: Rules, state: State, shooter: Unit, gangway: Unit) -> Steps[None]:
    def why_not(unit: Unit) -> str:
        return why_no_pilot(unit) or ("" if unit.roof else f"{unit} is not on a roof")

    prompt = f"Who was on {gangway}?"
    if positions := positions_in(rules, state):
        on_it = [positions.holders[spot] for spot in positions.squares_of(gangway) if spot in positions.holders]
        riders = yield from pick_known(state, "riders", prompt, why_not, sorted(on_it, key=lambda unit: unit.id))
    else:
        riders = yield from pick_many(state, "riders", prompt, why_not, assumed="nobody is on the gangway")
    for rider in riders:
        yield Note(f"{rider} falls with it")
        yield from do(fall, rules, shooter if rider.id == shooter.id else rider, shooter.id, state.clock)
