"""A document as a web page that needs no other file."""

from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from rich.cells import cell_len

from pike_tui.reports.art.crest import draw_crest
from pike_tui.reports.art.shapes import Drawing, Label
from pike_tui.reports.art.skyline import draw_skyline
from pike_tui.reports.document import Document
from pike_tui.reports.render.drawing import draw_boxes, draw_chart
from pike_tui.reports.render.fonts import CONDENSED_FONTS, TEXT_FONTS
from pike_tui.reports.render.layout import SHORT_WORD
from pike_tui.reports.render.map_drawing import draw_map

if TYPE_CHECKING:
    from jinja2 import Environment


def as_html(document: Document, paper: str = "a4") -> str:
    return environment().get_template("document.html").render(document=document, paper=paper, styles=stylesheet())


def environment() -> "Environment":
    """One in which a template can import the macros of `blocks.html`."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    jinja = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"kind": lambda block: type(block).__name__, "has_long_word": _has_long_word}
    for helper in (draw_boxes, draw_chart, draw_crest, draw_map, draw_skyline, label_size):
        jinja.globals[helper.__name__] = helper
    return jinja


@cache
def stylesheet() -> str:
    """`style.css`, with the typeface inside it."""
    rules = [(files(__package__) / "templates" / "style.css").read_text(encoding="utf-8")]
    rules.append("/* Barlow: copyright 2017 The Barlow Project Authors, SIL Open Font License 1.1 */")
    for family, weight, path in (
        ("Barlow", 400, TEXT_FONTS / "Barlow-Regular.ttf"),
        ("Barlow Condensed", 700, CONDENSED_FONTS / "BarlowCondensed-Bold.ttf"),
    ):
        source = f"url(data:font/ttf;base64,{b64encode(path.read_bytes()).decode()})"
        rules.append(f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: {source}; }}')
    return "\n".join(rules) + "\n"


def label_size(label: Label, drawing: Drawing) -> float:
    """A size at which the label fits its room. SVG cannot measure, so this goes by generous letter widths."""
    runs_to_the_edge = label.anchor == "start" and not label.turn
    room = label.room or (drawing.width - label.x if runs_to_the_edge else 0)
    ems = sum(1 if cell_len(letter) > 1 else _width(letter) * (0.8 if label.bold else 1) for letter in label.text)
    return round(min(label.size, room / ems) if room > 0 and ems else label.size, 2)


def _width(letter: str) -> float:
    return 0.9 if letter in "MWmw@" else 0.3 if letter in " .,:;'iljtI" else 0.66 if letter.isupper() else 0.55


def _has_long_word(text: str) -> bool:
    return any(cell_len(word) > SHORT_WORD for word in text.split())
