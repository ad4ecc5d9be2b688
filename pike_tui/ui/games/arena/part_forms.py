"""The card editor's dialogs for a weapon, a spell and an ability."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, Static, TextArea

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, quoted, whole_number
from pike_tui.games.arena.card_text import DURATION_WORDS, EFFECT_WORDS, TARGET_WORDS, TRIGGER_WORDS
from pike_tui.games.arena.cards.card import Ability, Spell, Weapon
from pike_tui.games.arena.cards.effects import BOOSTS, DICE, ON_HIT, ROLLS, STATS, Effect, Effects
from pike_tui.games.arena.cards.parts import (
    read_ability,
    read_spell,
    read_weapon,
    write_ability,
    write_spell,
    write_weapon,
)
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.widgets.form import Cycler, FormInput

P = TypeVar("P", Weapon, Spell, Ability)
_ON_HIT = {"": "nothing"} | {name: EFFECT_WORDS[name] for name in ON_HIT}
_SHORTER = {"attack-spare": "attack: drop lowest", "damage-spare": "damage: drop lowest"}
_NOTHING = "none"


class Faulty(PikeError):
    """An error, with the field that caused it."""

    def __init__(self, message: str, field: Widget) -> None:
        super().__init__(message)
        self.field = field


def _whole(field: FormInput, what: str, low: int = 0) -> int:
    try:
        return whole_number(field.value.replace("\N{MINUS SIGN}", "-"), what, low, 99)
    except PikeError as error:
        raise Faulty(str(error), field) from error


class EffectRow(Horizontal):
    """One effect. It shows an amount and a kind of attack only if the effect has them."""

    def __init__(self, effect: Effect, *, first: bool) -> None:
        super().__init__()
        self._label = "Effect" if first else "and"
        empty = {"": "as its text says", _NOTHING: "nothing to track"} if first else {"": "nothing more"}
        self.what = Cycler(empty | EFFECT_WORDS | _SHORTER, effect.what)
        self._amount = FormInput(f"{effect.amount:+}" if effect.amount else "", "+2", compact=True, classes="amount")
        self._only = Cycler({"": "any"} | {reach: reach for reach in ("melee", "ranged", "magic")}, effect.only)
        self._only.add_class("only")
        self.on_cycler_changed()

    def compose(self) -> ComposeResult:
        yield from (Label(self._label), self.what, self._amount, self._only)

    def on_cycler_changed(self) -> None:
        self._amount.display = self.what.value in (*STATS, *ROLLS)
        self._only.display = self.what.value in (*ROLLS, *DICE, *BOOSTS)

    @property
    def filled(self) -> bool:
        return self.what.value in EFFECT_WORDS

    def effect(self) -> Effect:
        what = EFFECT_WORDS[self.what.value]
        if self._amount.display and not self._amount.value.strip("+-0 "):
            raise Faulty(f"Type the change to {what}, such as 2 or -2", self._amount)
        amount = _whole(self._amount, f"The change to {what}", -99) if self._amount.display else 0
        return Effect(self.what.value, amount, self._only.value if self._only.display else "")


class EffectRows(Vertical):
    """It always ends with an empty row, for one more effect."""

    def __init__(self, effects: Effects) -> None:
        super().__init__()
        listed = [Effect(_NOTHING)] if effects == () else [*(effects or ()), Effect("")]
        self.rows = [EffectRow(effect, first=not at) for at, effect in enumerate(listed)]

    def compose(self) -> ComposeResult:
        yield from self.rows

    def on_cycler_changed(self) -> None:
        if self.rows[-1].filled:
            self.rows.append(EffectRow(Effect(""), first=False))
            self.mount(self.rows[-1])

    def effects(self) -> Effects:
        effects = tuple(row.effect() for row in self.rows if row.filled)
        return effects if effects or self.rows[0].what.value == _NOTHING else None


class PartForm(Dialog[P], Generic[P]):
    """It changes only the fields that it shows, and keeps the rest of the part."""

    DEFAULT_CSS = """
    PartForm VerticalScroll { height: auto; max-height: 100%; }
    PartForm EffectRows { height: auto; }
    PartForm VerticalScroll Horizontal { height: auto; margin-top: 0; }
    PartForm Label { width: 10; }
    PartForm .note { width: 1fr; height: 1; margin-left: 2; color: $quiet; }
    PartForm.-narrow .note { display: none; }
    PartForm Horizontal FormInput { width: 24; margin-top: 0; }
    PartForm Horizontal #name { width: 1fr; }
    PartForm Cycler { width: 24; background: $panel; }
    PartForm Horizontal .amount { width: 5; margin-left: 1; }
    PartForm .only { width: 10; margin-left: 1; }
    PartForm.-narrow EffectRow Cycler { width: 2fr; }
    PartForm.-narrow EffectRow .only { width: 7; }
    PartForm Horizontal TextArea { width: 1fr; height: auto; min-height: 2; max-height: 6; background: $panel; }
    PartForm Horizontal FormInput:focus, PartForm Horizontal TextArea:focus { background: $primary 25%; }
    PartForm .error { dock: bottom; display: none; }
    """
    AUTO_FOCUS = "#name"
    BINDINGS = [
        Binding("enter", "accept", "Accept", priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
    ]

    def __init__(self, title: str, part: P) -> None:
        super().__init__(title)
        self.part: P = part
        self._typed: dict[str, FormInput] = {}
        self._chosen: dict[str, Cycler] = {}

    def rows(self) -> Iterator[Widget]:
        raise NotImplementedError

    def changed_part(self) -> P:
        """Raises `PikeError`."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.frame("↑↓ field, ←→ choice, enter accepts, esc cancels"):
            yield Static(classes="error")
            yield VerticalScroll(self.typed("Name", "name"), *self.rows(), can_focus=False)

    def typed(self, label: str, field: str, note: str = "") -> Horizontal:
        value = getattr(self.part, field)
        text = str(value) if value or (field == "pow" and value is not None) else ""
        self._typed[field] = FormInput(text, id=field, compact=True)
        return _row(label, self._typed[field], note)

    def chosen(self, label: str, field: str, labels: Mapping[str, str], note: str = "") -> Horizontal:
        self._chosen[field] = Cycler(labels, str(getattr(self.part, field)), id=field)
        return _row(label, self._chosen[field], note)

    def switch(self, label: str, field: str, note: str = "") -> Horizontal:
        return self.chosen(label, field, {"False": "no", "True": "yes"}, note)

    def values(self) -> dict[str, Any]:
        """Each of the shown fields, as the type that the part has for it."""
        values: dict[str, Any] = {field: self._read(field, typed) for field, typed in self._typed.items()}
        for field, cycler in self._chosen.items():
            kind = type(getattr(self.part, field))
            values[field] = cycler.value == "True" if kind is bool else kind(cycler.value)
        for effects in self.query(EffectRows):
            values["effects"] = effects.effects()
        for area in self.query(TextArea):
            values["text"] = area.text
        return values

    def _read(self, field: str, typed: FormInput) -> str | int | None:
        text, label = typed.value.strip(), {"cost": "The cost", "range": "The range"}.get(field, field.upper())
        if field == "name":
            try:
                return clean_name(text, "Its name")
            except PikeError as error:
                raise Faulty(str(error), typed) from error
        if field == "arm":
            if not re.fullmatch("[a-zA-Z]?", text):
                raise Faulty(f"Its place is one letter, such as L, R or H, not {quoted(text)}", typed)
            return text
        text = "" if text == "-" else text  # As a card prints a figure that it does not have.
        if not isinstance(getattr(self.part, field), str):
            return _whole(typed, label) if text else None if field == "pow" else 0
        if not re.fullmatch(r"[A-Z0-9*+./]{0,12}", distance := re.sub(r'[\s"”″]', "", text.upper())):
            raise Faulty(f"{label} is inches or a short word, such as 8, SP6 or CTRL, not {quoted(text)}", typed)
        return distance

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move" and isinstance(area := self.focused, TextArea):
            lines = area.navigator
            return (lines.is_last_wrapped_line if parameters == (1,) else lines.is_first_wrapped_line)(
                area.cursor_location
            )
        return True

    def action_move(self, by: int) -> None:
        if by > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_accept(self) -> None:
        # Enter moves on in the editor behind, and from habit would leave a weapon with no POW, or a spell free.
        figure = self._typed.get("pow" if isinstance(self.part, Weapon) else "cost")
        if figure and not figure.value and not self.part.name and self.focused in self._before(figure):
            self.focus_next()
            return
        try:
            part = self.changed_part()
        except PikeError as error:
            warning = self.query_one(".error", Static)
            warning.update(Content(f"! {error}"))
            warning.display = True
            if isinstance(error, Faulty):
                error.field.focus()
                self.call_after_refresh(error.field.scroll_visible, animate=False)
        else:
            self.dismiss(part)

    def _before(self, field: Widget) -> list[Widget]:
        return self.focus_chain[: self.focus_chain.index(field)]


def _row(label: str, field: Widget, note: str) -> Horizontal:
    return Horizontal(Label(label), field, *([Label(note, classes="note")] if note else []))


def _text_row(text: str) -> Horizontal:
    return _row("Text", TextArea(text, compact=True, highlight_cursor_line=False), "")


class WeaponForm(PartForm[Weapon]):
    def __init__(self, weapon: Weapon) -> None:
        super().__init__("A weapon", weapon)

    def rows(self) -> Iterator[Widget]:
        weapon = self.part
        yield self.chosen("Kind", "reach", {reach: reach for reach in ("melee", "ranged", weapon.reach)})
        yield self.typed("POW", "pow", "P+S in melee. Empty: no damage")
        yield self.typed("Place", "arm", "L, R or H, if it is on a grid")
        if weapon.reach == "magic":
            yield self.typed("Cost", "cost", "In focus or fury")
        yield self.typed("Range", "range", "Such as 10 or SP6")
        yield self.typed("ROF", "rof")
        yield self.typed("AOE", "aoe")
        yield self.chosen("On a hit", "effect", _ON_HIT)
        yield self.chosen("Critical", "critical", _ON_HIT)
        shields = {str(weapon.shield): f"+{weapon.shield} ARM"} | {"0": "no", "1": "Buckler", "2": "Shield"}
        yield self.chosen("Shield", "shield", dict(sorted(shields.items())))
        yield self.switch("Master", "weapon_master", "Weapon Master")
        yield self.switch("Thrown", "thrown", "Its POW includes STR")

    def changed_part(self) -> Weapon:
        return read_weapon(write_weapon(replace(self.part, **self.values())))


class SpellForm(PartForm[Spell]):
    def __init__(self, spell: Spell) -> None:
        super().__init__("A spell or an animus", spell)

    def rows(self) -> Iterator[Widget]:
        yield self.typed("Cost", "cost", "In focus or fury")
        yield self.typed("Range", "range", "Such as 8, SELF or CTRL")
        yield self.typed("AOE", "aoe")
        yield self.typed("POW", "pow", "Empty: no damage")
        yield self.chosen("Lasts", "duration", DURATION_WORDS)
        yield self.switch("Offensive", "offensive", "It needs an attack roll")
        yield self.switch("Animus", "animus")
        yield self.chosen("For", "target", TARGET_WORDS, "Who has the effect")
        yield EffectRows(self.part.effects)
        yield self.chosen("Critical", "critical", _ON_HIT)
        yield _text_row(self.part.text)

    def _suggest(self, field: str, was: str, now: str) -> None:
        if self._chosen[field].value == was:
            self._chosen[field].choose(now)

    def on_cycler_changed(self, event: Cycler.Changed) -> None:
        if event.cycler.id == "offensive":
            self._suggest("target", *(("friend", "enemy") if event.cycler.value == "True" else ("enemy", "friend")))

    def on_input_changed(self, event: FormInput.Changed) -> None:
        if event.input is not self.focused:
            return
        if event.input.id == "range" and event.value.strip().upper() == "SELF":
            self._suggest("target", "friend", "self")
        elif event.input.id == "pow" and event.value.strip().isdecimal() and not self.part.name:
            self._suggest("offensive", "False", "True")

    def changed_part(self) -> Spell:
        spell = replace(self.part, **self.values())
        lingers = any(effect.what not in ON_HIT for effect in spell.effects or ())
        if lingers and spell.duration == "instant" and spell.effects != self.part.effects:
            raise Faulty("Choose how long the effect lasts", self._chosen["duration"])
        return read_spell(write_spell(spell), spell.text)


class AbilityForm(PartForm[Ability]):
    def __init__(self, ability: Ability, weapons: Sequence[Weapon]) -> None:
        super().__init__("An ability", ability)
        self._weapons = [*(weapon.name for weapon in weapons), ability.weapon]

    def rows(self) -> Iterator[Widget]:
        yield self.chosen("When", "trigger", TRIGGER_WORDS)
        yield self.chosen("Of", "weapon", {"": "the model"} | {name: name for name in self._weapons if name})
        yield EffectRows(self.part.effects)
        yield _text_row(self.part.text)

    def changed_part(self) -> Ability:
        ability = replace(self.part, **self.values())
        return read_ability(write_ability(ability), ability.text, ability.weapon)
