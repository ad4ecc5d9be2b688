"""The effects that players attached to cards in a bout, carried to other copies of those cards."""

from dataclasses import dataclass

from msgspec.structs import replace

from pike_tui.games.arena.cards.card import Ability, Card, Spell
from pike_tui.games.arena.setup import Force
from pike_tui.games.arena.state import State


@dataclass(frozen=True)
class Attached:
    """Keyed by a card's name and a spell or ability as it was before. One that has since been edited matches none."""

    spells: dict[tuple[str, Spell], Spell]
    abilities: dict[tuple[str, Ability], Ability]

    def on_card(self, card: Card) -> Card:
        return replace(
            card,
            spells=tuple(self.spells.get((card.name, own), own) for own in card.spells),
            abilities=tuple(self.abilities.get((card.name, own), own) for own in card.abilities),
        )

    def on_team(self, team: Force) -> Force:
        return replace(team, cards=tuple(map(self.on_card, team.cards)))


def attached_since(start: State, now: State) -> Attached | None:
    found = Attached({}, {})
    for unit, model in start.units.items():
        was, card = model.card, now.units[unit].card
        for old, new in zip(was.spells, card.spells, strict=False):
            if old.effects is None and new.effects is not None:
                found.spells[was.name, old] = new
        for before, after in zip(was.abilities, card.abilities, strict=False):
            if before.effects is None and after.effects is not None:
                found.abilities[was.name, before] = after
    return found if found.spells or found.abilities else None
