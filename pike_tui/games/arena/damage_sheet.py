"""A model's damage sheet, and the state as JSON."""

from pike_tui.common.text import counted, joined
from pike_tui.engine.events import MATCH
from pike_tui.engine.modifiers import Modifiers
from pike_tui.engine.views import Shape, Sheet, in_fives
from pike_tui.games.arena.card_text import changes_text, entries
from pike_tui.games.arena.cards.card import ASPECTS, COLUMNS
from pike_tui.games.arena.overview import points_of
from pike_tui.games.arena.referee import settings
from pike_tui.games.arena.rules.fighting.locks import place_name
from pike_tui.games.arena.rules.fighting.weapons import card_as_it_stands
from pike_tui.games.arena.rules.rolls import armour, defence
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import Model, State

_WEAPON = "its weapons roll a die fewer, and its Open Fist does not count"
_SYSTEMS = {
    "L": f"left arm: {_WEAPON}",
    "R": f"right arm: {_WEAPON}",
    "H": "head: its weapons roll a die fewer",
    "M": "movement: lower DEF, and no run, charge or slam",
    "Mind": "a die fewer to attack, and no power attacks",
    "Body": "a die fewer for damage",
    "Spirit": "cannot be forced",
}


def _struck(boxes: str, marked: list[int]) -> str:
    return "".join(box.lower().replace(".", "#") if row in marked else box for row, box in enumerate(boxes))


def _boxes(model: Model) -> tuple[Shape, list[str], list[str]]:
    """The shape, its rows of boxes, and their labels."""
    card = model.card
    columns = [_struck(column, model.marked_rows(at)) for at, column in enumerate(card.columns)]
    if card.spiral:
        labels = []
        for odd, aspect in zip(range(0, COLUMNS, 2), ASPECTS, strict=True):
            boxes = columns[odd] + columns[odd + 1]
            sound = "crippled" if aspect in model.crippled else f"{boxes.count('.')} of {len(boxes)}"
            labels += [f"{aspect:<8} ┌{odd + 1}", f"{sound:<8} └{odd + 2}"]
        return "spiral", columns, labels
    if not card.grid:
        return "row", list(in_fives(model.hits, card.total_boxes)), []
    left = [iter(column) for column in columns]
    cells = card.grid.rpartition("-")[2]
    drawn = [" " if cell == "x" else next(left[at % COLUMNS]) for at, cell in enumerate(cells)]
    rows = [" ".join("123456"), *(" ".join(drawn[at : at + COLUMNS]) for at in range(0, len(drawn), COLUMNS))]
    return "grid", rows, []


def sheet(rules: Rules, state: State, subject: str) -> Sheet:
    fields = tuple(settings(rules, state, subject))
    if subject == MATCH:
        return Sheet("The bout", rules.title, fields=fields)
    if subject in state.sides:
        earned = tuple((title, f"+{points}") for title, points in points_of(rules, state, subject).items())
        return Sheet(state.sides[subject].name, f"Side {subject}", lines=earned, fields=fields)
    model = state.units[subject]
    card = model.card
    shape, boxes, labels = _boxes(model)
    listed = [entry for kind in entries(card_as_it_stands(rules, model)).values() for entry in kind]
    lines = (
        *model_lines(rules, model),
        *_in_play(state, model),
        *((entry.name, joined(entry.figures, entry.effect)) for entry in listed),
    )
    texts = tuple((entry.name, entry.text) for entry in listed if entry.text)
    subtitle = joined(f"{model.id} {card.kind}", card.faction, f"{card.base} mm base", "destroyed" if model.out else "")
    return Sheet(model.name, subtitle, tuple(boxes), lines, fields, shape, tuple(labels), texts=texts)


def model_lines(rules: Rules, model: Model) -> list[tuple[str, str]]:
    """Its figures and its condition, as they now stand."""
    card = model.card
    lines = [("Boxes", f"{model.hits} of {card.total_boxes}")]
    if card.force_field:
        lines.append(("Field", f"{model.field_left} of {card.force_field}, marked first"))
    speed = f"SPD {model.speed}  " if card.spd else ""
    pool = f"{model.pool} of {card.focus}" if card.focus else str(model.pool)
    skills = "its caster's MAT and RAT" if card.vector else f"MAT {card.mat}  RAT {card.rat}"
    lines += [
        ("Attack", f"{speed}STR {model.strength}  {skills}"),
        ("Defence", f"DEF {defence(rules, model).total}  ARM {Modifiers(armour(rules, model)).total}"),
        (card.pool_name.title(), joined(pool, f"THR {card.thr}" if card.thr else "")),
    ]
    fists = counted(model.open_fists, "Open Fist") if card.fists else ""
    if traits := joined(fists, "Serpentine" if card.serpentine else ""):
        lines.append(("Traits", traits))
    if not model.out:
        systems = _SYSTEMS | {card.cortex: "cortex: holds no focus"}
        lines += [(f"{system} crippled", systems.get(system, "as its card says")) for system in model.crippled]
        lines += [("Locked", f"{place_name(model, held.place)}, by {held.by}") for held in model.locks]
    lines += [(effect.name.title(), f"round {effect.rounds + 1} is next") for effect in model.effects]
    return lines


def _in_play(state: State, model: Model) -> list[tuple[str, str]]:
    lines = []
    for n, spell in enumerate(model.spells, 1):
        until = f"to the end of turn {spell.until}" if spell.until else ""
        if spell.upkeep:
            until = f"upkeep {'due from' if spell.unpaid else 'by'} {state.units[spell.by].name}"
        on_cards = (own for other in state.cast.of(spell.by[:1]) for own in other.card.spells)
        text = next((own.text for own in on_cards if own.name == spell.name), "")
        lines.append((f"{n} {spell.name}", joined(until, changes_text(spell.changes) or text)))
    return lines


def as_json(rules: Rules, state: State) -> dict[str, object]:
    return {
        "turn": state.turn,
        "result": {"winner": state.result.winner} if state.result else None,
        "achievements": {side.id: list(side.achievements) for side in state.sides.values()},
        "units": {
            model.id: {
                "name": model.name,
                "hits": model.hits,
                "out": model.out,
                "prone": model.prone,
                "stationary": model.stationary,
                "effects": sorted(effect.name for effect in model.effects),
                "pool": model.pool,
                "crippled": model.crippled,
                "spells": sorted(spell.name for spell in model.spells),
            }
            for model in state.units.values()
        },
    }
