"""Drawing a card, and what a team costs."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from pike_tui.common.text import counted
from pike_tui.games.arena.card_text import Entry, entries
from pike_tui.games.arena.cards.card import ASPECTS, COLUMNS, Card
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.ruleset import Rules
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.clickable import rule, wrap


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


def entry_line(entry: Entry) -> Content:
    """A weapon, spell or ability, without its text."""
    figures = f"  {entry.figures}" if entry.figures else ""
    effect = f"  {entry.effect}" if entry.effect else ""
    return Content.assemble((entry.name, "bold"), (figures, "not bold $quiet"), (effect, "not bold $accent"))


def _entry(entry: Entry, width: int, *, texts: bool) -> list[Content]:
    """A line breaks between the name, the figures and the effect before it breaks within one."""
    rows = [entry_line(entry)]
    if rows[0].cell_length > width:
        rows = [entry_line(entry._replace(effect=""))]
        if rows[0].cell_length > width:
            rows = [Content.styled(entry.name, "bold"), Content.styled(f"  {entry.figures}", "$quiet")]
        rows.append(Content.styled(f"  {entry.effect}", "$accent"))
    if texts:
        rows.append(Content(f"  {entry.text}"))
    return [line for row in rows if row.plain.strip() for line in wrap(row, width, hang=2)]


def _parts(card: Card, width: int, *, texts: bool) -> list[Content]:
    rows = []
    for heading, listed in entries(card).items():
        if listed:
            rows.append(rule(Content.styled(heading, "$primary"), width))
            rows += [row for entry in listed for row in _entry(entry, width, texts=texts)]
    return rows


def _face(card: Card, width: int, *, texts: bool) -> Content:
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
    return lines(
        [
            Content.styled(", ".join(about), "$quiet"),
            Content.styled(" ".join(figures), "$quiet"),
            Content.styled(" ".join(str(value).rjust(len(name)) for name, value in figures.items()), "bold"),
            *_boxes(card),
            Content(", ".join(traits)),
            *_parts(card, width, texts=texts),
        ]
    )


class CardFace(Static):
    DEFAULT_CSS = """
    CardFace {
        height: auto; padding: 0 1; border: round $faint;
        border-title-color: $primary; border-title-style: bold; border-subtitle-color: $warning;
    }
    """

    _shown: tuple[Card | None, str] = (None, "")

    def __init__(self, *, texts: bool = True) -> None:
        super().__init__()
        self._texts = texts

    def on_resize(self) -> None:
        self.show(*self._shown)

    def show(self, card: Card | None, otherwise: str = "") -> None:
        self._shown = card, otherwise
        self.update(_face(card, self.size.width, texts=self._texts) if card else Content.styled(otherwise, "$quiet"))
        self.border_title = Content(card.name if card else "")
        self.border_subtitle = "our own sample" if card in SAMPLES else ""


def over_cap(rules: Rules, cards: Sequence[Card]) -> str:
    points = sum(card.points for card in cards)
    over = rules.bout.warn_over_cap and points > rules.bout.points_cap
    return f"{points} points, over the cap of {rules.bout.points_cap}" if over else ""
