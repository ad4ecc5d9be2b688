"""What happened, as stored. Events hold values and no rules, so a match always reads the same."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pike_tui.common.bounds import Tally

MATCH = "match"
"""The subject of a change to the match itself, rather than to a unit or a side."""
MOVED = "moved"
"""The detail of a `hit` deed that says the target was pushed or thrown."""

Tone = Literal["plain", "title", "heading", "more", "grave", "warning", "overruled"]
DeedKind = Literal["shot", "hit", "blow", "wound", "critical", "fall", "out", "repair", "doubles", "honour"]


class Changed(Struct, frozen=True, array_like=True, tag="set"):
    """New values for some fields of a unit, a side or the match."""

    subject: str
    to: dict[str, Any]


class Note(Struct, frozen=True, array_like=True, tag="note"):
    """A line of the log, in which `{A1}` stands for a name.

    A `title` or `heading` names its action, and `more` continues the line before.
    """

    text: str
    tone: Tone = "plain"


class Deed(Struct, frozen=True, array_like=True, tag="deed"):
    """Something that is counted, by the summary and by the odds.

    A `blow` is an attack's own damage, and a `wound` the Hits really lost, to any cause. `doubles`
    is a critical hit with no effect of its own, and an `honour` an achievement, with its points.
    Accuracy is counted from `shot` alone: a `hit` is for the odds.
    """

    kind: DeedKind
    by: str
    to: str
    amount: Tally = 0
    detail: str = ""


class Luck(Struct, frozen=True, array_like=True, tag="luck"):
    """How good a roll was for a unit or a side: the percentage of rolls that are worse, counting half of the equal."""

    by: str
    percentile: Annotated[int, Meta(ge=0, le=100)]


Event = Changed | Note | Deed | Luck

_MENTION = re.compile(r"\{\{|\{([A-Z][0-9]*)\}")


def mention(subject: str) -> str:
    return f"{{{subject}}}"


def literal(text: str) -> str:
    """Users' text, made safe to stand in a note."""
    return text.replace("{", "{{")


def pieces(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A note's text in runs, each with the id of whom it names, or with an empty id."""
    at = 0
    for found in _MENTION.finditer(text):
        yield text[at : found.start()], ""
        yield (names.get(found[1], found[1]), found[1]) if found[1] else ("{", "")
        at = found.end()
    yield text[at:], ""


def spell(text: str, names: Mapping[str, str]) -> str:
    return "".join(piece for piece, _ in pieces(text, names))


def log_lines(events: "tuple[Event, ...] | list[Event]") -> list[Note]:
    """The notes among `events`, each continuation joined to its line."""
    lines: list[Note] = []
    for event in events:
        if not isinstance(event, Note):
            continue
        if event.tone == "more" and lines:
            lines[-1] = Note(lines[-1].text + event.text, lines[-1].tone)
        else:
            lines.append(event)
    return lines


def give_reason(events: list[Event], why: str) -> None:
    """A bot's reason for an action goes in brackets, at the end of the action's first line in the log."""
    lines = [at for at, event in enumerate(events) if isinstance(event, Note) and event.tone != "more"]
    if lines:
        events.insert(lines[1] if lines[1:] else len(events), Note(f" ({why})", "more"))


def reason_in(events: tuple[Event, ...]) -> str:
    """What `give_reason` put there, if anything."""
    continuations = (event.text for event in events if isinstance(event, Note) and event.tone == "more")
    return next((text[2:-1] for text in continuations if text.startswith(" (")), "")
