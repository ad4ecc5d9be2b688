"""Arena's part in the card library."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.card import Card, check_force
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.games.game import CardFormat


def _read_file(path: Path) -> tuple[Sequence[tuple[Card, str]], list[str]]:
    from pike_tui.games.arena.cards.whac import read_whac  # The XML parser would slow the launch.

    return read_whac(path)


CARDS = CardFormat[Card](
    file_name="cards.json",
    samples=SAMPLES,
    read=read_card,
    write=write_card,
    renamed=lambda card, name: replace(card, name=name),
    sort_key=lambda card: (card.faction.casefold(), not card.caster, card.name.casefold()),
    read_file=_read_file,
)


def followers(caster: Card, cards: Iterable[Card]) -> list[Card]:
    """The warjacks or beasts that this caster may lead."""

    def allowed(card: Card) -> bool:
        try:
            check_force([caster, card])
        except PikeError:
            return False
        return True

    return list(filter(allowed, cards))
