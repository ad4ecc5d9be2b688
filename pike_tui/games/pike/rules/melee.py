"""Close combat: the exchange, pushes and extra attackers."""

from msgspec.structs import replace

from pike_tui.common.text import whole_number
from pike_tui.engine.dice import dice
from pike_tui.engine.events import MATCH, Deed, Note
from pike_tui.engine.modifiers import Modifiers
from pike_tui.engine.steps import (
    NONE,
    TABLE,
    Choice,
    Fact,
    Forbid,
    Impossible,
    Option,
    Roll,
    Steps,
    alter,
    call,
    change,
    do,
    high,
    picked,
)
from pike_tui.games.pike.positions import positions_in, spot_of
from pike_tui.games.pike.rules.attribute_rolls import passes
from pike_tui.games.pike.rules.convoy import ask_shield, roll_into_melee
from pike_tui.games.pike.rules.damage import roll_damage, take_damage
from pike_tui.games.pike.rules.falling import fall
from pike_tui.games.pike.rules.picking import pick
from pike_tui.games.pike.rules.restrictions import effects_on, why_cannot_strike, why_not_an_opponent, why_spent
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.rules.wounds import Harm
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import Clock, State, Unit

_FALLS, _DOUBLED = "falls", "doubled"
_EACH = "each"


def melee(rules: Rules, state: State) -> Steps[None]:
    state, first = yield from act(rules, state, "combat", lambda unit: why_cannot_strike(rules, unit))

    def why_not(unit: Unit) -> str:
        apart = "" if unit in state.adversaries(first) else f"{unit} is not engaged with {first}"
        return why_not_an_opponent(first, unit) or apart

    if_none = f"{first} is not engaged"
    second = yield from pick(state, "target", "Fight whom?", why_not, friends_of=first, if_none=if_none)
    first = yield from alter(first, struck=True)
    if not second.piloted:
        yield from _strike_vehicle(rules, state, first, second)
    elif why_spent(second):
        yield Note(f"{first} makes an extra attack on {second}", "title")
        braced = yield from passes(rules, second, "piloting", "to parry")
        yield from do(_blow, rules, first, second, "parried" if braced else "", state.clock)
    else:
        yield from _exchange(rules, state, first, (yield from alter(second, struck=True)))


def _strike_vehicle(rules: Rules, state: State, unit: Unit, vehicle: Unit) -> Steps[None]:
    yield Note(f"{unit} strikes {vehicle}", "title")
    escort = yield from ask_shield(rules, state, unit, vehicle)
    victim = escort if escort and (yield from roll_into_melee(rules, unit, vehicle, str(escort))) else vehicle
    yield from do(_blow, rules, unit, victim, "", state.clock)


def _pushers(state: State, first: Unit, second: Unit) -> Steps[list[str]]:
    up = first.roof and second.roof
    why_not = "" if up else Impossible("A push is possible only on a second storey")
    options = (
        Option(NONE, "Both slug", "s"),
        Option(first.id, f"{first} pushes", "p", why_not),
        Option(second.id, f"{second} pushes", "o", why_not),
        Option(f"{first.id},{second.id}", "Both push", "b", why_not),
    )
    choice = Choice("push", "Slug or push?", options, NONE, quiet=not up, owner=TABLE, noun="unit")
    if not (up and state.on_board):
        return picked((yield from replace(choice, assumed="nobody pushes")))
    # On the board either side may be a bot, so each is asked for itself, unless a script has said `push=`.
    or_each = (*options, Option(_EACH, "Each side chooses", hidden=True))
    if (answer := (yield from replace(choice, options=or_each, default=_EACH, quiet=True))) != _EACH:
        return picked(answer)
    own = (Option("no", "Slug", "s"), Option("yes", "Push", "p"))
    pushers = []
    for unit in (first, second):
        prompt = f"Does {unit} slug or push?"
        question = Choice("pushes", prompt, own, "no", unit.id, owner=unit.id, noun="answer", secret=True)
        if (yield from replace(question, assumed=f"{unit} slugs")) == "yes":
            pushers.append(unit.id)
    return pushers


def _exchange(rules: Rules, state: State, first: Unit, second: Unit) -> Steps[None]:
    yield Note(f"{first} fights {second}", "title")
    pushers = yield from _pushers(state, first, second)
    positions = positions_in(rules, state) if pushers else None
    edges = tuple(
        (unit, positions.floor.cm_to_edge(spot_of(state.units[unit])) if positions else None) for unit in pushers
    )
    pusher, fates = yield from call(_compare, rules, first, second, edges)
    if pusher:
        fallers = [unit for unit, fate in zip((first, second), fates, strict=True) if fate == _FALLS]
        staying = tuple(pair for pair in state.engagements if not any(unit.id in pair for unit in fallers))
        yield from change(state, MATCH, engagements=staying)
        for unit in fallers:
            yield from do(fall, rules, unit, pusher, state.clock)
        return
    for striker, victim, fate in zip((first, second), (second, first), fates, strict=True):
        if fate == _DOUBLED:
            yield Note(f"{striker} is doubled, and deals nothing")
        else:
            yield from do(_blow, rules, striker, victim, fate, state.clock)


def _compare(
    rules: Rules, first: Unit, second: Unit, pushers: tuple[tuple[str, int | None], ...]
) -> Steps[tuple[str, tuple[str, ...]]]:
    """Who pushes, if anyone, and each unit's fate: `_FALLS`, `_DOUBLED`, why its blow is halved, or empty.

    `pushers` has each unit that chose to push, with its cm to the edge if the board knows that.
    """
    edges = dict(pushers)
    a, b = (yield from call(_score, rules, first)), (yield from call(_score, rules, second))
    if a != b and (winner := first if a > b else second).id in edges:
        return winner.id, (yield from _push(rules, {first: a, second: b}, winner, edges[winner.id]))
    return "", (_why_weakened(rules, a, b), _why_weakened(rules, b, a))


def _why_weakened(rules: Rules, score: int, other: int) -> str:
    if score > other:
        return ""
    if doubles(rules, other, score):
        return _DOUBLED
    return "a tie" if score == other else "the lower score"


def doubles(rules: Rules, score: int, other: int) -> bool:
    return score >= rules.melee.double * other


def combat_modifiers(rules: Rules, unit: Unit) -> Modifiers:
    divisor = rules.melee.prowess_divisor
    terms = [
        ({1: "Prowess", 2: "half Prowess"}.get(divisor, f"Prowess/{divisor}"), unit.prowess // divisor),
        (unit.size, rules.sizes[unit.size].close_combat),
        ("technique", rules.styles[unit.style].close_combat),
        *((spoken(name), rules.criticals.rows[name].close_combat) for name in unit.criticals),
        *((name, effect.close_combat) for name, effect in effects_on(rules, unit)),
    ]
    return Modifiers(tuple(terms))


def _score(rules: Rules, unit: Unit) -> Steps[int]:
    modifiers = combat_modifiers(rules, unit)
    need = f"adds {modifiers.total:+}{', cut for being prone' if unit.prone else ''}"
    rolled = yield from Roll(
        "score", dice(rules.melee.die), unit.id, f"{unit}'s close combat score", need, worth=high, adds=modifiers.terms
    )
    score = rolled.total + modifiers.total
    yield Note(f"{unit}: {modifiers.added_to(rolled)}")
    if unit.prone:
        score //= rules.melee.prone_divisor
        yield Note(f", prone: {score}", "more")
    if score < 1:
        yield Note(", which counts as 1", "more")
    return max(1, score)


def _blow(rules: Rules, striker: Unit, victim: Unit, halved: str, clock: Clock) -> Steps[None]:
    style = rules.styles[striker.style]
    amount = yield from roll_damage("blow", dice(style.melee_damage), striker.id, f"{striker}'s {style.melee}", halved)
    if amount:
        yield Deed("hit", striker.id, victim.id)
    yield from do(take_damage, rules, victim, amount, Harm(striker.id, style.melee, clock))


def _read_edge(text: str) -> int:
    return whole_number(text, "The distance to the edge")


def _push(rules: Rules, scores: dict[Unit, int], pusher: Unit, measured: int | None) -> Steps[tuple[str, ...]]:
    first, second = scores
    prompt = f"A push! How many cm from {pusher} to the nearest edge?"
    question = Fact("edge", prompt, _read_edge, "0", assumed="a push starts at the roof's edge")
    edge = int((yield from (question if measured is None else replace(question, default=str(measured), quiet=True))))
    if measured not in (None, edge):
        yield from Forbid(f"By the board, {pusher} is {measured} cm from the edge")
    score, drop = scores[pusher], edge // rules.melee.edge_step
    scores[pusher] = max(1, score - drop)
    other = second if pusher is first else first
    yield Note(f"{pusher} pushes, {edge} cm from the edge: {score} - {drop} → {scores[pusher]} against {scores[other]}")
    pairs = ((first, second), (second, first))
    fallers = [unit for unit, rival in pairs if not doubles(rules, scores[unit], scores[rival])]
    yield Note("Both go over" if len(fallers) == 2 else f"{fallers[0]} is doubled, and goes over alone", "grave")
    return tuple(_FALLS if unit in fallers else "" for unit in scores)
