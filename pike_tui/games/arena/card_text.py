"""A card's weapons, spells and abilities in players' words, for screens and for paper."""

from collections import Counter
from typing import NamedTuple

from pike_tui.common.text import joined
from pike_tui.games.arena.cards.card import Ability, Card, Spell, Weapon
from pike_tui.games.arena.cards.effects import STATS, Effect, Effects

EFFECT_WORDS = {stat: stat.upper() for stat in STATS} | {
    "attack": "attack rolls",
    "damage": "damage rolls",
    "attack-die": "extra attack die",
    "damage-die": "extra damage die",
    "boost-attack": "boosted attack rolls",
    "boost-damage": "boosted damage rolls",
    "knock-down": "knockdown",
    "stationary": "stationary",
    "fire": "Fire",
    "corrosion": "Corrosion",
    "tough": "Tough",
    "steady": "Steady",
}
DURATION_WORDS = {"instant": "no time", "turn": "one turn", "round": "one round", "upkeep": "upkeep"}
TARGET_WORDS = {
    "self": "whoever casts it",
    "friend": "a friend",
    "enemy": "an enemy",
    "friends": "all friends",
    "enemies": "all enemies",
}
TRIGGER_WORDS = {
    "always": "always",
    "attack": "when it attacks",
    "hit": "on a hit",
    "critical": "on a critical",
    "charge": "on a charge",
    "damaged": "when damaged",
    "control": "in Control",
    "feat": "feat",
    "other": "as its text says",
}


class Entry(NamedTuple):
    """`effect` is what pike applies, and `text` is what the card says."""

    name: str
    figures: str
    effect: str = ""
    text: str = ""


def _effect(effect: Effect) -> str:
    words = EFFECT_WORDS[effect.what] + (f" ({effect.only})" if effect.only else "")
    return f"{effect.amount:+} {words}" if effect.amount else words


def _effects(effects: Effects) -> str:
    return joined(*map(_effect, effects or ()))


def _figures(figures: dict[str, object]) -> list[str]:
    return [f"{label} {value}" for label, value in figures.items() if value]


def _power(power: int | None) -> str:
    return "" if power is None else str(power)


def _critical(effect: str) -> str:
    return f"critical {EFFECT_WORDS[effect]}" if effect else ""


def _weapon(weapon: Weapon) -> Entry:
    figures: dict[str, object] = {"COST": weapon.cost, "RNG": weapon.range, "ROF": weapon.rof, "AOE": weapon.aoe}
    figures["P+S" if weapon.reach == "melee" else "POW"] = _power(weapon.pow)
    place = {"L": "left", "R": "right", "H": "head"}.get(weapon.arm, weapon.arm)
    qualities = joined(
        "Thrown" if weapon.thrown else "",
        "Weapon Master" if weapon.weapon_master else "",
        {0: "", 1: "Buckler"}.get(weapon.shield, "Shield") + (f" (+{weapon.shield} ARM)" if weapon.shield else ""),
        EFFECT_WORDS.get(weapon.effect, ""),
        _critical(weapon.critical),
    )
    harmless = "no damage" if weapon.pow is None else ""
    return Entry(weapon.name, joined(weapon.reach, *_figures(figures), harmless, place), qualities)


def _spell(spell: Spell) -> Entry:
    figures = _figures({"COST": str(spell.cost), "RNG": spell.range, "AOE": spell.aoe, "POW": _power(spell.pow)})
    lasts = "" if spell.duration == "instant" else DURATION_WORDS[spell.duration]
    kind = "animus" if spell.animus else ""
    effects = _effects(spell.effects)
    if effects and spell.target in ("friends", "enemies"):
        effects += f" for {TARGET_WORDS[spell.target]}"
    about = joined(kind, *figures, "offensive" if spell.offensive else "", lasts)
    return Entry(spell.name, about, joined(effects, _critical(spell.critical)), spell.text)


def _ability(ability: Ability) -> Entry:
    when = "" if ability.trigger in ("always", "other") else TRIGGER_WORDS[ability.trigger]
    effects = _effects(ability.effects)
    return Entry(ability.name, joined(ability.weapon, when), "" if effects == ability.name else effects, ability.text)


def entry_of(part: Weapon | Spell | Ability) -> Entry:
    if isinstance(part, Weapon):
        return _weapon(part)
    return _spell(part) if isinstance(part, Spell) else _ability(part)


def entries(card: Card) -> dict[str, list[Entry]]:
    """Under the headings Weapons, Spells and Abilities. Two weapons that are alike in every way are one entry."""
    weapons = Counter(map(entry_of, card.weapons))
    return {
        "Weapons": [one._replace(name=f"{one.name} ×{n}") if n > 1 else one for one, n in weapons.items()],
        "Spells": list(map(entry_of, card.spells)),
        "Abilities": list(dict.fromkeys(map(entry_of, card.abilities))),
    }
