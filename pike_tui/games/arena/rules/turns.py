"""Starting and ending a side's turn, victory and achievements."""

from pike_tui.common.text import counted, listed
from pike_tui.engine.ending import finish
from pike_tui.engine.events import MATCH, Deed, Note, literal
from pike_tui.engine.state import Verdict
from pike_tui.engine.steps import Steps, change
from pike_tui.games.arena.rules.conditions import resolve_effects
from pike_tui.games.arena.rules.fighting.activation import has_attack_to_buy, has_initial_attack
from pike_tui.games.arena.rules.fighting.attacks import why_cannot_attack
from pike_tui.games.arena.rules.in_play.bearing import settle_spells
from pike_tui.games.arena.rules.in_play.triggers import set_off
from pike_tui.games.arena.rules.recovery.shaking import wear_off
from pike_tui.games.arena.rules.sequence import require_turn
from pike_tui.games.arena.rules.spells.upkeep import upkeep_falls_due
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model, State


def start_turn(rules: Rules, state: State) -> Steps[None]:
    if state.phase:
        state = yield from end_turn(rules, state)
        if state.result:
            return
    state = yield from change(state, MATCH, turn=state.turn + 1, phase="control")
    side, cast = state.sides[state.active], state.cast
    yield Note(f"Turn {state.turn}: {side}", "heading")
    if state.turn == 1 and rules.bout.warn_over_cap:
        yield from _warn_over_cap(rules, state)
    for model in cast.of(side.id):
        cleared = {"warjack": 0, "warlock": min(model.pool, model.card.focus)}.get(model.card.kind, model.pool)
        cast = yield from cast.alter(model.id, done=(), allocated=0, leached=0, bonus=0, frenzied=False, pool=cleared)
    for model in cast.of(side.id):
        if not cast.of(side.id)[0].out:
            cast = yield from resolve_effects(rules, cast, model.id)
    cast = yield from upkeep_falls_due(cast, side.id)
    for model in cast.of(side.id):
        cast = yield from set_off(cast, model.id, "control")
    yield from _refill(state, cast)


def _warn_over_cap(rules: Rules, state: State) -> Steps[None]:
    for side in state.sides.values():
        if (points := sum(model.card.points for model in state.cast.of(side.id))) > rules.bout.points_cap:
            yield Note(f"{side} cost {points} points, over the cap of {rules.bout.points_cap}", "warning")


def _refill(state: State, cast: Cast) -> Steps[None]:
    side = state.sides[state.active]
    caster = cast.of(side.id)[0]
    bonus = side.points_due
    if caster.out:
        return
    pool = (caster.card.focus if caster.card.kind == "warcaster" else caster.pool) + bonus
    earned = f", with {counted(bonus, 'Brutal Gladiator Point')}" if bonus else ""
    yield Note(f"{caster} has {pool} {caster.card.pool_name}{earned}")
    yield from cast.alter(caster.id, pool=pool, bonus=bonus)
    yield from change(state, side.id, points_due=0)


def yet_to_act(state: State) -> list[Model]:
    """The models whose turn it is, and that have neither used their action nor cast a spell."""
    standing = [model for model in state.cast.of(state.active) if not model.out and not model.frenzied]
    return [model for model in standing if _has_its_action(model) and "spell" not in model.done]


def _has_its_action(model: Model) -> bool:
    return not {"attack", "run", "no action"} & set(model.done)


def is_waiting(rules: Rules, state: State, model: Model) -> bool:
    if not state.phase or state.result or model.out or model.frenzied or model.side != state.active:
        return False
    # A warjack's focus is lost if it is not spent, so it has not finished while it can buy an attack.
    buying = model.card.kind == "warjack" and model.pool > 0 and has_attack_to_buy(rules, model)
    more = (buying or has_initial_attack(rules, model)) and not why_cannot_attack(model)
    return more or _has_its_action(model)


def end_turn(rules: Rules, state: State) -> Steps[State]:
    require_turn(state)
    yield Note(f"End of turn {state.turn}", "title")
    if idle := yet_to_act(state):
        yield Note(f"Did not attack or run: {listed(map(str, idle))}")
    for model in state.units.values():
        # What it did in its activation does not bar a free strike in the other side's turn.
        if model.done:
            state = yield from change(state, model.id, done=())
        if model.to_reave:
            state = yield from change(state, model.id, to_reave=0)
        state = yield from wear_off(state, model)
        if ended := [spell for spell in model.spells if 0 < spell.until <= state.turn]:
            yield Note(f"{', '.join(literal(spell.name) for spell in ended)} on {model} ends")
            state = yield from change(state, model.id, spells=tuple(s for s in model.spells if s not in ended))
    state = yield from change(state, MATCH, phase=None)
    if state.turn < state.turns:
        return state
    taken = {side: state.caster(side).card.total_boxes - state.caster(side).hits for side in state.sides}
    winner, loser = sorted(taken, key=taken.__getitem__)
    if taken[winner] == taken[loser]:
        return (yield from finish(state, Verdict(None, f"each caster has taken {taken[winner]} damage")))
    how = f"their caster has taken {taken[winner]} damage to {taken[loser]}"
    return (yield from finish(state, Verdict(winner, how)))


def settle(rules: Rules, state: State) -> Steps[None]:
    """A side loses at once with its caster, and achievements award themselves."""
    yield from settle_spells(state)
    alive = [side for side in state.sides if not state.caster(side).out]
    if len(alive) < 2 and not state.result:
        how = "the enemy caster is destroyed" if alive else "both casters are destroyed"
        result = Verdict(alive[0] if alive else None, how)
        yield Note(str(result), "grave")
        state = yield from change(state, MATCH, result=result)
    for side in state.sides:
        for name, by in _feats(rules, state, side).items():
            own = state.sides[side]
            if name in rules.achievements and name not in own.achievements:
                achievement = rules.achievements[name]
                yield Deed("honour", by, by, achievement.points, achievement.title)
                yield Note(f"{own} earn {literal(achievement.title)}", "grave")
                earned = (*own.achievements, name)
                due = own.points_due + achievement.points
                state = yield from change(state, side, achievements=earned, points_due=due)


def _feats(rules: Rules, state: State, side: str) -> dict[str, str]:
    """The achievements that a side qualifies for, each with the model that earned it."""
    feats = {feat: model.id for model in state.cast.of(side) for feat in model.feats}
    caster = state.caster(side)
    if any("first-blood" in other.achievements for other in state.sides.values()):
        feats.pop("first-blood", None)
    if state.result and state.result.winner == side:
        if "transferred-to-death" in feats:
            feats["sacrificial-lamb"] = caster.id
        barely = "sudden-death" in rules.achievements and caster.hits <= rules.threshold_of("sudden-death")
        if barely and not caster.last_hurt_by_leaching:
            feats["sudden-death"] = caster.id
        return {feat: by for feat, by in feats.items() if feat not in state.sides[side].denied}
    return feats
