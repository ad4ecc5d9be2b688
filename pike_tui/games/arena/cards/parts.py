"""The words of a card's weapons, spells and abilities: a name, a semicolon, and then keys and flags."""

import re
from collections.abc import Sequence
from typing import cast

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import clean_name, limited, one_of, quoted, whole_number, yes_or_no
from pike_tui.games.arena.cards.card import (
    DURATIONS,
    REACHES,
    TARGETS,
    TRIGGERS,
    Ability,
    Duration,
    Reach,
    Spell,
    Target,
    Trigger,
    Weapon,
)
from pike_tui.games.arena.cards.effects import GRANTS, ON_HIT, Effect, Effects, read_effects, write_effects

LONGEST_TEXT = 4_000
_WEAPON_KEYS = ("pow", "arm", "cost", "effect", "range", "rof", "aoe", "shield", "critical", "thrown", "weapon-master")
_SPELL_KEYS = ("cost", "range", "aoe", "pow", "lasts", "for", "effect", "critical", "offensive", "animus", "upkeep")
_FLAGS = ("thrown", "weapon-master", "offensive", "animus", "upkeep")


def read_weapon(line: str) -> Weapon:
    """From `Hammer; melee pow=18 arm=R weapon-master critical=knock-down`."""
    name, _, rest = line.rpartition(";")
    reach, *words = rest.lower().split() or [""]
    if not name or not all("=" in word or word in _FLAGS for word in words):
        raise PikeError(f"A weapon is written like Hammer; melee pow=18 arm=R, not {quoted(line)}")
    given = _given(words, "weapon key", _WEAPON_KEYS)
    if not re.fullmatch("[a-z]?", given.get("arm", "")):
        raise PikeError(f"A weapon's arm is one letter, such as L, R or H, not {quoted(given['arm'])}")
    return Weapon(
        clean_name(name, "A weapon's name"),
        cast(Reach, one_of(reach, "kind of attack", REACHES)),
        pow=_pow(given),
        arm=given.get("arm", "").upper(),
        cost=whole_number(given.get("cost", "0"), "A spell's cost", 0, 99),
        effect=_on_hit(given, "effect"),
        range=_distance(given, "range"),
        rof=whole_number(given.get("rof", "0"), "ROF", 0, 99),
        aoe=whole_number(given.get("aoe", "0"), "AOE", 0, 99),
        thrown=_flag(given, "thrown"),
        weapon_master=_flag(given, "weapon-master"),
        shield=whole_number(given.get("shield", "0"), "A shield's ARM", 0, 9),
        critical=_on_hit(given, "critical"),
    )


def write_weapon(weapon: Weapon) -> str:
    given = {"arm": weapon.arm, "cost": weapon.cost, "effect": weapon.effect, "range": weapon.range, "rof": weapon.rof}
    given |= {"aoe": weapon.aoe, "shield": weapon.shield, "critical": weapon.critical}
    given |= {"thrown": weapon.thrown, "weapon-master": weapon.weapon_master}
    return _line(weapon.name, {weapon.reach: True, "pow": _written_pow(weapon.pow)} | given)


def read_spell(line: str, text: str = "") -> Spell:
    """From `Bronze Skin; cost=2 range=6 upkeep effect=arm+3`."""
    name, words = _split(line, "A spell's name")
    with errors_at(f"The spell {quoted(name)}"):
        given = _given(words, "spell key", _SPELL_KEYS)
        offensive, animus, reach = _flag(given, "offensive"), _flag(given, "animus"), _distance(given, "range")
        effects = _effects(given)
        lingers = any(effect.what not in ON_HIT for effect in effects or ())
        usual = "upkeep" if _flag(given, "upkeep") else "round" if lingers else "instant"
        duration = one_of(given.get("lasts", usual), "duration", DURATIONS)
        if usual == "upkeep" != duration:
            raise PikeError(f"An upkeep spell lasts while it is paid for, so it cannot have lasts={duration}")
        return Spell(
            name=name,
            cost=whole_number(given.get("cost", "0"), "Its cost", 0, 99),
            range=reach,
            aoe=_distance(given, "aoe"),
            pow=_pow(given),
            offensive=offensive,
            animus=animus,
            duration=cast(Duration, duration),
            target=cast(Target, one_of(given.get("for", _usual_target(offensive, reach)), "target", TARGETS)),
            effects=effects,
            critical=_on_hit(given, "critical"),
            text=_text(text),
        )


def write_spell(spell: Spell) -> str:
    """All but its text, which is a word of its own."""
    given: dict[str, object] = {"cost": spell.cost, "range": spell.range, "aoe": spell.aoe}
    given |= {"pow": _written_pow(spell.pow), "offensive": spell.offensive, "animus": spell.animus}
    if spell.upkeep:
        given["upkeep"] = True
    elif spell.duration != "instant" or any(effect.what not in ON_HIT for effect in spell.effects or ()):
        given["lasts"] = spell.duration
    if spell.target != _usual_target(spell.offensive, spell.range):
        given["for"] = spell.target
    return _line(spell.name, given | {"effect": _written_effects(spell.effects), "critical": spell.critical})


def _usual_target(offensive: bool, reach: str) -> str:
    return "enemy" if offensive else "self" if reach == "SELF" else "friend"


def read_ability(line: str, text: str = "", weapon: str = "") -> Ability:
    """From `Head Down; on=charge effect=melee-damage+2`. Tough and Steady need only their names."""
    name, words = _split(line, "An ability's name")
    with errors_at(f"The ability {quoted(name)}"):
        given = _given(words, "ability key", ("on", "effect"))
        effects = _effects(given)
        return Ability(
            name=name,
            trigger=cast(Trigger, one_of(given.get("on", "always"), "trigger", TRIGGERS)),
            weapon=clean_name(weapon, "Its weapon's name") if weapon.strip() else "",
            effects=(Effect(name.lower()),) if effects is None and name.lower() in GRANTS else effects,
            text=_text(text),
        )


def write_ability(ability: Ability) -> str:
    """All but its text and its weapon, which are words of their own."""
    trigger = "" if ability.trigger == "always" else ability.trigger
    return _line(ability.name, {"on": trigger, "effect": _written_effects(ability.effects)})


def _split(line: str, what: str) -> tuple[str, list[str]]:
    name, _, rest = line.rpartition(";") if ";" in line else (line, "", "")
    if "=" in name and ";" not in line:
        raise PikeError(f"{what} ends with a semicolon, as in Bronze Skin; effect=arm+3, not {quoted(line)}")
    return clean_name(name, what), re.sub(r",\s+", ",", rest.lower()).split()


def _given(words: Sequence[str], what: str, keys: Sequence[str]) -> dict[str, str]:
    given = {}
    for word in words:
        key, equals, value = word.partition("=")
        key = one_of(key, what, keys)
        if not equals and key not in _FLAGS:
            raise PikeError(f"{key} needs a value after =")
        given[key] = value if equals else "yes"
    return given


def _line(name: str, given: dict[str, object]) -> str:
    return " ".join(
        [f"{name};", *(key if value is True else f"{key}={value}" for key, value in given.items() if value)]
    )


def _flag(given: dict[str, str], key: str) -> bool:
    return yes_or_no(given.get(key, "no"), key)


def _pow(given: dict[str, str]) -> int | None:
    return whole_number(given["pow"], "POW", 0, 99) if "pow" in given else None


def _written_pow(power: int | None) -> str:
    return "" if power is None else str(power)


def _on_hit(given: dict[str, str], key: str) -> str:
    return one_of(given[key], "effect", ON_HIT) if key in given else ""


def _distance(given: dict[str, str], key: str) -> str:
    text = given.get(key, "").upper()
    if not re.fullmatch(r"[A-Z0-9*+./]{0,12}", text):
        raise PikeError(f"{key}= is inches or a short word, such as 8, SP6, SELF or CTRL, not {quoted(text)}")
    return text


def _effects(given: dict[str, str]) -> Effects:
    return read_effects(given["effect"]) if "effect" in given else None


def _written_effects(effects: Effects) -> str:
    return "" if effects is None else write_effects(effects)


def _text(text: str) -> str:
    return limited(text, "Its text", LONGEST_TEXT)
