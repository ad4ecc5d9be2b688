"""Drawing a card, and what a team costs."""

import re
from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from pike_tui.common.text import counted
from pike_tui.games.arena.card_text import CardEntry, entries
from pike_tui.games.arena.cards.card import ASPECTS, COLUMNS, Card
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.ruleset import Rules
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.clickable import flow, rule, wrap

_ROWS_AROUND = 5
"""The title bar, the keys, and the card's margin and border."""


def cell(mark: str) -> Content:
    """One place of a grid."""
    return Content.styled(*{".": ("■", "$success"), "x": (" ", "")}.get(mark, (mark, "bold $accent")))


def _boxes(card: Card) -> list[Content]:
    if card.spiral:
        sizes = zip(ASPECTS, map(int, card.spiral.split("-")), strict=True)
        return [Content.assemble((f"{name:<6} {size:>2} ", "$quiet"), ("■" * size, "$success")) for name, size in sizes]
    if not card.grid:
        return [Content.styled(" ".join("■" * min(5, left) for left in range(card.boxes, 0, -5)), "$success")]
    marks = card.grid.rpartition("-")[2]
    rows = (marks[at : at + COLUMNS] for at in range(0, len(marks), COLUMNS))
    return [Content.styled("1 2 3 4 5 6", "$quiet"), *(Content(" ").join(map(cell, r)) for r in rows if r.strip("x"))]


def entry_line(entry: CardEntry) -> Content:
    """A weapon, spell or ability, without its text."""
    figures = f"  {entry.figures}" if entry.figures else ""
    effect = f"  {entry.effect}" if entry.effect else ""
    return Content.assemble((entry.name, "bold"), (figures, "not bold $quiet"), (effect, "not bold $accent"))


def _between_commas(text: str, style: str, width: int) -> list[Content]:
    """Indented rows that keep each figure with its label."""
    items = [Content.styled(item, style) for item in re.split("(?<=,) ", text) if item]
    return flow(items, width, gap=1, indent=2)


def _entry(entry: CardEntry, width: int) -> list[Content]:
    """A line breaks between the name, the figures and the effect before it breaks within one."""
    if (whole := entry_line(entry)).cell_length <= width:
        return [whole]
    rows = [entry_line(entry._replace(effect=""))]
    if rows[0].cell_length > width:
        rows = wrap(Content.styled(entry.name, "bold"), width) + _between_commas(entry.figures, "$quiet", width)
    return rows + _between_commas(entry.effect, "$accent", width)


def _heading(title: str, width: int) -> Content:
    return rule(Content.styled(title, "$primary"), width)


def _parts(card: Card, width: int, room: int | None) -> list[Content]:
    """Each text stands under its rule. With too little room they all go last, so that the figures stay in view."""
    together, figures, texts = [], [], []
    for title, listed in entries(card).items():
        for at, entry in enumerate(listed):
            rows = ([] if at else [_heading(title, width)]) + _entry(entry, width)
            figures += rows
            together += rows
            if entry.text:
                together += wrap(Content(f"  {entry.text}"), width, hang=2)
                texts += wrap(Content.assemble((entry.name, "bold"), f"  {entry.text}"), width, hang=2)
    if room is None or len(together) <= room or not texts:
        return together
    return [*figures, _heading("Texts", width), *texts]


def _face(card: Card, width: int, room: int | None) -> Content:
    figures = {"SPD": card.spd, "STR": card.strength, "MAT": card.mat, "RAT": card.rat, "DEF": card.defence}
    figures |= {"ARM": card.arm} | {k: v for k, v in ((card.pool_name.upper(), card.focus), ("THR", card.thr)) if v}
    about = [f"{card.faction} {card.kind}".strip(), f"{card.base} mm"]
    if card.points:
        about.append(f"{card.points} pts")
    traits = [f"{card.total_boxes} boxes"]
    if card.force_field:
        traits.append(f"{card.force_field} of them a force field")
    if card.fists:
        traits.append(counted(len(card.fists), "Open Fist"))
    if card.serpentine:
        traits.append("Serpentine")
    if card.vector:
        traits.append("uses its caster's MAT and RAT")
    top = [
        *([Content(card.title)] if card.title else []),
        Content.styled(", ".join(about), "$quiet"),
        Content.styled(" ".join(figures), "$quiet"),
        Content.styled(" ".join(str(value).rjust(len(name)) for name, value in figures.items()), "bold"),
        *_boxes(card),
        Content(", ".join(traits)),
    ]
    return lines([*top, *_parts(card, width, None if room is None else room - len(top))])


class CardFace(Static):
    DEFAULT_CSS = """
    CardFace {
        height: auto; padding: 0 1; border: round $faint;
        border-title-color: $primary; border-title-style: bold; border-subtitle-color: $warning;
    }
    """

    _shown: tuple[Card | None, str] = (None, "")

    def __init__(self, *, whole: bool = False) -> None:
        """A `whole` card is there to be read, so its texts stay in their places however long it gets."""
        super().__init__()
        self._whole = whole

    def on_resize(self) -> None:
        self._draw()

    def show(self, card: Card | None, otherwise: str = "") -> None:
        if (card, otherwise) != self._shown:
            self._shown = card, otherwise
            self._draw()

    def _draw(self) -> None:
        card, otherwise = self._shown
        room = None if self._whole else self.app.size.height - _ROWS_AROUND
        self.update(_face(card, self.size.width, room) if card else Content.styled(otherwise, "$quiet"))
        self.border_title = Content(card.name if card else "")
        self.border_subtitle = "our own sample" if card in SAMPLES else ""


def over_cap(rules: Rules, cards: Sequence[Card]) -> str:
    points = sum(card.points for card in cards)
    over = rules.bout.warn_over_cap and points > rules.bout.points_cap
    return f"{points} points, over the cap of {rules.bout.points_cap}" if over else ""
