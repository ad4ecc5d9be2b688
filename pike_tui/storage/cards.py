"""The user's cards for one game, in one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic

from msgspec import Struct, to_builtins

from pike_tui.common.errors import PikeError
from pike_tui.common.validate import convert
from pike_tui.games.game import C, CardFormat
from pike_tui.storage.backups import back_up
from pike_tui.storage.files import Record, Unreadable, locked


class Kept(Struct, Generic[C]):
    card: C
    source: str = ""
    """The fingerprint of an imported card, as its file had it."""
    edited: bool = False
    whole: bool = False
    """It was imported with all its rules. Format 1 left most of them out."""


class _Row(Struct, omit_defaults=True):
    kind: str
    name: str
    words: dict[str, str]
    source: str = ""
    edited: bool = False
    whole: bool = False


class _Rows(Struct):
    cards: list[_Row] = []


class CardFile(Generic[C]):
    def __init__(self, path: Path, card_format: CardFormat[C]) -> None:
        self.path, self._format = path, card_format
        self._record = Record(self.path, "library")

    def read(self) -> list[Kept[C]]:
        fields = self._record.read() or {}
        try:
            rows = convert(fields, _Rows).cards
            return [
                Kept(self._format.read(row.kind, row.name, row.words), row.source, row.edited, row.whole)
                for row in rows
            ]
        except PikeError as error:
            raise Unreadable(self.path, f"it is damaged ({error})") from error

    @contextmanager
    def changing(self) -> Iterator[list[Kept[C]]]:
        """Changes to the list are saved together, or not at all."""
        with locked(self.path, "Another copy of pike is saving its cards. Try again", timeout=5):
            kept = self.read()
            before = self._rows(kept)
            yield kept
            if (after := self._rows(kept)) != before:
                # A sync may have brought this version, which then has no backup yet.
                back_up(self.path)
                self._record.write(to_builtins(after))
                back_up(self.path)

    def _rows(self, kept: list[Kept[C]]) -> _Rows:
        write = self._format.write
        return _Rows(
            [_Row(own.card.kind, own.card.name, write(own.card), own.source, own.edited, own.whole) for own in kept]
        )
