"""Drawing a damage sheet."""

from textual.content import Content

from pike_tui.engine.views import Sheet
from pike_tui.services.play.view import MatchView, SheetView
from pike_tui.ui.text import fit
from pike_tui.ui.theme import side_colour
from pike_tui.ui.tracker.drawing.notes import named
from pike_tui.ui.widgets.clickable import rule, wrap


def _box(mark: str) -> tuple[str, str]:
    if mark.isdecimal():
        return mark, "$quiet"
    if mark in ". ":
        return mark.replace(".", "■"), "$success"
    return ("×", "$error") if mark == "#" else (mark, "bold $success" if mark.isupper() else "strike $error")


def draw_sheet(view: MatchView, subject: str, sheet: Sheet, width: int) -> list[Content]:
    side = view.side_of.get(subject, subject)
    rows = wrap(Content.styled(f" {sheet.title}", f"bold {side_colour(side)}"), width, hang=1)
    rows += wrap(Content.styled(f" {sheet.subtitle}", "$quiet"), width, hang=1)
    labels = [f"{label} " for label in sheet.labels] or [""] * len(sheet.boxes)
    rows += [
        Content.assemble(" ", (label, "$quiet"), *map(_box, boxes))
        for label, boxes in zip(labels, sheet.boxes, strict=True)
    ]
    pad = min(width // 3, max((Content(label).cell_length for label, _ in sheet.lines), default=0))
    for label, value in sheet.lines:
        first, *rest = wrap(Content(value), width - pad - 2, hang=0)
        rows.append(" " + fit(Content.styled(label, "$quiet"), pad) + " " + first)
        rows += [Content(" " * (pad + 2)) + row for row in rest]
    return rows


def draw_picture(picture: tuple[str, ...], width: int) -> list[Content]:
    """An arena, with its hazards picked out."""
    return [Content(f"  {row}").highlight_regex("[X█]", style="bold $error").truncate(width) for row in picture]


def draw_history(view: MatchView, page: SheetView, width: int, room: int | None = None) -> list[Content]:
    """What hit it and when, newest first. It stops once `room` rows are full."""
    rows: list[Content] = []
    for turn, text in page.told():
        if room is not None and len(rows) >= room:
            break
        rows += wrap(Content.styled(f" T{turn} ", "$quiet") + named(text, view), width)
    return [rule(Content.styled("What hit it", "$quiet"), width), *(rows or [Content.styled(" Nothing yet", "$quiet")])]
