"""A FENRIR's damage sheet, and the state as JSON."""

from pike_tui.common.text import joined
from pike_tui.engine.events import MATCH
from pike_tui.engine.views import Sheet, in_fives
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.overview import fate, pips
from pike_tui.games.pike.referee import settings
from pike_tui.games.pike.reference.wording import critical_text, effect_text, technique
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.rules.restrictions import option_of
from pike_tui.games.pike.ruleset.shape import Rules, spoken, titled
from pike_tui.games.pike.state import State, Unit

_SECTIONS = ("Damage", "Condition", "This turn", "Card", "Team", "Match")


def sheet(rules: Rules, state: State, subject: str) -> Sheet:
    fields = tuple(sorted(settings(rules, state, subject), key=lambda field: _SECTIONS.index(field.section)))
    if subject == MATCH:
        return Sheet("The match", rules.scenarios[state.scenario].title, fields=fields)
    if subject in state.sides:
        return Sheet(state.sides[subject].name, f"Side {subject}", fields=fields)
    unit = state.units[subject]
    boxes = in_fives(unit.hits, unit.max_hits)
    kind = f"{rules.styles[unit.style].title}, {unit.size} FENRIR" if unit.piloted else unit.kind
    subtitle = joined(f"{unit.id} {kind}", fate(unit))
    lines = [
        ("Hits", joined(f"{unit.hits} of {unit.max_hits}", f"critical over {unit.critical}" if unit.piloted else ""))
    ]
    if unit.piloted:
        lines += _fenrir_lines(rules, state, unit)
    elif unit.kind == "vehicle":
        lines.append(("Driven", f"{unit.driven} of {state.route} cm"))
    return Sheet(unit.name, subtitle, boxes, tuple(lines), fields, before_critical="Critical: ")


def _fenrir_lines(rules: Rules, state: State, unit: Unit) -> list[tuple[str, str]]:
    style, move = rules.styles[unit.style], speed(rules, unit)
    distance = move * option_of(rules, unit).moves
    lines = [
        ("Move", f"{move} cm" if distance == move else f"{move} cm, {distance} with {spoken(unit.option)}"),
        ("Pilot", f"Prowess {unit.prowess}, Focus {unit.focus}, Bravado {unit.bravado}"),
        ("Targeting", str(unit.targeting)),
    ]
    for gun in unit.guns:
        kind = rules.guns[gun.kind]
        figures = "destroyed" if gun.lost else f"{kind.damage}  {kind.short}/{kind.maximum} cm  Acc {kind.acc:+}"
        lines.append((titled(gun.kind), f"{pips(rules, gun)} {figures}"))
    lines += [(style.melee.capitalize(), style.melee_damage), ("Technique", technique(style))]
    if style.holograms:
        lines.append(("Holograms", ", ".join(map(spoken, unit.loaded)) or f"{unit.holograms} left"))
    lines += [(titled(name), critical_text(rules.criticals.rows[name])) for name in unit.criticals]
    lines += [
        (titled(name), f"{effect_text(rules.effects[name])}, to the end of turn {until}")
        for name, until in unit.effects
    ]
    if unit.prone and not unit.out:
        lines.append(("Prone", f"stands in turn {unit.stands_on}"))
    return lines


def as_json(rules: Rules, state: State) -> dict[str, object]:
    def unit_json(unit: Unit) -> dict[str, object]:
        return {
            "name": unit.name,
            "hits": unit.hits,
            "out": unit.out,
            "prone": unit.prone,
            "roof": unit.roof,
            "killed": unit.killed,
            "ammo": {gun.kind: [same.ammo for same in unit.guns if same.kind == gun.kind] for gun in unit.guns},
            "effects": sorted(name for name, _ in unit.effects),
        } | ({"at": [cm * CELL for cm in unit.at], "facing": unit.facing} if unit.at and unit.on_board else {})

    return {
        "turn": state.turn,
        "result": {"winner": state.result.winner} if state.result else None,
        "order": list(state.order),
        "stations": {side.id: side.station for side in state.sides.values()},
        "units": {unit.id: unit_json(unit) for unit in state.units.values()},
    }
