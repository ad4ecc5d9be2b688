"""What the tracker shows of an Arena bout, and what it offers."""

from msgspec.structs import replace

from pike_tui.engine.actions import Action
from pike_tui.engine.events import mention
from pike_tui.engine.views import Offer, Overview, Score, SideRows, Tag, UnitRow
from pike_tui.games.arena.attack_offers import power_offers, weapon_offers
from pike_tui.games.arena.rules.conditions import why_cannot_cast
from pike_tui.games.arena.rules.control_order import left_in_control
from pike_tui.games.arena.rules.fighting.attacks import why_cannot_rush
from pike_tui.games.arena.rules.fury.reaving import reave_due
from pike_tui.games.arena.rules.hazards import next_to_place, octagon
from pike_tui.games.arena.rules.recovery.healing import has_patient
from pike_tui.games.arena.rules.spells.abilities import open_abilities
from pike_tui.games.arena.rules.spells.casting import known_spells
from pike_tui.games.arena.rules.turns import is_waiting, yet_to_act
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import InPlay, Model, State

_KINDS = {"warcaster": "Caster", "warlock": "Warlock", "warjack": "Jack", "warbeast": "Beast"}
_SHORT_NAME = 5


def points_of(rules: Rules, state: State, side: str) -> dict[str, int]:
    """Each achievement's title, with its Brutal Gladiator Points."""
    return {rules.achievements[name].title: rules.achievements[name].points for name in state.sides[side].achievements}


def _spell_tag(model: Model, spell: InPlay) -> Tag:
    hostile = bool(spell.by) and not spell.by.startswith(model.side)
    payer = f"({spell.by})" if spell.upkeep else ""
    return Tag(f"{spell.name} {payer}".rstrip(), spell.name.split()[0][:_SHORT_NAME], bad=hostile)


def _tags(model: Model) -> tuple[Tag, ...]:
    if model.out:
        return (Tag("destroyed", "out", bad=True),)
    states = {"down": model.prone, "stationary": model.stationary, "frenzy": model.frenzied}
    bad = [name for name, holds in states.items() if holds] + [effect.name for effect in model.effects]
    bad += ["locked"] if model.locks else []
    crippled = [Tag(f"no {','.join(model.crippled)}", "".join(s[0] for s in model.crippled), bad=True)]
    return (
        *(Tag(name, name[:4], bad=True) for name in bad),
        *(crippled if model.crippled else []),
        *(_spell_tag(model, spell) for spell in model.spells),
    )


def _move(model: Model) -> str:
    """A card need not give SPD, and none gives a weapon's range."""
    if model.out or not model.card.spd:
        return ""
    speed = f'SPD {model.speed}"'
    if model.down:
        return f"{speed}, but {'stationary' if model.stationary else 'knocked down'}"
    if "no movement" in model.done:
        return f"{speed}, but it gave up its movement"
    return f"{speed}, no run, charge or slam" if why_cannot_rush(model) else speed


def _score(rules: Rules, state: State, side: str) -> tuple[Score, ...]:
    models, points = state.cast.of(side), sum(points_of(rules, state, side).values())
    boxes = Score("boxes", sum(model.hits for model in models), sum(model.card.total_boxes for model in models))
    return boxes, Score("BGP", points, points)


def _row(rules: Rules, state: State, model: Model) -> UnitRow:
    card = model.card
    limit = f"/{card.focus}" if card.kind == "warbeast" else ""
    return UnitRow(
        id=model.id,
        key=model.id[1:],
        name=model.name,
        kind=_KINDS[card.kind],
        hits=model.hits,
        max_hits=card.total_boxes,
        supplies=f"{card.pool_name} {model.pool}{limit}",
        tags=_tags(model),
        out=model.out,
        waiting=is_waiting(rules, state, model),
        fate="destroyed" if model.out else "",
        move=_move(model),
    )


def overview(rules: Rules, state: State) -> Overview:
    def note(side: str) -> str:
        due = state.sides[side].points_due
        # Each point is also a focus or fury in the caster's next turn.
        reward = f" ({due} {state.cast.of(side)[0].card.pool_name} due)" if due and not state.result else ""
        return f"BGP {sum(points_of(rules, state, side).values())}{reward}"

    sides = tuple(
        SideRows(
            side.id,
            side.name,
            side.marker,
            note(side.id),
            tuple(_row(rules, state, m) for m in state.cast.of(side.id)),
            _score(rules, state, side.id),
        )
        for side in state.sides.values()
    )
    go = state.active if state.phase and not state.result else ""
    hint = f"{mention(go)} activate their models" if go else f"Turn {state.turn + 1} is next"
    return Overview(
        title="Arena Combat",
        turn=f"Turn {state.turn}/{state.turns}" if state.turn else "Setup",
        phases=("Maintenance", "Control", "Activation"),
        phase=(state.phase or "").title(),
        go=go,
        sides=sides,
        hint=str(state.result or hint),
        picture=octagon(state) if state.hazards else (),
    )


def due(rules: Rules, state: State) -> Action | None:
    if state.result:
        return None
    if not state.turn:
        if side := next_to_place(state):
            return Action("place", {"side": side})
        return None if state.first else Action("hazards")
    return reave_due(state) or (left_in_control(rules, state) if state.phase == "control" else None)


def _spell_offers(state: State, model: Model) -> list[Offer]:
    """A card's spells are all under `w`. The keys that describe a spell by hand stand out only if it has none."""
    own, able, known = {"unit": model.id}, not why_cannot_cast(model), known_spells(state, model)
    by_hand = able and model.card.caster and not known
    other = Offer("w", "spell", "Cast a spell that is not on its card, and is no attack", "spell", own, by_hand)
    magic = own | {"reach": "magic"} | ({"weapon": "other"} if model.card.spells else {})
    found = [Offer("g", "magic", "Make any other magic attack", "attack", magic, by_hand)]
    if known:
        label = "spell" if model.card.caster else "animus"
        found += [Offer("w", label, "Cast a spell or an animus", "cast", own, able), replace(other, key="W")]
    else:
        found.append(other)
    about = "Read or use an ability, and say what it does"
    return [*found, Offer("y", "ability", about, "ability", own, bool(open_abilities(model)))]


def offers(rules: Rules, state: State, unit: str) -> list[Offer]:
    model, own = state.units[unit], {"unit": unit}
    found = [Offer("X", "concede", "Concede the bout", "concede", timely=False)]
    if action := due(rules, state):
        found.append(Offer("l", action.verb, "Go back to the question that is due", action.verb, action.words))
    elif state.phase and (missed := left_in_control(rules, state)):
        found.append(Offer("l", missed.verb, "Go back to what Control left out", missed.verb, missed.words, False))
    if not state.phase:
        return [*found, Offer("n", f"turn {state.turn + 1}", "Start the next turn", "turn")]
    standing = not model.down
    found += [
        Offer("k", "stand", "Stand up", "stand", own, model.down),
        *weapon_offers(rules, model),
        *_spell_offers(state, model),
    ]
    found += power_offers(rules, state, model)
    found.append(Offer("+", "heal", "Heal damage boxes", "heal", own, has_patient(state, model)))
    found.append(
        Offer(
            "v",
            "run",
            "Run",
            "run",
            own,
            standing and not {"attack", "run", "spell", "animus", "heal", "break"} & set(model.done),
        )
    )
    idle = len(yet_to_act(state))
    label = f"end turn ({idle} yet to act)" if idle else "end turn"
    return [*found, Offer("n", label, "End this side's turn, and start the next", "turn")]
