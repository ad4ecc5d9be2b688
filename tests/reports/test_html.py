from html.parser import HTMLParser

import pytest

from pike_tui.reports.render.html import as_html
from tests.documents import AWKWARD, every_block


class Read(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += [name for name, _ in attrs]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("name", [*AWKWARD, "鉄人", '" onload="x', "{{ 1 + 1 }}"])
def test_names_stay_text(name):
    plain, read = Read(as_html(every_block("x" * len(name)))), Read(as_html(every_block(name)))
    assert (read.tags, read.attributes) == (plain.tags, plain.attributes)
    assert read.texts.count(name) == plain.texts.count("x" * len(name)) > 12


def test_the_page_needs_no_other_file_and_stays_light():
    page = as_html(every_block("Mako"), "letter")
    read = Read(page)
    assert not {"src", "href"} & set(read.attributes)
    assert page.count("url(") == page.count("url(data:") == 2
    assert len(page) < 400_000
    assert {"svg", "table", "section", "hr"} <= set(read.tags)
    assert 'content="only light"' in page
    assert "size: letter" in page
