"""A league's rules while they are being edited. They need not be valid until they are saved."""

import copy
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import inspect

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, printable, quoted
from pike_tui.engine.rulesets.ruleset import BaseRules, TomlTable, as_table, values, write_toml
from pike_tui.engine.views import Origin
from pike_tui.games.catalogue import first_rules, game_called, load_rules, rules_from
from pike_tui.services.league.rule_values import NOTHING, PERKS, RuleValue, is_under, read_value, shown
from pike_tui.storage.outputs import write_output

_FIRST_THRESHOLD = 5
"""The achievement points that unlock a new perk, until its own figure is typed."""


class RulesDraft:
    def __init__(self, rules: BaseRules) -> None:
        self._unused = game_called(rules.game).campaign.terms.unused_rules
        self._kind = inspect.type_info(type(rules))
        self._table, self._saved = as_table(rules), as_table(rules)
        self._saved_values = dict(values(self._saved))
        # The title says which of the game's built-in rulesets these rules began as.
        first = first_rules(rules.game)
        self._built_in = as_table(first if rules.title.startswith(first.title) else load_rules(rules.game))
        self._built_in_values = dict(values(self._built_in))

    @property
    def changed(self) -> bool:
        return self._table != self._saved

    def is_changed(self, setting: RuleValue) -> bool:
        before = self._saved_values.get(setting.path, ...), self._saved["origins"].get(setting.path)
        return (setting.value, setting.origin) != before

    def settings(self, query: str = "") -> list[RuleValue]:
        """The values that have every word of `query` in their path, label, value or origin."""
        words = query.casefold().replace("-", " ").split()

        def fits(setting: RuleValue) -> bool:
            if any(is_under(setting.path, unused) for unused in self._unused):
                return False
            text = f"{setting.path} {setting.label} {setting.text} {setting.origin or 'unset'}"
            if self.is_changed(setting):
                text += " changed"
            return all(word in text.casefold().replace("-", " ") for word in words)

        return [s for s in self._walk(self._table, self._kind, "", "") if s.group and fits(s)]

    def _walk(self, value: Any, kind: inspect.Type, path: str, entry: str) -> Iterator[RuleValue]:
        inner = kind.types[0] if isinstance(kind, inspect.UnionType) else kind
        if isinstance(inner, inspect.StructType):
            for field in inner.fields if value else ():
                if path or field.name != "origins":
                    name = field.encode_name
                    yield from self._walk(value.get(name), field.type, f"{path}.{name}".lstrip("."), entry)
        elif isinstance(inner, inspect.DictType):
            for name, held in (value or {}).items():
                yield from self._walk(held, inner.value_type, f"{path}.{name}", f"{path}.{name}")
        else:
            yield RuleValue(path, value, self._table["origins"].get(path), kind, entry)

    def _place(self, path: str) -> tuple[TomlTable, str]:
        *parents, key = path.split(".")
        table = self._table
        for parent in parents:
            table = table[parent]
        return table, key

    def _put(self, path: str, value: object, origin: Origin | None) -> None:
        table, key = self._place(path)
        table[key] = copy.copy(value)
        # A ruleset file has the values that have an origin, and TOML cannot write None.
        if origin and value is not None:
            self._table["origins"][path] = origin
        else:
            self._table["origins"].pop(path, None)

    def enter(self, setting: RuleValue, typed: str, *, from_book: bool = False) -> None:
        """A new value is house, unless it is `from_book`."""
        value = read_value(printable(typed), setting.kind, setting.key.replace("-", " ").capitalize())
        if isinstance(value, list):
            value = [self._hyphenated(word) if isinstance(word, str) else word for word in value]
        if from_book or value != setting.value:
            self._put(setting.path, value, "book" if from_book else "house")

    def _hyphenated(self, typed: str) -> str:
        """A name that the rules have, as they spell it. Anything else, such as "destroy vehicle", stays as typed."""
        name = typed.replace(" ", "-")
        known = (
            name in path.split(".") or (isinstance(value, list) and name in value)
            for path, value in values(self._table)
        )
        return name if any(known) else typed

    def mark(self, setting: RuleValue, origin: Origin) -> None:
        self._put(setting.path, setting.value, origin)

    def built_in_text(self, setting: RuleValue) -> str | None:
        return shown(self._built_in_values[setting.path]) if setting.path in self._built_in_values else None

    def put_back(self, setting: RuleValue) -> None:
        if setting.path not in self._built_in_values:
            raise PikeError(f"The built-in rules have no {setting.path}")
        self._put(setting.path, self._built_in_values[setting.path], self._built_in["origins"].get(setting.path))

    def _free_path(self, entry: str, typed: str) -> str:
        name = printable(typed).lower().replace(" ", "-")
        if not re.fullmatch("[a-z0-9-]{1,40}", name):
            raise PikeError(f"A name here has 1 to 40 plain letters, digits and hyphens, unlike {quoted(typed)}")
        if name in self._place(entry)[0]:
            raise PikeError(f"There is already one called {quoted(name)}")
        if name in ("origin", "book", "core", "ruling", "house", NOTHING):
            raise PikeError(f"A ruleset has its own use for the word {quoted(name)}")
        return f"{entry.rpartition('.')[0]}.{name}"

    def copy_entry(self, entry: str, name: str) -> str:
        """Copy an entry under a new name, with every value marked as house. Returns the copy's path."""
        path, origins = self._free_path(entry, name), self._table["origins"]
        table, key = self._place(entry)
        table[path.rpartition(".")[2]] = made = copy.deepcopy(table[key])
        origins |= {path + old.removeprefix(entry): "house" for old in origins if is_under(old, entry)}
        if isinstance(made, dict) and "title" in made:
            self._put(f"{path}.title", printable(name), "house")
            if isinstance(made.get("short"), str):
                self._put(f"{path}.short", "", None)
        return path

    def add_perk(self, title: str) -> str:
        """Returns the new perk's path. Other entries are made by copying, but there may be no perk to copy."""
        title, perks = clean_name(title, "A perk's name"), self._table["season"].setdefault("perks", {})
        if any(perk["title"].casefold() == title.casefold() for perk in perks.values()):
            raise PikeError(f"There is already a perk called {quoted(title)}")
        key = next(key for number in count(1) if (key := f"perk-{number}") not in perks)
        perks[key] = {}
        for name, value in (("title", title), ("at", _FIRST_THRESHOLD), ("text", "")):
            self._put(f"{PERKS}.{key}.{name}", value, "house")
        return f"{PERKS}.{key}"

    def rename_entry(self, entry: str, name: str) -> str:
        """Rename an entry, and every value that refers to it. It keeps its place. Returns its new path."""
        path, (table, old) = self._free_path(entry, name), self._place(entry)
        new = path.rpartition(".")[2]
        for setting in self._naming(set(table)):
            if isinstance(setting.value, list):
                self._put(setting.path, [new if held == old else held for held in setting.value], setting.origin)
            elif setting.value == old:
                self._put(setting.path, new, setting.origin)
        entries = {new if key == old else key: held for key, held in table.items()}
        table.clear()
        table.update(entries)
        origins = self._table["origins"].items()
        self._table["origins"] = {path + p.removeprefix(entry) if is_under(p, entry) else p: o for p, o in origins}
        return path

    def _naming(self, names: set[str]) -> list[RuleValue]:
        """The values that refer to these names: those whose key holds nothing else, as `guns` holds only guns."""
        settings = self.settings()
        others = {
            setting.key
            for setting in settings
            if not set(setting.value if isinstance(setting.value, list) else [setting.value]) <= {*names, None, ""}
        }
        return [setting for setting in settings if setting.key not in others]

    def remove_entry(self, entry: str) -> None:
        table, key = self._place(entry)
        if len(table) == 1 and not is_under(entry, PERKS):
            raise PikeError(f"{key} is the last of {entry.rpartition('.')[0]}. Copy it or change it instead")
        del table[key]
        self._table["origins"] = {path: o for path, o in self._table["origins"].items() if not is_under(path, entry)}

    def checked(self) -> BaseRules:
        """Raises `PikeError`, naming the place, if the draft cannot be played."""
        return rules_from(copy.deepcopy(self._table))

    def load(self, name: str, folder: Path) -> None:
        """Replace every value with those of a ruleset file, or of a built-in ruleset."""
        rules = load_rules(name.strip().strip('"'), folder)
        if rules.game != self._table["game"]:
            raise PikeError(f"That ruleset is for {rules.game}, and this league plays {self._table['game']}")
        self._table = as_table(rules)

    def write(self, path: Path) -> None:
        write_output(path, write_toml(self.checked()).encode())
