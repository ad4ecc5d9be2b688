"""The rules to keep at hand in play: a card for each kind of member, and a quick reference."""

from collections.abc import Iterator
from itertools import groupby

from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.views import RuleTable, Statement, Topic
from pike_tui.games.catalogue import game_called
from pike_tui.reports.document import Block, Document, Frame, Heading, Item, ItemList, Paragraph, Picture, SideBySide
from pike_tui.reports.rules.reference import LEGEND, legend, rule_grid
from pike_tui.reports.rules.style_card import draw_card

_MARKS = {"house": "*", "ruling": "†", "core": "°"}


def marked_blocks(topic: Topic) -> Iterator[Block]:
    """A topic without its title, with a footnote mark for the origin of each rule."""
    for _, run in groupby(topic.parts, type):
        parts = list(run)
        if items := tuple(Item(p.text + _MARKS.get(p.origin, "")) for p in parts if isinstance(p, Statement)):
            yield ItemList(items)
        for table in (part for part in parts if isinstance(part, RuleTable)):
            marks = [_MARKS.get(row[-1], "") for row in table.rows]
            rows = tuple((row[0] + mark, *row[1:-1]) for row, mark in zip(table.rows, marks, strict=True))
            yield rule_grid(RuleTable(table.headers[:-1], rows))


def marks_key(rules: BaseRules) -> Paragraph:
    key = f"* House value: {LEGEND['house']}. † Ruling: {LEGEND['ruling']}. "
    if "core" in legend(rules):
        key += f"° Core: {LEGEND['core']}. "
    return Paragraph(f"{key}A mark in a table covers its whole row. {rules.credit}".strip(), "aside")


def style_cards(rules: BaseRules) -> Document:
    printouts = game_called(rules.game).printouts
    topics, builds = printouts.cards(rules), printouts.builds(rules)
    cards: list[Block] = [Frame(topic.title, "", tuple(marked_blocks(topic))) for topic in topics]
    if builds:
        drawn = zip(topics, builds, cards, strict=True)
        cards = [
            SideBySide(
                tuple(Picture(draw_card(topic, build, _MARKS), stand_in=(card,)) for topic, build, card in drawn)
            )
        ]
        cards.append(Paragraph("Print at full size and cut along the dashes, for cards of 63 by 88 mm.", "aside"))
    return Document(printouts.cards_title, rules.title, (*cards, marks_key(rules)), one_page=not builds)


def quick_reference(rules: BaseRules) -> Document:
    topics = game_called(rules.game).printouts.quick_reference(rules)
    blocks = tuple(block for topic in topics for block in (Heading(topic.title), *marked_blocks(topic)))
    return Document("Quick reference", rules.title, (marks_key(rules), SideBySide(blocks, 3, dense=True)))
