"""A document as a PDF. The template is given it as JSON, so nothing in it is ever read as markup."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from msgspec import to_builtins
from rich.cells import cell_len

from pike_tui.common.errors import PikeError
from pike_tui.reports.art.crest import Crest, draw_crest
from pike_tui.reports.art.skyline import draw_skyline
from pike_tui.reports.document import (
    Block,
    Boxes,
    Chart,
    Document,
    Frame,
    Grid,
    Heading,
    Map,
    Scoreline,
    SideBySide,
    within,
)
from pike_tui.reports.render.drawing import draw_boxes, draw_chart
from pike_tui.reports.render.fonts import CONDENSED_FONTS, TEXT_FONTS
from pike_tui.reports.render.layout import SHORT_WORD
from pike_tui.reports.render.map_drawing import draw_map

if TYPE_CHECKING:
    import typst

PaperSize = Literal["a4", "letter"]


def can_make_pdfs() -> bool:
    """typst is left out of an install on Windows on ARM."""
    return find_spec("typst") is not None


def typeset(document: Document, paper: PaperSize) -> tuple[bytes, list[str]]:
    """The PDF, and its `missing_characters`."""
    return as_pdf(document, paper), missing_characters(document)


def as_pdf(document: Document, paper: PaperSize = "a4") -> bytes:
    import typst

    grids = [block for block in within(document.blocks) if isinstance(block, Grid)]
    data = {
        "title": document.title,
        "subtitle": document.subtitle,
        "crest": _crest(document.crest),
        "one-page": document.one_page,
        "fills-page": document.fills_page,
        "skyline": to_builtins(draw_skyline()),
        "paper": {"a4": "a4", "letter": "us-letter"}[paper],
        "blocks": [_data(block, grids) for block in document.blocks],
    }
    template = str(files(__package__) / "templates" / "document.typ")
    inputs = {"document": json.dumps(data), "short-word": str(SHORT_WORD)}
    try:
        return typst.compile(template, font_paths=_fonts(), sys_inputs=inputs)
    except typst.TypstError as error:
        raise PikeError(f"Cannot lay out {document.title} as a PDF: {error.message}") from error


def missing_characters(document: Document) -> list[str]:
    """The document's characters that no font on this computer has. The PDF shows them as empty boxes."""
    used = dict.fromkeys(json.dumps(to_builtins(document), ensure_ascii=False))
    unusual = [character for character in used if not character.isascii() and character.isprintable()]
    return [] if _has_fonts("".join(unusual)) else [character for character in unusual if not _has_fonts(character)]


def _has_fonts(text: str) -> bool:
    import typst

    # PDF/A refuses a character that has no glyph.
    probe = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text.codepoints().join[ ]"
    try:
        typst.compile(probe, font_paths=_fonts(), sys_inputs={"text": text}, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(font_paths=[TEXT_FONTS, CONDENSED_FONTS])


def _data(block: Block, grids: Sequence[Grid]) -> dict[str, Any]:
    data = {"kind": type(block).__name__, **to_builtins(block)}
    if isinstance(block, Heading | Frame):
        data["crest"] = _crest(block.crest)
    match block:
        case Scoreline():
            data["sides"] = [{**to_builtins(side), "crest": _crest(side.crest)} for side in block.sides]
        case Frame() | SideBySide():
            data["blocks"] = [_data(inner, grids) for inner in block.blocks]
        case Chart():
            data["drawing"], data["narrow"] = (
                to_builtins(draw_chart(block)),
                to_builtins(draw_chart(block, narrow=True)),
            )
        case Map():
            data["drawing"] = to_builtins(draw_map(block))
        case Boxes():
            data["rows"] = [(label, [*map(to_builtins, groups)]) for label, groups in draw_boxes(block)]
        case Grid():
            data["crests"], data["crest-column"] = [*map(_crest, block.crests)], block.crest_column
            # Tables with the same columns are measured by the same cells, so that they line up.
            rows = [row for grid in grids if grid.columns == block.columns for row in (*grid.rows, grid.totals) if row]
            cells = [[row[at] for row in rows] for at in range(len(block.columns))]
            data["longest"] = [_longest(column) for column in cells]
            data["words"] = [_longest(" ".join(column).split()) for column in cells]
    return data


def _crest(crest: Crest | None) -> dict[str, Any] | None:
    return {"colour": crest.colour, "drawing": to_builtins(draw_crest(crest))} if crest else None


def _longest(texts: Sequence[str]) -> list[str]:
    return sorted(dict.fromkeys(texts), key=cell_len)[-8:]
