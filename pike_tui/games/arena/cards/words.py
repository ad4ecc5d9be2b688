"""A card as the words of a `model` line."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, one_of, printable, quoted, unknown, whole_number, yes_or_no
from pike_tui.engine.steps import picked
from pike_tui.games.arena.cards.card import KINDS, LEADS, Card, ModelKind
from pike_tui.games.arena.cards.parts import (
    read_ability,
    read_spell,
    read_weapon,
    write_ability,
    write_spell,
    write_weapon,
)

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
_OTHER_KEYS = ("title", "faction", "grid", "spiral", "fists", "serpentine", "vector")
_PART_KEY = re.compile(r"(weapon|spell|ability)(\.[0-9]+)?|(spell|ability)(\.[0-9]+)?\.text|ability(\.[0-9]+)?\.weapon")
MOST = {"weapon": 40, "spell": 40, "ability": 80}


def read_card(kind: str, name: str, words: Mapping[str, str]) -> Card:
    """The one way to make a card from what a user wrote. Raises `PikeError`."""
    kind = cast(ModelKind, one_of(kind, "kind of model", KINDS))
    for key in words:
        if key not in (*NUMBERS, *_OTHER_KEYS) and not _PART_KEY.fullmatch(key):
            raise PikeError(unknown("key", key, [*NUMBERS, *_OTHER_KEYS, "weapon.1", "spell.1", "ability.1"]))
        if key.endswith((".text", ".weapon")) and (part := key.rpartition(".")[0]) not in words:
            raise PikeError(f"There is {key}=, but no {part}=")
    numbers = {field: _number(key, words[key]) for key, field in NUMBERS.items() if key in words}
    card = Card(
        name=clean_name(name, "A model's name"),
        kind=kind,
        title=printable(words.get("title", ""))[:120],
        faction=printable(words.get("faction", ""))[:60],
        grid=_read_grid(words["grid"]) if words.get("grid") else "",
        spiral=_read_spiral(words["spiral"]) if words.get("spiral") else "",
        fists=read_fists(words.get("fists", "")),
        serpentine=yes_or_no(words.get("serpentine", "no"), "serpentine"),
        vector=yes_or_no(words.get("vector", "no"), "vector"),
        weapons=tuple(read_weapon(words[key]) for key in _keys("weapon", words)),
        spells=tuple(read_spell(words[key], words.get(f"{key}.text", "")) for key in _keys("spell", words)),
        abilities=tuple(
            read_ability(words[key], words.get(f"{key}.text", ""), words.get(f"{key}.weapon", ""))
            for key in _keys("ability", words)
        ),
        **{"base": 30 if kind in LEADS else 50} | numbers,
    )
    if "vector" not in words:
        card = replace(card, vector=_looks_like_vector(card))
    ways = [key for key, given in {"boxes": card.boxes, "grid": card.grid, "spiral": card.spiral}.items() if given]
    allowed = {"warjack": ["grid"], "warbeast": ["spiral"]}.get(kind, ["boxes", "grid"])
    if len(ways) != 1 or ways[0] not in allowed or not card.total_boxes:
        keys = " or ".join(f"{way}=" for way in allowed)
        raise PikeError(f"A {kind} marks its damage on {keys}, and on nothing else")
    return card


def _looks_like_vector(card: Card) -> bool:
    return card.kind == "warjack" and not card.mat and not card.rat and "I" in card.systems and "C" not in card.systems


def _keys(part: str, words: Mapping[str, str]) -> list[str]:
    keys = [key for key in words if re.fullmatch(rf"{part}(\.[0-9]+)?", key)]
    if len(keys) > MOST[part]:
        raise PikeError(f"A card has at most {MOST[part]} {part.replace('ity', 'itie')}s")
    return keys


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


def write_fists(fists: Sequence[str]) -> str:
    return str(len(fists)) if set(fists) <= {"-"} else ",".join(fists)


def write_card(card: Card) -> dict[str, str]:
    """The words that `read_card` turns back into this card."""
    other = "fury" if card.pool_name == "focus" else "focus"
    words = {key: str(getattr(card, field)) for key, field in NUMBERS.items() if key != other and getattr(card, field)}
    texts = {"title": card.title, "faction": card.faction, "grid": card.grid, "spiral": card.spiral}
    words |= {key: text for key, text in texts.items() if text}
    if card.fists:
        words["fists"] = write_fists(card.fists)
    if card.serpentine:
        words["serpentine"] = "yes"
    if card.vector or _looks_like_vector(card):
        words["vector"] = "yes" if card.vector else "no"
    parts = {f"weapon.{n}": write_weapon(weapon) for n, weapon in enumerate(card.weapons, 1)}
    for n, spell in enumerate(card.spells, 1):
        parts |= {f"spell.{n}": write_spell(spell), f"spell.{n}.text": spell.text}
    for n, ability in enumerate(card.abilities, 1):
        key = f"ability.{n}"
        parts |= {key: write_ability(ability), f"{key}.weapon": ability.weapon, f"{key}.text": ability.text}
    return words | {key: text for key, text in parts.items() if text}
