"""A unit's damage sheet, with each box at its place."""

from msgspec import Struct

from pike_tui.engine.views import Shape, Sheet
from pike_tui.reports.art.shapes import polar
from pike_tui.reports.render.drawing import BOX, spiral_arm
from pike_tui.services.play.session import MatchSession
from pike_tui.web.phone_view.text import Text, named


class Box(Struct, frozen=True, array_like=True):
    """Its middle is at `x`, `y`, and it is 1 across. `mark` is one of those in `Sheet.boxes`."""

    x: float
    y: float
    mark: str


class DamageSheet(Struct, frozen=True):
    unit: str
    side: str
    title: str
    subtitle: str
    shape: Shape
    boxes: list[Box]
    arms: list[list[Box]]
    """A spiral's branches, each from its number inwards."""
    in_words: list[str]
    """What the boxes show, for someone who cannot see them."""
    key: list[str]
    """What a spiral's branches stand for."""
    lines: list[tuple[str, str]]
    texts: list[tuple[str, str]]
    history: list[tuple[int, Text]]
    """What hit it and in which turn, newest first."""


def damage_sheet(session: MatchSession, unit: str) -> DamageSheet:
    view, page = session.view(), session.sheet(unit)
    sheet = page.sheet
    arms = [_arm(at, marks) for at, marks in enumerate(sheet.boxes)] if sheet.shape == "spiral" else []
    return DamageSheet(
        unit,
        view.side_of[unit],
        sheet.title,
        sheet.subtitle,
        sheet.shape,
        [box for arm in arms for box in arm] or _rows(sheet),
        arms,
        _in_words(sheet),
        _key(sheet) if arms else [],
        list(sheet.lines),
        list(sheet.texts),
        [(turn, named(text, view)) for turn, text in page.told()],
    )


def _rows(sheet: Sheet) -> list[Box]:
    # A grid's columns have a space between them. In a plain row a space is a narrow gap between fives.
    if sheet.shape == "grid":
        return [Box(x, y, mark) for y, row in enumerate(sheet.boxes) for x, mark in enumerate(row[::2]) if mark != " "]
    fives = " ".join(sheet.boxes).split()
    return [Box(at % 3 * 5.4 + x, at // 3 * 1.2, mark) for at, five in enumerate(fives) for x, mark in enumerate(five)]


def _arm(branch: int, marks: str) -> list[Box]:
    places = [polar((0, 0), radius / BOX, angle) for radius, angle in spiral_arm(branch, len(marks) + 1)]
    return [Box(x, y, mark) for (x, y), mark in zip(reversed(places), f"{branch + 1}{marks}", strict=True)]


def _key(sheet: Sheet) -> list[str]:
    """A pair of branches has its name in the first one's label, and its state in the second's."""
    words = [label.rpartition(" ")[0].strip() for label in sheet.labels]
    return [f"{words[at]} ({at + 1} and {at + 2}): {words[at + 1]}" for at in range(0, len(words), 2)]


def _in_words(sheet: Sheet) -> list[str]:
    def left(marks: str) -> str:
        boxes = marks.replace(" ", "")
        return f"{sum(mark == '.' or mark.isupper() for mark in boxes)} of {len(boxes)} boxes left"

    if sheet.shape == "spiral":
        return [f"Branch {number}: {left(marks)}" for number, marks in enumerate(sheet.boxes, 1)]
    if sheet.shape == "grid":
        columns = list(zip(*sheet.boxes, strict=True))[::2]
        return [f"Column {number}: {left(''.join(marks))}" for number, *marks in columns]
    return [left("".join(sheet.boxes))]
