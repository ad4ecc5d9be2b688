"""Documents for the renderers' tests."""

from pike_tui.engine.views import in_fives
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.art.shapes import Drawing, Label
from pike_tui.reports.document import (
    Boxes,
    Chart,
    Column,
    Document,
    Frame,
    Grid,
    Heading,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Picture,
    Score,
    Scoreline,
    Series,
    SideBySide,
    Tile,
    Tiles,
)

AWKWARD = ('Åsa & "Bo" <b>', "[/red]", "=1+1", "#panic() $x$ *a* _b_", "a|b `c` [x](y) @all \\", "<script>x</script>")


def every_block(name):
    """`name` stands in each place that takes text."""
    crest = Crest(name, "#1d4f91")
    table = Grid((Column(name), Column("Hits", "right")), ((name, "12"),), (name, "12"), crests=(crest,))
    cards = (
        Frame(name, name, (Boxes(in_fives(31, 38)), Boxes(("..#", ".."), (name, "Shotgun")), Paragraph(name, "aside"))),
        Frame("Anvil", "warjack", (Boxes((" .... ", "#.....", "#L..R.", "lLMCRR", " MMCC "), shape="grid"),)),
        Frame("Gnash", "warbeast", (Boxes(("##..", "....", "#....", ".....", "....", "...."), shape="spiral"),)),
        Frame("Notes", "", (Grid((Column("Turn"), Column("Event")), (("1", ""), ("2", "")), to_write_in=True),)),
    )
    chart = Chart(name, ("Start", "1", "2"), (Series(name, (190, 120, 64)), Series("Saints", (200, 90, 60))))
    blocks = (
        Heading(name, crest=crest),
        Scoreline((Score(name, "2", name, crest, won=True), Score("Saints", "1")), name),
        Tiles((Tile(name, name),)),
        Picture(Drawing(60, 5, labels=[Label(30, 2, name, room=50)]), name),
        Paragraph(name, "lead"),
        Paragraph(name),
        ItemList((Item(name), Item(name, name))),
        table,
        chart,
        SideBySide(cards),
        PageBreak(),
        SideBySide((Heading("Shooting"), Paragraph(name)), 3, dense=True),
    )
    return Document(name, name, blocks, crest)
