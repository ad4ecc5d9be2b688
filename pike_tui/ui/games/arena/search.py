"""Finding a card by typing part of its name."""

from collections.abc import Iterable

from pike_tui.common.names import plain_key
from pike_tui.games.arena.cards.card import Card


def found(typed: str, cards: Iterable[Card]) -> list[Card]:
    """The cards that have every typed word, in any case and with any accents. The closest names come first."""
    words = plain_key(typed).split()

    def fits(card: Card) -> bool:
        about = plain_key(f"{card.name} {card.title} {card.faction} {card.kind}")
        return all(word in about for word in words)

    def distance(card: Card) -> tuple[bool, int, int]:
        name = plain_key(card.name)
        starts = sum(f" {word}" in f" {name}" for word in words)
        return not name.startswith(" ".join(words)), -starts, -sum(word in name for word in words)

    return sorted(filter(fits, cards), key=distance)
