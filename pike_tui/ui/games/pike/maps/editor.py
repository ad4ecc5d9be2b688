"""Editing a layout, to match the scenery that the players own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.games.pike.board.editing import cleared, on_table, replaced, without
from pike_tui.games.pike.board.fixed import fitted, typed_piece
from pike_tui.games.pike.board.layout import CELL, Cell, Layout
from pike_tui.games.pike.board.pieces import ONE_SQUARE, with_piece
from pike_tui.games.pike.board.squares import point
from pike_tui.games.pike.board.typed import read_table_size
from pike_tui.reports.render.map_drawing import KINDS
from pike_tui.ui.dialogs.files import save_file
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.games.pike.maps.draft import LayoutDraft
from pike_tui.ui.games.pike.maps.drawing import MapWindow, styled
from pike_tui.ui.games.pike.maps.kept import SUFFIXES, save_layout
from pike_tui.ui.games.pike.maps.saving import ask_to_keep
from pike_tui.ui.games.pike.plan import MapChoice, Plan
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.keys.showing import key_now, short_key
from pike_tui.ui.text import spread
from pike_tui.ui.widgets.canvas import Canvas
from pike_tui.ui.widgets.clickable import button, clickable, key_line, wrap

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRETCHES = {f"shift+{key}": way for key, way in _ARROWS.items()}
_STRETCHES |= {"[": (-1, 0), "]": (1, 0), "{": (0, -1), "}": (0, 1)}
_SCENERY = ("building", "roof", "ramp", "gangway", "wall", "rubble", "station")
_RIGHT_BUTTON = 3


class LayoutEditor(KeyedPage[MapChoice | None]):
    ABOUT = """
    Make the map match your scenery. A digit takes a new piece, and Enter picks up or puts down.
    With the mouse, drag a piece to move it, and drag with the right button to resize it.
    Click a kind of piece and then the map to add one, or drag there to give it a size.
    """
    DEFAULT_CSS = "LayoutEditor { overflow: hidden hidden; }"
    KEYS = "map_editor"
    BINDINGS = [
        Binding("enter,space", "pick_up_or_put_down", "Pick up, put down"),
        Binding("x,delete,backspace", "delete", "Delete", tooltip="A route is cut short at that square"),
        Binding("m", "measure", "Measurements", tooltip="Type a piece's place and size in cm"),
        Binding("tab", "next_piece", "The piece beneath", tooltip="Where two share a square"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("r,ctrl+y", "redo", "Redo"),
        Binding("t", "table", "Table", tooltip="The size of your table"),
        Binding("c", "clear", "Clear", tooltip="Take away all the scenery"),
        Binding("s", "keep", "Save", tooltip="Under a name, to use in another match"),
        Binding("w", "write", "Write a file", tooltip="As the lines of a script"),
        Binding("d", "done", "Done", tooltip="Go back to the map, with these changes"),
        Binding("escape", "leave", "Back", tooltip="Put the piece back, or leave without the changes"),
    ]

    def __init__(self, plan: Plan, layout: Layout, name: str = "") -> None:
        super().__init__()
        self.draft = LayoutDraft(layout)
        self._plan, self._opened, self._saved, self._kept_as = plan, layout, layout, name
        self._window = MapWindow()
        self._origin = (0, 0)
        """Where the map is on the screen."""
        self._refusal = ""
        self._dragging = ""
        """`move` or `resize`, while a mouse button is down."""
        kinds = dict(zip("1234567", _SCENERY, strict=True))
        if plan.scenario.route:
            kinds["8"] = "route"
        if plan.scenario.objects:
            kinds["9"] = "object"
        self._palette = {key: (kind, "") for key, kind in kinds.items()}
        self._palette |= {side: ("start", side) for side in plan.letters}

    def compose(self) -> ComposeResult:
        yield Canvas()

    def more_keys(self) -> list[tuple[str, str]]:
        return [
            ("← ↑ ↓ →", "Move the cursor, or the piece in hand"),
            ("shift ← ↑ ↓ →", "Resize the piece"),
            ("[ ] { }", "The same: narrower, wider, shallower, deeper"),
            ("1-9", "Take a new piece"),
            ("A B C D", "Take a starting area for that side"),
        ]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PikeError as error:
            self._refusal = str(error)

    def press(self, key: str) -> bool:
        draft, self._refusal = self.draft, ""
        with self._explaining():
            if way := _ARROWS.get(key):
                draft.go_to((draft.cursor[0] + way[0], draft.cursor[1] + way[1]))
            elif key in _STRETCHES:
                draft.stretch(*_STRETCHES[key])
            elif key in self._palette:
                draft.take_new(*self._palette[key])
            else:
                return False
        return True

    def _square(self, event: events.MouseEvent) -> Cell | None:
        return self._window.square_at(event.screen_x - self._origin[0], event.screen_y - self._origin[1])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (cell := self._square(event)):
            return
        draft, self._refusal = self.draft, ""
        draft.go_to(cell)
        if draft.held or draft.chosen:
            piece = draft.lift()
            sizing = event.button == _RIGHT_BUTTON or not draft.lifted
            self._dragging = "resize" if sizing and piece.kind not in ONE_SQUARE else "move"
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        draft, cell = self.draft, self._square(event)
        if not cell or not draft.held:
            return
        if self._dragging == "resize":
            draft.resize(cell[0] - draft.held.area.x + 1, cell[1] - draft.held.area.y + 1)
        else:
            draft.go_to(cell)
        self.redraw()

    def on_mouse_up(self) -> None:
        if self._dragging:
            self._dragging = ""
            with self._explaining():
                self.draft.put_down()
            # One that cannot go there goes back, unless it is new and has nowhere to go back to.
            if self.draft.lifted:
                self.draft.let_go()
            self.redraw()

    async def on_mouse_scroll_down(self) -> None:
        await self.handle("down")

    async def on_mouse_scroll_up(self) -> None:
        await self.handle("up")

    def action_pick_up_or_put_down(self) -> None:
        with self._explaining():
            if self.draft.held:
                self.draft.put_down()
            else:
                self.draft.lift()

    def action_delete(self) -> None:
        with self._explaining():
            self.draft.delete()

    def action_next_piece(self) -> None:
        self.draft.choose_next()

    def action_undo(self) -> None:
        with self._explaining():
            self.draft.undo()

    def action_redo(self) -> None:
        with self._explaining():
            self.draft.redo()

    def action_measure(self) -> None:
        draft = self.draft
        old = draft.lifted if draft.held else draft.chosen

        def typed(text: str) -> Layout:
            piece = typed_piece(text, "".join(self._plan.letters))
            return replaced(draft.layout, old, piece) if old else with_piece(draft.layout, piece)

        prompt = "Its kind, its left and top, and its size across and down, in cm."
        usual = str(draft.held or old or f"building {point(draft.cursor)} 10x10")
        self.ask(Ask("Measurements", prompt, typed, usual), draft.change_to)

    def action_table(self) -> None:
        layout = self.draft.layout

        def typed(text: str) -> Layout:
            across, down = read_table_size(text)
            return on_table(layout, across // CELL, down // CELL)

        size = f"{layout.wide * CELL}x{layout.deep * CELL}"
        self.ask(Ask("Table", "Its size in cm, across and then down.", typed, size), self.draft.change_to)

    def action_clear(self) -> None:
        self.draft.change_to(cleared(self.draft.layout))

    def _hands_free(self) -> bool:
        """Put down any piece in hand, so that what is saved is what is seen."""
        with self._explaining():
            self.draft.put_down()
        return not self.draft.held

    def action_keep(self) -> None:
        def kept(name: str) -> None:
            self._kept_as, self._saved = name, self.draft.layout
            self.redraw()

        if self._hands_free():
            ask_to_keep(self, self.draft.layout, self._kept_as, kept)

    def action_write(self) -> None:
        def write(path: Path) -> str:
            save_layout(self.draft.layout, path)
            return "These lines go after the side lines of a script."

        if self._hands_free():
            save_file(self, "Write the layout", "As text.", f"{self._kept_as or 'layout'}.pike", SUFFIXES, write)

    def action_done(self) -> None:
        if not self._hands_free():
            return
        plan, layout = self._plan, self.draft.layout
        name = self._kept_as if layout == self._saved else ""
        with self._explaining():
            fitted(layout, plan.scenario, len(plan.letters), plan.route)
            self.dismiss(MapChoice.own(layout, name) if name or layout != self._opened else None)

    def action_leave(self) -> None:
        if self.draft.held:
            self.draft.let_go()
        elif self.draft.layout == self._saved:
            self.action_done()
        else:
            self.ask(
                Sure("Discard the changes?", f"To keep them, cancel and press {key_now('d')}.", "Discard"),
                lambda _: self.dismiss(),
            )

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        draft, (width, height) = self.draft, self.app.size
        layout, room = draft.layout, max(2, height - 4)
        if draft.lifted and draft.lifted.kind != "route" and draft.lifted != draft.held:
            layout = without(layout, draft.lifted)
        in_sight = [draft.cursor]
        if draft.held:
            area = draft.held.area
            in_sight.insert(0, (area.x + area.wide - 1, area.y + area.deep - 1))
        rows = self._window.draw(layout, width, room, self._kinds(), self._highlights(), in_sight)
        left, top = max(0, (width - rows[0].cell_length) // 2), (room - len(rows)) // 2
        self._origin = (left, 1 + top)
        rows = [*[Content()] * top, *(" " * left + row for row in rows), *[Content()] * room][:room]
        about = f"{self._kept_as or self._plan.scenario.title} · {layout.wide * CELL} x {layout.deep * CELL} cm"
        title = Content.assemble((" Edit the map", "bold"), "   ", (about, "$quiet"))
        self.query_one(Canvas).draw_between_bars(title, [*rows, *self._status(width)], self._keys(width), width)

    def _kinds(self) -> list[Content]:
        rows = [Content.styled(" Add", "bold")]
        for key, (kind, side) in self._palette.items():
            mark = styled((f"{side.lower()} ", side) if side else (KINDS[kind][0], kind))
            rows.append(
                clickable(Content.assemble(" ", (short_key(key), "bold $accent"), " ", mark, f" {KINDS[kind][1]}"), key)
            )
        more = (("m", "measure"), ("t", "table"), ("c", "clear"), ("w", "write file"))
        return [*rows, Content(), *(" " + button(key, label) for key, label in more)]

    def _highlights(self) -> dict[Cell, tuple[str, str]]:
        draft = self.draft
        if held := draft.held:
            mark = f"{held.side.lower()} " if held.side else KINDS[held.kind][0]
            mark = {"station": "S ", "object": "O ", "building": "▓▓"}.get(held.kind, mark)
            look = ("xx", "bold reverse $error") if draft.objection else (mark, "bold reverse $accent")
            return dict.fromkeys(held.area.cells(), look)
        chosen = dict.fromkeys(draft.chosen.area.cells(), ("", "bold $accent")) if draft.chosen else {}
        return chosen | {draft.cursor: ("[]", "bold reverse $accent")}

    def _status(self, width: int) -> list[Content]:
        """What is under the cursor or in hand, and the first thing that is wrong."""
        draft = self.draft
        if draft.held:
            first = Content.assemble((" In hand: ", "$quiet"), (str(draft.held), "bold"))
        else:
            first = Content.assemble((f" {point(draft.cursor)}  ", "$quiet"), (str(draft.chosen or ""), "bold"))
        first = spread(
            first, Content.styled(f"more {self._window.more} " if self._window.more else "", "$accent"), width
        )
        if refusal := self._refusal or draft.objection:
            second = Content.styled(f" {refusal}", "bold $error")
        elif lacks := self._plan.shortcomings(draft.layout):
            second = Content.styled(f" ! {lacks[0]}", "$warning")
        else:
            second = Content()
        # On a narrow screen a reason needs both lines.
        return [first, *wrap(second, width, 1)[:2]][-2:]

    def _keys(self, width: int) -> Content:
        resize = Content.assemble(("shift+→", "bold $accent"), " resize")
        if self.draft.held:
            keys = [button("enter", "put down"), resize, button("x", "delete"), button("escape", "put back", "esc")]
        else:
            keys = [button("d", "done"), button("enter", "pick up"), resize, button("x", "delete")]
            keys += [button("u", "undo"), button("s", "save")]
        return key_line(keys, width)
