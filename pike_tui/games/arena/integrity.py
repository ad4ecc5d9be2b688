"""Whether a saved Arena bout names only what it and its rules have."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name
from pike_tui.engine.integrity import all_in
from pike_tui.engine.referee import clean_marker
from pike_tui.games.arena.cards.card import REACHES, Card, check_force
from pike_tui.games.arena.cards.effects import EFFECTS
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.arena.rules.hazards import SPOTS, WALLS
from pike_tui.games.arena.rules.marking import gaps_left
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.setup import SIDES, Force
from pike_tui.games.arena.state import CONTINUOUS, Model, State


def check_start(rules: Rules, start: State) -> None:
    misnamed = any(model.id not in (f"{model.side}1", f"{model.side}2") for model in start.units.values())
    if tuple(start.sides) != SIDES or misnamed:
        raise PikeError("it needs sides A and B, with models A1, A2, B1 and B2 at most")
    for side in SIDES:
        check_force([model.card for model in start.cast.of(side)])


def check_state(rules: Rules, state: State, changed: Iterable[Model]) -> None:
    all_in("side", [state.first], ["", *SIDES])
    if state.phase and not state.turn:
        raise PikeError("it has a phase before turn 1")
    for place, side in state.hazards or ():
        all_in("place", [place], (*WALLS, *SPOTS))
        all_in("side", [side], ["", *SIDES])
    for own in state.sides.values():
        all_in("feat", own.achievements, rules.achievements)
    for model in changed:
        _check_card(model.card)
        sizes = [len(column) for column in model.card.columns]
        fits = len(model.marks) == len(sizes) and all(
            0 <= n <= size for n, size in zip(model.marks, sizes, strict=True)
        )
        if (
            not fits
            or model.gaps != gaps_left(model, model.marks)
            or not _has_boxes_for_gaps(model)
            or not 0 <= model.field_left <= model.card.force_field
        ):
            raise PikeError(f"the damage marked on {model.id} does not fit its card")
        all_in("model", [lock.by for lock in model.locks], state.units)
        for spell in model.spells:
            all_in("effect", [re.sub(f"^({'|'.join(REACHES)})-", "", what) for what, _ in spell.changes], EFFECTS)
            all_in("model", [spell.by], list(state.units) if spell.upkeep else ["", *state.units])
        for effect in model.effects:
            all_in("continuous effect", [effect.name], CONTINUOUS)
            all_in("model", [effect.by], state.units)


def _has_boxes_for_gaps(model: Model) -> bool:
    rows_fit = all(len(model.marked_rows(at)) == marked for at, marked in enumerate(model.marks))
    return rows_fit and len(set(model.gaps)) == len(model.gaps)


def check_saved_force(force: Force) -> None:
    clean_name(force.name, "A team's name")
    if force.marker:
        clean_marker(force.marker)
    for card in force.cards:
        _check_card(card)
    check_force(force.cards)


@lru_cache(maxsize=64)
def _check_card(card: Card) -> None:
    read = read_card(card.kind, card.name, write_card(card))
    if (read.grid, read.spiral) != (card.grid, card.spiral):
        raise PikeError(f"the damage boxes of {read.name} are not as pike writes them")
