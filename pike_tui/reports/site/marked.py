"""Text that carries its own HTML."""

from markupsafe import Markup


class Marked(str):
    """Plain text to everything but a template, which shows its `html`. So the reports' templates need no links."""

    html: Markup

    def __html__(self) -> Markup:
        return self.html

    def __str__(self) -> str:
        return self


def marked(text: str, html: Markup) -> str:
    made = Marked(text)
    made.html = html
    return made


def link(text: str, address: str) -> str:
    return marked(text, Markup('<a href="{}">{}</a>').format(address, text))
