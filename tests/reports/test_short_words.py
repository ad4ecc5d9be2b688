"""No word of 16 cells or fewer is broken, in a text file or on the screen."""

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from pike_tui.reports.document import Column, Document, Grid, Item, ItemList, Score, Scoreline, Tile, Tiles
from pike_tui.reports.render.text import as_text
from pike_tui.ui.widgets.document import DocumentView

WORDS = st.text("abÅ-", min_size=1, max_size=16) | st.sampled_from(["鉄人", "Okonkwo-Lindgren", "W" * 40])
PHRASES = st.lists(WORDS, max_size=3).map(" ".join)
ROWS = st.integers(2, 12).flatmap(lambda count: st.lists(st.tuples(*[PHRASES] * count), min_size=2, max_size=3))


def on_screen(blocks, width):
    return [line.plain for drawn in DocumentView(blocks)._draw(width) for line in drawn]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(ROWS, st.booleans(), st.integers(30, 120))
def test_short_words_stay_whole_and_lines_fit(rows, to_write_in, width):
    titles, *body = rows
    pair = body[0][:2]
    for block, texts in (
        (Grid(tuple(map(Column, titles)), tuple(body), to_write_in=to_write_in), sum(rows, ())),
        (ItemList((Item(*pair),)), pair),
        (Tiles(tuple(map(Tile, titles, body[0]))), titles + body[0]),
        (Scoreline((Score(pair[0], "12", pair[1]),)), pair[:1]),
    ):
        short = {word for word in " ".join(texts).split() if cell_len(word) <= 16}
        in_a_file = as_text(Document("T", "", (block,))).splitlines()
        for lines, room in ((in_a_file, 80), (on_screen([block], width), width)):
            assert short <= set(" ".join(lines).replace("▎", " ").split())
            assert max(map(cell_len, lines)) <= room


def test_the_screen_shows_scores_in_a_column_and_figures_under_their_labels():
    scores = Scoreline((Score("Wolves", "12", "winners", won=True), Score("Saints", "3")), "knock-outs")
    lines = on_screen([scores, Tiles((Tile("Turns", "7"), Tile("MVP", "Ines")))], 40)
    assert [line.rstrip() for line in lines if line] == [
        " 12  Wolves  winners",
        "  3  Saints",
        "knock-outs",
        "▎Turns  ▎MVP",
        "▎7      ▎Ines",
    ]
