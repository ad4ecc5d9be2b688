"""Cards from a WHAC file."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.nesting import check_nesting
from pike_tui.common.reading import read_text
from pike_tui.common.text import printable, quoted, whole_number
from pike_tui.games.arena.cards.card import KINDS, LEADS, Card
from pike_tui.games.arena.cards.words import read_card, write_fists

MOST_CARDS = 2_000
_NAMESPACE = "{http://www.whac.com}"
_NO_NUMBER = ("", "-", "–", "—", "*")
_BASES = {"gargantuan|colossal|battle engine": 120, "lesser": 30, "light|bonejack": 40, "heavy|cavalry": 50}
"""The words of a `qualification` that give a base, in mm. The first that fits counts."""
_REACHES = {"melee_weapon": "melee", "mount_weapon": "melee", "ranged_weapon": "ranged"}
_SPELL_EFFECTS = {
    "knock-down": r"\b(is|are) knocked down",
    "stationary": r"\bbecomes? stationary",
    "fire": r"fire continuous effect",
    "corrosion": r"corrosion continuous effect",
}


class Found(NamedTuple):
    card: Card
    full_name: str


def read_whac(path: Path) -> tuple[list[Found], list[str]]:
    """The casters, warjacks and beasts, and a line for each that cannot be read."""
    root = _parse(path)
    found, skips = [], []
    factions = {model: army.get("name", "") for army in root.iter("army") for model in army.iter()}
    models = [element for element in root.iter() if element.tag in KINDS]
    if not models:
        raise PikeError(f"{path} has no warcaster, warlock, warjack or warbeast in it")
    if len(models) > MOST_CARDS:
        raise PikeError(f"{path} has over {MOST_CARDS:,} cards. Split it into several files")
    for number, model in enumerate(models, 1):
        full_name = printable(model.get("full_name", ""))
        name = printable(model.get("name", "")) or full_name
        try:
            found.append(Found(read_card(model.tag, name, _words(model, factions.get(model, ""))), full_name))
        except PikeError as error:
            skips.append(f"Skipped {quoted(name) if name else f'card {number}, a {model.tag}'}: {error}")
    return found, skips


def _parse(path: Path) -> Element:
    from defusedxml import DefusedXmlException  # type: ignore[import-untyped, unused-ignore]
    from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped, unused-ignore]

    not_whac = f"{path} is not a WHAC card file"
    try:
        root: Element = fromstring(read_text(path).lstrip())
    except ParseError as error:
        raise PikeError(f"{not_whac}, or is damaged ({error})") from error
    except DefusedXmlException as error:
        raise PikeError(f"{not_whac}: it declares XML entities, which pike does not read") from error
    if not root.tag.startswith(_NAMESPACE) and root.tag != "ruleset":
        raise PikeError(f"{not_whac}: it is XML of another kind")
    with errors_at(not_whac):
        check_nesting(root, iter)
    for element in root.iter():
        element.tag = element.tag.removeprefix(_NAMESPACE)
    return root


def _figure(element: Element, key: str) -> str:
    """An attribute's text. It is empty where the card has a dash or a star in place of a number."""
    text = element.get(key, "").strip()
    return "" if text in _NO_NUMBER else text


def _says(element: Element, key: str) -> bool:
    return element.get(key, "").strip().lower() in ("true", "yes", "1")


def _abilities(element: Element) -> set[str]:
    return {ability.get("title", "").strip().lower() for ability in element.findall("capacity")}


def _words(model: Element, faction: str) -> dict[str, str]:
    stats = model.find("basestats")
    if stats is None:
        raise PikeError("It has no basestats")
    if missing := [key for key in ("def", "arm") if key not in stats.attrib]:
        raise PikeError(f"It has no {missing[0].upper()}")
    words = {key: _figure(stats, key) for key in ("spd", "str", "mat", "rat", "def", "arm")}
    words |= _damage(model, stats)
    words |= {
        "focus": _figure(model, "focus") or _figure(model, "fury"),
        "thr": _figure(model, "threshold"),
        "points": _figure(model, "cost"),
        "faction": faction,
        "base": _base(model, "grid" in words),
        "serpentine": "yes" if "serpentine" in _abilities(model) else "",
    }
    weapons = [weapon for weapon in model.findall("weapons/*") if weapon.tag in _REACHES]
    fists = [_place(weapon) or "-" for weapon in weapons if _says(weapon, "open_fist") for _ in range(_count(weapon))]
    attacks = [_weapon(weapon, words["str"]) for weapon in weapons]
    attacks += [_spell(spell) for spell in model if spell.tag in ("spell", "animus") and _says(spell, "off")]
    words |= {"fists": write_fists(fists)} | {f"weapon.{number}": text for number, text in enumerate(attacks, 1)}
    return {key: text for key, text in words.items() if text}


def _damage(model: Element, stats: Element) -> dict[str, str]:
    grid, spiral, boxes = ("grid", "damage_grid"), ("spiral", "damage_spiral"), ("boxes", "hitpoints")
    ways = {"warjack": [grid], "warbeast": [spiral]}.get(model.tag, [grid, boxes])
    for word, key in ways:
        if text := _figure(model, key) or _figure(stats, key):
            return {word: text}
    pack = "It is a pack of beasts, with" if _says(model, "isWarbeastPack") else "It has"
    raise PikeError(f"{pack} no {ways[-1][1].replace('_', ' ')}")


def _base(model: Element, has_grid: bool) -> str:
    """In mm, or empty for its kind's usual base. A caster in a machine or on a mount has a large one."""
    qualification = model.get("qualification", "").lower()
    for words, base in _BASES.items():
        if re.search(rf"\b({words})\b", qualification):
            return str(base)
    rides = has_grid or model.find("weapons/mount_weapon") is not None
    return "50" if model.tag in LEADS and rides else ""


def _count(weapon: Element) -> int:
    """Real files write 0 for a single weapon."""
    return max(1, whole_number(_figure(weapon, "count") or "1", "A weapon's count", 0, 20))


def _place(weapon: Element) -> str:
    place = _figure(weapon, "location").upper()
    return place if re.fullmatch("[A-Z]", place) else ""


def _line(name: str, reach: str, **given: str) -> str:
    return " ".join([f"{name}; {reach}", *(f"{key}={text}" for key, text in given.items() if text)])


def _number(element: Element, key: str) -> str:
    """Empty unless it is a plain number, so that an attack with a figure such as `d3+1` is still imported."""
    return text if re.fullmatch("[0-9]+", text := _figure(element, key)) else ""


def _weapon(weapon: Element, strength: str) -> str:
    power = _number(weapon, "pow")
    if weapon.tag == "melee_weapon":
        summed = str(whole_number(power, "POW") + whole_number(strength or "0", "STR")) if power else ""
        power = _number(weapon, "p_plus_s") or summed
    effects = [name for name in ("fire", "corrosion") if _says(weapon, f"continuous_{name}")]
    effect = "knock-down" if "knockdown" in _abilities(weapon) else "".join(effects[:1])
    name = printable(weapon.get("name", "")) or "Weapon"
    if _count(weapon) > 1:
        name += f" x{_count(weapon)}"
    return _line(name, _REACHES[weapon.tag], pow=power, arm=_place(weapon), effect=effect)


def _spell(spell: Element) -> str:
    """Its effect is taken only from a sentence that sets no condition but the hit."""
    sentences = " ".join((spell.text or "").lower().split()).split(".")
    conditional = r"\b(critical|if|damaged|cannot|can|entering|enters|instead|destroy\w*|boxe\w*|living|warjacks?)\b"
    plain = [text for text in sentences if re.search(r"\b(hit|target)\b", text) and not re.search(conditional, text)]
    effect = next((name for name, words in _SPELL_EFFECTS.items() if re.search(words, ".".join(plain))), "")
    name = printable(spell.get("name", "")) or "Spell"
    name = " ".join(word.capitalize() for word in name.split()) if name.isupper() else name
    return _line(name, "magic", pow=_number(spell, "pow"), cost=_number(spell, "cost"), effect=effect)
