"""The card editor's grid, and its dialog for a weapon."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, Static

from pike_tui.common.errors import PikeError
from pike_tui.games.arena.cards.card import COLUMNS, REACHES, Weapon
from pike_tui.games.arena.cards.effects import ON_HIT
from pike_tui.games.arena.cards.parts import read_weapon
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.games.arena.drawing import cell
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.form import Cycler, FormInput

_CELLS = COLUMNS * COLUMNS
_CELL_WIDTH = 3


class GridEditor(Widget, can_focus=True):
    """What is typed fills a place and moves on, so a card can be copied row by row."""

    DEFAULT_CSS = "GridEditor { width: 18; height: 7; background: $surface; }"
    ALLOW_SELECT = False

    def __init__(self, marks: str) -> None:
        super().__init__()
        self._marks, self._at = list(marks or "." * _CELLS), 0

    @property
    def value(self) -> str:
        return "".join(self._marks)

    def render(self) -> Content:
        def place(at: int) -> Content:
            mark = Content.styled("·", "$quiet") if self._marks[at] == "x" else cell(self._marks[at])
            left, right = "[]" if self.has_focus and at == self._at else "  "
            return Content.assemble((left, "bold"), mark, (right, "bold"))

        rows = (Content("").join(map(place, range(at, at + COLUMNS))) for at in range(0, _CELLS, COLUMNS))
        return lines([Content.styled("".join(f" {n + 1} " for n in range(COLUMNS)), "$quiet"), *rows])

    def _toggle(self) -> None:
        self._marks[self._at] = "x" if self._marks[self._at] == "." else "."

    def on_key(self, event: events.Key) -> None:
        moves = {"left": -1, "backspace": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
        typed = event.character or ""
        if event.key in moves:
            self._at = (self._at + moves[event.key]) % _CELLS
        elif typed == " ":
            self._toggle()
        elif typed == "." or (typed.isascii() and typed.isalpha()):
            self._marks[self._at] = typed.upper().replace("X", "x")
            self._at = min(self._at + 1, _CELLS - 1)
        else:
            return
        event.stop()
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        at = (event.y - 1) * COLUMNS + event.x // _CELL_WIDTH
        if at == self._at:
            self._toggle()
        elif 0 <= at < _CELLS:
            self._at = at
        self.refresh()


class WeaponForm(Dialog[Weapon]):
    DEFAULT_CSS = """
    WeaponForm > Vertical > Horizontal { margin-top: 0; }
    WeaponForm Label { width: 7; }
    WeaponForm .note { width: 1fr; margin-left: 2; color: $quiet; }
    WeaponForm.-narrow .note { display: none; }
    WeaponForm Horizontal FormInput { width: 16; margin-top: 0; }
    WeaponForm Horizontal #name { width: 1fr; }
    WeaponForm Cycler { width: 16; background: $panel; }
    """
    BINDINGS = [
        Binding("enter", "accept", "Accept"),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("up", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(self, weapon: Weapon) -> None:
        super().__init__("A weapon or an attack spell")
        self._title_field = FormInput(weapon.name, id="name", compact=True)
        self._reach = Cycler({reach: reach for reach in REACHES}, weapon.reach)
        self._words: dict[str, FormInput | Cycler] = {
            "pow": FormInput("" if weapon.pow is None else str(weapon.pow), compact=True),
            "arm": FormInput(weapon.arm, compact=True),
            "cost": FormInput(str(weapon.cost or ""), compact=True),
            "effect": Cycler({"": "nothing"} | {name: name.replace("-", " ") for name in ON_HIT}, weapon.effect),
        }

    def compose(self) -> ComposeResult:
        notes = {
            "POW": "P+S in melee. Empty if it deals no damage",
            "Place": "L, R or H, if it can be crippled",
            "Cost": "A spell's focus or fury",
            "On hit": "",
        }
        with self.frame("↑↓ field, ←→ choice, enter accepts, esc cancels"):
            yield Horizontal(Label("Name"), self._title_field)
            yield Horizontal(Label("Kind"), self._reach)
            for (label, note), field in zip(notes.items(), self._words.values(), strict=True):
                yield Horizontal(Label(label), field, Label(note, classes="note"))
            yield Static(classes="error")

    def action_accept(self) -> None:
        # Enter moves on in the editor behind, and from habit would leave the weapon with no POW.
        if self.focused in (self._title_field, self._reach) and not self._words["pow"].value:
            self.focus_next()
            return
        words = (f"{key}={text}" for key, field in self._words.items() if (text := field.value.strip()))
        try:
            weapon = read_weapon(" ".join([f"{self._title_field.value} ; {self._reach.value}", *words]))
        except PikeError as error:
            self.query_one(".error", Static).update(Content(f"! {error}"))
        else:
            self.dismiss(weapon)
