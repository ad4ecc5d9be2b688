"""A short illustrated rulebook, which teaches PIKE in the order that a newcomer needs it."""

from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Block, Document, PageBreak, Paragraph, SideBySide
from pike_tui.reports.rules.cards import marks_key
from pike_tui.ui.games.pike.kit.rulebook.chapters import PAGES
from pike_tui.ui.games.pike.kit.rulebook.quoting import Reference


def rulebook(rules: Rules) -> tuple[Block, ...]:
    """Its pages, in two columns each. It has no title, and starts on whatever page is open."""
    reference = Reference(rules)
    key = Paragraph(f"A rule with no mark is the published game's, in our words. {marks_key(rules).text}", "aside")
    blocks: list[Block] = [key]
    for chapters in PAGES:
        page = tuple(block for chapter in chapters for block in chapter(rules, reference))
        blocks += [SideBySide(page, dense=True), PageBreak()]
    return tuple(blocks[:-1])


def rulebook_alone(rules: Rules) -> Document:
    return Document("How to play", rules.title, rulebook(rules))
