"""Station markers, the marks of a convoy's route, and tokens for whatever is true of a unit for a while."""

from collections.abc import Iterator
from math import pi

from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.ruleset.shape import Effect, MoveOption, Rules, titled
from pike_tui.games.pike.state import Side
from pike_tui.reports.art.shapes import Drawing, Label, Stroke, polygon, rectangle

_SIZE = 23
_EFFECTS, _COMMON = 2, 4
"""How many of each. Many units sprint or lie prone at once, and few are shaken."""


def _token(name: str, notes: list[str], corners: int = 8) -> Drawing:
    middle = _SIZE / 2
    rim = polygon((middle, middle), middle - 0.6, corners, pi / corners)
    token = Drawing(_SIZE, _SIZE, [Stroke(rectangle(0, 0, _SIZE, _SIZE), 0.3), Stroke(rim, 0.5, fill="white")])
    top = middle - 1.3 * len(notes)
    token.labels.append(Label(middle, top, name, 3.8, bold=True, room=16.5))
    token.labels += [Label(middle, top + 3.4 + 2.5 * at, note, 2.2, room=15) for at, note in enumerate(notes)]
    return token


def _effect_notes(effect: Effect) -> list[str]:
    notes = {
        f"Shots {effect.shots:+}": effect.shots,
        f"Melee {effect.close_combat:+}": effect.close_combat,
        "Must retreat": effect.retreats,
        "No move": effect.no_move,
        "No shooting": effect.no_shooting,
        "No attack": effect.no_attack,
    }
    return [note for note, applies in notes.items() if applies]


def _option_notes(option: MoveOption) -> list[str]:
    notes = {f"Shots {option.shots:+}": option.shots, f"Shots at it {option.target:+}": option.target}
    return [f"Move x {option.moves}" if option.moves else "No move", *(note for note in notes if notes[note])]


def draw_tokens(rules: Rules) -> Iterator[Drawing]:
    """Effects have eight corners, and the rest are round."""
    for key, effect in rules.effects.items():
        yield from [_token(titled(key), _effect_notes(effect))] * _EFFECTS
    yield from [_token("Prone", [])] * _COMMON
    for key, option in rules.options.items():
        if key != rules.default_option:
            yield from [_token(titled(key), _option_notes(option), 36)] * _COMMON
    for key, hologram in rules.holograms.rows.items():
        if hologram.hides or hologram.redirects:
            yield from [_token(titled(key), ["hologram"], 36)] * _EFFECTS
    yield _token("Initiative", [], 36)


def draw_station_marker(side: Side, colour: str) -> Drawing:
    size, middle = 2 * _SIZE, _SIZE
    marker = Drawing(size, size, [Stroke(rectangle(0, 0, size, size), 0.3)])
    marker.lines.append(Stroke(polygon((middle, middle), middle - 2, 60), 1.2, fill="white", ink=colour))
    marker.labels += [
        Label(middle, 15, f"{side.marker} {side.id}", 11, bold=True, ink=colour, room=24),
        Label(middle, 26, side.name, 4.6, bold=True, room=35),
        Label(middle, 32, "Station marker", 2.8),
        Label(middle, 35.5, "Moves clockwise each turn", 2.2, room=27),
    ]
    return marker


def draw_route_marks(route: int) -> list[Drawing]:
    """One for each square of the route after the first."""
    marks = [_token(f"{cm} cm", ["Route"], 36) for cm in range(CELL, route, CELL)]
    return [*marks, _token("Finish", [f"Route, {route} cm"], 36)] if route else []
