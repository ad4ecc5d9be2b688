"""The models of a WHAC file, with their names and figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.names import name_key, same_name
from pike_tui.common.nesting import check_nesting
from pike_tui.common.reading import read_text
from pike_tui.common.text import printable, quoted
from pike_tui.games.arena.cards.card import KINDS, LEADS, Card
from pike_tui.games.arena.cards.whac.elements import count, figure, place, says, titles, weapons_of
from pike_tui.games.arena.cards.whac.filling import fill_in
from pike_tui.games.arena.cards.whac.first_reading import fingerprint, first_attacks
from pike_tui.games.arena.cards.whac.rules import rule_words
from pike_tui.games.arena.cards.words import read_card, write_fists
from pike_tui.games.game import FoundCard

MOST_CARDS = 2_000
_NAMESPACE = "{http://www.whac.com}"
_TOO_BIG = ("colossal", "gargantuan")
_GENERATIONS = {"P": 1, "E": 2, "EE": 3}
_BASES = {"gargantuan|colossal|battle engine": 120, "lesser": 30, "light|bonejack": 40, "heavy|cavalry": 50}
"""The words of a `qualification` that give a base, in mm. The first that fits counts."""


def read_whac(path: Path) -> tuple[list[FoundCard[Card]], list[str]]:
    """The casters, warjacks and beasts, and a line for each that is left out."""
    root = _parse(path)
    found, skips = [], []
    factions = {model: army.get("name", "") for army in root.iter("army") for model in army.iter()}
    models = [element for element in root.iter() if element.tag in (*KINDS, *_TOO_BIG)]
    if not any(model.tag in KINDS for model in models):
        raise PikeError(f"{path} has no warcaster, warlock, warjack or warbeast in it")
    if len(models) > MOST_CARDS:
        raise PikeError(f"{path} has over {MOST_CARDS:,} cards. Split it into several files")
    for number, (model, names) in enumerate(zip(models, _names(models, factions), strict=True), 1):
        try:
            found.append(_found(model, factions.get(model, ""), names))
        except PikeError as error:
            name = _name(model)
            skips.append(f"Skipped {quoted(name) if name else f'card {number}, a {model.tag}'}: {error}")
    return found, skips


def _found(model: Element, faction: str, names: list[str]) -> FoundCard[Card]:
    if model.tag in _TOO_BIG:
        raise PikeError(f"It is a {model.tag}, and pike has no card for one")
    words = _words(model, faction)
    strength = words.get("str", "")
    first = read_card(model.tag, _name(model), words | first_attacks(model, strength))
    if re.search(r"\bvector\b", model.get("qualification", "").lower()):
        words["vector"] = "yes"
    if not same_name(title := model.get("full_name", ""), _name(model)):
        words["title"] = title
    card = read_card(model.tag, _name(model), words | rule_words(model, strength))
    source = fingerprint(first, printable(model.get("full_name", "")))
    return FoundCard(card, names, source, partial(fill_in, first=first, whole=card))


def _name(model: Element) -> str:
    return printable(model.get("name", "")) or printable(model.get("full_name", ""))


def _names(models: Sequence[Element], factions: dict[Element, str]) -> list[list[str]]:
    """For each model, the names it may have, best first. Players number a caster's versions: Solder1, Solder2."""
    versions = Counter((name_key(_name(model)), factions.get(model)) for model in models if model.tag in LEADS)
    armies = defaultdict(set)
    for model in models:
        armies[name_key(_name(model))].add(factions.get(model))
    latest: dict[tuple[str, str], int] = {}
    every = []
    for model in models:
        name, faction = _name(model), printable(factions.get(model, ""))
        names = [name, printable(model.get("full_name", ""))]
        if faction and len(armies[name_key(name)]) > 1:
            names.append(f"{name} ({faction})")
        if model.tag in LEADS and not name[-1:].isdigit() and (version := _version(model)):
            # Files mark some third versions as merely epic.
            key = (name_key(name), faction)
            version = latest[key] = 3 if latest.get(key) == version == 2 else version
            shared = versions[name_key(name), factions.get(model)] > 1
            names.insert(0 if shared else 1, f"{name}{version}")
        every.append(names)
    return every


def _version(model: Element) -> int:
    """0 if the file does not say."""
    epic = re.search(r"\bepic\b", model.get("qualification", "").lower())
    return _GENERATIONS.get(figure(model, "generation").upper(), 2 if epic else 0)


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


def _words(model: Element, faction: str) -> dict[str, str]:
    stats = model.find("basestats")
    if stats is None:
        raise PikeError("It has no basestats")
    if missing := [key for key in ("def", "arm") if key not in stats.attrib]:
        raise PikeError(f"It has no {missing[0].upper()}")
    words = {key: figure(stats, key) for key in ("spd", "str", "mat", "rat", "def", "arm")}
    words |= _damage(model, stats)
    words |= {
        "focus": figure(model, "focus") or figure(model, "fury"),
        "thr": figure(model, "threshold"),
        "points": figure(model, "cost"),
        "faction": faction,
        "base": _base(model, "grid" in words),
        "serpentine": "yes" if "serpentine" in titles(model) else "",
    }
    fists = [place(fist) or "-" for fist in weapons_of(model) if says(fist, "open_fist") for _ in range(count(fist))]
    return {key: text for key, text in (words | {"fists": write_fists(fists)}).items() if text}


def _damage(model: Element, stats: Element) -> dict[str, str]:
    grid, spiral, boxes = ("grid", "damage_grid"), ("spiral", "damage_spiral"), ("boxes", "hitpoints")
    ways = {"warjack": [grid], "warbeast": [spiral]}.get(model.tag, [grid, boxes])
    for word, key in ways:
        if text := figure(model, key) or figure(stats, key):
            return {word: text}
    pack = "It is a pack of beasts, with" if says(model, "isWarbeastPack") else "It has"
    raise PikeError(f"{pack} no {ways[-1][1].replace('_', ' ')}")


def _base(model: Element, has_grid: bool) -> str:
    """In mm, or empty for its kind's usual base. A caster in a machine or on a mount has a large one."""
    qualification = model.get("qualification", "").lower()
    for words, base in _BASES.items():
        if re.search(rf"\b({words})\b", qualification):
            return str(base)
    rides = has_grid or model.find("weapons/mount_weapon") is not None
    return "50" if model.tag in LEADS and rides else ""
