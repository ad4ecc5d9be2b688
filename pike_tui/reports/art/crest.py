"""A team's colour and crest, made from its name so that they are the same on every machine."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct

from pike_tui.reports.art.shapes import Drawing, Point, Stroke, outline, polar, polygon

T = TypeVar("T")

FIRST_COLOURS = ("#c01f1f", "#1d4f91", "#1e6b3a", "#946c00", "#6a2c9c", "#3a414d")
"""The least alike, so they are given out first."""
_SECOND_COLOURS = ("#b01e6e", "#00747a", "#c04f00", "#5d6b12", "#6b3d1e", "#0b72b9")
_COLOUR_WORDS = (
    "red crimson scarlet",
    "blue azure",
    "green emerald",
    "gold golden yellow",
    "purple violet",
    "black grey gray",
)
"""For each of the first colours, the words in a team's name that ask for it."""
_MIDDLE = (5.0, 4.8)
_SHIELDS = {
    "heater": outline("0.7,0.3 9.3,0.3 9.3,5.2 8.8,7 7.4,8.6 5,9.8 2.6,8.6 1.2,7 0.7,5.2"),
    "plate": outline("2.2,0.3 7.8,0.3 9.5,2 9.5,7.4 5,9.8 0.5,7.4 0.5,2"),
    "nut": polygon((5, 5), 4.85, 6),
    "roundel": polygon((5, 5), 4.7, 32),
    "wedge": outline("0.2,0.4 9.8,0.4 8.4,7.8 5,9.8 1.6,7.8"),
    "slab": outline("2.4,0.4 9.5,0.4 9.5,7.6 7.6,9.5 0.5,9.5 0.5,2.3"),
}
"""All convex, so that a straight cut leaves one piece."""
_DIVISIONS = {
    "plain": (),
    "halved": (((5, 10), (5, 0)),),
    "slashed": (((10, 0), (0, 10)),),
    "based": (((0, 5.6), (10, 5.6)),),
    "chevron": (((0, 9), (5, 4)), ((5, 4), (10, 9))),
}
"""The black part of the field lies to the right of each of these lines, seen along it."""
_EMBLEMS = {
    "bolt": ("5.2,1.7 6.8,1.7 5.6,4 7.2,4 4,8.3 4.7,5.3 3,5.3",),
    "star": (" ".join("{},{}".format(*polar(_MIDDLE, 1.3 if at % 2 else 3.2, at * 0.6283)) for at in range(10)),),
    "skull": (
        "3.6,2.1 6.4,2.1 7.4,3.2 7.4,5.4 6.4,6.1 6.4,7.5 3.6,7.5 3.6,6.1 2.6,5.4 2.6,3.2",
        "-3.2,3.9 4.7,4.3 4.4,5.2 3.3,5.1",
        "-6.8,3.9 5.3,4.3 5.6,5.2 6.7,5.1",
        "-4.4,6.5 4.7,6.5 4.7,7.5 4.4,7.5",
        "-5.3,6.5 5.6,6.5 5.6,7.5 5.3,7.5",
    ),
    "wolf": (
        "2.7,1.8 4.3,3.2 5.7,3.2 7.3,1.8 7.5,5.2 6,6.4 5.5,8 4.5,8 4,6.4 2.5,5.2",
        "-3.3,4.2 4.6,4.8 4.4,5.3 3.7,5",
        "-6.7,4.2 5.4,4.8 5.6,5.3 6.3,5",
    ),
    "crown": ("2.2,2.8 3.8,4.4 5,2 6.2,4.4 7.8,2.8 7.1,6 2.9,6", "3,6.4 7,6.4 7,7.2 3,7.2"),
    "chevrons": ("5,1.8 7.5,3.8 7.5,5.1 5,3.2 2.5,5.1 2.5,3.8", "5,4.2 7.2,6 7.2,7.3 5,5.6 2.8,7.3 2.8,6"),
    "sword": ("7.6,2 7.3,3.6 4.9,6 5.7,6.8 5.1,7.4 4.2,6.5 3.2,7.5 2.5,6.8 3.3,5.7 2.4,4.7 3,4.1 3.8,4.9 6.1,2.4",),
    "tower": (
        "2.9,2 3.9,2 3.9,2.9 4.5,2.9 4.5,2 5.5,2 5.5,2.9 6.1,2.9 6.1,2 7.1,2 7.1,3.9 6.4,4.4 6.7,7.5 3.3,7.5 3.6,4.4 "
        "2.9,3.9",
        "-4.4,7.5 4.4,5.9 5,5.3 5.6,5.9 5.6,7.5",
    ),
    "flame": ("5.2,1.4 5.6,3.2 6.2,4 6.8,3.1 7.4,5.6 6.8,7.1 5,7.9 3.2,7.1 2.6,5.6 3.2,3.6 3.9,4.6 4,2.9",),
    "claws": ("4.4,2 3.9,4.6 2.2,6.6 2.8,4", "6.3,1.8 5.5,5 3.6,7.9 4.4,4.5", "7.8,3 7.1,5.6 5.4,7.7 6.1,5"),
    "eye": ("1.8,4.8 3.4,3.2 5,2.7 6.6,3.2 8.2,4.8 6.6,6.4 5,6.9 3.4,6.4", "-5,3 5.9,4.8 5,6.6 4.1,4.8"),
    "wings": (
        "5,3.9 8.2,2.4 7.6,4.2 6.7,4.6 7.3,4.8 6.7,5.8 5.7,5.9 5,8 4.3,5.9 3.3,5.8 2.7,4.8 3.3,4.6 2.4,4.2 1.8,2.4",
    ),
    "hammer": ("2.7,2.3 7.3,2.3 7.3,4.7 2.7,4.7", "4.4,5 5.6,5 5.6,8.2 4.4,8.2"),
    "trident": (
        "5,1.4 5.8,2.8 5.4,2.8 5.4,5 6.5,4.8 6.5,2.4 7.5,3.6 7.2,5.6 5.4,6 5.4,8.3 4.6,8.3 4.6,6 2.8,5.6 2.5,3.6 "
        "3.5,2.4 3.5,4.8 4.6,5 4.6,2.8 4.2,2.8",
    ),
}
"""Outlines in white. One that starts with a minus is a hole."""


class Crest(Struct, frozen=True):
    """`colour` is dark enough for white lettering. The other parts tell crests apart where there is no colour."""

    name: str
    colour: str
    emblem: str = "bolt"
    shield: str = "heater"
    division: str = "plain"


def crests_for(names: Iterable[str]) -> dict[str, Crest]:
    """The crests of teams that play each other. Give a league's teams in the order that they joined.

    A name picks its own parts, and moves on from a part that an earlier team has while there are others to be had.
    """
    crests: dict[str, Crest] = {}
    for name in dict.fromkeys(names):
        seed, earlier = sha256(name.encode(errors="replace")).digest(), crests.values()
        palette = _SECOND_COLOURS if len(crests) // len(FIRST_COLOURS) % 2 else FIRST_COLOURS
        taken, colour = [crest.colour for crest in earlier], _named_colour(name)
        if not colour or colour in taken:
            colour = _least_used(palette, seed[0], taken)
        emblem = _least_used([*_EMBLEMS], seed[1], [crest.emblem for crest in earlier])
        shield = _least_used([*_SHIELDS], seed[2], [crest.shield for crest in earlier if crest.emblem == emblem])
        crests[name] = Crest(name, colour, emblem, shield, _least_used([*_DIVISIONS], seed[3], []))
    return crests


def _named_colour(name: str) -> str:
    words = set(re.findall(r"\w+", name.casefold()))
    named = zip(FIRST_COLOURS, _COLOUR_WORDS, strict=True)
    return next((colour for colour, asking in named if words & set(asking.split())), "")


def _least_used(choices: Sequence[T], first: int, taken: Sequence[T]) -> T:
    uses, first = Counter(taken), first % len(choices)
    return min([*choices[first:], *choices[:first]], key=uses.__getitem__)


def draw_crest(crest: Crest) -> Drawing:
    """10 mm square."""
    shield = dark = _SHIELDS[crest.shield]
    lines = [Stroke(shield, 0, fill=crest.colour)]
    if cuts := _DIVISIONS[crest.division]:
        for start, end in cuts:
            dark = _cut(dark, start, end)
        lines.append(Stroke(dark, 0, fill="#17181c"))
    for part in _EMBLEMS[crest.emblem]:
        lines.append(Stroke(outline(part.lstrip("-")), 0, fill="#17181c" if part[0] == "-" else "white"))
    return Drawing(10, 10, [*lines, Stroke([*shield, shield[0]], 0.35, ink=crest.colour)])


def _cut(shape: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """The part of a convex shape that lies to the right of a line."""

    def side(point: Point) -> float:
        return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])

    kept = []
    for here, there in zip(shape, [*shape[1:], shape[0]], strict=True):
        if side(here) >= 0:
            kept.append(here)
        if side(here) * side(there) < 0:
            part = side(here) / (side(here) - side(there))
            kept.append((here[0] + part * (there[0] - here[0]), here[1] + part * (there[1] - here[1])))
    return kept
