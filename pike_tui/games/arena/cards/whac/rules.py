"""A WHAC model's weapons, spells and abilities, as a card's words."""

import re
from collections.abc import Iterator
from string import capwords
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from pike_tui.common.text import NAME_LIMIT, printable
from pike_tui.games.arena.cards.card import Ability, Trigger
from pike_tui.games.arena.cards.effects import ON_HIT, Effect, write_effects
from pike_tui.games.arena.cards.parts import LONGEST_TEXT, write_ability
from pike_tui.games.arena.cards.whac.elements import (
    REACHES,
    count,
    figure,
    line,
    name_of,
    place,
    plain_number,
    power_of,
    says,
    spells_of,
    titles,
    weapons_of,
    with_strength,
)
from pike_tui.games.arena.cards.whac.texts import read_ability_text, read_spell_text, spell_duration, spell_target

_SHIELDS = {"shield": "2", "buckler": "1"}
_ICONS = {
    "tough": "Tough",
    "pathfinder": "Pathfinder",
    "stealth": "Stealth",
    "gunfighter": "Gunfighter",
    "construct": "Construct",
    "immunity_frost": "Immunity: Cold",
    "immunity_fire": "Immunity: Fire",
    "immunity_corrosion": "Immunity: Corrosion",
    "immunity_electricity": "Immunity: Electricity",
}
"""Abilities that a file gives as attributes of `basestats`, with no text."""
_WHEN: dict[str, Trigger] = {"continuous": "hit", "critical": "critical"}
_BY_TITLE = {
    "tough": Ability(name="Tough", effects=(Effect("tough"),)),
    "steady": Ability(name="Steady", effects=(Effect("steady"),)),
    "knockdown": Ability(name="Knockdown", trigger="hit", effects=(Effect("knock-down"),)),
    "critical knockdown": Ability(name="Critical Knockdown", trigger="critical", effects=(Effect("knock-down"),)),
} | {
    f"{when} {what}": Ability(name=f"{when} {what}".title(), trigger=trigger, effects=(Effect(what),))
    for when, trigger in _WHEN.items()
    for what in ("fire", "corrosion")
}
_QUALITIES = ("thrown", "weapon master", *_SHIELDS)


def rule_words(model: Element, strength: str) -> dict[str, str]:
    weapons: list[str] = []
    abilities = [*_icons(model), *(_ability(own, model) for own in model if own.tag in ("capacity", "feat"))]
    for weapon in weapons_of(model):
        text, own = _weapon(weapon, model, strength)
        weapons += [text] * count(weapon)
        abilities += own
    words = {f"weapon.{n}": text for n, text in enumerate(weapons, 1)}
    for n, spell in enumerate(spells_of(model), 1):
        words[f"spell.{n}"], words[f"spell.{n}.text"] = _spell(spell, model)
    for n, ability in enumerate(dict.fromkeys(abilities), 1):
        key = f"ability.{n}"
        words |= {key: write_ability(ability), f"{key}.weapon": ability.weapon, f"{key}.text": ability.text}
    return words


def _icons(model: Element) -> Iterator[Ability]:
    for key, name in _ICONS.items():
        if any(says(stats, key) for stats in model.findall("basestats")) and name.lower() not in titles(model):
            yield _BY_TITLE.get(key, Ability(name=name, trigger="other"))


def _weapon(weapon: Element, model: Element, strength: str) -> tuple[str, list[Ability]]:
    """Its words, and those of its rules that are not qualities."""

    def has(quality: str) -> bool:
        return says(weapon, quality.replace(" ", "_")) or quality in titles(weapon)

    name = (printable(weapon.get("name", "")) or "Weapon")[:NAME_LIMIT]
    rules = [own for own in weapon.findall("capacity") if name_of(own, "").lower() not in _QUALITIES]
    abilities = [_ability(own, model, on_weapon=True) for own in rules]
    abilities += [own for title, own in _BY_TITLE.items() if has(title) and title not in titles(weapon)]
    thrown = weapon.tag == "ranged_weapon" and has("thrown")
    power = power_of(weapon, strength)
    text = line(
        name,
        REACHES[weapon.tag],
        pow=with_strength(power, strength) if thrown else power,
        arm=place(weapon),
        effect=_take_quality(abilities, "hit"),
        critical=_take_quality(abilities, "critical"),
        range=_distance(weapon, "rng") or ("2" if says(weapon, "reach") else ""),
        rof=_small_number(weapon, "rof"),
        aoe=_small_number(weapon, "aoe"),
        shield=next((arm for quality, arm in _SHIELDS.items() if has(quality)), ""),
        thrown="yes" if thrown else "",
        **{"weapon-master": "yes" if has("weapon master") else ""},
    )
    return text, [replace(own, weapon=name) for own in abilities]


def _take_quality(abilities: list[Ability], trigger: str) -> str:
    """Take out the first ability that a weapon's `effect` or `critical` can say in full."""
    for ability in abilities:
        if ability.trigger == trigger and (what := write_effects(ability.effects or ())) in ON_HIT:
            abilities.remove(ability)
            return what
    return ""


def _ability(element: Element, model: Element, *, on_weapon: bool = False) -> Ability:
    name, text = _title(element), _text(element)
    if text.lower().startswith("see above"):
        same = (_text(other) for other in model.iter("capacity") if _title(other).lower() == name.lower())
        text = next((said for said in same if not said.lower().startswith("see above")), text)
    if element.tag == "feat":
        return Ability(name=name, trigger="feat", text=text)
    # A special attack or action, or one of a list of bullets, applies only when the player chooses it.
    if element.get("type", "").strip() or not name[0].isalnum() or re.search("[★*]", name):
        return Ability(name=name, trigger="other", text=text)
    if known := _BY_TITLE.get(name.lower()):
        return replace(known, text=text)
    trigger, effects = read_ability_text(text, on_weapon=on_weapon)
    return Ability(name=name, trigger=trigger, effects=effects, text=text)


def _spell(spell: Element, model: Element) -> tuple[str, str]:
    """Its words and its text."""
    name, text, offensive = name_of(spell, "Spell")[:NAME_LIMIT], _text(spell), says(spell, "off")
    power, reach, aoe = _small_number(spell, "pow"), _distance(spell, "rng"), _distance(spell, "aoe")
    target = spell_target(text, offensive=offensive, reach=reach, aoe=aoe)
    caster, whole_side = model.get("name", ""), target in ("friends", "enemies")
    read = read_spell_text(text, name, caster, offensive=offensive, power=power, reach=reach, whole_side=whole_side)
    lasts = spell_duration(text, offensive=offensive)
    if read.effects is not None and all(effect.what in ON_HIT for effect in read.effects):
        lasts = None
    given = {
        "cost": _small_number(spell, "cost"),
        "range": reach,
        "aoe": aoe,
        "pow": power,
        "offensive": "yes" if offensive else "",
        "animus": "yes" if spell.tag == "animus" else "",
        "lasts": "upkeep" if says(spell, "up") else lasts or "",
        "for": target,
        "effect": "" if read.effects is None else write_effects(read.effects),
        "critical": read.critical,
    }
    if not given["cost"] and spell.get("cost", "").strip():
        text = f"COST {printable(spell.get('cost', ''))}. {text}"[:LONGEST_TEXT]
    return line(name, "", **given), text


def _title(ability: Element) -> str:
    """Some files escape an ampersand twice."""
    name = name_of(ability, "Ability").replace("&amp;", "&")
    return (capwords(name) if name.isupper() else name)[:NAME_LIMIT]


def _text(element: Element) -> str:
    return printable("".join(element.itertext()))[:LONGEST_TEXT]


def _small_number(element: Element, key: str) -> str:
    return text if len(text := plain_number(element, key)) <= 2 else ""


def _distance(element: Element, key: str) -> str:
    return re.sub("[^A-Z0-9+./]", "", figure(element, key).upper())[:12]
