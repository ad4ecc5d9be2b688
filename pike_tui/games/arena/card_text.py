"""A card's weapons, spells and abilities in players' words, for screens and for paper."""

from collections import Counter
from textwrap import shorten
from typing import NamedTuple

from pike_tui.common.text import joined
from pike_tui.games.arena.cards.card import REACHES, Ability, Card, Spell, Weapon
from pike_tui.games.arena.cards.effects import STATS, Effect, Effects
from pike_tui.games.arena.state import Changes

EFFECT_WORDS = {stat: stat.upper() for stat in STATS} | {
    "attack": "attack rolls",
    "damage": "damage rolls",
    "attack-die": "extra attack die",
    "damage-die": "extra damage die",
    "attack-spare": "extra attack die (drop lowest)",
    "damage-spare": "extra damage die (drop lowest)",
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
_LONGEST_PRINTED_TEXT = 320


class CardEntry(NamedTuple):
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


def changes_text(changes: Changes) -> str:
    """The effects that a model bears."""

    def effect(word: str, amount: int) -> Effect:
        only, _, what = word.partition("-")
        return Effect(what, amount, only) if only in REACHES else Effect(word, amount)

    return _effects(tuple(effect(*change) for change in changes))


def _figures(figures: dict[str, object]) -> list[str]:
    return [f"{label} {value}" for label, value in figures.items() if value]


def _power(power: int | None) -> str:
    return "" if power is None else str(power)


def _critical(effect: str) -> str:
    return f"critical {EFFECT_WORDS[effect]}" if effect else ""


def qualities(weapon: Weapon) -> str:
    shield = "Buckler" if weapon.shield == 1 else "Shield"
    return joined(
        "Thrown" if weapon.thrown else "",
        "Weapon Master" if weapon.weapon_master else "",
        f"{shield} (+{weapon.shield} ARM)" if weapon.shield else "",
        EFFECT_WORDS.get(weapon.effect, ""),
        _critical(weapon.critical),
    )


def _place(weapon: Weapon) -> str:
    return {"L": "left", "R": "right", "H": "head"}.get(weapon.arm, weapon.arm)


def _weapon(weapon: Weapon) -> CardEntry:
    figures: dict[str, object] = {"COST": weapon.cost, "RNG": weapon.range, "ROF": weapon.rof, "AOE": weapon.aoe}
    figures["P+S" if weapon.reach == "melee" else "POW"] = _power(weapon.pow)
    harmless = "no damage" if weapon.pow is None else ""
    return CardEntry(weapon.name, joined(weapon.reach, *_figures(figures), harmless, _place(weapon)), qualities(weapon))


def _lasts(spell: Spell) -> str:
    return "" if spell.duration == "instant" else DURATION_WORDS[spell.duration]


def _spell(spell: Spell) -> CardEntry:
    figures = _figures({"COST": str(spell.cost), "RNG": spell.range, "AOE": spell.aoe, "POW": _power(spell.pow)})
    effects = _effects(spell.effects)
    if effects and spell.target in ("friends", "enemies"):
        effects += f" for {TARGET_WORDS[spell.target]}"
    about = joined("animus" if spell.animus else "", *figures, "offensive" if spell.offensive else "", _lasts(spell))
    return CardEntry(spell.name, about, joined(effects, _critical(spell.critical)), spell.text)


def _ability(ability: Ability) -> CardEntry:
    when = "" if ability.trigger in ("always", "other") else TRIGGER_WORDS[ability.trigger]
    effects = _effects(ability.effects)
    return CardEntry(
        ability.name, joined(ability.weapon, when), "" if effects == ability.name else effects, ability.text
    )


def entry_of(part: Weapon | Spell | Ability) -> CardEntry:
    if isinstance(part, Weapon):
        return _weapon(part)
    return _spell(part) if isinstance(part, Spell) else _ability(part)


def _times(name: str, count: int) -> str:
    return f"{name} (x{count})" if count > 1 else name


def entries(card: Card) -> dict[str, list[CardEntry]]:
    """Under the headings Weapons, Spells and Abilities. Two weapons that are alike in every way are one entry."""
    weapons = Counter(card.weapons).items()
    return {
        "Weapons": [_weapon(weapon)._replace(name=_times(weapon.name, count)) for weapon, count in weapons],
        "Spells": list(map(_spell, card.spells)),
        "Abilities": list(dict.fromkeys(map(_ability, card.abilities))),
    }


def _weapon_row(weapon: Weapon, count: int) -> tuple[str, ...]:
    figures = (str(figure or "") for figure in (weapon.cost, weapon.range, weapon.rof, weapon.aoe))
    kind = joined(weapon.reach, _place(weapon))
    return _times(weapon.name, count), kind, *figures, _power(weapon.pow), qualities(weapon)


def _spell_row(spell: Spell) -> tuple[str, ...]:
    text = shorten(spell.text, _LONGEST_PRINTED_TEXT, placeholder=" …")
    notes = joined("animus" if spell.animus else "", "offensive" if spell.offensive else "", _lasts(spell))
    does = ". ".join(filter(None, (joined(notes, _spell(spell).effect), text)))
    return spell.name, str(spell.cost), spell.range, spell.aoe, _power(spell.pow), does[:1].upper() + does[1:]


def tables(card: Card) -> tuple[tuple[tuple[str, ...], ...], ...]:
    """Its weapons and its spells, for paper. Each table starts with its titles."""
    weapons = [_weapon_row(weapon, count) for weapon, count in Counter(card.weapons).items()]
    both = (
        (("Weapon", "Kind", "COST", "RNG", "ROF", "AOE", "POW", "Qualities"), *weapons),
        (("Spell", "COST", "RNG", "AOE", "POW", "Effect"), *map(_spell_row, card.spells)),
    )
    return tuple(table for table in both if len(table) > 1)
