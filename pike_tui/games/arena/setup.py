"""From two forces to a starting state, and to the opening lines of a script."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import clean_name, one_of
from pike_tui.engine.notation.lines import Line, on_line, quote, word
from pike_tui.engine.state import MARKERS
from pike_tui.games.arena.cards.card import Card, check_force
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, Side, State

SIDES = ("A", "B")


class Force(Struct, frozen=True):
    """The caster comes first."""

    name: str
    cards: tuple[Card, ...]
    marker: str = ""


def fill_in_forces(forces: list[Force], filled: Sequence[tuple[Card, Card]]) -> None:
    """Where a remembered team holds a copy of a card as it was before an import, it takes the card as it is now."""
    # Format 1 stored no vector as one, and the library has since read it as one.
    now = {replace(before, vector=False): after for before, after in filled}
    for n, force in enumerate(forces):
        forces[n] = replace(force, cards=tuple(now.get(replace(card, vector=False), card) for card in force.cards))


def new_model(unit: str, card: Card) -> Model:
    pool = card.focus if card.caster else 0
    marks = (0,) * len(card.columns)
    return Model(id=unit, side=unit[0], name=card.name, card=card, hits=card.total_boxes, marks=marks, pool=pool)


def starting_state(rules: Rules, forces: Sequence[Force]) -> State:
    sides, models = {}, []
    for letter, marker, force in zip(SIDES, MARKERS, forces, strict=False):
        name = clean_name(force.name, "A team's name")
        with errors_at(name):
            check_force(force.cards)
        sides[letter] = Side(id=letter, name=name, marker=force.marker or marker)
        models += [new_model(f"{letter}{number}", card) for number, card in enumerate(force.cards, 1)]
    return State(sides=sides, units={model.id: model for model in models}, turns=rules.bout.turns * len(SIDES))


def read_setup(rules: Rules, lines: Sequence[Line]) -> State:
    names: dict[str, str] = {}
    cards: dict[str, Card] = {}
    for line in lines:
        with on_line(line.number):
            if line.dice:
                raise PikeError(f"A {line.verb} line takes no dice")
            key = _read_side(line, names) if line.verb == "side" else _read_model(line, cards)
            if [other.words[0].upper() for other in lines if other.number <= line.number].count(key) > 1:
                raise PikeError(f"{key} is already set")
    for letter in SIDES:
        if letter not in names or f"{letter}1" not in cards:
            raise PikeError(f'Side {letter} needs the lines side {letter} "NAME" and model {letter}1 KIND "NAME" ...')
    forces = [Force(names[own], tuple(card for unit, card in sorted(cards.items()) if unit[0] == own)) for own in SIDES]
    for letter, force in zip(SIDES, forces, strict=True):
        models = (line for line in lines if line.verb == "model" and line.words[0].upper()[0] == letter)
        for count, line in enumerate(sorted(models, key=lambda line: line.words[0].upper()), 1):
            with on_line(line.number):
                check_force(force.cards[:count])
    start = starting_state(rules, forces)
    return replace(
        start, units={unit: replace(model, pool=_pool_in_a_script(model)) for unit, model in start.units.items()}
    )


def _pool_in_a_script(model: Model) -> int:
    """A `model` line gives a warcaster no focus, so an export sets it."""
    return model.card.focus if model.card.kind == "warlock" else 0


def _read_side(line: Line, names: dict[str, str]) -> str:
    if len(line.words) != 2 or line.options:
        raise PikeError('Write: side A "NAME"')
    letter = one_of(line.words[0], "side", SIDES)
    names[letter] = clean_name(line.words[1], "A team's name")
    return letter


def _read_model(line: Line, cards: dict[str, Card]) -> str:
    if len(line.words) != 3 or not re.fullmatch("[AB][12]", unit := line.words[0].upper()):
        raise PikeError('Write: model A1|A2|B1|B2 KIND "NAME" KEY=VALUE ...')
    cards[unit] = read_card(line.words[1], line.words[2], line.options)
    return unit


def model_line(unit: str, card: Card) -> str:
    words = (f"{key}={word(value)}" for key, value in write_card(card).items())
    return " ".join(["model", unit, card.kind, quote(card.name), *words])


def write_setup(rules: Rules, start: State) -> list[str]:
    lines = [f"side {side.id} {quote(side.name)}" for side in start.sides.values()]
    lines += [model_line(model.id, model.card) for model in start.units.values()]
    lines += [f"set {m.id} pool={m.pool}" for m in start.units.values() if m.pool != _pool_in_a_script(m)]
    usual = dict(zip(SIDES, MARKERS, strict=False))
    return lines + [f"set {s.id} marker={word(s.marker)}" for s in start.sides.values() if s.marker != usual[s.id]]
