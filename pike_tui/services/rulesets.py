"""The rulesets that a user can choose from: the built-in ones, and their own in the data folder."""

import json
from dataclasses import dataclass
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import typed_path
from pike_tui.common.text import clean_name, one_of, printable, quoted, unknown
from pike_tui.engine.rulesets.ruleset import BaseRules, as_table, built_in, values
from pike_tui.games.catalogue import load_rules
from pike_tui.services.exchange.exports import safe_stem, taken
from pike_tui.storage.files import data_folder, write_whole
from pike_tui.storage.ours import visible

_STARTER = """\
# House rules. State only what differs from the ruleset that this one extends.
#   pike rules show FILE     prints the rules as they then stand
#   pike rules check FILE    finds mistakes

extends = "{base}"
title = {title}

# Every key that can be changed is in:
#   {source}
#
# A value that you write here is labelled house. If it comes from the published
# rules, say so by writing {{ book = 5 }} in place of 5.
#
# To try the example, take the # off its two lines and change the number.

# [{table}]
# {key} = {value}
"""


@dataclass(frozen=True)
class ListedRuleset:
    """A line in a list of rulesets. One that cannot be used has a `fault` and no `rules`."""

    name: str
    path: Path
    built_in: bool
    rules: BaseRules | None = None
    fault: str = ""


class RulesetFolder:
    def __init__(self, data: Path | None = None) -> None:
        self.folder = data_folder(data) / "rulesets"

    def _paths(self) -> dict[str, Path]:
        own = {
            path.name if path.stem.lower() in built_in() else path.stem: path for path in visible(self.folder, "*.toml")
        }
        return built_in() | {printable(name): path for name, path in own.items()}

    def rulesets(self) -> list[ListedRuleset]:
        found = []
        for name, path in self._paths().items():
            try:
                found.append(ListedRuleset(name, path, name in built_in(), load_rules(str(path))))
            except PikeError as error:
                found.append(ListedRuleset(name, path, name in built_in(), fault=str(error)))
        return found

    def load(self, name: str) -> BaseRules:
        """A ruleset by its name in the list, or by its path."""
        paths = {known.casefold(): path for known, path in self._paths().items()}
        if _is_path(name) and taken(typed_path(name)):
            return load_rules(str(typed_path(name).absolute()))
        if path := paths.get(name.casefold()):
            return load_rules(str(path))
        if _is_path(name):
            return load_rules(name)
        raise PikeError(unknown("ruleset", name, self._paths()))

    def start(self, name: str, extends: str) -> Path:
        """Write a new house ruleset, under a name or at a .toml path, and return where it is."""
        base = one_of(extends, "built-in ruleset", built_in())
        if name.lower().endswith(".toml"):
            path, title = typed_path(name), clean_name(Path(name).stem)
        else:
            title = clean_name(name)
            path = self.folder / f"{safe_stem(title, 'house')}.toml"
            if path.stem in built_in():
                raise PikeError(f"{quoted(name)} is a built-in ruleset. Choose another name for your own")
        if taken(path):
            raise PikeError(f"{path} already exists, and is left as it is. Choose another name")
        rules = load_rules(base)
        numbers = [(key, value) for key, value in values(as_table(rules)) if type(value) is int and value]
        example, value = max(numbers, key=lambda number: rules.origins.get(number[0]) == "house")
        table, _, key = example.rpartition(".")
        title = json.dumps(f"{rules.title} ({title})", ensure_ascii=False)
        source = built_in()[rules.game]
        text = _STARTER.format(base=base, title=title, source=source, table=table, key=key, value=value)
        write_whole(path, text.encode(errors="replace"))
        return path


def _is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or any(mark in name for mark in "/\\")
