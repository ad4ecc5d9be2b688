"""The veteran's Combat phase: of all the attacks that its side could make, the best comes first."""

from collections.abc import Iterator

from pike_tui.engine.actions import Action
from pike_tui.games.bots import BotAction
from pike_tui.games.pike.bots.chances import Hurt, as_fighter, as_target, exchange, leap, shot
from pike_tui.games.pike.bots.outlook import ROOF, Outlook
from pike_tui.games.pike.bots.worth import as_shooter, bundles, is_armed, reserve
from pike_tui.games.pike.positions import spot_of
from pike_tui.games.pike.rules.holograms import binding
from pike_tui.games.pike.rules.restrictions import why_cannot_jump, why_cannot_shoot, why_cannot_strike, why_spent
from pike_tui.games.pike.state import Unit

_Attack = tuple[float, str, Unit, Unit, str, Hurt]
"""Its worth, the verb, who attacks whom, with which gun, and what it may do to them."""
_WORTH_SAYING = 0.2


def best_attack(outlook: Outlook) -> BotAction | None:
    attacks = [attack for unit in outlook.friends for attack in _attacks_of(outlook, unit) if attack[0] > 0]
    if not attacks:
        return None
    _, verb, unit, target, gun, hurt = max(attacks, key=lambda attack: attack[0])
    words = {"unit": unit.id, "target": target.id}
    return BotAction(Action(verb, words | {"gun": gun} if gun else words), _why(outlook, verb, target, hurt))


def _why(outlook: Outlook, verb: str, target: Unit, hurt: Hurt) -> str:
    if target.kind == "gangway":
        return "to drop whoever is on it"
    if not target.piloted:
        return "it must be destroyed"
    if hurt.chance_out(target.hits) >= _WORTH_SAYING:
        return f"a good chance to finish off {target}"
    if any(friend.shot_at == target.id for friend in outlook.friends):
        return f"more fire on {target}"
    if verb == "melee":
        return f"{target} cannot strike back" if why_spent(target) else "the best fight it has"
    return "the best shot it has" if verb == "fire" else f"{target} is just below"


def _attacks_of(outlook: Outlook, unit: Unit) -> Iterator[_Attack]:
    rules, state, positions = outlook.rules, outlook.state, outlook.positions
    if (rivals := state.adversaries(unit)) and not why_cannot_strike(rules, unit):
        for rival in rivals:
            extra = bool(why_spent(rival))
            outcome = exchange(rules, as_fighter(rules, unit), as_fighter(rules, rival), extra)
            worth = outlook.worth(outcome, unit, rival)
            # A rival that has yet to act would start the exchange anyway, and with whom it liked.
            forced = rival.piloted and not (extra or outlook.moves_earlier(rival))
            yield max(worth, 0.01) if forced else worth, "melee", unit, rival, "", outcome.dealt
    if is_armed(unit) and not why_cannot_shoot(rules, state, unit):
        yield from _shots(outlook, unit)
    if unit.roof and not why_cannot_jump(rules, state, unit):
        for target in outlook.targets:
            if not target.roof and not positions.why_no_jump(unit, target):
                outcome = leap(rules, as_target(rules, unit), as_target(rules, target))
                # A bad landing costs it two turns as well as Hits.
                worth = outlook.worth(outcome, unit, target) + outlook.harm(outcome.taken, unit)
                yield worth - ROOF if outlook.aims.roofs else worth, "jump", unit, target, "", outcome.dealt


def _shots(outlook: Outlook, unit: Unit) -> Iterator[_Attack]:
    rules, positions, here = outlook.rules, outlook.positions, spot_of(unit)
    targets = [target for target in outlook.targets if positions.sight.sees(here, spot_of(target))]
    for target in [*targets, *_gangways(outlook)]:
        if target.showing and binding(rules, target, unit):
            continue
        cm, stand_in = positions.range_to(unit, target), as_target(rules, target)
        for gun, count, short, long in bundles(rules, as_shooter(unit), stand_in, target.option):
            kind = rules.guns[gun]
            if cm > kind.maximum or positions.why_no_shot(unit, target, kind.maximum):
                continue
            wall = positions.behind_wall(target, unit)
            hurt = shot(rules, gun, count, short if cm <= kind.short else long, stand_in, wall)
            kept = reserve(rules, unit, gun, outlook.turns_left, outlook.ideas.thrift) * min(1, outlook.weight(target))
            yield _shot_worth(outlook, target, hurt) - kept, "fire", unit, target, gun, hurt


def _shot_worth(outlook: Outlook, target: Unit, hurt: Hurt) -> float:
    if target.kind == "gangway":
        return ROOF * _riders(outlook, target) * sum(p * min(1, amount / target.hits) for amount, p in hurt.damage)
    worth = outlook.harm(hurt, target)
    if target.piloted and (rivals := outlook.state.adversaries(target)):
        return (worth + max(outlook.harm(hurt, rival) for rival in rivals)) / 2
    return worth


def _riders(outlook: Outlook, gangway: Unit) -> int:
    """How many more enemies than friends stand on it."""
    positions = outlook.positions
    riders = [positions.holders[spot] for spot in positions.squares_of(gangway) if spot in positions.holders]
    return sum(-1 if rider.side == outlook.side else 1 for rider in riders)


def _gangways(outlook: Outlook) -> list[Unit]:
    if not any(target.roof for target in outlook.targets):
        return []
    return [unit for unit in outlook.state.units.values() if unit.kind == "gangway" and _riders(outlook, unit) > 0]
