"""A report, before any renderer has drawn it. Every string in it is plain text, never markup."""

from dataclasses import dataclass
from typing import Literal

Voice = Literal["plain", "lead", "aside"]
"""A `lead` is what the reader came for, and an `aside` is small print."""


@dataclass(frozen=True)
class Heading:
    """`side` is the letter of the side that it is about, for renderers that have colours."""

    text: str
    side: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: str
    voice: Voice = "plain"


@dataclass(frozen=True)
class Item:
    """`label` stands in the margin, in place of a bullet."""

    text: str
    label: str = ""


@dataclass(frozen=True)
class Listing:
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Column:
    title: str
    align: Literal["left", "right"] = "left"


@dataclass(frozen=True)
class Grid:
    """A table. `totals` is a last row that is set apart."""

    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    totals: tuple[str, ...] = ()

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(column.title for column in self.columns)


Block = Heading | Paragraph | Listing | Grid


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str = ""
    blocks: tuple[Block, ...] = ()
