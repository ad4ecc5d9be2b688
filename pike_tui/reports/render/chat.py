"""A short document as a chat message: nothing is wrapped, ruled or lined up, and no one is mentioned."""

from pike_tui.common.text import printable
from pike_tui.reports import document as doc
from pike_tui.reports.render.markdown import without_mentions


def as_chat(document: doc.Document) -> str:
    """Only headings, paragraphs and lists are shown."""
    lines = [document.title, document.subtitle]
    for block in doc.flattened(document.blocks):
        match block:
            case doc.Heading() | doc.Paragraph():
                lines += ["", block.text]
            case doc.ItemList():
                lines += [f"{item.label or '•'} {item.text}" for item in block.items]
    return without_mentions("\n".join(map(printable, lines))) + "\n"
