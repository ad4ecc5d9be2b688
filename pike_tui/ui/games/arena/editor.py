"""Type in or change a card."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Label, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, whole_number
from pike_tui.games.arena.cards.card import ASPECTS, KINDS, LEADS, Card
from pike_tui.games.arena.cards.words import read_card, write_card
from pike_tui.ui.games.arena.base import ArenaPage
from pike_tui.ui.games.arena.grid_editor import GridEditor
from pike_tui.ui.games.arena.part_list import PartList
from pike_tui.ui.widgets.form import Cycler, FormInput
from pike_tui.ui.widgets.key_bar import KeyBar

_FIGURES = {key: key.upper() for key in ("spd", "str", "mat", "rat", "def", "arm", "focus", "thr")}
_FIGURES |= {"base": "Base", "points": "Points"}
_SHOWN = ["name", "title", "kind", "faction", "points", "spd", "strength", "mat", "rat", "defence", "arm", "base"]
_SHOWN += ["boxes", "grid", "spiral", "fists", "serpentine"]
_GRID_HELP = ".  a box\nx  no box\nL R H C M\n   a system\nspace toggles"


def _headed(label: str, widget: Widget, id: str, classes: str = "") -> Vertical:
    return Vertical(Label(label, classes="head"), widget, id=id, classes=f"headed {classes}")


class CardEditor(ArenaPage[Card]):
    ABOUT = """
    Copy the card from left to right: Enter moves on, and an empty figure is 0. An empty base is 30 mm for a caster,
    and 50 mm for the rest. Open Fists are a number, or their places such as L,R.
    In the list, Enter opens a weapon, a spell or an ability, where you can give it an effect for pike to apply.
    """
    AUTO_FOCUS = "FormInput"
    KEYS = "card_editor"
    BINDINGS = [
        Binding("ctrl+s", "save", "Save", tooltip="Put the card in the library"),
        Binding("enter", "next", "Next", priority=True, tooltip="Go to the next field"),
        Binding("delete,backspace", "remove", "Remove", key_display="del", tooltip="A weapon, spell or ability"),
        Binding("escape", "leave", "Back", tooltip="Leave without saving"),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
    ]

    def __init__(self, card: Card | None, in_place_of: str = "") -> None:
        super().__init__()
        self._in_place_of, self._opened = in_place_of, card
        words = write_card(card) if card else {}
        field, _, marks = words.get("grid", "").rpartition("-")
        words |= {"name": card.name if card else "", "focus": words.get("fury") or words.get("focus", "")}
        words |= {"field": field} | dict(zip(ASPECTS, words.get("spiral", "").split("-"), strict=False))
        keys = ("name", "faction", "title", *_FIGURES, "fists", "boxes", "field", *ASPECTS)
        self._fields = {key: FormInput(words.get(key, ""), compact=True) for key in keys}
        self._fields["fists"].placeholder = "2, or L,R"
        self._kind = Cycler({kind: kind for kind in KINDS}, card.kind if card else KINDS[0])
        self._shape = Cycler(
            {"boxes": "a row", "grid": "a grid"}, "grid" if card and card.caster and marks else "boxes"
        )
        self._serpentine = Cycler({"no": "no", "yes": "yes"}, words.get("serpentine", "no"))
        self._grid = GridEditor(marks)
        self._list = PartList(card)
        self._first = self._typed(), self._list.parts

    def compose(self) -> ComposeResult:
        fields = self._fields
        yield Static(classes="title-bar")
        with VerticalScroll(id="sheet", can_focus=False):
            with Horizontal(classes="band"):
                yield _headed("Name", fields["name"], "name", "grow")
                yield _headed("Kind", self._kind, "kind")
                yield _headed("Faction", fields["faction"], "faction", "grow")
                yield _headed("Full title", fields["title"], "title", "grow")
            with Horizontal(classes="band"):
                yield from (_headed(label, fields[key], key, "figure") for key, label in _FIGURES.items())
            with Horizontal(classes="band"):
                yield _headed("Open Fists", fields["fists"], "fists")
                yield _headed("Serpentine", self._serpentine, "serpentine")
                yield _headed("Damage on", self._shape, "shape")
                yield _headed("Boxes", fields["boxes"], "boxes", "figure")
                yield _headed("Force field", fields["field"], "field")
                yield from (_headed(aspect, fields[aspect], aspect, "figure") for aspect in ASPECTS)
            with Horizontal(classes="band"):
                yield _headed("Damage grid", Horizontal(self._grid, Static(_GRID_HELP)), "grid")
                yield _headed("Weapons, spells and abilities", self._list, "weapons", "grow")
        yield Static(id="warning")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_title("Edit a card" if self._in_place_of else "New card", self._in_place_of)
        self._fit_kind()

    def _hidden(self) -> set[str]:
        """The parts that this kind of model does not have."""
        kind = self._kind.value
        shape = {"warjack": "grid", "warbeast": "spiral"}.get(kind, self._shape.value)
        has = {"shape": kind in LEADS, "focus": kind != "warjack", "thr": kind == "warbeast", "boxes": shape == "boxes"}
        has |= dict.fromkeys(("grid", "field"), shape == "grid") | dict.fromkeys(ASPECTS, shape == "spiral")
        return {part for part, there in has.items() if not there}

    def _fit_kind(self) -> None:
        hidden = self._hidden()
        self._list.for_a_beast = self._kind.value == "warbeast"
        for part in self.query(".headed"):
            part.display = part.id not in hidden
        self.query_one("#focus Label", Label).update("FOCUS" if self._kind.value == "warcaster" else "FURY")

    def on_cycler_changed(self) -> None:
        self._fit_kind()

    def on_input_changed(self, event: FormInput.Changed) -> None:
        if event.input.has_class("faulty"):
            event.input.remove_class("faulty")
            self.warn("")

    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listing = self.focused is self._list
        return {"remove": listing, "next": not listing, "move": not listing and self.focused is not self._grid}.get(
            action, True
        )

    def action_move(self, by: int) -> None:
        if by > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_next(self) -> None:
        self.focus_next()

    def action_remove(self) -> None:
        self._list.remove_part()

    def _typed(self) -> dict[str, str]:
        words = {key: field.value.strip() for key, field in self._fields.items()}
        words |= {"kind": self._kind.value, "serpentine": self._serpentine.value, "grid": self._grid.value}
        hidden = self._hidden()
        return {key: text for key, text in words.items() if key not in hidden}

    @property
    def unsaved(self) -> bool:
        return (self._typed(), self._list.parts) != self._first

    def _check(self, key: str, text: str) -> None:
        """One field alone, so that its error can be put beside it."""
        if key == "name":
            clean_name(text, "A model's name")
        elif key in ("boxes", *ASPECTS):
            whole_number(text, key.title(), 1, 99)
        elif key == "field":
            whole_number(text or "0", "The force field", 0, 99)
        elif text:
            fury = key == "focus" and self._kind.value != "warcaster"
            read_card("warcaster", key, {"boxes": "1", "fury" if fury else key: text})

    def action_save(self) -> None:
        words = self._typed()
        at: Widget = self._list
        try:
            for key in (key for key in self._fields if key in words):
                at = self._fields[key]
                self._check(key, words[key])
            at = self._grid
            if set(words.get("grid", ".")) == {"x"}:
                raise PikeError("A grid needs at least one box")
            at = self._list
            card = self._card(words)
            at = self._fields["name"]
            self.library.save(card, self._in_place_of, opened=self._opened)
        except PikeError as error:
            self.query(".faulty").remove_class("faulty")
            self.set_focus(at.add_class("faulty"))
            self.warn(str(error))
        else:
            self.dismiss(card)

    def _card(self, typed: dict[str, str]) -> Card:
        words = {key: text for key, text in typed.items() if text}
        if field := int(words.pop("field", 0)):
            words["grid"] = f"{field}-{words['grid']}"
        if ASPECTS[0] in words:
            words["spiral"] = "-".join(str(int(words.pop(aspect))) for aspect in ASPECTS)
        card = read_card(words.pop("kind"), words.pop("name"), words)
        if opened := self._opened:
            # Starting from the card that was opened keeps whatever this screen has no field for.
            unseen = self._hidden() if card.kind == opened.kind else set()
            shown = (*_SHOWN, *(figure for figure in ("focus", "thr") if figure not in unseen))
            card = replace(opened, **{name: getattr(card, name) for name in shown})
        return read_card(card.kind, card.name, write_card(replace(card, **self._list.parts)))
