import io

import pytest
import typst
from pypdf import PdfReader

from pike_tui.reports.art.shapes import Drawing, Label
from pike_tui.reports.document import (
    Boxes,
    Chart,
    Column,
    Cutouts,
    Document,
    Frame,
    Grid,
    Heading,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Scoreline,
    Series,
    SideBySide,
    Tiles,
)
from pike_tui.reports.render import pdf
from pike_tui.reports.render.drawing import draw_boxes
from pike_tui.reports.render.fonts import CONDENSED_FONTS, TEXT_FONTS
from tests.documents import AWKWARD, every_block


@pytest.fixture(autouse=True)
def only_the_fonts_that_pike_brings(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[TEXT_FONTS, CONDENSED_FONTS])
    monkeypatch.setattr(pdf, "_fonts", lambda: fonts)


def pages(document, paper="a4"):
    return PdfReader(io.BytesIO(pdf.as_pdf(document, paper))).pages


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(name):
    first, second = pages(every_block(name))[:2]
    assert squeezed(first.extract_text()).upper().count(squeezed(name).upper()) >= 18
    assert "Page 2 of" in second.extract_text()


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_an_ordinary_summary_fits_one_page(paper, size):
    columns = tuple(map(Column, ("Pilot", "Type", "Hits", "Dealt", "Taken", "KOs", "Accuracy", "Crits", "Fate")))
    row = ("A1 Ines Okonkwo", "Sigourney", "12/38", "40", "26", "1", "67% of 6", "2", "destroyed in turn 4")
    side = (Heading("Iron Wolves"), Grid(columns, (row,) * 6, row))
    chart = Chart("Hits", tuple("012345"), (Series("A", (9, 8, 7, 6, 5, 4)), Series("B", (9, 7, 5, 3, 1, 0))))
    moments = ItemList((Item("Ines finds the gap in the wall and puts Brick out with a critical.", "Turn 1"),) * 10)
    small = (Paragraph("Small print. " * 9, "aside"),) * 2
    blocks = (Paragraph("Iron Wolves win.", "lead"), *side, *side, chart, Heading("Key moments"), moments, *small)
    (page,) = pages(Document("Iron Wolves v Neon Saints", "Skirmish", blocks), paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


def test_a_long_word_wraps_inside_its_column():
    table = Grid((Column("A"), Column("B"), Column("C")), (("W" * 60, "M" * 60, "end"),))
    (page,) = pages(Document("T", "", (table,)))
    text = page.extract_text()
    assert (text.count("W"), text.count("M")) == (60, 60)
    assert max(line.count("W") for line in text.splitlines()) < 35


def test_headers_repeat_and_cards_stay_whole():
    long = pages(Document("T", "", (Grid((Column("Pilot"),), (("x",),) * 120),)))
    assert len(long) > 1
    assert all("PILOT" in page.extract_text() for page in long)
    card = Frame("Top", "", (*[Paragraph("line")] * 17, Paragraph("Foot")))
    texts = [page.extract_text() for page in pages(Document("T", "", (card,) * 7))]
    assert len(texts) > 1
    assert all(text.count("TOP") == text.count("Foot") > 0 for text in texts)


def test_a_card_taller_than_a_page_loses_nothing():
    card = Frame("Top", "", (Paragraph("line"),) * 120)
    counts = [page.extract_text().count("line") for page in pages(Document("T", "", (card,)))]
    assert sum(counts) == 120
    assert max(counts) < 80


def test_empty_blocks_are_drawn():
    blocks = (ItemList(()), Grid((), ()), Grid((Column("A"),), ()), Chart("C", (), ()), Boxes(()), Frame("", "", ()))
    assert len(pages(Document("", "", (*blocks, Scoreline(()), Tiles(()))))) == 1


def test_characters_without_a_font_are_named():
    assert pdf.missing_characters(Document("Åsa Жук")) == []
    assert pdf.missing_characters(Document("Åsa", "", (Paragraph("鉄人"),))) == ["鉄", "人"]


@pytest.mark.parametrize("shape", ["row", "grid", "spiral"])
def test_each_box_is_five_millimetres_and_the_marked_are_crossed(shape):
    drawn = [group for _, groups in draw_boxes(Boxes(("#l.L",) * 6, shape=shape)) for group in groups]
    lines = [line for group in drawn for line in group.lines]
    outlines = [[x for x, _ in line.points] for line in lines if line.fill]
    assert [round(max(xs) - min(xs), 1) for xs in outlines] == [5] * 24
    assert sum(len(line.points) == 2 for line in lines) == 2 * 12
    assert sum(label.text == "L" for group in drawn for label in group.labels) == 12


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_dense_columns_shrink_to_one_page_and_then_flow_on(paper):
    section = (Heading("Shooting"), ItemList((Item("Roll once to hit, then roll damage for every gun."),) * 5))
    fitting = (SideBySide(section * 18, 3, dense=True), Paragraph("Small print", "aside"))
    assert len(pages(Document("T", "", fitting), paper)) == 1
    long = pages(Document("T", "", (SideBySide(section * 60, 3, dense=True),)), paper)
    assert len(long) > 1
    assert sum(page.extract_text().count("SHOOTING") for page in long) == 60


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_one_page_shrinks_what_is_before_the_break_unless_it_would_be_unreadable(paper):
    def lines_on_each_page(count, one_page):
        blocks = (*[Paragraph("line")] * count, PageBreak(), Paragraph("line"))
        return [page.extract_text().count("line") for page in pages(Document("T", "", blocks, None, one_page), paper)]

    assert len(lines_on_each_page(65, one_page=False)) == 3
    assert lines_on_each_page(65, one_page=True) == [65, 1]
    assert lines_on_each_page(130, one_page=True) == lines_on_each_page(130, one_page=False)


def test_cutouts_have_pages_to_themselves_and_none_is_blank():
    cut = Cutouts(Drawing(210, 297, labels=[Label(50, 50, "piece")]))
    assert [page.extract_text() for page in pages(Document("Kit", "", (cut, PageBreak(), cut)))] == ["piece"] * 2
    mixed = pages(Document("Kit", "", (cut, Paragraph("read"), PageBreak(), cut, PageBreak())))
    assert [page.extract_text().split()[0] for page in mixed] == ["piece", "KIT", "piece"]


def test_a_table_too_wide_for_its_words_is_set_smaller():
    words = tuple(f"Wolfenstein{letter * 4}" for letter in "abcdeghk")
    (page,) = pages(Document("T", "", (Grid((Column("A"),) * 8, (words,)),)))
    assert set(words) <= set(page.extract_text().split())
