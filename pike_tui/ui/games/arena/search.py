"""Finding a card by typing part of its name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pike_tui.common.names import name_key
from pike_tui.games.arena.cards.card import Card

# Unicode does not take these letters apart into a plain one and an accent. Apostrophes are seldom typed.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "'": ""})


@lru_cache(4096)
def _plain(text: str) -> str:
    apart = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in apart if not unicodedata.combining(letter)).translate(_PLAIN)


def found(typed: str, cards: Iterable[Card]) -> list[Card]:
    """The cards that have every typed word, in any case and with any accents. The closest names come first."""
    words = _plain(typed).split()

    def fits(card: Card) -> bool:
        about = _plain(f"{card.name} {card.title} {card.faction} {card.kind}")
        return all(word in about for word in words)

    def distance(card: Card) -> tuple[bool, int, int]:
        name = _plain(card.name)
        starts = sum(f" {word}" in f" {name}" for word in words)
        return not name.startswith(" ".join(words)), -starts, -sum(word in name for word in words)

    return sorted(filter(fits, cards), key=distance)
