"""Splitting a line of match notation into its words and dice."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import printable

LONGEST_LINE = 10_000

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<comment>\#.*)
      | (?P<colon>:)
      | (?:(?P<key>[^\s"“”=:\#]+)\s*=\s*)?
        (?: "(?P<straight>(?:\\["\\]|[^"])*+|[^"]*)" | “(?P<curly>[^”]*)” | (?P<bare>(?:,\s+(?=\w)|[^\s"“”:\#])+) )
    )""",
    re.VERBOSE,
)


@dataclass
class Line:
    number: int
    verb: str
    words: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    dice: list[str] = field(default_factory=list)
    force: bool = False


def read_line(text: str, number: int = 0) -> Line | None:
    """The line's parts, or None if it is blank or a comment."""
    if len(text) > LONGEST_LINE:
        raise PikeError(f"A line can have at most {LONGEST_LINE:,} characters")
    line = Line(number, "")
    text = text.strip()
    at = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token:
            raise PikeError("A quotation mark is not closed")
        at = token.end()
        if token["comment"]:
            break
        if token["colon"]:
            dice = re.sub(r"=\s+", "=", text[at:].partition("#")[0]).replace(",", " ").lower().split()
            line.dice = [word for word in dice if word != "force"]
            line.force = line.force or "force" in dice
            break
        _add(line, token)
    if not line.verb and (line.dice or line.options or line.force):
        raise PikeError("A line starts with an action, such as turn or fire")
    return line if line.verb else None


def _add(line: Line, token: re.Match[str]) -> None:
    value = token["bare"] or token["curly"] or re.sub(r'\\(["\\])', r"\1", token["straight"] or "")
    if key := token["key"]:
        if key.lower() in line.options:
            raise PikeError(f"{printable(key)}= is given twice")
        line.options[key.lower()] = value
    elif token["bare"] and value.lower() == "force":
        line.force = True
    elif line.verb:
        line.words.append(value)
    else:
        line.verb = value.lower()


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def word(text: str) -> str:
    """A value as it must be written to be read back."""
    return text if re.fullmatch(r"[\w,.+-]*\w", text, re.ASCII) and text.lower() != "force" else quote(text)


def on_line(number: int) -> AbstractContextManager[None]:
    return errors_at(f"line {number}")
