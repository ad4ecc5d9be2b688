"""A model's card, and the same as the words of a `model` line."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, cast, get_args

from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, one_of, printable, quoted, unknown, whole_number, yes_or_no
from pike_tui.engine.steps import picked

ModelKind = Literal["warcaster", "warlock", "warjack", "warbeast"]
Reach = Literal["melee", "ranged", "magic"]
KINDS: tuple[ModelKind, ...] = get_args(ModelKind)
REACHES: tuple[Reach, ...] = get_args(Reach)
ON_HIT = ("knock-down", "stationary", "fire", "corrosion")
LEADS = {"warcaster": "warjack", "warlock": "warbeast"}
ASPECTS = ("Mind", "Body", "Spirit")
COLUMNS = 6
MOST_WEAPONS = 20


class Weapon(Struct, frozen=True, omit_defaults=True):
    """A weapon or an attack spell. A melee weapon's `pow` includes STR, and None deals no damage."""

    name: str
    reach: Reach
    pow: int | None = None
    arm: str = ""
    cost: int = 0
    effect: str = ""


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """`focus` is FOCUS or FURY. Damage is marked on a `grid`, a `spiral` or a row of `boxes`."""

    name: str
    kind: ModelKind
    faction: str = ""
    points: int = 0
    spd: int = 0
    strength: int = 0
    mat: int = 0
    rat: int = 0
    defence: int = 0
    arm: int = 0
    focus: int = 0
    thr: int = 0
    base: int = 30
    boxes: int = 0
    grid: str = ""
    spiral: str = ""
    fists: tuple[str, ...] = ()
    """Where each Open Fist is. One with no place on a grid is a dash."""
    serpentine: bool = False
    weapons: tuple[Weapon, ...] = ()

    @property
    def caster(self) -> bool:
        return self.kind in LEADS

    @property
    def pool_name(self) -> str:
        return "focus" if self.kind in ("warcaster", "warjack") else "fury"

    @property
    def force_field(self) -> int:
        return int(self.grid.rpartition("-")[0] or 0)

    @property
    def columns(self) -> tuple[str, ...]:
        """The boxes of each column or branch, in the order that they are marked."""
        return _columns(self.boxes, self.grid, self.spiral)

    @property
    def systems(self) -> set[str]:
        """The letters on its grid."""
        return set("".join(self.columns)) - {"."}

    @property
    def total_boxes(self) -> int:
        return self.force_field + sum(map(len, self.columns))


@cache
def _columns(boxes: int, grid: str, spiral: str) -> tuple[str, ...]:
    if grid:
        return tuple(grid.rpartition("-")[2][column::COLUMNS].replace("x", "") for column in range(COLUMNS))
    if spiral:
        return tuple("." * share for size in map(int, spiral.split("-")) for share in (size - size // 2, size // 2))
    return ("." * boxes,)


NUMBERS = {
    "spd": "spd",
    "str": "strength",
    "mat": "mat",
    "rat": "rat",
    "def": "defence",
    "arm": "arm",
    "focus": "focus",
    "fury": "focus",
    "thr": "thr",
    "base": "base",
    "boxes": "boxes",
    "points": "points",
}
"""The notation's keys, and the card's fields that they set."""
_OTHER_KEYS = ("faction", "grid", "spiral", "fists", "serpentine", "weapon.1")


def read_card(kind: str, name: str, words: Mapping[str, str]) -> Card:
    """The one way to make a card from what a user wrote. Raises `PikeError`."""
    kind = cast(ModelKind, one_of(kind, "kind of model", KINDS))
    weapons = [read_weapon(text) for key, text in words.items() if re.fullmatch(r"weapon(\.[0-9]+)?", key)]
    for key in words:
        if key not in (*NUMBERS, *_OTHER_KEYS) and not re.fullmatch(r"weapon(\.[0-9]+)?", key):
            raise PikeError(unknown("key", key, [*NUMBERS, *_OTHER_KEYS]))
    numbers = {field: _number(key, words[key]) for key, field in NUMBERS.items() if key in words}
    card = Card(
        name=clean_name(name, "A model's name"),
        kind=kind,
        faction=printable(words.get("faction", ""))[:60],
        grid=_read_grid(words["grid"]) if words.get("grid") else "",
        spiral=_read_spiral(words["spiral"]) if words.get("spiral") else "",
        fists=read_fists(words.get("fists", "")),
        serpentine=yes_or_no(words.get("serpentine", "no"), "serpentine"),
        weapons=tuple(weapons),
        **{"base": 30 if kind in LEADS else 50} | numbers,
    )
    ways = [key for key, given in {"boxes": card.boxes, "grid": card.grid, "spiral": card.spiral}.items() if given]
    allowed = {"warjack": ["grid"], "warbeast": ["spiral"]}.get(kind, ["boxes", "grid"])
    if len(ways) != 1 or ways[0] not in allowed or not card.total_boxes:
        keys = " or ".join(f"{way}=" for way in allowed)
        raise PikeError(f"A {kind} marks its damage on {keys}, and on nothing else")
    if len(weapons) > MOST_WEAPONS:
        raise PikeError(f"A card has at most {MOST_WEAPONS} weapons and spells")
    return card


def _number(key: str, text: str) -> int:
    if key == "base":
        return whole_number(text, "The base, in mm,", 10, 200)
    return whole_number(text, key.upper() if len(key) == 3 else key, 0, 999 if key == "points" else 99)


def _read_grid(text: str) -> str:
    found = re.fullmatch(r"([0-9]{1,2}-)?([.a-zA-Z]{36})", "".join(text.split()))
    if not found:
        raise PikeError(f"A grid is 36 characters, row by row (. a box, x none, a letter a system), not {quoted(text)}")
    return (found[1] or "") + found[2].upper().replace("X", "x")


def _read_spiral(text: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]?-[1-9][0-9]?-[1-9][0-9]?", text := "".join(text.split())):
        raise PikeError(f"A spiral is the boxes of Mind, Body and Spirit, such as 8-11-9, not {quoted(text)}")
    return text


def read_fists(text: str) -> tuple[str, ...]:
    if re.fullmatch("[0-4]", text.strip()):
        return ("-",) * int(text)
    fists = tuple(word.upper() for word in picked(text))
    if len(fists) > 4 or not all(re.fullmatch("[A-Z-]", fist) for fist in fists):
        raise PikeError(f"Open Fists are a number up to 4, or their places such as L,R, not {quoted(text)}")
    return fists


def read_weapon(text: str) -> Weapon:
    """From `Hammer; melee pow=18 arm=R`. A spell may add `cost=2` and `effect=knock-down`."""
    name, _, rest = text.rpartition(";")
    reach, *words = rest.lower().split() or [""]
    if not name or not all("=" in word for word in words):
        raise PikeError(f"A weapon is written like Hammer; melee pow=18 arm=R, not {quoted(text)}")
    given = {one_of(k, "weapon key", ("pow", "arm", "cost", "effect")): v for k, v in (w.split("=", 1) for w in words)}
    if not re.fullmatch("[a-z]?", given.get("arm", "")):
        raise PikeError(f"A weapon's arm is one letter, such as L, R or H, not {quoted(given['arm'])}")
    return Weapon(
        clean_name(name, "A weapon's name"),
        cast(Reach, one_of(reach, "kind of attack", REACHES)),
        whole_number(given["pow"], "POW", 0, 99) if "pow" in given else None,
        given.get("arm", "").upper(),
        whole_number(given.get("cost", "0"), "A spell's cost", 0, 99),
        one_of(given["effect"], "effect", ON_HIT) if "effect" in given else "",
    )


def write_weapon(weapon: Weapon) -> str:
    given = {"pow": weapon.pow, "arm": weapon.arm or None, "cost": weapon.cost or None, "effect": weapon.effect or None}
    return " ".join([f"{weapon.name}; {weapon.reach}", *(f"{k}={v}" for k, v in given.items() if v is not None)])


def write_fists(fists: Sequence[str]) -> str:
    return str(len(fists)) if set(fists) <= {"-"} else ",".join(fists)


def write_card(card: Card) -> dict[str, str]:
    """The words that `read_card` turns back into this card."""
    other = "fury" if card.pool_name == "focus" else "focus"
    words = {key: str(getattr(card, field)) for key, field in NUMBERS.items() if key != other and getattr(card, field)}
    texts = {"faction": card.faction, "grid": card.grid, "spiral": card.spiral}
    words |= {key: text for key, text in texts.items() if text}
    if card.fists:
        words["fists"] = write_fists(card.fists)
    if card.serpentine:
        words["serpentine"] = "yes"
    return words | {f"weapon.{n}": write_weapon(weapon) for n, weapon in enumerate(card.weapons, 1)}


def check_force(cards: Sequence[Card]) -> None:
    """A caster, and at most one warjack or beast of the same faction."""
    if not cards or not cards[0].caster or len(cards) > 2:
        raise PikeError("A side is a warcaster or a warlock first, and then at most one warjack or warbeast")
    caster, *others = cards
    for other in others:
        if other.kind != LEADS[caster.kind]:
            raise PikeError(f"A {caster.kind} leads a {LEADS[caster.kind]}, and {other.name} is a {other.kind}")
        if caster.faction and other.faction and caster.faction.casefold() != other.faction.casefold():
            raise PikeError(
                f"{caster.name} is {caster.faction} and {other.name} is {other.faction}: a side has one faction"
            )
