"""Rulesets as TOML, in which every value has an origin.

A value is written bare, and takes the `origin` of its table (house, if there is none), or wrapped:
`critical-on = { book = 19 }`. A file that `extends` another states only what differs, and lists
under `remove` what it drops.
"""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, cast, get_args

import msgspec
from msgspec import Meta

from pike_tui.common.errors import PikeError
from pike_tui.common.nesting import MOST_NESTING, TOO_DEEP, check_nesting
from pike_tui.common.reading import read_text
from pike_tui.common.shipped import shipped
from pike_tui.common.text import NAME_LIMIT, listed, printable, quoted, unknown
from pike_tui.common.typed import straightened, unfenced
from pike_tui.common.validate import convert
from pike_tui.engine.rulesets.season import SeasonRules
from pike_tui.engine.rulesets.sections import Section
from pike_tui.engine.views import Origin

ORIGINS: tuple[Origin, ...] = get_args(Origin)
_ABOUT = ("game", "title", "credit")
TomlTable = dict[str, Any]

RULESET_LIMIT = 500_000
MOST_VALUES = 5_000
LONGEST_TEXT = 2_000
# The TOML reader takes minutes over a long enough dotted key.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){{{MOST_NESTING}}}[.=\]]""")


class BaseRules(Section, frozen=True, kw_only=True, eq=False):
    """Compared by identity, which makes it a cheap part of the odds' cache keys."""

    game: str
    title: Annotated[str, Meta(min_length=1)]
    credit: str = ""
    season: SeasonRules
    origins: dict[str, Origin] = {}

    def origin(self, *paths: str) -> Origin:
        """The least official origin among the values at or under these paths."""
        found = [o for key, o in self.origins.items() if any(f"{key}.".startswith(f"{path}.") for path in paths)]
        return max(found, key=ORIGINS.index, default="house")


def built_in() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in shipped("rulesets").glob("*.toml")))


def read_table(path: Path) -> TomlTable:
    """A ruleset file as plain values, laid over the one that it extends, with their `origins`."""
    # The built-in ones are known to be UTF-8, which spares every launch the import of a detector.
    text = path.read_text("utf-8") if path in built_in().values() else read_text(path, RULESET_LIMIT)
    try:
        check_nesting(written := _parsed(text))
        return _resolve(written)
    except (tomllib.TOMLDecodeError, PikeError) as error:
        raise PikeError(f"{path}: {error}") from error
    except RecursionError as error:
        raise PikeError(f"{path}: {TOO_DEEP}") from error
    except ValueError as error:
        raise PikeError(f"{path}: it has a number that is too long") from error


def _parsed(text: str) -> TomlTable:
    try:
        return _loaded(text)
    except tomllib.TOMLDecodeError:
        # It may have been through a word processor, or pasted from a chat.
        return _loaded(straightened(unfenced(text)))


def _loaded(text: str) -> TomlTable:
    if _DEEP_KEY.search(text):
        raise PikeError(TOO_DEEP)
    return tomllib.loads(text)


def _resolve(written: TomlTable) -> TomlTable:
    table: TomlTable = {"origins": {}}
    if (base := written.pop("extends", None)) is not None:
        if str(base).lower() not in built_in():
            raise PikeError(f"extends: {unknown('built-in ruleset', str(base), built_in())}")
        table = read_table(built_in()[base.lower()])
        table["title"] = f"{table['title']}, house rules"
    for path in convert(written.pop("remove", []), list[str], "remove"):
        _remove(table, path)
    if "origins" in written:
        raise PikeError("origins: give each origin beside its value, as in { book = 19 }")
    table.update({key: _clean(written.pop(key)) for key in _ABOUT if key in written})
    _lay_over(table, written, "", "house", table["origins"])
    return table


def _clean(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def _lay_over(table: TomlTable, written: TomlTable, prefix: str, origin: object, origins: TomlTable) -> None:
    origin = written.pop("origin", origin)
    if origin not in ORIGINS:
        raise PikeError(f"{prefix}origin: it is {listed(ORIGINS, 'or')}, not {quoted(str(origin))}")
    for key, value in written.items():
        own = origin
        if not re.fullmatch("[a-z0-9-]+", key, re.IGNORECASE):
            raise PikeError(f"{prefix}{quoted(key)}: a key has only plain letters, digits and hyphens")
        if isinstance(value, dict) and len(value) == 1 and next(iter(value)) in ORIGINS:
            ((own, value),) = value.items()
        key = key.lower()
        if isinstance(value, dict):
            if not isinstance(table.get(key), dict):
                table[key] = {}
            _lay_over(table[key], value, f"{prefix}{key}.", own, origins)
        else:
            table[key] = _clean(value)
            origins[prefix + key] = own


def _remove(table: TomlTable, path: str) -> None:
    *parents, last = path.split(".")
    inner: Any = table
    for parent in parents:
        inner = inner.get(parent) if isinstance(inner, dict) else None
    if not parents or not isinstance(inner, dict) or last not in inner:
        raise PikeError(f"remove: the ruleset has no entry {quoted(path)}")
    del inner[last]
    table["origins"] = {key: o for key, o in table["origins"].items() if not f"{key}.".startswith(f"{path}.")}


def values(table: TomlTable, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every value in nested tables, with its dotted path."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from values(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def check_size(table: TomlTable) -> None:
    """Each item of a list counts as a value."""
    count = 0
    for path, value in values({key: inner for key, inner in table.items() if key != "origins"}):
        items = value if isinstance(value, list) else [value]
        count += len(items) or 1
        if "" in path.split("."):
            raise PikeError(f"{quoted(path)}: a key cannot be empty")
        if any(isinstance(item, str) and len(item) > LONGEST_TEXT for item in (path, *items)):
            raise PikeError(f"{path[:NAME_LIMIT]}: a key or a text can have at most {LONGEST_TEXT:,} characters")
    if count > MOST_VALUES or len(table["origins"]) > MOST_VALUES:
        raise PikeError(f"a ruleset can have at most {MOST_VALUES:,} values")


def as_table(rules: BaseRules) -> TomlTable:
    return cast(TomlTable, msgspec.json.decode(msgspec.json.encode(rules)))


def write_toml(rules: BaseRules) -> str:
    """A file that stands alone and reads back as these rules."""
    import tomli_w

    table = as_table(rules)
    origins = table.pop("origins")

    def lines(inner: TomlTable, path: str) -> Iterator[str]:
        tables = {key: value for key, value in inner.items() if isinstance(value, dict)}
        own = [key for key in inner if key not in tables and f"{path}.{key}" in origins]
        # A table with nothing in it still counts: a side with no goal is one.
        if own or not tables:
            yield f"\n[{path}]\n"
        for key in own:
            yield f"{key} = {{ {origins[f'{path}.{key}']} = {written(inner[key])} }}\n"
        for key, value in tables.items():
            yield from lines(value, f"{path}.{key}")

    def written(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()

    about = tomli_w.dumps({key: table.pop(key) for key in _ABOUT})
    return about + "".join(line for key, inner in table.items() for line in lines(inner, key))
