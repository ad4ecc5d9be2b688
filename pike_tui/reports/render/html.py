"""A document as a web page that needs no other file."""

from importlib.resources import files

from pike_tui.reports.document import Document
from pike_tui.reports.render.drawing import draw_boxes, draw_chart
from pike_tui.reports.render.map_drawing import draw_map


def as_html(document: Document, paper: str = "a4") -> str:
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters["kind"] = lambda block: type(block).__name__
    template = jinja.from_string((files(__package__) / "templates" / "document.html").read_text(encoding="utf-8"))
    return template.render(
        document=document, paper=paper, draw_boxes=draw_boxes, draw_chart=draw_chart, draw_map=draw_map
    )
