"""keys.toml: a table for each screen, in which a name is given its keys."""

import re
import tomllib
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.reading import read_text
from pike_tui.common.text import printable, quoted, unknown
from pike_tui.common.typed import straightened
from pike_tui.games.catalogue import GAMES
from pike_tui.ui.keys.keymap import EVERYWHERE, PLAIN, Keymap

Keys = dict[str, dict[str, list[str]]]
"""By section, then by name."""

_LIMIT = 100_000
_TRACKER = "tracker"
_ARRIVE_AS = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter"}
_EDIT_TEXT = {f"ctrl+{letter}" for letter in "acdekuvwx"}


def usual_keys() -> Keys:
    here = Path(__file__).parent
    files = [here / "usual.toml", *(here.parent / "games" / game / "keys.toml" for game in GAMES)]
    tables = tomllib.loads("".join(file.read_text("utf-8") for file in files))
    return {section: {name: keys.split() for name, keys in names.items()} for section, names in tables.items()}


def read_keys(path: Path) -> Keys:
    """Every name, with the file's changes. Raises PikeError at the first fault."""
    text, usual = read_text(path, _LIMIT), usual_keys()
    try:
        keys = _changed(usual, tomllib.loads(straightened(text)))
        _check_clashes(usual, keys)
    except tomllib.TOMLDecodeError as error:
        raise PikeError(f'{path}: {error}. A line is like undo = "u", and a section comes only once') from error
    except (PikeError, ValueError, RecursionError) as error:
        raise PikeError(f"{path}: {error}") from error
    return keys


def read_keymap(path: Path) -> Keymap:
    keys, usual = read_keys(path), usual_keys()
    return Keymap(
        {
            section: {key: keys[section][name] for name, own in names.items() for key in own}
            for section, names in usual.items()
            if names != keys[section]
        }
    )


def written(keys: Keys) -> str:
    """The text of a keys.toml with these keys."""
    import tomli_w

    return tomli_w.dumps({section: {n: " ".join(own) for n, own in names.items()} for section, names in keys.items()})


def _changed(usual: Keys, tables: dict[str, object]) -> Keys:
    keys = {section: dict(names) for section, names in usual.items()}
    for section, table in tables.items():
        if not isinstance(table, dict):
            raise PikeError(f"{quoted(section)} needs a section above it, such as [{_TRACKER}]")
        if section not in usual:
            raise PikeError(unknown("section", section, usual))
        for name, value in table.items():
            if name not in usual[section]:
                raise PikeError(f"[{section}] {unknown('name', name, usual[section])}")
            try:
                keys[section][name] = _keys(value, section, usual[section][name])
            except PikeError as error:
                raise PikeError(f"[{section}] {name}: {error}") from error
    return keys


def _keys(value: object, section: str, usual: list[str]) -> list[str]:
    if not isinstance(value, str) or not value.split():
        raise PikeError('give one key or several in one pair of quotes, such as "w ctrl+g"')
    keys = [word if len(word) == 1 else word.lower() for word in value.split()]
    in_fields = section != _TRACKER and all(len(key) > 1 for key in usual)
    for key in keys:
        if key not in usual:
            _check_key(key, in_fields=in_fields, everywhere=section == EVERYWHERE)
    return list(dict.fromkeys([*(key for key in usual if key in PLAIN), *keys]))


def _check_key(key: str, *, in_fields: bool, everywhere: bool) -> None:
    if key in PLAIN or key.isdecimal():
        raise PikeError(f"{quoted(key)} is kept for {'moving about' if key in PLAIN else 'dice and numbers'}")
    if not (re.fullmatch(r".|ctrl\+[a-z]|f[1-9]|f1[0-2]", key) and key.isprintable()):
        raise PikeError(f"{quoted(key)} is not a key. Use one character, ctrl+ and a letter, or f1 to f12")
    if key in _ARRIVE_AS:
        raise PikeError(f"a terminal sends {key} as {_ARRIVE_AS[key]}")
    if in_fields and len(key) == 1:
        raise PikeError(f"{quoted(key)} could be typed as text there. Use ctrl+ and a letter, or f1 to f12")
    if key == "ctrl+c" or (key in _EDIT_TEXT and (in_fields or everywhere)):
        raise PikeError(f"{key} is kept for editing text")


def _meet(section: str, other: str) -> bool:
    """Whether two sections' keys work on one screen. A game's own section holds its actions in the tracker."""
    pair = {section, other}
    return len(pair) == 1 or EVERYWHERE in pair or (_TRACKER in pair and not pair.isdisjoint(GAMES))


def _check_clashes(usual: Keys, keys: Keys) -> None:
    held = [(section, name, key) for section, names in keys.items() for name, own in names.items() for key in own]
    for section, name, key in held:
        if key in usual[section][name]:
            continue
        for other, its_name, its_key in held:
            if key == its_key and (section, name) != (other, its_name) and _meet(section, other):
                both = f"[{section}] {name} and [{other}] {its_name}"
                raise PikeError(f"{both} both have the key {printable(key)}. Give one of them another")
