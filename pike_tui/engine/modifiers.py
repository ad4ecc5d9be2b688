"""Modifiers that keep their names, so that the log can show the sum."""

from msgspec import Struct

from pike_tui.engine.dice import Rolled

Terms = tuple[tuple[str, int], ...]


class Modifiers(Struct, frozen=True):
    terms: Terms

    @property
    def total(self) -> int:
        return sum(value for _, value in self.terms)

    def __str__(self) -> str:
        return "".join(f" {'+' if value > 0 else '-'} {name} {abs(value)}" for name, value in self.terms if value)

    def added_to(self, rolled: Rolled) -> str:
        return f"{rolled}{self} = {rolled.total + self.total}"
