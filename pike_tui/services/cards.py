"""The card library: the samples, and the cards that the user typed in or imported."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Generic

from pike_tui.common.errors import PikeError
from pike_tui.common.names import name_key
from pike_tui.common.text import NAME_LIMIT, counted, quoted
from pike_tui.games.campaign import Recruit
from pike_tui.games.game import C, CardFormat, FoundCard
from pike_tui.storage.cards import CardFile, Kept


@dataclass
class ImportedCards(Generic[C]):
    cards: list[C] = field(default_factory=list)
    """Each of the file's cards, as the library now has it."""
    added: int = 0
    filled: list[tuple[C, C]] = field(default_factory=list)
    """Each card that the file had more to say about, before and after."""
    notes: list[str] = field(default_factory=list)
    tally: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        added = f"Added {counted(self.added, 'card')}."
        filled = f" Filled in {len(self.filled)}." if self.filled else ""
        had = len(self.cards) - self.added - len(self.filled)
        return added + filled + (f" The library already had {had}." if had else "")


class Library(Generic[C]):
    """No two of its cards have one name."""

    def __init__(self, data: Path, card_format: CardFormat[C]) -> None:
        self._format = card_format
        self._file = CardFile(data / card_format.file_name, card_format)

    def cards(self) -> list[C]:
        """The user's own, and then the samples."""
        return [*sorted((kept.card for kept in self._file.read()), key=self._format.sort_key), *self._format.samples]

    def recruits(self) -> list[Recruit]:
        return [Recruit(card.name, card.kind, self._format.write(card)) for card in self.cards()]

    def save(self, card: C, in_place_of: str = "", *, opened: C | None = None) -> None:
        """`opened` is the card as its editor found it. If it has changed since, it is not written over."""
        with self._file.changing() as kept:
            old = next((own for own in kept if own.card.name == in_place_of), None)
            if old and opened and old.card not in (opened, card):
                if card.name.casefold() == in_place_of.casefold():
                    raise PikeError(f"{quoted(in_place_of)} was changed elsewhere. Rename yours, and both are kept")
                old = None
            renamed = old is None or old.card.name != card.name
            if renamed and name_key(card.name) in self._names(own for own in kept if own is not old):
                raise PikeError(f"Another card is already called {quoted(card.name)}")
            if old is None:
                kept.append(Kept(card))
            elif old.card != card:
                old.card, old.edited = card, True

    def delete(self, name: str) -> None:
        with self._file.changing() as kept:
            kept[:] = [own for own in kept if own.card.name != name]

    def copy_of(self, card: C) -> C:
        """Under a free name, and not yet saved."""
        return self._format.renamed(card, self._free_name([card.name], self._file.read()))

    def import_file(self, path: Path) -> ImportedCards[C]:
        """No card is added twice, and none loses an edit."""
        found, skips = self._format.read_file(path)
        done = ImportedCards[C](notes=skips)
        with self._file.changing() as kept:
            sources = {own.source: own for own in reversed(kept)}
            for source, new in {new.source: new for new in found}.items():
                if own := sources.get(source):
                    self._renew(own, new, self._better_name(own, new, kept), done)
                else:
                    name = self._free_name(new.names, kept)
                    kept.append(own := Kept(self._format.renamed(new.card, name), source, whole=True))
                    done.added += 1
                    if name != new.names[0]:
                        done.notes.append(
                            f"Another card is called {quoted(new.names[0])}, so this one is {quoted(name)}"
                        )
                done.cards.append(own.card)
        done.tally = self._format.tally(done.cards)
        return done

    def _better_name(self, own: Kept[C], new: FoundCard[C], kept: Iterable[Kept[C]]) -> str:
        """Format 1 called a caster's second version "Name (2)". Any other name stays."""
        if own.whole or not re.fullmatch(rf"{re.escape(new.card.name)} \([0-9]+\)", own.card.name):
            return own.card.name
        name = self._free_name(new.names, kept)
        return name if name in new.names else own.card.name

    def _renew(self, own: Kept[C], new: FoundCard[C], name: str, done: ImportedCards[C]) -> None:
        if name != own.card.name:
            done.notes.append(f"{quoted(own.card.name)} is now called {quoted(name)}")
        card = self._format.renamed(own.card, name)
        if not own.edited:
            card = self._format.renamed(new.card, card.name)
        else:
            done.notes.append(f"Kept your edits to {quoted(card.name)}. Delete it to import it afresh")
            if not own.whole:
                filled = new.fill_in(card)
                # Reading it back refuses a card that has grown too big, before it is saved.
                card = self._format.read(filled.kind, filled.name, self._format.write(filled))
        if card != own.card or not own.whole:
            done.filled.append((own.card, card))
        own.card, own.whole = card, True

    def take_in(self, others: Iterable[Kept[C]]) -> int:
        """Add the cards of another copy of the library that this one lacks. Returns how many."""
        with self._file.changing() as kept:
            before = len(kept)
            for other in others:
                name = other.card.name
                namesakes = (own.card for own in kept if own.card.name.startswith(name))
                if all(self._format.renamed(card, name) != other.card for card in namesakes):
                    card = self._format.renamed(other.card, self._free_name([name], kept))
                    kept.append(Kept(card, other.source, other.edited, other.whole))
            return len(kept) - before

    def _names(self, kept: Iterable[Kept[C]]) -> set[str]:
        return {name_key(card.name) for card in (*self._format.samples, *(own.card for own in kept))}

    def _free_name(self, wanted: Sequence[str], kept: Iterable[Kept[C]]) -> str:
        taken = self._names(kept)
        numbered = (f"{wanted[0][: NAME_LIMIT - 8].rstrip()} ({number})" for number in count(2))
        return next(
            name for name in chain(wanted, numbered) if 0 < len(name) <= NAME_LIMIT and name_key(name) not in taken
        )
