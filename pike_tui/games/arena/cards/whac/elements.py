"""What a WHAC file's elements say, however loosely they were typed."""

import re
from xml.etree.ElementTree import Element

from pike_tui.common.text import printable, whole_number

REACHES = {"melee_weapon": "melee", "mount_weapon": "melee", "ranged_weapon": "ranged"}
_NO_NUMBER = ("", "-", "–", "—", "*")


def figure(element: Element, key: str) -> str:
    """An attribute's text. It is empty where the card has a dash or a star in place of a number."""
    text = element.get(key, "").strip()
    return "" if text in _NO_NUMBER else text


def says(element: Element, key: str) -> bool:
    return element.get(key, "").strip().lower() in ("true", "yes", "1")


def titles(element: Element) -> set[str]:
    return {ability.get("title", "").strip().lower() for ability in element.findall("capacity")}


def count(weapon: Element) -> int:
    """Real files write 0 for a single weapon."""
    return max(1, whole_number(figure(weapon, "count") or "1", "A weapon's count", 0, 20))


def place(weapon: Element) -> str:
    place = figure(weapon, "location").upper()
    return place if re.fullmatch("[A-Z]", place) else ""


def line(name: str, reach: str, **given: str) -> str:
    return " ".join([f"{name}; {reach}", *(f"{key}={text}" for key, text in given.items() if text)])


def plain_number(element: Element, key: str) -> str:
    """Empty unless it is a plain number, so that an attack with a figure such as `d3+1` is still imported."""
    return text if re.fullmatch("[0-9]+", text := figure(element, key)) else ""


def weapons_of(model: Element) -> list[Element]:
    return [weapon for weapon in model.findall("weapons/*") if weapon.tag in REACHES]


def spells_of(model: Element) -> list[Element]:
    return [spell for spell in model if spell.tag in ("spell", "animus")]


def name_of(element: Element, unnamed: str) -> str:
    """A name typed all in capitals gets small letters."""
    name = printable(element.get("name") or element.get("title") or "") or unnamed
    return " ".join(word.capitalize() for word in name.split()) if name.isupper() else name


def power_of(weapon: Element, strength: str) -> str:
    """POW, or a melee weapon's P+S."""
    power = plain_number(weapon, "pow")
    if weapon.tag != "melee_weapon":
        return power
    return plain_number(weapon, "p_plus_s") or with_strength(power, strength)


def with_strength(power: str, strength: str) -> str:
    return str(whole_number(power, "POW") + whole_number(strength or "0", "STR")) if power else ""
