"""The keys that choose a unit on the roster."""

from pike_tui.engine.views import Overview, UnitRow
from pike_tui.ui.keys.showing import key_now, short_key

_STEPS = {"down": 1, "up": -1, "right": 1, "left": -1, "tab": 1, "shift+tab": -1}


def letter_key(letter: str) -> str:
    """The key for the letter that an id begins with. It is that capital, except that `D` switches the dice."""
    return "ctrl+d" if letter == "D" else letter


def side_keys(overview: Overview) -> list[tuple[str, str]]:
    """Each side's key, and how it is shown."""
    keys = [letter_key(side.id) for side in overview.sides]
    return [(key, short_key(key)) for key in keys]


def letter_keys(overview: Overview) -> list[tuple[str, str]]:
    """For help: the keys of this match's sides and scenery, and what they do."""
    sides = " ".join(key for key, _ in side_keys(overview))
    scenery = " ".join(dict.fromkeys(row.id[0] for row in overview.terrain))
    found = [(sides, f"Go to a side: {key_now('B')} 2 is unit B2"), (scenery, "Go to the scenery with that letter")]
    return [(keys, does) for keys, does in found if keys]


def _likeliest(units: tuple[UnitRow, ...]) -> str:
    return min(units, key=lambda unit: (not unit.waiting, unit.out)).id


def next_to_act(overview: Overview, side: str, cursor: str) -> str:
    """The side's next unit that has yet to act, or failing that its next."""
    units = [unit for each in overview.sides if each.id == side for unit in each.units]
    after = next((at + 1 for at, unit in enumerate(units) if unit.id == cursor), 0)
    return _likeliest((*units[after:], *units[:after])) if units else cursor


def choose(overview: Overview, cursor: str, typed: str, key: str) -> tuple[str, str] | None:
    """The unit that a key chooses, and the start of an id that the next key may add to. None for any other key.

    `typed` is the start of an id that the last call returned.
    """
    sides = [side.units for side in overview.sides if side.units]
    groups = [*sides, overview.terrain] if overview.terrain else sides
    everyone = [unit for units in groups for unit in units]
    group = next(units for units in groups if any(unit.id == cursor for unit in units))
    if key.startswith("unit:"):
        return key.removeprefix("unit:"), ""
    if key in ("up", "down"):
        row = [unit.id for unit in group].index(cursor)
        return group[(row + _STEPS[key]) % len(group)].id, ""
    if key in _STEPS:
        ring = groups if key in ("left", "right") else sides
        if group not in ring:
            return _likeliest(sides[0] if key == "tab" else sides[-1]), ""
        return _likeliest(ring[(ring.index(group) + _STEPS[key]) % len(ring)]), ""
    if lettered := tuple(unit for unit in everyone if letter_key(unit.id[0]) == key):
        return _likeliest(lettered), lettered[0].id[0]
    if typed and any(unit.id == typed + key for unit in everyone):
        return typed + key, typed + key
    if key.isdecimal() and (keyed := [unit.id for unit in group if unit.key == key]):
        return keyed[0], keyed[0]
    return None
