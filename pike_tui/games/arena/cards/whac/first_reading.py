"""A model as format 1 read it: figures, bare weapons and attack spells.

Libraries know their imported cards by a fingerprint of this reading, so it must never change.
"""

import json
import re
from hashlib import sha256
from xml.etree.ElementTree import Element

from pike_tui.common.text import NAME_LIMIT, printable
from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.cards.whac.elements import (
    REACHES,
    count,
    line,
    name_of,
    place,
    plain_number,
    power_of,
    says,
    spells_of,
    titles,
    weapons_of,
)
from pike_tui.games.arena.cards.words import write_card

_SPELL_EFFECTS = {
    "knock-down": r"\b(is|are) knocked down",
    "stationary": r"\bbecomes? stationary",
    "fire": r"fire continuous effect",
    "corrosion": r"corrosion continuous effect",
}


def first_attacks(model: Element, strength: str) -> dict[str, str]:
    attacks = [_weapon(weapon, strength) for weapon in weapons_of(model)]
    attacks += [_spell(spell) for spell in spells_of(model) if says(spell, "off")]
    return {f"weapon.{number}": text for number, text in enumerate(attacks, 1)}


def fingerprint(card: Card, full_name: str) -> str:
    words = {key: text for key, text in write_card(card).items() if key != "vector"}
    return sha256(json.dumps([card.kind, card.name, full_name, words]).encode()).hexdigest()[:16]


def _weapon(weapon: Element, strength: str) -> str:
    effects = [name for name in ("fire", "corrosion") if says(weapon, f"continuous_{name}")]
    effect = "knock-down" if "knockdown" in titles(weapon) else "".join(effects[:1])
    name = printable(weapon.get("name", "")) or "Weapon"
    if count(weapon) > 1:
        name += f" x{count(weapon)}"
    return line(
        name[:NAME_LIMIT], REACHES[weapon.tag], pow=power_of(weapon, strength), arm=place(weapon), effect=effect
    )


def _spell(spell: Element) -> str:
    """Its effect is taken only from a sentence that sets no condition but the hit."""
    sentences = " ".join((spell.text or "").lower().split()).split(".")
    conditional = r"\b(critical|if|damaged|cannot|can|entering|enters|instead|destroy\w*|boxe\w*|living|warjacks?)\b"
    plain = [text for text in sentences if re.search(r"\b(hit|target)\b", text) and not re.search(conditional, text)]
    effect = next((name for name, words in _SPELL_EFFECTS.items() if re.search(words, ".".join(plain))), "")
    name = name_of(spell, "Spell")[:NAME_LIMIT]
    return line(name, "magic", pow=plain_number(spell, "pow"), cost=plain_number(spell, "cost"), effect=effect)
