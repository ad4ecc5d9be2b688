import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from pike_tui.reports.render.markdown import as_markdown
from pike_tui.reports.render.text import as_text
from pike_tui.ui.widgets.document import DocumentView
from tests.documents import AWKWARD, every_block


def read(name):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(as_markdown(every_block(name)))
    every = [inner for token in tokens for inner in token.children or [token] if inner.type != "text" or inner.content]
    return [token.type for token in every], [token.content.replace("\u2060", "").strip() for token in every]


@pytest.mark.parametrize("name", [*AWKWARD, "# a", "a #", "1. a", "- a", "---", "> a", "~~a~~", "```", "&amp;", "鉄人"])
def test_names_stay_text(name):
    (kinds, texts), (plain_kinds, plain_texts) = read(name), read("Mako")
    assert kinds == plain_kinds
    assert texts.count(name) == plain_texts.count("Mako") > 10


def test_nobody_is_mentioned():
    assert "@everyone" not in as_markdown(every_block("@everyone"))


def on_screen(document):
    return "\n".join(line.plain for lines in DocumentView(document.blocks)._draw(80) for line in lines)


@pytest.mark.parametrize("render", [as_markdown, as_text, on_screen])
def test_boxes_and_cards_are_drawn_in_characters(render):
    text = render(every_block("Mako"))
    for wanted in ("Anvil: warjack", " 1  2  3  4  5  6", "[l][L][M][C][R][R]", "1 Mind    [x][x][ ][ ]", "Shooting"):
        assert wanted in text
    assert "[ ][x][x][x][x] [x][x][x]" in text


def test_plain_text_wraps_a_long_word():
    assert max(map(cell_len, as_text(every_block("W" * 60)).splitlines())) <= 80
