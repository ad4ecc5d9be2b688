"""The card library: the samples, and the cards that the user typed in or imported."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import NAME_LIMIT, counted, quoted
from pike_tui.engine.state import MARKERS
from pike_tui.games.arena.cards.card import Card, check_force, write_card
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force
from pike_tui.services.suggestions import Suggestions
from pike_tui.storage.cards import CardFile, Kept


@dataclass
class ImportedCards:
    cards: list[Card] = field(default_factory=list)
    """Each of the file's cards, as the library now has it."""
    added: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        had = len(self.cards) - self.added
        return f"Added {counted(self.added, 'card')}." + f" The library already had {had}." * bool(had)


class Library:
    """No two of its cards have one name."""

    def __init__(self, data: Path) -> None:
        self._file = CardFile(data)

    def cards(self) -> list[Card]:
        """The user's own and then the samples, each by faction with the casters first."""
        own = (kept.card for kept in self._file.read())
        return [*sorted(own, key=lambda c: (c.faction.casefold(), not c.caster, c.name.casefold())), *SAMPLES]

    def save(self, card: Card, in_place_of: str = "") -> None:
        with self._file.changing() as kept:
            old = next((own for own in kept if own.card.name == in_place_of), None)
            if card.name.casefold() in _names(own for own in kept if own is not old):
                raise PikeError(f"Another card is already called {quoted(card.name)}")
            if old is None:
                kept.append(Kept(card))
            elif old.card != card:
                old.card, old.edited = card, True

    def delete(self, name: str) -> None:
        with self._file.changing() as kept:
            kept[:] = [own for own in kept if own.card.name != name]

    def copy_of(self, card: Card) -> Card:
        """Under a free name, and not yet saved."""
        return replace(card, name=_free_name([card.name], self._file.read()))

    def import_file(self, path: Path) -> ImportedCards:
        """Only ever adds: a card that is in the library is never written over."""
        from pike_tui.games.arena.cards.whac import read_whac

        found, skips = read_whac(path)
        done = ImportedCards(notes=skips)
        with self._file.changing() as kept:
            for card, full_name in found:
                source = _fingerprint(card, full_name)
                own = next((own for own in kept if own.source == source), None)
                if own is None:
                    name = _free_name([card.name, full_name], kept)
                    kept.append(own := Kept(replace(card, name=name), source))
                    done.added += 1
                    if name != card.name:
                        done.notes.append(f"Another card is called {quoted(card.name)}, so this one is {quoted(name)}")
                elif own.edited:
                    done.notes.append(f"Kept your edits to {quoted(own.card.name)}. Delete it to import it afresh")
                if own.card not in done.cards:
                    done.cards.append(own.card)
        return done


def _fingerprint(card: Card, full_name: str) -> str:
    return sha256(json.dumps([card.kind, card.name, full_name, write_card(card)]).encode()).hexdigest()[:16]


def _names(kept: Iterable[Kept]) -> set[str]:
    return {card.name.casefold() for card in (*SAMPLES, *(own.card for own in kept))}


def _free_name(wanted: Sequence[str], kept: Iterable[Kept]) -> str:
    taken = _names(kept)
    numbered = (f"{wanted[0][: NAME_LIMIT - 8].rstrip()} ({number})" for number in count(2))
    return next(
        name for name in chain(wanted, numbered) if 0 < len(name) <= NAME_LIMIT and name.casefold() not in taken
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


def free_markers(rivals: Sequence[Force], wanted: str = "") -> list[str]:
    """Those that no rival has, or all when none is left. The wanted one comes first."""
    markers = list(dict.fromkeys(filter(None, (wanted, *MARKERS))))
    return [marker for marker in markers if all(rival.marker != marker for rival in rivals)] or markers


def sample_force(rivals: Sequence[Force] = ()) -> Force:
    """Led by the sample caster that its rivals use least."""
    random, used = Random(), [card for rival in rivals for card in rival.cards]
    caster = min((card for card in SAMPLES if card.caster), key=lambda card: (used.count(card), random.random()))
    name = Suggestions().team_name(rival.name for rival in rivals)
    return Force(name, (caster, random.choice(followers(caster, SAMPLES))), free_markers(rivals)[0])
