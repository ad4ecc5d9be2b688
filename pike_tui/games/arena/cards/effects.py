"""The closed set of effects that a spell or an ability can have, and their words."""

import re
from collections.abc import Sequence

from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, quoted

STATS = ("str", "def", "arm", "spd", "mat", "rat")
ROLLS = ("attack", "damage")
DICE = ("attack-die", "damage-die", "attack-spare", "damage-spare")
BOOSTS = ("boost-attack", "boost-damage")
ON_HIT = ("knock-down", "stationary", "fire", "corrosion")
GRANTS = ("tough", "steady")
EFFECTS = (*STATS, *ROLLS, *DICE, *BOOSTS, *ON_HIT, *GRANTS)


class Effect(Struct, frozen=True, omit_defaults=True):
    """One thing that a spell or an ability does, written like `arm+3`, `melee-damage+2`, `boost-attack` or `fire`.

    `what` is one of `EFFECTS`. `STATS` and `ROLLS` change by `amount`, and each of `DICE` is one additional die.
    With a spare die, the lowest of the roll is discarded.
    `only` is melee, ranged or magic when just that kind of attack has its roll, die or boost.
    """

    what: str
    amount: int = 0
    only: str = ""


Effects = tuple[Effect, ...] | None
"""None until someone has worked out what the text does. Empty once it is known to do nothing that pike tracks."""


def read_effects(text: str) -> tuple[Effect, ...]:
    """From `arm+3,def-1`, or `none`."""
    text = re.sub(r"\s*([+-])\s*(?=[0-9])", r"\1", text.lower().replace("\N{MINUS SIGN}", "-"))
    words = text.replace(",", " ").split()
    if not words:
        raise PikeError("An effect is written like arm+3,def-1, or none")
    return () if words == ["none"] else tuple(map(_read_effect, words))


def _read_effect(word: str) -> Effect:
    found = re.fullmatch(r"(?:(melee|ranged|magic)-)?([a-z-]+?)([+-][0-9]{1,2})?", word)
    if not found:
        raise PikeError(f"An effect is written like arm+3, melee-damage+2 or knock-down, not {quoted(word)}")
    only, what, amount = found[1] or "", one_of(found[2], "effect", EFFECTS), int(found[3] or 0)
    if what in (*STATS, *ROLLS) and not amount:
        raise PikeError(f"Say by how much {what} changes, such as {what}+2 or {what}-2")
    if what not in (*STATS, *ROLLS) and found[3]:
        raise PikeError(f"The effect {what} takes no number")
    if only and what not in (*ROLLS, *DICE, *BOOSTS):
        raise PikeError(f"Only a roll, a die or a boost can be {only} alone, not {what}")
    return Effect(what, amount, only)


def write_effects(effects: Sequence[Effect]) -> str:
    words = [(f"{e.only}-" if e.only else "") + e.what + (f"{e.amount:+}" if e.amount else "") for e in effects]
    return ",".join(words) or "none"
