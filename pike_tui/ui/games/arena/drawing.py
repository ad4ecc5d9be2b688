"""Drawing a card, and what a team costs."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from pike_tui.common.text import counted
from pike_tui.games.arena.cards.card import ASPECTS, COLUMNS, Card, Weapon
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.rules.attacks import weapon_text
from pike_tui.games.arena.ruleset import Rules
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.clickable import wrap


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


def weapon_line(weapon: Weapon) -> Content:
    about = ", ".join(filter(None, [weapon.reach, weapon_text(weapon)]))
    return Content.assemble(weapon.name, (f"  {about}", "not bold $quiet"))


def _face(card: Card, width: int) -> Content:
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
    weapons = [row for weapon in card.weapons for row in wrap(weapon_line(weapon), width, hang=2)]
    if weapons:
        weapons.insert(0, Content(""))
    return lines(
        [
            Content.styled(", ".join(about), "$quiet"),
            Content(""),
            Content.styled(" ".join(figures), "$quiet"),
            Content.styled(" ".join(str(value).rjust(len(name)) for name, value in figures.items()), "bold"),
            Content(""),
            *_boxes(card),
            Content(", ".join(traits)),
            *weapons,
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

    def on_resize(self) -> None:
        self.show(*self._shown)

    def show(self, card: Card | None, otherwise: str = "") -> None:
        self._shown = card, otherwise
        self.update(_face(card, self.size.width) if card else Content.styled(otherwise, "$quiet"))
        self.border_title = Content(card.name if card else "")
        self.border_subtitle = "our own sample" if card in SAMPLES else ""


def over_cap(rules: Rules, cards: Sequence[Card]) -> str:
    points = sum(card.points for card in cards)
    over = rules.bout.warn_over_cap and points > rules.bout.points_cap
    return f"{points} points, over the cap of {rules.bout.points_cap}" if over else ""
