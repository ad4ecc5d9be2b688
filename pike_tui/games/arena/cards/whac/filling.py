"""Giving a card that format 1 imported the rest of its rules, without undoing an edit."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from pike_tui.common.names import same_name
from pike_tui.games.arena.cards.card import Card, Spell, Weapon
from pike_tui.games.arena.cards.effects import Effect


def fill_in(own: Card, *, first: Card, whole: Card) -> Card:
    """`own` began as `first`, and `whole` is the same model read in full. Where `own` differs from `first`, it wins."""
    origins = _origins(own.weapons, first.weapons)
    added = [weapon for weapon, origin in zip(own.weapons, origins, strict=True) if origin is None]
    copies = _copies(first, whole)
    attack_spells = dict(enumerate((n for n, spell in enumerate(whole.spells) if spell.offensive), len(copies)))
    spells = {n: spell for n, spell in enumerate(whole.spells) if not spell.offensive}
    weapons: list[Weapon] = []
    renamed: dict[str, str] = {}
    for weapon, origin in zip(own.weapons, origins, strict=True):
        if origin is None:
            weapons.append(weapon)
        elif origin in attack_spells:
            n = attack_spells[origin]
            spells[n] = _edited_spell(whole.spells[n], _edits(weapon, first.weapons[origin]))
        else:
            read, count = copies[origin]
            edited = replace(read, **_edits(weapon, first.weapons[origin]))
            typed_in = sum(same_name(other.name, edited.name) for other in added)
            weapons += [edited] * max(1, count - typed_in)
            renamed.setdefault(read.name, edited.name)
    abilities = [
        replace(ability, weapon=renamed.get(ability.weapon, ""))
        for ability in whole.abilities
        if (not ability.weapon or ability.weapon in renamed)
        and not any(same_name(ability.name, mine.name) for mine in own.abilities)
    ]
    new_spells = [spells[n] for n in sorted(spells) if not any(same_name(spells[n].name, s.name) for s in own.spells)]
    return replace(
        own,
        title=own.title or whole.title,
        vector=own.vector or (whole.vector and (own.mat, own.rat) == (first.mat, first.rat)),
        weapons=tuple(weapons),
        spells=(*new_spells, *own.spells),
        abilities=(*abilities, *own.abilities),
    )


def _origins(own: Sequence[Weapon], first: Sequence[Weapon]) -> list[int | None]:
    """Which of `first` each weapon began as: the same, or else one of its name, or else one that was only renamed."""
    origins: list[int | None] = [None] * len(own)
    for fields in (Weapon.__struct_fields__, ("name", "reach"), ("reach", "pow", "arm", "cost")):
        for n, weapon in enumerate(own):
            alike = (m for m, old in enumerate(first) if m not in origins and not _edits(weapon, old).keys() & fields)
            if origins[n] is None:
                origins[n] = next(alike, None)
    return origins


def _copies(first: Card, whole: Card) -> list[tuple[Weapon, int]]:
    """For each of the first reading's weapons, the full one and how many it is: "Pad x2" is two."""
    copies, at = [], 0
    for weapon in first.weapons:
        if weapon.reach != "magic":
            read = whole.weapons[at]
            count = weapon.name.removeprefix(read.name).removeprefix(" x")
            copies.append((read, int(count) if count.isdecimal() else 1))
            at += copies[-1][1]
    return copies


def _edits(own: Weapon, first: Weapon) -> dict[str, Any]:
    return {field: value for field, value in asdict(own).items() if value != getattr(first, field)}


def _edited_spell(spell: Spell, edits: dict[str, Any]) -> Spell:
    if "effect" in edits:
        spell = replace(spell, effects=(Effect(edits["effect"]),) if edits["effect"] else ())
    if "aoe" in edits:
        spell = replace(spell, aoe=str(edits["aoe"]))
    return replace(spell, **{key: edits[key] for key in ("name", "pow", "cost", "range", "critical") if key in edits})
