"""Leaving a roof the quick way: falls and jump attacks."""

from msgspec.structs import replace

from pike_tui.engine.dice import dice
from pike_tui.engine.events import MATCH, Deed, Note
from pike_tui.engine.steps import Aside, Steps, alter, call, change, do
from pike_tui.games.pike.positions import positions_in
from pike_tui.games.pike.rules.attribute_rolls import passes
from pike_tui.games.pike.rules.convoy import ask_shield, roll_into_melee
from pike_tui.games.pike.rules.damage import roll_damage, take_damage
from pike_tui.games.pike.rules.engaging import face_each_other
from pike_tui.games.pike.rules.picking import pick
from pike_tui.games.pike.rules.psychology import keep_nerve
from pike_tui.games.pike.rules.restrictions import why_cannot_jump, why_not_an_opponent
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.rules.wounds import Harm, knock_down
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import Clock, State, Unit


def fall(rules: Rules, unit: Unit, by: str, clock: Clock) -> Steps[Unit]:
    yield Deed("fall", by, unit.id)
    braced = yield from passes(rules, unit, "piloting", "to brace")
    unit = yield from alter(unit, roof=False)
    if unit.at:
        unit = yield from alter(unit, displaced=True)
    return (yield from _impact(rules, unit, "fall", Harm(by, "a fall", clock, impact=True), "braced" if braced else ""))


def _impact(rules: Rules, unit: Unit, name: str, harm: Harm, halved: str) -> Steps[Unit]:
    impact = dice(rules.sizes[unit.size].impact)
    amount = yield from roll_damage(name, impact, unit.id, f"{unit}'s Impact", halved, own=True)
    if name == "fall" and amount:
        yield Deed("hit", harm.by, unit.id)
    return (yield from take_damage(rules, unit, amount, harm))


def jump(rules: Rules, state: State) -> Steps[None]:
    state, jumper = yield from act(rules, state, "combat", lambda unit: why_cannot_jump(rules, state, unit))
    positions = positions_in(rules, state)

    def why_not(unit: Unit) -> str:
        reason = why_not_an_opponent(jumper, unit) or (f"{unit} is not below" if unit.roof else "")
        return reason or (positions.why_no_jump(jumper, unit) if positions else "")

    target = yield from pick(state, "target", "Onto whom?", why_not, friends_of=jumper, if_none="No enemy is below")
    yield Note(f"{jumper} jumps on {target}", "title")
    escort = yield from ask_shield(rules, state, jumper, target)
    if positions:
        landing = positions.landing_by(jumper, target)
        jumper = yield from alter(jumper, at=landing.cell if landing else target.at, displaced=not landing)
    jumper = yield from alter(jumper, roof=False, struck=True)
    hit = yield from passes(rules, jumper, "piloting", "to hit")
    landed = yield from passes(rules, jumper, "piloting", "to land")
    if target.piloted and rules.rank(jumper.size) > rules.rank(target.size):
        target = yield from Aside(target, keep_nerve(rules, target, "bravery", state.clock, "at the sight"))
    if hit:
        if escort and (yield from roll_into_melee(rules, jumper, target, str(escort))):
            target = escort
        yield Deed("hit", jumper.id, target.id)
        yield from do(_crash_into, rules, jumper, target, state.clock)
        # `settle` parts them again if either is out.
        yield from change(state, MATCH, engagements=(*state.without_engagement(jumper, target), (jumper.id, target.id)))
        yield from face_each_other(jumper, target)
    yield from do(_land, rules, jumper, landed, state.clock)


def _crash_into(rules: Rules, jumper: Unit, target: Unit, clock: Clock) -> Steps[None]:
    amount = yield from call(_weight, rules, jumper)
    yield from do(take_damage, rules, target, amount, Harm(jumper.id, "a jump", clock, impact=True))


def _weight(rules: Rules, jumper: Unit) -> Steps[int]:
    style = rules.styles[jumper.style]
    amount = yield from roll_damage("jump", dice(rules.sizes[jumper.size].impact), jumper.id, "Impact on the target")
    if style.blade:
        amount += yield from roll_damage("blade", dice(style.melee_damage), jumper.id, f"{jumper}'s {style.melee}")
    return amount


def _land(rules: Rules, jumper: Unit, landed: bool, clock: Clock) -> Steps[None]:
    harm = Harm(jumper.id, "a landing", clock, impact=True)
    first = replace(harm, more_follows=not landed)
    jumper = yield from call(_impact, rules, jumper, "landing", first, "a jumper takes half")
    if not landed and not jumper.out:
        yield Note(f"{jumper} lands badly")
        jumper = yield from call(_impact, rules, jumper, "bad landing", harm, "")
        if not jumper.out:
            yield from Aside(jumper, knock_down(rules, jumper, clock))
