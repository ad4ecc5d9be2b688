"""What a beast does after it fails its threshold check."""

from msgspec.structs import replace

from pike_tui.common.text import whole_number
from pike_tui.engine.actions import Action
from pike_tui.engine.events import Note, literal
from pike_tui.engine.steps import NONE, Aside, Choice, Fact, Impossible, Option, Steps
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.rules.fighting.activation import carried, place_of
from pike_tui.games.arena.rules.fighting.attacks import strike
from pike_tui.games.arena.rules.recovery.shaking import shake_for_nothing
from pike_tui.games.arena.rules.sequence import act, model_options
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Cast, Model, State


def _why_no_frenzy(model: Model) -> str:
    if model.card.kind != "warbeast":
        return Impossible(f"{model} is not a warbeast")
    if "frenzy" not in model.done:
        return f"{model} has not failed a threshold check"
    return f"{model} has made its attack" if "attack" in model.done else ""


def frenzy_due(rules: Rules, state: State) -> Action | None:
    beast = state.follower(state.active)
    return Action("frenzy", {"unit": beast.id}) if beast and not _why_no_frenzy(beast) else None


def frenzy(rules: Rules, state: State) -> Steps[None]:
    beast = yield from act(state, "control", _why_no_frenzy)
    target = yield from Choice("target", f"Which model is nearest to {beast}?", _targets(state, beast))
    weapon = None if target == NONE else (yield from _strongest_weapon(beast))
    if weapon:
        yield Note(f"{beast} attacks {state.units[target]} in a frenzy, with {literal(weapon.name)}", "title")
    else:
        yield Note(f"{beast} makes no attack in its frenzy", "title")
    cast = yield from shake_for_nothing(state.cast, beast.id)
    cast = yield from cast.alter(beast.id, frenzied=True)
    cast = yield from cast.did(beast.id, "threshold", "frenzy", "attack")
    if weapon:
        cast, _ = yield from strike(rules, cast, beast.id, target, weapon, free_boosts=("attack", "damage"))
    if not any(model.out and model.card.caster for model in cast.models):
        yield from Aside(cast, _remove_fury(cast, cast[beast.id]))


def _targets(state: State, beast: Model) -> tuple[Option, ...]:
    """Both sides in one list, since its own warlock is as likely as an enemy."""
    itself = Impossible(f"{beast} cannot attack itself")
    models = model_options(state, lambda model: itself if model.id == beast.id else "")
    enemies = (replace(option, group="") for option in models if option.group != beast.side)
    friends = (replace(own, group="", key="" if own.hidden else "w") for own in models if own.group == beast.side)
    return (*enemies, *friends, Option(NONE, "It is out of reach", "n"))


def _strongest_weapon(beast: Model) -> Steps[Weapon | None]:
    """None if all are held in locks. The players give the POW if the card lists no melee weapon."""
    if melee := carried(beast, "melee"):
        free = (weapon for number, weapon in melee.items() if place_of(weapon, number) not in beast.locked)
        return max(free, key=lambda weapon: (weapon.pow or 0, weapon.arm not in beast.crippled), default=None)
    pow = yield from Fact("pow", "P+S of its strongest melee weapon", _read_pow)
    return Weapon("a blow", "melee", _read_pow(pow))


def _read_pow(text: str) -> int:
    return whole_number(text, "POW", 0, 99)


def _remove_fury(cast: Cast, beast: Model) -> Steps[Cast]:
    options = tuple(
        Option(str(n), f"{n} fury", str(n) if n < 10 else "", detail=f"leaves {beast.pool - n} to leach")
        for n in range(beast.pool + 1)
    )
    prompt = f"How much of {beast}'s fury is removed?"
    left = beast.pool - int((yield from Choice("remove", prompt, options, str(beast.pool), noun="amount")))
    yield Note(f"The frenzy ends: {beast}'s fury {beast.pool} → {left}")
    return (yield from cast.alter(beast.id, pool=left))
