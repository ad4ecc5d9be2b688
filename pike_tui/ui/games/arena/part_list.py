"""The card editor's list of weapons, spells and abilities."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from pike_tui.games.arena.card_text import entry_of
from pike_tui.games.arena.cards.card import Ability, Card, Spell, Weapon
from pike_tui.ui.games.arena.drawing import entry_line
from pike_tui.ui.games.arena.part_forms import AbilityForm, SpellForm, WeaponForm

Part = Weapon | Spell | Ability
_ADD = {Weapon: "Add a weapon", Spell: "Add a spell or an animus", Ability: "Add an ability"}


class PartList(OptionList):
    """Each kind of part ends with a nameless one, which is the row for adding another."""

    def __init__(self, card: Card | None) -> None:
        super().__init__(compact=True)
        weapons, spells, abilities = (card.weapons, card.spells, card.abilities) if card else ((), (), ())
        self._parts: list[Part] = [*weapons, Weapon("", "melee"), *spells, Spell(name=""), *abilities, Ability(name="")]
        self.for_a_beast = False

    def on_mount(self) -> None:
        self._show(0)

    def _of(self, kind: type[Part]) -> tuple[Any, ...]:
        return tuple(part for part in self._parts if isinstance(part, kind) and part.name)

    @property
    def parts(self) -> dict[str, tuple[Any, ...]]:
        """As the card's fields."""
        return {"weapons": self._of(Weapon), "spells": self._of(Spell), "abilities": self._of(Ability)}

    def _show(self, at: int) -> None:
        def label(part: Part) -> Content:
            return (
                entry_line(entry_of(part)) if part.name else Content.assemble(("+ ", "bold $accent"), _ADD[type(part)])
            )

        self.set_options(map(label, self._parts)).highlighted = at

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        part = self._parts[event.option_index]
        form: Screen[Any]
        if isinstance(part, Weapon):
            form = WeaponForm(part)
        elif isinstance(part, Spell):
            form = SpellForm(part if part.name else replace(part, animus=self.for_a_beast))
        else:
            form = AbilityForm(part, self._of(Weapon))
        self.app.push_screen(form, partial(self._put, event.option_index))

    def _put(self, at: int, part: Part | None) -> None:
        if part is None:
            return
        old = self._parts[at]
        self._parts[at : at + bool(old.name)] = [part]
        if isinstance(old, Weapon) and old.name and all(weapon.name != old.name for weapon in self._of(Weapon)):
            # A weapon's abilities know it by its name.
            self._parts = [
                replace(other, weapon=part.name) if isinstance(other, Ability) and other.weapon == old.name else other
                for other in self._parts
            ]
        self._show(at + 1)

    def remove_part(self) -> None:
        at = self.highlighted or 0
        if self._parts[at].name:
            del self._parts[at]
            self._show(at)
