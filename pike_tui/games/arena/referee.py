"""Everything in an Arena bout that the referee can set."""

from msgspec import structs

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, whole_number
from pike_tui.engine.events import MATCH, Changed
from pike_tui.engine.referee import (
    Setting,
    commas,
    marker_setting,
    name_setting,
    number,
    phase_setting,
    referee_edit,
    several,
    switch,
    turn_setting,
    winner_setting,
)
from pike_tui.engine.steps import Steps, picked
from pike_tui.games.arena.cards.card import Weapon
from pike_tui.games.arena.cards.words import read_card, write_card, write_fists
from pike_tui.games.arena.rules.hazards import SPOTS, WALLS
from pike_tui.games.arena.rules.marking import gaps_left, marked
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import CONTINUOUS, Continuous, Model, Side, State


def edit(rules: Rules, state: State) -> Steps[None]:
    def with_boxes(now: State, subject: str) -> list[Setting]:
        """A line may say `boxes=` for `hits=`. A sheet shows it once."""
        found = settings(rules, now, subject)
        return [*(structs.replace(setting, key="boxes") for setting in found if setting.key == "hits"), *found]

    return referee_edit(state, with_boxes)


def settings(rules: Rules, state: State, subject: str) -> list[Setting]:
    if subject == MATCH:
        return _match(state)
    if subject in state.sides:
        return _side(rules, state, state.sides[subject])
    model = state.units[subject]
    return [*_damage(model), *_condition(model), name_setting(model.id, model.name, "Card"), *_card(rules, model)]


def _damage(model: Model) -> list[Setting]:
    card = model.card
    on_card = card.total_boxes - card.force_field

    def now_at(left: int, marks: tuple[int, ...]) -> list[Changed]:
        to: dict[str, object] = {"hits": left, "marks": marks, "last_hurt_by_leaching": False}
        if model.gaps:
            to["gaps"] = gaps_left(model, marks)
        if not left:
            to |= {"effects": (), "pool": 0}
        elif structs.replace(model, marks=marks, gaps=gaps_left(model, marks)).cortex_crippled:
            to["pool"] = 0
        return [Changed(model.id, to)]

    def hits(text: str) -> list[Changed]:
        """New damage goes on from the first column, and mending starts from the last."""
        left = whole_number(text, "Boxes left", 0, card.total_boxes)
        more = max(0, on_card - left) - sum(model.marks)
        if more >= 0:
            return now_at(left, marked(card, model.marks, more))
        marks = list(model.marks)
        for at in reversed(range(len(marks))):
            mended = min(marks[at], -more)
            marks[at] -= mended
            more += mended
        return now_at(left, tuple(marks))

    def columns(text: str) -> list[Changed]:
        words = text.replace(",", " ").split()
        if len(words) != len(card.columns):
            raise PikeError(f"Give the boxes marked in each of the {len(card.columns)}, such as 0,3,0,0,1,0")
        marks = tuple(whole_number(w, f"Number {at + 1}", 0, len(card.columns[at])) for at, w in enumerate(words))
        return now_at(model.hits + sum(model.marks) - sum(marks), marks)

    label = "Branches" if card.spiral else "Columns"
    by_column = Setting("marks", label, commas(model.marks), "Damage", hint="boxes marked in each", edit=columns)
    return [
        Setting("hits", "Boxes left", str(model.hits), "Damage", edit=hits),
        *([by_column] if len(card.columns) > 1 else []),
        number(model.id, "pool", card.pool_name.title(), model.pool, "Damage", 0, 99, to="pool"),
    ]


def _condition(model: Model) -> list[Setting]:
    held = {effect.name: effect for effect in model.effects}

    def effects(text: str) -> list[Changed]:
        names = dict.fromkeys(several(text, "continuous effect", CONTINUOUS))
        return [Changed(model.id, {"effects": tuple(held.get(name) or Continuous(name, model.id) for name in names)})]

    def spells(text: str) -> list[Changed]:
        kept = [whole_number(word, "A spell's number", 1, len(model.spells)) for word in picked(text)]
        return [Changed(model.id, {"spells": tuple(s for n, s in enumerate(model.spells, 1) if n in kept)})]

    def stationary(on: bool) -> dict[str, object]:
        return {"stationary": on, "stationary_round": ""}

    def acted(on: bool) -> dict[str, object]:
        return {"done": ("attack", "power attack") if on else ()}

    numbers = commas(range(1, len(model.spells) + 1))
    hint = f"{', '.join(CONTINUOUS)}; or none"
    beast = model.card.kind == "warbeast"
    return [
        Setting("effects", "Effects", commas(held), "Condition", hint=hint, edit=effects),
        switch(model.id, "prone", "Knocked down", model.prone, "Condition", to="prone"),
        switch(model.id, "stationary", "Stationary", model.stationary, "Condition", to=stationary),
        Setting("spells", "Spells", numbers, "Condition", hint="the numbers of those to keep; or none", edit=spells),
        *([switch(model.id, "frenzied", "Frenzied", model.frenzied, "Condition", to="frenzied")] if beast else []),
        switch(model.id, "acted", "Has acted", "attack" in model.done, "Condition", to=acted),
    ]


def _card(rules: Rules, model: Model) -> list[Setting]:
    card = model.card
    words = write_card(card) | {"fists": write_fists(card.fists)}

    def setting(key: str) -> Setting:
        def edit(text: str) -> list[Changed]:
            edited = read_card(card.kind, card.name, words | {key: text})
            gained = edited.strength - card.strength if rules.attacks.pow_follows_str else 0
            weapons = tuple(_with_strength(weapon, gained) for weapon in card.weapons)
            return [Changed(model.id, {"card": structs.replace(edited, weapons=weapons)})]

        label = {"base": "Base, mm", "fists": "Open Fists", "serpentine": "Serpentine"}.get(key, key.upper())
        choices = ("yes", "no") if key == "serpentine" else ()
        return Setting(key, label, words.get(key, "no" if choices else "0"), "Card", choices, edit=edit)

    own = {"warjack": [], "warbeast": ["fury", "thr"]}.get(card.kind, [card.pool_name])
    return [setting(key) for key in ("str", "mat", "rat", "def", "arm", *own, "base", "fists", "serpentine")]


def _with_strength(weapon: Weapon, gained: int) -> Weapon:
    if weapon.pow is None or not weapon.follows_strength:
        return weapon
    return structs.replace(weapon, pow=min(99, max(0, weapon.pow + gained)))


def _side(rules: Rules, state: State, side: Side) -> list[Setting]:
    def achievements(text: str) -> list[Changed]:
        names = tuple(dict.fromkeys(several(text, "achievement", rules.achievements)))
        # Forget the feats behind a dropped achievement, or they would earn it again at once.
        dropped = set(side.achievements) - set(names)
        models = state.cast.of(side.id)
        forgotten = [Changed(m.id, {"feats": tuple(feat for feat in m.feats if feat not in dropped)}) for m in models]
        denied = tuple(sorted({*side.denied, *dropped} - set(names))) if state.result else ()
        return [Changed(side.id, {"achievements": names, "denied": denied}), *forgotten]

    hint = ", ".join(rules.achievements)
    return [
        name_setting(side.id, side.name, "Team"),
        marker_setting(side, "Team"),
        Setting("achievements", "Achievements", commas(side.achievements), "Team", hint=hint, edit=achievements),
        number(side.id, "points-due", "Points due", side.points_due, "Team", 0, 99, to="points_due"),
    ]


def _match(state: State) -> list[Setting]:
    def first(text: str) -> list[Changed]:
        return [Changed(MATCH, {"first": one_of(text, "side", state.sides)})]

    def hazards(text: str) -> list[Changed]:
        owners = dict(state.hazards or ())
        places = dict.fromkeys(several(text, "place", (*WALLS, *SPOTS)))
        return [Changed(MATCH, {"hazards": tuple((place, owners.get(place, "")) for place in places)})]

    places = commas(place for place, _ in state.hazards or ())
    return [
        turn_setting(state, state.phase, "Match"),
        number(MATCH, "turns", "Turn limit", state.turns, "Match", 1, to="turns"),
        phase_setting(state, state.phase, ("control", "activation"), "Match"),
        Setting("first", "Plays first", state.order[0], "Match", tuple(state.sides), edit=first),
        Setting("hazards", "Hazards", places, "Match", hint="such as wall-2,cover-a; or none", edit=hazards),
        winner_setting(state, "Match"),
    ]
