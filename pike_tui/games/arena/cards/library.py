"""Arena's part in the card library."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.card import Card, check_force, read_card, write_card
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.game import CardFormat


class _ArenaCards:
    file_name = "cards.json"
    samples: Sequence[Card] = SAMPLES
    read = staticmethod(read_card)
    write = staticmethod(write_card)

    def renamed(self, card: Card, name: str) -> Card:
        return replace(card, name=name)

    def in_order(self, cards: Sequence[Card]) -> list[Card]:
        """By faction, with the casters first."""
        return sorted(cards, key=lambda card: (card.faction.casefold(), not card.caster, card.name.casefold()))

    def read_file(self, path: Path) -> tuple[Sequence[tuple[Card, str]], list[str]]:
        # The XML parser would slow the launch.
        from pike_tui.games.arena.cards.whac import read_whac

        return read_whac(path)


CARDS: CardFormat[Card] = _ArenaCards()


def followers(caster: Card, cards: Iterable[Card]) -> list[Card]:
    """The warjacks or beasts that this caster may lead."""

    def allowed(card: Card) -> bool:
        try:
            check_force([caster, card])
        except PikeError:
            return False
        return True

    return list(filter(allowed, cards))
