"""A team's colour and crest, made from its name so that they are the same on every machine."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from pike_tui.reports.art.shapes import Drawing, Stroke

_COLOURS = ("#b3261e", "#1d4f91", "#1e6b3a", "#a85400", "#5b2a86", "#00696f", "#9c1c5b", "#4d5a1e")
_SHIELD = ((0, 0), (10, 0), (10, 7), (5, 10), (0, 7))


@dataclass(frozen=True)
class Crest:
    """`colour` is dark enough for white lettering."""

    name: str
    colour: str


def crests_for(names: Iterable[str]) -> dict[str, Crest]:
    """The crests of teams that play each other. Give a league's teams in the order that they joined."""
    return {name: Crest(name, _COLOURS[zlib.crc32(name.encode()) % len(_COLOURS)]) for name in names}


def draw_crest(crest: Crest) -> Drawing:
    """10 mm square."""
    return Drawing(10, 10, [Stroke(_SHIELD, fill=crest.colour)])
