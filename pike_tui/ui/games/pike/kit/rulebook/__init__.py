"""A short illustrated rulebook, which teaches PIKE in the order that a newcomer needs it."""

from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Block, Document, Heading, PageBreak, Paragraph, SideBySide
from pike_tui.reports.rules.cards import marks_key
from pike_tui.ui.games.pike.kit.rulebook.chapters import PAGES
from pike_tui.ui.games.pike.kit.rulebook.pictures import line_up
from pike_tui.ui.games.pike.kit.rulebook.quoting import Reference

_TITLE = "How to play"
_UNMARKED = "A rule with no mark is the published game's. Drawings and examples share the marks of the rules they show."


def rulebook(rules: Rules) -> tuple[Block, ...]:
    """As a part of the kit, starting on whatever page is open."""
    return Heading(_TITLE), *_pages(rules)


def rulebook_alone(rules: Rules) -> Document:
    return Document(_TITLE, rules.title, _pages(rules))


def _pages(rules: Rules) -> tuple[Block, ...]:
    reference = Reference(rules)
    blocks: list[Block] = [line_up(rules), Paragraph(f"{_UNMARKED} {marks_key(rules).text}", "aside")]
    for chapters in PAGES:
        page = tuple(block for chapter in chapters for block in chapter(rules, reference))
        blocks += [SideBySide(page, dense=True), PageBreak()]
    return tuple(blocks[:-1])
